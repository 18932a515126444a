//! Replaces Rhai's `pad`, because a single call to it can hang or crash the application.

use rhai::{Array, Dynamic, Engine, FuncRegistration, ImmutableString};

use super::limits::{EngineResult, MAX_ELEMENTS, too_much_memory};

pub(super) fn define_pads(engine: &mut Engine) {
    // Declaring `pad` impure makes Rhai reject calls that would modify a constant.
    let pad = || FuncRegistration::new("pad").with_purity(false);
    pad().register_into_engine(engine, pad_array);
    pad().register_into_engine(engine, pad_text);
}

fn pad_array(array: &mut Array, length: i64, item: Dynamic) -> EngineResult {
    let missing = missing(array.len(), length)?;
    array.extend(std::iter::repeat_n(item, missing));
    Ok(())
}

fn pad_text(text: &mut ImmutableString, length: i64, padding: &str) -> EngineResult {
    let missing = missing(text.chars().count(), length)?;
    let added: String = padding.chars().cycle().take(missing).collect();
    *text += added;
    Ok(())
}

fn missing(length: usize, wanted: i64) -> EngineResult<usize> {
    if wanted > MAX_ELEMENTS as i64 {
        return too_much_memory();
    }
    Ok((wanted.max(0) as usize).saturating_sub(length))
}
