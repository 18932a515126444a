//! The rules of Pig, one function each.

use super::DiscoveredInterface;
use super::die::{Die, FAIR_DIE, first_roll};
use super::keys::{KEYS, Keys};
use super::play::{HOLD_BANKS, ONE_LOSES_TURN, Turn, WINS_AT_100, name_of, points_of, rolls_in};
use super::rolls::{Script, Until, roll_through};
use super::scores::Scorer;
use super::winner::{CLEAR_WIN, Wins, require_winner_named};
use crate::grading::referee::rule_result::{
    RuleResult, after_typing, fault, learnt, quoted, require_of_each, unsure,
};
use crate::grading::referee::text::{spaced, tokens};
use crate::labs::pig::{FACES, GOAL, Seat};
use crate::labs::shuffle::analysis::tally::{chi_squared_tail, squared_deviations};
use crate::runner::{Event, Games};
use crate::sim::Rng;

pub(super) const SHOWS_SCORES: &str = "shows-scores";
const SEATS: [Seat; 2] = [Seat::You, Seat::Rival];
/// The plainest example, and the total that a 1 would bring up to 20.
const LOST_POINTS: [usize; 2] = [18, 19];
/// They show a die on which two faces come up half as often as the others, all but always.
const ROLLS_TO_COUNT: usize = 900;
const CHANCE_OF_FALSE_ALARM: f64 = 1e-5;

pub(super) fn human_first(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    known.keys.require_human_first(games)?;
    Ok("You have the first turn, whatever the dice.".to_owned())
}

pub(super) fn keys(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let keys = &known.keys;
    let (roll, hold) = (quoted(&keys.roll), quoted(&keys.hold));
    if are_swapped(keys) {
        let script = Script::new(vec![keys.good_word; 2], vec![1]);
        let played = roll_through(keys, games, &script, Until::NoDice, None)?;
        let explanation =
            format!("{roll} rolls again and {hold} holds. The prompt says the opposite.");
        return fault(KEYS, &played.log, after_typing(&played.log), explanation);
    }
    Ok(if keys.stands_for_any(games, &keys.roll)? {
        format!("{hold} holds, and any other answer rolls again.")
    } else if keys.stands_for_any(games, &keys.hold)? {
        format!("{roll} rolls again, and any other answer holds.")
    } else {
        format!("{roll} rolls again, and {hold} holds.")
    })
}

/// Letters speak for themselves. Digits must stand in the same order as the words that they stand for.
fn are_swapped(keys: &Keys) -> bool {
    let (roll, hold) = (keys.roll.to_lowercase(), keys.hold.to_lowercase());
    let offer = keys.offer.to_lowercase();
    let is_choice = |word: &str| word == "roll" || word == "hold";
    let choices = offer
        .lines()
        .filter(|line| tokens(line).any(|token| is_choice(token.text)));
    let words: Vec<_> = choices
        .flat_map(tokens)
        .map(|token| token.text.trim_end_matches('.'))
        .collect();
    let only_place = |word: &str| {
        let place = words.iter().position(|&other| other == word);
        place.filter(|_| place == words.iter().rposition(|&other| other == word))
    };
    match [&roll, &hold, "roll", "hold"].map(only_place) {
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

pub(super) fn fair_die(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let table = learnt(&known.table)?;
    require_one_seeding(&known.keys, games)?;
    require_of_each(&table.dice, |die| {
        require_six_even_faces(die, &known.keys, games)
    })?;
    Ok("The die shows 1 to 6, each as often as the others.".to_owned())
}

/// Under the rigging, the program's own generator must not give one number over and over.
fn require_one_seeding(keys: &Keys, games: &mut Games) -> RuleResult<()> {
    let is_stuck = |events: &[Event]| {
        let drawn: Vec<_> = events.iter().filter_map(Event::drawn).collect();
        drawn.len() >= 2 && drawn.iter().all(|&number| number == drawn[0])
    };
    let mut example = None;
    for seed in 1..=8 {
        let played = keys.hold_at_once(games, seed, 12)?;
        if !played
            .segments
            .iter()
            .any(|segment| is_stuck(&segment.events))
        {
            return Ok(());
        }
        let natural = keys.hold_at_once(games, seed, 0)?;
        if example.is_none()
            && natural
                .segments
                .last()
                .is_some_and(|last| is_stuck(&last.events) && last.draws() < 20)
        {
            example = Some(natural);
        }
    }
    match example {
        Some(log) => fault(
            FAIR_DIE,
            &log,
            after_typing(&log),
            "All the rolls of your computer's turn come out the same. The generator is seeded anew for each roll: seed it once, at the start.",
        ),
        None => unsure("The generator gives the same number for roll after roll."),
    }
}

fn require_six_even_faces(die: &Die, keys: &Keys, games: &mut Games) -> RuleResult<()> {
    let who = name_of(die.seat);
    let complain = |games: &mut Games, face: usize, explanation: String| {
        let (played, roll) = first_roll(
            keys,
            games,
            die.seat,
            die.word_showing(face).unwrap_or(keys.good_word),
        )?;
        fault(
            FAIR_DIE,
            &played.log,
            played.at_roll(roll).or_setting(face as f64),
            explanation,
        )
    };
    if let Some(&face) = die.faces.iter().find(|face| !(1..=FACES).contains(face)) {
        return complain(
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
                "One roll of {who} was told in a way that the referee could not read."
            ));
        };
        faces.push(face);
        let counts = counts_of(&faces);
        let expected = faces.len() as f64 / FACES as f64;
        let chance = chi_squared_tail(
            squared_deviations(counts.into_iter(), expected),
            FACES as f64 - 1.0,
        );
        if faces.len().is_multiple_of(150) && chance < CHANCE_OF_FALSE_ALARM {
            let explanation = format!(
                "In {} rolls by {who}, the faces 1 to 6 came up {} times. Each should come up about {expected} times.",
                faces.len(),
                counts.map(|count| count.to_string()).join(", ")
            );
            return complain(games, die.faces[0], explanation);
        }
    }
    Ok(())
}

