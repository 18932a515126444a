//! Edits within an expression: its operators, its constants, its names and its brackets.

use itertools::Itertools;
use tree_sitter::Node;

use super::names::{NUMBERS, is_typed_declaration};
use super::{Clues, Editor, Kind, is_in_list};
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
const FUNCTIONS: [&[&str]; 14] = [
    &["min", "max"],
    &["fmin", "fmax"],
    &["floor", "ceil", "round"],
    &["abs", "fabs"],
    &["sin", "cos"],
    &["toupper", "tolower"],
    &["toUpperCase", "toLowerCase"],
    &["upper", "lower"],
    &["any", "all"],
    &["anyMatch", "allMatch"],
    &["append", "extend"],
    &["randint", "randrange"],
    &["equals", "equalsIgnoreCase"],
    &["microseconds", "milliseconds", "seconds"],
];
const BINARY: [&str; 4] = [
    "binary_expression",
    "binary_operator",
    "boolean_operator",
    "comparison_operator",
];
const CALLS: [&str; 3] = ["call", "call_expression", "method_invocation"];
const ITEMS: [&str; 3] = ["subscript", "subscript_expression", "array_access"];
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
        number(editor, path, node);
    } else if BINARY.contains(&kind) {
        binary(editor, node);
    } else if CALLS.contains(&kind) {
        call(editor, node);
    } else if matches!(kind, "identifier" | "field_identifier") {
        name(editor, path, node);
    } else if matches!(kind, "unary_expression" | "not_operator" | "unary_operator")
        && let Some(operand) = node.named_child(0)
    {
        editor.replace(node, Kind::Expression, 0.4, text_of(operand, editor.source));
    }
    if is_number_in_use(editor, path) {
        operand(editor, path, node);
    }
    if field == "condition" {
        condition(editor, node);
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
        "==" if is_statement => editor.replace_in(parent, node, Kind::Compares, 2.0, "="),
        "is" => editor.replace_in(parent, node, Kind::Identity, 1.0, "=="),
        "is not" => editor.replace_in(parent, node, Kind::Identity, 1.0, "!="),
        _ => {}
    }
}

/// The numbers in a sentence.
fn numbers_in(words: &str) -> impl Iterator<Item = &str> {
    let pieces = words.split(|it: char| !it.is_ascii_digit() && it != '.');
    let numbers = pieces
        .map(|it| it.trim_matches('.'))
        .filter(|it| it.parse::<f64>().is_ok());
    // A leading zero would make it octal.
    numbers
        .filter(|it| !it.starts_with('0') || it.len() == 1 || it.starts_with("0."))
        .take(10)
}

