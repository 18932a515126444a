//! The referee for the shuffle. It runs the program many times, reads each result from the output
//! or from the widths of the bars, and leaves the orders to the lab's checker.

mod bars;
mod console;
mod layout;
mod orders;
mod records;
mod rules;

use self::orders::Judged;
use crate::grading::referee::rule::{Rule, Rulebook};
use crate::grading::referee::rule_result::RuleResult;
use crate::grading::referee::window::{ESC, WINDOW, ends_on_esc, has_size};
use crate::runner::Games;

const MOMENTS: [(&str, usize); 3] = [
    ("at the start", 0),
    ("in mid-shuffle", 3),
    ("at the end", bars::PRESSES),
];

pub(in crate::grading) const RULEBOOK: Rulebook<DiscoveredInterface> = Rulebook {
    learn,
    rules: &[
        Rule::new(orders::KEEPS_ITEMS, |known: &DiscoveredInterface, games| {
            orders::keeps_items(&known.orders, games)
        }),
        Rule::new(orders::FAIR, |known: &DiscoveredInterface, games| {
            orders::fair(&known.orders, games)
        }),
        Rule::for_window(WINDOW, |_, games| has_size(games, [400, 400])),
        Rule::for_window(rules::BARS, |_, games| rules::bars(games)),
        Rule::for_window(rules::RED_ROWS, |_, games| rules::red_rows(games)),
        Rule::for_window(rules::WAITS_FOR_SPACE, |_, games| {
            rules::waits_for_space(games)
        }),
        Rule::for_window(rules::ENDS_BLUE, |_, games| rules::ends_blue(games)),
        Rule::for_window(ESC, |_, games| ends_on_esc(games, &MOMENTS)),
    ],
};

pub(in crate::grading) struct DiscoveredInterface {
    orders: RuleResult<Judged>,
}

#[expect(
    clippy::unnecessary_wraps,
    reason = "every rulebook's `learn` has this type"
)]
fn learn(games: &mut Games) -> RuleResult<DiscoveredInterface> {
    let orders = if games.sources.draws() {
        bars::judge(games)
    } else {
        console::judge(games)
    };
    Ok(DiscoveredInterface { orders })
}
