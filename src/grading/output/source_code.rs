//! Detects source code that was handed in instead of a program's output.

use super::tokens::{Commas, Kind, Token, Tokens};
use crate::sim::{Result, refuse};

/// Students' programs are short, so later lines are ignored.
const MAX_LINES_CHECKED: usize = 1_000;

/// Counts the lines that can only be source code.
#[derive(Clone, Debug, Default)]
pub(crate) struct SourceCodeDetector {
    lines: usize,
    code_lines: usize,
    first_code_line: Option<usize>,
}

impl SourceCodeDetector {
    pub(crate) fn read_line(&mut self, number: usize, line: &str) {
        if self.lines == MAX_LINES_CHECKED || line.trim().is_empty() {
            return;
        }
        self.lines += 1;
        let tokens: Vec<_> = Tokens::new(line, Commas::Separate).collect();
        if is_code(&tokens) {
            self.code_lines += 1;
            self.first_code_line.get_or_insert(number);
        }
    }

    /// A small share of code lines is enough, as braces, comments and arithmetic are not counted.
    pub(crate) fn refuse_source_code(&self) -> Result {
        let max_lines = match self.code_lines {
            0 | 1 => 2,
            2..5 => 4 * self.code_lines,
            _ => 10 * self.code_lines,
        };
        if let Some(line) = self.first_code_line
            && self.lines <= max_lines
        {
            refuse!(
                "this is source code (see line {line}), not a program's output: mark it, or \
                 run it and check what it prints"
            );
        }
        Ok(())
    }
}

fn is_code(tokens: &[Token<'_>]) -> bool {
    starts_with_keyword(tokens) || is_call(tokens) || has_operator(tokens)
}

/// An ordinary sentence may start with a keyword, so the punctuation must also look like code.
fn starts_with_keyword(tokens: &[Token<'_>]) -> bool {
    let [first, second, ..] = tokens else {
        return false;
    };
    let has = |text: &str| tokens.iter().any(|token| token.text == text);
    let ends_in = |symbols| tokens.last().is_some_and(|last| last.is_symbol_in(symbols));
    match first.text {
        "#" => matches!(second.text, "include" | "define"),
        "import" => second.kind != Kind::Number,
        "from" => has("import"),
        "def" | "fn" | "func" | "function" => has("("),
        "let" | "const" | "var" => has("="),
        "for" => second.text == "(" || (has("in") && ends_in(":{")),
        "while" | "if" => second.text == "(" || ends_in(":{"),
        "return" => second.kind == Kind::Word || ends_in(";"),
        "class" | "public" | "private" | "static" | "void" | "using" | "package" | "int"
        | "long" | "float" | "double" | "auto" | "std" => ends_in(";{)"),
        _ => false,
    }
}

/// Matches `swap(a, i, j);`, `random.shuffle(items)` and `print(x)`, but not `Point(5, 5)`.
fn is_call(tokens: &[Token<'_>]) -> bool {
    let Some(bracket) = tokens.iter().position(|token| token.text == "(") else {
        return false;
    };
    let (name, arguments) = tokens.split_at(bracket);
    let is_name = name.first().is_some_and(|first| first.kind == Kind::Word)
        && name.iter().all(|token| token.kind != Kind::Number)
        && name[name.len() - 1].touches(&arguments[0]);
    let is_library = name.iter().any(|token| matches!(token.text, "." | "print"));
    let names_a_variable = arguments
        .array_windows()
        .any(|[token, next]| token.kind == Kind::Word && next.is_symbol_in(",)[("));
    let is_statement = match arguments {
        [.., close, last] if close.text == ")" && last.text == ";" => true,
        [.., last] => last.text == ")" && is_library,
        [] => false,
    };
    is_name && names_a_variable && is_statement
}

/// Matches `sum += term` and `cout << x`.
fn has_operator(tokens: &[Token<'_>]) -> bool {
    tokens.windows(3).any(|three| {
        let is_operator = matches!(
            (three[1].text, three[2].text),
            ("+" | "-" | "*" | "/", "=") | ("<", "<")
        );
        three[0].kind == Kind::Word && is_operator && three[1].touches(&three[2])
    })
}

#[cfg(test)]
mod tests {
    use super::SourceCodeDetector;

    fn is_source_code(text: &str) -> bool {
        let mut detector = SourceCodeDetector::default();
        for (index, line) in text.lines().enumerate() {
            detector.read_line(index + 1, line);
        }
        detector.refuse_source_code().is_err()
    }

    #[test]
    fn source_code_is_distinguished_from_output() {
        for program in [
            "int[] a = {1,2,3};\nCollections.shuffle(list);",
            "import random\na = [1, 2, 3]\nrandom.shuffle(a)\nprint(a)",
            "#include <iostream>\nint main()\n{\n  std::cout << 1;\n}",
            "x, y = 5, 5\nwhile y >= 0:\n    x += 1\n    y = y - 1",
            "const a = [1, 2, 3];\nconsole.log(a)",
        ] {
            assert!(is_source_code(program), "{program}");
        }
        for output in [
            "for x = 2 and n = 10:\nexp(x) = 7.389",
            "x=5.0; y=5.0;\nx=5.8; y=5.5;",
            "Point(x=5.0, y=5.0)\nPoint(x=5.8, y=5.5)",
            "[np.int64(2), np.int64(1)]\narray([1, 2])",
            "Card(Ace, Spades)\nCard(Two, Clubs)",
            "double: 7.389\nfloat: 7.389",
        ] {
            assert!(!is_source_code(output), "{output}");
        }
    }
}
