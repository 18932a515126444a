use super::record;
use crate::labs::shuffle::Algorithm;
use crate::labs::shuffle::run::Run;
use crate::labs::shuffle::statement::Change;
use crate::platform::with_deep_stack;
use crate::sim::{Named, Rng, Watchdog};

fn run(source: &str, size: usize) -> Run {
    let recorded =
        with_deep_stack(|| record(source, size, Rng::new(5, "run"), &Watchdog::default()));
    recorded.flatten().expect("the engine starts")
}

fn final_items(run: &Run) -> Vec<i64> {
    let mut items = run.start.clone();
    for statement in run.statements.iter() {
        if let Some(change) = &statement.change {
            change.apply(&mut items);
        }
    }
    items
}

#[test]
fn each_listing_runs_exactly_as_its_built_in() {
    for &algorithm in Algorithm::ALL {
        for size in [2, 20, 200] {
            let script = run(algorithm.listing(), size);
            assert_eq!(script.failure, None);
            let built_in = Run::of_algorithm(algorithm, size, Rng::new(5, "run"));
            assert_eq!(script.statements.count(), built_in.statements.count());
            for (ours, theirs) in script.statements.iter().zip(built_in.statements.iter()) {
                assert_eq!(ours.line, theirs.line);
                assert_eq!(ours.locals.list(), theirs.locals.list());
                assert_eq!(ours.change, theirs.change);
            }
        }
    }
}

#[test]
fn assigning_to_the_array_works_like_swapping() {
    let by_hand = "for i in 0..n {\n\
                   let j = random(i, n);\n\
                   let t = items[i];\n\
                   items[i] = items[j];\n\
                   items[j] = t;\n\
                   }";
    let recursive =
        "fn mix(i, n) { if i < n { swap(i, random(i, n)); mix(i + 1, n); } }\nmix(0, n);";
    let expected = final_items(&run(Algorithm::FisherYates.listing(), 200));
    assert_eq!(final_items(&run(by_hand, 200)), expected);
    assert_eq!(final_items(&run(recursive, 200)), expected);
    assert_eq!(
        final_items(&run("items = [3, 1]; items.push(2); swap(0, 2)", 3)),
        [2, 1, 3]
    );
}

#[test]
fn a_mistake_is_reported_at_its_line_after_the_steps_that_ran() {
    let cases = [
        ("swap(0, 3);", "out of range"),
        ("items[7] = 1;", "out of range"),
        ("random(2, 2);", "nothing to choose"),
        ("loop { }", "endless"),
        ("let k = 0; while true { k += 1; }", "endless"),
        (
            "let a = []; a.pad(1700, 0); loop { a.sort(); a.reverse(); }",
            "endless",
        ),
        ("let a = [1]; loop { a += a; }", "memory"),
        ("let a = [1, 2]; loop { a[0] = a; a[1] = a; }", "memory"),
        ("let s = \"x\"; loop { s += s; }", "memory"),
        (
            "let a = []; a.pad(1000, 0); let m = #{}; let k = 0; loop { m[`${k}`] = a; k += 1; }",
            "memory",
        ),
        (
            "fn f() { loop { this[0] = this; this[1] = this; } } let a = [1, 2]; a.f();",
            "memory",
        ),
        ("fn f() { f() } f();", "nested"),
        ("items[0] = \"one\";\nswap(0, 1);", "whole numbers"),
        ("sleep(100);", "sleep"),
        ("Fn(\"sleep\").call(0.5);", "sleep"),
        ("timestamp();", "timestamp"),
    ];
    for (source, reason) in cases {
        let run = run(&format!("swap(0, 1);\n{source}"), 3);
        let failure = run.failure.expect(source);
        assert_eq!(failure.line, 2, "{source}: {failure}");
        assert!(failure.message.contains(reason), "{source}: {failure}");
        let first = run.statements.get(0).expect("the swap");
        assert_eq!(first.change, Some(Change::Swap(0, 1)));
    }
}

#[test]
fn syntax_errors_and_disabled_features_do_not_compile() {
    for source in [
        "let j = ;",
        "import \"other\";",
        "eval(\"1\");",
        "let f = || 1;",
        "let f = Fn(\"f\"); f = f.curry(f);",
    ] {
        let run = run(&format!("swap(0, 1);\n{source}"), 3);
        let failure = run.failure.expect(source);
        assert_eq!(failure.line, 2, "{source}");
        assert!(failure.message.contains("syntax"), "{source}");
    }
}

