//! The rules of Pig, one function each.

use itertools::Itertools;

use super::DiscoveredInterface;
use super::die::FAIR_DIE;
use super::driver::{
    Finish, GameDriver, HOLD_BANKS, HOLDS_AT_20, ONE_LOSES_TURN, SEATS, Turn, WINS_AT_100,
    count_rolls, name_of, score_of, with_ones,
};
use super::keys::{KEYS, Keys, sample_value};
use super::winner::EndingReader;
use crate::grading::referee::rule_result::{
    CheckError, RuleResult, after_typing, fault, quoted, require_discovered, unsure,
};
use crate::grading::referee::text::{prompt, tokens};
use crate::labs::pig::{FACES, Seat};
use crate::labs::shuffle::analysis::tally::{chi_squared_statistic, chi_squared_tail};
use crate::runner::{Event, Games, Log, OutputSegment, RunConfig};
use crate::sim::Rng;

pub(super) const SHOWS_SCORES: &str = "shows-scores";
/// Almost always enough to detect a die on which two faces come up half as often as the others.
const ROLLS_TO_COUNT: usize = 900;
const CHANCE_OF_FALSE_ALARM: f64 = 1e-5;
const ROLLS_BETWEEN_CHECKS: usize = 150;
const RIGGED_ROLLS: usize = 12;
const MAX_EXAMPLE_DRAWS: usize = 20;

/// Checks both players, even if the first meets another rule's fault, so that both faults are named.
fn require_of_both(rule: &str, require: impl FnMut(Seat) -> RuleResult<()>) -> RuleResult<()> {
    let urgency = |error: &CheckError| match error {
        CheckError::Error(_) => 0,
        CheckError::Fault(violation) => 1 + u8::from(violation.rule != rule),
        _ => 3,
    };
    let errors = SEATS.map(require).into_iter().filter_map(Result::err);
    errors.min_by_key(urgency).map_or(Ok(()), Err)
}

pub(super) fn human_first(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    interface.keys.require_human_first(games)?;
    Ok("You always go first. The first roll may be automatic or asked for.".to_owned())
}

pub(super) fn keys(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let keys = &interface.keys;
    let (roll, hold) = (quoted(&keys.roll), quoted(&keys.hold));
    if are_swapped(keys) {
        let log = hold_at_once(keys, games, 0, RIGGED_ROLLS)?;
        let explanation =
            format!("{roll} rolls again and {hold} holds, but the prompt says the opposite.");
        return fault(KEYS, &log, after_typing(&log), explanation);
    }
    Ok(if keys.is_catch_all(games, &keys.roll)? {
        format!("{hold} holds, and any other answer rolls again.")
    } else if keys.is_catch_all(games, &keys.hold)? {
        format!("{roll} rolls again, and any other answer holds.")
    } else {
        format!("{roll} rolls again, and {hold} holds.")
    })
}

/// Whether the keys do the opposite of what the prompt says. Letters are compared with the words
/// "roll" and "hold". Digits must appear in the prompt in the same order as those words.
fn are_swapped(keys: &Keys) -> bool {
    let (roll, hold) = (keys.roll.to_lowercase(), keys.hold.to_lowercase());
    let text = keys.roll_text.to_lowercase();
    let is_choice = |word: &str| word == "roll" || word == "hold";
    let choices = text
        .lines()
        .filter(|line| tokens(line).any(|token| is_choice(token.text)));
    let words: Vec<_> = choices
        .flat_map(tokens)
        .map(|token| token.text.trim_end_matches('.'))
        .collect();
    let only_index = |word: &str| {
        let index = words.iter().position(|&other| other == word);
        index.filter(|_| index == words.iter().rposition(|&other| other == word))
    };
    let is_before = |first, second| Some(only_index(first)? < only_index(second)?);
    match is_before(&roll, &hold).zip(is_before("roll", "hold")) {
        _ if roll.is_empty() || hold.is_empty() => false,
        _ if prompt(&text).ends_with("to roll again y n") => hold == "y",
        Some((keys, words)) if roll.parse::<u8>().is_ok() => keys != words,
        _ => "hold".starts_with(&roll) && "roll".starts_with(&hold),
    }
}

