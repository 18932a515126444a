//! How much time and memory a script may use.
//!
//! Scripts arrive in other people's files. Modules and the clock are left out of the build
//! (see `Cargo.toml`). Passing a limit in this file is the script's mistake, and the same on every
//! machine, so replays record it and the counting must never change. The count misses some work,
//! such as that done in callbacks. A [`Watchdog`] bounds the rest, and refuses the whole run.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use rhai::{Array, Blob, Dynamic, Engine, EvalAltResult, ImmutableString, Map, Position, Scope};

use crate::labs::shuffle::array::MAX_SIZE;
use crate::sim::{Error, Result, Watchdog};

pub(super) const MAX_OPERATIONS: u64 = 1_000_000;
/// Enough for a recursive shuffle of the largest array.
pub(super) const MAX_CALL_DEPTH: usize = MAX_SIZE + 8;
/// In all the arrays, maps and strings that one function can see.
pub(super) const MAX_ELEMENTS: usize = 2_000;
const MAX_EXPRESSION_DEPTH: usize = 48;
const MAX_EXPRESSION_DEPTH_IN_FUNCTIONS: usize = 32;
const MAX_VARIABLES: usize = 64;
const MAX_FUNCTIONS: usize = 64;
/// One operation can sort a whole array, so each statement pays one more for so many elements
/// held, beyond those of the largest shuffle.
const ELEMENTS_PER_OPERATION: usize = 16;
/// Asking the watchdog takes about as long as an operation.
const OPERATIONS_PER_CHECK: u32 = 16;

/// What Rust code gives back to the engine. An error stops the script.
pub(super) type EngineResult<T = ()> = std::result::Result<T, Box<EvalAltResult>>;

/// An engine that keeps to the limits, and counts its work on `meter`.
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

    // What closures and curried functions hold is not counted against the limits on size.
    engine.set_allow_anonymous_fn(false);
    engine.disable_symbol("curry");
    engine.disable_symbol("eval");

    engine.on_print(|_| {});
    engine.on_debug(|_, _, _| {});
    engine.register_fn("sleep", |_seconds: i64| refuse_to_sleep());
    engine.register_fn("sleep", |_seconds: f64| refuse_to_sleep());

    engine.on_progress(move |operations| {
        meter.count_operations(operations);
        // Any value stops the script.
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

/// The work of one run.
#[derive(Default)]
pub(super) struct Meter {
    operations: Cell<u64>,
    /// The elements held beyond those of the largest shuffle, summed over the statements.
    extra_elements: Cell<usize>,
    watchdog: Watchdog,
    operations_since_check: Cell<u32>,
    /// Why the watchdog stopped the run. It is kept, because some of Rhai's functions swallow errors.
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

    /// Fails if the watchdog has stopped the run.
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

    /// Counts what a statement can see, and fails if that is too much.
    /// Rhai's own limits miss what grows by assignment to an element, as in `a[0] = a`.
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
