//! How often each order comes up.

use egui::Ui;

use super::fairness::Chances;
use super::{Context, paths};
use crate::labs::shuffle::analysis::exact::{MAX_ENUMERATED_SIZE, Orders};
use crate::labs::shuffle::{Action, Shuffler};
use crate::sim::number::{grouped, rounded};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Axis, Chart, Series, Style, pending_label};

pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>, results: &Chances) {
    let Some(exact) = &results.exact else {
        return pending_label(ui);
    };
    if let Some(orders) = &exact.orders {
        let title = format!(
            "{} paths, {} orders",
            grouped(orders.paths),
            orders.possible_orders()
        );
        return match context.shown.program {
            Shuffler::BuiltIn(algorithm) if paths::can_show(algorithm, orders.size) => {
                paths::show(ui, algorithm, orders, &title);
            }
            _ => bars(ui, orders, &title),
        };
    }
    ui.label(format!(
        "Every order is counted for up to {MAX_ENUMERATED_SIZE} items, if the script runs \
         without a mistake and makes few enough random choices."
    ));
    if ui.button("Use 3 items").clicked() {
        context.act(Action::Size(3));
    }
}

fn bars(ui: &mut Ui, orders: &Orders, title: &str) {
    let palette = Palette::of_ui(ui);
    let mut names = Vec::new();
    let mut bars = Vec::new();
    for (index, (order, outcome)) in orders.outcomes.iter().enumerate() {
        names.push(order.iter().map(ToString::to_string).collect());
        // The height is in paths, weighted so that a more likely path counts as more than one.
        bars.push([index as f64, outcome.chance * orders.paths as f64]);
    }
    let share = orders.paths as f64 / orders.possible_orders() as f64;
    let share_line = [[-0.5, share], [bars.len() as f64 - 0.5, share]];
    let share_name = format!("a fair share is {}", rounded(share, 4));
    let series = vec![
        Series::new(
            "paths that end in this order",
            palette.blue,
            Style::Bars,
            bars,
        ),
        Series::new(&share_name, palette.amber, Style::Dashed, share_line),
    ];
    let chart = Chart {
        title,
        x: Axis::new("order", Series::xs(&series)).named(names),
        y: Axis::new("paths", Series::ys(&series).chain([0.0])).integer_ticks(),
        series,
        warning: None,
    };
    chart.show(ui, ui.available_height());
}
