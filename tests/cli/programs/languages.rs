//! Each language's lines, values, input, chance and failures, against ones that are known.

use serde_json::{Value, json};

use super::{assert_fails, program};
use crate::{Folder, data};

/// As in `M17 P7`: the first letter of the file, and the line.
fn lines_of(states: &[Value]) -> String {
    let place = |state: &Value| {
        format!(
            "{:.1}{}",
            state["file"].as_str().unwrap_or("-"),
            state["line"]
        )
    };
    states.iter().map(place).collect::<Vec<_>>().join(" ")
}

/// The three programs do the same, and end by reading past an array.
fn check_the_known_program(main: &str, lines: &str, failing_line: u64) {
    let folder = Folder::new();
    let end = folder.record(&program(main));
    assert_eq!(end["output"], "Ann 6 [4, 5]\n");
    assert_fails(&end, failing_line, "outside its array");
    assert_eq!((&end["file"], &end["line"]), (&Value::Null, &Value::Null));

    let states = folder.recorded_steps();
    assert_eq!(lines_of(&states), lines);
    let deepest = states.iter().find(|state| state["stack"][3].is_object());
    let calls = &deepest.expect("a recursion")["stack"];
    for (call, n) in [(1, 3), (2, 2), (3, 1)] {
        assert_eq!(calls[call]["function"], "factorial");
        assert_eq!(calls[call]["variables"], json!({ "n": n }));
    }
    assert_eq!(
        calls[0]["variables"].get("result"),
        None,
        "it does not exist yet"
    );
    let last = &states[states.len() - 1]["stack"][0]["variables"];
    assert_eq!(last["result"], 6);
    assert_eq!(last["ann"], json!({ "name": "Ann", "score": 6 }));
    assert_eq!(last["rolls"], json!([4, 5]));
    assert_eq!(last["halves"], json!([0.5, 1.0]));
}

#[test]
#[ignore = "needs a JDK"]
fn java_has_its_known_lines_and_values() {
    let lines =
        "M17 M9 M10 M13 M9 M10 M13 M9 M10 M11 M11 M13 M13 M18 P7 P8 P9 M19 P12 P13 M20 M21 M22 M23";
    check_the_known_program("java/Main.java", lines, 23);
}

#[test]
#[ignore = "needs g++"]
fn cpp_has_its_known_lines_and_values() {
    let lines = "m16 m8 m9 m12 m8 m9 m12 m8 m9 m10 m13 m13 m13 m17 m18 p4 p5 m19 m20 m21 m22";
    check_the_known_program("cpp/main.cpp", lines, 22);
}

#[test]
#[ignore = "needs Python"]
fn python_has_its_known_lines_and_values() {
    let lines =
        "m1 p1 p1 p2 p6 m4 m10 m5 m7 m5 m7 m5 m6 m6 m7 m7 m11 p3 p4 p4 m12 p7 p7 m13 m14 m15 m16";
    check_the_known_program("python/main.py", lines, 16);
}

#[test]
#[ignore = "needs a JDK of version 14 or later"]
fn the_java_tour_prints_what_it_does_with_no_steplab() {
    check_the_tour("Tour.java");
}

#[test]
#[ignore = "needs g++"]
fn the_cpp_tour_prints_what_it_does_with_no_steplab() {
    check_the_tour("tour.cpp");
}

#[test]
#[ignore = "needs Python"]
fn the_python_tour_prints_what_it_does_with_no_steplab() {
    check_the_tour("tour.py");
}

#[test]
#[ignore = "needs g++"]
fn no_step_shows_an_object_after_its_destructor() {
    let folder = Folder::new();
    let source = "#include <vector>\nint main() {\nstd::vector<int> list(2, 7);\n\
        int last = list[1];\nreturn last - 7;\n}\n";
    folder.record_text("a.cpp", source);
    let states = folder.recorded_steps();
    let lists = states.iter().map(|it| &it["stack"][0]["variables"]["list"]);
    let mut lists: Vec<_> = lists.filter(|it| !it.is_null()).collect();
    lists.dedup();
    assert_eq!(lists, [&json!([7, 7])]);
}

