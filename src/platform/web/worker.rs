//! steplab inside a worker, where it draws nothing and only runs errands.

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
    /// That of the errand in hand.
    static PROGRESS: RefCell<Progress> = RefCell::default();
}

/// Whether errands are sent away. A worker runs its own.
pub(crate) fn has_workers() -> bool {
    !IS_WORKER.get()
}

/// Starts serving if this is a worker, and tells whether it is.
pub(crate) fn serve_worker_tasks() -> bool {
    IS_WORKER.set(web_sys::window().is_none());
    if IS_WORKER.get() {
        serve(wasm_bindgen::function_table());
    }
    IS_WORKER.get()
}

/// The number by which a worker finds the code for this kind of errand. In WebAssembly a pointer to
/// a function is its place in a table, and that is the same in every copy of one program.
pub(super) fn entry_of<E: WorkerTask>() -> usize {
    run_errand::<E> as extern "C" fn() as usize
}

extern "C" fn run_errand<E: WorkerTask>() {
    let progress = Progress::default();
    PROGRESS.set(progress.clone());
    match answer_to::<E>(&question(), &progress) {
        Ok(bytes) => answer(&bytes),
        Err(error) => fail(&error.to_string()),
    }
}

fn answer_to<E: WorkerTask>(question: &[u8], progress: &Progress) -> Result<Vec<u8>> {
    let errand: E = unpack(question)?;
    pack(&pollster::block_on(errand.run(progress))?)
}

pub(super) fn report_progress() {
    let fraction = PROGRESS.with_borrow(Progress::fraction);
    if fraction > 0.0 {
        report(fraction);
    }
}
