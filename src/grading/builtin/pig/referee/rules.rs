//! The rules of Pig, one function each.

use itertools::Itertools;

use super::DiscoveredInterface;
use super::die::{Die, FAIR_DIE, first_roll};
use super::driver::{
    HOLD_BANKS, ONE_LOSES_TURN, Turn, WINS_AT_100, count_rolls, name_of, points_of,
};
use super::keys::{KEYS, Keys};
use super::rolls::{Script, Until, play_script};
use super::scores::Scorer;
use super::winner::{CLEAR_WIN, Wins, require_winner_named};
use crate::grading::referee::rule_result::{
    RuleResult, after_typing, fault, quoted, require_discovered, require_of_each, unsure,
};
use crate::grading::referee::text::tokens;
use crate::labs::pig::{FACES, GOAL, Seat};
use crate::labs::shuffle::analysis::tally::{chi_squared_statistic, chi_squared_tail};
use crate::runner::{Event, Games, OutputSegment};
use crate::sim::Rng;

pub(super) const SHOWS_SCORES: &str = "shows-scores";
const SEATS: [Seat; 2] = [Seat::You, Seat::Rival];
/// Turn totals to lose: 18 gives the simplest example, and 19 would reach 20 if the 1 were added.
const LOST_POINTS: [usize; 2] = [18, 19];
/// Almost always enough to detect a die on which two faces come up half as often as the others.
const ROLLS_TO_COUNT: usize = 900;
const CHANCE_OF_FALSE_ALARM: f64 = 1e-5;
const ROLLS_BETWEEN_CHECKS: usize = 150;
const RIGGED_ROLLS: usize = 12;
const MAX_EXAMPLE_DRAWS: usize = 20;
const POINTS_TO_BANK: usize = 17;

pub(super) fn human_first(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    interface.keys.require_human_first(games)?;
    Ok("You have the first turn, whatever the dice.".to_owned())
}

pub(super) fn keys(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let keys = &interface.keys;
    let (roll, hold) = (quoted(&keys.roll), quoted(&keys.hold));
    if are_swapped(keys) {
        let script = Script::new(vec![keys.good_value; 2], vec![1]);
        let played = play_script(keys, games, &script, Until::OutOfDice, None)?;
        let explanation =
            format!("{roll} rolls again and {hold} holds, but the prompt says the opposite.");
        return fault(KEYS, &played.log, after_typing(&played.log), explanation);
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
    match [&roll, &hold, "roll", "hold"].map(only_index) {
        _ if roll.is_empty() || hold.is_empty() => false,
        _ if "hold".starts_with(&roll) && "roll".starts_with(&hold) => true,
        [
            Some(roll_key),
            Some(hold_key),
            Some(roll_word),
            Some(hold_word),
        ] if roll.parse::<u8>().is_ok() => (roll_key < hold_key) != (roll_word < hold_word),
        _ => false,
    }
}

pub(super) fn fair_die(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let driver = require_discovered(&interface.driver)?;
    require_one_seeding(&interface.keys, games)?;
    require_of_each(&driver.dice, |die| {
        require_six_even_faces(die, &interface.keys, games)
    })?;
    Ok("The die shows 1 to 6, each as often as the others.".to_owned())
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
        let played = keys.hold_at_once(games, seed, RIGGED_ROLLS)?;
        if !played.segments.iter().any(is_stuck) {
            return Ok(());
        }
        let unrigged = keys.hold_at_once(games, seed, 0)?;
        let is_example = |last: &OutputSegment| is_stuck(last) && last.draws() < MAX_EXAMPLE_DRAWS;
        if example.is_none() && unrigged.segments.last().is_some_and(is_example) {
            example = Some(unrigged);
        }
    }
    match example {
        Some(log) => fault(
            FAIR_DIE,
            &log,
            after_typing(&log),
            "All the rolls of your computer's turn come out the same. The random number generator is seeded again before each roll. Seed it only once, at the start of the program.",
        ),
        None => unsure("The random number generator gives the same number for every roll."),
    }
}

fn require_six_even_faces(die: &Die, keys: &Keys, games: &mut Games) -> RuleResult<()> {
    let who = name_of(die.seat);
    let report = |games: &mut Games, face: usize, explanation: String| {
        let value = die.value_showing(face).unwrap_or(keys.good_value);
        let (played, roll) = first_roll(keys, games, die.seat, value)?;
        let position = played.at_roll(roll).with_wrong_value(face as f64);
        fault(FAIR_DIE, &played.log, position, explanation)
    };
    if let Some(&face) = die.faces.iter().find(|face| !(1..=FACES).contains(face)) {
        return report(
            games,
            face,
            format!("A roll by {who} can be {face}. The die should show 1 to 6."),
        );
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
        let Some(face) = die.roll(keys, games, rng.word() as u32)? else {
            return unsure(format!(
                "One roll by {who} was printed in a format that the referee could not read."
            ));
        };
        faces.push(face);
        let counts = counts_of(&faces);
        let expected = faces.len() as f64 / FACES as f64;
        let chance = chi_squared_tail(
            chi_squared_statistic(counts.into_iter(), expected),
            FACES as f64 - 1.0,
        );
        if faces.len().is_multiple_of(ROLLS_BETWEEN_CHECKS) && chance < CHANCE_OF_FALSE_ALARM {
            let explanation = format!(
                "In {} rolls by {who}, the faces 1 to 6 came up {} times. Each should come up about {expected} times.",
                faces.len(),
                counts.iter().join(", ")
            );
            return report(games, die.faces[0], explanation);
        }
    }
    Ok(())
}

