//! The rules of Memory for illegal moves: which bad tries to make, and in which order.

use super::DiscoveredInterface;
use super::position::Position;
use super::refusal::{BadTry, FACE_UP, OUTSIDE, RefusalTest, SAME_CARD};
use crate::grading::referee::rule_result::{CheckError, RuleResult, require_discovered};
use crate::runner::Games;

pub(super) fn check(rule: &str, interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    if rule == FACE_UP {
        require_discovered(&interface.match_stays)?;
    }
    let mut tries = bad_tries(interface)?;
    let test = RefusalTest::new(interface, games, rule == FACE_UP)?;
    for bad in tries.iter().filter(|bad| bad.rule == rule) {
        test.make(games, &test.start, bad)?;
    }

    // A program that checks with `if` in place of `while`, or with one loop after another, accepts
    // a bad try that follows a refused one.
    let has_match = interface.match_stays.is_ok();
    let test = RefusalTest::new(interface, games, has_match)?;
    tries.retain(|bad| !bad.is_before_table() && (has_match || bad.rule != FACE_UP));
    for earlier in &tries {
        let refused = match test.make(games, &test.start, earlier) {
            Ok(Some(refused)) => refused,
            Err(error @ CheckError::Error(_)) => return Err(error),
            // The rule of the earlier try reports its own faults.
            _ => continue,
        };
        let can_follow = |bad: &&BadTry| bad.rule == rule && bad.bad_card == earlier.bad_card;
        for bad in tries.iter().filter(can_follow) {
            if let Some(again) = test.make(games, &refused, bad)?.filter(|_| bad == earlier) {
                test.make(games, &again, bad)?;
            }
        }
    }
    Ok("It is refused with a warning, also after another bad try. Any wording is accepted, and the program may ask again for the whole move or for only the bad part.".to_owned())
}

/// Each is the test mismatch, with an illegal card in place of a legal one.
fn bad_tries(interface: &DiscoveredInterface) -> RuleResult<Vec<BadTry>> {
    let moves = interface.test_moves()?;
    let [good, matched] = [moves.mismatch, moves.pair].map(|it| it.map(Position::of));
    let bad_try = |rule, bad_card, cards| BadTry {
        rule,
        cards,
        bad_card,
    };
    let mut tries = vec![bad_try(SAME_CARD, 1, [good[0]; 2])];
    for bad_card in [0, 1] {
        let outside = interface.driver.notation.positions_outside(good[bad_card]);
        let outside = outside.into_iter().map(|position| (OUTSIDE, position));
        for (rule, position) in outside.chain([(FACE_UP, matched[bad_card])]) {
            let mut cards = good;
            cards[bad_card] = position;
            tries.push(bad_try(rule, bad_card, cards));
        }
    }
    tries.push(bad_try(FACE_UP, 0, matched));
    Ok(tries)
}
