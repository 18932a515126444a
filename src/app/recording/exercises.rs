//! Opens an exercise in the Your code tab, and reads it again before each use.

use super::consent::Work;
use crate::app::App;
use crate::app::exercise_file::ExerciseFile;
use crate::app::jobs::JobResult;
use crate::labs::LabId;
use crate::platform::File;
use crate::sim::{Error, Result};

impl App {
    pub(super) fn opened_exercise(&self) -> Result<&ExerciseFile> {
        let opened = self.recording.marking.opened.as_ref();
        opened.ok_or_else(|| Error::new("no exercise is open: open one in the Check panel"))
    }

    /// Tells the views which program one click would mark against the open exercise.
    pub(super) fn update_program_to_mark(&mut self) {
        let names = self.names_to_mark(LabId::Program);
        let opened = self.recording.opened.as_ref();
        let marking = &self.recording.marking;
        let is_shown = self.shows_opened_program()
            && names == opened.map(|it| &it.names[..])
            && marking.latest == Some(LabId::Program);
        let exercise = marking.opened.as_ref().filter(|_| is_shown);
        self.ui_state.exercise.program = names.and_then(<[File]>::first).map(File::name);
        self.status.exercise_to_mark = exercise.map(|it| it.exercise.title.clone());
    }

    pub(super) fn open_exercise(&mut self, name: File, work: Option<Work>) {
        self.recording.marking.after_reading = work;
        self.jobs.start_modal("Opening", async move |_| {
            let read = ExerciseFile::read(&name)?;
            Ok(JobResult::ExerciseRead(Box::new(read)))
        });
    }

    /// The lecturer may have edited the file, and what it now holds decides whether to ask first.
    pub(super) fn read_exercise_again_for(&mut self, work: Work) {
        match self.opened_exercise() {
            Ok(opened) => self.open_exercise(opened.path.clone(), Some(work)),
            Err(error) => self.warn(&error),
        }
    }

    pub(in crate::app) fn handle_read_exercise(&mut self, file: ExerciseFile) {
        match self.recording.marking.after_reading.take() {
            Some(work) => {
                self.keep_exercise(file);
                self.ask_to_run(work);
            }
            None => self.show_exercise(file),
        }
    }

    pub(super) fn show_exercise(&mut self, file: ExerciseFile) {
        self.keep_exercise(file);
        self.recording.marking.latest = Some(LabId::Program);
        self.status.notice = None;
        self.show_checklist(LabId::Program);
        self.ui_state.exercise.shows_draft = false;
        self.ui_state.check.hide_marks();
    }

    fn keep_exercise(&mut self, file: ExerciseFile) {
        let marking = &mut self.recording.marking;
        let is_same = marking.opened.as_ref().is_some_and(|earlier| {
            earlier.path == file.path && earlier.exercise.name == file.exercise.name
        });
        if !is_same {
            marking.forget(LabId::Program);
            std::mem::take(self.ui_state.check_of(LabId::Program));
        }
        self.ui_state.exercise.opened = Some(file.summary());
        marking.opened = Some(file);
    }
}
