//! Checks who is named the winner at exactly 100 points, by comparing the endings of three games.

use super::driver::{WINS_AT_100, name_of};
use super::scores::Finish;
use crate::grading::referee::rule_result::{RuleResult, quoted, unsure};
use crate::grading::referee::text::wording;
use crate::labs::pig::{GOAL, Seat};
use crate::runner::Log;

/// A score that wins whether a program tests for `>= 100` or for `> 100`.
pub(super) const CLEAR_WIN: usize = GOAL + 4;

/// Two games that the same player wins: one with exactly the goal, and one with [`CLEAR_WIN`].
pub(super) struct Wins {
    pub seat: Seat,
    pub exact: Finish,
    pub clear: Finish,
}

/// The lines printed after the last roll whose wording did not appear earlier in the game.
struct Ending(Vec<String>);

impl Ending {
    fn of(log: &Log) -> Self {
        let (mut before, mut after) = (String::new(), String::new());
        for event in log.events() {
            if event.drawn().is_some() {
                before += &std::mem::take(&mut after);
            }
            after += event.text();
        }
        let earlier: Vec<_> = before.lines().map(wording).collect();
        let is_new = |line: &&str| {
            let words = wording(line);
            // Single letters may be the pips of a drawn die.
            words.split(' ').any(|word| word.chars().count() > 1) && !earlier.contains(&words)
        };
        let lines = after.lines().filter(is_new);
        Self(lines.map(|line| line.trim().to_owned()).collect())
    }

    fn has(&self, line: &str) -> bool {
        self.0.iter().any(|stored| wording(stored) == wording(line))
    }

    fn lines_not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a String> {
        self.0.iter().filter(|line| !other.has(line))
    }
}

pub(super) fn require_winner_named(own: &Wins, other: &Wins) -> RuleResult<()> {
    let [exact, won, lost] =
        [&own.exact, &own.clear, &other.clear].map(|finish| Ending::of(&finish.played.log));
    let Some(missing) = won.lines_not_in(&exact).next() else {
        return Ok(());
    };
    let intro = format!(
        "When {} has banked exactly {GOAL} points",
        name_of(own.seat)
    );
    if let Some(wrong) = exact.lines_not_in(&won).find(|line| lost.has(line)) {
        let explanation = format!(
            "{intro}, the program prints {}, which is what it prints when the other player wins. A score of {GOAL} or more should win.",
            quoted(wrong)
        );
        return own.exact.fault(WINS_AT_100, explanation);
    }
    if exact.lines_not_in(&won).next().is_none() {
        return unsure(format!(
            "{intro}, the game ends without printing {}, which it does print for a higher score. Check that it names the winner.",
            quoted(missing)
        ));
    }
    Ok(())
}
