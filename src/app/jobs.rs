//! The jobs that are under way, and what they come back with.

use std::time::Duration;

use egui::{ColorImage, Context};

use crate::platform::{File, Job, JobRunner, Progress};
use crate::sim::Result;
use crate::views::shell::{JobStatus, PanelOptions, Recent};
use crate::workbench::checks::Report;
use crate::workbench::{Opened, Workbench};

/// How often the progress bar moves.
pub(super) const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);
/// A job that ends sooner than this never shows its progress.
const SECONDS_BEFORE_SHOWING: f64 = 0.05;
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(2);

pub(super) enum JobResult {
    Opened {
        opened: Box<Opened>,
        file: Option<File>,
        /// Those that a picture was drawn with.
        panels: Option<PanelOptions>,
    },
    /// The same workbench, after a command that took a while.
    Changed(Box<Workbench>),
    /// The replay was saved in this file.
    Saved(File),
    /// Something else was written, as named here.
    Written(String),
    Drawn(ColorImage),
    Checked(Vec<Report>),
    Listed(Vec<Recent>),
    Browsed(Option<File>),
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
    ctx: Context,
}

impl Jobs {
    pub(super) fn new(ctx: &Context) -> Self {
        let to_wake = ctx.clone();
        Self {
            runner: JobRunner::in_background(move || to_wake.request_repaint()),
            modal: None,
            background: Vec::new(),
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

    pub(super) fn status(&self) -> Option<JobStatus> {
        let modal = self.modal.as_ref()?;
        let is_slow = self.ctx.time() - modal.started >= SECONDS_BEFORE_SHOWING;
        is_slow.then(|| JobStatus {
            title: modal.title,
            fraction: modal.job.progress().fraction(),
        })
    }

    pub(super) fn cancel_modal(&self) {
        if let Some(modal) = &self.modal {
            modal.job.progress().cancel();
        }
    }

    /// The result of the job that the user was waiting for, if it has ended and is still wanted.
    pub(super) fn take_modal_result(&mut self) -> Option<Result<JobResult>> {
        let job = &self.modal.as_ref()?.job;
        let result = job.poll()?;
        // A file that was finished in spite of Cancel is still worth a word.
        let is_wanted = !job.progress().is_cancelled()
            || matches!(result, Ok(JobResult::Saved(_) | JobResult::Written(_)));
        self.modal = None;
        is_wanted.then_some(result)
    }

    pub(super) fn take_background_results(&mut self) -> Vec<Result<JobResult>> {
        let mut results = Vec::new();
        for job in std::mem::take(&mut self.background) {
            match job.poll() {
                Some(result) => results.push(result),
                None => self.background.push(job),
            }
        }
        results
    }

    /// Lets an export clear up its temporary files, and a screenshot reach the disk.
    pub(super) fn finish_before_exit(&mut self) {
        self.cancel_modal();
        if let Some(modal) = self.modal.take() {
            modal.job.finish_before_exit(PATIENCE_AT_EXIT);
        }
        for job in self.background.drain(..) {
            job.finish_before_exit(PATIENCE_AT_EXIT);
        }
    }
}
