//! Replaces Rhai's sort, which panics on NaN and on an inconsistent comparison function.
//!
//! Sorting with a random comparison is a classic wrong way to shuffle, so students must be able to
//! try it.

use std::cmp::Ordering;

use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FnPtr, FuncRegistration, NativeCallContext, Position,
};

use super::limits::EngineResult;

pub(super) fn define_sorts(engine: &mut Engine) {
    engine.register_fn("sort", sort_by_function);
    engine.register_fn("sort_by", sort_by_function);
    engine.register_fn("order", sorted_copy);
    engine.register_fn("order_by", sorted_copy);

    for (suffix, in_order) in [("", Ordering::Less), ("_desc", Ordering::Greater)] {
        // Like Rhai's versions, these are impure, so they cannot be called on a constant.
        let function = |name| FuncRegistration::new(format!("{name}{suffix}")).with_purity(false);
        function("sort").register_into_engine(engine, move |array: &mut Array| {
            sort_by_value(array, in_order)
        });
        function("order").register_into_engine(engine, move |array: &mut Array| {
            let mut copy = array.clone();
            sort_by_value(&mut copy, in_order).map(|()| copy)
        });
    }
}

/// Always terminates, even if the answers from `is_in_order` contradict each other.
fn insertion_sort(
    array: &mut Array,
    is_in_order: impl Fn(&Dynamic, &Dynamic) -> EngineResult<bool>,
) -> EngineResult {
    for next in 1..array.len() {
        for row in (1..=next).rev() {
            if is_in_order(&array[row - 1], &array[row])? {
                break;
            }
            array.swap(row - 1, row);
        }
    }
    Ok(())
}

/// Sorts in ascending order if `in_order` is `Less`, and in descending order if it is `Greater`.
fn sort_by_value(array: &mut Array, in_order: Ordering) -> EngineResult {
    check_is_sortable(array)?;
    let order = |a: &Dynamic, b: &Dynamic| {
        let order = compare_values(a, b)?;
        Some(if in_order.is_lt() {
            order
        } else {
            order.reverse()
        })
    };
    if array.iter().all(|value| order(value, value).is_some()) {
        array.sort_by(|a, b| order(a, b).unwrap_or(Ordering::Equal));
        Ok(())
    } else {
        insertion_sort(array, |a, b| Ok(order(a, b).is_none_or(Ordering::is_le)))
    }
}

fn check_is_sortable(array: &Array) -> EngineResult {
    let [first, _, ..] = &array[..] else {
        return Ok(());
    };
    let what = if array.iter().any(|value| value.type_id() != first.type_id()) {
        "different types"
    } else if !first.is_float() && compare_values(first, first).is_none() {
        first.type_name()
    } else {
        return Ok(());
    };
    let message = format!("elements of {what} cannot be sorted");
    Err(EvalAltResult::ErrorFunctionNotFound(message, Position::NONE).into())
}

/// `None` for NaN, and for types that have no order.
fn compare_values(a: &Dynamic, b: &Dynamic) -> Option<Ordering> {
    if let Ok(integer) = a.as_int() {
        Some(integer.cmp(&b.as_int().ok()?))
    } else if let Ok(float) = a.as_float() {
        float.partial_cmp(&b.as_float().ok()?)
    } else if let Ok(letter) = a.as_char() {
        Some(letter.cmp(&b.as_char().ok()?))
    } else if let Ok(boolean) = a.as_bool() {
        Some(boolean.cmp(&b.as_bool().ok()?))
    } else if let Ok(text) = a.as_immutable_string_ref() {
        Some(
            text.as_str()
                .cmp(b.as_immutable_string_ref().ok()?.as_str()),
        )
    } else {
        a.is_unit().then_some(Ordering::Equal)
    }
}

#[expect(clippy::needless_pass_by_value, reason = "Rhai passes these by value")]
fn sort_by_function(
    context: NativeCallContext<'_>,
    array: &mut Array,
    compare: FnPtr,
) -> EngineResult {
    insertion_sort(array, |a, b| {
        let answer = compare.call_within_context(&context, (a.clone(), b.clone()))?;
        means_in_order(&answer)
    })
}

fn sorted_copy(
    context: NativeCallContext<'_>,
    mut copy: Array,
    compare: FnPtr,
) -> EngineResult<Array> {
    sort_by_function(context, &mut copy, compare)?;
    Ok(copy)
}

/// Whether a comparison function's result means that the two items are already in order.
fn means_in_order(answer: &Dynamic) -> EngineResult<bool> {
    if let Ok(sign) = answer.as_int() {
        Ok(sign <= 0)
    } else if let Ok(is_in_order) = answer.as_bool() {
        Ok(is_in_order)
    } else {
        Err("a comparison must give a whole number".into())
    }
}
