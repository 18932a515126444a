//! Asks before running a program that the user did not open, or running one with no sandbox.

use std::sync::Arc;

use crate::app::App;
use crate::app::question::{Question, Reply};
use crate::grading::Folders;
use crate::grading::gradebook::Substitute;
use crate::labs::LabId;
use crate::labs::program::RecordingTask;
use crate::platform::{File, Folder};
use crate::runner::no_sandbox_notice;
use crate::trace::Sources;
use crate::views::request::{ClassExport, ExerciseRequest};

/// The action that is waiting for the user's answer.
pub(super) enum Pending {
    Files(Vec<File>),
    Edit(Edit),
    RecordingTask(Box<RecordingTask>),
    Marking(Work),
    /// A class whose folders could be students or sections, with the text that explains this.
    Folders(File, String),
    /// A solution whose draft would replace one that the user has edited.
    ReplaceDraft(Vec<File>),
}

/// A program from the editor, and the one that it is an edit of.
pub(super) struct Edit {
    pub sources: Arc<Sources>,
    pub base: Option<Arc<Sources>>,
}

/// A job that runs submissions or an exercise's solution.
pub(super) enum Work {
    Own(LabId, Vec<File>),
    Class(File, Option<Folders>),
    /// Records a replay that shows the user's own program breaking a rule.
    Replay(Box<RecordingTask>),
    StudentsReplay(Box<RecordingTask>),
    /// Marks another program for a student of the open class.
    Substitute(usize, Substitute),
    /// Copies the open gradebook to a folder, and records its replays.
    SaveGradebook(Folder),
    Export(ClassExport),
    /// Drafts an exercise from this solution.
    Draft(Vec<File>),
    OnDraft(ExerciseRequest),
    OnExercise(ExerciseRequest),
}

impl App {
    /// Whether the work runs the solution of an opened exercise, which may have come from anyone.
    pub(super) fn runs_exercise(&self, work: &Work) -> bool {
        let lab = match work {
            Work::Own(lab, _) => *lab,
            Work::OnExercise(_) => self.document.workbench.lab,
            Work::Class(..) => {
                return self
                    .class_target()
                    .is_ok_and(|it| it.exercise.has_programs());
            }
            Work::Substitute(..) | Work::Export(ClassExport::Autograder) => {
                let class = self.ui_state.marking.shown_class();
                return class.is_some_and(|it| it.review.has_exercise_file());
            }
            _ => return false,
        };
        lab == LabId::Program
            && self
                .opened_exercise()
                .is_ok_and(|it| it.exercise.has_programs())
    }

    pub(in crate::app) fn ask_before_running(&mut self) {
        let confinement = no_sandbox_notice().unwrap_or_else(|| {
            "It will run in a sandbox, with no network and none of your files.".to_owned()
        });
        let question = match &self.recording.pending {
            None => return,
            Some(Pending::Folders(_, text)) => Question {
                title: "What are its folders?",
                text,
                replies: &[
                    ("Cancel", Reply::Cancel),
                    ("Each is one student", Reply::GoAhead),
                    ("Each is a section", Reply::Otherwise),
                ],
            },
            Some(Pending::ReplaceDraft(_)) => Question {
                title: "Replace your draft?",
                text: "You have edited the draft of another exercise, and have not saved it.",
                replies: &[("Cancel", Reply::Cancel), ("Replace", Reply::GoAhead)],
            },
            Some(Pending::Marking(work)) if self.runs_exercise(work) => Question {
                title: "Run this exercise with no sandbox?",
                text: &format!(
                    "{confinement} The exercise has a solution of its own, which will run. Go on only if you trust it, and every program that you are marking."
                ),
                replies: &[("Cancel", Reply::Cancel), ("Run", Reply::GoAhead)],
            },
            Some(Pending::Marking(
                Work::Class(..)
                | Work::Substitute(..)
                | Work::SaveGradebook(_)
                | Work::Export(_)
                | Work::Replay(_)
                | Work::StudentsReplay(_),
            )) => Question {
                title: "Run students' programs with no sandbox?",
                text: &format!("{confinement} Go on only if you trust them all."),
                replies: &[("Cancel", Reply::Cancel), ("Run", Reply::GoAhead)],
            },
            Some(Pending::Files(_) | Pending::Edit(_) | Pending::Marking(_)) => Question {
                title: "Run this program?",
                text: &confinement,
                replies: &[("Run", Reply::GoAhead), ("Cancel", Reply::Cancel)],
            },
            Some(Pending::RecordingTask(_)) => Question {
                title: "Run the program in this replay?",
                text: &format!(
                    "To go on from here, steplab must build and run the source that came with the replay. {confinement}"
                ),
                replies: &[("Cancel", Reply::Cancel), ("Run", Reply::GoAhead)],
            },
        };
        let Some(reply) = question.show(&self.ctx) else {
            return;
        };
        self.ctx.request_repaint();
        match self
            .recording
            .pending
            .take()
            .filter(|_| reply != Reply::Cancel)
        {
            Some(Pending::Files(names)) => {
                self.recording.has_shown_sandbox_notice = true;
                self.record_files(names);
            }
            Some(Pending::Edit(edit)) => {
                self.recording.has_shown_sandbox_notice = true;
                self.start_recording_edit(edit);
            }
            Some(Pending::RecordingTask(task)) => {
                let sources = self.program().sources().cloned();
                self.recording.allowed.extend(sources);
                self.start_task(*task);
            }
            Some(Pending::Marking(work)) => self.start_marking(work),
            Some(Pending::ReplaceDraft(solution)) => self.ask_to_run(Work::Draft(solution)),
            Some(Pending::Folders(name, _)) => {
                let folders = match reply {
                    Reply::Otherwise => Folders::Sections,
                    _ => Folders::Students,
                };
                self.start_marking(Work::Class(name, Some(folders)));
            }
            None => {}
        }
    }
}
