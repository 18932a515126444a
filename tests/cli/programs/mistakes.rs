//! Memory errors, unset variables, warnings, and the causes of common crashes.

use serde_json::{Value, json};

use super::assert_fails;
use crate::Folder;

fn c(body: &str) -> String {
    format!("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\n{body}\nreturn 0;\n}}")
}

#[test]
#[ignore = "needs g++ with its sanitizers"]
fn a_memory_error_stops_at_its_line() {
    let folder = Folder::new();
    for (name, body, words) in [
        ("a.c", "int a[3], i = 3;\na[i] = 1;", "index 3"),
        ("a.c", "int a[3], *p = a;\np[3] = 1;", "outside its array"),
        ("a.c", "int *p = malloc(8);\np[2] = 1;", "outside its array"),
        (
            "a.c",
            "int *p = malloc(8); free(p);\np[0] = 1;",
            "after it was freed",
        ),
        (
            "a.c",
            "int *p = malloc(8); free(p);\nfree(p);",
            "freed before",
        ),
        (
            "a.c",
            "char *word = \"cat\";\nword[0] = 'b';",
            "string literal",
        ),
        ("a.c", "int *p = NULL;\n*p = 1;", "null pointer"),
        (
            "a.cpp",
            "std::vector<int> v(3); v.pop_back();\nv[2] = 1;",
            if folder.uses_clang() {
                "an index outside a vector"
            } else {
                "index lies outside"
            },
        ),
    ] {
        // Only the address sanitizer finds these, and MinGW has none.
        if cfg!(windows) && (words.contains("freed") || words == "outside its array") {
            continue;
        }
        let source = c(body).replace(
            "<stdio.h>",
            if name == "a.c" {
                "<stdio.h>"
            } else {
                "<vector>"
            },
        );
        assert_fails(&folder.record_text(name, &source), 5, words);
    }
    assert_fails(
        &folder.record_text("a.c", &c("int big[3000000];\nbig[0] = 1;")),
        4,
        "larger than the stack",
    );
    let deep = "long long sum(int n) { int a[2] = {n, 0}; return n ? a[0] + sum(n - 1) : 0; }\n\
        int main() { return sum(100000) != 5000050000; }";
    assert_eq!(folder.record_text("a.c", deep)["exit_code"], 0);
}

