//! The Check panel for Shuffle, which shows where a student's shuffle puts each item.

use egui::Ui;

use super::Context;
use super::maps::{self, Map};
use crate::grading::builtin::shuffle::checker::OrderChecker;
use crate::grading::output::checker::Checker;
use crate::grading::verdict::Judgement;
use crate::labs::shuffle::Shuffle;
use crate::labs::shuffle::analysis::Tally;
use crate::views::labs::view::{CheckInput, CheckView};
use crate::views::widgets::paper_frame;

pub(super) struct OrderCheckView;

impl CheckView<Shuffle> for OrderCheckView {
    fn input(&self) -> CheckInput {
        CheckInput::ManyLines
    }

    fn instructions(&mut self, ui: &mut Ui, _context: &mut Context<'_>) {
        ui.label(
            "Shuffle a sorted array a few thousand times, starting from sorted order each time, \
             and print each result in any way you like.",
        );
    }

    fn checker(&self, _shuffle: &Shuffle) -> Box<dyn Checker> {
        Box::new(OrderChecker::default())
    }

    fn picture(&self, ui: &mut Ui, judgement: &Judgement) -> bool {
        let Some(tally) = judgement.picture::<Tally>() else {
            return false;
        };
        let title = "Where the program's items end".to_owned();
        let map = Map::judged(title, tally, judgement.finding.verdict);
        paper_frame(ui, |ui| maps::side_by_side(ui, &[map]));
        true
    }
}
