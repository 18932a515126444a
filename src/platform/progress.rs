//! A job's progress, and whether it has been cancelled.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use super::machine::yield_now;
use crate::sim::{Error, Result};

/// Clones share their state: the job holds one clone, and the code that watches it holds another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
    microseconds_waited: AtomicU64,
    parent: Option<Progress>,
}

impl Progress {
    /// Progress for a subtask. It has its own counts, but is cancelled when this job is.
    pub(crate) fn part(&self) -> Self {
        Self(Arc::new(Shared {
            parent: Some(self.clone()),
            ..Shared::default()
        }))
    }

    /// Increases the total amount of work.
    pub(crate) fn expect(&self, amount: usize) {
        self.0.total.fetch_add(amount, Relaxed);
    }

    /// Records finished work and yields to other tasks. Fails if the job has been cancelled.
    pub(crate) async fn advance(&self, amount: usize) -> Result {
        self.0.done.fetch_add(amount, Relaxed);
        yield_now(self).await;
        self.stop_if_cancelled()
    }

    pub(crate) fn stop_if_cancelled(&self) -> Result {
        if self.is_cancelled() {
            Err(Error::cancelled())
        } else {
            Ok(())
        }
    }

    /// From 0 to 1.
    pub(crate) fn fraction(&self) -> f32 {
        let done = self.0.done.load(Relaxed) as f32;
        let total = self.0.total.load(Relaxed).max(1) as f32;
        (done / total).min(1.0)
    }

    /// The total time that the job has spent waiting rather than working.
    pub(super) fn time_waited(&self) -> Duration {
        Duration::from_micros(self.0.microseconds_waited.load(Relaxed))
    }

    #[cfg(target_arch = "wasm32")]
    pub(super) fn record_wait(&self, time: Duration) {
        let waited = &self.0.microseconds_waited;
        waited.fetch_add(time.as_micros() as u64, Relaxed);
    }

    /// Overwrites the progress with the fraction that a worker has reported.
    #[cfg(target_arch = "wasm32")]
    pub(super) fn set_fraction(&self, fraction: f32) {
        const SCALE: f32 = 1000.0;
        self.0.total.store(SCALE as usize, Relaxed);
        self.0.done.store((fraction * SCALE) as usize, Relaxed);
    }

    pub(crate) fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed) || self.0.parent.as_ref().is_some_and(Self::is_cancelled)
    }
}
