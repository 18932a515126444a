//! Time and memory limits for opening a replay or running a script, even for hostile input.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::machine::{Instant, chosen_time_limit, how_to_get_more_time, memory_in_use};
use super::progress::Progress;
use crate::sim::{Result, Watchdog, refuse};

/// With steplab's own overhead added, one load or script still stays under 5 s and 1 GB.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_millis(4500);
const MEMORY_LIMIT: usize = 800 << 20;
/// Measuring memory is much slower than reading the clock, so it is done less often.
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(10);

/// How long opening a replay, or running a script, may take.
pub(crate) fn time_limit() -> Duration {
    chosen_time_limit().unwrap_or(DEFAULT_TIME_LIMIT)
}

/// A watchdog that stops the work when it is cancelled or exceeds the time or memory limit.
pub(crate) fn watchdog(progress: &Progress) -> Watchdog {
    resume_watchdog(Duration::ZERO, progress)
}

/// Like [`watchdog`], for work that has already used some of its time.
pub(crate) fn resume_watchdog(used: Duration, progress: &Progress) -> Watchdog {
    let stopwatch = Stopwatch::start(progress);
    let budget = Mutex::new(ResourceBudget::new(time_limit()));
    Watchdog::new(move || {
        stopwatch.progress.stop_if_cancelled()?;
        let mut budget = budget.lock().unwrap_or_else(PoisonError::into_inner);
        budget.check(used + stopwatch.elapsed(), memory_in_use)
    })
}

/// Measures how long the work has run, without the time that it spends yielding to the browser.
pub(crate) struct Stopwatch {
    progress: Progress,
    began: Instant,
    waited_at_start: Duration,
}

impl Stopwatch {
    pub(crate) fn start(progress: &Progress) -> Self {
        Self {
            progress: progress.clone(),
            began: Instant::now(),
            waited_at_start: progress.time_waited(),
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        let waited = self.progress.time_waited();
        let waited_since_start = waited.saturating_sub(self.waited_at_start);
        self.began.elapsed().saturating_sub(waited_since_start)
    }
}

struct ResourceBudget {
    time: Duration,
    next_memory_check: Duration,
    /// The memory use of the whole process at the first check.
    baseline_bytes: Option<usize>,
}

impl ResourceBudget {
    fn new(time: Duration) -> Self {
        Self {
            time,
            next_memory_check: MEMORY_CHECK_INTERVAL,
            baseline_bytes: None,
        }
    }

    fn check(&mut self, elapsed: Duration, measure_memory: impl FnOnce() -> usize) -> Result {
        if elapsed > self.time {
            refuse!(
                "exceeded the time limit of {} s. {}",
                self.time.as_secs_f64(),
                how_to_get_more_time()
            );
        }
        if elapsed >= self.next_memory_check {
            let bytes = measure_memory();
            let baseline_bytes = *self.baseline_bytes.get_or_insert(bytes);
            if bytes.saturating_sub(baseline_bytes) > MEMORY_LIMIT {
                refuse!("exceeded the memory limit of {} MB", MEMORY_LIMIT >> 20);
            }
            self.next_memory_check = elapsed + MEMORY_CHECK_INTERVAL;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(budget: &mut ResourceBudget, milliseconds: u64, megabytes: usize) -> Option<String> {
        let result = budget.check(Duration::from_millis(milliseconds), || megabytes << 20);
        result.err().map(|error| error.to_string())
    }

    #[test]
    fn work_is_stopped_just_past_its_time() {
        let mut budget = ResourceBudget::new(DEFAULT_TIME_LIMIT);
        assert_eq!(check(&mut budget, 4500, 0), None);
        assert!(check(&mut budget, 4501, 0).is_some_and(|reason| reason.contains("4.5 s")));
    }

    #[test]
    fn only_memory_that_the_work_adds_counts() {
        let mut budget = ResourceBudget::new(DEFAULT_TIME_LIMIT);
        assert_eq!(check(&mut budget, 10, 2000), None);
        assert_eq!(check(&mut budget, 20, 2800), None);
        assert!(check(&mut budget, 30, 2801).is_some_and(|reason| reason.contains("800 MB")));
    }

    #[test]
    fn a_watchdog_notices_cancellation_and_time_already_used() {
        let progress = Progress::default();
        let fresh = watchdog(&progress);
        let resumed = resume_watchdog(2 * time_limit(), &progress);
        assert!(resumed.check().is_err());
        progress.cancel();
        assert!(fresh.check().is_err_and(|error| error.is_cancellation()));
    }
}
