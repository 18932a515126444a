//! Works on the students of a class on all cores.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform::{Progress, map_in_parallel, run_now, worker_count};
use crate::runner::Recorder;
use crate::sim::Result;

/// Calls `work` for each student's index, on one thread per core. An error stops all the threads.
pub(super) fn for_each_student(
    count: usize,
    progress: &Progress,
    work: impl Fn(usize, &mut Recorder) -> Result + Sync,
) -> Result {
    progress.expect(count);
    let next = AtomicUsize::new(0);
    let work_until_done = |()| {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for index in indexes.take_while(|&index| index < count) {
            work(index, &mut Recorder::default()).inspect_err(|_| next.store(count, Relaxed))?;
            run_now(progress.advance(1))?;
        }
        Ok(())
    };
    map_in_parallel(vec![(); worker_count()], work_until_done).map(drop)
}
