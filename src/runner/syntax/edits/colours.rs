//! Edits that put the colour that a referee asks for in the place of another.

use tree_sitter::Node;

use super::{Editor, Kind};

/// Each as bytes, and as fractions.
const COLOURS: [(&str, &str, &str); 4] = [
    ("red", "255, 0, 0", "1, 0, 0"),
    ("green", "0, 255, 0", "0, 1, 0"),
    ("blue", "0, 0, 255", "0, 0, 1"),
    (
        "random colour",
        "rand() % 256, rand() % 256, rand() % 256",
        "rand() % 256 / 255.0, rand() % 256 / 255.0, rand() % 256 / 255.0",
    ),
];

pub(super) fn add(editor: &mut Editor<'_>, call: Node<'_>, function: &str, arguments: &[Node<'_>]) {
    let [red, _, blue, ..] = arguments else {
        return;
    };
    let (row, words) = (red.start_position().row, editor.clues.words);
    if !function.starts_with("glColor") || row != blue.end_position().row {
        return;
    }
    for (name, bytes, fractions) in COLOURS {
        if words.contains(&format!(" {name}")) {
            let text = if function.ends_with("ub") {
                bytes
            } else {
                fractions
            };
            let range = red.start_byte()..blue.end_byte();
            editor.splice(call, row, range, Kind::Colour, 1.5, text.to_owned());
        }
    }
}
