//! Marks a program or a class from the window, and replays a broken rule in the Your code lab.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::consent::{Pending, Work};
use crate::app::App;
use crate::app::jobs::{JobResult, MarkingResult};
use crate::grading::marks::ClassMarks;
use crate::grading::{
    Class, ClassStore, Exercise, Folders, Gradebook, Replays, Rubric, SingleProgram,
    for_each_student,
};
use crate::labs::LabId;
use crate::labs::program::RecordingTask;
use crate::platform::process::why_no_sandbox;
use crate::platform::{File, Folder, Progress};
use crate::runner::load_program;
use crate::sim::{Error, Result, refuse};
use crate::views::request::{FilePurpose, MarkRequest};
use crate::views::shell::Tone;
use crate::workbench::Command;

#[derive(Default)]
pub(super) struct Marking {
    /// The files of the user's own program, for each lab.
    names: HashMap<LabId, Vec<File>>,
    rubrics: HashMap<LabId, Rubric>,
    /// The lab that was marked last, or from whose checklist a replay was last opened.
    pub latest: Option<LabId>,
}

impl App {
    fn rubric(&self, lab: LabId) -> Option<Rubric> {
        self.recording.marking.rubrics.get(&lab).cloned()
    }

    fn class_store(&self) -> Result<ClassStore> {
        let exercise = exercise_for(self.document.workbench.lab)?;
        Ok(ClassStore::new(&self.marks_folder, exercise))
    }

    pub(in crate::app) fn mark_with_files(&mut self, purpose: FilePurpose, mut files: Vec<File>) {
        let lab = self.document.workbench.lab;
        match (purpose, files.len()) {
            (FilePurpose::MarkProgram, _) => self.ask_to_run(Work::Own(lab, files)),
            (FilePurpose::MarkClass, 1) => self.ask_to_run(Work::Class(files.remove(0), None)),
            (FilePurpose::Feedback, 1) => {
                self.ask_to_run(Work::Feedback(Folder::named(files.remove(0))));
            }
            (FilePurpose::Rubric, 1) => {
                if let Err(error) = self.rescore(files.remove(0)) {
                    self.fail(&error);
                }
            }
            _ => self.notify(Tone::Warning, "give one folder or zip at a time".to_owned()),
        }
    }

    pub(in crate::app) fn handle_mark_request(&mut self, request: MarkRequest) {
        let lab = self.document.workbench.lab;
        let marking = &mut self.recording.marking;
        let marked = if lab == LabId::Program {
            marking.latest
        } else {
            Some(lab)
        };
        match request {
            MarkRequest::Again => match marked
                .and_then(|lab| Some((lab, marking.names.get(&lab)?.clone())))
            {
                Some((lab, names)) => self.ask_to_run(Work::Own(lab, names)),
                None => self.notify(
                    Tone::Warning,
                    "no program has been marked here yet: choose one in an exercise's Check panel"
                        .to_owned(),
                ),
            },
            MarkRequest::Checklist => {
                let lab = marked.unwrap_or(lab);
                let was_viewing_student = self.set_aside.is_some();
                self.show_checklist(lab);
                self.ui_state.check.return_to_marks(was_viewing_student);
            }
            MarkRequest::Replay(task) => {
                marking.latest = marked;
                self.ask_to_run(match self.ui_state.check.class() {
                    Some(_) => Work::StudentsReplay(task),
                    None => Work::Replay(task),
                });
            }
            MarkRequest::ListClasses => {
                let store = self.class_store();
                self.jobs.start_in_background(async move |progress| {
                    let classes = store?.classes(progress)?;
                    Ok(job_result(lab, MarkingResult::StoredClasses(classes)))
                });
            }
            MarkRequest::ShowClass(path) => {
                let store = self.class_store();
                self.jobs.start_modal("Opening", async move |progress| {
                    let class = store?.open(&path, progress)?.class();
                    Ok(job_result(lab, MarkingResult::Class(class)))
                });
            }
        }
    }

