//! Generates scripts that call each Rhai built-in function, and checks that none of them hangs.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use rhai::{Array, Blob, FnPtr, ImmutableString, Map};

use super::{RandomSource, Sandbox, record};
use crate::platform::with_deep_stack;
use crate::sim::{Rng, Watchdog, refuse};

/// Helper functions for edge cases. Some return values that nearly fill a script's memory limit.
const HELPER_FUNCTIONS: &str = r#"
fn long_array() { let a = []; a.pad(1500, -1); a }
fn floats_with_nans() { let a = []; for i in 0..40 { a.push(if i % 3 == 0 { 0.0 / 0.0 } else { 9.0 - i * 7 % 11 }); } a }
fn text() { let s = ""; s.pad(1500, 'é'); s.crop(0, 900); s }
fn random_comparator(a, b) { random(0, 3) - 1 }
fn always_true(a) { true }
"#;
const ENDLESS_CALLBACKS: &str = "fn spin(a) { loop { } } fn fork(a) { [a, a].map(fork) }\n";
const QUICK_CALLBACKS: &str = "fn spin(a) { a } fn fork(a) { [a, a] }\n";
const INTEGERS: &[&str] = &[
    "0",
    "1",
    "-1",
    "7",
    "1999",
    "(1 << 54)",
    "9223372036854775807",
    "(-9223372036854775807 - 1)",
];
const FLOATS: &[&str] = &[
    "0.0",
    "-1.5",
    "1e308",
    "1e-300",
    "(0.0 / 0.0)",
    "(1.0 / 0.0)",
];
const STRINGS: &[&str] = &[
    r#""""#,
    r#""a""#,
    r#""é ü""#,
    r#""spin""#,
    r#""{}""#,
    "text()",
];
const ARRAYS: &[&str] = &[
    "[]",
    "[1]",
    "[3, 1, 2]",
    "long_array()",
    "floats_with_nans()",
    "[[1], [2, 3]]",
    r#"["b", "a"]"#,
];
const FUNCTIONS: &[&str] = &[
    "random_comparator",
    "always_true",
    "spin",
    "fork",
    r#"Fn("abs")"#,
    r#"Fn("blob")"#,
];
const RANGES: &[&str] = &["(0..0)", "(5..2)", "(-9..9223372036854775807)"];
const CLOSED_RANGES: &[&str] = &["(0..=0)", "(5..=2)", "(-9..=9223372036854775807)"];

/// Each `@` is replaced with a function call.
const SCRIPT_TEMPLATES: &[&str] = &[
    "@;",
    "loop { @; }",
    "loop { try { @; } catch { } }",
    "for x in @ { }",
    "fn visit(a) { @; 0 }\nloop { long_array().map(visit); }",
    "fn same(a, b) { @; false }\nloop { long_array().dedup(same); }",
    "fn down(d, a) { if d > 0 { down(d - 1, a) } else { loop { @; } } }\ndown(200, items);",
];

struct Function {
    name: String,
    parameters: Vec<TypeId>,
}

fn empty_sandbox() -> Sandbox {
    let random_source = RandomSource::Rng(Rng::new(0, "run"));
    Sandbox::new("", random_source, &Watchdog::default()).expect("an empty script should compile")
}

fn built_in_functions() -> Vec<Function> {
    let mut functions = empty_sandbox().engine.collect_fn_metadata(
        None,
        |info| {
            Some(Function {
                name: info.metadata.name.to_string(),
                parameters: info.metadata.param_types.to_vec(),
            })
        },
        true,
    );
    assert!(functions.iter().any(|function| function.name == "pad"));
    functions.sort_by_cached_key(|function| {
        let samples: Vec<_> = function
            .parameters
            .iter()
            .map(|&type_id| samples(type_id))
            .collect();
        (function.name.clone(), samples)
    });
    functions
}

fn samples(wanted: TypeId) -> Vec<&'static str> {
    let by_type: [(TypeId, &[&str]); 11] = [
        (TypeId::of::<i64>(), INTEGERS),
        (TypeId::of::<f64>(), FLOATS),
        (TypeId::of::<ImmutableString>(), STRINGS),
        (TypeId::of::<Array>(), ARRAYS),
        (TypeId::of::<FnPtr>(), FUNCTIONS),
        (TypeId::of::<Range<i64>>(), RANGES),
        (TypeId::of::<RangeInclusive<i64>>(), CLOSED_RANGES),
        (TypeId::of::<char>(), &["'a'", "'é'"]),
        (TypeId::of::<bool>(), &["true"]),
        (TypeId::of::<Blob>(), &["blob()", "blob(9, 255)"]),
        (TypeId::of::<Map>(), &["#{}", "#{a: [1]}"]),
    ];
    match by_type.iter().find(|(type_id, _)| *type_id == wanted) {
        Some((_, samples)) => samples.to_vec(),
        None => by_type
            .iter()
            .flat_map(|(_, samples)| *samples)
            .copied()
            .collect(),
    }
}

