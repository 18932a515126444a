//! How far a job has come, and whether it is still wanted.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use super::machine::give_way;
use crate::sim::{Error, Result};

/// Clones share their counts: the job holds one, and whoever watches it holds another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
    microseconds_waited: AtomicU64,
    /// The job that this one is a part of.
    parent: Option<Progress>,
}

impl Progress {
    /// The progress of a part of this job. It counts for itself, but is cancelled with the whole.
    pub(crate) fn part(&self) -> Self {
        Self(Arc::new(Shared {
            parent: Some(self.clone()),
            ..Shared::default()
        }))
    }

    /// Adds to the amount of work that there is to do.
    pub(crate) fn expect(&self, amount: usize) {
        self.0.total.fetch_add(amount, Relaxed);
    }

    /// Notes work done, and lets other work have a turn. Fails once the job is cancelled.
    pub(crate) async fn advance(&self, amount: usize) -> Result {
        self.0.done.fetch_add(amount, Relaxed);
        give_way(self).await;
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

    /// How long the job has stood still while others had their turn.
    pub(super) fn time_waited(&self) -> Duration {
        Duration::from_micros(self.0.microseconds_waited.load(Relaxed))
    }

    #[cfg(target_arch = "wasm32")]
    pub(super) fn note_wait(&self, time: Duration) {
        let waited = &self.0.microseconds_waited;
        waited.fetch_add(time.as_micros() as u64, Relaxed);
    }

    /// Takes over how far a worker has come with the whole of this job.
    #[cfg(target_arch = "wasm32")]
    pub(super) fn set_fraction(&self, fraction: f32) {
        const NOTCHES: f32 = 1000.0;
        self.0.total.store(NOTCHES as usize, Relaxed);
        self.0.done.store((fraction * NOTCHES) as usize, Relaxed);
    }

    pub(crate) fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed) || self.0.parent.as_ref().is_some_and(Self::is_cancelled)
    }
}
