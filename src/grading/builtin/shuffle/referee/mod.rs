//! The referee for the shuffle. It runs the program many times, reads each result from the output
//! or from the widths of the bars, and passes the results to the checker.

mod bars;
mod console;
mod orders;
mod rules;

use self::orders::Judged;
use crate::grading::referee::rule::{Rule, Rulebook};
use crate::grading::referee::rule_result::RuleResult;
use crate::grading::referee::window::{ESC, WINDOW, ends_on_esc, has_size};
use crate::runner::Games;

const ESC_TEST_POINTS: [(&str, usize); 3] = [
    ("at the start", 0),
    ("in mid-shuffle", 3),
    ("at the end", bars::PRESSES),
];

/// What an exercise's file states under `[interface]`. Whatever it leaves out is found by trying.
#[derive(Clone, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::grading) struct StatedInterface {}

pub(in crate::grading) const RULEBOOK: Rulebook<StatedInterface, DiscoveredInterface> = Rulebook {
    learn,
    rules: &[
        Rule::new(orders::KEEPS_ITEMS, |found: &DiscoveredInterface, games| {
            orders::keeps_items(&found.orders, games)
        }),
        Rule::new(orders::FAIR, |found: &DiscoveredInterface, games| {
            orders::fair(&found.orders, games)
        }),
        Rule::for_window(WINDOW, |_, games| has_size(games, [400, 400])),
        Rule::for_window(rules::BARS, |_, games| rules::bars(games)),
        Rule::for_window(rules::RED_ROWS, |_, games| rules::red_rows(games)),
        Rule::for_window(rules::WAITS_FOR_SPACE, |_, games| {
            rules::waits_for_space(games)
        }),
        Rule::for_window(rules::ENDS_BLUE, |_, games| rules::ends_blue(games)),
        Rule::for_window(ESC, |_, games| ends_on_esc(games, &ESC_TEST_POINTS)),
    ],
};

pub(in crate::grading) struct DiscoveredInterface {
    orders: RuleResult<Judged>,
}

fn learn(_: &StatedInterface, games: &mut Games) -> RuleResult<DiscoveredInterface> {
    let orders = if games.opens_window()? {
        bars::judge(games)
    } else {
        console::judge(games)
    };
    Ok(DiscoveredInterface { orders })
}
