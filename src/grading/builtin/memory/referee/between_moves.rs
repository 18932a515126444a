//! Learns how to answer what a program asks between moves, such as "Quit?" or "Press Enter".
//!
//! Getting back to the first prompt is not enough, because quitting and starting another game gets
//! there too. The best answers are those with which the most pairs turn up and stay up.

use itertools::Itertools;

use super::deck::Deck;
use super::driver::{MoveDriver, Reply, replay};
use crate::grading::referee::rule_result::RuleResult;
use crate::grading::referee::text::offered_answers;
use crate::runner::{Games, Log};

/// How many mismatches come before the pairs, in each of the games that the rules play to the end.
pub(super) const MISMATCH_COUNTS: [usize; 3] = [0, 1, 20];
const MAX_PROMPTS_TO_EXPLORE: usize = 8;

/// One game, played as far as the driver's replies allow.
#[derive(Clone)]
struct Attempt {
    driver: MoveDriver,
    log: Log,
    /// Each pair scores once if it turns up, and again if the first pair is still up.
    score: usize,
}

pub(super) fn learn(driver: &mut MoveDriver, deck: &Deck, games: &mut Games) -> RuleResult<()> {
    let Ok(test_moves) = deck.test_moves() else {
        return Ok(());
    };
    // The last pair would end the game.
    let pairs: Vec<_> = deck.pairs().into_iter().take(7).collect();
    for count in MISMATCH_COUNTS {
        let mismatches = vec![test_moves.mismatch; count];
        let play = |games: &mut Games, driver| attempt(games, driver, &mismatches, &pairs);
        let mut best = play(games, driver.clone())?;
        let mut open = vec![best.clone()];
        for _ in 0..MAX_PROMPTS_TO_EXPLORE {
            open.retain(|it| it.log.wants_line() && it.driver.reply(&it.log).is_none());
            open.sort_by_key(|it| std::cmp::Reverse(it.score));
            if open.is_empty() || best.score == 2 * pairs.len() {
                break;
            }
            let stuck = open.remove(0);
            for reply in likely_replies(&stuck.log) {
                let mut driver = stuck.driver.clone();
                let prompt = driver.prompt(&stuck.log);
                driver.replies.insert(prompt, reply.clone());
                let attempt = play(games, driver)?;
                // Stop early where possible, because a wrong answer may make the program hang.
                let is_settled = attempt.score == 2 * pairs.len()
                    || (reply == Reply::NextMove && attempt.score > stuck.score + 1);
                if attempt.score > best.score {
                    best = attempt.clone();
                }
                open.push(attempt);
                if is_settled {
                    break;
                }
            }
        }
        *driver = best.driver;
    }
    Ok(())
}

fn likely_replies(log: &Log) -> impl Iterator<Item = Reply> {
    let mut answers = vec![String::new()];
    answers.extend(offered_answers(&log.last_text()));
    answers.extend(["y", "n", "1"].map(str::to_owned));
    std::iter::once(Reply::NextMove).chain(answers.into_iter().unique().map(Reply::Answer))
}

fn attempt(
    games: &mut Games,
    driver: MoveDriver,
    mismatches: &[[usize; 2]],
    pairs: &[[usize; 2]],
) -> RuleResult<Attempt> {
    let usual = driver.play(&mut replay(games, &driver.opening)?, pairs[0])?;
    let mut game = replay(games, &driver.opening)?;
    let mut score = 0;
    for &cards in mismatches.iter().chain(pairs) {
        let output = driver.play(&mut game, cards)?;
        let is_pair = pairs.contains(&cards);
        let has_failed = is_pair && output.response(cards) != usual.response(pairs[0]);
        if is_pair && !has_failed {
            score += 1 + usize::from(output.cards_shown().contains(&pairs[0][0]));
        }
        if has_failed || !driver.awaits_move(&game) {
            break;
        }
    }
    let log = game.into_log();
    Ok(Attempt { driver, log, score })
}
