//! Finds the condition that decides whether a line runs. It reads tokens only, because the browser
//! has no parser.

use crate::trace::Language;
use crate::trace::syntax::{Kind, tokens};

/// Deeper statements are read as if they were at this depth.
const MAX_DEPTH: usize = 100;
const EXITS: [&str; 5] = ["return", "break", "continue", "throw", "raise"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    True,
    False,
    /// A `for` loop had another turn.
    Repeats,
    /// A `switch` or a `match` chose a case.
    Chooses,
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    line: usize,
    /// Its column, if it is the first on its line.
    indent: Option<usize>,
}

/// A statement's body follows it, at a greater depth.
struct Statement<'a> {
    first_word: &'a str,
    line: usize,
    depth: usize,
}

/// The line of the nearest condition that `line` depends on, and how it must have come out.
pub(super) fn condition_of(
    source: &str,
    language: Language,
    line: usize,
) -> Option<(usize, Outcome)> {
    let words = words_of(source, language);
    let statements = match language {
        Language::Python => by_indentation(&words),
        Language::Java | Language::Cpp => Parser::statements(&words),
    };
    let start = statements.iter().rfind(|it| it.line <= line)?.line;
    let mut inner = statements.iter().position(|it| it.line == start)?;
    for index in (0..inner).rev() {
        let (outer, depth) = (&statements[index], statements[inner].depth);
        let is_alternative = matches!(statements[inner].first_word, "else" | "elif");
        let outcome = match outer.first_word {
            _ if outer.depth > depth => continue,
            "if" | "elif" if outer.depth == depth => {
                (is_alternative || body_exits(&statements[index..])).then_some(Outcome::False)
            }
            _ if outer.depth == depth => None,
            "if" | "elif" | "while" => Some(Outcome::True),
            "for" => Some(Outcome::Repeats),
            "switch" | "match" => Some(Outcome::Chooses),
            _ => None,
        };
        if let Some(outcome) = outcome {
            return Some((outer.line, outcome));
        }
        if outer.depth < depth {
            inner = index;
        }
    }
    None
}

/// Whether the first statement's body ends by leaving, so that what follows runs only if it does not.
fn body_exits(statements: &[Statement<'_>]) -> bool {
    let [header, first, ..] = statements else {
        return false;
    };
    let body = statements[1..].iter();
    let body = body.take_while(|it| it.depth > header.depth);
    let last = body.filter(|it| it.depth == first.depth).last();
    last.is_some_and(|it| EXITS.contains(&it.first_word))
}

fn words_of(source: &str, language: Language) -> Vec<Word<'_>> {
    let (mut line, mut indent) = (1, Some(0));
    let mut words = Vec::new();
    for token in tokens(source, language) {
        let text = token.text;
        match (token.kind, text.rsplit_once('\n')) {
            (Kind::Space, Some((_, spaces))) => indent = Some(spaces.len()),
            (Kind::Space | Kind::Comment, _) => {}
            _ => words.push(Word {
                text,
                line,
                indent: indent.take(),
            }),
        }
        line += text.matches('\n').count();
    }
    words
}

fn by_indentation<'a>(words: &[Word<'a>]) -> Vec<Statement<'a>> {
    let (mut statements, mut brackets) = (Vec::new(), 0_usize);
    let (mut depth, mut previous) = (0, "");
    for word in words {
        let starts = match word.indent {
            _ if brackets > 0 || previous == "\\" => false,
            Some(indent) => {
                depth = indent;
                true
            }
            None => previous == ":",
        };
        if starts {
            statements.push(Statement {
                first_word: word.text,
                line: word.line,
                depth: depth + usize::from(word.indent.is_none()),
            });
        }
        match word.text {
            "(" | "[" | "{" => brackets += 1,
            ")" | "]" | "}" => brackets = brackets.saturating_sub(1),
            _ => {}
        }
        previous = word.text;
    }
    statements
}

/// Reads the languages with braces. It ignores indentation, which may be the very mistake.
struct Parser<'w, 'a> {
    rest: &'w [Word<'a>],
    statements: Vec<Statement<'a>>,
}

