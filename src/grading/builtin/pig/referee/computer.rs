//! Learns when the computer holds, by counting the rolls before you are asked again.

use super::play::{HOLD_BANKS, HOLDS_AT_20, Table, Turn, is_lost, points_of, rolls_in, seat_of};
use super::rolls::{Played, Until};
use crate::grading::referee::rule_result::{RuleResult, fault, unsure};
use crate::grading::referee::text::{spaced, whole_numbers};
use crate::labs::pig::{FACES, GOAL, Position, Seat, Strategy};
use crate::runner::Games;

const THRESHOLD: usize = 20;
/// A computer that has not held by then is taken never to.
const HIGHEST_THRESHOLD: usize = 60;

#[derive(Clone, Copy)]
pub(super) struct ComputerStrategy {
    pub threshold: usize,
    /// If not, the program makes your first roll before it asks.
    asks_before_first_roll: bool,
}

/// One turn of the computer's, with more dice than it should need.
struct Trial {
    faces: Turn,
    played: Played,
    rolls_before: usize,
    /// Up to your next decision, if there was one.
    rolls: Option<usize>,
}

/// How many of these faces our own computer rolls, with this threshold.
fn rolls_needed(faces: &[u8], threshold: usize) -> usize {
    let mut position = Position {
        player: Seat::Rival,
        ..Position::START
    };
    let holds = |&face: &u8| {
        position = position.after_roll(face);
        Strategy::HoldAt(threshold).holds_in(position)
    };
    faces
        .iter()
        .position(holds)
        .map_or(faces.len(), |last| last + 1)
}

impl Trial {
    fn play(table: &Table, games: &mut Games, before: &[Turn], faces: Turn) -> RuleResult<Self> {
        let rolls_before = rolls_in(before);
        let turns = [before, std::slice::from_ref(&faces)].concat();
        let played = table.play(games, &turns, Until::AskedAfter(rolls_before + 1))?;
        let asked = played
            .asked_after
            .iter()
            .find(|&&rolls| rolls > rolls_before);
        // The script could not know where the turn would end.
        let idle = table.idle.after(Seat::Rival, false);
        let rolls = asked.map(|rolls| (rolls - rolls_before).saturating_sub(idle).max(1));
        Ok(Self {
            faces,
            played,
            rolls_before,
            rolls,
        })
    }

    /// One with each face alone, the highest first. Those leave two thresholds that fit, so one more
    /// passes through the lower.
    fn play_all(table: &Table, games: &mut Games, before: &[Turn]) -> RuleResult<Vec<Self>> {
        let die = table.die(Seat::Rival);
        let mut trials = Vec::new();
        for face in die.scoring_faces().rev() {
            let faces = vec![face; HIGHEST_THRESHOLD / usize::from(face) + 2];
            trials.push(Self::play(table, games, before, faces)?);
        }
        let lower = ComputerStrategy::fitting(&trials)
            .map(|habit| habit.threshold)
            .filter(|&threshold| threshold != THRESHOLD);
        let start = die.faces_totalling(lower.unwrap_or(THRESHOLD - 1));
        if let (Some(start), Some(last)) = (start, trials.last()) {
            let faces = [&start[..], &last.faces].concat();
            trials.push(Self::play(table, games, before, faces)?);
        }
        Ok(trials)
    }

    /// One roll, and perhaps your first, and a few that are idle.
    fn is_short(&self) -> bool {
        self.rolls.is_some_and(|rolls| rolls <= 4)
    }

    /// What the computer did wrong, with this habit of asking you.
    fn complain<T>(
        &self,
        rule: &'static str,
        habit: ComputerStrategy,
        lead: &str,
        advice: &str,
    ) -> RuleResult<T> {
        let needed = rolls_needed(&self.faces, habit.threshold);
        let rolls = self
            .rolls
            .map(|rolls| rolls - usize::from(!habit.asks_before_first_roll));
        let (shown, deed) = match rolls {
            Some(rolls) if rolls < needed => (rolls, "held with only"),
            _ => (needed, "rolled again with"),
        };
        let faces = &self.faces[..shown];
        let explanation = format!(
            "{lead} the dice {} your computer {deed} {} points. {advice}",
            spaced(faces),
            points_of(faces)
        );
        let roll = self.rolls_before + shown + usize::from(shown == needed);
        fault(
            rule,
            &self.played.log,
            self.played.at_roll(roll),
            explanation,
        )
    }
}

/// A 1 ends the computer's turn after you have lost yours. If it does not after a hold, it was not
/// the computer that rolled it.
pub(super) fn require_no_roll_at_hold(table: &Table, games: &mut Games) -> RuleResult<()> {
    // Such a roll would have been taken for the computer's die.
    let mut table = table.clone();
    table.dice[Seat::Rival as usize] = table.die(Seat::You).clone();
    let table = &table;
    if table.die(Seat::You).word_for(1).is_none() {
        return Ok(());
    }
    let small = table.small_turn()?;
    let scoring = small.repeat(HIGHEST_THRESHOLD);
    let lost = [&[1], &scoring[..]].concat();
    let after_hold = Trial::play(table, games, &[small], lost.clone())?;
    if after_hold.is_short()
        || !Trial::play(table, games, &[vec![1]], lost)?.is_short()
        || Trial::play(table, games, &[vec![1]], scoring)?.is_short()
    {
        return Ok(());
    }
    fault(
        HOLD_BANKS,
        &after_hold.played.log,
        after_hold.played.at_roll(after_hold.rolls_before + 1),
        "After you hold, the die is rolled once more for you. A hold should bank the turn's points as they are.",
    )
}

