//! Edits to a call: its arguments, and what is done with its result.

use itertools::Itertools;
use tree_sitter::Node;

use super::names::{ITEMS, NUMBERS};
use super::numbers::numbers_in;
use super::{Editor, Kind, colours};
use crate::runner::syntax::text_of;
use crate::trace::Language;

pub(super) fn add(editor: &mut Editor<'_>, node: Node<'_>) {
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
        let weight = if function.ends_with("abs") { 0.5 } else { 0.2 };
        editor.replace(node, Kind::Expression, weight, text_of(only, source));
    }
    if let [seed] = arguments[..]
        && NUMBERS.contains(&seed.kind())
        && ["srand", "seed", "Random"]
            .iter()
            .any(|it| function.ends_with(it))
    {
        let clock = if editor.language == Language::Cpp {
            "time(0)"
        } else {
            ""
        };
        editor.replace_in(node, seed, Kind::Seed, 2.0, clock);
    }
    colours::add(editor, node, function, &arguments);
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
