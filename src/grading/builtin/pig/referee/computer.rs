//! Learns when the computer holds, by counting the draws before the human is asked again.

use itertools::{Itertools, chain, iproduct};

use super::driver::{
    GameDriver, HOLD_BANKS, HOLDS_AT_20, Turn, UnusedDraws, count_rolls, points_of, score_of,
};
use super::rolls::PlayedGame;
use super::unused_draws::MAX_UNUSED_DRAWS;
use crate::grading::referee::rule_result::{RuleResult, require_of_each, unsure};
use crate::grading::referee::text::whole_numbers;
use crate::labs::pig::{FACES, Seat};
use crate::runner::Games;

/// A computer that has not held this many points after it should is assumed never to hold.
const MAX_EXTRA_POINTS: usize = 40;

/// One turn of the computer, with more rigged dice than it should need.
pub(super) struct Trial {
    faces: Turn,
    pub played: PlayedGame,
    rolls_before: usize,
    /// The number of draws up to the human's next roll, or `None` if the human was never asked.
    draws: Option<usize>,
    unused: UnusedDraws,
}

impl Trial {
    /// How many of the faces a computer with this threshold would roll.
    fn rolls_needed(&self, threshold: usize) -> usize {
        let is_short = |&rolls: &usize| points_of(&self.faces[..rolls]) < threshold;
        (0..self.faces.len()).take_while(is_short).count()
    }

    fn rolls_made(&self) -> usize {
        let draws = self
            .draws
            .unwrap_or(usize::MAX)
            .saturating_sub(self.unused.after_hold);
        draws.div_ceil(1 + self.unused.within_turn)
    }

    fn fits(&self, threshold: usize, after_hold: usize) -> bool {
        let rolls = self.rolls_needed(threshold);
        self.draws == Some(rolls + (rolls - 1) * self.unused.within_turn + after_hold)
    }

    /// Up to `slack` rolls too many are accepted, because they may be unused draws.
    fn require_hold_at(
        &self,
        threshold: usize,
        slack: usize,
        rule: &'static str,
        [intro, advice]: [&str; 2],
    ) -> RuleResult<()> {
        let needed = self.rolls_needed(threshold);
        let (shown, action) = match self.rolls_made() {
            rolls if rolls < needed => (rolls, "held with only"),
            rolls if rolls > needed + slack => (needed, "rolled again with"),
            _ => return Ok(()),
        };
        let is_silent = |roll| whole_numbers(&self.played.text_after(roll)).is_empty();
        let rolls = self.rolls_before + 1..self.rolls_before + needed;
        if shown == needed && !rolls.map(is_silent).all_equal() {
            return unsure(
                "The computer draws more random numbers than it prints, so the referee cannot count its rolls.",
            );
        }
        if shown == 0 {
            return unsure(
                "The computer never rolls by itself, so this may be a game for two people.",
            );
        }
        let faces = &self.faces[..shown];
        let explanation = format!(
            "{intro} the dice {} your computer {action} {} points. {advice}",
            faces.iter().join(" "),
            points_of(faces)
        );
        let roll = self.rolls_before + shown + usize::from(shown == needed);
        self.played.fault(rule, roll, explanation)
    }
}

impl GameDriver {
    /// The faces that cannot become a 1 for the human, who gets the dice left over from a trial.
    fn safe_faces(&self) -> Vec<u8> {
        let pairs = self.dice[1].faces.iter().zip(&self.dice[0].faces);
        let is_safe = |face: &u8| {
            pairs
                .clone()
                .find(|it| *it.0 == usize::from(*face))
                .is_some_and(|it| *it.1 != 1)
        };
        self.dice[1].scoring_faces().filter(is_safe).collect()
    }

    /// The computer's turn begins with the faces `start`, and goes on with its lowest face.
    pub(super) fn trial(
        &self,
        games: &mut Games,
        before: &[Turn],
        start: &[u8],
    ) -> RuleResult<Trial> {
        let face = self.safe_faces().first().copied().unwrap_or(self.low);
        let enough = (self.keys.stated.computer_holds_at + MAX_EXTRA_POINTS) / usize::from(face);
        let faces = [start, &vec![face; enough + 2]].concat();
        let mut script = self.script(&[before, std::slice::from_ref(&faces)].concat())?;
        let rolls_before = count_rolls(before);
        let first = script.draws_before(rolls_before + 1);
        script.stop_after = Some(rolls_before + 1);
        let played = script.play(&self.keys, games)?;
        let asked = played.asked_at.iter().find(|&&draws| draws > first);
        Ok(Trial {
            draws: asked.map(|it| (it - first).saturating_add_signed(-self.draws_to_decision)),
            unused: self.unused[1],
            faces,
            played,
            rolls_before,
        })
    }