pub(super) fn fair_die(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = require_discovered(&interface.driver)?;
    require_one_seeding(&interface.keys, games)?;
    require_of_both(FAIR_DIE, |seat| require_six_even_faces(driver, games, seat))?;
    Ok("The die shows 1 to 6, each as often as the others.".to_owned())
}

/// The human rolls once, scores and holds. The next `rolls` rolls are rigged too.
fn hold_at_once(keys: &Keys, games: &mut Games, seed: u64, rolls: usize) -> RuleResult<Log> {
    let draws = keys.draws_before_first_roll + (1 + rolls) * keys.draws_per_roll;
    let mut config = RunConfig::seeded(seed);
    config.rigged.resize(draws, keys.good_value);
    keys.answer_first_roll(games, config, &keys.hold)
}

/// Detects reseeding before each roll. Rigging would hide it, so this looks at the numbers that the
/// program's own generator produced.
fn require_one_seeding(keys: &Keys, games: &mut Games) -> RuleResult<()> {
    let is_stuck = |segment: &OutputSegment| {
        let drawn: Vec<_> = segment.events.iter().filter_map(Event::drawn).collect();
        drawn.len() >= 2 && drawn.iter().all_equal()
    };
    let mut example = None;
    for seed in 1..=8 {
        let played = hold_at_once(keys, games, seed, RIGGED_ROLLS)?;
        if !played.segments.iter().any(is_stuck) {
            return Ok(());
        }
        let unrigged = hold_at_once(keys, games, seed, 0)?;
        let is_example = |last: &OutputSegment| is_stuck(last) && last.draws() < MAX_EXAMPLE_DRAWS;
        if example.is_none() && unrigged.segments.last().is_some_and(is_example) {
            example = Some(unrigged);
        }
    }
    let Some(log) = example else {
        return unsure("The random number generator gives the same number for every roll.");
    };
    let explanation = "All the rolls of your computer's turn come out the same. The random number generator is seeded again before each roll. Seed it only once, at the start of the program.";
    fault(FAIR_DIE, &log, after_typing(&log), explanation)
}

fn require_six_even_faces(driver: &GameDriver, games: &mut Games, seat: Seat) -> RuleResult<()> {
    let (die, who) = (driver.die(seat), name_of(seat));
    let report = |games: &mut Games, index: usize, explanation: String| {
        let played = die.play(&driver.keys, games, sample_value(index))?;
        let position = played.at_roll(played.script.dice.len());
        let position = position.with_wrong_value(die.faces[index] as f64);
        fault(FAIR_DIE, &played.log, position, explanation)
    };
    if let Some(index) = die.faces.iter().position(|it| !(1..=FACES).contains(it)) {
        let face = die.faces[index];
        let explanation = format!("A roll by {who} can be {face}. The die should show 1 to 6.");
        return report(games, index, explanation);
    }
    let counts_of = |faces: &[usize]| {
        [1, 2, 3, 4, 5, 6].map(|face| faces.iter().filter(|&&shown| shown == face).count() as u64)
    };
    if counts_of(&die.faces) == [10; FACES] {
        return Ok(());
    }
    let mut rng = Rng::new(0, FAIR_DIE);
    let mut faces = Vec::new();
    while faces.len() < ROLLS_TO_COUNT {
        let values = [(); ROLLS_BETWEEN_CHECKS].map(|()| rng.word() as u32);
        let Some(more) = die.read(&driver.keys, games, &values)? else {
            return unsure(format!("The referee could not read some rolls by {who}."));
        };
        faces.extend(more);
        let (counts, expected) = (counts_of(&faces), faces.len() as f64 / FACES as f64);
        let statistic = chi_squared_statistic(counts.into_iter(), expected);
        if chi_squared_tail(statistic, FACES as f64 - 1.0) < CHANCE_OF_FALSE_ALARM {
            let explanation = format!(
                "In {} rolls by {who}, the faces 1 to 6 came up {} times. Each should come up about {expected} times.",
                faces.len(),
                counts.iter().join(", ")
            );
            return report(games, 0, explanation);
        }
    }
    Ok(())
}