pub(super) fn one_loses_turn(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    require_of_each(SEATS, |seat| {
        require_one_to_end_turn(interface, games, seat)
    })?;
    for points in LOST_POINTS {
        require_of_each(SEATS, |seat| {
            require_turn_lost(interface, games, seat, points)
        })?;
    }
    require_of_each(SEATS, |seat| require_score_kept(interface, games, seat))?;
    Ok("For both players, a 1 ends the turn and loses only that turn's points.".to_owned())
}

fn lost_turn(scorer: Scorer<'_>, seat: Seat, points: usize) -> RuleResult<Turn> {
    let points = points.min(scorer.strategy.threshold - 1);
    match scorer.driver.die(seat).faces_totalling(points) {
        Some(faces) => Ok([faces, vec![1]].concat()),
        None => unsure("The die never shows the faces that this test needs."),
    }
}

fn require_one_to_end_turn(
    interface: &DiscoveredInterface,
    games: &mut Games,
    seat: Seat,
) -> RuleResult<()> {
    let scorer = interface.scorer()?;
    let small = scorer.driver.small_turn()?;
    let lost = [&small[..], &[1]].concat();
    let mut turns = Vec::new();
    scorer.add(&mut turns, seat, lost.clone())?;
    let roll_of_one = count_rolls(&turns);
    scorer.add(&mut turns, Seat::You, small.repeat(3))?;
    let played = scorer.driver.play(games, &turns, Until::OutOfDice)?;
    if scorer
        .strategy
        .first_wrong_turn(&turns, &played)
        .is_none_or(|index| index < seat as usize)
    {
        return Ok(());
    }
    // A computer with the wrong strategy may not roll at all, so report that fault first.
    holds_at_20(interface, games)?;
    let goes_on = played.asked_after.contains(&(roll_of_one + 1)) == (seat == Seat::You);
    let action = if goes_on {
        "continues the turn"
    } else {
        "does not give the other player a new turn"
    };
    let explanation = format!(
        "After the dice {}, {} {action}. A 1 should end the turn, and the other player's turn should start from 0 points.",
        lost.iter().join(" "),
        name_of(seat)
    );
    let position = played.at_roll(roll_of_one);
    fault(ONE_LOSES_TURN, &played.log, position, explanation)
}

fn require_turn_lost(
    interface: &DiscoveredInterface,
    games: &mut Games,
    seat: Seat,
    points: usize,
) -> RuleResult<()> {
    let (scorer, goal) = (interface.scorer()?, interface.goal(seat)?);
    let lost = lost_turn(scorer, seat, points)?;
    if seat == Seat::Rival {
        scorer
            .strategy
            .require_fresh_turn(scorer.driver, games, &lost, ONE_LOSES_TURN)?;
    }
    let mut turns = Vec::new();
    scorer.add(&mut turns, seat, lost.clone())?;
    let needed = scorer.points_to_win(games, &turns, seat, goal)?;
    let (who, dice) = (name_of(seat), lost.iter().join(" "));
    let (kept, explanation) = match needed {
        Some(needed) if needed == goal => return Ok(()),
        Some(needed) if needed < goal => (
            goal - needed,
            format!(
                "With the dice {dice} {who} kept {} points. It should keep 0.",
                goal - needed
            ),
        ),
        _ => (
            points_of(&lost),
            format!(
                "After the dice {dice}, {who} needs more than {goal} points to win. A 1 should not take away points that are already banked."
            ),
        ),
    };
    let roll_of_one = count_rolls(&turns);
    turns.extend([vec![1], vec![1]]);
    let played = scorer.driver.play(games, &turns, Until::OutOfDice)?;
    let position = played.at_roll(roll_of_one).with_wrong_value(kept as f64);
    fault(ONE_LOSES_TURN, &played.log, position, explanation)
}

