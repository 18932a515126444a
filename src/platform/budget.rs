//! The time and memory that a replay or a script may take, whatever it holds.

use std::sync::Mutex;
use std::sync::PoisonError;
use std::time::Duration;

use super::machine::{Instant, chosen_time_limit, how_to_get_more_time, memory_in_use};
use super::progress::Progress;
use crate::sim::{Result, Watchdog, refuse};

/// Both leave room to start and to clear up within 5 s and 1 GB.
const USUAL_TIME_LIMIT: Duration = Duration::from_millis(4500);
const MEMORY_LIMIT: usize = 800 << 20;
/// Asking the system about memory takes far longer than asking for the time.
const TIME_BETWEEN_WEIGHINGS: Duration = Duration::from_millis(10);

/// How long opening a replay, or running a script, may take.
pub(crate) fn time_limit() -> Duration {
    chosen_time_limit().unwrap_or(USUAL_TIME_LIMIT)
}

/// Stops work that is cancelled, or that from now on takes too much time or memory.
pub(crate) fn watch(progress: &Progress) -> Watchdog {
    watch_after(Duration::ZERO, progress)
}

/// The same, for work that has already used some of its time.
pub(crate) fn watch_after(used: Duration, progress: &Progress) -> Watchdog {
    let stopwatch = Stopwatch::start(progress);
    let allowance = Mutex::new(ResourceBudget::new(time_limit()));
    Watchdog::new(move || {
        stopwatch.progress.stop_if_cancelled()?;
        let mut allowance = allowance.lock().unwrap_or_else(PoisonError::into_inner);
        allowance.check(used + stopwatch.elapsed(), memory_in_use)
    })
}

/// Measures how long a job works, and leaves out its waits for the frames of a page.
pub(crate) struct Stopwatch {
    progress: Progress,
    began: Instant,
    waited_before: Duration,
}

impl Stopwatch {
    pub(crate) fn start(progress: &Progress) -> Self {
        Self {
            progress: progress.clone(),
            began: Instant::now(),
            waited_before: progress.time_waited(),
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        let with_earlier_waits = self.began.elapsed() + self.waited_before;
        with_earlier_waits.saturating_sub(self.progress.time_waited())
    }
}

struct ResourceBudget {
    time: Duration,
    next_weighing: Duration,
    /// What the whole program held when it was first weighed.
    bytes_at_first: Option<usize>,
}

impl ResourceBudget {
    fn new(time: Duration) -> Self {
        Self {
            time,
            next_weighing: TIME_BETWEEN_WEIGHINGS,
            bytes_at_first: None,
        }
    }

    fn check(&mut self, elapsed: Duration, weigh: impl FnOnce() -> usize) -> Result {
        if elapsed > self.time {
            refuse!(
                "the limit of {} s is used up. {}",
                self.time.as_secs_f64(),
                how_to_get_more_time()
            );
        }
        if elapsed >= self.next_weighing {
            let bytes = weigh();
            let bytes_at_first = *self.bytes_at_first.get_or_insert(bytes);
            if bytes.saturating_sub(bytes_at_first) > MEMORY_LIMIT {
                refuse!(
                    "the limit of {} MB of memory is used up",
                    MEMORY_LIMIT >> 20
                );
            }
            self.next_weighing = elapsed + TIME_BETWEEN_WEIGHINGS;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(
        allowance: &mut ResourceBudget,
        milliseconds: u64,
        megabytes: usize,
    ) -> Option<String> {
        let outcome = allowance.check(Duration::from_millis(milliseconds), || megabytes << 20);
        outcome.err().map(|error| error.to_string())
    }

    #[test]
    fn work_is_stopped_just_past_its_time() {
        let mut allowance = ResourceBudget::new(USUAL_TIME_LIMIT);
        assert_eq!(check(&mut allowance, 4500, 0), None);
        assert!(check(&mut allowance, 4501, 0).is_some_and(|reason| reason.contains("4.5 s")));
    }

    #[test]
    fn only_memory_that_the_work_adds_counts() {
        let mut allowance = ResourceBudget::new(USUAL_TIME_LIMIT);
        assert_eq!(check(&mut allowance, 10, 2000), None);
        assert_eq!(check(&mut allowance, 20, 2800), None);
        assert!(check(&mut allowance, 30, 2801).is_some_and(|reason| reason.contains("800 MB")));
    }

    #[test]
    fn a_watchdog_hears_of_cancel_and_of_time_already_used() {
        let progress = Progress::default();
        let watchdog = watch(&progress);
        assert!(watch_after(2 * time_limit(), &progress).check().is_err());
        progress.cancel();
        assert!(watchdog.check().is_err_and(|error| error.is_cancellation()));
    }
}
