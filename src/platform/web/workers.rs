//! Sends errands from the page to its workers.

use std::time::Duration;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::worker::{entry_of, has_workers};
use crate::platform::progress::Progress;
use crate::platform::worker_task::WorkerTask;
use crate::sim::{Error, Result, pack, unpack};

/// A new worker takes a while to start, so an errand this young may finish in spite of Cancel.
/// Otherwise no answer would ever come while a slider is dragged.
const GRACE: Duration = Duration::from_millis(250);

#[wasm_bindgen]
extern "C" {
    /// An errand in the hands of a worker.
    type Assignment;
    #[wasm_bindgen(js_namespace = workers)]
    fn assign(entry: usize, question: &[u8]) -> Assignment;

    /// Is fulfilled when the errand has ended, or after a moment.
    #[wasm_bindgen(method)]
    fn wait(this: &Assignment) -> Promise;
    #[wasm_bindgen(method)]
    fn stop(this: &Assignment);
    #[wasm_bindgen(method, getter)]
    fn fraction(this: &Assignment) -> Option<f32>;
    #[wasm_bindgen(method, getter)]
    fn answer(this: &Assignment) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn failure(this: &Assignment) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = millisecondsWorked)]
    fn milliseconds_worked(this: &Assignment) -> u32;
}

/// Cancel ends the worker, whatever it is doing.
pub(crate) async fn delegate<E: WorkerTask>(errand: E, progress: &Progress) -> Result<E::Answer> {
    if !has_workers() {
        return errand.run(progress).await;
    }
    let assignment = assign(entry_of::<E>(), &pack(&errand)?);
    let assigned = Instant::now();
    loop {
        _ = assignment.wait().await;
        if let Some(answer) = assignment.answer() {
            let worked = Duration::from_millis(assignment.milliseconds_worked().into());
            progress.note_wait(assigned.elapsed().saturating_sub(worked));
            return unpack(&answer);
        }
        if let Some(failure) = assignment.failure() {
            return Err(Error::new(failure));
        }
        if progress.is_cancelled() && assigned.elapsed() > GRACE {
            assignment.stop();
            return Err(Error::cancelled());
        }
        if let Some(fraction) = assignment.fraction() {
            progress.set_fraction(fraction);
        }
    }
}
