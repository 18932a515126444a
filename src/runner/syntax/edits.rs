//! Small edits to a program, like the mistakes that beginners make.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use super::calls::signature_of;
use super::{Step, parse, text_of, walk};
use crate::trace::Sources;

/// Each operator, and those that are easily written in its place.
const OPERATORS: [(&str, &[&str]); 20] = [
    ("<", &["<=", ">"]),
    ("<=", &["<", "=="]),
    (">", &[">=", "<"]),
    (">=", &[">", "=="]),
    ("==", &["!=", "<=", ">="]),
    ("!=", &["==", ">"]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("*", &["+", "/"]),
    ("/", &["*", "%"]),
    ("//", &["/", "%"]),
    ("%", &["/"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("+=", &["=", "-="]),
    ("-=", &["=", "+="]),
    ("*=", &["=", "+="]),
    ("++", &["--"]),
];
const TYPES: [(&str, &str); 4] = [
    ("double", "int"),
    ("float", "int"),
    ("long", "int"),
    ("long long", "int"),
];

/// Replaces a part of one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub file: usize,
    pub line: usize,
    range: Range<usize>,
    text: String,
}

impl Edit {
    pub(crate) fn applied_to(&self, sources: &Sources) -> Sources {
        let mut sources = sources.clone();
        if let Some(file) = sources.files.get_mut(self.file) {
            file.text.replace_range(self.range.clone(), &self.text);
        }
        sources
    }
}

/// In the order of the source. Some of them give code that does not compile.
pub(crate) fn small_edits(sources: &Sources) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (file, source) in sources.files.iter().enumerate() {
        let Some(tree) = parse(&source.text, sources.language) else {
            continue;
        };
        walk(&tree, |path| {
            let &[.., (node, _)] = path else { return };
            if node.start_position().row == node.end_position().row
                && !is_exit_code(path, &source.text)
            {
                let edit = |text| Edit {
                    file,
                    line: node.start_position().row + 1,
                    range: node.byte_range(),
                    text,
                };
                edits.extend(replacements(path, &source.text).into_iter().map(edit));
            }
        });
    }
    edits
}

fn replacements(path: &[Step<'_>], source: &str) -> Vec<String> {
    let &[.., (parent, _), (node, field)] = path else {
        return Vec::new();
    };
    let text = text_of(node, source);
    let listed = |texts: &[&str]| texts.iter().map(ToString::to_string).collect();
    match node.kind() {
        _ if matches!(field, "operator" | "operators") || parent.kind() == "update_expression" => {
            let found = OPERATORS.iter().find(|(operator, _)| *operator == text);
            listed(found.map_or(&[], |(_, others)| others))
        }
        "integer" | "number_literal" | "decimal_integer_literal" => match text.parse::<i32>() {
            Ok(number) => [1, -1]
                .map(|step| (i64::from(number) + step).to_string())
                .into(),
            Err(_) => Vec::new(),
        },
        "true" | "false" => {
            let opposites = [
                ("true", "false"),
                ("false", "true"),
                ("True", "False"),
                ("False", "True"),
            ];
            let found = opposites.iter().filter(|(word, _)| *word == text);
            found.map(|(_, opposite)| (*opposite).to_owned()).collect()
        }
        _ if field == "type" => {
            let found = TYPES.iter().filter(|(name, _)| *name == text);
            found.map(|(_, other)| (*other).to_owned()).collect()
        }
        "identifier"
            if matches!(field, "left" | "right") && !parent.kind().contains("assignment") =>
        {
            other_variables(path, source)
                .into_iter()
                .take(1)
                .map(str::to_owned)
                .collect()
        }
        "expression_statement" if is_assignment(node) => {
            listed(&[if text.ends_with(';') { ";" } else { "pass" }])
        }
        "break_statement" | "continue_statement" => {
            listed(&[if text.ends_with(';') { ";" } else { "pass" }])
        }
        _ => Vec::new(),
    }
}

/// No rule looks at what `main` returns.
fn is_exit_code(path: &[Step<'_>], source: &str) -> bool {
    let is_main = |&(node, _): &Step<'_>| {
        signature_of(node).is_some_and(|(_, name)| text_of(name, source) == "main")
    };
    matches!(path, [.., (parent, _), _] if parent.kind() == "return_statement")
        && path.iter().any(is_main)
}

fn is_assignment(statement: Node<'_>) -> bool {
    let kind = statement.named_child(0).map_or("", |it| it.kind());
    kind.contains("assignment") || kind == "update_expression"
}

/// The other operands in the statement around a variable, which are likely to have its type.
fn other_variables<'a>(path: &[Step<'_>], source: &'a str) -> BTreeSet<&'a str> {
    let is_statement = |node: &&Step<'_>| {
        node.0.kind().ends_with("statement") || node.0.kind().ends_with("declaration")
    };
    let mut next: Vec<_> = path
        .iter()
        .rev()
        .find(is_statement)
        .map(|step| step.0)
        .into_iter()
        .collect();
    let mut names = BTreeSet::new();
    while let Some(node) = next.pop() {
        let operands = ["left", "right"].map(|field| node.child_by_field_name(field));
        let variables = operands
            .into_iter()
            .flatten()
            .filter(|it| it.kind() == "identifier");
        names.extend(variables.map(|it| text_of(it, source)));
        next.extend(node.named_children(&mut node.walk()));
    }
    names.retain(|&name| {
        path.last()
            .is_some_and(|&(own, _)| text_of(own, source) != name)
    });
    names
}

#[cfg(test)]
mod tests {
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
}
