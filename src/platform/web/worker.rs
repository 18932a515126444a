//! Runs tasks inside a Web Worker.

use std::cell::{Cell, RefCell};

use wasm_bindgen::prelude::*;

use crate::platform::progress::Progress;
use crate::platform::worker_task::WorkerTask;
use crate::sim::{Result, pack, unpack};

#[wasm_bindgen(js_namespace = worker)]
extern "C" {
    /// `functions` is the WebAssembly function table. The page selects a task by its index there.
    fn serve(functions: JsValue);
    #[wasm_bindgen(js_name = requestBytes)]
    fn request_bytes() -> Vec<u8>;
    fn report(fraction: f32);
    #[wasm_bindgen(js_name = sendResult)]
    fn send_result(bytes: &[u8]);
    fn fail(reason: &str);
}

thread_local! {
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
    /// The progress of the current task.
    static PROGRESS: RefCell<Progress> = RefCell::default();
}

/// Whether tasks are sent to workers. Inside a worker, they run directly.
pub(crate) fn should_use_workers() -> bool {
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
pub(super) fn table_index_of<T: WorkerTask>() -> usize {
    run_task::<T> as extern "C" fn() as usize
}

extern "C" fn run_task<T: WorkerTask>() {
    let progress = Progress::default();
    PROGRESS.set(progress.clone());
    match run_serialised::<T>(&request_bytes(), &progress) {
        Ok(bytes) => send_result(&bytes),
        Err(error) => fail(&error.to_string()),
    }
}

fn run_serialised<T: WorkerTask>(request: &[u8], progress: &Progress) -> Result<Vec<u8>> {
    let task: T = unpack(request)?;
    pack(&pollster::block_on(task.run(progress))?)
}

pub(super) fn report_progress() {
    let fraction = PROGRESS.with_borrow(Progress::fraction);
    if fraction > 0.0 {
        report(fraction);
    }
}
