//! Marks the user's own program from the window, and replays a broken rule in the Your code lab.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError};

use super::consent::{Pending, Work};
use crate::app::App;
use crate::app::exercise_file::ExerciseFile;
use crate::app::jobs::{JobResult, MarkingTarget};
use crate::app::source_origin::SourceOrigin;
use crate::grading::marks::Marks;
use crate::grading::{Exercise, SingleProgram};
use crate::labs::LabId;
use crate::labs::program::RecordingTask;
use crate::platform::process::why_no_sandbox;
use crate::platform::{File, Folder};
use crate::runner::load_with_data;
use crate::sim::{Error, Result};
use crate::views::request::{FilePurpose, MarkRequest};
use crate::views::shell::{Screen, Tone};
use crate::workbench::Command;

#[derive(Default)]
pub(super) struct Marking {
    /// The files of the user's own program, for each lab.
    names: HashMap<LabId, Vec<File>>,
    /// The lab that was marked last, or from whose checklist a replay was last opened.
    pub latest: Option<LabId>,
    /// The exercise of the Your code tab.
    pub opened: Option<ExerciseFile>,
    /// The work that waits for that exercise to be read again.
    pub after_reading: Option<Work>,
}

impl Marking {
    /// Call when the lab's exercise is replaced.
    pub(super) fn forget(&mut self, lab: LabId) {
        self.names.remove(&lab);
    }

    /// Makes the program that has just been opened in Your code the one to mark there.
    pub(super) fn prefer_opened_program(&mut self) {
        self.names.remove(&LabId::Program);
    }
}

impl App {
    pub(super) fn exercise_for(&self, lab: LabId) -> Result<Exercise> {
        if lab == LabId::Program {
            return Ok(self.opened_exercise()?.exercise.clone());
        }
        Exercise::for_lab(lab).ok_or_else(|| Error::new("this lab has no exercise to mark"))
    }

    pub(super) fn target(&self, lab: LabId) -> MarkingTarget {
        let opened = self
            .opened_exercise()
            .ok()
            .filter(|_| lab == LabId::Program);
        let exercise = opened.map(|it| it.path.clone());
        MarkingTarget { lab, exercise }
    }

    /// The program that was last marked in the lab. In Your code, it may also be the one that is open.
    pub(super) fn names_to_mark(&self, lab: LabId) -> Option<&[File]> {
        let opened = || {
            let opened = self.recording.opened.as_ref()?;
            (lab == LabId::Program && self.shows_opened_program()).then_some(&opened.names)
        };
        let names = self.recording.marking.names.get(&lab).or_else(opened)?;
        Some(names)
    }

    fn mark(&mut self, lab: LabId, work: Work) {
        if lab == LabId::Program {
            self.read_exercise_again_for(work);
        } else {
            self.ask_to_run(work);
        }
    }

    fn mark_again(&mut self, lab: LabId) {
        let workbench = &self.document.workbench;
        let on_disk = self.recording.opened.as_ref().map(|it| &it.sources.files);
        let is_unsaved = match workbench.shown_program_draft() {
            Some(draft) => Some(&draft.sources.files) != on_disk,
            None => self.shows_unsaved_source(),
        };
        let advice = match self.names_to_mark(lab) {
            _ if is_unsaved && workbench.lab == LabId::Program => {
                "marking reads your files, so press Save file first"
            }
            Some(names) => return self.mark(lab, Work::Own(lab, names.to_vec())),
            None if self.target(lab).exercise.is_some() => {
                "no program is open from its files: choose one in the Check panel"
            }
            None => "no program has been marked here yet: choose one in an exercise's Check panel",
        };
        self.notify(Tone::Warning, advice.to_owned());
    }

    pub(in crate::app) fn mark_with_files(&mut self, purpose: FilePurpose, mut files: Vec<File>) {
        let lab = self.document.workbench.lab;
        let is_marking_screen = self.ui_state.chosen_screen == Screen::Marking;
        let result = match (purpose, files.len()) {
            (FilePurpose::MarkProgram, _) => return self.mark(lab, Work::Own(lab, files)),
            (FilePurpose::Solution, _) => return self.ask_to_draft(files),
            (FilePurpose::Exercise, _) => return self.open_exercise(files.remove(0), None),
            (FilePurpose::MarkClass, 1) if !is_marking_screen => {
                return self.mark(lab, Work::Class(files.remove(0), None));
            }
            (FilePurpose::SaveExercise, 1) => self.save_draft(Folder::named(files.remove(0))),
            (_, 1) => self.use_file_for_class(purpose, files.remove(0)),
            _ => return self.notify(Tone::Warning, "give one folder or zip at a time".to_owned()),
        };
        if let Err(error) = result {
            self.fail(&error);
        }
    }

