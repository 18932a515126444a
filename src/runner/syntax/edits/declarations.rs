//! Edits to a declaration: its type, and the value that the variable starts with.

use super::{Editor, Kind};
use crate::runner::syntax::calls::signature_of;
use crate::runner::syntax::{Step, text_of};

/// Each type, and those that hold more than it does.
const WIDER_TYPES: [(&str, &[&str]); 6] = [
    ("int", &["double", "float", "long"]),
    ("long", &["double"]),
    ("float", &["double"]),
    ("short", &["int"]),
    ("char", &["int"]),
    ("unsigned", &["int"]),
];

pub(super) fn add(editor: &mut Editor<'_>, path: &[Step<'_>]) {
    let &[.., (parent, _), (node, field)] = path else {
        return;
    };
    let text = text_of(node, editor.source);
    let name_of = |it| signature_of(it).map(|(_, name)| text_of(name, editor.source));
    let is_counter = matches!(path, [.., (_, "init" | "initializer"), _]);
    match (parent.kind(), node.kind(), field) {
        (_, _, "type") if !editor.is_python() && !is_counter && name_of(parent) != Some("main") => {
            let wider = WIDER_TYPES
                .iter()
                .filter(|it| it.0 == text)
                .flat_map(|it| it.1);
            let is_named =
                (editor.clues.words.split(|it: char| !it.is_alphabetic())).any(|it| it == text);
            for (&other, weight) in wider.zip([0.5, 0.3, 0.3]) {
                editor.replace(
                    node,
                    Kind::Type,
                    if is_named { 3.0 * weight } else { weight },
                    other,
                );
            }
        }
        // Java refuses to read a variable with no value, and a global starts at 0.
        ("declaration", "identifier", "declarator")
            if path.iter().any(|it| it.0.kind() == "compound_statement") =>
        {
            editor.replace(node, Kind::Unset, 1.2, format!("{text} = 0"));
            editor.replace(node, Kind::Unset, 0.6, format!("{text} = 1"));
        }
        ("declaration", "array_declarator", "declarator")
            if path.iter().any(|it| it.0.kind() == "compound_statement") =>
        {
            editor.replace(node, Kind::Unset, 0.8, format!("{text} = {{0}}"));
        }
        ("parameter_declaration", "identifier", "declarator") if editor.has_references => {
            editor.replace(node, Kind::Copy, 0.4, format!("&{text}"));
        }
        _ => {}
    }
}
