//! Turns the script engine's errors into messages that a student can act on.

use rhai::{EvalAltResult, ParseError};

use super::limits::{MAX_CALL_DEPTH, MAX_ELEMENTS, MAX_OPERATIONS};
use crate::sim::number::grouped;
use crate::sim::{Mistake, Result, refuse};

/// Used as the line number when the engine does not report one. Real lines count from 1.
pub(crate) const UNKNOWN_LINE: usize = 0;

/// Turns a panic in the engine into an error, so that a script cannot crash the application.
pub(crate) fn catch_panics<T>(work: impl FnOnce() -> T) -> Result<T> {
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) {
        Ok(result) => Ok(result),
        Err(_) => refuse!("the script engine failed on this script"),
    }
}

pub(super) fn syntax_mistake(error: &ParseError) -> Mistake {
    Mistake {
        line: error.position().line().unwrap_or(1),
        message: format!("syntax error: {}", error.err_type()),
    }
}

pub(super) fn runtime_mistake(mut error: EvalAltResult) -> Mistake {
    while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
        error = *inner;
    }
    let line = error.take_position().line().unwrap_or(UNKNOWN_LINE);
    let message = match error {
        EvalAltResult::ErrorTooManyOperations(_) | EvalAltResult::ErrorTerminated(..) => {
            let limit = grouped(MAX_OPERATIONS);
            format!("still running after the limit of {limit} operations: is this loop endless?")
        }
        EvalAltResult::ErrorDataTooLarge(..) => {
            let limit = grouped(MAX_ELEMENTS);
            format!(
                "too much memory: the limit for all arrays, maps and strings together is {limit} \
                 elements"
            )
        }
        EvalAltResult::ErrorStackOverflow(_) => {
            format!("calls are nested deeper than the limit of {MAX_CALL_DEPTH}")
        }
        EvalAltResult::ErrorArrayBounds(length, index, _) => out_of_range(index, length),
        EvalAltResult::ErrorRuntime(value, _) => value.to_string(),
        other => with_plain_types(&other.to_string()),
    };
    Mistake { line, message }
}

/// Replaces Rust's names for number types with the names that students know.
fn with_plain_types(message: &str) -> String {
    message.replace("i64", "int").replace("f64", "double")
}

pub(super) fn out_of_range(index: i64, length: usize) -> String {
    format!("index {index} is out of range for {length} items, which count from 0")
}
