//! Edits that put one variable, function or named constant in the place of another.

use itertools::Itertools;
use tree_sitter::Node;

use super::names::is_typed_declaration;
use super::{Editor, Kind};
use crate::runner::syntax::{Step, text_of};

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

pub(super) fn add(editor: &mut Editor<'_>, path: &[Step<'_>], node: Node<'_>) {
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

/// An object that should have been passed, or kept.
pub(super) fn add_for_null(editor: &mut Editor<'_>, node: Node<'_>) {
    let variables = editor.names.in_scope(node.start_byte());
    let objects = variables
        .filter(|it| !it.type_name.starts_with(char::is_lowercase) || it.type_name.ends_with('*'));
    for name in objects.map(|it| it.name).take(4).collect_vec() {
        editor.replace(node, Kind::Constant, 0.3, name);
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