    pub(in crate::app) fn handle_mark_request(&mut self, request: MarkRequest) {
        let lab = self.document.workbench.lab;
        let marked = if lab == LabId::Program && !self.ui_state.shows_exercises() {
            self.recording.marking.latest
        } else {
            Some(lab)
        };
        match request {
            MarkRequest::Again | MarkRequest::Checklist if self.set_aside.is_some() => {
                self.return_to_class();
            }
            MarkRequest::Again => self.mark_again(marked.unwrap_or(lab)),
            MarkRequest::Checklist => {
                self.show_checklist(marked.unwrap_or(lab));
                self.ui_state.check.return_to_marks();
            }
            MarkRequest::StopSearch => self.stop_search(),
            MarkRequest::Replay(task) => {
                self.recording.marking.latest = marked;
                self.ask_to_run(Work::Replay(task));
            }
        }
    }

    /// With no sandbox, asks once for the user's own programs, and each time for a class or for an
    /// exercise's solution.
    pub(super) fn ask_to_run(&mut self, work: Work) {
        let has_consent = match &work {
            _ if self.runs_exercise(&work) => false,
            Work::Own(..) | Work::Draft(_) | Work::OnDraft(_) | Work::OnExercise(_) => {
                self.recording.has_shown_sandbox_notice
            }
            Work::Replay(task) | Work::StudentsReplay(task) => task
                .program()
                .is_ok_and(|(sources, _)| self.recording.allowed.contains(sources)),
            Work::Export(export) => !self.records_replays_for(*export),
            Work::Class(..) | Work::Substitute(..) | Work::SaveGradebook(_) => false,
        };
        if has_consent || why_no_sandbox().is_none() {
            self.start_marking(work);
        } else {
            self.file_dialog = None;
            self.recording.pending = Some(Pending::Marking(work));
        }
    }

    pub(super) fn start_marking(&mut self, work: Work) {
        let started = match work {
            Work::Own(lab, names) => self.mark_own(lab, names),
            Work::Class(name, folders) => self.mark_class(name, folders),
            Work::StudentsReplay(task) => self.open_students_replay(*task),
            Work::Replay(task) => self.open_replay(*task),
            Work::Substitute(student, substitute) => self.mark_substitute(student, substitute),
            Work::SaveGradebook(folder) => self.save_gradebook(folder),
            Work::Export(export) => self.export_class(export),
            Work::Draft(solution) => return self.start_draft(solution),
            Work::OnDraft(request) => self.work_on_draft(request),
            Work::OnExercise(request) => self.work_on_exercise(request),
        };
        if let Err(error) = started {
            self.fail(&error);
        }
    }

    fn mark_own(&mut self, lab: LabId, names: Vec<File>) -> Result {
        let exercise = self.exercise_for(lab)?;
        let target = self.target(lab);
        let recorder = Arc::clone(&self.recording.recorder);
        self.recording.has_shown_sandbox_notice = true;
        self.jobs.start_modal("Marking", async move |progress| {
            let mut recorder = recorder.lock().unwrap_or_else(PoisonError::into_inner);
            let marks =
                SingleProgram::open(&names, &exercise)?.mark(&exercise, &mut recorder, progress)?;
            Ok(JobResult::Marked(target, Box::new(marks), names))
        });
        Ok(())
    }

    fn open_students_replay(&mut self, task: RecordingTask) -> Result {
        let (sources, seed) = task.program()?;
        self.recording.allowed.push(Arc::clone(sources));
        let record = self.recording.worker();
        self.jobs.start_modal("Recording", async move |progress| {
            let addition = record(&task, progress)?;
            Ok(JobResult::RecordedForClass { addition, seed })
        });
        Ok(())
    }

    fn open_replay(&mut self, task: RecordingTask) -> Result {
        let sources = Arc::clone(task.program()?.0);
        self.recording.allowed.push(Arc::clone(&sources));
        let latest = self.recording.marking.latest;
        let names = latest
            .and_then(|lab| self.names_to_mark(lab))
            .map(<[File]>::to_vec);
        let record = self.recording.worker();
        self.jobs.start_modal("Recording", async move |progress| {
            // Load the user's files too, so that Record again can notice when they change.
            let opened = names
                .and_then(|names| load_with_data(&names, &sources.environment.arguments).ok())
                .filter(|opened| opened.sources.files == sources.files);
            Ok(JobResult::Recorded {
                addition: record(&task, progress)?,
                origin: opened.map_or(SourceOrigin::Earlier, SourceOrigin::Files),
            })
        });
        Ok(())
    }

    pub(in crate::app) fn handle_own_marks(
        &mut self,
        target: &MarkingTarget,
        marks: Marks,
        names: Vec<File>,
    ) {
        let lab = target.lab;
        if *target != self.target(lab) {
            return;
        }
        self.recording.marking.latest = Some(lab);
        self.show_checklist(lab);
        self.ui_state.exercise.shows_draft &= lab != LabId::Program;
        self.recording.allowed.extend(marks.sources.clone());
        if let Ok(exercise) = self.exercise_for(lab) {
            self.search_own_causes(self.target(lab), exercise, marks.clone());
        }
        self.ui_state.check_of(lab).show_own(marks);
        self.recording.marking.names.insert(lab, names);
    }

    pub(super) fn show_checklist(&mut self, lab: LabId) {
        self.return_to_own_document();
        if let Err(error) = self.document.workbench.execute(Command::ShowLab(lab)) {
            self.fail(&error);
        }
        self.ui_state.follow(&self.document.workbench);
        self.ui_state.open_check_panel();
    }
}