    /// With no sandbox, asks once for the user's own programs, and each time for a class.
    fn ask_to_run(&mut self, work: Work) {
        let has_consent = match &work {
            Work::Own(..) => self.recording.has_shown_sandbox_notice,
            Work::Replay(task) | Work::StudentsReplay(task) => task
                .program()
                .is_ok_and(|(sources, _)| self.recording.allowed.contains(sources)),
            Work::Class(..) | Work::Feedback(_) => false,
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
            Work::Feedback(folder) => self.save_feedback(folder),
        };
        if let Err(error) = started {
            self.fail(&error);
        }
    }

    fn mark_own(&mut self, lab: LabId, names: Vec<File>) -> Result {
        let exercise = exercise_for(lab)?.with_rubric(self.rubric(lab).as_ref());
        let recorder = Arc::clone(&self.recording.recorder);
        self.recording.has_shown_sandbox_notice = true;
        self.jobs.start_modal("Marking", async move |progress| {
            let mut recorder = recorder.lock().unwrap_or_else(PoisonError::into_inner);
            let marks =
                SingleProgram::open(&names, &exercise)?.mark(&exercise, &mut recorder, progress)?;
            Ok(job_result(lab, MarkingResult::Own(Box::new(marks), names)))
        });
        Ok(())
    }

