//! Reaches a verdict on printed shots, and gives the evidence for it.

use super::account::{Account, Aim};
use super::fault::Fault;
use super::mutations::Mutation;
use super::outcome::{Outcome, Overlay};
use super::shot::{MIN_POINTS, Shot};
use super::suspects::Inquiry;
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::cannon::AIMS;
use crate::sim::number::counted;

/// The angles of so many shots are listed.
const SHOTS_NAMED: usize = 6;

/// A shot with no mistake in it.
pub(super) struct SoundShot<'a> {
    inquiry: Inquiry<'a>,
    account: Account,
}

/// Every shot if all are sound, or else the number of the first that is not, from 0, and that shot.
pub(super) fn sound_shots(
    shots: &[Shot],
    given_degrees: Option<f64>,
) -> Result<Vec<SoundShot<'_>>, (usize, Inquiry<'_>)> {
    // The barrel turns between shots, so a given angle is that of just one: the first that has it.
    let has_given_angle = |shot| {
        let account = Inquiry {
            shot,
            given_degrees,
        }
        .sound_motion();
        account.is_some_and(|account| account.aim == Aim::AsExpected)
    };
    let aimed = given_degrees.and_then(|_| shots.iter().position(has_given_angle));

    let mut sound = Vec::new();
    for (index, shot) in shots.iter().enumerate() {
        let given_degrees = given_degrees.filter(|_| index == aimed.unwrap_or(0));
        let inquiry = Inquiry {
            shot,
            given_degrees,
        };
        match inquiry.sound_motion() {
            Some(account) if account.causes().is_empty() => {
                sound.push(SoundShot { inquiry, account });
            }
            _ => return Err((index, inquiry)),
        }
    }
    Ok(sound)
}

/// `None` if there is no shot.
pub(super) fn judge_shots(shots: &[Shot], given_degrees: Option<f64>) -> Option<Outcome> {
    match sound_shots(shots, given_degrees) {
        Ok(sound) => without_fault(&sound),
        Err((index, inquiry)) => {
            let mut outcome = Fault::new(inquiry).outcome(shots[0].start());
            if shots.len() > 1 {
                let evidence = &mut outcome.finding.evidence;
                evidence.insert_str(0, &format!("Shot {}: ", index + 1));
            }
            Some(outcome)
        }
    }
}

fn without_fault(shots: &[SoundShot<'_>]) -> Option<Outcome> {
    let length = |shot: &&SoundShot<'_>| shot.inquiry.shot.points.len();
    let longest = shots.iter().rev().max_by_key(length)?;
    let fit = longest.account.fit;
    let units = fit.program.units;
    let points: usize = shots.iter().map(|shot| length(&shot)).sum();
    let amount = counted(points, "point");

    let mut verdict = Verdict::Unsure;
    let evidence = if longest.shows_too_little() {
        format!(
            "No fault shows in {amount}, but that is too little to rule one out. Print every tick \
             of the whole flight, with more digits."
        )
    } else {
        let mut sentences = vec![format!(
            "All {amount} fit {}, from {}, in {}, fired at {}.",
            fit.program.description(),
            longest.account.start_text(),
            units.name(),
            angles(shots)
        )];
        if fit.program.ticks_per_point > 1 {
            let ticks = fit.program.ticks_per_point;
            sentences.push(format!("One tick in {ticks} is printed."));
        }
        if let Some(doubt) = shots.iter().find_map(SoundShot::doubt_about_aim) {
            sentences.push(doubt);
        } else {
            verdict = Verdict::Pass;
            if shots
                .iter()
                .all(|shot| shot.inquiry.given_degrees.is_none())
            {
                sentences.push("Give the angle that was meant to check the aim too.".to_owned());
            }
        }
        sentences.join(" ")
    };

    let printed = longest.inquiry.shot.in_metres(units);
    let overlay = Overlay {
        expected: fit.flight().take(printed.len().max(MIN_POINTS)).collect(),
        printed,
        first_stray: None,
    };
    Some(Outcome {
        finding: Finding::new(verdict, Vec::new(), evidence),
        units,
        overlay,
    })
}

impl SoundShot<'_> {
    /// Whether a faulty program would print the same points.
    fn shows_too_little(&self) -> bool {
        // At some angles, whole numbers lose nothing that shows.
        let is_rival = |rival: &Account| {
            rival.cost() <= self.account.cost().min(1) + 2
                && !matches!(rival.slips[..], [Mutation::Whole(_)])
        };
        self.inquiry.shot.points.len() < MIN_POINTS
            || self.inquiry.with_one_slip().iter().any(is_rival)
    }

    fn doubt_about_aim(&self) -> Option<String> {
        if self.account.aim != Aim::Elsewhere {
            return None;
        }
        let fitted = self.account.angle_text();
        Some(match self.inquiry.given_degrees {
            Some(given) => format!(
                "But the angle given was {given}°, not {fitted}. The barrel turns a degree a tick: \
                 see where it points as the ball is fired."
            ),
            None => format!(
                "But the cannon aims from 0° to {}°, not at {fitted}.",
                AIMS - 1
            ),
        })
    }
}

fn angles(shots: &[SoundShot<'_>]) -> String {
    let named = shots.iter().take(SHOTS_NAMED);
    let mut angles: Vec<_> = named.map(|shot| shot.account.angle_text()).collect();
    if shots.len() > SHOTS_NAMED {
        angles.push("…".to_owned());
    }
    angles.join(", ")
}