pub(super) fn one_loses_turn(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = require_discovered(&interface.driver)?;
    for require in [require_one_to_end_turn, require_turn_lost] {
        require_of_both(ONE_LOSES_TURN, |seat| require(driver, games, seat))?;
    }
    Ok("For both players, a 1 ends the turn and loses only that turn's points.".to_owned())
}

fn require_one_to_end_turn(driver: &GameDriver, games: &mut Games, seat: Seat) -> RuleResult<()> {
    for lost in [vec![driver.low, 1], vec![1]] {
        let until_one = driver.then(&[], seat, lost.clone());
        let turns = driver.then(&until_one, Seat::You, vec![driver.low; 3]);
        let (played, roll) = (driver.play(games, &turns)?, count_rolls(&until_one));
        if driver.first_wrong_turn(&turns, &played) < Some(seat as usize) {
            driver.require_no_extra_roll(games, &until_one, ONE_LOSES_TURN, true)?;
            continue;
        }
        let mut action = "does not give the other player a new turn";
        if played.was_asked_after(roll + 1) == (seat == Seat::You) {
            action = "continues the turn";
        }
        // A computer with an unknown strategy may have held before the 1.
        if !played.was_asked_after(roll + 1) || seat == Seat::Rival {
            driver.threshold.clone()?;
        }
        let (dice, who) = (lost.iter().join(" "), name_of(seat));
        let explanation = format!(
            "After the dice {dice}, {who} {action}. A 1 should end the turn, and the other player's turn should start from 0 points."
        );
        return played.fault(ONE_LOSES_TURN, roll, explanation);
    }
    Ok(())
}

fn require_turn_lost(driver: &GameDriver, games: &mut Games, seat: Seat) -> RuleResult<()> {
    let stated = driver.keys.stated.computer_holds_at;
    let threshold = driver.threshold.clone().unwrap_or(stated);
    // The first gives the simplest example. The second would reach the threshold with the 1.
    for points in [threshold - 2, threshold - 1] {
        let lost = [driver.die(seat).faces_totalling(points)?, vec![1]].concat();
        let turns = driver.then(&[], seat, lost);
        if driver.threshold.is_ok() {
            let between = vec![vec![driver.low]; seat as usize];
            driver.require_fresh_turn(games, &[turns.clone(), between].concat(), ONE_LOSES_TURN)?;
        }
        require_score(driver, games, &turns, seat, ONE_LOSES_TURN)?;
    }
    // A 1 must not change a banked score either, whichever player rolls it.
    require_banking(driver, games, seat)?;
    let mut turns = driver.then(&[], seat, driver.turn(seat, threshold + 4)?);
    let scoring = vec![driver.low; usize::from(driver.threshold.is_ok())];
    turns.extend(vec![[scoring, vec![1]].concat(); 2]);
    require_score(driver, games, &turns, seat, ONE_LOSES_TURN)
}

/// Measures this player's score after the turns, and compares it with what the rules give.
fn require_score(
    driver: &GameDriver,
    games: &mut Games,
    turns: &[Turn],
    seat: Seat,
    rule: &'static str,
) -> RuleResult<()> {
    let (goal, score) = (driver.goals[seat as usize].clone()?, score_of(turns, seat));
    let expected = goal.saturating_sub(score);
    let needed = driver.points_to_win(games, turns, seat, expected)?;
    if needed == Some(expected) {
        return Ok(());
    }
    let kept = needed.and_then(|needed| goal.checked_sub(needed));
    let own = turns.iter().skip(seat as usize).step_by(2);
    let dice = own.map(|turn| turn.iter().join(" ")).join(" and then ");
    let result = match kept {
        Some(kept) => format!("kept {kept} points. It should keep {score}"),
        None => format!("needs more than {goal} further points to win. It should need {expected}"),
    };
    let explanation = format!("With the dice {dice} {} {result}.", name_of(seat));
    let played = driver.play(games, &with_ones(turns, 2))?;
    let position = played.at_roll(count_rolls(turns));
    let position = position.with_wrong_value(kept.unwrap_or_default() as f64);
    fault(rule, &played.log, position, explanation)
}