fn pick(choices: &[&'static str], rng: &mut Rng) -> &'static str {
    choices[rng.index(0, choices.len())]
}

fn random_call(function: &Function, rng: &mut Rng) -> String {
    let parameters = function.parameters.iter();
    let arguments: Vec<_> = parameters.map(|&id| pick(&samples(id), rng)).collect();
    match (function.name.strip_prefix("get$"), &arguments[..]) {
        (Some(property), [owner]) => format!("{owner}.{property}"),
        (_, [left, right]) if !function.name.starts_with(char::is_alphabetic) => {
            format!("{{ let left = {left}; left {} {right} }}", function.name)
        }
        (_, arguments) => format!("{}({})", function.name, arguments.join(", ")),
    }
}

/// Counts checks instead of measuring time, so that the test is the same on every machine.
fn watchdog_that_allows(checks: u32) -> Watchdog {
    let checks_made = AtomicU32::new(0);
    Watchdog::new(move || {
        if checks_made.fetch_add(1, Ordering::Relaxed) >= checks {
            refuse!("time is up");
        }
        Ok(())
    })
}

/// Fails the test with the message `label` if `work` panics or hangs.
fn must_end<T: Send + 'static>(label: &str, work: impl FnOnce() -> T + Send + 'static) -> T {
    /// Only a script that has escaped every limit takes this long.
    const TIMEOUT: Duration = Duration::from_mins(2);
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(with_deep_stack(work)));
    receiver
        .recv_timeout(TIMEOUT)
        .expect(label)
        .expect("failed to spawn the thread")
}

/// Returns `Ok` if the script was recorded, or the error message.
fn try_to_record(source: &str, size: usize) -> Result<(), String> {
    let script = source.to_owned();
    must_end(source, move || {
        let run = record(
            &script,
            size,
            Rng::new(1, "run"),
            &watchdog_that_allows(150),
        );
        run.map(drop).map_err(|error| error.to_string())
    })
}

/// The watchdog is not checked during a call to a built-in function, so each must end by itself.
#[test]
fn no_single_call_hangs_or_panics() {
    let mut rng = Rng::new(11, "calls");
    for function in built_in_functions() {
        let calls: BTreeSet<_> = (0..200).map(|_| random_call(&function, &mut rng)).collect();
        must_end(&function.name, move || {
            let sandbox = empty_sandbox();
            for call in calls {
                // Most of these calls are invalid, so errors are expected.
                _ = sandbox
                    .engine
                    .run(&format!("{HELPER_FUNCTIONS}{QUICK_CALLBACKS}{call};"));
            }
        });
    }
}

#[test]
fn no_function_in_a_loop_or_a_callback_outruns_the_watchdog() {
    let functions = built_in_functions();
    let mut rng = Rng::new(11, "scripts");
    let mut failures = Vec::new();
    let mut stopped = 0;
    for function in &functions {
        let call = random_call(function, &mut rng);
        let script = pick(SCRIPT_TEMPLATES, &mut rng).replace('@', &call);
        match try_to_record(&format!("{HELPER_FUNCTIONS}{ENDLESS_CALLBACKS}{script}"), 3) {
            Ok(()) => {}
            Err(reason) if reason.contains("time is up") => stopped += 1,
            Err(reason) => failures.push(format!("{script}: {reason}")),
        }
    }
    assert_eq!(failures, [""; 0]);
    // Many scripts must time out. Otherwise the loops did not really repeat their calls.
    assert!(
        stopped > functions.len() / 3,
        "{stopped} of {}",
        functions.len()
    );
}

#[test]
fn watchdog_stops_work_that_the_operation_limit_misses() {
    for source in [
        "let start = items;\nwhile items == start { }",
        "let a = []; a.pad(1700, 1);\nloop { a.map(Fn(\"abs\")); }",
        "fn f(d) { if d > 0 { [d - 1, d - 1].map(f); } 0 }\nf(40);",
        "fn flip(a, b) { 2 * random(0, 2) - 1 }\nloop { items.sort(flip); }",
        "fn same(a, b) { loop { } }\nitems.dedup(same);",
    ] {
        let reason = try_to_record(source, 200).expect_err(source);
        assert!(
            reason.contains("endless loop: time is up"),
            "{source}: {reason}"
        );
    }
}
