//! Replaces the Rhai functions whose results differ between machines or between runs, because a
//! replay must give the same result everywhere.

use rhai::{Array, Dynamic, Engine, FnAccess, Map, NativeCallContext, ScriptFnMetadata};

/// Rhai's versions call the platform's maths library, whose results can differ in the last digit.
///
/// The `**` operator has the same problem, but is left alone. Replacing an operator changes how the
/// engine counts operations, and that would change the results of saved replays.
pub(super) fn define_maths(engine: &mut Engine) {
    engine
        .register_fn("sin", libm::sin)
        .register_fn("cos", libm::cos)
        .register_fn("tan", libm::tan)
        .register_fn("asin", libm::asin)
        .register_fn("acos", libm::acos)
        .register_fn("atan", libm::atan)
        .register_fn("atan", libm::atan2)
        .register_fn("sinh", libm::sinh)
        .register_fn("cosh", libm::cosh)
        .register_fn("tanh", libm::tanh)
        .register_fn("asinh", libm::asinh)
        .register_fn("acosh", libm::acosh)
        .register_fn("atanh", libm::atanh)
        .register_fn("hypot", libm::hypot)
        .register_fn("exp", libm::exp)
        .register_fn("ln", libm::log)
        .register_fn("log", libm::log10)
        .register_fn("log", |x: f64, base: f64| libm::log(x) / libm::log(base));
}

/// Rhai's version lists a script's functions in hash table order. This version sorts them.
pub(super) fn define_function_list(engine: &mut Engine) {
    const NAME: &str = "get_fn_metadata_list";
    engine
        .register_fn(NAME, |context: NativeCallContext<'_>| {
            list(&context, None, None)
        })
        .register_fn(NAME, |context: NativeCallContext<'_>, name: &str| {
            list(&context, Some(name), None)
        })
        .register_fn(
            NAME,
            |context: NativeCallContext<'_>, name: &str, arity: i64| {
                list(&context, Some(name), Some(arity))
            },
        );
}

fn list(context: &NativeCallContext<'_>, name: Option<&str>, arity: Option<i64>) -> Array {
    let mut functions = context.engine().collect_fn_metadata(
        Some(context),
        |info| {
            let function = info.script?;
            let is_wanted = name.is_none_or(|name| name == function.name)
                && arity.is_none_or(|arity| arity == function.params.len() as i64);
            is_wanted.then(|| (function.to_string(), description(&function)))
        },
        false,
    );
    functions.sort_by(|(signature, _), (other, _)| signature.cmp(other));
    functions.into_iter().map(|(_, map)| map.into()).collect()
}

fn description(function: &ScriptFnMetadata<'_>) -> Map {
    let is_private = function.access == FnAccess::Private;
    let access = if is_private { "private" } else { "public" };
    let params: Array = function
        .params
        .iter()
        .map(|&name| Dynamic::from(name.to_owned()))
        .collect();
    let mut map = Map::new();
    map.insert("name".into(), function.name.into());
    map.insert("access".into(), access.into());
    map.insert("is_anonymous".into(), false.into());
    map.insert("params".into(), params.into());
    if let Some(this_type) = function.this_type {
        map.insert("this_type".into(), this_type.into());
    }
    map
}