impl ComputerStrategy {
    pub(super) fn learn(table: &Table, games: &mut Games) -> RuleResult<Self> {
        let trials = Trial::play_all(table, games, &[table.small_turn()?])?;
        let fitted = Self::fitting(&trials);
        if let Some(habit) = fitted.filter(|habit| habit.threshold == THRESHOLD) {
            return Ok(habit);
        }
        if table.die(Seat::You).word_for(1).is_some()
            && let Some(habit) = Self::fitting(&Trial::play_all(table, games, &[vec![1]])?)
            && habit.threshold == THRESHOLD
            && let Some(trial) = trials.iter().find(|trial| !habit.explains(trial))
        {
            let advice = "After a 1 it plays as it should, so a hold does not hand on a fresh turn: see that the turn's total goes back to 0.";
            return trial.complain(HOLD_BANKS, habit, "After you held, with", advice);
        }
        match fitted {
            Some(habit) => Ok(habit),
            None => Self::require_threshold_in(&trials, None)
                .and_then(|()| unsure("The referee could not tell when the computer holds.")),
        }
    }

    fn fitting(trials: &[Trial]) -> Option<Self> {
        let thresholds = [THRESHOLD].into_iter().chain(FACES + 1..=HIGHEST_THRESHOLD);
        let mut habits = thresholds.flat_map(|threshold| {
            [true, false].map(|asks_before_first_roll| Self {
                threshold,
                asks_before_first_roll,
            })
        });
        habits.find(|habit| trials.iter().all(|trial| habit.explains(trial)))
    }

    fn explains(self, trial: &Trial) -> bool {
        let yours = usize::from(!self.asks_before_first_roll);
        trial.rolls == Some(rolls_needed(&trial.faces, self.threshold) + yours)
    }

    /// Where it is not known who makes your first roll, a trial must be wrong either way.
    fn require_threshold_in(trials: &[Trial], known: Option<Self>) -> RuleResult<()> {
        let right = |asks_before_first_roll| Self {
            threshold: THRESHOLD,
            asks_before_first_roll,
        };
        for trial in trials {
            let asks = known.map_or(trial.played.asked_after.first() == Some(&0), |habit| {
                habit.asks_before_first_roll
            });
            let has_excuse = known.is_none() && right(!asks).explains(trial);
            if !right(asks).explains(trial) && !has_excuse {
                let advice = "It should hold as soon as its turn has 20 or more, and not before.";
                return trial.complain(HOLDS_AT_20, right(asks), "With", advice);
            }
        }
        Ok(())
    }

    pub(super) fn require_threshold(self, table: &Table, games: &mut Games) -> RuleResult<()> {
        if self.threshold == THRESHOLD {
            return Ok(());
        }
        let trials = Trial::play_all(table, games, &[table.small_turn()?])?;
        Self::require_threshold_in(&trials, Some(self))
    }

    /// Its second turn must go as its first did. If it is short, the first one's points are either
    /// still in the turn's total, and so are banked twice, or the score is what it looks at.
    pub(super) fn require_same_after(
        self,
        table: &Table,
        games: &mut Games,
        first: &Turn,
        rule_for_leftovers: &'static str,
    ) -> RuleResult<()> {
        let small = table.small_turn()?;
        let faces = vec![small[0]; HIGHEST_THRESHOLD];
        let trial = Trial::play(table, games, &[small.clone(), first.clone(), small], faces)?;
        let Some(rolls) = trial.rolls.filter(|_| !self.explains(&trial)) else {
            return Ok(());
        };
        let rolled = points_of(
            &trial.faces
                [..(rolls - usize::from(!self.asks_before_first_roll)).min(trial.faces.len())],
        );
        let is_banked_twice =
            whole_numbers(&trial.played.log.text()).contains(&(2 * points_of(first) + rolled));
        let lead = format!("Its first turn was {}. Then with", spaced(first));
        if is_banked_twice || is_lost(first) {
            trial.complain(
                rule_for_leftovers,
                self,
                &lead,
                "Each turn should start from 0 points.",
            )
        } else {
            trial.complain(
                HOLDS_AT_20,
                self,
                &lead,
                "Only the points of the turn should count towards the 20.",
            )
        }
    }

    /// A turn with exactly these points, at whose end, and no sooner, the computer holds.
    pub(super) fn turn_of(self, table: &Table, points: usize) -> Option<Turn> {
        let die = table.die(Seat::Rival);
        die.scoring_faces().rev().find_map(|last| {
            let before = points
                .checked_sub(last.into())
                .filter(|&before| before < self.threshold)?;
            let faces = die
                .faces_totalling(before)
                .filter(|_| points >= self.threshold)?;
            Some([faces, vec![last]].concat())
        })
    }

    /// The first of the turns that did not go as the rules say, as far as the game went.
    pub(super) fn first_stray_turn(self, turns: &[Turn], played: &Played) -> Option<usize> {
        let was_asked = |rolls| played.asked_after.contains(&rolls);
        let is_reached =
            |&rolls: &usize| rolls < played.rolls || (rolls == played.rolls && !played.is_over);
        let mut start = 0;
        let mut your_score = 0;
        for (index, faces) in turns.iter().enumerate() {
            let end = start + faces.len();
            let mut within = (start + 1..end).filter(is_reached);
            let is_in_step = if seat_of(index) == Seat::You {
                let holds = !is_lost(faces);
                your_score += if holds { points_of(faces) } else { 0 };
                // A program may hold for you when that wins.
                let must_ask = holds && your_score < GOAL && is_reached(&end);
                within.all(was_asked) && (was_asked(end) || !must_ask)
            } else {
                !within.any(was_asked)
                    && (!is_reached(&end) || was_asked(end) == self.asks_before_first_roll)
            };
            if !is_in_step {
                return Some(index);
            }
            start = end;
        }
        None
    }
}
