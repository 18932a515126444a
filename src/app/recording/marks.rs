//! Marks a program or a class from the window, and replays a broken rule in the Your code lab.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::consent::{Pending, Work};
use crate::app::App;
use crate::app::exercise_file::ExerciseFile;
use crate::app::jobs::{JobResult, MarkingResult, MarkingTarget};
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
    /// The exercise of the Your code tab.
    pub opened: Option<ExerciseFile>,
    /// The work that waits for that exercise to be read again.
    pub after_reading: Option<Work>,
}

impl Marking {
    /// Call when the lab's exercise is replaced.
    pub(super) fn forget(&mut self, lab: LabId) {
        self.names.remove(&lab);
        self.rubrics.remove(&lab);
    }

    /// Makes the program that has just been opened in Your code the one to mark there.
    pub(super) fn prefer_opened_program(&mut self) {
        self.names.remove(&LabId::Program);
    }
}

impl App {
    fn rubric(&self, lab: LabId) -> Option<Rubric> {
        self.recording.marking.rubrics.get(&lab).cloned()
    }

    fn class_store(&self) -> Result<ClassStore> {
        let lab = self.document.workbench.lab;
        let (root, exercise) = (&self.marks_folder, self.exercise_for(lab)?);
        Ok(match self.target(lab).exercise {
            Some(path) => ClassStore::of_file(root, exercise, &path),
            None => ClassStore::new(root, exercise),
        })
    }

    fn exercise_for(&self, lab: LabId) -> Result<Exercise> {
        if lab == LabId::Program {
            return Ok(self.opened_exercise()?.exercise.clone());
        }
        Exercise::for_lab(lab).ok_or_else(|| Error::new("this lab has no exercise to mark"))
    }

    fn target(&self, lab: LabId) -> MarkingTarget {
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
        let advice = match self.names_to_mark(lab) {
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
        match (purpose, files.len()) {
            (FilePurpose::MarkProgram, _) => self.mark(lab, Work::Own(lab, files)),
            (FilePurpose::Solution, _) => self.ask_to_draft(files),
            (FilePurpose::Exercise, _) => self.open_exercise(files.remove(0), None),
            (FilePurpose::MarkClass, 1) => self.mark(lab, Work::Class(files.remove(0), None)),
            (FilePurpose::SaveExercise, 1) => {
                if let Err(error) = self.save_draft(Folder::named(files.remove(0))) {
                    self.fail(&error);
                }
            }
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
        let target = self.target(lab);
        let marked = if lab == LabId::Program && !self.ui_state.shows_exercises() {
            self.recording.marking.latest
        } else {
            Some(lab)
        };
        match request {
            MarkRequest::Again => self.mark_again(marked.unwrap_or(lab)),
            MarkRequest::Checklist => {
                let lab = marked.unwrap_or(lab);
                let was_viewing_student = self.set_aside.is_some();
                self.show_checklist(lab);
                self.ui_state.check.return_to_marks(was_viewing_student);
            }
            MarkRequest::Replay(task) => {
                self.recording.marking.latest = marked;
                self.ask_to_run(match self.ui_state.check.class() {
                    Some(_) => Work::StudentsReplay(task),
                    None => Work::Replay(task),
                });
            }
            MarkRequest::ListClasses => {
                let store = self.class_store();
                self.jobs.start_in_background(async move |progress| {
                    let classes = store?.classes(progress)?;
                    Ok(job_result(target, MarkingResult::StoredClasses(classes)))
                });
            }
            MarkRequest::ShowClass(path) => {
                let store = self.class_store();
                self.jobs.start_modal("Opening", async move |progress| {
                    let class = store?.open(&path, progress)?.class();
                    Ok(job_result(target, MarkingResult::Class(class)))
                });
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
            Work::Draft(solution) => return self.start_draft(solution),
            Work::OnDraft(request) => self.work_on_draft(request),
            Work::OnExercise(request) => self.work_on_exercise(request),
        };
        if let Err(error) = started {
            self.fail(&error);
        }
    }

    fn mark_own(&mut self, lab: LabId, names: Vec<File>) -> Result {
        let exercise = self
            .exercise_for(lab)?
            .with_rubric(self.rubric(lab).as_ref());
        let target = self.target(lab);
        let recorder = Arc::clone(&self.recording.recorder);
        self.recording.has_shown_sandbox_notice = true;
        self.jobs.start_modal("Marking", async move |progress| {
            let mut recorder = recorder.lock().unwrap_or_else(PoisonError::into_inner);
            let marks =
                SingleProgram::open(&names, &exercise)?.mark(&exercise, &mut recorder, progress)?;
            Ok(job_result(
                target,
                MarkingResult::Own(Box::new(marks), names),
            ))
        });
        Ok(())
    }

    fn mark_class(&mut self, name: File, folders: Option<Folders>) -> Result {
        let lab = self.document.workbench.lab;
        let (rubric, store) = (self.rubric(lab), self.class_store()?);
        let target = self.target(lab);
        self.jobs
            .start_modal("Marking the class", async move |progress| {
                let class = Class::open(&name, folders)?;
                if let Some(question) = class.question {
                    return Ok(job_result(target, MarkingResult::Ambiguous(name, question)));
                }
                let mut gradebook = store.open(&class.info.path, progress)?;
                rubric.iter().try_for_each(|it| gradebook.set_rubric(it))?;
                let exercise = store.exercise.clone().with_rubric(rubric.as_ref());
                let marks = mark_into(gradebook, &class, &exercise, progress)?;
                Ok(job_result(target, MarkingResult::Class(marks)))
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
        let (target, store) = (
            self.target(self.document.workbench.lab),
            self.class_store()?,
        );
        let path = self.current_class_path()?;
        self.jobs.start_modal("Scoring", async move |progress| {
            let rubric = Rubric::read(&store.exercise, &file)?;
            let mut gradebook = store.open(&path, progress)?;
            gradebook.set_rubric(&rubric)?;
            let class = gradebook.class();
            Ok(job_result(target, MarkingResult::Rescored(class, rubric)))
        });
        Ok(())
    }

    pub(in crate::app) fn handle_marking_result(
        &mut self,
        target: &MarkingTarget,
        marked: MarkingResult,
    ) {
        let lab = target.lab;
        if *target != self.target(lab) {
            return;
        }
        if !matches!(
            marked,
            MarkingResult::StoredClasses(_) | MarkingResult::Ambiguous(..)
        ) {
            self.recording.marking.latest = Some(lab);
            self.show_checklist(lab);
            self.ui_state.exercise.shows_draft &= lab != LabId::Program;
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

    pub(super) fn show_checklist(&mut self, lab: LabId) {
        self.return_to_own_document();
        if let Err(error) = self.document.workbench.execute(Command::ShowLab(lab)) {
            self.fail(&error);
        }
        self.ui_state.follow(&self.document.workbench);
        self.ui_state.open_check_panel();
    }
}

fn job_result(target: MarkingTarget, marked: MarkingResult) -> JobResult {
    JobResult::Marked(target, Box::new(marked))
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
