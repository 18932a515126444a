//! A program that is marked by itself, and not as part of a class.

use std::sync::Arc;

use super::candidates::Candidates;
use crate::grading::exercise::Exercise;
use crate::grading::marks::{Marks, Submission};
use crate::platform::{File, Progress};
use crate::runner::{Recorder, load_program};
use crate::sim::Result;
use crate::trace::Sources;

pub(crate) struct SingleProgram {
    pub student: String,
    /// The key is the program's full path, unless a course system's label identifies the student.
    pub submission: Submission,
    candidates: Candidates,
}

impl SingleProgram {
    /// `names` is either the program's files, or one folder or zip to search for the program.
    pub(crate) fn open(names: &[File], exercise: &Exercise) -> Result<Self> {
        let in_container = match names {
            [only] => super::find_candidates(only, exercise).map(|candidates| (only, candidates)),
            _ => None,
        };
        let (main, candidates) = if let Some((container, candidates)) = in_container {
            (container.resolved(), candidates?)
        } else {
            let sources = load_program(names)?;
            let title = File::new(sources.title());
            let given = names.iter().find(|name| name.name() == title.name());
            let main = given.map_or_else(|| names[0].resolved(), File::resolved);
            (main, Candidates::only(sources))
        };
        let (student, submission) = super::student_in_label(&main).unwrap_or_else(|| {
            let submission = Submission {
                key: main.to_string(),
                files: names.iter().map(File::to_string).collect(),
                ..Submission::default()
            };
            (main.stem(), submission)
        });
        Ok(Self {
            student,
            submission,
            candidates,
        })
    }

    /// The likeliest program, if there are several.
    pub(crate) fn sources(&self) -> &Arc<Sources> {
        &self.candidates.programs[0].sources
    }

    pub(crate) fn mark(
        &self,
        exercise: &Exercise,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Marks> {
        let exercise = &exercise.prepared(&progress.part())?;
        let mut marks = Marks {
            student: self.student.clone(),
            submission: self.submission.clone(),
            ..self.candidates.mark(exercise, recorder, progress)?
        };
        self.candidates.add_choices(&mut marks);
        Ok(marks)
    }
}