impl<'w, 'a> Parser<'w, 'a> {
    fn statements(words: &'w [Word<'a>]) -> Vec<Statement<'a>> {
        let mut parser = Self {
            rest: words,
            statements: Vec::new(),
        };
        while !parser.rest.is_empty() {
            parser.block(0);
        }
        parser.statements
    }

    fn peek(&self) -> &'a str {
        self.rest.first().map_or("}", |word| word.text)
    }

    fn take(&mut self) -> Option<Word<'a>> {
        self.rest.split_off_first().copied()
    }

    /// Reads up to and including a closing brace.
    fn block(&mut self, depth: usize) {
        while self.peek() != "}" {
            self.statement(depth);
        }
        self.take();
    }

    fn body(&mut self, depth: usize) {
        if self.peek() == "{" {
            self.take();
            self.block(depth);
        } else if self.peek() != "}" {
            self.statement(depth);
        }
    }

    fn statement(&mut self, depth: usize) {
        let Some(first) = self.take() else {
            return;
        };
        self.statements.push(Statement {
            first_word: first.text,
            line: first.line,
            depth,
        });
        match first.text {
            _ if depth == MAX_DEPTH => {}
            "if" | "while" | "for" | "switch" | "else" | "do" => {
                if !matches!(first.text, "else" | "do") {
                    self.parentheses();
                }
                self.body(depth + 1);
                if first.text == "if" && self.peek() == "else" {
                    self.statement(depth);
                }
            }
            "{" => self.block(depth + 1),
            ";" => {}
            _ => self.rest_of_statement(depth),
        }
    }

    fn rest_of_statement(&mut self, depth: usize) {
        loop {
            match self.peek() {
                // These can follow a label, or a line for the preprocessor.
                "}" | "if" | "while" | "for" | "switch" | "do" => return,
                "{" => return self.body(depth + 1),
                ";" => {
                    self.take();
                    return;
                }
                _ => _ = self.take(),
            }
        }
    }

    fn parentheses(&mut self) {
        let mut open = 0;
        while (open > 0 || self.peek() == "(")
            && let Some(word) = self.take()
        {
            open += i32::from(word.text == "(") - i32::from(word.text == ")");
            if open == 0 {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line that should have a condition ends with a comment that names it.
    fn check(source: &str, language: Language, comment: &str) {
        for (text, line) in source.lines().zip(1..) {
            let found = condition_of(source, language, line);
            let found = found.map_or("none".to_owned(), |(line, it)| format!("{line} {it:?}"));
            if let Some((_, expected)) = text.split_once(comment) {
                assert_eq!(found, expected, "line {line}");
            }
        }
    }

    #[test]
    fn braces_decide_and_indentation_does_not() {
        let source = "int f(int n) {
    int a[] = {1, 2}; // none
    if (n < 0) return 0; // none
    for (int i = 0; i < n; i++) { // 3 False
        if (a[i] > 1) // 4 Repeats
            g(); // 5 True
            h(); // 4 Repeats
        if (i == 1) {
            g(); // 8 True
        } else if (i == 2) { // 8 False
            g(); // 10 True
        } else {
            g(); // 10 False
        }
    }
    switch (n) { // 3 False
        case 1: g(); // 16 Chooses
    }
}
void g() {
    h(); // none
}";
        check(source, Language::Cpp, "// ");
    }

    #[test]
    fn in_python_indentation_decides() {
        let source = "def f(n):
    if n < 0: # none
        return 0 # 2 True
    while n > g(1,
  2):
        if n == 1: continue # 4 True
        try:
            g() # 6 False
        finally:
            pass
    if n == 1:
        g() # 11 True
    elif n == 2: # 11 False
        g() # 13 True
    else:
        g() # 13 False
    g() # 2 False
g() # none";
        check(source, Language::Python, "# ");
    }

    #[test]
    fn source_that_does_not_compile_is_read_to_its_end() {
        let source = format!("}} ) else {} if ( {{", "{ if (a) ".repeat(5_000));
        assert_eq!(condition_of(&source, Language::Java, 1), None);
    }
}
