//! A lecturer's mistake is reported, with a remedy, before anyone is marked.

use super::DOUBLE;
use crate::Folder;

#[track_caller]
fn assert_refused(folder: &Folder, line: usize, remedy: &str) {
    let ran = folder.run("exercise check ex");
    assert_eq!(ran.code, Some(2), "{remedy}: {}", ran.out);
    let place = format!("exercise.toml: line {line}: ");
    assert!(
        ran.err.contains(&place) && ran.err.contains(remedy),
        "{line}, {remedy}: {}",
        ran.err
    );
}

#[test]
fn each_mistake_in_a_rule_gets_its_line_and_a_remedy() {
    // The rule's id is on line 4.
    for (keys, line, remedy) in [
        ("", 4, "tests nothing: give it inputs"),
        ("patern = '1'", 5, "`pattern`"),
        ("pattern = '{1..9'", 5, "never closed: add a }"),
        ("pattern = '{9..1}'", 5, "put the smaller end first"),
        ("pattern = '{1-9}'", 5, "write a range such as {1..100}"),
        ("pattern = '{n times 1..9}'", 5, "as {n=1..8} does"),
        ("pattern = '{5000 times 1..9}'", 5, "use a generator"),
        ("inputs = []", 5, "add a case"),
        ("inputs = [1.5]", 5, "write a text in quotes"),
        ("inputs = 1\npoints = -1", 6, "points must be from 0"),
        ("inputs = 1\ncount = 0", 6, "count must be from 1"),
        ("inputs = 1\ntolerance = -1.0", 6, "such as 0.01"),
        (
            "inputs = 1\ncompare = 'same'",
            6,
            "`answers`, `words`, `exact`",
        ),
        ("inputs = 1\nneeds = 'b'", 6, "choose a, compiles or runs"),
        ("inputs = 1\nneeds = 'a'", 6, "remove one of the needs"),
        ("inputs = 1\ncall = 'f(1)'", 5, "make it two rules"),
        ("inputs = 1\nby = 'person'", 4, "a rule of its own"),
        (
            "inputs = 1\n[[rule]]\nid = 'A'\ninputs = 2",
            7,
            "give each rule its own",
        ),
        ("inputs = 1\n[[rule]]\ninputs = 2", 6, "no id: add one"),
        (
            "inputs = 1\nsolution = 'solution.py'",
            6,
            "above the first [[rule]]",
        ),
        ("inputs = 1\npoints = '2'", 6, "remove the quotes"),
        ("pattern = “1”", 5, "straight quotes"),
        ("pattern = \"\\{1\"", 5, "needs 'single quotes'"),
        ("files = 'gone.txt'", 5, "correct its name"),
        ("forbid = 'sort, sorted'", 5, "write bare names"),
        ("forbid = 'sorted()'", 5, "write bare names"),
        ("require = 'while'", 5, "write \"loop\""),
        ("builtin = 'pig/fair'", 5, "--from pig"),
    ] {
        let folder = Folder::with_exercise(DOUBLE, &format!("[[rule]]\nid = 'a'\n{keys}"), &[]);
        assert_refused(&folder, line, remedy);
    }
    let folder = Folder::with_exercise(DOUBLE, "[rule]\nid = 'a'", &[]);
    assert_refused(&folder, 3, "write [[rule]]");
}

#[test]
fn a_path_outside_the_folder_is_refused() {
    let outside = [
        ("other.py", DOUBLE),
        ("cases/1.in", "1"),
        ("cases/1.out", "2"),
    ];
    let folder = Folder::with_exercise(DOUBLE, "", &outside);
    let absolute = format!("solution = '{}'", folder.path("other.py").display());
    let mut lines = vec![
        absolute.as_str(),
        "solution = '../other.py'",
        "rule = [{ id = 'a', generator = '../other.py' }]",
        "rule = [{ id = 'a', files = '../other.py' }]",
        "rule = [{ id = 'a', cases = '../cases' }]",
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink("../other.py", folder.path("ex/link.py")).expect("a symlink");
    lines.extend(cfg!(unix).then_some("solution = 'link.py'"));
    for line in lines {
        folder.write("ex/exercise.toml", line);
        assert_refused(&folder, 1, "outside the exercise's folder: copy it into");
    }
}

#[test]
fn a_case_needs_exactly_one_right_output() {
    let folder = Folder::with_files(&[("ex/1.in", "1")]);
    folder.refuses("exercise check ex", "1.in has no 1.out or 1.ans");
    folder.write("ex/1.out", "2");
    folder.write("ex/1.ans", "3");
    folder.refuses("exercise check ex", "remove the wrong one");
}

#[test]
#[ignore = "needs Python"]
fn a_solution_that_crashes_hangs_or_varies_stops_the_marking() {
    for (solution, reason) in [
        (
            "print(6 // int(input()))",
            "the solution fails on the input “0”",
        ),
        (
            "while True:\n    pass",
            "the solution fails on the input “0”",
        ),
        (
            "print(open('/dev/urandom', 'rb').read(8).hex())",
            "the solution varies",
        ),
    ] {
        let rules = "[[rule]]\nid = 'a'\npattern = '{0..3}'";
        let folder = Folder::with_exercise(solution, rules, &[("class/ann.py", DOUBLE)]);
        let mut command = folder.command("mark ex --class class --out out");
        let output = command.env("STEPLAB_TIME_LIMIT", "1").output();
        let output = output.expect("the program");
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{said}");
        assert!(said.contains(reason), "{said}");
        assert!(output.stdout.is_empty() && !folder.path("out/ann").exists());
    }
}
