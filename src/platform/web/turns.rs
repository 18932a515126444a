//! Cooperative scheduling. A page has one thread, so jobs must yield to let frames be drawn.

use std::cell::Cell;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use js_sys::Promise;
use js_sys::futures::spawn_local;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::worker::{report_progress, should_use_workers};
use crate::platform::progress::Progress;
use crate::sim::Result;

/// How long a job runs before it yields. This leaves time to draw 60 frames per second.
const TIME_SLICE: Duration = Duration::from_millis(10);

#[wasm_bindgen(js_namespace = turns)]
extern "C" {
    /// Resolves after the browser has handled its pending events.
    fn pause() -> Promise;
}

thread_local! {
    static SLICE_BEGAN: Cell<Instant> = Cell::new(Instant::now());
    static MAY_PAUSE: Cell<bool> = const { Cell::new(true) };
}

/// Blocks until `async` work finishes. Yielding is turned off, because it would deadlock here.
pub(crate) fn run_now<T>(work: impl Future<Output = T>) -> T {
    let previous = MAY_PAUSE.replace(false);
    let result = pollster::block_on(work);
    MAY_PAUSE.set(previous);
    result
}

pub(in crate::platform) fn spawn(task: impl AsyncFnOnce() + Send + 'static) {
    spawn_local(async { task().await });
}

/// Yields to the browser if the time slice is over. A worker only reports its progress instead.
pub(in crate::platform) async fn yield_now(progress: &Progress) {
    if SLICE_BEGAN.get().elapsed() < TIME_SLICE {
        return;
    }
    if !should_use_workers() {
        report_progress();
    } else if MAY_PAUSE.get() {
        let paused = Instant::now();
        _ = pause().await;
        progress.record_wait(paused.elapsed());
    }
    SLICE_BEGAN.set(Instant::now());
}

/// A page cannot block, so this returns only a message that has already arrived.
pub(in crate::platform) fn wait_for<T>(message: &Receiver<T>, _timeout: Duration) -> Option<T> {
    message.try_recv().ok()
}

/// The program is linked with a large stack. If the browser's stack overflows, only a worker dies.
#[expect(clippy::unnecessary_wraps, reason = "matches the desktop API")]
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    Ok(work())
}

pub(crate) fn map_in_parallel<T: Send, R: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> Result<R> + Send + Sync,
) -> Result<Vec<R>> {
    items.into_iter().map(work).collect()
}

/// How many items [`map_in_parallel`] works on at once.
pub(crate) fn worker_count() -> usize {
    1
}
