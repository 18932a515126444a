//! The jobs that are under way, and what they come back with.

use std::time::Duration;

use egui::{ColorImage, Context};

use super::document::Saved;
use super::origin::IncomingWorkbench;
use super::output::Conflict;
use crate::grading::marks::{ClassMarks, Marks};
use crate::platform::{File, Job, JobRunner, Progress};
use crate::sim::Result;
use crate::views::request::FilePurpose;
use crate::views::shell::{JobStatus, Recent};
use crate::workbench::Workbench;

/// How often the progress bar moves.
pub(super) const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);
/// A job that ends sooner than this never shows its progress.
const SECONDS_BEFORE_SHOWING: f64 = 0.05;
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(2);

pub(super) enum JobResult {
    Opened(Box<IncomingWorkbench>),
    /// The same workbench, after a command that took a while.
    Changed(Box<Workbench>),
    /// The same workbench, running a script or a trace from a file.
    ListingOpened(Box<Workbench>),
    #[cfg(not(target_arch = "wasm32"))]
    Recorded {
        addition: crate::sim::StepBatch,
        /// If files were read for it.
        opened: Option<crate::runner::LoadedProgram>,
    },
    /// The game that shows a broken rule of a student in a class.
    #[cfg(not(target_arch = "wasm32"))]
    RecordedForClass {
        addition: crate::sim::StepBatch,
        seed: u64,
    },
    #[cfg(not(target_arch = "wasm32"))]
    Marked(crate::labs::LabId, Box<Marked>),
    Saved(Saved),
    /// Nothing was written, because something is in the way.
    Conflict(Box<Conflict>),
    /// Something else was written, as named here.
    Written(String),
    /// All that there is to say of a job that has gone well.
    Told(String),
    Drawn(ColorImage),
    Checked(Vec<Marks>),
    Listed(Vec<Recent>),
    /// The system's chooser has answered our own dialog.
    Browsed(Option<File>),
    /// It has answered in place of our dialog.
    Chosen(FilePurpose, Vec<File>),
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) enum Marked {
    Own(Box<Marks>, Vec<File>),
    Class(ClassMarks),
    /// The classes that were marked earlier.
    Listed(Vec<crate::grading::marks::ClassInfo>),
    /// A class that can be read in two ways, and the sentence that says how.
    Ambiguous(File, String),
    Rescored(ClassMarks, crate::grading::Rubric),
}

/// A job that the user waits for, because it may replace the workbench.
struct ModalJob {
    title: &'static str,
    /// In the interface's own seconds.
    started: f64,
    job: Job<JobResult>,
}

pub(super) struct Jobs {
    pub runner: JobRunner,
    modal: Option<ModalJob>,
    /// Those that go on beside the user's work.
    background: Vec<Job<JobResult>>,
    /// Those that were cancelled, and have yet to notice.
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
        let is_slow = self.ctx.time() - modal.started >= SECONDS_BEFORE_SHOWING;
        is_slow.then(|| JobStatus {
            title: modal.title,
            fraction: modal.job.progress().fraction(),
        })
    }

    /// Gives the window back at once. The job stops in its own time.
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
        // A file that was finished in spite of Cancel is still worth a word, and so are the students
        // marked by then. No more than that: by now the window may hold another document.
        for result in take_results(&mut self.stopping) {
            match result {
                Ok(JobResult::Saved(saved)) => {
                    results.push(Ok(JobResult::Written(saved.file.file.to_string())));
                }
                Ok(JobResult::Written(_)) => results.push(result),
                #[cfg(not(target_arch = "wasm32"))]
                Ok(JobResult::Marked(_, ref marked)) if matches!(**marked, Marked::Class(_)) => {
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
            _ = job.finish_before_exit(PATIENCE_AT_EXIT);
        }
    }
}

/// Removes the jobs that have ended, and gives their results.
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
