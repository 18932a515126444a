//! Edits within an expression: its operators, its operands and its brackets.

use tree_sitter::Node;

use super::names::{BINARY, CALLS, ITEMS, NUMBERS};
use super::{Editor, Kind, calls, conditions, identifiers, numbers};
use crate::runner::syntax::{Step, text_of};
use crate::trace::Language;

/// Each of a family may stand for any other.
const OPERATORS: [&[&str]; 6] = [
    &["<", "<=", ">", ">=", "==", "!="],
    &["+", "-", "*", "/", "%"],
    &["=", "+=", "-=", "*=", "/="],
    &["++", "--"],
    &["in", "not in"],
    &["<<", ">>"],
];
/// Operators that beginners take from mathematics or from another language, and what they mean.
const FALSE_FRIENDS: [(&str, &str); 7] = [
    ("&", "%"),
    ("&", "&&"),
    ("|", "||"),
    ("^", "**"),
    ("*", "**"),
    ("/", "//"),
    ("/=", "//="),
];
const NUMERIC_TYPES: [&str; 8] = [
    "",
    "int",
    "long",
    "long long",
    "unsigned",
    "size_t",
    "float",
    "double",
];

pub(super) fn add(editor: &mut Editor<'_>, path: &[Step<'_>]) {
    let &[.., (parent, _), (node, field)] = path else {
        return;
    };
    let kind = node.kind();
    if matches!(field, "operator" | "operators") || kind == "=" && parent.kind() == "assignment" {
        operator(editor, path, parent, node);
    } else if NUMBERS.contains(&kind) && node.is_named() || kind == "preproc_arg" {
        numbers::add(editor, path, node);
    } else if BINARY.contains(&kind) {
        binary(editor, node);
    } else if CALLS.contains(&kind) || kind == "object_creation_expression" {
        calls::add(editor, node);
    } else if matches!(kind, "null_literal" | "null" | "none") {
        identifiers::add_for_null(editor, node);
    } else if matches!(kind, "identifier" | "field_identifier") {
        identifiers::add(editor, path, node);
    } else if matches!(kind, "unary_expression" | "not_operator" | "unary_operator")
        && let Some(operand) = node.named_child(0)
    {
        editor.replace(node, Kind::Expression, 0.4, text_of(operand, editor.source));
    }
    if is_number_in_use(editor, path) {
        operand(editor, path, node);
    }
    if field == "condition" {
        conditions::add(editor, node);
    }
}

fn operator_of<'a>(node: Node<'_>, source: &'a str) -> &'a str {
    node.child(1)
        .filter(|_| BINARY.contains(&node.kind()))
        .map_or("", |it| text_of(it, source))
}

fn operator(editor: &mut Editor<'_>, path: &[Step<'_>], parent: Node<'_>, node: Node<'_>) {
    let text = text_of(node, editor.source);
    let is_unary = parent.kind().contains("unary") || parent.kind() == "pointer_expression";
    let is_stream = matches!(text, "<<" | ">>") && editor.language == Language::Cpp;
    if is_unary || is_stream {
        return;
    }
    let family = OPERATORS
        .iter()
        .filter(|it| it.contains(&text))
        .flat_map(|it| it.iter());
    for &other in family {
        let weight = if (text, other) == ("=", "+=") {
            0.5
        } else {
            0.25
        };
        editor.replace_in(parent, node, Kind::of_operator(text), weight, other);
    }
    for (_, meant) in FALSE_FRIENDS.into_iter().filter(|it| it.0 == text) {
        if editor.is_python() || !meant.starts_with(['*', '/']) {
            editor.replace_in(parent, node, Kind::Operator, 0.8, meant);
        }
    }
    let is_statement =
        matches!(path, [.., (outer, _), _, _] if outer.kind() == "expression_statement");
    let is_in_condition = path.iter().any(|step| step.1 == "condition");
    match text {
        "=" if is_in_condition => editor.replace_in(parent, node, Kind::Assigns, 2.0, "=="),
        // `=+` is read as `=` and a sign.
        "=" if editor.source[node.end_byte()..].starts_with(['+', '-']) => {
            let range = node.start_byte()..node.end_byte() + 1;
            let meant = editor.source[range.clone()].chars().rev().collect();
            editor.splice(
                parent,
                node.start_position().row,
                range,
                Kind::Operator,
                1.5,
                meant,
            );
        }
        "==" if is_statement => editor.replace_in(parent, node, Kind::Compares, 2.0, "="),
        "is" => editor.replace_in(parent, node, Kind::Identity, 1.0, "=="),
        "is not" => editor.replace_in(parent, node, Kind::Identity, 1.0, "!="),
        _ => {}
    }
}

