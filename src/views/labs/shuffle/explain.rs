//! Is it fair? Where each item ends, and how often each order comes up.

use std::sync::Arc;

use egui::{Rect, Ui, vec2};

use crate::labs::shuffle::Program;
use crate::labs::shuffle::analysis::exact::ExactShuffle;
use crate::labs::shuffle::analysis::exact::{MAX_ENUMERATED, Matrix, explain_matrix, worst_cell};
use crate::labs::shuffle::{Action, Shuffle};
use crate::sim::number::{counted, grouped, rounded};
use crate::views::View;
use crate::views::widgets::{
    Axis, Chart, HeatMap, Mark, Scale, Series, choose, heading, sentence, working,
};
use crate::workbench::analyses::Trials;

/// A script is about a thousand times slower than a built-in, so it gets fewer trials.
const SCRIPT_DIGITS_FEWER: u8 = 2;

fn trial_count(program: &Program, digits: u8) -> u64 {
    let fewer = if matches!(program, Program::Own(_)) {
        SCRIPT_DIGITS_FEWER
    } else {
        0
    };
    10_u64.pow((digits.clamp(3, 8) - fewer).into())
}

fn answers(view: &View<'_>) -> (Option<Arc<ExactShuffle>>, Option<Arc<Trials>>) {
    let Shuffle { program, size, .. } = &view.shown::<crate::labs::shuffle::Shuffle>();
    let trials = trial_count(program, view.forms.choices.trial_digits);
    (
        view.analyses.exact_shuffle(program, *size),
        view.analyses
            .trials(program, *size, trials, view.workbench.seed),
    )
}

pub(crate) fn panel(ui: &mut Ui, view: &mut View<'_>) {
    heading(ui, "Is it fair?");
    let (exact, trials) = answers(view);
    if let Some(exact) = &exact {
        let explanations = [
            exact
                .orders
                .as_ref()
                .map(crate::labs::shuffle::analysis::exact::Orders::explanation),
            exact.matrix.as_ref().map(explain_matrix),
        ];
        explanations
            .into_iter()
            .flatten()
            .for_each(|explanation| _ = ui.label(explanation));
    }
    match trials
        .as_ref()
        .map(|trials| (&trials.tally, trials.is_finished))
    {
        None => working(ui),
        Some((Err(error), _)) => _ = ui.label(sentence(&error.to_string())),
        Some((Ok(tally), is_finished)) => {
            _ = ui.label(tally.explanation() + if is_finished { "." } else { " so far." });
        }
    }
    let program = &view
        .workbench
        .state::<crate::labs::shuffle::Shuffle>()
        .program;
    let options = (3..=8).map(|digits| (grouped(trial_count(program, digits)), digits));
    if let Some(digits) = choose(
        ui,
        "Trials",
        &grouped(trial_count(program, view.forms.choices.trial_digits)),
        options,
    ) {
        view.forms.choices.trial_digits = digits;
    }
}

/// Heat maps side by side, on one scale centred on the fair chance.
pub(crate) fn maps(ui: &mut Ui, maps: &[(&str, &Matrix)], trials: Option<u64>) {
    let Some(fair) = maps.first().map(|(_, matrix)| 1.0 / matrix.len() as f64) else {
        return;
    };
    // The scale never zooms in so far that the noise of a fair shuffle looks like a pattern.
    let noise = trials.map_or(0.0, |trials| {
        (fair * (1.0 - fair) / trials.max(1) as f64).sqrt()
    });
    let reach = maps
        .iter()
        .map(|(_, matrix)| (worst_cell(matrix).chance - fair).abs())
        .fold(0.3 * fair, f64::max)
        .min(fair)
        .max(8.0 * noise);
    let cell_text = |chance: f64| format!("{}%", rounded(100.0 * chance, 3));
    let scale = Scale::around(fair, reach);
    let legend_height = 46.0;
    let room = ui.available_rect_before_wrap();
    let each = vec2(
        room.width() / maps.len() as f32,
        room.height() - legend_height,
    );
    let each = vec2(each.x, each.y.min(each.x + 20.0));
    let top = room.top() + (room.height() - legend_height - each.y) / 2.0;
    for (index, (title, values)) in maps.iter().enumerate() {
        let map = HeatMap {
            title,
            values,
            scale,
            row_label: "start row",
            column_label: "end row",
            cell_text,
            marked: None,
        };
        map.show(
            ui,
            Rect::from_min_size(egui::pos2(room.left() + each.x * index as f32, top), each),
        );
    }
    ui.add_space((top + each.y + 8.0 - room.top()).max(0.0));
    let labels = [
        if reach > fair {
            "rarer".to_owned()
        } else {
            format!("{}: rarer", cell_text(fair - reach))
        },
        format!("{}: fair", cell_text(fair)),
        format!("{}: likelier", cell_text(fair + reach)),
    ];
    scale.legend(ui, labels);
}

pub(crate) fn positions(ui: &mut Ui, view: &View<'_>) {
    let (exact, trials) = answers(view);
    let tally = trials.as_ref().map(|trials| trials.tally.as_ref());
    let measured = tally
        .and_then(Result::ok)
        .map(|tally| (counted(tally.trials as usize, "trial"), tally.matrix()));
    let exact = exact.as_ref().and_then(|exact| exact.matrix.as_ref());
    let mut shown: Vec<_> = exact
        .map(|matrix| ("Exact chances", matrix))
        .into_iter()
        .collect();
    shown.extend(measured.as_ref().map(|(title, matrix)| (&**title, matrix)));
    match tally {
        Some(Err(error)) if shown.is_empty() => _ = ui.label(sentence(&error.to_string())),
        _ if shown.is_empty() => working(ui),
        _ => maps(
            ui,
            &shown,
            tally
                .and_then(Result::ok)
                .filter(|_| exact.is_none())
                .map(|tally| tally.trials),
        ),
    }
}

pub(crate) fn orders(ui: &mut Ui, view: &mut View<'_>) {
    let Some(exact) = answers(view).0 else {
        return working(ui);
    };
    let Some(orders) = &exact.orders else {
        ui.label(format!(
            "Every order is counted for up to {MAX_ENUMERATED} items, where a sound script makes few enough choices."
        ));
        if ui.button("Use 3 items").clicked() {
            view.act(Action::Size(3));
        }
        return;
    };
    let palette = view.palette();
    let names = orders
        .outcomes
        .keys()
        .map(|order| order.iter().map(ToString::to_string).collect::<String>());
    // In paths, counting a likelier path as more than one.
    let ways = orders
        .outcomes
        .values()
        .enumerate()
        .map(|(index, outcome)| [index as f64, outcome.chance * orders.paths as f64]);
    let share = orders.paths as f64 / orders.possible_orders() as f64;
    let series = vec![
        Series::new(
            "paths that end in this order",
            palette.blue,
            Mark::Bars,
            ways,
        ),
        Series::new(
            &format!("a fair share is {}", rounded(share, 4)),
            palette.amber,
            Mark::Dashed,
            [[-0.5, share], [orders.outcomes.len() as f64 - 0.5, share]],
        ),
    ];
    let x = Axis::new("order", Series::xs(&series)).named(names.collect());
    let y = Axis::new("paths", Series::ys(&series).chain([0.0])).whole();
    let title = format!(
        "{} paths, {} orders",
        grouped(orders.paths),
        orders.possible_orders()
    );
    Chart {
        title: &title,
        x,
        y,
        series,
        warning: None,
    }
    .show(ui, ui.available_height());
}