#[test]
fn sorting_with_a_random_comparison_runs_as_a_shuffle() {
    let run = run(
        "fn coin(a, b) { 2 * random(0, 2) - 1 }\nitems.sort(coin);",
        60,
    );
    let mut items = final_items(&run);
    assert_eq!(run.failure, None);
    assert_ne!(items, run.start);
    items.sort_unstable();
    assert_eq!(items, run.start);
}

#[test]
fn sort_changes_its_array_and_order_gives_a_copy() {
    let result = |line: &str| final_items(&run(&format!("fn down(a, b) {{ b - a }}\n{line}"), 3));
    assert_eq!(result("items.sort(down);"), [3, 2, 1]);
    assert_eq!(result("items.order(down);"), [1, 2, 3]);
    assert_eq!(result("items = items.order_by(down);"), [3, 2, 1]);
}

#[test]
fn replacement_functions_give_the_same_results_as_rhai() {
    let result = |value: &str| {
        let run = run(
            &format!("fn b(x) {{ }} fn a() {{ }} fn c() {{ }}\nthrow `${{{value}}}`;"),
            3,
        );
        run.failure.expect("the throw").message
    };
    let cases = [
        ("[3, 1, 2].order()", "[1, 2, 3]"),
        ("[0.5, 2.0, -1.0].order_desc()", "[2.0, 0.5, -1.0]"),
        ("{ let a = ['b', 'c', 'a']; a.sort_desc(); a }", "[c, b, a]"),
        (r#"{ let a = ["b", "a"]; a.sort(); a }"#, r#"["a", "b"]"#),
        (
            "[[1, 2.0] == [1.0, 2], [1, [2]] != [1, [3]], [1] == [\"1\"]]",
            "[true, true, false]",
        ),
        (
            "[2 in [1, 2], [1] in [1, 2], [[1], ()].contains([1])]",
            "[true, false, true]",
        ),
        ("[true, false].order()", "[false, true]"),
        (
            "[1, 2.0].order()",
            "Function not found: elements of different types cannot be sorted",
        ),
        ("{ let a = [1]; a.pad(3, 7); a.pad(-1, 0); a }", "[1, 7, 7]"),
        (r#"{ let s = "é"; s.pad(4, "ab"); s }"#, "éaba"),
        (
            "[2.0 ** 10, 4 ** 0.5, 2 ** 3, log(8.0, 2.0), log(1000.0)]",
            "[1024.0, 2.0, 8, 3.0, 3.0]",
        ),
        // Linux's C library gives 2.718281828459045 here, so this shows that `libm` is used.
        ("exp(1.0)", "2.7182818284590455"),
        (
            "{ let all = get_fn_metadata_list(); all[0].name + all[1].name + all[2].name }",
            "abc",
        ),
        (r#"get_fn_metadata_list("b", 1)[0].params"#, r#"["x"]"#),
    ];
    for (value, expected) in cases {
        assert_eq!(result(value), expected, "{value}");
    }
}

#[test]
fn an_endless_loop_is_stopped_at_the_line_that_format_1_recorded() {
    let source =
        "let k = 0.5;\nloop {\n k = k ** 1;\n let b = 2 ** 3;\n swap(0, 1);\n let c = b + 1;\n}";
    assert_eq!(run(source, 5).failure.map(|failure| failure.line), Some(4));
}

#[test]
fn no_single_call_hangs_or_ends_the_program() {
    let failure = |source: &str| run(source, 3).failure.map(|failure| failure.message);
    assert_eq!(failure(r#"let s = "a"; s.pad(100, "");"#), None);
    let overflow = failure("let b = []; b.pad(1023, 0); let a = []; a.pad(1 << 54, b);");
    assert!(overflow.is_some_and(|message| message.contains("too much memory")));
    let with_nan = "let a = [];
        for i in 0..50 { a.push(if random(0, 2) == 0 { 0.0 / 0.0 } else { 1.0 * random(0, 100) }) }
        a.sort(); a.sort_desc(); a.order(); a.order_desc();";
    assert_eq!(failure(with_nan), None);
}

#[test]
fn an_endless_loop_that_rewrites_every_row_keeps_its_first_statements() {
    let run = run("loop { items.reverse(); }", 200);
    assert!(
        run.failure
            .is_some_and(|failure| failure.message.contains("endless"))
    );
    assert_eq!(run.statements.count(), 20_000);
}
