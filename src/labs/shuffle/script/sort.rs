//! Takes the place of Rhai's sort, which panics on a comparison that contradicts itself.
//!
//! Sorting by a coin is a classic wrong shuffle, so it must run.

use rhai::{Array, Dynamic, Engine, FnPtr, NativeCallContext};

use super::limits::EngineResult;

pub(super) fn define_sorts(engine: &mut Engine) {
    engine.register_fn("sort", insertion_sort);
    engine.register_fn("sort_by", insertion_sort);
    engine.register_fn("order", sorted_copy);
    engine.register_fn("order_by", sorted_copy);
}

#[expect(clippy::needless_pass_by_value, reason = "Rhai passes these by value")]
fn insertion_sort(
    context: NativeCallContext<'_>,
    array: &mut Array,
    compare: FnPtr,
) -> EngineResult {
    for next in 1..array.len() {
        for row in (1..=next).rev() {
            let pair = (array[row - 1].clone(), array[row].clone());
            let answer = compare.call_within_context(&context, pair)?;
            if means_in_order(&answer)? {
                break;
            }
            array.swap(row - 1, row);
        }
    }
    Ok(())
}

fn sorted_copy(
    context: NativeCallContext<'_>,
    mut copy: Array,
    compare: FnPtr,
) -> EngineResult<Array> {
    insertion_sort(context, &mut copy, compare)?;
    Ok(copy)
}

/// Whether a comparison's answer leaves its two items as they stand.
fn means_in_order(answer: &Dynamic) -> EngineResult<bool> {
    if let Ok(sign) = answer.as_int() {
        Ok(sign <= 0)
    } else if let Ok(is_in_order) = answer.as_bool() {
        Ok(is_in_order)
    } else {
        Err("a comparison must give a whole number".into())
    }
}