pub(super) fn hold_banks(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = require_discovered(&interface.driver)?;
    driver.require_no_extra_roll(games, &[vec![driver.low]], HOLD_BANKS, true)?;
    require_of_both(HOLD_BANKS, |seat| require_banking(driver, games, seat))?;
    Ok("For both players, a hold adds the turn's points to the score.".to_owned())
}

/// Only the human needs this test. Measuring the computer's goal already took several holds.
fn require_banking(driver: &GameDriver, games: &mut Games, seat: Seat) -> RuleResult<()> {
    let points = (driver.goals[seat as usize].clone()? / 2).clamp(2, 17);
    if seat == Seat::Rival {
        return Ok(());
    }
    let turns = [driver.turn(seat, points)?];
    require_score(driver, games, &turns, seat, HOLD_BANKS)
}

pub(super) fn holds_at_20(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = require_discovered(&interface.driver)?;
    let (threshold, small) = (driver.threshold.clone()?, vec![driver.low]);
    driver.require_stated_threshold(games, 0)?;
    let turns = [small.clone(), driver.turn(Seat::Rival, threshold)?, small];
    driver.require_no_extra_roll(games, &turns[..2], HOLDS_AT_20, true)?;
    driver.require_fresh_turn(games, &turns, HOLD_BANKS)?;
    let nearly_winning = driver.turn(Seat::You, driver.keys.stated.goal - 4)?;
    driver.require_fresh_turn(games, &[nearly_winning], HOLDS_AT_20)?;
    Ok(format!(
        "The computer rolls again with {} points, and holds with {threshold} or more. It may also hold sooner to win the game.",
        threshold - 1
    ))
}

pub(super) fn wins_at_100(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = require_discovered(&interface.driver)?;
    let goal = interface.keys.stated.goal;
    let first = driver.then(&[vec![driver.high]], Seat::You, vec![driver.low; 2]);
    let reader = EndingReader::learn(&driver.play(games, &first)?);
    let mut wins = Vec::new();
    require_of_both(WINS_AT_100, |seat| {
        let exact = require_win(driver, games, seat, goal)?;
        // This score wins whether the program compares with `>=` or with `>`.
        let clear = require_win(driver, games, seat, goal + 4)?;
        reader.require_no_wrong_winner(&clear, seat)?;
        reader.require_no_wrong_winner(&exact, seat)?;
        wins.push([exact, clear]);
        Ok(())
    })?;
    reader.require_winner_named(&wins)?;
    Ok(format!(
        "{} points do not end the game, and {goal} end it at once, for both players. The winner is named, in any words. A turn that reaches {goal} may be held automatically.",
        goal - 1
    ))
}

fn require_win(
    driver: &GameDriver,
    games: &mut Games,
    seat: Seat,
    points: usize,
) -> RuleResult<Finish> {
    let goal = driver.goals[seat as usize].clone()?;
    let stated = driver.keys.stated.goal;
    let finish = driver.finish(games, &[], seat, if goal < stated { goal } else { points })?;
    let (who, points) = (name_of(seat), score_of(&finish.turns, seat));
    let problem = if goal < stated {
        format!("The game ends when {who} has only {goal} points")
    } else if !finish.played.is_over {
        format!("The game continues when {who} has banked {points} points, and ends only at {goal}")
    } else if finish.played.rolls > count_rolls(&finish.turns) {
        format!("When {who} has banked {points} points, the other player still gets a turn")
    } else {
        return Ok(finish);
    };
    finish.fault(format!(
        "{problem}. It should end as soon as a player has {stated} or more."
    ))
}

pub(super) fn shows_scores(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = require_discovered(&interface.driver)?;
    require_of_both(SHOWS_SCORES, |seat| {
        let who = name_of(seat);
        let shown = driver.require_score_shown(games, seat, SHOWS_SCORES, |score| {
            format!("When {who} has banked {score} points, that score is not printed. Both scores should be shown during the game.")
        });
        // A score that is not printed may never have been banked.
        shown.or_else(|error| require_banking(driver, games, seat).and(Err(error)))
    })?;
    Ok("Both scores are printed during the game. Any layout is accepted, and the turn total and the computer's rolls need not be printed.".to_owned())
}
