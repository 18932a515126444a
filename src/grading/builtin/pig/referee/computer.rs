//! Learns when the computer holds, by counting the rolls before the human is asked again.

use itertools::Itertools;

use super::driver::{
    GameDriver, HOLD_BANKS, HOLDS_AT_20, Turn, count_rolls, is_lost, points_of, seat_of,
};
use super::rolls::{PlayedGame, Until};
use crate::grading::referee::rule_result::{RuleResult, fault, unsure};
use crate::grading::referee::text::whole_numbers;
use crate::labs::pig::{FACES, GOAL, Position, Seat, Strategy};
use crate::runner::Games;

const THRESHOLD: usize = 20;
/// A computer that has not held by this many points is assumed never to hold.
const HIGHEST_THRESHOLD: usize = 60;

#[derive(Clone, Copy)]
pub(super) struct ComputerStrategy {
    pub threshold: usize,
    /// If false, the program makes the human's first roll of a turn without asking.
    asks_before_first_roll: bool,
}

/// One turn of the computer, with more rigged dice than it should need.
struct Trial {
    faces: Turn,
    played: PlayedGame,
    rolls_before: usize,
    /// The number of rolls up to the human's next decision, or `None` if there was no decision.
    rolls: Option<usize>,
}

/// How many of these faces a correct computer player with this threshold would roll.
fn rolls_needed(faces: &[u8], threshold: usize) -> usize {
    let mut position = Position {
        player: Seat::Rival,
        ..Position::START
    };
    let holds = |&face: &u8| {
        position = position.after_roll(face);
        Strategy::HoldAt(threshold).should_hold(position)
    };
    faces
        .iter()
        .position(holds)
        .map_or(faces.len(), |last| last + 1)
}

impl Trial {
    fn play(
        driver: &GameDriver,
        games: &mut Games,
        before: &[Turn],
        faces: Turn,
    ) -> RuleResult<Self> {
        let rolls_before = count_rolls(before);
        let turns = [before, std::slice::from_ref(&faces)].concat();
        let played = driver.play(games, &turns, Until::AskedAfter(rolls_before + 1))?;
        let asked = played
            .asked_after
            .iter()
            .find(|&&rolls| rolls > rolls_before);
        // The script did not know where the turn would end, so its idle rolls are subtracted here.
        let idle = driver.idle.after(Seat::Rival, false);
        let rolls = asked.map(|rolls| (rolls - rolls_before).saturating_sub(idle).max(1));
        Ok(Self {
            faces,
            played,
            rolls_before,
            rolls,
        })
    }

    /// Plays one turn for each scoring face, using only that face. Two thresholds may fit those
    /// turns, so one more turn passes exactly through the lower threshold.
    fn play_all(driver: &GameDriver, games: &mut Games, before: &[Turn]) -> RuleResult<Vec<Self>> {
        let die = driver.die(Seat::Rival);
        let mut trials = Vec::new();
        for face in die.scoring_faces().rev() {
            let faces = vec![face; HIGHEST_THRESHOLD / usize::from(face) + 2];
            trials.push(Self::play(driver, games, before, faces)?);
        }
        let lower = ComputerStrategy::fitting(&trials)
            .map(|strategy| strategy.threshold)
            .filter(|&threshold| threshold != THRESHOLD);
        let start = die.faces_totalling(lower.unwrap_or(THRESHOLD - 1));
        if let (Some(start), Some(last)) = (start, trials.last()) {
            let faces = [&start[..], &last.faces].concat();
            trials.push(Self::play(driver, games, before, faces)?);
        }
        Ok(trials)
    }

    /// Whether the turn ended at once: one roll, plus the human's first roll and any idle rolls.
    fn is_short(&self) -> bool {
        self.rolls.is_some_and(|rolls| rolls <= 4)
    }

