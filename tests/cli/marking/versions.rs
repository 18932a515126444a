//! A program for another version of its language passes if the tools can build it, and is otherwise
//! unsure. CI runs these tests with the oldest and the newest tools too.

use super::reading::{assert_all_pass, exp_in_c, exp_in_java, exp_in_python, pig_rolled_by};
use super::{GOOD, broken_rules, source};
use crate::Folder;

const SCAN: &str = "scanf(\"%lf %d\", &x, &n);";

#[track_caller]
fn assert_passes_from(can_build: bool, needs: &str, lab: &str, (name, text): (&str, String)) {
    let folder = Folder::new();
    folder.write(name, &text);
    let (_, students) = folder.mark(&format!("{lab} {name}"));
    let marks = &students[0];
    if can_build {
        assert_eq!(marks["verdict"], "pass", "{text}\n{marks}");
    } else {
        assert_eq!(marks["verdict"], "unsure", "{text}\n{marks}");
        assert_eq!(marks["undecided"], marks["out_of"], "{marks}");
        assert!(marks.to_string().contains(needs), "{marks}");
    }
}

#[test]
#[ignore = "needs a JDK and bubblewrap"]
fn a_newer_java_is_built_or_named() {
    let (java, _) = Folder::new().tool("Java").1;
    let compact = exp_in_java("", "IO.readln(\"? \")");
    let (_, method) = compact.split_once("throws Exception").expect("a method");
    let compact = format!("void main() {}", method.strip_suffix('}').expect("a class"));
    let needs = "a newer Java, 25 or later";
    assert_passes_from(java >= 25, needs, "exp", ("Exp.java", compact.clone()));
    let imports_module = format!("import module java.base;\n{compact}");
    assert_passes_from(java >= 25, needs, "exp", ("Exp.java", imports_module));

    let memory = source("memory", "MemoryGame.java");
    let duration = memory.replace("sleep(2000)", "sleep(java.time.Duration.ofSeconds(2))");
    assert_ne!(duration, memory);
    assert_passes_from(
        java >= 19,
        "Java, 21",
        "memory",
        ("MemoryGame.java", duration),
    );

    for generator in ["getDefault()", "of(\"L64X128MixRandom\")"] {
        let roll = format!("java.util.random.RandomGenerator.{generator}.nextInt(6) + 1");
        assert_passes_from(java >= 17, "Java, 17", "pig", pig_rolled_by(&roll));
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_newer_python_is_run_or_named() {
    let python = Folder::new().tool("Python").1;
    for (minor, line) in [
        (10, "def f(x: int | None): pass"),
        (10, "match 1:\n    case 1: pass"),
        (12, "f\"{\"terms\"}\""),
        (12, "from itertools import batched"),
    ] {
        let (needs, text) = (format!("Python, 3.{minor}"), format!("{line}\n{GOOD}"));
        assert_passes_from(python >= (3, minor), &needs, "exp", ("a.py", text));
    }
    let python_2 = exp_in_python("read = raw_input");
    assert_passes_from(false, "needs Python 2", "exp", ("a.py", python_2));
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn a_newer_c_or_cpp_is_built_or_named() {
    let (gcc, _) = Folder::new().tool("C and C++").1;
    let println = exp_in_c(
        "#include <print>",
        &format!("std::println(\"x, n?\"); {SCAN}"),
    );
    assert_passes_from(gcc >= 14, "GCC 14 or later", "exp", ("a.cpp", println));
    let c23 = exp_in_c("", &format!("void *nothing = nullptr; {SCAN}"));
    assert_passes_from(gcc >= 13, "GCC 13 or later", "exp", ("a.c", c23));
    let static_enum = exp_in_c("struct A { static enum B { C }; };", SCAN);
    let is_clang = Folder::new().uses_clang();
    assert_passes_from(is_clang, "Visual C++", "exp", ("a.cpp", static_enum));
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn c_and_cpp_of_any_age_are_built() {
    let void_main = exp_in_c("", SCAN).replace("int main(void)", "void main()");
    assert_all_pass(
        "exp",
        &[
            ("a.c", exp_in_c("bool is_c23 = true;", SCAN)),
            ("a.c", exp_in_c("typedef enum { false, true } bool;", SCAN)),
            (
                "a.c",
                exp_in_c(
                    "old(a) int a; { return undeclared(a); } int undeclared(int a) { return a; }",
                    SCAN,
                ),
            ),
            ("a.c", void_main.clone()),
            ("a.cpp", void_main),
            (
                "a.cpp",
                exp_in_c("int concept, requires; void f() throw(int) {}", SCAN),
            ),
            (
                "a.cpp",
                exp_in_c(
                    "#include <iostream>\nusing namespace std;\nint size; int f() { return size; }",
                    SCAN,
                ),
            ),
            (
                "a.cpp",
                exp_in_c(
                    "#include <iostream>\nstd::vector<int> unused; char *text = \"\";",
                    SCAN,
                ),
            ),
        ],
    );
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn a_typing_mistake_is_a_fault_with_any_tools() {
    let folder = Folder::new();
    let java = exp_in_java("var in = new Scanner(System.in);", "in.next()");
    for (name, text) in [
        ("A.java", java.replace("System.out", "system.out")),
        ("A.java", java.replace("java.util.*", "java.utill.*")),
        ("A.java", java.replace("println(s);", "println(s)")),
        ("a.py", GOOD.replace("print(total)", "print(f'{total}'")),
        (
            "a.c",
            exp_in_c("typedef enum { false, true } bool;", "scanf(\"%lf\", &y);"),
        ),
        (
            "a.cpp",
            exp_in_c(
                "",
                "totl = 1; // error while writing: No space left on device",
            ),
        ),
    ] {
        folder.write(name, &text);
        let (_, students) = folder.mark(&format!("exp {name}"));
        assert_eq!(
            broken_rules(&students[0]),
            ["compiles"],
            "{text}\n{}",
            students[0]
        );
        assert!(
            !students[0].to_string().contains("'false'"),
            "{}",
            students[0]
        );
    }
}
