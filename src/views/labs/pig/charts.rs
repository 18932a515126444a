//! Charts of the chance of winning, the best total at which to hold, and the points from one turn.

use egui::Ui;

use super::MIN_COST;
use crate::labs::pig::analysis::{Advisor, Review, mean_points, turn_distribution};
use crate::labs::pig::{GOAL, Position, Strategy};
use crate::sim::number::percent;
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Axis, Chart, ColourScale, HeatMap, Series, Style};

pub(super) fn chance(ui: &mut Ui, review: &Review) {
    let palette = Palette::of_ui(ui);
    let point = |index: usize| [index as f64, review.chances[index]];
    let chances = (0..review.chances.len()).map(point);
    let mistakes = review
        .decisions
        .iter()
        .filter(|decision| decision.cost > MIN_COST)
        .map(|decision| point(decision.index));
    let last = (review.chances.len() - 1).max(10) as f64;
    let chart = Chart {
        title: "The course of the game",
        x: Axis::new("rolls and holds so far", [0.0, last]).integer_ticks(),
        y: Axis::new("chance of winning", [0.0, 1.0]).percent(),
        series: vec![
            Series::new("", palette.faint, Style::Dotted, [[0.0, 0.5], [last, 0.5]]),
            Series::new("your chance", palette.blue, Style::Joined, chances),
            Series::new(
                "a decision that cost you",
                palette.red,
                Style::Dots,
                mistakes,
            ),
        ],
        warning: None,
    };
    chart.show(ui, ui.available_height());
}

pub(super) fn thresholds(ui: &mut Ui, advisor: &Advisor, position: Position) {
    let [yours, theirs] = position.scores.map(|score| score.min(GOAL - 1));
    let mut values = Vec::new();
    for row in &advisor.thresholds {
        values.push(row.iter().map(|&threshold| threshold as f64).collect());
    }
    let scale = ColourScale::between(0.0, 50.0);
    scale.legend(
        ui,
        ["hold at once", "at 25", "50 or more"].map(str::to_owned),
    );
    let here = advisor.thresholds[yours][theirs];
    let map = HeatMap {
        title: &format!("Where to hold: at {yours}–{theirs} (ringed), it is {here}"),
        values: &values,
        scale,
        row_label: "your score",
        column_label: "rival's score",
        cell_text: |threshold| format!("hold at {threshold}"),
        ringed: Some([yours, theirs]),
        note: None,
    };
    map.show(ui, ui.available_rect_before_wrap());
}

pub(super) fn turn(ui: &mut Ui, strategy: Strategy) {
    let distribution = turn_distribution(strategy);
    let mut bars = Vec::new();
    for (points, &chance) in distribution.iter().enumerate() {
        if chance > 0.0 {
            bars.push([points as f64, chance]);
        }
    }
    let name = format!(
        "{} score nothing; the mean is {:.4} points",
        percent(distribution[0]),
        mean_points(&distribution)
    );
    let series = vec![Series::new(
        &name,
        Palette::of_ui(ui).blue,
        Style::Bars,
        bars,
    )];
    let chart = Chart {
        title: &format!("One opening turn of {}", strategy.in_words()),
        x: Axis::new("points", Series::xs(&series).chain([-0.5])).integer_ticks(),
        y: Axis::new("chance", Series::ys(&series).chain([0.0])).percent(),
        series,
        warning: None,
    };
    chart.show(ui, ui.available_height());
}