#[test]
#[ignore = "needs a JDK and g++"]
fn an_unset_variable_and_a_warning_are_named_with_their_lines() {
    let folder = Folder::new();
    let notes = |name, source: &str| folder.record_text(name, source)["notes"].to_string();
    let unset = notes(
        "a.c",
        &c("int sum, i;\nfor (i = 0; i < 3; i++)\nsum = sum + i;"),
    );
    assert!(
        unset.contains("Line 6: sum is read before it has a value"),
        "{unset}"
    );
    assert!(!unset.contains("i is read"), "{unset}");
    assert_eq!(
        notes(
            "a.c",
            &c("int n, *p = &n;\n*p = 0;\n_Bool b;\nb = 0;\nprintf(\"%d\", n + b);")
        ),
        "[]"
    );
    let item = notes(
        "a.c",
        &c("int a[3], i = 2;\na[0] = a[1] = 1;\na[1] += a[0];\na[0] += a[i];"),
    );
    assert_eq!(item, r#"["Line 7: a[2] is read before it has a value."]"#);
    let string = notes("a.c", &c("char s[9];\ns[0] = 'a'; s[2] = 0;\nputs(s);"));
    assert!(
        string.contains("Line 6: s[1] is read before it has a value"),
        "{string}"
    );
    assert_eq!(
        folder.record_text("a.c", &c("putchar('a'); putchar(0xc3);"))["output"],
        "a\u{fffd}"
    );
    let java = notes(
        "A.java",
        "class A { public static void main(String[] a) {\nif (a.length > 0);\n} }",
    );
    assert!(java.contains("Line 2: The compiler warns"), "{java}");

    folder.write("typed", "19\n");
    folder.write("a.c", c("int age = 0;\nscanf(\"%d\", age);"));
    assert_fails(&folder.record("a.c --input typed"), 5, "& missing");
}

#[test]
#[ignore = "needs a JDK and Python"]
fn a_common_crash_gets_its_real_cause() {
    let folder = Folder::new();
    folder.write("typed", "2\n3\n");
    folder.write(
        "A.java",
        "class A { static int ask() {\nvar in = new java.util.Scanner(System.in);\nint n = in.nextInt();\n\
         in.close();\nreturn n; }\npublic static void main(String[] a) { ask(); ask(); } }",
    );
    assert_fails(
        &folder.record("A.java --input typed"),
        3,
        "Line 4 closed the input",
    );
    folder.write(
        "A.java",
        b"class A { public static void main(String[] a) {\nint gr\xf6\xdfe = 3; } }",
    );
    assert_fails(&folder.record("A.java"), 2, "save the file as UTF-8");
    let turtle = folder.record_text("square.py", "import turtle; turtle.forward(9)");
    assert_fails(&turtle, 1, "not supported");
    let hiding = folder.record_text("random.py", "import random\nrandom.randint(1, 6)");
    assert_fails(&hiding, 2, "random.py has the name of the library's module");
}

#[test]
#[ignore = "needs g++ and Python"]
fn a_loop_with_no_end_is_stopped_soon_and_keeps_its_steps() {
    let folder = Folder::new();
    for (name, source) in [
        ("a.c", c("unsigned n = 0;\nwhile (1) {\nn++;\n}")),
        ("a.py", "\n\n\n\n\nwhile True: pass".to_owned()),
    ] {
        folder.write(name, source);
        let mut record = folder.command(&format!("record {name} --json"));
        let output = record
            .env_remove("STEPLAB_TIME_LIMIT")
            .output()
            .expect("steplab");
        let json: Value = serde_json::from_slice(&output.stdout).expect("JSON");
        assert_fails(&json["state"], 6, "after another 1 s");
        assert_eq!(json["steps"], 1_100_001, "{name}");
    }
}

#[test]
#[ignore = "needs a JDK, g++ and Python"]
fn a_program_gets_its_arguments_its_files_and_exactly_its_input() {
    let folder = Folder::new();
    folder.write("rain.txt", "4");
    folder.write("typed", "a\r\nb");
    for (name, source) in [
        (
            "a.c",
            "#include <stdio.h>\nint main(int count, char **words) { int n = 0; while (getchar() != EOF) n++;\n\
            fprintf(fopen(\"out.txt\", \"w\"), \"%s %s %c %d\", words[1], words[2], getc(fopen(\"rain.txt\", \"r\")), n); }",
        ),
        (
            "A.java",
            "import java.nio.file.*;\nclass A { public static void main(String[] a) throws Exception {\n\
            Files.writeString(Path.of(\"out.txt\"), String.join(\" \", a) + \" \"\n\
            + Files.readString(Path.of(\"rain.txt\")) + \" \" + System.in.readAllBytes().length); } }",
        ),
        (
            "a.py",
            "import sys\nwith open('out.txt', 'w') as out:\n    \
            print(*sys.argv[1:], open('rain.txt').read(), len(sys.stdin.read()), file=out, end='')",
        ),
    ] {
        folder.write(name, source);
        folder.ok(&format!(
            "record {name} --file rain.txt --input typed --save run.steplab -- 'Kim Lee' --json"
        ));
        let files = &folder.json("run run.steplab")["state"]["files"];
        // On Windows, Python itself reads both characters of a line end as one.
        let length = if cfg!(windows) && name == "a.py" {
            3
        } else {
            4
        };
        let written = format!("Kim Lee --json 4 {length}");
        assert_eq!(files, &json!({ "out.txt": written }), "{name}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn a_folder_brings_its_data_but_a_link_that_the_program_makes_brings_nothing() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("work")).expect("a folder");
    folder.write("secret", "hush");
    for name in ["work/rain.txt", "work/.hidden"] {
        folder.write(name, "4");
    }
    folder.write("work/a.out", "\0");
    let secret = folder.path("secret");
    folder.write(
        "work/a.py",
        format!(
            "import os\nprint(os.listdir())\nos.symlink('{}', 'link')",
            secret.display()
        ),
    );
    let end = folder.record("work");
    assert_eq!(
        [&end["output"], &end["files"]],
        [&json!("['rain.txt']\n"), &json!({})]
    );
}