    /// Reports that the computer held too early or too late, compared with `strategy`.
    fn report<T>(
        &self,
        rule: &'static str,
        strategy: ComputerStrategy,
        intro: &str,
        advice: &str,
    ) -> RuleResult<T> {
        let needed = rolls_needed(&self.faces, strategy.threshold);
        let rolls = self
            .rolls
            .map(|rolls| rolls - usize::from(!strategy.asks_before_first_roll));
        let (shown, action) = match rolls {
            Some(rolls) if rolls < needed => (rolls, "held with only"),
            _ => (needed, "rolled again with"),
        };
        let faces = &self.faces[..shown];
        let explanation = format!(
            "{intro} the dice {} your computer {action} {} points. {advice}",
            faces.iter().join(" "),
            points_of(faces)
        );
        let roll = self.rolls_before + shown + usize::from(shown == needed);
        let position = self.played.at_roll(roll);
        fault(rule, &self.played.log, position, explanation)
    }
}

/// Detects an extra roll for the human after a hold. In such a program, a rigged 1 ends the
/// computer's turn after the human has lost a turn, but not after the human has held.
pub(super) fn require_no_roll_at_hold(driver: &GameDriver, games: &mut Games) -> RuleResult<()> {
    // The extra roll would have been mistaken for the computer's die, so use the human's die.
    let mut driver = driver.clone();
    driver.dice[Seat::Rival as usize] = driver.die(Seat::You).clone();
    let driver = &driver;
    if driver.die(Seat::You).value_for(1).is_none() {
        return Ok(());
    }
    let small = driver.small_turn()?;
    let scoring = small.repeat(HIGHEST_THRESHOLD);
    let lost = [&[1], &scoring[..]].concat();
    let after_hold = Trial::play(driver, games, &[small], lost.clone())?;
    if after_hold.is_short()
        || !Trial::play(driver, games, &[vec![1]], lost)?.is_short()
        || Trial::play(driver, games, &[vec![1]], scoring)?.is_short()
    {
        return Ok(());
    }
    fault(
        HOLD_BANKS,
        &after_hold.played.log,
        after_hold.played.at_roll(after_hold.rolls_before + 1),
        "After you hold, the die is rolled once more for you. A hold should add the turn's points to the score without another roll.",
    )
}

impl ComputerStrategy {
    pub(super) fn learn(driver: &GameDriver, games: &mut Games) -> RuleResult<Self> {
        let trials = Trial::play_all(driver, games, &[driver.small_turn()?])?;
        let fitted = Self::fitting(&trials);
        if let Some(strategy) = fitted.filter(|strategy| strategy.threshold == THRESHOLD) {
            return Ok(strategy);
        }
        if driver.die(Seat::You).value_for(1).is_some()
            && let Some(strategy) = Self::fitting(&Trial::play_all(driver, games, &[vec![1]])?)
            && strategy.threshold == THRESHOLD
            && let Some(trial) = trials.iter().find(|trial| !strategy.predicts(trial))
        {
            let advice = "It plays correctly after you roll a 1, so check that the turn total is also reset to 0 after you hold.";
            return trial.report(HOLD_BANKS, strategy, "After you held, with", advice);
        }
        match fitted {
            Some(strategy) => Ok(strategy),
            None => Self::require_threshold_in(&trials, None)
                .and_then(|()| unsure("The referee could not tell when the computer holds.")),
        }
    }

    fn fitting(trials: &[Trial]) -> Option<Self> {
        let thresholds = [THRESHOLD].into_iter().chain(FACES + 1..=HIGHEST_THRESHOLD);
        let mut strategies = thresholds.flat_map(|threshold| {
            [true, false].map(|asks_before_first_roll| Self {
                threshold,
                asks_before_first_roll,
            })
        });
        strategies.find(|strategy| trials.iter().all(|trial| strategy.predicts(trial)))
    }

    fn predicts(self, trial: &Trial) -> bool {
        let yours = usize::from(!self.asks_before_first_roll);
        trial.rolls == Some(rolls_needed(&trial.faces, self.threshold) + yours)
    }

