//! A request to record more of a run, and the steps that add the result to the timeline.

use std::sync::Arc;

use super::bookmark::Bookmark;
use super::examples::Example;
use super::lab::Action;
use super::rules::Program;
use crate::sim::{AtBreakpoint, History, Inspect, Lab, Result, StepBatch, Steps, Watchdog, refuse};
use crate::trace::{Answer, FaultReport, Input, Recording, Sources};

#[derive(Clone, Debug)]
pub(crate) struct RecordingTask {
    /// The state from which the new recording continues.
    pub from: Program,
    pub answer: Answer,
    /// All input since the start of the run: the earlier input, then `answer`, then any input that
    /// should follow it.
    pub input: Input,
    /// For a program that draws, whether to record the lines of the first new frame.
    pub record_lines: bool,
    /// The fault that a referee found in this run. If set, the recording opens at the faulty step.
    pub fault_report: Option<FaultReport>,
    /// Where a new run opens, if not at its first line.
    pub bookmark: Option<Bookmark>,
}

impl RecordingTask {
    /// A new run starts at step 0, so it becomes a separate branch from any earlier run.
    pub(crate) fn start(sources: Arc<Sources>, seed: u64, input: Input) -> Self {
        Self {
            from: Program::default(),
            answer: Answer::Start {
                sources,
                seed,
                rigged: input.rigged.clone(),
            },
            input,
            record_lines: false,
            fault_report: None,
            bookmark: None,
        }
    }

    pub(crate) fn answer(from: &Program, answer: Answer) -> Result<Self> {
        from.may_accept(&answer)?;
        let mut input = from.input();
        match &answer {
            Answer::Start { .. } => input = Input::default(),
            Answer::Line(line) => input.lines.push(line.clone()),
            Answer::Key(key) => input.keys.extend(key.clone().map(|key| (from.frames, key))),
        }
        Ok(Self {
            from: from.clone(),
            answer,
            input,
            record_lines: false,
            fault_report: None,
            bookmark: None,
        })
    }

    /// Creates a task that records the current frame again, this time line by line.
    pub(crate) fn lines_of_frame(history: &History) -> Result<Self> {
        let before = history.tree().lab_at(history.step().saturating_sub(1));
        let here = history.lab().downcast::<Program>();
        let (Some(before), Some(here)) = (before.downcast::<Program>(), here) else {
            refuse!("there is no program");
        };
        let Some(entry) = here.recordings().last() else {
            refuse!("there is no program");
        };
        if before.running_call().is_some() || here.running_call().is_some() {
            refuse!("this frame's lines are on the timeline already: step back to them");
        }
        let answer = if entry.first_step == history.step() {
            entry.recording.answer.clone()
        } else {
            Answer::Key(None)
        };
        Ok(Self {
            record_lines: true,
            ..Self::answer(before, answer)?
        })
    }

    pub(crate) fn is_start(&self) -> bool {
        matches!(self.answer, Answer::Start { .. })
    }

    pub(crate) fn program(&self) -> Result<(&Arc<Sources>, u64)> {
        match (&self.answer, self.from.start()) {
            (Answer::Start { sources, seed, .. }, _) => Ok((sources, *seed)),
            (_, Some(start)) => Ok(start),
            (_, None) => refuse!("there is no program"),
        }
    }

    /// Turns new recordings into steps for the timeline. The last recording's frames are left to
    /// play in real time, because the user may interrupt them with a key.
    pub(crate) fn addition(&self, recordings: Vec<Recording>) -> Result<StepBatch> {
        let mut program = self.from.clone();
        let mut steps = program.play(recordings)?;
        // After a frame's lines, add the frame itself, so that the program accepts keys again.
        if program.running_call().is_some() && program.needs_ticks() {
            steps.push(Steps::Wait { ticks: 1 });
        }
        let at = self.from.step;
        let draws = self.program()?.0.draws();
        let fault = program.remark().filter(|_| self.fault_report.is_some());
        let pause_at = if let Some(fault) = fault {
            let ticks = fault.step.saturating_sub(program.step);
            steps.extend((ticks > 0).then_some(Steps::Wait { ticks }));
            Some(program.cause().map_or(fault.step, |it| it.step))
        } else if let Some(bookmark) = self.bookmark.as_ref().filter(|_| !draws) {
            Some(bookmark.step_in(&program))
        } else {
            let shows_first_line = self.record_lines || (self.is_start() && !draws);
            shows_first_line.then_some(at + 1)
        };
        Ok(StepBatch {
            at,
            steps,
            pause_at,
        })
    }
}

impl Example {
    /// Returns the whole run as a new branch, paused at its first line.
    pub(crate) fn addition(self) -> Result<StepBatch> {
        let action = Action::unpack(self.packed())?;
        let mut program = Program::default();
        program.act(&action, &mut Vec::new())?;
        let steps = vec![
            Steps::once(action),
            Steps::repeat(Action::Line, program.steps_left()),
        ];
        Ok(StepBatch {
            at: 0,
            steps,
            pause_at: Some(1),
        })
    }
}

/// A whole run, outside any workbench.
pub(crate) fn history_of(recordings: Vec<Recording>) -> Result<History> {
    let (mut history, mut program) = (History::new(Program::default()), Program::default());
    let mut steps = program.play(recordings)?;
    steps.push(Steps::Wait {
        ticks: program.steps_left(),
    });
    for steps in &steps {
        history.record(steps, AtBreakpoint::Continue, &Watchdog::default())?;
    }
    Ok(history)
}

impl Program {
    /// Takes all the steps of the recordings, but for the frames at the very end.
    fn play(&mut self, recordings: Vec<Recording>) -> Result<Vec<Steps>> {
        let mut steps = Vec::new();
        let last = recordings.len().saturating_sub(1);
        for (index, recording) in recordings.into_iter().enumerate() {
            let action = Action::begin(recording)?;
            self.act(&action, &mut Vec::new())?;
            steps.push(Steps::once(action));
            while self.steps_left() > 0 && !(index == last && self.needs_ticks()) {
                steps.push(self.take_steps_of_same_kind());
            }
        }
        Ok(steps)
    }

    /// Takes the next step and all steps of the same kind (frames or lines) that follow directly.
    pub(crate) fn take_steps_of_same_kind(&mut self) -> Steps {
        let are_frames = self.needs_ticks();
        let mut count = 0;
        while self.steps_left() > 0 && self.needs_ticks() == are_frames {
            self.take_step(&mut Vec::new());
            count += 1;
        }
        if are_frames {
            Steps::Wait { ticks: count }
        } else {
            Steps::repeat(Action::Line, count)
        }
    }
}
