//! Where each item ends, and how often each order comes up.

use egui::{Rect, Ui, pos2, vec2};

use super::Context;
use super::fairness::{Answers, Measurement};
use crate::labs::shuffle::Action;
use crate::labs::shuffle::analysis::exact::{MAX_ENUMERATED_SIZE, Matrix, Orders, worst_cell};
use crate::sim::number::{counted, grouped, rounded};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{
    Axis, Chart, ColourScale, HeatMap, Mark, Series, pending_label, sentence,
};

const LEGEND_HEIGHT: f32 = 46.0;

pub(super) struct TitledMatrix {
    pub title: String,
    pub chances: Matrix,
}

pub(super) fn positions(ui: &mut Ui, answers: &Answers) {
    let mut matrices = Vec::new();
    if let Some(exact) = &answers.exact
        && let Some(matrix) = &exact.matrix
    {
        matrices.push(TitledMatrix {
            title: "Exact chances".to_owned(),
            chances: matrix.clone(),
        });
    }
    let has_exact = !matrices.is_empty();
    match answers.measured.as_deref() {
        Some(Measurement::SoFar(tally) | Measurement::Finished(tally)) => {
            let title = counted(tally.trials as usize, "trial");
            matrices.push(TitledMatrix {
                title,
                chances: tally.matrix(),
            });
            heat_maps(ui, &matrices, (!has_exact).then_some(tally.trials));
        }
        Some(Measurement::Failed(error)) if !has_exact => {
            ui.label(sentence(&error.to_string()));
        }
        None if !has_exact => pending_label(ui),
        Some(Measurement::Failed(_)) | None => heat_maps(ui, &matrices, None),
    }
}

/// Heat maps side by side, on one scale centred on the fair chance. `trials` tells how much of what
/// they show may be luck.
pub(super) fn heat_maps(ui: &mut Ui, matrices: &[TitledMatrix], trials: Option<u64>) {
    let Some(first) = matrices.first() else {
        return;
    };
    let fair = 1.0 / first.chances.len() as f64;
    let reach = reach_of_scale(matrices, fair, trials);
    let scale = ColourScale::around(fair, reach);
    let cell_text = |chance: f64| format!("{}%", rounded(100.0 * chance, 3));

    let room = ui.available_rect_before_wrap();
    let width = room.width() / matrices.len() as f32;
    let height = (room.height() - LEGEND_HEIGHT).min(width + 20.0);
    let top = room.top() + (room.height() - LEGEND_HEIGHT - height) / 2.0;
    for (index, matrix) in matrices.iter().enumerate() {
        let map = HeatMap {
            title: &matrix.title,
            values: &matrix.chances,
            scale,
            row_label: "start row",
            column_label: "end row",
            cell_text,
            marked: None,
        };
        let corner = pos2(room.left() + width * index as f32, top);
        map.show(ui, Rect::from_min_size(corner, vec2(width, height)));
    }

    ui.add_space((top + height + 8.0 - room.top()).max(0.0));
    let rarer = if reach > fair {
        "rarer".to_owned()
    } else {
        format!("{}: rarer", cell_text(fair - reach))
    };
    let likelier = format!("{}: likelier", cell_text(fair + reach));
    scale.legend(ui, [rarer, format!("{}: fair", cell_text(fair)), likelier]);
}

/// How far from the fair chance the scale's ends are. It never zooms in so far that the noise of a
/// fair shuffle looks like a pattern.
fn reach_of_scale(matrices: &[TitledMatrix], fair: f64, trials: Option<u64>) -> f64 {
    let mut reach = 0.3 * fair;
    for matrix in matrices {
        reach = reach.max((worst_cell(&matrix.chances).chance - fair).abs());
    }
    let noise = trials.map_or(0.0, |trials| {
        (fair * (1.0 - fair) / trials.max(1) as f64).sqrt()
    });
    reach.min(fair).max(8.0 * noise)
}

pub(super) fn orders(ui: &mut Ui, context: &mut Context<'_>, answers: &Answers) {
    let Some(exact) = &answers.exact else {
        return pending_label(ui);
    };
    if let Some(orders) = &exact.orders {
        return orders_chart(ui, orders);
    }
    ui.label(format!(
        "Every order is counted for up to {MAX_ENUMERATED_SIZE} items, if the script runs \
         without a mistake and makes few enough random choices."
    ));
    if ui.button("Use 3 items").clicked() {
        context.act(Action::Size(3));
    }
}

fn orders_chart(ui: &mut Ui, orders: &Orders) {
    let palette = Palette::of_ui(ui);
    let mut names = Vec::new();
    let mut bars = Vec::new();
    for (index, (order, outcome)) in orders.outcomes.iter().enumerate() {
        names.push(order.iter().map(ToString::to_string).collect());
        // In paths, counting a likelier path as more than one.
        bars.push([index as f64, outcome.chance * orders.paths as f64]);
    }
    let share = orders.paths as f64 / orders.possible_orders() as f64;
    let share_line = [[-0.5, share], [bars.len() as f64 - 0.5, share]];
    let share_name = format!("a fair share is {}", rounded(share, 4));
    let series = vec![
        Series::new(
            "paths that end in this order",
            palette.blue,
            Mark::Bars,
            bars,
        ),
        Series::new(&share_name, palette.amber, Mark::Dashed, share_line),
    ];
    let chart = Chart {
        title: &format!(
            "{} paths, {} orders",
            grouped(orders.paths),
            orders.possible_orders()
        ),
        x: Axis::new("order", Series::xs(&series)).named(names),
        y: Axis::new("paths", Series::ys(&series).chain([0.0])).whole(),
        series,
        warning: None,
    };
    chart.show(ui, ui.available_height());
}