fn check_the_tour(name: &str) {
    let folder = Folder::new();
    folder.write(
        name,
        std::fs::read(data(&format!("programs/tour/{name}"))).expect(name),
    );
    folder.write("typed", "");
    let plain = folder.run_plainly(name, None);
    assert_eq!(plain.code, Some(0), "{name}");
    let end = folder.record(name);
    assert_eq!(end["error"], Value::Null, "{name}");
    assert_eq!(end["output"].as_str(), Some(&*plain.out), "{name}");

    let states = folder.recorded_steps();
    let shown = states.iter().rev().find_map(|state| {
        state["stack"][0]["variables"]
            .get("ring")
            .map(|_| &state["stack"][0]["variables"])
    });
    let shown = shown.expect("the variables");
    assert_eq!(shown["grid"], json!([[0, 1, 2], [10, 11, 12]]), "{name}");
    assert_eq!(shown["ages"], json!({ "Ann": 30, "Bo": 4 }), "{name}");
    assert_eq!(
        shown["ring"],
        json!({ "value": 1, "next": { "value": 2, "next": "(that Node again)" } }),
        "{name}"
    );
    assert_eq!(
        (&shown["letter"], &shown["tenth"], &shown["word"]),
        (&json!("x"), &json!(0.1), &json!("é\"")),
        "{name}"
    );
    let passed = |state: &Value| state["stack"][1]["variables"]["items"] == json!([3, 1, 2]);
    assert!(
        states.iter().any(passed),
        "{name}: an array is whole as a parameter"
    );
}

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn input_comes_when_it_is_asked_for_and_a_run_repeats() {
    let folder = Folder::new();
    folder.write("both", "21\r\n4");
    folder.write("one", "21\n");
    for name in ["talk/Guess.java", "talk/guess.cpp", "talk/guess.py"] {
        let source = program(name);
        let waiting = folder.record(&source);
        assert_eq!(
            (&waiting["waiting"], &waiting["ended"]),
            (&json!(true), &json!(false)),
            "{name}"
        );
        let prompt = waiting["output"].as_str().expect("output");
        assert!(prompt.ends_with("\nNumber? "), "{prompt}");

        // It sleeps for four minutes.
        let whole = folder.record(&format!("{source} --input both"));
        let output = whole["output"].as_str().expect("output");
        assert!(
            output.starts_with(&format!("{prompt}42 and ")) && output.contains("Number? 8 and "),
            "{output}"
        );
        assert_eq!(
            (&whole["ended"], &whole["error"]),
            (&json!(true), &Value::Null),
            "{name}"
        );
        assert_eq!(
            folder.record(&format!("{source} --input both")),
            whole,
            "{name}"
        );

        let other = folder.json(&format!("record {source} --input both --seed 2"));
        let other = other["state"]["output"].as_str().expect("output");
        assert!(
            output.lines().zip(other.lines()).all(|(a, b)| a != b),
            "{output}{other}"
        );
    }
    let cut_short = folder.record(&format!("{} --input one", program("talk/Guess.java")));
    assert_fails(&cut_short, 12, "may only need more");
}

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn a_failure_is_at_its_line_in_plain_words() {
    let folder = Folder::new();
    let java = |body: &str| {
        format!(
            "class A {{\nstatic int f(int n) {{ return f(n + 1); }}\npublic static void main(String[] a) {{\n{body}\n}}\n}}"
        )
    };
    let cpp =
        |body: &str| format!("int f(int n) {{\nreturn f(n + 1); }}\nint main() {{\n{body}\n}}");
    for (name, source, line, words) in [
        (
            "A.java",
            java("int x = 1"),
            4,
            "does not compile: ';' expected",
        ),
        (
            "A.java",
            java("String s = null; s.length();"),
            4,
            "\"s\" is null",
        ),
        ("A.java", java("f(0);"), 2, "base case"),
        (
            "a.cpp",
            cpp("x = 1;"),
            4,
            if folder.uses_clang() {
                "does not compile: use of undeclared identifier 'x'"
            } else {
                "does not compile: 'x' was not declared"
            },
        ),
        (
            "a.cpp",
            cpp("int *p = nullptr; *p = 1;"),
            4,
            "memory that is not its own",
        ),
        (
            "a.c",
            cpp("int zero = 0; return 7 / zero;"),
            4,
            "divided by zero",
        ),
        ("a.cpp", cpp("f(0);"), 2, "base case"),
        (
            "a.py",
            "x = 1\nif x\n".to_owned(),
            2,
            "cannot read this line",
        ),
        (
            "a.py",
            "x = 1\nprint(y)\n".to_owned(),
            2,
            "used before it has a value",
        ),
        ("a.py", "x = 1\nprint x\n".to_owned(), 2, "Python 2"),
        ("a.py", "x = raw_input()\n".to_owned(), 1, "Python 2"),
        (
            "a.py",
            "def f(n):\n    return f(n + 1)\nf(0)\n".to_owned(),
            2,
            "base case",
        ),
    ] {
        assert_fails(&folder.record_text(name, &source), line, words);
    }
    // Apple's linker names no line.
    assert_eq!(
        folder.record_text("a.cpp", &cpp("int g(); g();"))["error"],
        json!({
            "file": "a.cpp",
            "line": (!cfg!(target_os = "macos")).then_some(4),
            "message": "It does not compile: undefined reference to 'g()'.",
        })
    );
}

