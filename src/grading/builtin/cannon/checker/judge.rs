//! Reaches a verdict on printed shots, and gives the evidence for it.

use super::diagnosis::Diagnoser;
use super::fault::Fault;
use super::hypothesis::{Aim, Hypothesis};
use super::mutations::Mutation;
use super::shot::{MIN_POINTS, Shot};
use super::{FlightResult, Overlay};
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::cannon::AIMS;
use crate::sim::number::counted;

const MAX_SHOTS_LISTED: usize = 6;

pub(super) struct CorrectShot<'a> {
    diagnoser: Diagnoser<'a>,
    hypothesis: Hypothesis,
}

/// Returns all the shots if they are correct. Otherwise, the first faulty shot and its index.
pub(super) fn correct_shots(
    shots: &[Shot],
    given_degrees: Option<f64>,
) -> Result<Vec<CorrectShot<'_>>, (usize, Diagnoser<'_>)> {
    // The barrel turns between shots, so the given angle belongs to the first shot that has it.
    let has_given_angle = |shot| {
        let hypothesis = Diagnoser::new(shot, given_degrees).correct_motion();
        hypothesis.is_some_and(|hypothesis| hypothesis.aim == Aim::AsExpected)
    };
    let aimed = given_degrees.and_then(|_| shots.iter().position(has_given_angle));

    let mut correct = Vec::new();
    for (index, shot) in shots.iter().enumerate() {
        let given_degrees = given_degrees.filter(|_| index == aimed.unwrap_or(0));
        let diagnoser = Diagnoser::new(shot, given_degrees);
        match diagnoser.correct_motion() {
            Some(hypothesis) if hypothesis.causes().is_empty() => {
                correct.push(CorrectShot {
                    diagnoser,
                    hypothesis,
                });
            }
            _ => return Err((index, diagnoser)),
        }
    }
    Ok(correct)
}

/// `None` if there is no shot.
pub(super) fn judge_shots(shots: &[Shot], given_degrees: Option<f64>) -> Option<FlightResult> {
    match correct_shots(shots, given_degrees) {
        Ok(correct) => without_fault(&correct),
        Err((index, diagnoser)) => {
            let mut result = Fault::new(diagnoser).result(shots[0].start());
            if shots.len() > 1 {
                let evidence = &mut result.finding.evidence;
                evidence.insert_str(0, &format!("Shot {}: ", index + 1));
            }
            Some(result)
        }
    }
}

fn without_fault(shots: &[CorrectShot<'_>]) -> Option<FlightResult> {
    let length = |shot: &&CorrectShot<'_>| shot.diagnoser.shot.points.len();
    let longest = shots.iter().rev().max_by_key(length)?;
    let fit = longest.hypothesis.fit;
    let units = fit.program.units;
    let points: usize = shots.iter().map(|shot| length(&shot)).sum();
    let amount = counted(points, "point");

    let mut verdict = Verdict::Unsure;
    let evidence = if longest.shows_too_little() {
        format!(
            "No fault was found in {amount}, but that is too little data to be sure. Print every \
             tick of the whole flight, with more digits."
        )
    } else {
        let mut sentences = vec![format!(
            "All {amount} fit {}, from {}, in {}, fired at {}.",
            fit.program.description(),
            longest.hypothesis.start_text(),
            units.name(),
            angles(shots)
        )];
        if fit.program.ticks_per_point > 1 {
            let ticks = fit.program.ticks_per_point;
            sentences.push(format!("One point is printed every {ticks} ticks."));
        }
        if let Some(doubt) = shots.iter().find_map(CorrectShot::doubt_about_aim) {
            sentences.push(doubt);
        } else {
            verdict = Verdict::Pass;
            if shots
                .iter()
                .all(|shot| shot.diagnoser.given_degrees.is_none())
            {
                sentences.push("To check the aim too, give the intended angle.".to_owned());
            }
        }
        sentences.join(" ")
    };

    let printed = longest.diagnoser.shot.in_metres(units);
    let overlay = Overlay {
        expected: fit.flight().take(printed.len().max(MIN_POINTS)).collect(),
        printed,
        first_stray: None,
    };
    Some(FlightResult {
        finding: Finding::new(verdict, Vec::new(), evidence),
        units,
        overlay,
    })
}

impl CorrectShot<'_> {
    /// Whether a faulty program would print the same points.
    fn shows_too_little(&self) -> bool {
        // At some angles truncation has no visible effect, so it does not count as an alternative.
        let is_rival = |rival: &Hypothesis| {
            rival.cost() <= self.hypothesis.cost().min(1) + 2
                && !matches!(rival.mutations[..], [Mutation::Truncation(_)])
        };
        self.diagnoser.shot.points.len() < MIN_POINTS
            || self.diagnoser.with_one_mutation().iter().any(is_rival)
    }

    fn doubt_about_aim(&self) -> Option<String> {
        if self.hypothesis.aim != Aim::Unexplained {
            return None;
        }
        let fitted = self.hypothesis.angle_text();
        Some(match self.diagnoser.given_degrees {
            Some(given) => format!(
                "But the angle given was {given}°, not {fitted}. The barrel turns one degree per \
                 tick: check where it points when the ball is fired."
            ),
            None => format!(
                "But the cannon aims from 0° to {}°, not at {fitted}.",
                AIMS - 1
            ),
        })
    }
}

fn angles(shots: &[CorrectShot<'_>]) -> String {
    let named = shots.iter().take(MAX_SHOTS_LISTED);
    let mut angles: Vec<_> = named.map(|shot| shot.hypothesis.angle_text()).collect();
    if shots.len() > MAX_SHOTS_LISTED {
        angles.push("…".to_owned());
    }
    angles.join(", ")
}
