//! The work on a gradebook that runs programs, and making a copy of one.

use std::sync::{Arc, Mutex, PoisonError};

use super::format::{DECISIONS, Record, holds_gradebook};
use super::replays::Replays;
use super::{Gradebook, Row};
use crate::grading::exercise::Exercise;
use crate::grading::marks::Marks;
use crate::grading::parallel::for_each_student;
use crate::grading::verdict::Verdict;
use crate::platform::{Folder, MayReplace, Progress, write_file};
use crate::runner::Recorder;
use crate::sim::{Result, refuse};
use crate::trace::Sources;

/// All that marking one student gives.
#[derive(Default)]
pub(crate) struct Marked {
    pub(super) marks: Marks,
    pub(super) substitutes: Vec<Marks>,
    pub(super) replays: Replays,
}

/// Recording replays is slow, so the window puts it off until they are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WithReplays {
    Yes,
    No,
}

impl From<Marks> for Marked {
    fn from(marks: Marks) -> Self {
        Self {
            marks,
            ..Self::default()
        }
    }
}

/// The marks hold the sources even if marking fails, because they are found by those.
fn mark_substitute(
    sources: &Arc<Sources>,
    exercise: &Exercise,
    progress: &Progress,
) -> Result<Marks> {
    let mut marks = match exercise.mark(sources, &mut Recorder::default(), progress) {
        Ok(marks) => marks,
        Err(error) if error.is_cancellation() => return Err(error),
        Err(error) => Marks::from_error(String::new(), &error),
    };
    exercise.score(&mut marks);
    marks.sources = Some(Arc::clone(sources));
    Ok(marks)
}

impl Row {
    pub(crate) fn folder(&self) -> &str {
        &self.folder
    }

    /// Does the rest of the work on this row, after the student's own program has been marked.
    pub(crate) fn complete(
        &self,
        marks: Marks,
        exercise: &Exercise,
        replays: WithReplays,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Marked> {
        let substitutes = self
            .substitutes
            .iter()
            .map(|it| mark_substitute(it, exercise, &progress.part()));
        Ok(Marked {
            replays: match replays {
                WithReplays::Yes => Replays::record(&marks, recorder, progress)?,
                WithReplays::No => Replays::default(),
            },
            substitutes: substitutes.collect::<Result<_>>()?,
            marks,
        })
    }
}

impl Gradebook {
    /// Marks a program that a marker may then put in the place of this student's.
    pub(crate) fn mark_substitute(
        &mut self,
        folder: &str,
        sources: &Arc<Sources>,
        exercise: &Exercise,
        progress: &Progress,
    ) -> Result {
        let mut record = self.read_record(folder)?;
        let exercise = exercise
            .prepared(&progress.part())?
            .with_rubric(self.rubric());
        let marks = exercise.mark(sources, &mut Recorder::default(), progress)?;
        record.substitutes.retain(|it| it.sources != marks.sources);
        record.substitutes.push(marks);
        self.write_record(record, None)?;
        self.commit()
    }

    /// Records the replays of the students who have none yet.
    pub(crate) fn add_replays(&mut self, progress: &Progress) -> Result {
        let lacks_replays = |it: &&Record| {
            it.replay_lines.is_empty() && it.marks.rules_that_are(Verdict::Fault).next().is_some()
        };
        let folders = self.records.values().filter(lacks_replays);
        let folders: Vec<_> = folders.map(|it| it.folder.clone()).collect();
        let shared = Mutex::new(&mut *self);
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let result = for_each_student(folders.len(), progress, |index, recorder| {
            let record = lock().read_record(&folders[index])?;
            let replays = Replays::record(&record.marks, recorder, progress)?;
            let mut gradebook = lock();
            gradebook.write_record(record, Some(replays))?;
            gradebook.commit_if_due()
        });
        self.commit().and(result)
    }

    /// Copies the marks and the decisions to a new gradebook, but not the replays.
    pub(crate) fn copy_to(self, root: &Folder, progress: &Progress) -> Result<Self> {
        if root.file("").resolved() == self.root.file("").resolved() {
            return Ok(self);
        }
        if holds_gradebook(root) {
            refuse!("{root} already holds a gradebook: open that one, or choose a new folder");
        }
        let mut copy = Self::open(root, &self.exercise, progress)?;
        let decisions = self.root.file(DECISIONS);
        if decisions.exists() {
            let bytes = decisions.read_bytes(usize::MAX - 1)?;
            write_file(&root.file(DECISIONS), &bytes, MayReplace::Anything)?;
        }
        copy.log.read_new(0)?;
        copy.header = self.header.clone();
        copy.header.written.clear();
        for folder in self.records.keys() {
            let mut record = self.read_record(folder)?;
            record.written.clear();
            copy.write_record(record, Some(Replays::default()))?;
        }
        copy.commit()?;
        Ok(copy)
    }
}
