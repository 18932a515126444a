//! The referee for the shuffle. It runs the program many times, reads each result from the output
//! or from the widths of the bars, and leaves the orders to the lab's checker.

mod bars;
mod console;
mod layout;
mod orders;
mod records;
mod rules;

use self::orders::Judged;
use crate::grading::referee::rule::{Kind, Rule, Rulebook};
use crate::grading::referee::rule_result::RuleResult;
use crate::grading::referee::window::{ESC, WINDOW, ends_on_esc, has_size};
use crate::runner::Games;

const MOMENTS: [(&str, usize); 3] = [
    ("at the start", 0),
    ("in mid-shuffle", 3),
    ("at the end", bars::PRESSES),
];

pub(in crate::grading) const RULEBOOK: Rulebook<DiscoveredInterface> = Rulebook {
    keywords: &["shuffl", "swap", "fisher", "permut"],
    learn,
    points_for_running: 3.0,
    rules: &[
        Rule::new(
            orders::KEEPS_ITEMS,
            "No item is lost",
            4.0,
            |known: &DiscoveredInterface, games| orders::keeps_items(&known.orders, games),
        ),
        Rule::new(
            orders::FAIR,
            "Every order is as likely",
            7.0,
            |known: &DiscoveredInterface, games| orders::fair(&known.orders, games),
        ),
        Rule::new(WINDOW, "The window is 400 × 400", 2.0, |_, games| {
            has_size(games, [400, 400])
        })
        .of_kind(Kind::IfItDraws),
        Rule::new(rules::BARS, "20 blue bars, in order", 3.0, |_, games| {
            rules::bars(games)
        })
        .of_kind(Kind::IfItDraws),
        Rule::new(rules::RED_ROWS, "A swap's rows are red", 3.0, |_, games| {
            rules::red_rows(games)
        })
        .of_kind(Kind::IfItDraws),
        Rule::new(
            rules::WAITS_FOR_SPACE,
            "Space makes one swap",
            4.0,
            |_, games| rules::waits_for_space(games),
        )
        .of_kind(Kind::IfItDraws),
        Rule::new(rules::ENDS_BLUE, "It ends all blue", 2.0, |_, games| {
            rules::ends_blue(games)
        })
        .of_kind(Kind::IfItDraws),
        Rule::new(ESC, "Esc ends it", 2.0, |_, games| {
            ends_on_esc(games, &MOMENTS)
        })
        .of_kind(Kind::IfItDraws),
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
