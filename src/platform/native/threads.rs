//! Threads for jobs. Each has a stack large enough for the deepest recursion allowed in a script.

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

/// Runs a task on a new thread. If the thread cannot be started, the task is dropped.
pub(in crate::platform) fn spawn(task: impl AsyncFnOnce() + Send + 'static) {
    _ = thread::Builder::new()
        .stack_size(DEEP_STACK_BYTES)
        .spawn(|| {
            HAS_DEEP_STACK.set(true);
            run_now(task());
        });
}

/// Does nothing on the desktop, where each job has its own thread.
pub(in crate::platform) fn yield_now(_progress: &Progress) -> impl Future<Output = ()> {
    std::future::ready(())
}

pub(in crate::platform) fn wait_for<T>(message: &Receiver<T>, timeout: Duration) -> Option<T> {
    message.recv_timeout(timeout).ok()
}

/// Call this only from a job, because it blocks the thread.
pub(crate) fn sleep(time: Duration) {
    thread::sleep(time);
}

/// Whether [`delegate`] sends tasks to Web Workers. The desktop runs them on the job's thread.
pub(crate) fn should_use_workers() -> bool {
    false
}

pub(crate) async fn delegate<T: WorkerTask>(task: T, progress: &Progress) -> Result<T::Output> {
    task.run(progress).await
}

/// Blocks until `async` work finishes. For callers that have no window to keep responsive.
pub(crate) fn run_now<T>(work: impl Future<Output = T>) -> T {
    pollster::block_on(work)
}

/// Runs `work` on a large stack, because a user's script can recurse too deeply for a normal one.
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

/// Runs `work` on every item, using all cores. Returns the results in the order of the items, or
/// the first error in that order.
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
