use super::*;
use crate::trace::Language;

fn edited(language: Language, text: &str) -> Vec<String> {
    let sources = Sources::of_file(language, "a", text);
    let edits = small_edits(&sources).into_iter();
    edits
        .map(|edit| edit.applied_to(&sources).files.remove(0).text)
        .collect()
}

#[test]
fn code_is_edited_but_strings_and_comments_are_not() {
    assert_eq!(
        edited(Language::Python, "a += b // 2 # 1 < 2\nprint('1 + 2')")
            .iter()
            .map(|text| text.split(" #").next().expect("a line"))
            .collect::<Vec<_>>(),
        [
            "pass",
            "a = b // 2",
            "a -= b // 2",
            "a += a // 2",
            "a += b / 2",
            "a += b % 2",
            "a += b // 3",
            "a += b // 1"
        ]
    );
    assert_eq!(edited(Language::Cpp, "int main() { return 0; }"), [""; 0]);
    assert_eq!(
        edited(Language::Cpp, "double a = f() < g();"),
        [
            "int a = f() < g();",
            "double a = f() <= g();",
            "double a = f() > g();"
        ]
    );
}

/// Each mistake is made in a small program, and one of the likely edits must take it out again.
#[test]
fn the_likely_edits_undo_the_usual_mistakes() {
    let c = "int f(int a, int b, double x) {\n  int sum = 0;\n  for (int i = 0; i < a; i++) {\n    \
             sum += i;\n  }\n  x = (double) sum / b;\n  if (a == b) printf(\"%02d:%.2f\\n\", a, x);\n  \
             else if (a > b) scanf(\"%d\", &a);\n  return (a + b) / 2;\n}\n";
    let java = "class A { static final int GOAL = 100;\n  int f(String s, int i) {\n    \
                if (s.equals(\"h\")) return (int) (Math.random() * (i + 1));\n    \
                return Math.max(i, GOAL);\n  }\n}\n";
    let python = "def f(items, k):\n    k = int(input())\n    for item in items:\n        \
                  if item > k:\n            return item\n    return len(items)\n";
    let game = "int main() {\n  srand(time(0));\n  int row1 = 0, row2 = 1, row = rand() % 4, col = rand() % 4;\n  \
                if (row == row1 || row == row2) glColor3ub(255, 0, 0);\n  row += col;\n}\n";
    let clues = Clues {
        words: "It wins at 37, but should win at 100, and be red.",
        expected: "07:2.50\n",
        got: "7;2.500000\n",
        ..Clues::default()
    };
    let mistakes = [
        (c, "sum = 0", "sum"),
        (c, "i < a", "i < a - 1"),
        (c, "i < a", "i < b"),
        (c, "i++) {", "i++); {"),
        (c, "sum += i", "sum = i"),
        (c, "(double) sum", "sum"),
        (c, "double x", "int x"),
        (c, "a == b", "a = b"),
        (c, "%02d:%.2f", "%d;%f"),
        (c, "else if", "if"),
        (c, "&a", "a"),
        (c, "(a + b) / 2", "a + b / 2"),
        (
            c,
            "  }\n  x = (double) sum / b;",
            "  x = (double) sum / b;\n  }",
        ),
        (java, "GOAL = 100", "GOAL = 37"),
        (java, "s.equals(\"h\")", "s == \"h\""),
        (java, "(i + 1)", "i"),
        (
            java,
            "(int) (Math.random() * (i + 1))",
            "(int) Math.random() * (i + 1)",
        ),
        (java, "Math.max", "Math.min"),
        (python, "int(input())", "input()"),
        (python, "item > k", "k > item"),
        (python, "    return len", "        return len"),
        (python, "return item", "item"),
        (c, "sum = 0", "sum = a"),
        (c, "i < a", "1 < a"),
        (game, "time(0)", "42"),
        (game, " || row == row2", ""),
        (game, "255, 0, 0", "0, 0, 255"),
        (game, "% 4, col = rand() % 4", "% 3, col = rand() % 3"),
        (game, "row += col", "row =+ col"),
    ];
    for (right, from, to) in mistakes {
        let language = match right.split(' ').next() {
            Some("int") => Language::Cpp,
            Some("class") => Language::Java,
            _ => Language::Python,
        };
        let wrong = right.replacen(from, to, 1);
        assert_ne!(wrong, right, "{from}");
        let sources = Sources::of_file(language, "a.c", &wrong);
        let is_right = |edit: &Edit| {
            let text = edit.applied_to(&sources).files.remove(0).text;
            // Only Python's layout counts.
            text == right
                || language != Language::Python
                    && text.split_whitespace().eq(right.split_whitespace())
        };
        assert!(likely_edits(&sources, &clues).iter().any(is_right), "{to}");
    }
}

#[test]
fn an_edit_shows_as_whole_lines() {
    let sources = Sources::of_file(Language::Python, "a.py", "if a:\r\n    b = 1\r\n");
    let edit = small_edits(&sources).pop().expect("an edit");
    let lines = edit.lines_in(&sources);
    assert_eq!(
        (lines.before.as_str(), lines.after.as_str()),
        ("    b = 1", "    b = 0")
    );
    assert_eq!(
        lines.applied_to(&sources, 0),
        Some(edit.applied_to(&sources))
    );
}
