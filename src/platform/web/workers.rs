//! Sends tasks from the page to its Web Workers.

use std::time::Duration;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::worker::{should_use_workers, table_index_of};
use crate::platform::progress::Progress;
use crate::platform::worker_task::WorkerTask;
use crate::sim::{Error, Result, pack, unpack};

/// A task younger than this keeps running when it is cancelled. Workers are slow to start, so
/// otherwise no task would ever finish while a slider is being dragged.
const GRACE_PERIOD: Duration = Duration::from_millis(250);

#[wasm_bindgen]
extern "C" {
    type RunningTask;
    #[wasm_bindgen(js_namespace = workers)]
    fn assign(table_index: usize, request: &[u8]) -> RunningTask;

    /// Resolves when the task ends, or after a short timeout.
    #[wasm_bindgen(method)]
    fn wait(this: &RunningTask) -> Promise;
    #[wasm_bindgen(method)]
    fn stop(this: &RunningTask);
    #[wasm_bindgen(method, getter)]
    fn fraction(this: &RunningTask) -> Option<f32>;
    #[wasm_bindgen(method, getter)]
    fn result(this: &RunningTask) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn failure(this: &RunningTask) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = millisecondsWorked)]
    fn milliseconds_worked(this: &RunningTask) -> u32;
}

/// Runs a task in a worker. Cancelling terminates the worker, whatever it is doing.
pub(crate) async fn delegate<T: WorkerTask>(task: T, progress: &Progress) -> Result<T::Output> {
    if !should_use_workers() {
        return task.run(progress).await;
    }
    let running = assign(table_index_of::<T>(), &pack(&task)?);
    let assigned = Instant::now();
    loop {
        _ = running.wait().await;
        if let Some(result) = running.result() {
            let worked = Duration::from_millis(running.milliseconds_worked().into());
            progress.record_wait(assigned.elapsed().saturating_sub(worked));
            return unpack(&result);
        }
        if let Some(failure) = running.failure() {
            return Err(Error::new(failure));
        }
        if progress.is_cancelled() && assigned.elapsed() > GRACE_PERIOD {
            running.stop();
            return Err(Error::cancelled());
        }
        if let Some(fraction) = running.fraction() {
            progress.set_fraction(fraction);
        }
    }
}