fn binary(editor: &mut Editor<'_>, node: Node<'_>) {
    let source = editor.source;
    let (Some(left), Some(right), 3) = (node.child(0), node.child(2), node.child_count()) else {
        return;
    };
    let (operator, first, second) = (
        operator_of(node, source),
        text_of(left, source),
        text_of(right, source),
    );
    let is_comparison = Kind::of_operator(operator) == Kind::Comparison;
    if !is_comparison && operator != ">>" {
        let is_one = second == "1" && matches!(operator, "+" | "-");
        let (kind, weight) = if is_one {
            (Kind::OffByOne, 0.8)
        } else if matches!(operator, "&&" | "||" | "and" | "or") {
            (Kind::Expression, 0.5)
        } else {
            (Kind::Expression, 0.3)
        };
        editor.replace(node, kind, weight, first);
        if operator != "<<" {
            editor.replace(node, Kind::Expression, 0.25, second);
        }
    }
    if matches!(
        operator,
        "-" | "/" | "//" | "%" | "**" | "<" | ">" | "<=" | ">="
    ) || editor.is_python() && operator == "+"
    {
        let weight = if is_comparison { 0.1 } else { 0.4 };
        editor.replace(
            node,
            Kind::Order,
            weight,
            format!("{second} {operator} {first}"),
        );
    }
    if operator == "/" && !editor.is_python() {
        editor.replace(
            node,
            Kind::Division,
            0.8,
            format!("(double) {first} / {second}"),
        );
    }
    let is_object = |it: Node<'_>| {
        let variable = editor.names.variable(text_of(it, source), it.start_byte());
        it.kind() == "string_literal"
            || variable.is_some_and(|it| it.type_name.starts_with(char::is_uppercase))
    };
    if editor.language == Language::Java
        && matches!(operator, "==" | "!=")
        && [left, right].into_iter().any(is_object)
    {
        let not = if operator == "!=" { "!" } else { "" };
        editor.replace(
            node,
            Kind::Identity,
            2.0,
            format!("{not}{first}.equals({second})"),
        );
    }
    // Brackets around the operator that now comes last, in place of the one that now comes first.
    if let Some(inner) = right
        .child(0)
        .filter(|_| BINARY.contains(&right.kind()) && !is_comparison)
    {
        let (head, tail) = (
            node.start_byte()..inner.end_byte(),
            inner.end_byte()..node.end_byte(),
        );
        editor.replace(
            node,
            Kind::Brackets,
            0.4,
            format!("({}){}", &source[head], &source[tail]),
        );
    }
    let inner = match left.kind() {
        "cast_expression" => left.child_by_field_name("value"),
        kind => left
            .child(2)
            .filter(|_| BINARY.contains(&kind) && operator != "<<"),
    };
    if let Some(inner) = inner.filter(|_| !is_comparison) {
        let (head, tail) = (
            node.start_byte()..inner.start_byte(),
            inner.start_byte()..node.end_byte(),
        );
        editor.replace(
            node,
            Kind::Brackets,
            0.5,
            format!("{}({})", &source[head], &source[tail]),
        );
    }
}