/// Checks that a 1 does not change a banked score: both players bank, and then both roll a 1.
fn require_score_kept(
    interface: &DiscoveredInterface,
    games: &mut Games,
    seat: Seat,
) -> RuleResult<()> {
    require_banking(interface, games, seat)?;
    let (scorer, goal) = (interface.scorer()?, interface.goal(seat)?);
    let banked = scorer.strategy.threshold + 4;
    let mut turns = vec![
        scorer.turn(Seat::You, banked)?,
        scorer.turn(Seat::Rival, banked)?,
    ];
    turns.extend([vec![1], vec![1]]);
    let expected = goal.saturating_sub(banked);
    if scorer.points_to_win(games, &turns, seat, expected)? == Some(expected) {
        return Ok(());
    }
    let roll_of_one = count_rolls(&turns[..3 + seat as usize]);
    turns.push(vec![1]);
    let played = scorer.driver.play(games, &turns, Until::OutOfDice)?;
    let explanation = format!(
        "When {} has banked {banked} points, a 1 changes that score. A 1 should lose only the points of its own turn.",
        name_of(seat)
    );
    let position = played.at_roll(roll_of_one).with_wrong_value(0.0);
    fault(ONE_LOSES_TURN, &played.log, position, explanation)
}

pub(super) fn hold_banks(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    require_of_each(SEATS, |seat| require_banking(interface, games, seat))?;
    Ok("For both players, a hold adds the turn's points to the score.".to_owned())
}

/// Only the human needs this test. Measuring the computer's goal already took several holds.
fn require_banking(
    interface: &DiscoveredInterface,
    games: &mut Games,
    seat: Seat,
) -> RuleResult<()> {
    let (scorer, goal) = (interface.scorer()?, interface.goal(seat)?);
    if seat == Seat::Rival {
        return Ok(());
    }
    let first = scorer.turn(seat, POINTS_TO_BANK)?;
    let expected = goal.saturating_sub(points_of(&first));
    let needed = scorer.points_to_win(games, std::slice::from_ref(&first), seat, expected)?;
    if needed == Some(expected) {
        return Ok(());
    }
    let mut turns = vec![first];
    scorer.add(&mut turns, seat, scorer.driver.small_turn()?)?;
    turns.push(vec![1]);
    let played = scorer.driver.play(games, &turns, Until::OutOfDice)?;
    let result = needed.map_or("never wins".to_owned(), |needed| {
        format!("needs {needed} more to win")
    });
    let explanation = format!(
        "After holding with 17 points, the human {result}. Exactly {expected} more should be needed: each hold should add only that turn's points to the score."
    );
    fault(
        HOLD_BANKS,
        &played.log,
        after_typing(&played.log),
        explanation,
    )
}

pub(super) fn holds_at_20(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let scorer = interface.scorer()?;
    scorer.strategy.require_threshold(scorer.driver, games)?;
    let first = scorer.turn(Seat::Rival, scorer.strategy.threshold)?;
    scorer
        .strategy
        .require_fresh_turn(scorer.driver, games, &first, HOLD_BANKS)?;
    Ok("The computer rolls again with 19 points, and holds with 20 or more.".to_owned())
}

pub(super) fn wins_at_100(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let mut wins = Vec::new();
    require_of_each(SEATS, |seat| {
        let (scorer, goal, who) = (interface.scorer()?, interface.goal(seat)?, name_of(seat));
        if goal < GOAL {
            let finish = scorer
                .finish(games, &[], seat, goal)
                .or_else(|_| scorer.finish(games, &[], seat, GOAL))?;
            return finish.fault(
                WINS_AT_100,
                format!("The game ends when {who} has only {goal} points. A player should need {GOAL} to win."),
            );
        }
        let mut win_with = |points| {
            let finish = scorer.finish(games, &[], seat, points)?;
            if !finish.is_over() {
                let real_goal = if goal > GOAL {
                    format!(" It only ends at {goal}.")
                } else {
                    String::new()
                };
                return finish.fault(WINS_AT_100, format!("The game continues when {who} has banked {points} points.{real_goal} A score of {GOAL} or more should win."));
            }
            if finish.played.rolls > finish.rolls {
                return finish.fault(WINS_AT_100, format!("When {who} has banked {points} points, the other player still gets a turn. The game should end at once."));
            }
            Ok(finish)
        };
        let (exact, clear) = (win_with(GOAL)?, win_with(CLEAR_WIN)?);
        wins.push(Wins { seat, exact, clear });
        Ok(())
    })?;
    let opponents = wins.iter().zip(wins.iter().rev());
    require_of_each(opponents, |(own, other)| require_winner_named(own, other))?;
    Ok("99 points do not end the game, and 100 end it at once, for both players.".to_owned())
}

pub(super) fn shows_scores(interface: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    require_of_each(SEATS, |seat| {
        require_banking(interface, games, seat)?;
        match interface.scorer()?.hidden_score(games, seat)? {
            None => Ok(()),
            Some(hidden) => {
                let explanation = format!(
                    "When {} has banked {} points, that score is not printed. Both scores should be shown during the game.",
                    name_of(seat),
                    hidden.score
                );
                fault(SHOWS_SCORES, &hidden.log, hidden.position, explanation)
            }
        }
    })?;
    Ok("Both scores are printed during the game.".to_owned())
}
