//! A page has one thread, so its jobs take turns with its frames.

use std::cell::Cell;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use js_sys::Promise;
use js_sys::futures::spawn_local;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::worker::{has_workers, report_progress};
use crate::platform::progress::Progress;
use crate::sim::Result;

/// It leaves time for a frame within a sixtieth of a second.
const TURN: Duration = Duration::from_millis(10);

#[wasm_bindgen(js_namespace = turns)]
extern "C" {
    /// Is fulfilled once the browser has seen to whatever was waiting.
    fn pause() -> Promise;
}

thread_local! {
    static TURN_BEGAN: Cell<Instant> = Cell::new(Instant::now());
    static MAY_PAUSE: Cell<bool> = const { Cell::new(true) };
}

/// Does `async` work on the spot. A pause would never end, since the browser gets no turn meanwhile.
pub(crate) fn run_now<T>(work: impl Future<Output = T>) -> T {
    let might_pause = MAY_PAUSE.replace(false);
    let result = pollster::block_on(work);
    MAY_PAUSE.set(might_pause);
    result
}

pub(in crate::platform) fn spawn(task: impl AsyncFnOnce() + Send + 'static) {
    spawn_local(async { task().await });
}

/// A worker draws no frames, so it only tells the page how far it has come.
pub(in crate::platform) async fn give_way(progress: &Progress) {
    if TURN_BEGAN.get().elapsed() < TURN {
        return;
    }
    if !has_workers() {
        report_progress();
    } else if MAY_PAUSE.get() {
        let paused = Instant::now();
        _ = pause().await;
        progress.note_wait(paused.elapsed());
    }
    TURN_BEGAN.set(Instant::now());
}

/// A page cannot wait.
pub(in crate::platform) fn wait_for<T>(message: &Receiver<T>, _patience: Duration) -> Option<T> {
    message.try_recv().ok()
}

/// The program is linked with a deep stack. Should the browser's own overflow, only a worker ends.
#[expect(clippy::unnecessary_wraps, reason = "as on a desktop")]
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