    /// Plays one turn for each scoring face, using only that face. Neighbouring thresholds may fit
    /// those turns, so two more turns pass exactly through the threshold and the total below it.
    fn trials(&self, games: &mut Games, first_turn: u8) -> RuleResult<Vec<Trial>> {
        let (stated, before) = (self.keys.stated.computer_holds_at, [vec![first_turn]]);
        let mut trials = Vec::new();
        for face in self.safe_faces().into_iter().rev() {
            trials.push(self.trial(games, &before, &vec![face; stated])?);
        }
        let threshold = self.fit(&trials).map_or(stated, |(threshold, _)| threshold);
        for total in [threshold - 1, threshold] {
            let mut start = self.dice[1].faces_totalling(total).unwrap_or_default();
            start.extend(self.safe_faces().last());
            trials.push(self.trial(games, &before, &start)?);
        }
        Ok(trials)
    }

    /// The threshold, and the number of unused draws after a hold, that explain every trial.
    fn fit(&self, trials: &[Trial]) -> Option<(usize, usize)> {
        let stated = self.keys.stated.computer_holds_at;
        let thresholds = chain!([stated], FACES + 1..=stated + MAX_EXTRA_POINTS);
        iproduct!(thresholds, 0..=MAX_UNUSED_DRAWS)
            .find(|&(threshold, unused)| trials.iter().all(|trial| trial.fits(threshold, unused)))
    }

    pub(super) fn learn_threshold(&mut self, games: &mut Games) -> RuleResult<usize> {
        let mut fitted = self.fit(&self.trials(games, self.low)?);
        // If the human's turn total is not reset after a hold, the computer seems to hold early.
        if self.die(Seat::You).value_for(1).is_ok()
            && fitted.is_none_or(|it| it.0 < self.keys.stated.computer_holds_at)
        {
            fitted = fitted.max(self.fit(&self.trials(games, 1)?));
        }
        let Some((threshold, unused)) = fitted else {
            self.require_stated_threshold(games, MAX_UNUSED_DRAWS)?;
            return unsure("The referee could not tell when the computer holds.");
        };
        (self.threshold, self.unused[1].after_hold) = (Ok(threshold), unused);
        self.require_fresh_turn(games, &[vec![self.high]], HOLD_BANKS)?;
        Ok(threshold)
    }

    pub(super) fn require_stated_threshold(
        &self,
        games: &mut Games,
        slack: usize,
    ) -> RuleResult<()> {
        let points = self.keys.stated.computer_holds_at;
        let advice = format!("It should hold as soon as its turn total is {points} or more.");
        require_of_each(self.trials(games, self.low)?, |trial| {
            trial.require_hold_at(points, slack, HOLDS_AT_20, ["With", &advice])
        })
    }

    /// Checks that the turns `before` do not change when the computer holds. If they do, a turn
    /// total was not reset, which breaks `rule`, or else the computer looks at its score.
    pub(super) fn require_fresh_turn(
        &self,
        games: &mut Games,
        before: &[Turn],
        rule: &'static str,
    ) -> RuleResult<()> {
        let (threshold, trial) = (self.threshold.clone()?, self.trial(games, before, &[])?);
        let banked = score_of(before, Seat::Rival);
        let rolled = points_of(&trial.faces[..trial.rolls_made().min(trial.faces.len())]);
        // The game may end first, and the computer may hold early to win.
        if trial.draws.is_none() || banked + rolled.min(threshold) >= self.keys.stated.goal {
            return Ok(());
        }
        let printed = whole_numbers(&trial.played.log.text());
        let is_carried_over = banked == 0 || printed.contains(&(2 * banked + rolled));
        let rule = if is_carried_over { rule } else { HOLDS_AT_20 };
        let advice = match rule {
            HOLDS_AT_20 => "Only the points of the current turn should decide when it holds.",
            _ => "Each turn should start from 0 points.",
        };
        let turns = before.iter().map(|turn| turn.iter().join(" ")).join(", ");
        let intro = format!("The earlier turns were {turns}. Then with");
        trial.require_hold_at(threshold, 0, rule, [&intro, advice])
    }
}