fn number(editor: &mut Editor<'_>, path: &[Step<'_>], node: Node<'_>) {
    let text = text_of(node, editor.source).trim();
    let digits = text.trim_end_matches(['f', 'F', 'l', 'L']);
    let Ok(value) = digits.parse::<f64>() else {
        return;
    };
    if node.parent().is_some_and(is_in_list) {
        return;
    }
    let is_whole = digits.parse::<i64>().is_ok();
    let is_value = |other: &str| other.parse() == Ok(value);
    let mut others: Vec<(f64, f32)> = vec![
        (value + 1.0, 0.4),
        (value - 1.0, 0.4),
        (0.0, 0.4),
        (1.0, 0.4),
    ];
    others.extend([2.0, 0.5, 10.0, 0.1, -1.0].map(|factor| (value * factor, 0.15)));
    let own = editor.names.numbers.iter().filter_map(|it| it.parse().ok());
    others.extend(own.map(|it| (it, 0.12)));
    // A title has the numbers that are wanted. A referee names those, and the one that it found.
    let Clues { title, words, .. } = *editor.clues;
    let is_named = ![0.0, 1.0].contains(&value) && numbers_in(words).any(is_value);
    for (text, weight) in [(title, 1.3), (words, if is_named { 0.9 } else { 0.25 })] {
        for other in numbers_in(text).filter_map(|it| it.parse::<f64>().ok()) {
            let is_near = value != 1.0 && (0.4..=2.5).contains(&(other / value));
            others.push((other, if is_near { weight } else { 0.12 }));
        }
    }
    let suffix = &text[digits.len()..];
    for (other, weight) in others {
        let other = (other * 1e12).round() / 1e12 + 0.0;
        if other != value && (!is_whole || other.fract() == 0.0) {
            let point = if !is_whole && other.fract() == 0.0 {
                ".0"
            } else {
                ""
            };
            editor.replace(
                node,
                Kind::Constant,
                weight,
                format!("{other}{point}{suffix}"),
            );
        }
    }
    // As where the largest so far starts at 0, or where a size is written out.
    if is_whole
        && path
            .iter()
            .any(|step| matches!(step.1, "right" | "value" | "condition"))
    {
        let type_name = if editor.is_python() { "" } else { "int" };
        for name in editor.names.variables_of_type(type_name, node.start_byte()) {
            editor.replace(node, Kind::Constant, 0.1, name);
        }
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

fn call(editor: &mut Editor<'_>, node: Node<'_>) {
    let source = editor.source;
    let Some(list) = node
        .child_by_field_name("arguments")
        .filter(|it| it.kind() == "argument_list")
    else {
        return;
    };
    let function = &source[node.start_byte()..list.start_byte()];
    let arguments = list.named_children(&mut list.walk()).collect_vec();
    let is_statement = node
        .parent()
        .is_some_and(|it| it.kind() == "expression_statement");
    if let [only] = arguments[..]
        && !is_statement
    {
        editor.replace(node, Kind::Expression, 0.2, text_of(only, source));
    }
    for (first, second) in arguments.iter().tuple_windows() {
        let row = first.start_position().row;
        if row == second.end_position().row && first.kind() != "string_literal" {
            let between = &source[first.end_byte()..second.start_byte()];
            let text = [text_of(*second, source), between, text_of(*first, source)].concat();
            editor.splice(
                node,
                row,
                first.start_byte()..second.end_byte(),
                Kind::Order,
                0.45,
                text,
            );
        }
    }
    // A size or a colour is several numbers, and a referee names them together.
    let named = numbers_in(editor.clues.words).collect_vec();
    for (first, second) in arguments.iter().tuple_windows() {
        let own = [first, second].map(|it| text_of(*it, source));
        if own.iter().all(|it| named.contains(it)) {
            let range = first.start_byte()..second.end_byte();
            for pair in named.windows(2) {
                let row = first.start_position().row;
                editor.splice(
                    node,
                    row,
                    range.clone(),
                    Kind::Constant,
                    1.1,
                    pair.join(", "),
                );
            }
        }
    }
    for &argument in arguments.iter().filter(|_| function.trim() == "scanf") {
        if argument.kind() == "identifier" || ITEMS.contains(&argument.kind()) {
            editor.replace(
                argument,
                Kind::Address,
                2.0,
                format!("&{}", text_of(argument, source)),
            );
        }
    }
    let conversions: &[&str] = match function {
        _ if !editor.is_python() => &[],
        "input" => &["int", "float"],
        _ if is_statement => &[],
        _ => &["str", "list"],
    };
    for conversion in conversions {
        let weight = if function == "input" { 1.0 } else { 0.1 };
        editor.replace(
            node,
            Kind::Conversion,
            weight,
            format!("{conversion}({})", text_of(node, source)),
        );
    }
}

fn name(editor: &mut Editor<'_>, path: &[Step<'_>], node: Node<'_>) {
    let (text, position) = (text_of(node, editor.source), node.start_byte());
    let is_called = editor.source[node.end_byte()..]
        .trim_start()
        .starts_with('(');
    if is_called {
        if !path
            .iter()
            .rev()
            .nth(1)
            .is_some_and(|it| it.0.kind().contains("decl") || it.0.kind().contains("defin"))
        {
            let families = FUNCTIONS
                .iter()
                .filter(|it| it.contains(&text))
                .flat_map(|it| it.iter().copied());
            let conversions = ["int", "float"]
                .into_iter()
                .filter(|_| editor.is_python() && matches!(text, "int" | "float"));
            for other in families
                .chain(conversions)
                .chain(editor.names.functions_like(text))
                .collect_vec()
            {
                editor.replace(node, Kind::Function, 0.5, other);
            }
        }
        return;
    }
    let is_member = matches!(path, [.., (_, "field" | "attribute" | "name")]);
    let is_parameter = matches!(path, [.., (parent, _), _] if parent.kind() == "parameters");
    if is_member || is_parameter || is_typed_declaration(path, editor.source) {
        return;
    }
    // In Python, a name that is no variable may be a misspelling of one.
    let type_name = match editor.names.variable(text, position) {
        Some(variable) => variable.type_name.clone(),
        None if editor.is_python() => String::new(),
        None => return library_constant(editor, node),
    };
    let others = editor.names.variables_of_type(&type_name, position);
    // A constant is most often mistaken for another constant.
    let is_alike =
        |other: &str| other.contains(char::is_lowercase) == text.contains(char::is_lowercase);
    let alike = others.iter().filter(|it| is_alike(it)).count();
    for other in others {
        let weight = if is_alike(other) {
            0.9 / (alike as f32).sqrt()
        } else {
            0.15
        };
        editor.replace(node, Kind::Variable, weight, other);
    }
}

/// Another constant of the same family, such as another key, whose name the referee has used.
fn library_constant(editor: &mut Editor<'_>, node: Node<'_>) {
    let text = text_of(node, editor.source);
    let Some((family, _)) = text
        .rsplit_once('_')
        .filter(|_| !text.contains(char::is_lowercase))
    else {
        return;
    };
    let words = editor.clues.words.split(|it: char| !it.is_alphabetic());
    for word in words
        .filter(|it| it.len() > 2 && it.starts_with(char::is_uppercase))
        .unique()
        .take(4)
    {
        editor.replace(
            node,
            Kind::Constant,
            0.9,
            format!("{family}_{}", word.to_uppercase()),
        );
    }
}

/// Whether the path ends at something that may be a number, in a place where it is only read.
fn is_number_in_use(editor: &Editor<'_>, path: &[Step<'_>]) -> bool {
    let &[.., (parent, _), (node, field)] = path else {
        return false;
    };
    let is_number = match node.kind() {
        "identifier" => (editor.names.variable(editor.text(node), node.start_byte()))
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
    let (open, close) = match operator {
        "" => ("", ""),
        _ if is_compared => ("", ""),
        "+" | "-" | "<<" if node.next_sibling().is_some() => return,
        _ => ("(", ")"),
    };
    for sign in ['+', '-'] {
        editor.replace(
            node,
            Kind::OffByOne,
            0.4,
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

fn condition(editor: &mut Editor<'_>, node: Node<'_>) {
    let is_bracketed = matches!(node.kind(), "parenthesized_expression" | "condition_clause");
    let inner = if is_bracketed {
        node.named_child(0)
    } else {
        Some(node)
    };
    // A comparison is turned round by its operator.
    if let Some(inner) = inner.filter(|it| {
        it.kind() == "identifier" || CALLS.contains(&it.kind()) || ITEMS.contains(&it.kind())
    }) {
        let not = if editor.is_python() { "not " } else { "!" };
        editor.replace(
            inner,
            Kind::Expression,
            0.4,
            format!("{not}{}", text_of(inner, editor.source)),
        );
    }
}
