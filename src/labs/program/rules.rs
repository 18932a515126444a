//! The current position in a recorded run, and how it advances.

use std::sync::Arc;

use itertools::Itertools;

use super::event::Event;
use crate::sim::number::grouped;
use crate::sim::{AtStep, Result, refuse};
use crate::trace::input::MAX_ANSWERS;
use crate::trace::snapshot::Call;
use crate::trace::{
    Answer, CauseInRun, Change, End, Failure, Input, Notation, Recording, Snapshot, SourceFile,
    Sources, Step, Value,
};

const MAX_NOTES: usize = 8;
const MAX_WARNINGS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Program {
    /// This run's recordings, up to and including the current recording.
    recordings: Arc<Vec<RecordingEntry>>,
    /// The current step, numbered as in the history.
    pub step: usize,
    /// Whether this run, or an earlier run on the same branch, came from a referee's test.
    pub(super) has_been_refereed: bool,
    /// The number of frames that this run has drawn so far.
    pub frames: usize,
    pub snapshot: Snapshot,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RecordingEntry {
    pub recording: Arc<Recording>,
    pub first_step: usize,
    frames_before: usize,
}

fn is_frame(step: &Step) -> bool {
    step.iter().any(|change| matches!(change, Change::Frame(_)))
}

impl Program {
    pub(crate) fn recordings(&self) -> &[RecordingEntry] {
        &self.recordings
    }

    /// The sources and the seed that the run started with.
    pub(crate) fn start(&self) -> Option<(&Arc<Sources>, u64)> {
        match &self.recordings.first()?.recording.answer {
            Answer::Start { sources, seed, .. } => Some((sources, *seed)),
            _ => None,
        }
    }

    pub(crate) fn sources(&self) -> Option<&Arc<Sources>> {
        Some(self.start()?.0)
    }

    pub(crate) fn notation(&self) -> Notation {
        self.sources().map_or(Notation::Java, |it| Notation::of(it))
    }

    /// A value as the program's language writes it, in at most `max_chars`.
    pub(crate) fn written(&self, value: &Value, max_chars: usize) -> String {
        self.notation().write(&self.snapshot, value, max_chars)
    }

    /// The changes of a step of the current recording, counted from the step that was just taken.
    fn changes_ahead(&self, steps: usize) -> &Step {
        self.recordings.last().map_or(&[], |entry| {
            entry
                .recording
                .steps
                .get(self.step - entry.first_step + steps)
        })
    }

    pub(crate) fn last_changes(&self) -> &Step {
        self.changes_ahead(0)
    }

    pub(crate) fn steps_left(&self) -> usize {
        let last_step = |entry: &RecordingEntry| entry.first_step + entry.recording.steps.len() - 1;
        self.recordings
            .last()
            .map_or(0, |entry| last_step(entry) - self.step)
    }

    /// How many steps this run has taken.
    pub(crate) fn steps_taken(&self) -> usize {
        self.recordings
            .first()
            .map_or(0, |entry| self.step + 1 - entry.first_step)
    }

    pub(super) fn is_before_frame(&self) -> bool {
        is_frame(self.changes_ahead(1))
    }

    /// The value with which the innermost call ends at this step. `Nothing` if it gives none.
    pub(crate) fn returned(&self) -> Option<&Value> {
        self.last_changes().iter().find_map(|change| match change {
            Change::Returned(value) => Some(value),
            _ => None,
        })
    }

    /// How the current recording ends, or `None` while it still has steps left.
    pub(crate) fn end(&self) -> Option<&End> {
        let entry = self.recordings.last().filter(|_| self.steps_left() == 0)?;
        Some(&entry.recording.end)
    }

    pub(crate) fn has_ended(&self) -> bool {
        matches!(self.end(), Some(End::Exited(_) | End::Failed(_)))
    }

    pub(crate) fn failure(&self) -> Option<&Failure> {
        match self.end()? {
            End::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    /// Whether the run ended before its first line, as it does after a compile error.
    pub(crate) fn has_failed_to_start(&self) -> bool {
        self.failure().is_some() && self.steps_taken() == 1
    }

    pub(crate) fn wants_line(&self) -> bool {
        self.end() == Some(&End::WantsLine)
    }

    pub(crate) fn takes_key(&self) -> bool {
        !self.has_ended() && is_frame(self.last_changes())
    }

    /// The call whose line is about to run.
    pub(crate) fn running_call(&self) -> Option<&Call> {
        let call = self.snapshot.calls.last().filter(|_| !self.has_ended())?;
        Some(call)
    }

    /// This run's steps, up to and including the current step.
    pub(crate) fn steps_so_far(&self) -> impl DoubleEndedIterator<Item = AtStep<&Step>> {
        self.steps_until(self.step)
    }

    /// This run's recordings, each with how many of its steps come up to `last`.
    pub(crate) fn recordings_until(
        &self,
        last: usize,
    ) -> impl DoubleEndedIterator<Item = (&RecordingEntry, usize)> {
        self.recordings
            .iter()
            .enumerate()
            .map(move |(index, entry)| {
                // Frames are recorded in advance. A key press discards those not yet played.
                let next = self.recordings.get(index + 1);
                let end = next.map_or(last.saturating_add(1), |next| next.first_step);
                (
                    entry,
                    end.saturating_sub(entry.first_step)
                        .min(entry.recording.steps.len()),
                )
            })
    }

    /// This run's steps, up to `last` or the end of the current recording, whichever comes first.
    pub(crate) fn steps_until(
        &self,
        last: usize,
    ) -> impl DoubleEndedIterator<Item = AtStep<&Step>> {
        self.recordings_until(last).flat_map(|(entry, count)| {
            (0..count).map(|offset| AtStep {
                step: entry.first_step + offset,
                value: entry.recording.steps.get(offset),
            })
        })
    }

    /// The pieces of the output so far.
    pub(super) fn printed(&self) -> impl DoubleEndedIterator<Item = &str> {
        let changes = self.recordings_until(self.step).flat_map(|(entry, count)| {
            let steps = &entry.recording.steps;
            (steps.printing_before(count).iter()).flat_map(|&step| steps.get(step))
        });
        changes.filter_map(|change| match change {
            Change::Print(text) => Some(&**text),
            _ => None,
        })
    }

    pub(crate) fn output(&self) -> String {
        self.printed().collect()
    }

    /// The files that the program had written when it last ended or waited.
    pub(crate) fn written_files(&self) -> &[SourceFile] {
        let mut finished = self
            .recordings
            .iter()
            .rev()
            .skip(usize::from(self.steps_left() > 0));
        finished
            .next()
            .map_or(&[], |entry| &entry.recording.written)
    }

    /// The input that the program has received so far.
    pub(crate) fn input(&self) -> Input {
        let mut input = Input {
            frames: self.frames,
            ..Input::default()
        };
        for entry in self.recordings.iter() {
            match &entry.recording.answer {
                Answer::Line(line) => input.lines.push(line.clone()),
                Answer::Key(Some(key)) => _ = input.keys.insert(entry.frames_before, key.clone()),
                Answer::Start { rigged, .. } => input.rigged.clone_from(rigged),
                Answer::Key(None) => {}
            }
        }
        input
    }

    /// The fault that a referee reported in this run, and the step where it happened.
    pub(crate) fn remark(&self) -> Option<AtStep<&str>> {
        self.recordings.iter().find_map(|entry| {
            let remark = entry.recording.remark.as_ref()?;
            Some(AtStep {
                step: entry.first_step.saturating_add(remark.step),
                value: remark.text.as_str(),
            })
        })
    }

    /// The cause of that fault, at the step where its line matters, or else at the fault.
    pub(crate) fn cause(&self) -> Option<AtStep<&CauseInRun>> {
        let mut remarks = self
            .recordings
            .iter()
            .filter_map(|it| it.recording.remark.as_ref());
        let (value, first) = (
            remarks.next()?.cause.as_deref()?,
            self.recordings.first()?.first_step,
        );
        let fault = self.remark()?.step;
        let step = value
            .step
            .map_or(fault, |it| first.saturating_add(it).min(fault));
        Some(AtStep { step, value })
    }

    /// The notes from this run's recordings, without duplicates.
    pub(crate) fn notes(&self) -> Vec<&str> {
        let notes = self
            .recordings
            .iter()
            .flat_map(|entry| &entry.recording.notes);
        notes.map(String::as_str).unique().take(MAX_NOTES).collect()
    }

    pub(crate) fn warnings(&self) -> Vec<&Failure> {
        let warnings = self
            .recordings
            .iter()
            .flat_map(|entry| &entry.recording.warnings);
        warnings.unique().take(MAX_WARNINGS).collect()
    }

    /// Puts the line before the message, and the file too if there are several.
    pub(crate) fn with_its_line(&self, failure: &Failure) -> String {
        let Failure {
            file,
            line,
            message,
        } = failure;
        match (line, self.sources().filter(|it| it.files.len() > 1)) {
            (Some(line), Some(sources)) => {
                format!("{}, line {line}: {message}", sources.name_of(*file))
            }
            (Some(line), None) => format!("Line {line}: {message}"),
            (None, _) => message.clone(),
        }
    }

    /// The notes, and then the warnings with their lines.
    pub(crate) fn notes_and_warnings(&self) -> Vec<String> {
        let warnings = self.warnings().into_iter().map(|it| self.with_its_line(it));
        self.notes()
            .into_iter()
            .map(str::to_owned)
            .chain(warnings)
            .collect()
    }

    pub(crate) fn may_accept(&self, answer: &Answer) -> Result {
        match answer {
            Answer::Start { .. } => Ok(()),
            Answer::Line(_) if !self.wants_line() => {
                refuse!("the program is not waiting for a line")
            }
            Answer::Key(_) if !self.takes_key() => {
                refuse!("the program takes a key only just after it has drawn a frame")
            }
            _ if self.recordings.len() > MAX_ANSWERS => refuse!(
                "a run takes {} lines and keys at most: record it again",
                grouped(MAX_ANSWERS)
            ),
            _ => Ok(()),
        }
    }

    /// Takes the first step of a recording.
    pub(super) fn begin(&mut self, recording: &Arc<Recording>, events: &mut Vec<Event>) -> Result {
        self.may_accept(&recording.answer)?;
        if recording.steps.is_empty() {
            refuse!("the recording is damaged: it has no steps");
        }
        if matches!(recording.answer, Answer::Start { .. }) {
            *self = Self {
                step: self.step,
                has_been_refereed: self.has_been_refereed,
                ..Self::default()
            };
        }
        self.has_been_refereed |= recording.remark.is_some()
            || matches!(
                recording.answer,
                Answer::Start {
                    rigged: Some(_),
                    ..
                }
            );
        Arc::make_mut(&mut self.recordings).push(RecordingEntry {
            recording: Arc::clone(recording),
            first_step: self.step + 1,
            frames_before: self.frames,
        });
        if recording.answer != Answer::Key(None) {
            events.push(Event::Answered(Arc::clone(recording)));
        }
        self.take_step(events);
        Ok(())
    }

    /// Restarts the run from its first step.
    pub(super) fn start_again(&mut self, events: &mut Vec<Event>) -> Result {
        let Some(first) = self.recordings.first() else {
            self.step += 1;
            return Ok(());
        };
        self.begin(&Arc::clone(&first.recording), events)
    }

    pub(crate) fn may_step(&self) -> Result {
        match self.end() {
            _ if self.steps_left() > 0 => Ok(()),
            None => refuse!("there is no program yet: open your source, or an example"),
            Some(End::WantsLine) => refuse!("the program is waiting for input"),
            Some(End::WantsKey) => refuse!("the program is waiting for a key"),
            Some(End::GoesOn) => refuse!("no more frames have been recorded"),
            Some(End::Exited(_) | End::Failed(_)) => refuse!("the program has ended"),
        }
    }

    /// Takes the next step. The caller must check that the current recording has a step left.
    pub(super) fn take_step(&mut self, events: &mut Vec<Event>) {
        let Some(entry) = self.recordings.last() else {
            return;
        };
        self.step += 1;
        let recording = &entry.recording;
        for change in recording.steps.get(self.step - entry.first_step) {
            self.snapshot.apply(change, self.step);
            match change {
                Change::Print(text) => events.push(Event::Printed(Arc::clone(text))),
                &Change::Sleep(milliseconds) => events.push(Event::Slept { milliseconds }),
                Change::Frame(_) => self.frames += 1,
                _ => {}
            }
        }
        if self.has_ended() {
            events.push(Event::Ended(Arc::clone(recording)));
        }
    }
}
