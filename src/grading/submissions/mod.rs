//! Opens a class, which is a folder or a zip of submissions, and marks it in parallel.

mod attempts;
mod candidates;
mod download;
mod gradescope;
mod layout;
mod names;
#[cfg(test)]
mod properties;
mod single;
mod student;
mod systems;
#[cfg(test)]
mod tests;
mod unpack;

use self::candidates::Candidates;
pub(crate) use self::layout::Folders;
use self::layout::Layout;
pub(crate) use self::single::SingleProgram;
use self::student::Student;
use super::gradebook::holds_gradebook;
use super::marks::{ClassInfo, Marks, Submission};
use super::parallel::for_each_student;
use crate::grading::exercise::Exercise;
use crate::platform::{File, Folder, Progress};
use crate::runner::Recorder;
use crate::sim::number::{first_few, grouped};
use crate::sim::{Context, Result, refuse};

const MAX_STUDENTS: usize = 5_000;

pub(crate) struct Class {
    pub info: ClassInfo,
    /// Set if the layout is ambiguous. Ask the user, then open the class again with their answer.
    pub question: Option<String>,
    students: Vec<Student>,
}

/// The programs in one student's folder or zip. `None` if `name` is not a folder or a zip.
fn find_candidates(name: &File, exercise: &Exercise) -> Option<Result<Candidates>> {
    let is_container = Folder::at(name).is_some() || name.has_extension("zip");
    is_container.then(|| unpack::find_candidates(&download::open(name)?, exercise).at(|| name))
}

/// The student whom a course system's label identifies in the name of this file or folder.
fn student_in_label(name: &File) -> Option<(String, Submission)> {
    let mut entries = vec![download::Entry {
        name: name.name(),
        path: name.name(),
        kind: download::Kind::File(download::Contents::OnDisk(name.clone())),
    }];
    let student =
        systems::is_download(&entries).then(|| systems::take_students(&mut entries).pop())??;
    Some((student.name, student.submission))
}

impl Class {
    pub(crate) fn open(name: &File, folders: Option<Folders>) -> Result<Self> {
        if Folder::at(name).is_some_and(|folder| holds_gradebook(&folder)) {
            refuse!(
                "{name} holds steplab's feedback: name the folder or the zip of the submissions"
            );
        }
        let layout = Layout::of(download::open(name)?, folders);
        if layout.students.is_empty() {
            let passed_over: Vec<_> = layout.passed_over.iter().map(|it| &it.path).collect();
            let only = if passed_over.is_empty() {
                String::new()
            } else {
                format!(", but only {}", first_few(&passed_over))
            };
            refuse!(
                "{name} holds no submissions{only}: give a folder or a zip with a source, a folder or a zip for each student"
            );
        }
        if layout.students.len() > MAX_STUDENTS {
            refuse!(
                "{name} holds more than {} submissions: split it",
                grouped(MAX_STUDENTS)
            );
        }
        let info = ClassInfo {
            name: name.resolved().name(),
            path: name.resolved().to_string(),
            size: layout.students.len(),
            students_files: layout.students_files,
            passed_over: layout.passed_over,
            notes: layout.notes,
        };
        Ok(Self {
            info,
            question: layout.question,
            students: layout.students,
        })
    }

    /// Each student's name and submission, in the order of their names.
    pub(crate) fn students(&self) -> impl Iterator<Item = (&str, &Submission)> {
        let students = self.students.iter();
        students.map(|student| (student.name.as_str(), &student.submission))
    }

    /// Calls `on_marked` with each student's index and marks, and a recorder for their replays. If
    /// a student cannot be marked, the note in their marks says why.
    pub(crate) fn mark(
        &self,
        exercise: &Exercise,
        progress: &Progress,
        on_marked: impl Fn(usize, Marks, &mut Recorder) -> Result + Sync,
    ) -> Result {
        let exercise = &exercise.prepared(&progress.part())?;
        for_each_student(self.students.len(), progress, |index, recorder| {
            let student = &self.students[index];
            let candidates = unpack::find_candidates(&student.entries, exercise);
            let marks = (candidates.as_ref().map_err(Clone::clone))
                .and_then(|candidates| candidates.mark(exercise, recorder, &progress.part()));
            let mut marks = match marks {
                Ok(marks) => marks,
                Err(error) if error.is_cancellation() => return Err(error),
                Err(error) => Marks::from_error(String::new(), &error),
            };
            if let Ok(candidates) = &candidates {
                candidates.add_choices(&mut marks);
            }
            exercise.score(&mut marks);
            marks.student.clone_from(&student.name);
            marks.submission = student.submission.clone();
            let notes = format!("{} {}", marks.note, student.notes.join(" "));
            notes.trim().clone_into(&mut marks.note);
            on_marked(index, marks, recorder)
        })
    }
}