/// Whether the path ends at something that may be a number, in a place where it is only read.
fn is_number_in_use(editor: &Editor<'_>, path: &[Step<'_>]) -> bool {
    let &[.., (parent, _), (node, field)] = path else {
        return false;
    };
    let is_number = match node.kind() {
        "identifier" => (editor
            .names
            .variable(text_of(node, editor.source), node.start_byte()))
        .is_some_and(|it| NUMERIC_TYPES.contains(&it.type_name.as_str())),
        "field_access" | "field_expression" | "attribute" => true,
        kind if BINARY.contains(&kind) => {
            matches!(operator_of(node, editor.source), "*" | "/" | "//" | "%")
        }
        kind => CALLS.contains(&kind) || ITEMS.contains(&kind),
    };
    let is_read = match parent.kind() {
        "argument_list" | "subscript_argument_list" | "slice" | "return_statement" => true,
        kind if BINARY.contains(&kind) => !matches!(
            operator_of(parent, editor.source),
            ">>" | "&&" | "||" | "and" | "or"
        ),
        kind if ITEMS.contains(&kind) => matches!(field, "index" | "subscript"),
        "for_statement" | "enhanced_for_statement" | "attribute" => false,
        _ => matches!(field, "right" | "value"),
    };
    is_number && is_read
}

fn operand(editor: &mut Editor<'_>, path: &[Step<'_>], node: Node<'_>) {
    let &[.., (parent, _), _] = path else { return };
    let (text, operator) = (
        text_of(node, editor.source),
        operator_of(parent, editor.source),
    );
    let is_compared = Kind::of_operator(operator) == Kind::Comparison;
    if node.kind() == "identifier" && operator.is_empty() {
        let weight = if parent.kind() == "argument_list" {
            0.15
        } else {
            0.6
        };
        editor.replace(node, Kind::Constant, weight, "0");
        editor.replace(node, Kind::Constant, weight / 2.0, "1");
    }
    for name in editor.names.unused_at(node.start_byte()) {
        editor.replace(node, Kind::Variable, 0.9, name);
    }
    if CALLS.contains(&node.kind()) && parent.kind().ends_with("declarator") {
        let declaration = parent.parent().map_or("", |it| text_of(it, editor.source));
        let starts: &[&str] = if declaration.starts_with("bool") {
            &["true", "false"]
        } else {
            &["0"]
        };
        for &start in starts {
            editor.replace(node, Kind::Constant, 0.4, start);
        }
    }
    let (open, close) = match operator {
        "" => ("", ""),
        _ if is_compared => ("", ""),
        "+" | "-" | "<<" if node.next_sibling().is_some() => return,
        _ => ("(", ")"),
    };
    // What is printed one out has most often been worked out wrongly before.
    let statement = path.iter().rfind(|it| it.0.kind().ends_with("statement"));
    let code = statement.map_or("", |it| text_of(it.0, editor.source));
    let is_printed = ["print", "System.out", "cout", "std::cout"]
        .iter()
        .any(|it| code.starts_with(it));
    // In Python, this is the mistake that `<` for `<=` is in the other languages.
    let callee = parent.prev_sibling().map(|it| text_of(it, editor.source));
    let weight = match callee {
        Some("range") => 1.0,
        _ if is_printed => 0.15,
        _ => 0.4,
    };
    for sign in ['+', '-'] {
        editor.replace(
            node,
            Kind::OffByOne,
            weight,
            format!("{open}{text} {sign} 1{close}"),
        );
    }
    if is_compared && node.next_sibling().is_some() {
        let function = match editor.language {
            Language::Java => "Math.abs",
            Language::Cpp => "fabs",
            Language::Python => "abs",
        };
        // In C that needs a header, which the program may not include.
        let has_header = editor.source.contains("math.h>") || editor.source.contains("<cmath>");
        if editor.language != Language::Cpp || has_header {
            editor.replace(node, Kind::Sign, 0.2, format!("{function}({text})"));
        }
    }
}
