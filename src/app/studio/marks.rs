//! Marks the user's program or a class for the window, and opens a broken rule in Your code.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, PoisonError};

use super::consent::{Pending, Work};
use crate::app::App;
use crate::app::jobs::{JobResult, Marked};
use crate::export::mark_sheet::{save_for_excel, sheet_of_marks};
use crate::labs::LabId;
use crate::labs::program::Task;
use crate::marking::{Class, FeedbackFolder, Marker, Rubric, Shelf, for_each_student};
use crate::platform::process::why_no_sandbox;
use crate::platform::{File, Folder, MayReplace, Progress};
use crate::programs::gather;
use crate::sim::{Result, refuse};
use crate::views::request::{FilePurpose, MarkRequest};
use crate::views::shell::Tone;
use crate::workbench::Command;
use crate::workbench::marks::{MARK_SHEET, Marks};

#[derive(Default)]
pub(super) struct Marking {
    /// The names of the user's own program for each lab.
    names: HashMap<LabId, Vec<File>>,
    rubrics: HashMap<LabId, Rubric>,
    /// The lab whose checklist led to Your code, or was made last.
    pub latest: Option<LabId>,
}

impl App {
    fn marker(&self, lab: LabId) -> Result<Marker> {
        let mut marker = Marker::new(lab)?;
        if let Some(rubric) = self.studio.marking.rubrics.get(&lab) {
            marker.rubric = rubric.clone();
        }
        Ok(marker)
    }

    fn shelf(&self) -> Shelf {
        Shelf::new(&self.marks_folder, self.document.workbench.lab)
    }

    pub(in crate::app) fn mark_with_files(&mut self, purpose: FilePurpose, mut files: Vec<File>) {
        let lab = self.document.workbench.lab;
        match (purpose, files.len()) {
            (FilePurpose::MarkProgram, _) => self.ask_to_run(Work::Own(lab, files)),
            (FilePurpose::MarkClass, 1) => self.ask_to_run(Work::Class(files.remove(0))),
            (FilePurpose::Feedback, 1) => {
                self.ask_to_run(Work::Feedback(Folder::named(files.remove(0))));
            }
            (FilePurpose::Rubric, 1) => self.rescore(files.remove(0)),
            _ => self.notify(Tone::Warning, "give one folder or zip at a time".to_owned()),
        }
    }

