//! Records a replay of each rule that a student broke, for their feedback.

use crate::grading::marks::{Marks, RuleMark};
use crate::grading::verdict::Verdict;
use crate::labs::LabId;
use crate::platform::{Progress, run_now};
use crate::runner::Recorder;
use crate::sim::Result;
use crate::workbench::{Command, Replay, Workbench};

/// The id of each broken rule, with the text of its replay or the reason why it has none.
#[derive(Default)]
pub(super) struct Replays(pub(super) Vec<(String, Result<String>)>);

impl Replays {
    /// Returns an error only if the user cancels.
    pub(super) fn record(
        marks: &Marks,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Self> {
        let mut replays = Vec::new();
        for rule in marks
            .rules_that_are(Verdict::Fault)
            .filter(|it| it.example.is_some())
        {
            match record(marks, rule, recorder, progress) {
                Err(error) if error.is_cancellation() => return Err(error),
                replay => replays.push((rule.id.clone(), replay)),
            }
        }
        Ok(Self(replays))
    }
}

fn record(
    marks: &Marks,
    rule: &RuleMark,
    recorder: &mut Recorder,
    progress: &Progress,
) -> Result<String> {
    let task = marks.replay_of(rule)?;
    let recordings = run_now(recorder.record(&task, &progress.part()))?;
    let mut workbench = Workbench::new(task.program()?.1, LabId::Program);
    workbench.execute(Command::Add(LabId::Program, task.addition(recordings)?))?;
    Replay::of(&workbench).text()
}
