//! Edits to a whole condition: turning it round, dropping it, or adding the test that it lacks.

use itertools::Itertools;
use tree_sitter::Node;

use super::names::{BINARY, CALLS, ITEMS};
use super::{Editor, Kind};
use crate::runner::syntax::text_of;
use crate::trace::Language;
use crate::trace::syntax::tokens;

/// The most flags, and the most indexes into each array of flags, that are tried in one condition.
const MAX_TESTS: usize = 3;
/// The endings of two names that are tested alike. A program may forget the second.
const TWINS: [(&str, &str); 3] = [("1", "2"), ("first", "second"), ("row", "col")];

pub(super) fn add(editor: &mut Editor<'_>, node: Node<'_>) {
    let is_bracketed = matches!(node.kind(), "parenthesized_expression" | "condition_clause");
    let test = if is_bracketed {
        node.named_child(0)
    } else {
        Some(node)
    };
    let (Some(test), Some(statement)) = (test, node.parent()) else {
        return;
    };
    let code = text_of(test, editor.source);
    let [not, and, or, always] = match editor.language {
        Language::Python => ["not ", "and", "or", "True"],
        Language::Cpp if !editor.has_references => ["!", "&&", "||", "1"],
        Language::Cpp | Language::Java => ["!", "&&", "||", "true"],
    };
    // A comparison is turned round by its operator.
    if test.kind() == "identifier" || CALLS.contains(&test.kind()) || ITEMS.contains(&test.kind()) {
        editor.replace(test, Kind::Expression, 0.4, format!("{not}{code}"));
    }
    if statement.kind() != "if_statement" {
        return;
    }
    if statement.child_by_field_name("alternative").is_none() {
        editor.replace(test, Kind::Condition, 0.25, always);
    }
    let tight = if code.contains(&format!(" {or} ")) {
        format!("({code})")
    } else {
        code.to_owned()
    };
    for flag in flags_for(editor, test) {
        editor.replace(
            test,
            Kind::Incomplete,
            0.35,
            format!("{tight} {and} {not}{flag}"),
        );
        editor.replace(
            test,
            Kind::Incomplete,
            0.35,
            format!("{tight} {and} {flag}"),
        );
        editor.replace(test, Kind::Incomplete, 0.35, format!("{code} {or} {flag}"));
        editor.replace(test, Kind::Expression, 0.2, flag);
    }
    for (name, operand) in editor
        .names
        .unused_at(test.start_byte())
        .into_iter()
        .cartesian_product(operands_of(test, editor.source))
    {
        editor.replace(
            test,
            Kind::Incomplete,
            0.6,
            format!("{code} {or} {operand} == {name}"),
        );
    }
    if let Some(twin) = twin_of(editor, test) {
        editor.replace(test, Kind::Incomplete, 0.7, format!("{code} {or} {twin}"));
        editor.replace(test, Kind::Incomplete, 0.4, format!("{tight} {and} {twin}"));
    }
}

/// The indexes that a condition uses, and then what it compares.
fn operands_of<'a>(test: Node<'_>, source: &'a str) -> Vec<&'a str> {
    let (mut next, mut indexes, mut compared) = (vec![test], Vec::new(), Vec::new());
    while let Some(node) = next.pop() {
        let operator = node.child(1).map_or("", |it| text_of(it, source));
        if ITEMS.contains(&node.kind()) {
            let index = node.named_child(1).map_or("", |it| text_of(it, source));
            indexes.push(index.trim_start_matches('[').trim_end_matches(']'));
        } else if BINARY.contains(&node.kind()) && Kind::of_operator(operator) == Kind::Comparison {
            compared.extend(node.child(0).map(|it| text_of(it, source)));
        }
        next.extend(node.named_children(&mut node.walk()));
    }
    indexes
        .into_iter()
        .chain(compared)
        .unique()
        .take(MAX_TESTS)
        .collect()
}

/// The Boolean variables and items that a condition could test, and does not.
fn flags_for(editor: &Editor<'_>, test: Node<'_>) -> Vec<String> {
    let code = text_of(test, editor.source);
    let variables = editor.names.in_scope(test.start_byte());
    let flags = variables.filter(|it| it.type_name.contains("bool") && !code.contains(it.name));
    let mut tests = Vec::new();
    for flag in flags.take(MAX_TESTS) {
        if flag.type_name.ends_with(char::is_alphabetic) {
            tests.push(flag.name.to_owned());
        } else {
            let indexes = operands_of(test, editor.source).into_iter();
            tests.extend(indexes.map(|index| format!("{}[{index}]", flag.name)));
        }
    }
    tests
}

/// The same test of the twin variables, as `row == red2` is for `row == red1`.
fn twin_of(editor: &Editor<'_>, test: Node<'_>) -> Option<String> {
    let code = text_of(test, editor.source);
    TWINS.into_iter().find_map(|(first, second)| {
        let twin_of_name = |name: &str| {
            let twin = format!("{}{second}", name.strip_suffix(first)?);
            editor
                .names
                .variable(&twin, test.start_byte())
                .map(|it| it.name)
        };
        let words = tokens(code, editor.language).map(|it| it.text);
        let twins = words.filter_map(twin_of_name).collect_vec();
        let is_missing = !twins.is_empty() && twins.iter().all(|it| !code.contains(it));
        let words =
            tokens(code, editor.language).map(|it| twin_of_name(it.text).unwrap_or(it.text));
        is_missing.then(|| words.collect())
    })
}
