//! What a referee found wrong in a run, and the step at which to show it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::cause::Cause;
use super::change::{Change, Step};
use super::recording::{CauseInRun, Recording, Remark};
use super::snapshot::Snapshot;
use super::sources::Sources;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FaultReport {
    pub text: String,
    pub position: TracePosition,
    pub cause: Option<Cause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TracePosition {
    /// The position is where the run reaches this kind of [`Milestone`] for the nth time.
    pub after: (Milestone, usize),
    /// If a variable is set to this value before the program next waits for input, the fault is
    /// shown at that step instead.
    pub wrong_value: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Milestone {
    BytePrinted,
    LineTyped,
    Draw,
    LibraryCall,
    Frame,
    End,
}

impl TracePosition {
    pub(crate) const END: Self = Self::after(1, Milestone::End);

    pub(crate) const fn after(count: usize, milestone: Milestone) -> Self {
        Self {
            after: (milestone, count),
            wrong_value: None,
        }
    }

    pub(crate) fn with_wrong_value(self, wrong_value: f64) -> Self {
        Self {
            wrong_value: Some(wrong_value),
            ..self
        }
    }

    fn has_wrong_value_in(self, step: &Step) -> bool {
        step.iter().any(|change| {
            matches!(change, Change::Set(_, value) if value.number().is_some_and(|number| Some(number) == self.wrong_value))
        })
    }
}

impl FaultReport {
    /// Attaches the report to a step as a remark. `passed` holds the indices of the recording and
    /// the step where the run reached the milestone. If it is `None`, the last step is used.
    pub(crate) fn attach_to(&self, recordings: &mut [Recording], passed: Option<(usize, usize)>) {
        let last = recordings.len().saturating_sub(1);
        let (index, step) = passed.unwrap_or((last, usize::MAX));
        let Some(recording) = recordings.get_mut(index) else {
            return;
        };
        let step = step.min(recording.steps.len().saturating_sub(1));
        let mut from_there = (step..recording.steps.len()).map(|it| recording.steps.get(it));
        let later = from_there.position(|step| self.position.has_wrong_value_in(step));
        recording.remark = Some(Remark {
            step: step + later.unwrap_or(0),
            text: self.text.clone(),
            cause: None,
        });
    }
}

fn steps_of(recordings: &[Recording]) -> impl Iterator<Item = &Step> {
    (recordings.iter()).flat_map(|it| (0..it.steps.len()).map(|step| it.steps.get(step)))
}

impl Cause {
    /// Adds the cause to the remark in these recordings. The run of the line that matters is the last
    /// before the mended run goes another way, or else the last before the fault.
    pub(crate) fn attach_to(
        &self,
        recordings: &mut [Recording],
        sources: &Sources,
        mended: Vec<Recording>,
    ) {
        let Some(index) = recordings.iter().position(|it| it.remark.is_some()) else {
            return;
        };
        let earlier: usize = recordings[..index].iter().map(|it| it.steps.len()).sum();
        let fault = earlier + recordings[index].remark.as_ref().map_or(0, |it| it.step);
        let parting = steps_of(recordings)
            .zip(steps_of(&mended))
            .position(|(own, other)| own != other);
        // The step at which two runs part shows what the line before it did.
        let end = parting.map_or(fault + 1, |it| it.min(fault + 1));
        let place = self.file_in(sources).map(|file| (file, self.line));
        let lines = Snapshot::lines_of(steps_of(recordings).take(fault + 1));
        let runs_of_line: Vec<_> = lines.positions(|line| line == place).collect();
        let step = runs_of_line
            .iter()
            .rfind(|&&it| it < end)
            .or(runs_of_line.first())
            .copied();
        if let Some(remark) = &mut recordings[index].remark {
            let cause = self.clone();
            remark.cause = Some(Box::new(CauseInRun {
                cause,
                step,
                mended,
            }));
        }
    }
}
