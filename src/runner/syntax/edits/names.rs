//! What a file declares and which constants it holds. An edit may put one in the place of another.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use tree_sitter::{Node, Tree};

use crate::runner::syntax::calls::signature_of;
use crate::runner::syntax::{Step, text_of, walk};

/// The most alternatives to one name or constant.
const MAX_OTHERS: usize = 8;
pub(super) const BINARY: [&str; 4] = [
    "binary_expression",
    "binary_operator",
    "boolean_operator",
    "comparison_operator",
];
pub(super) const CALLS: [&str; 3] = ["call", "call_expression", "method_invocation"];
pub(super) const NUMBERS: [&str; 5] = [
    "integer",
    "float",
    "number_literal",
    "decimal_integer_literal",
    "decimal_floating_point_literal",
];
pub(super) const STRINGS: [&str; 4] = [
    "string",
    "string_literal",
    "char_literal",
    "character_literal",
];
pub(super) const ITEMS: [&str; 3] = ["subscript", "subscript_expression", "array_access"];
/// The nodes between a declaration and the name that it declares.
const DECLARATORS: [&str; 5] = [
    "init_declarator",
    "variable_declarator",
    "array_declarator",
    "pointer_declarator",
    "reference_declarator",
];

#[derive(Default)]
pub(super) struct Names<'a> {
    variables: Vec<Variable<'a>>,
    /// Each with its result type and the types of its parameters.
    functions: Vec<(&'a str, String)>,
    /// How often each name is written.
    counts: FxHashMap<&'a str, usize>,
    pub numbers: Vec<&'a str>,
    /// Only the short ones, such as keys.
    pub strings: Vec<&'a str>,
}

pub(super) struct Variable<'a> {
    pub name: &'a str,
    /// Empty in Python.
    pub type_name: String,
    scope: Range<usize>,
}

/// If the path ends at the name in a declaration, the variable's type and its scope.
fn declared(path: &[Step<'_>], source: &str) -> Option<(String, Range<usize>)> {
    let (&(node, field), outer) = path.split_last()?;
    let &(parent, parents_field) = outer.last()?;
    let enclosing = |kinds: &[&str]| {
        let mut nodes = outer.iter().rev().map(|step| step.0);
        nodes
            .find(|it| kinds.contains(&it.kind()))
            .map_or(0..source.len(), |it| it.byte_range())
    };
    match parent.kind() {
        "parameters" => return Some((String::new(), enclosing(&["function_definition"]))),
        "assignment" | "for_statement" | "default_parameter"
            if matches!(field, "left" | "name") =>
        {
            return Some((String::new(), enclosing(&["function_definition"])));
        }
        "pattern_list" if parents_field == "left" => {
            return Some((String::new(), enclosing(&["function_definition"])));
        }
        "preproc_def" | "enumerator" if field == "name" => {
            return Some(("int".to_owned(), 0..source.len()));
        }
        "reference_declarator" => {}
        "variable_declarator" | "formal_parameter" | "enhanced_for_statement"
            if field == "name" => {}
        _ if field == "declarator" => {}
        _ => return None,
    }
    let declarators = outer
        .iter()
        .rev()
        .take_while(|it| DECLARATORS.contains(&it.0.kind()));
    let is_indirect =
        |it: &&Step<'_>| matches!(it.0.kind(), "array_declarator" | "pointer_declarator");
    let stars = "*".repeat(declarators.clone().filter(is_indirect).count());
    let (declaration, _) = outer.iter().rev().nth(declarators.count())?;
    let type_name = text_of(declaration.child_by_field_name("type")?, source);
    let mut scope = enclosing(&[
        "block",
        "compound_statement",
        "for_statement",
        "enhanced_for_statement",
        "for_range_loop",
        "function_definition",
        "method_declaration",
        "constructor_declaration",
        "class_body",
        "field_declaration_list",
    ]);
    if declaration.kind() == "parameter_declaration"
        && scope.start == 0
        && scope.end == source.len()
    {
        // A prototype's parameter is not a variable anywhere.
        scope = 0..0;
    } else if declaration.kind() != "field_declaration" {
        scope.start = node.end_byte();
    }
    Some((format!("{type_name}{stars}"), scope))
}

/// Whether the path ends at a name that is declared there with a type.
pub(super) fn is_typed_declaration(path: &[Step<'_>], source: &str) -> bool {
    declared(path, source).is_some_and(|(type_name, _)| !type_name.is_empty())
}

fn signature(definition: Node<'_>, source: &str) -> Option<String> {
    let parameters = signature_of(definition)?
        .0
        .child_by_field_name("parameters")?;
    let type_of = |node: Node<'_>| {
        node.child_by_field_name("type")
            .map_or("", |it| text_of(it, source))
    };
    let types = parameters
        .named_children(&mut parameters.walk())
        .map(type_of)
        .join(",");
    Some(format!(
        "{} {} {types}",
        type_of(definition),
        parameters.named_child_count()
    ))
}

impl<'a> Names<'a> {
    pub(super) fn of(tree: &Tree, source: &'a str) -> Self {
        let mut names = Self::default();
        walk(tree, |path| {
            let Some(&(node, _)) = path.last() else {
                return;
            };
            let name = text_of(node, source);
            if node.kind().ends_with("identifier") {
                *names.counts.entry(name).or_default() += 1;
            }
            if node.kind() == "identifier"
                && let Some((type_name, scope)) = declared(path, source)
            {
                names.variables.push(Variable {
                    name,
                    type_name,
                    scope,
                });
            } else if let Some(((_, name), signature)) =
                signature_of(node).zip(signature(node, source))
            {
                names.functions.push((text_of(name, source), signature));
            } else if NUMBERS.contains(&node.kind()) && node.is_named() {
                names.numbers.push(name);
            } else if STRINGS.contains(&node.kind()) && name.len() <= 6 {
                names.strings.push(name);
            }
        });
        for constants in [&mut names.numbers, &mut names.strings] {
            *constants = constants
                .iter()
                .copied()
                .unique()
                .take(MAX_OTHERS)
                .collect();
        }
        names
    }

    /// The nearest come first.
    pub(super) fn in_scope(&self, position: usize) -> impl Iterator<Item = &Variable<'a>> {
        let variables = self.variables.iter().rev();
        variables
            .filter(move |it| it.scope.contains(&position))
            .unique_by(|it| it.name)
    }

    pub(super) fn variable(&self, name: &str, position: usize) -> Option<&Variable<'a>> {
        self.in_scope(position).find(|it| it.name == name)
    }

    pub(super) fn variables_of_type(&self, type_name: &str, position: usize) -> Vec<&'a str> {
        let variables = self
            .in_scope(position)
            .filter(|it| it.type_name == type_name);
        variables.map(|it| it.name).take(MAX_OTHERS).collect()
    }

    /// The variables in scope that are never used. Each was most likely meant to be.
    pub(super) fn unused_at(&self, position: usize) -> Vec<&'a str> {
        let names = self.in_scope(position).map(|it| it.name);
        names
            .filter(|it| self.counts.get(it) == Some(&1) && *it != "args")
            .take(2)
            .collect()
    }

    /// The file's functions that can be called in the same way as this one.
    pub(super) fn functions_like(&self, name: &str) -> Vec<&'a str> {
        let own = self.functions.iter().find(|it| it.0 == name);
        let alike = self
            .functions
            .iter()
            .filter(|it| own.is_some_and(|own| own.1 == it.1));
        alike
            .map(|it| it.0)
            .filter(|&it| it != "main")
            .take(MAX_OTHERS)
            .collect()
    }
}
