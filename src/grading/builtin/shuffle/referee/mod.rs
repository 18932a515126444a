//! The referee for the shuffle. It runs the program many times, reads each result from the output
//! or from the widths of the bars, and passes the results to the checker.

mod bars;
mod console;
mod orders;
mod rules;

use self::orders::Judged;
use crate::grading::referee::rule::{Rule, Rulebook};
use crate::grading::referee::rule_result::{RuleResult, Violation, require_discovered, unsure};
use crate::grading::referee::window::{
    CapturedFrames, Controls, ESC, NamedKey, Tolerance, WINDOW, ends_on_quit, watch,
};
use crate::runner::Games;

const MOMENTS: [(&str, usize); 3] = [
    ("at the start", 0),
    ("in mid-shuffle", 3),
    ("at the end", bars::PRESSES),
];

/// What an exercise's file states under `[interface]`.
#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::grading) struct StatedInterface {
    swap: Option<NamedKey>,
    quit: Option<NamedKey>,
    tolerance: Option<Tolerance>,
    opening: Option<Vec<String>>,
}

pub(in crate::grading) const RULEBOOK: Rulebook<StatedInterface, Survey> = Rulebook {
    learn,
    relearn,
    rules: &[
        Rule::new(orders::KEEPS_ITEMS, |it, _| orders::keeps_items(&it.orders)),
        Rule::new(orders::FAIR, |it, games| orders::fair(&it.orders, games)),
        Rule::for_window(WINDOW, |_, games| watch(games, 1, 0)?.has_size([400, 400])),
        Rule::for_window(rules::BARS, rules::bars),
        Rule::for_window(rules::RED_ROWS, rules::red_rows),
        Rule::for_window(bars::WAITS_FOR_SPACE, rules::waits_for_space),
        Rule::for_window(rules::ENDS_BLUE, rules::ends_blue),
        Rule::for_window(ESC, |it, games| ends_on_quit(games, &it.controls, &MOMENTS)),
    ],
};

pub(in crate::grading) struct Survey {
    controls: Controls,
    /// A few whole shuffles in a window, played as slowly as a person would.
    shuffles: RuleResult<Vec<CapturedFrames>>,
    orders: RuleResult<Judged>,
}

fn learn(stated: &StatedInterface, games: &mut Games) -> RuleResult<Survey> {
    let controls = Controls::new(stated.swap.as_ref(), stated.quit.as_ref(), stated.tolerance)?;
    let key = &controls.action;
    let (shuffles, orders) = if games.opens_window()? {
        let shuffles = (1..=3).map(|it| bars::capture(games, key, it)).collect();
        let orders = require_discovered(&shuffles).and_then(|_| bars::judge(games, key));
        (shuffles, orders)
    } else {
        let orders = console::judge(games, stated.opening.as_deref());
        (unsure("The program opens no window."), orders)
    };
    Ok(Survey {
        controls,
        shuffles,
        orders,
    })
}

fn relearn(
    stated: &StatedInterface,
    known: &Survey,
    violation: &Violation,
    games: &mut Games,
) -> RuleResult<Survey> {
    if !games.opens_window()? {
        return learn(stated, games);
    }
    let mut survey = Survey {
        controls: known.controls.clone(),
        shuffles: Ok(Vec::new()),
        orders: unsure("The orders were not collected."),
    };
    let key = &known.controls.action;
    match violation.rule {
        WINDOW | ESC | rules::BARS => {}
        orders::KEEPS_ITEMS | orders::FAIR => survey.orders = bars::judge(games, key),
        _ => survey.shuffles = bars::capture(games, key, violation.example.seed).map(|it| vec![it]),
    }
    Ok(survey)
}