pub(super) fn one_loses_turn(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    require_of_each(SEATS, |seat| require_one_to_end_turn(known, games, seat))?;
    for points in LOST_POINTS {
        require_of_each(SEATS, |seat| require_turn_lost(known, games, seat, points))?;
    }
    require_of_each(SEATS, |seat| require_score_kept(known, games, seat))?;
    Ok("For both players, a 1 ends the turn and loses just that turn's points.".to_owned())
}

fn lost_turn(scorer: Scorer<'_>, seat: Seat, points: usize) -> RuleResult<Turn> {
    let points = points.min(scorer.habit.threshold - 1);
    match scorer.table.die(seat).faces_totalling(points) {
        Some(faces) => Ok([faces, vec![1]].concat()),
        None => unsure("The die lacks the faces for this test."),
    }
}

fn require_one_to_end_turn(
    known: &DiscoveredInterface,
    games: &mut Games,
    seat: Seat,
) -> RuleResult<()> {
    let scorer = known.scorer()?;
    let small = scorer.table.small_turn()?;
    let lost = [&small[..], &[1]].concat();
    let mut turns = Vec::new();
    scorer.add(&mut turns, seat, lost.clone())?;
    let roll_of_one = rolls_in(&turns);
    scorer.add(&mut turns, Seat::You, small.repeat(3))?;
    let played = scorer.table.play(games, &turns, Until::NoDice)?;
    if scorer
        .habit
        .first_stray_turn(&turns, &played)
        .is_none_or(|index| index < seat as usize)
    {
        return Ok(());
    }
    // A computer that holds by rules of its own may not roll at all.
    holds_at_20(known, games)?;
    let goes_on = played.asked_after.contains(&(roll_of_one + 1)) == (seat == Seat::You);
    let deed = if goes_on {
        "goes on with the turn"
    } else {
        "does not hand on a fresh turn"
    };
    let explanation = format!(
        "After the dice {} {} {deed}. A 1 should end the turn, and the other player start from 0 points.",
        spaced(lost),
        name_of(seat)
    );
    fault(
        ONE_LOSES_TURN,
        &played.log,
        played.at_roll(roll_of_one),
        explanation,
    )
}

fn require_turn_lost(
    known: &DiscoveredInterface,
    games: &mut Games,
    seat: Seat,
    points: usize,
) -> RuleResult<()> {
    let (scorer, goal) = (known.scorer()?, known.goal(seat)?);
    let lost = lost_turn(scorer, seat, points)?;
    if seat == Seat::Rival {
        scorer
            .habit
            .require_same_after(scorer.table, games, &lost, ONE_LOSES_TURN)?;
    }
    let mut turns = Vec::new();
    scorer.add(&mut turns, seat, lost.clone())?;
    let needed = scorer.points_to_win(games, &turns, seat, goal)?;
    let (who, dice) = (name_of(seat), spaced(&lost));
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
                "After the dice {dice}, {who} needs more than {goal} points to win. A 1 should take nothing from the score."
            ),
        ),
    };
    let roll_of_one = rolls_in(&turns);
    turns.extend([vec![1], vec![1]]);
    let played = scorer.table.play(games, &turns, Until::NoDice)?;
    fault(
        ONE_LOSES_TURN,
        &played.log,
        played.at_roll(roll_of_one).or_setting(kept as f64),
        explanation,
    )
}