    fn mark_class(&mut self, name: File, folders: Option<Folders>) -> Result {
        let lab = self.document.workbench.lab;
        let (rubric, store) = (self.rubric(lab), self.class_store()?);
        self.jobs
            .start_modal("Marking the class", async move |progress| {
                let class = Class::open(&name, folders)?;
                if let Some(question) = class.question {
                    return Ok(job_result(lab, MarkingResult::Ambiguous(name, question)));
                }
                let mut gradebook = store.open(&class.info.path, progress)?;
                rubric.iter().try_for_each(|it| gradebook.set_rubric(it))?;
                let exercise = store.exercise.clone().with_rubric(rubric.as_ref());
                let marks = mark_into(gradebook, &class, &exercise, progress)?;
                Ok(job_result(lab, MarkingResult::Class(marks)))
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
        let names = self
            .recording
            .marking
            .latest
            .and_then(|lab| self.recording.marking.names.get(&lab))
            .cloned();
        let record = self.recording.worker();
        self.jobs.start_modal("Recording", async move |progress| {
            // Load the user's files too, so that Record again can notice when they change.
            let opened = names
                .and_then(|names| load_program(&names).ok())
                .filter(|opened| opened.sources == sources);
            Ok(JobResult::Recorded {
                addition: record(&task, progress)?,
                opened,
            })
        });
        Ok(())
    }

    /// The path of the class that the Check panel shows.
    fn current_class_path(&self) -> Result<String> {
        match self.ui_state.check.class() {
            Some(class) => Ok(class.info.path.clone()),
            None => refuse!("no class is shown"),
        }
    }

    fn save_feedback(&mut self, folder: Folder) -> Result {
        let (store, path) = (self.class_store()?, self.current_class_path()?);
        self.jobs
            .start_modal("Recording the feedback", async move |progress| {
                let stored = store.open(&path, progress)?;
                let (class, rubric) = (stored.class(), stored.rubric().cloned());
                drop(stored);
                let mut gradebook = Gradebook::open(&folder, &store.exercise, progress)?;
                rubric.iter().try_for_each(|it| gradebook.set_rubric(it))?;
                let notices = write_feedback(gradebook, &class, progress)?;
                Ok(JobResult::Written(
                    format!("{folder}. {}", notices.join(" ")).trim().to_owned(),
                ))
            });
        Ok(())
    }

    fn rescore(&mut self, file: File) -> Result {
        let (lab, store) = (self.document.workbench.lab, self.class_store()?);
        let path = self.current_class_path()?;
        self.jobs.start_modal("Scoring", async move |progress| {
            let rubric = Rubric::read(&store.exercise, &file)?;
            let mut gradebook = store.open(&path, progress)?;
            gradebook.set_rubric(&rubric)?;
            let class = gradebook.class();
            Ok(job_result(lab, MarkingResult::Rescored(class, rubric)))
        });
        Ok(())
    }

    pub(in crate::app) fn handle_marking_result(&mut self, lab: LabId, marked: MarkingResult) {
        if !matches!(
            marked,
            MarkingResult::StoredClasses(_) | MarkingResult::Ambiguous(..)
        ) {
            self.recording.marking.latest = Some(lab);
            self.show_checklist(lab);
        }
        let check = self.ui_state.check_of(lab);
        let marking = &mut self.recording.marking;
        match marked {
            MarkingResult::StoredClasses(classes) => check.offer_classes(classes),
            MarkingResult::Ambiguous(name, question) => {
                self.recording.pending = Some(Pending::Folders(name, question));
            }
            MarkingResult::Class(class) => {
                check.show_class(class);
                // After Cancel, the dialog that chose the class is still open.
                self.file_dialog
                    .take_if(|dialog| dialog.purpose == FilePurpose::MarkClass);
            }
            MarkingResult::Rescored(class, rubric) => {
                check.show_class(class);
                marking.rubrics.insert(lab, rubric);
            }
            MarkingResult::Own(marks, names) => {
                self.recording.allowed.extend(marks.sources.clone());
                check.show_own(*marks);
                marking.names.insert(lab, names);
            }
        }
    }

    fn show_checklist(&mut self, lab: LabId) {
        self.return_to_own_document();
        if let Err(error) = self.document.workbench.execute(Command::ShowLab(lab)) {
            self.fail(&error);
        }
        self.ui_state.follow(&self.document.workbench);
        self.ui_state.open_check_panel();
    }
}

fn exercise_for(lab: LabId) -> Result<Exercise> {
    Exercise::for_lab(lab).ok_or_else(|| Error::new("this lab has no exercise to mark"))
}

fn job_result(lab: LabId, marked: MarkingResult) -> JobResult {
    JobResult::Marked(lab, Box::new(marked))
}

/// If the user cancels, this still returns the students who were already marked.
fn mark_into(
    mut gradebook: Gradebook,
    class: &Class,
    exercise: &Exercise,
    progress: &Progress,
) -> Result<ClassMarks> {
    let rows = gradebook.rows_for(&class.info, class.students())?;
    let shared = Mutex::new(&mut gradebook);
    let result = class.mark(exercise, progress, |index, mut marks, _| {
        let mut gradebook = shared.lock().unwrap_or_else(PoisonError::into_inner);
        gradebook.put(&rows[index], &mut marks, Replays::default())
    });
    gradebook.commit()?;
    match result {
        Err(error) if !error.is_cancellation() || gradebook.student_count() == 0 => Err(error),
        _ => Ok(gradebook.class()),
    }
}

/// Returns notices for the user about files that were already in the folder.
fn write_feedback(
    mut gradebook: Gradebook,
    class: &ClassMarks,
    progress: &Progress,
) -> Result<Vec<String>> {
    let students = class.students.iter().filter(|it| !it.submission.is_stale);
    let students: Vec<_> = students.collect();
    let names = students
        .iter()
        .map(|it| (it.student.as_str(), &it.submission));
    let rows = gradebook.rows_for(&class.info, names)?;
    let shared = Mutex::new(&mut gradebook);
    let result = for_each_student(students.len(), progress, |index, recorder| {
        let replays = Replays::record(students[index], recorder, progress)?;
        let mut gradebook = shared.lock().unwrap_or_else(PoisonError::into_inner);
        gradebook.put(&rows[index], &mut students[index].clone(), replays)
    });
    gradebook.commit().and(result)?;
    Ok(gradebook.notices())
}
