//! A recording prints what a plain run prints, ends as it ends, and shows the values that the
//! program itself prints. The programs in `tests/data/programs/truth` print them as `name = JSON`.

use std::path::Path;

use serde_json::Value;

use crate::{Folder, data};

fn variable<'a>(state: &'a Value, name: &str) -> &'a Value {
    let calls = state["stack"].as_array().expect("a stack").iter().rev();
    let mut scopes = calls
        .map(|call| &call["variables"])
        .chain([&state["globals"]]);
    scopes
        .find_map(|scope| scope.get(name))
        .unwrap_or(&Value::Null)
}

impl Folder {
    /// `compiler` is a `g++` to use in place of the usual one.
    fn record_with(&self, arguments: &str, compiler: Option<&Path>) {
        let mut record = self.command(&format!("record {arguments} --save run.steplab"));
        if let Some(tools) = compiler.and_then(Path::parent) {
            let usual = std::env::var("PATH").expect("a path");
            record.env("PATH", format!("{}:{usual}", tools.display()));
        }
        assert!(record.output().expect("steplab").status.success());
    }
}

fn check(name: &str, compiler: Option<&Path>) {
    let folder = Folder::new();
    let source = |name: &str| std::fs::read(data(&format!("programs/truth/{name}")));
    let (stem, _) = name.split_once('.').expect("an extension");
    folder.write(name, source(name).expect(name));
    folder.write("show.h", source("show.h").expect("the header"));
    folder.write("typed", source(&format!("{stem}.in")).unwrap_or_default());
    let plain = folder.run_plainly(name, compiler);
    let printed = plain.out;

    folder.record_with(&format!("{name} --input typed"), compiler);
    let end = folder.json("run run.steplab")["state"].take();
    assert_eq!(end["output"], printed, "{name}: {}", end["error"]);
    let has_crashed = plain.err.contains("Exception");
    assert_eq!(
        end["error"].is_object(),
        has_crashed,
        "{name}: {}",
        end["error"]
    );
    let notes = end["notes"].to_string();
    assert!(
        !notes.contains("before it has a value") && !notes.contains("steplab"),
        "{name}: {notes}"
    );
    if !has_crashed {
        assert_eq!(end["exit_code"], plain.code.expect("a code"), "{name}");
    }

    let mut states = folder.recorded_steps();
    states.push(end);
    let (mut checked, mut lines_seen, mut wrong) = (0, 0, Vec::new());
    for pair in states.windows(2) {
        let output = pair[1]["output"].as_str().expect("output");
        for line in output
            .split_inclusive('\n')
            .filter(|it| it.ends_with('\n'))
            .skip(lines_seen)
        {
            lines_seen += 1;
            if let Some((variable_name, json)) = line.split_once(" = ") {
                let value: Value = serde_json::from_str(json).expect(line);
                // The line that prints may be the last of its block.
                let shown = [&pair[0], &pair[1]].map(|state| variable(state, variable_name));
                if !shown.contains(&&value) {
                    wrong.push(format!("{name}: {} is shown as {}", line.trim(), shown[0]));
                }
                checked += 1;
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(
        checked >= 5 && checked == printed.matches(" = ").count(),
        "{name}"
    );
}

fn check_c_and_cpp(compiler: Option<&Path>) {
    for name in ["basics.c", "pointers.c", "containers.cpp", "classes.cpp"] {
        check(name, compiler);
    }
}

#[test]
#[ignore = "needs Python"]
fn python_is_recorded_truly() {
    for name in ["lists.py", "classes.py"] {
        check(name, None);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_recorded_truly() {
    for name in ["Lists.java", "Accounts.java"] {
        check(name, None);
    }
}

#[test]
#[ignore = "needs g++"]
fn c_and_cpp_are_recorded_truly() {
    check_c_and_cpp(None);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs clang++ with libc++"]
fn clang_and_its_own_library_are_recorded_truly() {
    use std::os::unix::fs::PermissionsExt;

    let tools = Folder::new();
    tools.write(
        "g++",
        "#!/bin/sh\nexec clang++ -stdlib=libc++ -Qunused-arguments \"$@\"\n",
    );
    std::fs::set_permissions(tools.path("g++"), PermissionsExt::from_mode(0o755)).expect("a mode");
    check_c_and_cpp(Some(&tools.path("g++")));

    // Three ints leave the stack pointer in the middle of a word.
    let folder = Folder::new();
    let leaf =
        "int add(int a, int b) {\nint sum = a + b;\nreturn sum; }\nint main() { add(3, 4); }";
    folder.write("a.c", leaf);
    folder.record_with("a.c", Some(&tools.path("g++")));
    let steps = folder.recorded_steps();
    let at_return = steps.iter().find(|it| it["line"] == 3).expect("line 3");
    assert_eq!(variable(at_return, "sum"), 7);
}
