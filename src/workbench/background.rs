//! Work on other threads, so that the window never waits.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::sim::{Error, Result, refuse};

/// Asks whoever shows the results to look again.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// How far a piece of work has come, and whether it is still wanted.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    pub(crate) fn expect(&self, amount: usize) {
        self.total.fetch_add(amount, Relaxed);
    }

    /// Notes work done. Fails once the work is cancelled.
    pub(crate) fn advance(&self, amount: usize) -> Result {
        self.done.fetch_add(amount, Relaxed);
        if self.is_cancelled() {
            refuse!("cancelled");
        }
        Ok(())
    }

    pub(crate) fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    pub(crate) fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// One piece of work with one result.
pub(crate) struct Job<T> {
    pub progress: Arc<Progress>,
    result: Receiver<Result<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(
        wake: Waker,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Self {
        let progress = Arc::new(Progress::default());
        let (sender, result) = mpsc::channel();
        let shared = Arc::clone(&progress);
        std::thread::spawn(move || {
            // Nobody may be waiting any more.
            _ = sender.send(work(&shared));
            wake();
        });
        Self { progress, result }
    }

    /// The result, if it comes within `patience`.
    pub(crate) fn wait(&self, patience: Duration) -> Option<Result<T>> {
        match self.result.recv_timeout(patience) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(Error::new("the work stopped unexpectedly")))
            }
        }
    }
}

struct Slot<K, V> {
    wanted: Option<K>,
    latest: Option<(K, Arc<V>)>,
    /// The key of the last computation that was started.
    started: Option<K>,
    is_running: bool,
}

/// The answer to the latest of a series of questions, such as a slider asks.
pub(crate) struct Memo<K, V> {
    slot: Arc<Mutex<Slot<K, V>>>,
    /// With none, answers are computed on the spot.
    wake: Option<Waker>,
}

/// The newest answer, which is to an earlier question until `is_fresh`.
pub(crate) struct Answer<V> {
    pub value: Arc<V>,
    pub is_fresh: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: Clone + PartialEq + Send + 'static, V: Send + Sync + 'static> Memo<K, V> {
    pub(crate) fn new(wake: Option<Waker>) -> Self {
        Self {
            slot: Arc::new(Mutex::new(Slot {
                wanted: None,
                latest: None,
                started: None,
                is_running: false,
            })),
            wake,
        }
    }

    pub(crate) fn get(&self, key: K, compute: fn(&K) -> V) -> Option<Answer<V>> {
        self.stream(key, move |key, _| Some(compute(key)))
    }

    /// Like [`Memo::get`], for an answer that grows. `compute` hands each stage to its second argument,
    /// which tells whether the answer is still wanted. It gives `None` if it stopped for that reason.
    pub(crate) fn stream(
        &self,
        key: K,
        compute: impl FnOnce(&K, &dyn Fn(V) -> bool) -> Option<V> + Send + 'static,
    ) -> Option<Answer<V>> {
        let mut slot = lock(&self.slot);
        slot.wanted = Some(key.clone());
        if !slot.is_running && slot.started.as_ref() != Some(&key) {
            (slot.started, slot.is_running) = (Some(key.clone()), true);
            drop(slot);
            let (shared, wake) = (Arc::clone(&self.slot), self.wake.clone());
            let work = move || {
                let announce = || wake.iter().for_each(|wake| wake());
                let publish = |value| {
                    let mut slot = lock(&shared);
                    slot.latest = Some((key.clone(), Arc::new(value)));
                    slot.wanted.as_ref() == Some(&key)
                };
                let result = compute(&key, &|stage| (publish(stage), announce()).0);
                if result.map(publish).is_none() {
                    lock(&shared).started = None;
                }
                lock(&shared).is_running = false;
                announce();
            };
            if self.wake.is_some() {
                drop(std::thread::spawn(work));
            } else {
                work();
            }
            slot = lock(&self.slot);
        }
        let (answered, value) = slot.latest.as_ref()?;
        Some(Answer {
            value: Arc::clone(value),
            is_fresh: slot.wanted.as_ref() == Some(answered),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memo_never_waits_and_ends_with_the_latest_answer() {
        let (woken, wakings) = mpsc::channel();
        let (release, gate) = mpsc::channel::<()>();
        let memo = Memo::new(Some(Arc::new(move || _ = woken.send(()))));
        assert!(
            memo.stream(1, move |key, _| gate.recv().ok().map(|()| key * 10))
                .is_none()
        );
        assert!(memo.get(2, |key| key * 10).is_none());
        release.send(()).expect("the first question is waiting");
        wakings.recv().expect("its answer");
        memo.get(3, |key| key * 10);
        wakings.recv().expect("the last answer");
        assert!(
            memo.get(3, |_| 0)
                .is_some_and(|answer| answer.is_fresh && *answer.value == 30)
        );
    }
}
