//! How much time and memory a script may use.
//!
//! Scripts can come from other people's files, so Rhai is built without modules or a clock (see
//! `Cargo.toml`). Exceeding a limit in this file counts as an error in the script. It happens at
//! the same point on every machine and replays record it, so the counting must never change. The
//! count misses some work, such as callbacks. A [`Watchdog`] limits that work by timing out, in
//! which case the whole run is rejected.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use rhai::{Array, Blob, Dynamic, Engine, EvalAltResult, ImmutableString, Map, Position, Scope};

use crate::labs::shuffle::array::MAX_SIZE;
use crate::sim::{Error, Result, Watchdog};

pub(super) const MAX_OPERATIONS: u64 = 1_000_000;
/// Enough for a recursive shuffle of the largest array.
pub(super) const MAX_CALL_DEPTH: usize = MAX_SIZE + 8;
/// The limit on the total size of all arrays, maps and strings that one function can see.
pub(super) const MAX_ELEMENTS: usize = 2_000;
const MAX_EXPRESSION_DEPTH: usize = 48;
const MAX_EXPRESSION_DEPTH_IN_FUNCTIONS: usize = 32;
const MAX_VARIABLES: usize = 64;
const MAX_FUNCTIONS: usize = 64;
/// A single operation can sort a whole array, so holding a lot of data costs extra. Each statement
/// is charged one more operation for every this many elements in scope beyond [`MAX_SIZE`].
const ELEMENTS_PER_OPERATION: usize = 16;
/// Checking the watchdog takes about as long as an operation, so it is not done every time.
const OPERATIONS_PER_CHECK: u32 = 16;

/// The result of a Rust function that a script calls. An error stops the script.
pub(super) type EngineResult<T = ()> = std::result::Result<T, Box<EvalAltResult>>;

/// Creates an engine that enforces the limits, and counts its work on `meter`.
pub(super) fn limited_engine(meter: Rc<Meter>) -> Engine {
    let mut engine = Engine::new();
    engine.set_max_operations(MAX_OPERATIONS);
    engine.set_max_call_levels(MAX_CALL_DEPTH);
    engine.set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH_IN_FUNCTIONS);
    engine.set_max_array_size(MAX_ELEMENTS);
    engine.set_max_string_size(MAX_ELEMENTS);
    engine.set_max_map_size(MAX_ELEMENTS);
    engine.set_max_variables(MAX_VARIABLES);
    engine.set_max_functions(MAX_FUNCTIONS);

    // Closures and curried functions can hold data that the size limits do not count.
    engine.set_allow_anonymous_fn(false);
    engine.disable_symbol("curry");
    engine.disable_symbol("eval");

    engine.on_print(|_| {});
    engine.on_debug(|_, _, _| {});
    engine.register_fn("sleep", |_seconds: i64| refuse_to_sleep());
    engine.register_fn("sleep", |_seconds: f64| refuse_to_sleep());

    engine.on_progress(move |operations| {
        meter.count_operations(operations);
        // Returning `Some` stops the script.
        (meter.operations() > MAX_OPERATIONS || meter.is_stopped()).then_some(Dynamic::UNIT)
    });
    engine
}

fn refuse_to_sleep() -> EngineResult {
    Err("a script cannot sleep".into())
}

pub(super) fn too_much_memory<T>() -> EngineResult<T> {
    Err(EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into())
}

/// Measures the work that one run of a script does.
#[derive(Default)]
pub(super) struct Meter {
    operations: Cell<u64>,
    /// The number of elements in scope beyond [`MAX_SIZE`], summed over all statements so far.
    extra_elements: Cell<usize>,
    watchdog: Watchdog,
    operations_since_check: Cell<u32>,
    /// Why the watchdog stopped the run. It is stored because some Rhai functions swallow errors.
    stop: OnceCell<Error>,
}

impl Meter {
    pub(super) fn new(watchdog: &Watchdog) -> Self {
        Self {
            watchdog: watchdog.clone(),
            ..Self::default()
        }
    }

    fn is_stopped(&self) -> bool {
        let since_check = (self.operations_since_check.get() + 1) % OPERATIONS_PER_CHECK;
        self.operations_since_check.set(since_check);
        if since_check == 0
            && let Err(reason) = self.watchdog.check()
        {
            self.stop.get_or_init(|| reason);
        }
        self.stop.get().is_some()
    }

    pub(super) fn refuse_if_stopped(&self) -> Result {
        self.stop.get().cloned().map_or(Ok(()), Err)
    }

    pub(super) fn start_run(&self) {
        self.extra_elements.set(0);
    }

    pub(super) fn operations(&self) -> u64 {
        self.operations.get()
    }

    fn count_operations(&self, by_engine: u64) {
        let for_elements = self.extra_elements.get() / ELEMENTS_PER_OPERATION;
        self.operations.set(by_engine + for_elements as u64);
    }

    /// Counts the elements in scope, and fails if there are too many. Rhai's own limits miss data
    /// that grows by assignment to an element, as in `a[0] = a`.
    pub(super) fn count_memory(&self, scope: &Scope<'_>, this: Option<&Dynamic>) -> EngineResult {
        let mut held = this.map_or(0, elements);
        for (_, _, value) in scope.iter_raw() {
            held += elements(value);
        }
        let extra = held.saturating_sub(MAX_SIZE);
        self.extra_elements.set(self.extra_elements.get() + extra);
        if held > MAX_ELEMENTS {
            return too_much_memory();
        }
        Ok(())
    }
}

/// How many elements and characters a value holds, at any depth.
fn elements(value: &Dynamic) -> usize {
    if !value.is_shared() && (value.is_int() || value.is_float()) {
        0
    } else if let Some(array) = value.read_lock::<Array>() {
        array.len() + array.iter().map(elements).sum::<usize>()
    } else if let Some(map) = value.read_lock::<Map>() {
        map.iter()
            .map(|(key, value)| 1 + key.len() + elements(value))
            .sum()
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        text.len()
    } else if let Some(blob) = value.read_lock::<Blob>() {
        blob.len()
    } else {
        0
    }
}
