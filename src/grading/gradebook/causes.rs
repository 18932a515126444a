//! Searches for the causes of a class's faults, and adds them to marks that are already stored.

use std::sync::{Mutex, PoisonError};

use super::Gradebook;
use crate::grading::exercise::Exercise;
use crate::grading::marks::Marks;
use crate::grading::parallel::for_each_student;
use crate::platform::Progress;
use crate::sim::Result;

/// If this is cancelled or fails, the students who were finished keep their causes.
pub(crate) fn find_causes<K: Send>(
    exercise: &Exercise,
    students: &mut [(K, Marks)],
    progress: &Progress,
) -> Result {
    if let [(_, marks)] = students {
        return exercise.find_causes(marks, progress);
    }
    let students: Vec<_> = students
        .iter_mut()
        .map(|(_, marks)| Mutex::new(marks))
        .collect();
    for_each_student(students.len(), progress, |index, _| {
        let mut marks = students[index]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        exercise.find_causes(&mut marks, &progress.part())
    })
}

impl Gradebook {
    /// Each with the student's folder. The search needs no lock, so the marker can go on meanwhile.
    pub(crate) fn marks_without_causes(&self, exercise: &Exercise) -> Vec<(String, Marks)> {
        let records = self
            .records
            .keys()
            .filter_map(|it| self.read_record(it).ok());
        let lacking =
            records.filter(|it| exercise.lacks_causes(&it.marks) && !it.marks.submission.is_stale);
        lacking.map(|it| (it.folder, it.marks)).collect()
    }

    /// Leaves out a student whose program has changed since the search began.
    pub(crate) fn put_causes<'a>(
        &mut self,
        found: impl Iterator<Item = (&'a str, &'a Marks)>,
    ) -> Result {
        for (folder, marks) in found.filter(|it| it.1.rules.iter().any(|rule| rule.cause.is_some()))
        {
            let mut record = self.read_record(folder)?;
            if record.marks.sources == marks.sources {
                record.marks.copy_causes(marks);
                // Its replays are recorded again when they are next wanted, and then open at the cause.
                record.replay_lines.clear();
                self.write_record(record, None)?;
                self.commit_if_due()?;
            }
        }
        self.commit()
    }
}