/// Both players bank, and then both roll a 1.
fn require_score_kept(
    known: &DiscoveredInterface,
    games: &mut Games,
    seat: Seat,
) -> RuleResult<()> {
    require_banking(known, games, seat)?;
    let (scorer, goal) = (known.scorer()?, known.goal(seat)?);
    let banked = scorer.habit.threshold + 4;
    let mut turns = vec![
        scorer.turn(Seat::You, banked)?,
        scorer.turn(Seat::Rival, banked)?,
    ];
    turns.extend([vec![1], vec![1]]);
    let expected = goal.saturating_sub(banked);
    if scorer.points_to_win(games, &turns, seat, expected)? == Some(expected) {
        return Ok(());
    }
    let roll_of_one = rolls_in(&turns[..3 + seat as usize]);
    turns.push(vec![1]);
    let played = scorer.table.play(games, &turns, Until::NoDice)?;
    let explanation = format!(
        "When {} has banked {banked} points, a 1 changes that score. A 1 should lose only the points of its own turn.",
        name_of(seat)
    );
    fault(
        ONE_LOSES_TURN,
        &played.log,
        played.at_roll(roll_of_one).or_setting(0.0),
        explanation,
    )
}

pub(super) fn hold_banks(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    require_of_each(SEATS, |seat| require_banking(known, games, seat))?;
    Ok("For both players, a hold adds the turn's points to the score.".to_owned())
}

/// The computer has needed several turns for its goal already, so that must only equal yours.
fn require_banking(known: &DiscoveredInterface, games: &mut Games, seat: Seat) -> RuleResult<()> {
    let (scorer, goal) = (known.scorer()?, known.goal(seat)?);
    if seat == Seat::Rival {
        return Ok(());
    }
    let first = scorer.turn(seat, 17)?;
    let expected = goal.saturating_sub(points_of(&first));
    let needed = scorer.points_to_win(games, std::slice::from_ref(&first), seat, expected)?;
    if needed == Some(expected) {
        return Ok(());
    }
    let mut turns = vec![first];
    scorer.add(&mut turns, seat, scorer.table.small_turn()?)?;
    turns.push(vec![1]);
    let played = scorer.table.play(games, &turns, Until::NoDice)?;
    let outcome = needed.map_or("never wins".to_owned(), |needed| {
        format!("needs {needed} more to win")
    });
    let explanation = format!(
        "After holding with 17 points, the human {outcome}. That should take {expected}: each hold should add just its own turn's points to the score."
    );
    fault(
        HOLD_BANKS,
        &played.log,
        after_typing(&played.log),
        explanation,
    )
}

pub(super) fn holds_at_20(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let scorer = known.scorer()?;
    scorer.habit.require_threshold(scorer.table, games)?;
    let first = scorer.turn(Seat::Rival, scorer.habit.threshold)?;
    scorer
        .habit
        .require_same_after(scorer.table, games, &first, HOLD_BANKS)?;
    Ok("The computer rolls on with 19 points, and holds with 20 or more.".to_owned())
}

pub(super) fn wins_at_100(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    let mut wins = Vec::new();
    require_of_each(SEATS, |seat| {
        let (scorer, goal, who) = (known.scorer()?, known.goal(seat)?, name_of(seat));
        if goal < GOAL {
            let finish = scorer
                .finish(games, &[], seat, goal)
                .or_else(|_| scorer.finish(games, &[], seat, GOAL))?;
            return finish.fault(
                WINS_AT_100,
                format!("The game ends when {who} has only {goal} points. It should take {GOAL}."),
            );
        }
        let mut win_with = |points| {
            let finish = scorer.finish(games, &[], seat, points)?;
            if !finish.is_over() {
                let takes = if goal > GOAL {
                    format!(" It takes {goal}.")
                } else {
                    String::new()
                };
                return finish.fault(WINS_AT_100, format!("The game goes on when {who} has banked {points} points.{takes} {GOAL} or more should win."));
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

pub(super) fn shows_scores(known: &DiscoveredInterface, games: &mut Games) -> RuleResult {
    require_of_each(SEATS, |seat| {
        require_banking(known, games, seat)?;
        match known.scorer()?.hidden_score(games, seat)? {
            None => Ok(()),
            Some(hidden) => {
                let explanation = format!(
                    "When {} has banked {} points, that score is not printed. Both scores should be shown as the game goes on.",
                    name_of(seat),
                    hidden.score
                );
                fault(SHOWS_SCORES, &hidden.log, hidden.spot, explanation)
            }
        }
    })?;
    Ok("Both scores are printed as the game goes on.".to_owned())
}
