//! Is holding at 20 right? The solved game answers.

use std::sync::Arc;

use egui::{Button, Ui};

use super::strategies;
use crate::labs::pig::analysis::{Advisor, Review, mean_points, turn_distribution};
use crate::labs::pig::{GOAL, Opponent, Seat, Strategy};
use crate::sim::number::{counted, percent};
use crate::views::View;
use crate::views::widgets::{Axis, Chart, HeatMap, Mark, Scale, Series, choose, heading, working};

/// A loss smaller than this is rounding.
const SMALLEST_COST: f64 = 1e-9;

fn advisor(view: &View<'_>) -> Option<Arc<Advisor>> {
    view.analyses
        .advisor(view.workbench.state::<crate::labs::pig::Pig>().opponent)
}

fn review(view: &View<'_>, advisor: &Advisor) -> Review {
    advisor.review(&view.workbench.history().this_game())
}

fn duellists(view: &View<'_>) -> [Strategy; 2] {
    view.forms
        .choices
        .duel
        .each_ref()
        .map(|name| Strategy::parse(name).unwrap_or(Strategy::CLASSIC))
}

pub(crate) fn panel(ui: &mut Ui, view: &mut View<'_>) {
    let Some(advisor) = advisor(view) else {
        return working(ui);
    };
    let (pig, step) = (
        view.workbench.state::<crate::labs::pig::Pig>(),
        view.workbench.history().step(),
    );
    let position = pig.position;
    heading(
        ui,
        &format!(
            "Your chance of winning is {}",
            percent(advisor.solution.chance(position))
        ),
    );
    let rival = if pig.opponent == Opponent::Person {
        "a perfect rival".to_owned()
    } else {
        pig.opponent.to_string()
    };
    ui.weak(format!(
        "That is with your best play from here, against {rival}."
    ));
    if view.forms.hint_step == Some(step) && pig.may_hold().is_ok() {
        let choices = advisor.solution.choices(position);
        let best = if choices.hold >= choices.roll {
            "Hold"
        } else {
            "Roll"
        };
        ui.label(format!(
            "{best}: rolling wins {} of the time, and holding {}.",
            percent(choices.roll),
            percent(choices.hold)
        ));
    } else if ui
        .add_enabled(pig.may_hold().is_ok(), Button::new("Give me a hint"))
        .on_disabled_hover_text("There is no choice to make just now")
        .clicked()
    {
        view.forms.hint_step = Some(step);
    }

    heading(ui, "What your decisions cost");
    let decisions = review(view, &advisor).decisions;
    let mistakes: Vec<_> = decisions
        .iter()
        .filter(|it| it.cost > SMALLEST_COST)
        .collect();
    ui.label(match decisions.len() {
        0 => "You have made none yet.".to_owned(),
        count => format!(
            "{} of {} cost nothing.",
            count - mistakes.len(),
            counted(count, "decision")
        ),
    });
    for mistake in mistakes {
        let ([yours, theirs], total) = (mistake.from.scores, mistake.from.turn_total);
        let choice = if mistake.held {
            "Holding"
        } else {
            "Rolling on"
        };
        ui.weak(format!(
            "{choice} {total} at {yours}–{theirs}: −{:.2}%",
            100.0 * mistake.cost
        ));
    }

    heading(ui, "The odds of any pairing");
    for (seat, name) in ["Goes first", "Second"].into_iter().enumerate() {
        let shown = duellists(view)[seat].to_string();
        if let Some(strategy) = choose(
            ui,
            name,
            &shown,
            strategies().map(|it| (it.to_string(), it)),
        ) {
            view.forms.choices.duel[seat] = strategy.to_string();
        }
    }
    let [first, second] = duellists(view);
    match view.analyses.duel([first, second]) {
        Some(chance) => {
            _ = ui.label(format!(
                "Going first, {first} beats {second} in {:.3}% of games.",
                100.0 * chance
            ));
        }
        None => working(ui),
    }
}

pub(crate) fn chance(ui: &mut Ui, view: &View<'_>) {
    let Some(advisor) = advisor(view) else {
        return working(ui);
    };
    let (palette, Review { chances, decisions }) = (view.palette(), review(view, &advisor));
    let mistakes = decisions
        .iter()
        .filter(|it| it.cost > SMALLEST_COST)
        .map(|it| [it.index as f64, chances[it.index]]);
    let last = (chances.len() - 1).max(10) as f64;
    let series = vec![
        Series::new("", palette.faint, Mark::Dotted, [[0.0, 0.5], [last, 0.5]]),
        Series::new(
            "your chance",
            palette.blue,
            Mark::Joined,
            chances
                .iter()
                .enumerate()
                .map(|(index, &chance)| [index as f64, chance]),
        ),
        Series::new(
            "a decision that cost you",
            palette.red,
            Mark::Dots,
            mistakes,
        ),
    ];
    let (x, y) = (
        Axis::new("rolls and holds so far", [0.0, last]).whole(),
        Axis::new("chance of winning", [0.0, 1.0]).percent(),
    );
    Chart {
        title: "The course of the game",
        x,
        y,
        series,
        warning: None,
    }
    .show(ui, ui.available_height());
}

pub(crate) fn thresholds(ui: &mut Ui, view: &View<'_>) {
    let Some(advisor) = advisor(view) else {
        return working(ui);
    };
    let position = view.workbench.state::<crate::labs::pig::Pig>().position;
    let [yours, theirs] = [Seat::You, Seat::Rival].map(|seat| position.score(seat).min(GOAL - 1));
    let values: Vec<Vec<_>> = advisor
        .thresholds
        .iter()
        .map(|row| row.iter().map(|&it| it as f64).collect())
        .collect();
    let scale = Scale::between(0.0, 50.0);
    scale.legend(
        ui,
        ["hold at once", "at 25", "at 50 or more"].map(str::to_owned),
    );
    let title = format!(
        "Where to hold: at {yours}–{theirs} (ringed), it is {}",
        advisor.thresholds[yours][theirs]
    );
    let cell_text = |threshold| format!("hold at {threshold}");
    let map = HeatMap {
        title: &title,
        values: &values,
        scale,
        row_label: "your score",
        column_label: "rival's score",
        cell_text,
        marked: Some([yours, theirs]),
    };
    map.show(ui, ui.available_rect_before_wrap());
}

pub(crate) fn turn(ui: &mut Ui, view: &View<'_>) {
    let strategy = duellists(view)[0];
    let distribution = turn_distribution(strategy);
    let bars = distribution
        .iter()
        .enumerate()
        .filter(|(_, chance)| **chance > 0.0)
        .map(|(points, &chance)| [points as f64, chance]);
    let name = format!(
        "{} score nothing; the mean is {:.4} points",
        percent(distribution[0]),
        mean_points(&distribution)
    );
    let series = vec![Series::new(&name, view.palette().blue, Mark::Bars, bars)];
    let x = Axis::new("points", Series::xs(&series).chain([-0.5])).whole();
    let y = Axis::new("chance", Series::ys(&series).chain([0.0])).percent();
    Chart {
        title: &format!("One opening turn of {strategy}"),
        x,
        y,
        series,
        warning: None,
    }
    .show(ui, ui.available_height());
}
