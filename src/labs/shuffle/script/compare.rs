//! Replaces Rhai's array comparisons, which call back into the engine for every element.
//!
//! They are so slow that a common bug such as `while items == start { }` would time out before it
//! reached the operation limit. Only a run that reaches that limit can be stepped through.

use rhai::{Array, Dynamic, Engine, EvalAltResult, NativeCallContext};

use super::limits::EngineResult;

pub(super) fn define_comparisons(engine: &mut Engine) {
    engine
        .register_fn(
            "==",
            |context: NativeCallContext<'_>, a: &mut Array, b: Array| {
                arrays_are_equal(&context, a, &b)
            },
        )
        .register_fn(
            "!=",
            |context: NativeCallContext<'_>, a: &mut Array, b: Array| {
                arrays_are_equal(&context, a, &b).map(|are_equal| !are_equal)
            },
        )
        .register_fn(
            "contains",
            |context: NativeCallContext<'_>, array: &mut Array, value: Dynamic| {
                contains(&context, array, &value)
            },
        );
}

fn arrays_are_equal(context: &NativeCallContext<'_>, a: &Array, b: &Array) -> EngineResult<bool> {
    if a.len() != b.len() {
        return Ok(false);
    }
    for (a, b) in a.iter().zip(b) {
        if !are_equal(context, a, b)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn contains(context: &NativeCallContext<'_>, array: &Array, value: &Dynamic) -> EngineResult<bool> {
    for element in array {
        if are_equal(context, element, value)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn are_equal(context: &NativeCallContext<'_>, a: &Dynamic, b: &Dynamic) -> EngineResult<bool> {
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        return Ok(a == b);
    }
    match context.call_native_fn("==", (a.clone(), b.clone())) {
        // Values of two types that cannot be compared are simply not equal.
        Err(error)
            if a.type_id() != b.type_id()
                && matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) =>
        {
            Ok(false)
        }
        answer => answer,
    }
}