#[test]
#[ignore = "needs a JDK and Python"]
fn a_long_run_keeps_what_it_has_and_says_so() {
    let folder = Folder::new();
    for (name, source) in [
        (
            "A.java",
            "class A { public static void main(String[] a) {\nlong sum = 0;\nfor (int i = 0; i < 1999999; i++) sum += i;\nSystem.out.println(sum); } }",
        ),
        (
            "a.py",
            "total = 0\nfor i in range(1999999):\n    total += i\nprint(total)",
        ),
    ] {
        let end = folder.record_text(name, source);
        assert_eq!(
            (&end["output"], &end["error"]),
            (&json!("1999997000001\n"), &Value::Null)
        );
        assert!(
            end["notes"][0]
                .as_str()
                .expect("a note")
                .contains("1,100,000 steps")
        );
        assert_eq!(folder.json("run run.steplab")["steps"], 1_100_001);
    }
}

#[test]
#[ignore = "needs g++"]
fn a_drawing_program_takes_its_keys_and_shows_its_frames() {
    let folder = Folder::new();
    let bars = program("draw/bars.cpp");
    let end = folder.record(&format!("{bars} --keys 'Space 20; esc'"));
    assert_eq!(
        (&end["frames"], &end["ended"], &end["error"]),
        (&json!(21), &json!(true), &Value::Null)
    );
    let lines = end["output"].as_str().expect("output").lines();
    let mut items: Vec<u32> = lines.map(|line| line.parse().expect("a number")).collect();
    assert!(!items.is_sorted());
    items.sort_unstable();
    assert_eq!(items, (1..=20).collect::<Vec<_>>());
    folder.ok("export run.steplab --at 2 --canvas -o frame.svg");
    let drawing = folder.text("frame.svg");
    assert_eq!(
        drawing.matches("#0000ff").count() + drawing.matches("#ff0000").count(),
        20
    );

    let resting = folder.record(&format!("{bars} --keys 'wait 3; space'"));
    assert_eq!(
        (&resting["frames"], &resting["waiting"]),
        (&json!(5), &json!(true))
    );
    assert_fails(
        &folder.record(&format!("{bars} --keys 'space 21'")),
        31,
        "divided by zero",
    );
}

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn the_examples_are_recordings_of_their_sources() {
    let folder = Folder::new();
    for (name, file) in [
        ("factorial", "Factorial.java"),
        ("swap", "swap.cpp"),
        ("sort", "sort.py"),
    ] {
        // That example was built by GCC, which gives the return from `main` another line.
        if name == "swap" && folder.uses_clang() {
            continue;
        }
        let source = format!(
            "{}/src/labs/program/examples/{file}",
            env!("CARGO_MANIFEST_DIR")
        );
        let steps = folder.json(&format!("record '{source}' --seed 7 --save run.steplab"))["steps"]
            .as_u64();
        let fresh = folder.recorded_steps();
        let lines = steps.expect("a number") - 1;
        folder.ok(&format!(
            "run --lab program --do 'example {name}; line {lines}' --save run.steplab"
        ));
        assert_eq!(folder.recorded_steps(), fresh, "{name}");
    }
}
