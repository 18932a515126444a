//! `exercise new --solution` drafts a pattern that suits the solution.

use crate::Folder;

/// Each case is a solution and the end of its draft. The solution must pass that draft.
fn assert_drafts(name: &str, cases: &[(&str, &str)]) {
    for (solution, ending) in cases {
        let folder = Folder::with_files(&[(name, solution)]);
        folder.ok(&format!("exercise new ex --solution {name}"));
        let draft = folder.text("ex/exercise.toml");
        assert!(draft.trim_end().ends_with(ending), "{solution}\n{draft}");
        folder.write("ex/exercise.toml", format!("count = 5\n{draft}"));
        folder.ok(&format!("mark ex {name}"));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_draft_follows_what_python_reads() {
    assert_drafts(
        "a.py",
        &[
            (
                "int(input())\nprint(max(map(int, input().split())))",
                r#""{n=1..8}\n{n times 1..100}""#,
            ),
            (
                "n = int(input())\na = input().split()\nprint(sum(int(a[i]) for i in range(n)))",
                r#""{n=1..8}\n{n times 1..100}""#,
            ),
            (
                "print(sum(float(input()) for _ in range(int(input()))))",
                r#""{n=1..8}\n{n lines {0.1..100.0}}""#,
            ),
            ("print(float(input()) >= 49.5)", r#""{0.1..100.0}""#),
            (
                "s = input()\nprint(s == s[::-1])",
                r#""{1..8 joined a..e}""#,
            ),
            (
                "print(len(input().split()))",
                r#""{1..8 times {1..8 joined a..e}}""#,
            ),
            (
                "print(sum(map(int, iter(input, '-1'))))",
                r#""{1..8 lines {1..100}}\n-1\n""#,
            ),
            (
                "import sys\nprint(sum(map(float, sys.stdin)))",
                r#""{1..8 lines {0.1..100.0}}""#,
            ),
            (
                "r, c = map(int, input().split())\nprint([sum(map(int, input().split())) for _ in range(r)])",
                r#""{n=1..8} {m=1..8}\n{n lines {m times 1..100}}""#,
            ),
            (
                "def largest(values):\n    return max(values)",
                r#"call = "largest([{1..8 times 1..100}])""#,
            ),
            (
                "import sys\nprint(int(sys.argv[1]) * float(sys.argv[2]))",
                r#"args = "{1..100} {0.1..100.0}""#,
            ),
            (
                "import sys\nprint(int(sys.argv[1]) * int(input()))",
                "args = \"{1..100}\"\npattern = \"{1..100}\"",
            ),
        ],
    );
}

#[test]
#[ignore = "needs gcc"]
fn a_draft_follows_what_scanf_reads() {
    let program = |body| format!("#include <stdio.h>\nint main(void) {{ {body} }}");
    let list = program(
        r#"int n, x, s = 0; scanf("%d", &n); while (n--) { scanf("%d", &x); s += x; } printf("%d", s);"#,
    );
    let decimals = program(r#"double w, h; scanf("%lf %lf", &w, &h); printf("%.1f", w / h / h);"#);
    let operator = program(
        r#"int a, b; char o; scanf("%d %c %d", &a, &o, &b); printf("%d", o == '+' ? a + b : a * b);"#,
    );
    assert_drafts(
        "a.c",
        &[
            (&list, r#""{n=1..8}\n{n times {1..100}}""#),
            (&decimals, r#""{0.1..100.0} {0.1..100.0}""#),
            (&operator, r#""{1..100} {+|-|*} {1..100}""#),
        ],
    );
}

#[test]
#[ignore = "needs a JDK"]
fn a_drafted_call_follows_the_types_of_the_parameters() {
    let solution = "class A { static int f(int[] a, String s) { return a[0] + s.length(); } }";
    let call = r#"call = "f(new int[]{{1..8 times {1..100}}}, \"{1..8 joined a..e}\")""#;
    assert_drafts("A.java", &[(solution, call)]);
}
