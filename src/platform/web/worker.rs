//! The Web Worker's side of steplab, which draws nothing and only runs worker tasks.

use std::cell::{Cell, RefCell};

use wasm_bindgen::prelude::*;

use crate::platform::progress::Progress;
use crate::platform::worker_task::WorkerTask;
use crate::sim::{Result, pack, unpack};

#[wasm_bindgen(js_namespace = worker)]
extern "C" {
    /// `functions` is the table that the page's entry numbers refer to.
    fn serve(functions: JsValue);
    fn question() -> Vec<u8>;
    fn report(fraction: f32);
    fn answer(bytes: &[u8]);
    fn fail(reason: &str);
}

thread_local! {
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
    /// The progress of the current task.
    static PROGRESS: RefCell<Progress> = RefCell::default();
}

/// Whether tasks are sent to workers. Inside a worker, they run directly.
pub(crate) fn has_workers() -> bool {
    !IS_WORKER.get()
}

/// If this is a worker, starts accepting tasks and returns true.
pub(crate) fn serve_worker_tasks() -> bool {
    IS_WORKER.set(web_sys::window().is_none());
    if IS_WORKER.get() {
        serve(wasm_bindgen::function_table());
    }
    IS_WORKER.get()
}

/// The index that a worker calls to run this type of task. In WebAssembly a function pointer is an
/// index into a table, and the table is the same in every instance of the program.
pub(super) fn entry_of<T: WorkerTask>() -> usize {
    run_task::<T> as extern "C" fn() as usize
}

extern "C" fn run_task<T: WorkerTask>() {
    let progress = Progress::default();
    PROGRESS.set(progress.clone());
    match answer_to::<T>(&question(), &progress) {
        Ok(bytes) => answer(&bytes),
        Err(error) => fail(&error.to_string()),
    }
}

fn answer_to<T: WorkerTask>(question: &[u8], progress: &Progress) -> Result<Vec<u8>> {
    let task: T = unpack(question)?;
    pack(&pollster::block_on(task.run(progress))?)
}

pub(super) fn report_progress() {
    let fraction = PROGRESS.with_borrow(Progress::fraction);
    if fraction > 0.0 {
        report(fraction);
    }
}
