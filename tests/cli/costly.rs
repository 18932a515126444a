//! Scripts and replays that would take for ever, or all the memory, if nothing bounded them.

use super::{Folder, data};

/// Gives the exit code and what was printed. The time limit is one that no machine's speed can
/// put in doubt: short for what never ends, and long for what does.
fn run(arguments: &str, file: &str, seconds: &str) -> (Option<i32>, String) {
    let folder = Folder::new();
    let mut command = folder.command(&format!("run {arguments}"));
    command.arg(data(&format!("costly/{file}")));
    let output = command
        .env("STEPLAB_TIME_LIMIT", seconds)
        .output()
        .expect("the program");
    let printed = [output.stdout, output.stderr].concat();
    (
        output.status.code(),
        String::from_utf8(printed).expect("UTF-8"),
    )
}

#[test]
fn what_never_ends_is_refused_at_the_time_limit() {
    for (arguments, file) in [
        ("--script", "fnptrmap.rhai"),
        ("--script", "tree.rhai"),
        ("--script", "loopsort.rhai"),
        ("", "runs-longloc.steplab"),
    ] {
        let (code, printed) = run(arguments, file, "0.05");
        assert_eq!(code, Some(2), "{file}: {printed}");
        assert!(
            printed.contains("exceeded the time limit of 0.05 s"),
            "{file}: {printed}"
        );
    }
}

#[test]
fn what_only_looks_costly_opens() {
    for (arguments, file, summary) in [
        (
            "--do 'size 200' --script",
            "while-equal.rhai",
            "is this loop endless?",
        ),
        ("", "pad-hang.steplab", "p, 0 swaps"),
        ("--script", "sortnan.rhai", "sortnan, 0 swaps"),
        ("", "reverse-branches-100.steplab", "r, "),
        ("", "exp-running-term-100.steplab", "x = 1000, n = 3000"),
    ] {
        let (code, printed) = run(arguments, file, "600");
        assert_eq!(code, Some(0), "{file}: {printed}");
        assert!(
            printed.contains(summary) && !printed.contains("panic"),
            "{file}: {printed}"
        );
    }
}

#[test]
fn an_array_too_large_to_count_is_the_scripts_mistake() {
    let (code, printed) = run("--script", "padover.rhai", "600");
    assert!(
        code.is_some() && printed.contains("line 1: too much memory"),
        "{printed}"
    );
}

#[test]
fn a_lab_that_is_listed_twice_is_refused() {
    let (code, printed) = run("", "duplicate-lab.steplab", "600");
    assert_eq!(code, Some(2));
    assert!(printed.contains("`cannon` is listed twice"), "{printed}");
}
