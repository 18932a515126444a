//! Threads. Each has a stack deep enough for any script within the limits.

use std::cell::Cell;
use std::sync::LazyLock;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Duration;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::platform::progress::Progress;
use crate::platform::worker_task::WorkerTask;
use crate::sim::{Context, Result};

/// Only the part of a stack that is used takes memory.
const DEEP_STACK_BYTES: usize = 64 << 20;

thread_local! {
    static HAS_DEEP_STACK: Cell<bool> = const { Cell::new(false) };
}

static POOL: LazyLock<Result<ThreadPool>> = LazyLock::new(|| {
    ThreadPoolBuilder::new()
        .stack_size(DEEP_STACK_BYTES)
        .start_handler(|_| HAS_DEEP_STACK.set(true))
        .build()
        .at(|| "the work could not be started")
});

/// Runs a task beside the caller. If it cannot be started, it is dropped.
pub(in crate::platform) fn spawn(task: impl AsyncFnOnce() + Send + 'static) {
    _ = thread::Builder::new()
        .stack_size(DEEP_STACK_BYTES)
        .spawn(|| {
            HAS_DEEP_STACK.set(true);
            run_now(task());
        });
}

/// Where a job lets others have a turn. With a thread of its own, it need not.
pub(in crate::platform) fn give_way(_progress: &Progress) -> impl Future<Output = ()> {
    std::future::ready(())
}

pub(in crate::platform) fn wait_for<T>(message: &Receiver<T>, patience: Duration) -> Option<T> {
    message.recv_timeout(patience).ok()
}

/// For a job only, which has a thread of its own.
pub(crate) fn sleep(time: Duration) {
    thread::sleep(time);
}

/// Whether [`delegate`] sends errands away.
pub(crate) fn has_workers() -> bool {
    false
}

pub(crate) async fn delegate<E: WorkerTask>(errand: E, progress: &Progress) -> Result<E::Answer> {
    errand.run(progress).await
}

/// Does `async` work on the spot, for callers that have no window to keep moving.
pub(crate) fn run_now<T>(work: impl Future<Output = T>) -> T {
    pollster::block_on(work)
}

/// Does work that may run a user's script, whose calls can nest too deeply for an ordinary stack.
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    if HAS_DEEP_STACK.get() {
        return Ok(work());
    }
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(DEEP_STACK_BYTES);
        let started = builder.spawn_scoped(scope, || {
            HAS_DEEP_STACK.set(true);
            work()
        });
        match started.at(|| "the work could not be started")?.join() {
            Ok(result) => Ok(result),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    })
}

/// Does `work` on every item, on all cores. The results, and the first error, are in the order of
/// the items.
pub(crate) fn map_in_parallel<T: Send, R: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> Result<R> + Send + Sync,
) -> Result<Vec<R>> {
    let pool = POOL.as_ref().map_err(Clone::clone)?;
    let results: Vec<_> = pool.install(|| items.into_par_iter().map(work).collect());
    results.into_iter().collect()
}

/// How many items [`map_in_parallel`] works on at once.
pub(crate) fn worker_count() -> usize {
    POOL.as_ref().map_or(1, ThreadPool::current_num_threads)
}
