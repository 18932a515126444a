//! The Check panel for the series, which plots a student's sum against the correct partial sums.

use egui::Ui;

use super::Context;
use super::plotting::{Unit, downsampled, k_range};
use crate::grading::builtin::exp::checker::{PrintedSum, SumChecker};
use crate::grading::output::checker::Checker;
use crate::grading::verdict::Judgement;
use crate::labs::exp::{Exp, ExpLab, Method};
use crate::sim::number::exact;
use crate::views::labs::view::{CheckInput, CheckView};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Axis, Chart, Series, Style, paper_frame};

pub(super) struct SumCheckView;

impl CheckView<ExpLab> for SumCheckView {
    fn input(&self) -> CheckInput {
        CheckInput::OneLine
    }

    fn instructions(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        ui.label(format!(
            "Run your program with x = {} and n = {}, and give what it prints. The sum \
             needs all its digits, and may be in a sentence or at the end of a table.",
            exact(context.shown.exp.x),
            context.shown.exp.n
        ));
    }

    fn checker(&self, lab: &ExpLab) -> Box<dyn Checker> {
        Box::new(SumChecker::new(lab.exp.x, lab.exp.n))
    }

    fn picture(&self, ui: &mut Ui, judgement: &Judgement) -> bool {
        let Some(&printed) = judgement.picture() else {
            return false;
        };
        paper_frame(ui, |ui| chart(ui, printed));
        true
    }
}

fn chart(ui: &mut Ui, printed: PrintedSum) {
    let palette = Palette::of_ui(ui);
    let exp = Exp {
        x: printed.x,
        n: printed.n,
        method: Method::default(),
    };
    let sums = downsampled(exp)
        .map(|partial| partial.sum)
        .chain([printed.sum]);
    let largest = sums
        .filter(|sum| sum.is_finite())
        .map(f64::abs)
        .fold(0.0, f64::max);
    let unit = Unit::for_values_up_to(largest);
    let right_sums = downsampled(exp).map(|partial| [partial.k as f64, partial.sum / unit.size]);
    let printed_sum = k_range(exp.n).map(|k| [k, printed.sum / unit.size]);
    let series = vec![
        Series::new(
            "right sum after term k",
            palette.blue,
            Style::Joined,
            right_sums,
        ),
        Series::new("your sum", palette.red, Style::Dashed, printed_sum),
    ];
    let chart = Chart {
        title: "Your sum among the right ones",
        x: Axis::new("k", Series::xs(&series)).integer_ticks(),
        y: Axis::new(&unit.label, Series::ys(&series)),
        series,
        warning: (!printed.sum.is_finite()).then_some("Your sum overflowed"),
    };
    chart.show(ui, ui.available_height());
}
