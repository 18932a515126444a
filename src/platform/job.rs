//! Background jobs, which keep the window responsive.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use super::machine::{run_now, spawn, wait_for, with_deep_stack};
use super::progress::Progress;
use crate::sim::{Error, Result};

/// One piece of work with one result. Dropping it cancels the work.
pub(crate) struct Job<T> {
    progress: Progress,
    result: Receiver<Result<T>>,
}

impl<T> Job<T> {
    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Returns the result if the job has finished. The result can be taken only once.
    pub(crate) fn poll(&self) -> Option<Result<T>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(Error::new("the work stopped unexpectedly")))
            }
        }
    }

    /// Waits for the job before the program exits, so that the job can finish or remove its files.
    pub(crate) fn finish_before_exit(self, timeout: Duration) -> Option<Result<T>> {
        wait_for(&self.result, timeout)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

pub(crate) struct JobRunner {
    mode: Mode,
    leases: RefCell<Vec<Weak<Lease>>>,
}

enum Mode {
    /// `wake` is a callback that tells the interface to poll for results again.
    Background { wake: Arc<dyn Fn() + Send + Sync> },
    /// Each job runs to completion inside `start`, as a part of the parent job.
    Inline { parent: Progress },
}

/// Keeps a job alive. The job is cancelled unless its lease is renewed in every frame.
pub(super) struct Lease {
    progress: Progress,
    is_renewed: Cell<bool>,
}

impl Lease {
    pub(super) fn renew(&self) {
        self.is_renewed.set(true);
    }
}

impl JobRunner {
    pub(crate) fn in_background(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self::new(Mode::Background {
            wake: Arc::new(wake),
        })
    }

    /// For code that already runs in a job, and needs each result before it can continue.
    pub(crate) fn inline(parent: &Progress) -> Self {
        Self::new(Mode::Inline {
            parent: parent.clone(),
        })
    }

    fn new(mode: Mode) -> Self {
        Self {
            mode,
            leases: RefCell::default(),
        }
    }

    pub(crate) fn start<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Job<T> {
        let (sender, result) = mpsc::channel();
        let progress = match &self.mode {
            Mode::Background { .. } => Progress::default(),
            Mode::Inline { parent } => parent.part(),
        };
        let job = Job {
            progress: progress.clone(),
            result,
        };
        let wake = self.waker();
        let task = async move || {
            // Sending fails if the job has been dropped, which is harmless.
            _ = sender.send(work(&progress).await);
            wake();
        };
        match self.mode {
            Mode::Background { .. } => spawn(task),
            // If the thread cannot be started, polling the job returns an error.
            Mode::Inline { .. } => _ = with_deep_stack(|| run_now(task())),
        }
        job
    }

    /// Cancels the jobs whose results nobody has asked for since the last call.
    pub(crate) fn stop_unwanted_jobs(&self) {
        let mut leases = self.leases.borrow_mut();
        leases.retain(|lease| lease.strong_count() > 0);
        for lease in leases.iter().filter_map(Weak::upgrade) {
            if !lease.is_renewed.take() {
                lease.progress.cancel();
            }
        }
    }

    /// The jobs that views have started, and whose results they have not taken yet.
    #[cfg(test)]
    pub(crate) fn leased(&self) -> Vec<Progress> {
        let leases = self.leases.borrow();
        let held = leases.iter().filter_map(Weak::upgrade);
        held.map(|lease| lease.progress.clone()).collect()
    }

    pub(super) fn lease<T>(&self, job: &Job<T>) -> Rc<Lease> {
        let lease = Rc::new(Lease {
            progress: job.progress.clone(),
            is_renewed: Cell::new(true),
        });
        self.leases.borrow_mut().push(Rc::downgrade(&lease));
        lease
    }

    pub(super) fn waker(&self) -> Arc<dyn Fn() + Send + Sync> {
        match &self.mode {
            Mode::Background { wake } => Arc::clone(wake),
            Mode::Inline { .. } => Arc::new(|| {}),
        }
    }
}