    /// If it is not known whether the program asks before the human's first roll, a trial is a
    /// fault only if it is wrong in both cases.
    fn require_threshold_in(trials: &[Trial], known: Option<Self>) -> RuleResult<()> {
        let correct = |asks_before_first_roll| Self {
            threshold: THRESHOLD,
            asks_before_first_roll,
        };
        for trial in trials {
            let asks = known.map_or(trial.played.asked_after.first() == Some(&0), |strategy| {
                strategy.asks_before_first_roll
            });
            let fits_other_case = known.is_none() && correct(!asks).predicts(trial);
            if !correct(asks).predicts(trial) && !fits_other_case {
                let advice =
                    "It should hold as soon as its turn total is 20 or more, and not before.";
                return trial.report(HOLDS_AT_20, correct(asks), "With", advice);
            }
        }
        Ok(())
    }

    pub(super) fn require_threshold(
        self,
        driver: &GameDriver,
        games: &mut Games,
    ) -> RuleResult<()> {
        if self.threshold == THRESHOLD {
            return Ok(());
        }
        let trials = Trial::play_all(driver, games, &[driver.small_turn()?])?;
        Self::require_threshold_in(&trials, Some(self))
    }

    /// Checks that the computer's second turn is not affected by its first. If it is, then either
    /// the turn total was not reset, or the computer compares its whole score with the threshold.
    pub(super) fn require_fresh_turn(
        self,
        driver: &GameDriver,
        games: &mut Games,
        first: &Turn,
        rule_if_not_reset: &'static str,
    ) -> RuleResult<()> {
        let small = driver.small_turn()?;
        let faces = vec![small[0]; HIGHEST_THRESHOLD];
        let trial = Trial::play(driver, games, &[small.clone(), first.clone(), small], faces)?;
        let Some(rolls) = trial.rolls.filter(|_| !self.predicts(&trial)) else {
            return Ok(());
        };
        let rolled = points_of(
            &trial.faces
                [..(rolls - usize::from(!self.asks_before_first_roll)).min(trial.faces.len())],
        );
        let is_banked_twice =
            whole_numbers(&trial.played.log.text()).contains(&(2 * points_of(first) + rolled));
        let intro = format!(
            "The computer's first turn was {}. Then with",
            first.iter().join(" ")
        );
        if is_banked_twice || is_lost(first) {
            let advice = "Each turn should start from 0 points.";
            trial.report(rule_if_not_reset, self, &intro, advice)
        } else {
            let advice = "Only the points of the current turn should count towards the 20.";
            trial.report(HOLDS_AT_20, self, &intro, advice)
        }
    }

    /// A turn worth exactly `points`, in which the computer reaches its threshold on the last roll.
    pub(super) fn plan_turn(self, driver: &GameDriver, points: usize) -> Option<Turn> {
        let die = driver.die(Seat::Rival);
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

    /// The index of the first turn in which the prompts did not come where the rules say they
    /// should. Rolls that the game never reached are ignored.
    pub(super) fn first_wrong_turn(self, turns: &[Turn], played: &PlayedGame) -> Option<usize> {
        let was_asked = |rolls| played.asked_after.contains(&rolls);
        let is_reached =
            |&rolls: &usize| rolls < played.rolls || (rolls == played.rolls && !played.is_over);
        let mut start = 0;
        let mut your_score = 0;
        for (index, faces) in turns.iter().enumerate() {
            let end = start + faces.len();
            let mut within = (start + 1..end).filter(is_reached);
            let is_as_expected = if seat_of(index) == Seat::You {
                let holds = !is_lost(faces);
                your_score += if holds { points_of(faces) } else { 0 };
                // A program may hold automatically when that wins the game.
                let must_ask = holds && your_score < GOAL && is_reached(&end);
                within.all(was_asked) && (was_asked(end) || !must_ask)
            } else {
                !within.any(was_asked)
                    && (!is_reached(&end) || was_asked(end) == self.asks_before_first_roll)
            };
            if !is_as_expected {
                return Some(index);
            }
            start = end;
        }
        None
    }
}
