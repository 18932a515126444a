//! The commonest slips. Each is as likely to make a mistake as to mend one.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::{Editor, Kind, is_in_list};
use crate::runner::syntax::{Step, text_of};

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

pub(super) fn add(editor: &mut Editor<'_>, path: &[Step<'_>]) {
    let &[.., (parent, _), (node, field)] = path else {
        return;
    };
    let source = editor.source;
    let text = text_of(node, source);
    let listed = |texts: &[&str]| texts.iter().map(ToString::to_string).collect();
    let (kind, texts): (Kind, Vec<String>) = match node.kind() {
        _ if matches!(field, "operator" | "operators") || parent.kind() == "update_expression" => {
            let found = OPERATORS.iter().find(|(operator, _)| *operator == text);
            let others = found.map_or(&[][..], |(_, others)| others);
            for (other, weight) in others.iter().zip([1.0, 0.6, 0.4]) {
                let kind = Kind::of_operator(text);
                let weight = if kind == Kind::Comparison {
                    weight
                } else {
                    0.6 * weight
                };
                editor.replace_in(parent, node, kind, weight, *other);
            }
            return;
        }
        "integer" | "number_literal" | "decimal_integer_literal" => match text.parse::<i32>() {
            Ok(number) => (
                Kind::Constant,
                [1, -1]
                    .map(|step| (i64::from(number) + step).to_string())
                    .into(),
            ),
            Err(_) => return,
        },
        "true" | "false" => {
            let opposites = [
                ("true", "false"),
                ("false", "true"),
                ("True", "False"),
                ("False", "True"),
            ];
            let found = opposites.iter().filter(|(word, _)| *word == text);
            (
                Kind::Constant,
                found.map(|(_, opposite)| (*opposite).to_owned()).collect(),
            )
        }
        _ if field == "type" => {
            let found = TYPES.iter().filter(|(name, _)| *name == text);
            (
                Kind::Type,
                found.map(|(_, other)| (*other).to_owned()).collect(),
            )
        }
        "identifier"
            if matches!(field, "left" | "right") && !parent.kind().contains("assignment") =>
        {
            let others = other_variables(path, source).into_iter();
            (Kind::Variable, others.take(1).map(str::to_owned).collect())
        }
        "expression_statement" if is_assignment(node) => (
            Kind::Needless,
            listed(&[if text.ends_with(';') { ";" } else { "pass" }]),
        ),
        "break_statement" | "continue_statement" => (
            Kind::Needless,
            listed(&[if text.ends_with(';') { ";" } else { "pass" }]),
        ),
        _ => return,
    };
    let weight = match kind {
        Kind::Constant if is_in_list(parent) => 0.1,
        Kind::Constant => 0.55,
        // A narrower type makes many mistakes, and mends hardly any.
        Kind::Type => 0.0,
        _ => 0.25,
    };
    for text in texts {
        editor.replace(node, kind, weight, text);
    }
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
