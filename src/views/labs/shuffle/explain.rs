//! The Explain panel for Shuffle, which says whether the shuffle is fair.

use egui::Ui;

use super::Options;
use super::fairness::{Chances, TRIAL_DIGITS, TrialResult, trial_count};
use crate::labs::shuffle::Shuffler;
use crate::labs::shuffle::analysis::exact::explain_matrix;
use crate::sim::number::grouped;
use crate::views::widgets::{choose, heading, pending_label, sentence};

pub(super) fn show(ui: &mut Ui, results: &Chances, program: &Shuffler, options: &mut Options) {
    heading(ui, "Is it fair?");
    if let Some(exact) = &results.exact {
        if let Some(orders) = &exact.orders {
            ui.label(orders.explanation());
        }
        if let Some(matrix) = &exact.matrix {
            ui.label(explain_matrix(matrix));
        }
    }
    if let Some(measurement) = results.measured.as_deref() {
        ui.label(match measurement {
            TrialResult::SoFar(tally) => format!("{} so far.", tally.explanation()),
            TrialResult::Finished(tally) => format!("{}.", tally.explanation()),
            TrialResult::Failed(error) => sentence(&error.to_string()),
        });
    } else {
        pending_label(ui);
    }
    let count_of = |&digits: &u8| grouped(trial_count(program, digits));
    if let Some(digits) = choose(ui, "Trials", &options.trial_digits, TRIAL_DIGITS, count_of) {
        options.trial_digits = digits;
    }
}
