//! Caches the result of a background computation whose input keeps changing, as with a slider.

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use super::job::{Job, JobRunner, Lease};
use super::machine::delegate;
use super::progress::Progress;
use super::worker_task::WorkerTask;
use crate::sim::{Error, Result};

/// Computes the value for a key in the background and caches it. A view asks again in every
/// frame, and the call never blocks.
pub(crate) struct Memo<K, V> {
    latest: Option<(K, Arc<V>)>,
    running: Option<Running<K, V>>,
    /// The key whose job finished or failed. That job is not started again.
    finished: Option<K>,
}

struct Running<K, V> {
    key: K,
    job: Job<V>,
    /// The newest partial value that has not been collected yet.
    partial: Arc<Mutex<Option<V>>>,
    lease: Rc<Lease>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self {
            latest: None,
            running: None,
            finished: None,
        }
    }
}

impl<K: Clone + PartialEq + Send + 'static, V: Send + Sync + 'static> Memo<K, V> {
    /// Returns the value once it is ready. In a browser, `compute` blocks drawing, so it must be
    /// quick.
    pub(crate) fn get(
        &mut self,
        runner: &JobRunner,
        key: &K,
        compute: fn(&K) -> V,
    ) -> Option<Arc<V>> {
        self.get_incremental(runner, key, async move |key, _, _| Ok(compute(key)))
    }

    /// Like [`Memo::get`], for slow work. In a browser it runs in a Web Worker.
    pub(crate) fn get_from_worker(&mut self, runner: &JobRunner, key: &K) -> Option<Arc<V>>
    where
        K: WorkerTask<Output = V>,
    {
        self.get_incremental(runner, key, async |key, progress, _| {
            delegate(key.clone(), progress).await
        })
    }

    /// The most recent value, even if it belongs to an earlier key.
    pub(crate) fn latest(&self) -> Option<Arc<V>> {
        self.latest.as_ref().map(|(_, value)| Arc::clone(value))
    }

    /// Like [`Memo::get`], but `compute` can publish partial values through its last argument.
    pub(crate) fn get_incremental(
        &mut self,
        runner: &JobRunner,
        key: &K,
        compute: impl AsyncFnOnce(&K, &Progress, &dyn Fn(V)) -> Result<V> + Send + 'static,
    ) -> Option<Arc<V>> {
        self.collect();
        // One job runs at a time, so that a dragged slider does not start one for every frame.
        match &self.running {
            Some(running) if running.key == *key => running.lease.renew(),
            Some(running) => running.job.progress().cancel(),
            None if self.finished.as_ref() == Some(key) => {}
            None => {
                self.start(runner, key.clone(), compute);
                self.collect();
            }
        }
        let (cached_key, value) = self.latest.as_ref()?;
        (cached_key == key).then(|| Arc::clone(value))
    }

    fn start(
        &mut self,
        runner: &JobRunner,
        key: K,
        compute: impl AsyncFnOnce(&K, &Progress, &dyn Fn(V)) -> Result<V> + Send + 'static,
    ) {
        let partial = Arc::new(Mutex::new(None));
        let mailbox = Arc::clone(&partial);
        let wake = runner.waker();
        let publish = move |value| {
            *mailbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
            wake();
        };
        let job_key = key.clone();
        let job = runner.start(async move |progress| compute(&job_key, progress, &publish).await);
        let lease = runner.lease(&job);
        self.finished = None;
        self.running = Some(Running {
            key,
            job,
            partial,
            lease,
        });
    }

    /// Collects the running job's partial or final value, if there is one.
    fn collect(&mut self) {
        let Some(running) = &self.running else { return };
        let key = running.key.clone();
        let partial = running
            .partial
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
        if let Some(value) = partial {
            self.latest = Some((key.clone(), Arc::new(value)));
        }
        let Some(result) = running.job.poll() else {
            return;
        };
        self.running = None;
        if !result.as_ref().is_err_and(Error::is_cancellation) {
            self.finished = Some(key.clone());
        }
        if let Ok(value) = result {
            self.latest = Some((key, Arc::new(value)));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_memo_never_waits_and_ends_with_the_latest_answer() {
        let (woken, wakeups) = mpsc::channel();
        let (release, gate) = mpsc::channel::<()>();
        let runner = JobRunner::in_background(move || _ = woken.send(()));
        let mut memo = Memo::default();
        let first = memo.get_incremental(&runner, &1, async move |key, _, _| {
            gate.recv().expect("the release");
            Ok(key * 10)
        });
        assert_eq!(first, None);
        assert_eq!(memo.get(&runner, &2, |key| key * 10), None);
        release.send(()).expect("the first job is waiting");
        wakeups.recv().expect("its value");
        memo.get(&runner, &3, |key| key * 10);
        wakeups.recv().expect("the last value");
        assert_eq!(memo.get(&runner, &3, |_| 0), Some(Arc::new(30)));
    }

    #[test]
    fn a_job_stops_once_nobody_asks_for_its_answer() {
        let (shared, progresses) = mpsc::channel();
        let runner = JobRunner::in_background(|| {});
        let mut memo = Memo::<u8, u8>::default();
        memo.get_incremental(&runner, &1, async move |_, progress, _| {
            shared
                .send(progress.clone())
                .expect("the test is listening");
            loop {
                progress.advance(1).await?;
            }
        });
        let progress = progresses.recv().expect("the job has started");
        for _ in 0..3 {
            runner.stop_unwanted_jobs();
            memo.get(&runner, &1, |_| 0);
        }
        runner.stop_unwanted_jobs();
        assert!(!progress.is_cancelled());
        runner.stop_unwanted_jobs();
        assert!(progress.is_cancelled());
    }
}
