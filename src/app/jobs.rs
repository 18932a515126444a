//! Tracks the running jobs, and defines the results that they return.

use std::time::Duration;

use egui::Context;

use super::document::Saved;
use super::origin::IncomingWorkbench;
use super::output::Conflict;
use super::source_file::SourceToSave;
use crate::grading::marks::Marks;
use crate::platform::{File, Job, JobRunner, Progress};
use crate::sim::Result;
use crate::views::request::FilePurpose;
#[cfg(not(target_arch = "wasm32"))]
use crate::views::shell::exercise_state::{DraftForm, DraftTexts, Outcome};
use crate::views::shell::{JobStatus, Recent};
use crate::workbench::Workbench;

/// How often the progress bar moves.
pub(super) const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);
/// A job that ends sooner than this never shows its progress.
const PROGRESS_DELAY_SECONDS: f64 = 0.05;
const EXIT_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) enum JobResult {
    Opened(Box<IncomingWorkbench>),
    /// The same workbench, after a command that took a while.
    Changed(Box<Workbench>),
    /// The same workbench, running a script or a trace from a file.
    ScriptOpened(Box<Workbench>),
    #[cfg(not(target_arch = "wasm32"))]
    Recorded {
        addition: crate::sim::StepBatch,
        origin: super::source_origin::SourceOrigin,
    },
    /// A recording that shows one student's program breaking a rule.
    #[cfg(not(target_arch = "wasm32"))]
    RecordedForClass {
        addition: crate::sim::StepBatch,
        seed: u64,
    },
    #[cfg(not(target_arch = "wasm32"))]
    /// The user's own program, and its files.
    Marked(MarkingTarget, Box<Marks>, Vec<File>),
    #[cfg(not(target_arch = "wasm32"))]
    Class(Box<super::class_result::ClassResult>),
    #[cfg(not(target_arch = "wasm32"))]
    Prepared(super::output::PreparedFile),
    #[cfg(not(target_arch = "wasm32"))]
    ExerciseRead(Box<super::exercise_file::ExerciseFile>),
    #[cfg(not(target_arch = "wasm32"))]
    Authored(Box<Authored>),
    Saved(Saved),
    SourceSaved(File, SourceToSave),
    /// Nothing was written, because an existing file would have been overwritten.
    Conflict(Box<Conflict>),
    /// Something was written that does not change the document's saved state. The text names it.
    Written(String),
    /// The job succeeded, and its only result is this message for the user.
    Notice(String),
    Checked(Vec<Marks>),
    RecentListed(Vec<Recent>),
    /// The file picked in the system's chooser, to be filled into steplab's own dialog.
    Browsed(Option<File>),
    /// The files picked in the system's chooser, when it was used instead of steplab's dialog.
    Chosen(FilePurpose, Vec<File>),
}

/// The checklist that a job's result belongs to. Another exercise may be open by the time it comes.
#[cfg(not(target_arch = "wasm32"))]
#[derive(PartialEq)]
pub(super) struct MarkingTarget {
    pub lab: crate::labs::LabId,
    /// `None` for a lab's own exercise.
    pub exercise: Option<File>,
}

/// The result of a step in making an exercise.
#[cfg(not(target_arch = "wasm32"))]
pub(super) enum Authored {
    Drafted(Box<DraftForm>),
    /// The outcome is about the draft if there are texts, and else about the opened exercise.
    Tried(Outcome, Option<DraftTexts>),
    Packed(super::output::PreparedFile),
    Saved(Box<super::exercise_file::ExerciseFile>),
}

/// A job that the user waits for, because it may replace the workbench.
struct ModalJob {
    title: &'static str,
    /// In seconds, by egui's clock.
    started: f64,
    job: Job<JobResult>,
}

pub(super) struct Jobs {
    pub runner: JobRunner,
    modal: Option<ModalJob>,
    /// Jobs that run while the user goes on working.
    background: Vec<Job<JobResult>>,
    /// Jobs that were cancelled but have not stopped yet.
    stopping: Vec<Job<JobResult>>,
    ctx: Context,
}

impl Jobs {
    pub(super) fn new(ctx: &Context) -> Self {
        let to_wake = ctx.clone();
        Self {
            runner: JobRunner::in_background(move || to_wake.request_repaint()),
            modal: None,
            background: Vec::new(),
            stopping: Vec::new(),
            ctx: ctx.clone(),
        }
    }

    pub(super) fn start_modal(
        &mut self,
        title: &'static str,
        work: impl AsyncFnOnce(&Progress) -> Result<JobResult> + Send + 'static,
    ) {
        self.modal = Some(ModalJob {
            title,
            started: self.ctx.time(),
            job: self.runner.start(work),
        });
    }

    pub(super) fn start_in_background(
        &mut self,
        work: impl AsyncFnOnce(&Progress) -> Result<JobResult> + Send + 'static,
    ) {
        self.background.push(self.runner.start(work));
    }

    /// Whether the user is waiting for a job.
    pub(super) fn is_busy(&self) -> bool {
        self.modal.is_some()
    }

    #[cfg(test)]
    pub(super) fn has_stopping_jobs(&self) -> bool {
        !self.stopping.is_empty()
    }

    pub(super) fn status(&self) -> Option<JobStatus> {
        let modal = self.modal.as_ref()?;
        let is_slow = self.ctx.time() - modal.started >= PROGRESS_DELAY_SECONDS;
        is_slow.then(|| JobStatus {
            title: modal.title,
            fraction: modal.job.progress().fraction(),
        })
    }

    /// Unblocks the window at once. The job stops when it next checks for cancellation.
    pub(super) fn cancel_modal(&mut self) {
        if let Some(modal) = self.modal.take() {
            modal.job.progress().cancel();
            self.stopping.push(modal.job);
        }
    }

    pub(super) fn take_modal_result(&mut self) -> Option<Result<JobResult>> {
        let result = self.modal.as_ref()?.job.poll()?;
        self.modal = None;
        Some(result)
    }

    pub(super) fn take_background_results(&mut self) -> Vec<Result<JobResult>> {
        let mut results = take_results(&mut self.background);
        // After Cancel, still report a file that was written and the students already marked. Drop
        // every other result, because the window may hold another document by now.
        for result in take_results(&mut self.stopping) {
            match result {
                Ok(JobResult::Saved(saved)) => {
                    results.push(Ok(JobResult::Written(saved.file.file.to_string())));
                }
                Ok(JobResult::SourceSaved(file, _)) => {
                    results.push(Ok(JobResult::Written(file.to_string())));
                }
                Ok(JobResult::Written(_)) => results.push(result),
                #[cfg(not(target_arch = "wasm32"))]
                Ok(JobResult::Class(ref class)) if class.survives_cancel() => {
                    results.push(result);
                }
                _ => {}
            }
        }
        results
    }

    pub(super) fn finish_before_exit(&mut self) {
        self.cancel_modal();
        for job in self.stopping.drain(..).chain(self.background.drain(..)) {
            _ = job.finish_before_exit(EXIT_TIMEOUT);
        }
    }
}

/// Removes the jobs that have finished, and returns their results.
fn take_results(jobs: &mut Vec<Job<JobResult>>) -> Vec<Result<JobResult>> {
    let mut results = Vec::new();
    for job in std::mem::take(jobs) {
        match job.poll() {
            Some(result) => results.push(result),
            None => jobs.push(job),
        }
    }
    results
}