    pub(in crate::app) fn carry_out_marking(&mut self, request: MarkRequest) {
        let lab = self.document.workbench.lab;
        let marking = &mut self.studio.marking;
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
            MarkRequest::Checklist => self.show_checklist(marked.unwrap_or(lab)),
            MarkRequest::Replay(task) => {
                marking.latest = marked;
                self.ask_to_run(Work::Replay(task));
            }
            MarkRequest::StoredClass => {
                let store = self.shelf();
                self.jobs.start_in_background(async move |_| {
                    Ok(JobResult::Marked(
                        lab,
                        store.load()?.map(Marked::Stored).map(Box::new),
                    ))
                });
            }
        }
    }

    /// With no sandbox, the user's own program gets one notice, and other people's a question each time.
    fn ask_to_run(&mut self, work: Work) {
        let is_agreed = match &work {
            Work::Own(..) => self.studio.has_given_notice,
            Work::Replay(task) => task
                .program()
                .is_ok_and(|(sources, _)| self.studio.allowed.contains(sources)),
            Work::Class(_) | Work::Feedback(_) => false,
        };
        if is_agreed || why_no_sandbox().is_none() {
            self.start_marking(work);
        } else {
            self.file_dialog = None;
            self.studio.pending = Some(Pending::Marking(work));
        }
    }

    pub(super) fn start_marking(&mut self, work: Work) {
        let started = match work {
            Work::Own(lab, names) => self.mark_own(lab, names),
            Work::Class(name) => self.mark_class(name),
            Work::Replay(task) => self.open_replay(*task),
            Work::Feedback(folder) => self.save_feedback(folder),
        };
        if let Err(error) = started {
            self.fail(&error);
        }
    }

    fn mark_own(&mut self, lab: LabId, names: Vec<File>) -> Result {
        let (marker, recorder) = (self.marker(lab)?, Arc::clone(&self.studio.recorder));
        self.studio.has_given_notice = true;
        self.jobs.start_modal("Marking", async move |progress| {
            let mut recorder = recorder.lock().unwrap_or_else(PoisonError::into_inner);
            let marks = marker.mark(&marker.entry_of(&names)?, &mut recorder, progress)?;
            Ok(JobResult::Marked(
                lab,
                Some(Box::new(Marked::Own(marks, names))),
            ))
        });
        Ok(())
    }

    /// After Cancel it still hands back those that it has marked.
    fn mark_class(&mut self, name: File) -> Result {
        let (marker, store) = (self.marker(self.document.workbench.lab)?, self.shelf());
        self.jobs
            .start_modal("Marking the class", async move |progress| {
                let class = Class::open(&name)?;
                let (title, size) = (name.resolved().name(), class.students().len());
                // The class before stays until there is something to take its place.
                let cleared = OnceLock::new();
                let outcome = class.mark(&marker, progress, |index, marks, _| {
                    cleared.get_or_init(|| store.clear()).clone()?;
                    store.put(&title, index, size, &marks)
                });
                if let Err(error) = outcome
                    && !(error.is_cancellation() && cleared.get().is_some())
                {
                    return Err(error);
                }
                Ok(JobResult::Marked(
                    marker.lab,
                    store.load()?.map(Marked::Class).map(Box::new),
                ))
            });
        Ok(())
    }

    fn open_replay(&mut self, task: Task) -> Result {
        let sources = Arc::clone(task.program()?.0);
        self.studio.allowed.push(Arc::clone(&sources));
        let names = self
            .studio
            .marking
            .latest
            .and_then(|lab| self.studio.marking.names.get(&lab))
            .cloned();
        let record = self.studio.worker();
        self.jobs.start_modal("Recording", async move |progress| {
            // The user's own files are watched from here on, for Record again.
            let opened = names
                .and_then(|names| gather(&names).ok())
                .filter(|opened| opened.sources == sources);
            Ok(JobResult::Recorded {
                addition: record(&task, progress)?,
                opened,
            })
        });
        Ok(())
    }

    fn save_feedback(&mut self, folder: Folder) -> Result {
        let lab = self.document.workbench.lab;
        let Some(class) = self.ui_state.check.class().cloned() else {
            refuse!("there is no class on show");
        };
        self.jobs
            .start_modal("Recording the feedback", async move |progress| {
                write_feedback(&class.students, lab, &folder, progress)?;
                Ok(JobResult::Written(folder.to_string()))
            });
        Ok(())
    }

    fn rescore(&mut self, file: File) {
        let (lab, store) = (self.document.workbench.lab, self.shelf());
        self.jobs.start_modal("Scoring", async move |_| {
            let rubric = Rubric::read(lab, &file)?;
            let class = store.rescore(&rubric)?;
            Ok(JobResult::Marked(
                lab,
                class.map(|class| Box::new(Marked::Rescored(class, rubric))),
            ))
        });
    }

    pub(in crate::app) fn take_in_marks(&mut self, lab: LabId, marked: Marked) {
        let check = self.ui_state.check_of(lab);
        let marking = &mut self.studio.marking;
        match marked {
            Marked::Stored(class) => return check.offer_class(class),
            Marked::Class(class) => {
                check.show_class(class);
                // After Cancel, the dialog that chose the class is still open.
                self.file_dialog
                    .take_if(|dialog| dialog.purpose == FilePurpose::MarkClass);
            }
            Marked::Rescored(class, rubric) => {
                check.show_class(class);
                marking.rubrics.insert(lab, rubric);
            }
            Marked::Own(marks, names) => {
                self.studio.allowed.extend(marks.sources.clone());
                check.show_own(marks);
                marking.names.insert(lab, names);
            }
        }
        marking.latest = Some(lab);
        self.show_checklist(lab);
    }

    fn show_checklist(&mut self, lab: LabId) {
        if let Err(error) = self.document.workbench.execute(Command::ShowLab(lab)) {
            self.fail(&error);
        }
        self.ui_state.follow(&self.document.workbench);
        self.ui_state.open_check_panel();
    }
}

/// The folder must be new, because a marker may have added to the feedback in an old one.
fn write_feedback(students: &[Marks], lab: LabId, folder: &Folder, progress: &Progress) -> Result {
    if !folder.entries().is_empty() {
        refuse!("{folder} holds files already: type the name of a new folder");
    }
    let feedback = FeedbackFolder::create(
        folder.clone(),
        lab,
        students.iter().map(|marks| marks.student.as_str()),
    )?;
    let sheet = sheet_of_marks(students)?;
    save_for_excel(&sheet, &folder.file(MARK_SHEET), MayReplace::Nothing)?;
    for_each_student(students.len(), progress, |index, recorder| {
        feedback.write(index, &students[index], recorder, progress)
    })
    .map(drop)
}
