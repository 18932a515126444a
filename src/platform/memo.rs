//! Caches the result of a background computation whose input keeps changing, as with a slider.

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use super::job::{Job, JobRunner, Lease};
use super::machine::delegate;
use super::progress::Progress;
use super::worker_task::WorkerTask;
use crate::sim::{Error, Result};

/// Computes the answer to a question in the background and caches it. A view asks again in every
/// frame, and the call never blocks.
pub(crate) struct Memo<Q, A> {
    latest: Option<(Q, Arc<A>)>,
    running: Option<Running<Q, A>>,
    /// The question whose job finished or failed. That job is not started again.
    finished: Option<Q>,
}

struct Running<Q, A> {
    question: Q,
    job: Job<A>,
    /// The newest partial answer that has not been collected yet.
    partial: Arc<Mutex<Option<A>>>,
    lease: Rc<Lease>,
}

impl<Q, A> Default for Memo<Q, A> {
    fn default() -> Self {
        Self {
            latest: None,
            running: None,
            finished: None,
        }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + Sync + 'static> Memo<Q, A> {
    /// Returns the answer once it is ready. In a browser, `compute` blocks drawing, so it must be
    /// quick.
    pub(crate) fn get(
        &mut self,
        runner: &JobRunner,
        question: &Q,
        compute: fn(&Q) -> A,
    ) -> Option<Arc<A>> {
        self.get_incremental(runner, question, async move |question, _, _| {
            Ok(compute(question))
        })
    }

    /// Like [`Memo::get`], for slow work. In a browser it runs in a Web Worker.
    pub(crate) fn get_from_worker(&mut self, runner: &JobRunner, question: &Q) -> Option<Arc<A>>
    where
        Q: WorkerTask<Answer = A>,
    {
        self.get_incremental(runner, question, async |question, progress, _| {
            delegate(question.clone(), progress).await
        })
    }

    /// The most recent answer, even if it belongs to an earlier question.
    pub(crate) fn latest(&self) -> Option<Arc<A>> {
        self.latest.as_ref().map(|(_, answer)| Arc::clone(answer))
    }

    /// Like [`Memo::get`], but `compute` can publish partial answers through its last argument.
    pub(crate) fn get_incremental(
        &mut self,
        runner: &JobRunner,
        question: &Q,
        compute: impl AsyncFnOnce(&Q, &Progress, &dyn Fn(A)) -> Result<A> + Send + 'static,
    ) -> Option<Arc<A>> {
        self.collect();
        // One job runs at a time, so that a dragged slider does not start one for every frame.
        match &self.running {
            Some(running) if running.question == *question => running.lease.renew(),
            Some(running) => running.job.progress().cancel(),
            None if self.finished.as_ref() == Some(question) => {}
            None => {
                self.start(runner, question.clone(), compute);
                self.collect();
            }
        }
        let (answered, answer) = self.latest.as_ref()?;
        (answered == question).then(|| Arc::clone(answer))
    }

    fn start(
        &mut self,
        runner: &JobRunner,
        question: Q,
        compute: impl AsyncFnOnce(&Q, &Progress, &dyn Fn(A)) -> Result<A> + Send + 'static,
    ) {
        let partial = Arc::new(Mutex::new(None));
        let mailbox = Arc::clone(&partial);
        let wake = runner.waker();
        let publish = move |answer| {
            *mailbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
            wake();
        };
        let asked = question.clone();
        let job = runner.start(async move |progress| compute(&asked, progress, &publish).await);
        let lease = runner.lease(&job);
        self.finished = None;
        self.running = Some(Running {
            question,
            job,
            partial,
            lease,
        });
    }

    /// Collects the running job's partial or final answer, if there is one.
    fn collect(&mut self) {
        let Some(running) = &self.running else { return };
        let question = running.question.clone();
        let partial = running
            .partial
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
        if let Some(answer) = partial {
            self.latest = Some((question.clone(), Arc::new(answer)));
        }
        let Some(result) = running.job.poll() else {
            return;
        };
        self.running = None;
        if !result.as_ref().is_err_and(Error::is_cancellation) {
            self.finished = Some(question.clone());
        }
        if let Ok(answer) = result {
            self.latest = Some((question, Arc::new(answer)));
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
        let first = memo.get_incremental(&runner, &1, async move |question, _, _| {
            gate.recv().expect("the release");
            Ok(question * 10)
        });
        assert_eq!(first, None);
        assert_eq!(memo.get(&runner, &2, |question| question * 10), None);
        release.send(()).expect("the first question is waiting");
        wakeups.recv().expect("its answer");
        memo.get(&runner, &3, |question| question * 10);
        wakeups.recv().expect("the last answer");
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
