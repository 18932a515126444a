//! Marks one program or a class: finds each student's program, has it refereed, and scores it.

mod choice;
mod class;
mod feedback;
mod rubric;
mod shelf;

use std::sync::Arc;

use self::choice::Choice;
pub(crate) use self::class::{Class, for_each_student};
pub(crate) use self::feedback::FeedbackFolder;
pub(crate) use self::rubric::Rubric;
pub(crate) use self::shelf::Shelf;
use crate::labs::LabId;
use crate::labs::program::Sources;
use crate::platform::{File, Progress};
use crate::programs::{Recorder, gather};
use crate::referee::{self, COMPILES};
use crate::sim::Result;
use crate::workbench::marks::{Marks, Outcome};

/// How programs are to be marked.
#[derive(Clone)]
pub(crate) struct Marker {
    pub lab: LabId,
    pub rubric: Rubric,
}

/// One student's program.
pub(crate) struct Entry {
    pub student: String,
    choice: Choice,
}

impl Entry {
    pub(crate) fn sources(&self) -> &Arc<Sources> {
        &self.choice.sources
    }
}

impl Marker {
    pub(crate) fn new(lab: LabId) -> Result<Self> {
        let rubric = Rubric::usual(lab)?;
        Ok(Self { lab, rubric })
    }

    /// The names are a program's files, or else a folder or a zip in which to find it.
    pub(crate) fn entry_of(&self, names: &[File]) -> Result<Entry> {
        Ok(match names {
            [only] if class::is_container(only) => Entry {
                student: only.resolved().stem(),
                choice: class::choose_in(only, self.lab)?,
            },
            _ => {
                let sources = gather(names)?.sources;
                Entry {
                    student: File::new(sources.title()).stem(),
                    choice: Choice::of(sources),
                }
            }
        })
    }

    /// The recorder is left with the program built.
    pub(crate) fn mark(
        &self,
        entry: &Entry,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Marks> {
        let Entry { student, choice } = entry;
        let mut judge = |sources: &Arc<Sources>| -> Result<Marks> {
            let mut marks = Marks {
                student: student.clone(),
                rules: referee::judge(self.lab, sources, recorder, progress)?,
                sources: Some(Arc::clone(sources)),
                note: choice.notes.join(" "),
                out_of: 0.0,
            };
            self.rubric.score(&mut marks);
            Ok(marks)
        };
        let compiles = |marks: &Marks| {
            marks
                .rules_that_are(Outcome::Kept)
                .any(|rule| rule.id == COMPILES)
        };
        let marks = judge(&choice.sources)?;
        match &choice.with_all_files {
            Some(sources) if !compiles(&marks) => {
                Ok(Some(judge(sources)?).filter(compiles).unwrap_or(marks))
            }
            _ => Ok(marks),
        }
    }
}
