//! Reads source code through its syntax tree, so that comments, strings and layout never count as
//! code. The parser recovers from errors, so a program that does not compile can be read too.

mod calls;
mod edits;
mod features;
mod outline;
mod statements;
mod switch;

use std::ops::{Range, RangeInclusive};

use tree_sitter::{Node, Parser, Tree};

pub(crate) use self::calls::{Calls, NamedCall, Place};
pub(crate) use self::edits::{Clues, Edit, likely_edits, small_edits};
pub(super) use self::features::missing_feature;
pub(crate) use self::outline::Outline;
pub(super) use self::statements::{Initialiser, Statements, Uses};
pub(super) use self::switch::{Site, edits_by_line, sites_of, with_counted_loops, with_switch};
use crate::trace::Language;

/// C is parsed as C++, which includes nearly all of it.
fn grammar(language: Language) -> tree_sitter::Language {
    match language {
        Language::Java => tree_sitter_java::LANGUAGE.into(),
        Language::Cpp => tree_sitter_cpp::LANGUAGE.into(),
        Language::Python => tree_sitter_python::LANGUAGE.into(),
    }
}

fn parse(text: &str, language: Language) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&grammar(language)).ok()?;
    parser.parse(text, None)
}

fn text_of<'a>(node: Node<'_>, source: &'a str) -> &'a str {
    source.get(node.byte_range()).unwrap_or_default()
}

/// Whether a Java declaration has a modifier such as `public`.
fn has_modifier(declaration: Node<'_>, modifier: &str) -> bool {
    let modifiers = declaration.child(0).filter(|it| it.kind() == "modifiers");
    modifiers.is_some_and(|it| it.children(&mut it.walk()).any(|it| it.kind() == modifier))
}

/// Where a function is defined. Positions are in bytes.
pub(super) struct Definition {
    pub name: Range<usize>,
    /// The name of its Java class, and the position of that class's closing brace.
    pub class: Option<(String, usize)>,
    pub is_static: bool,
}

pub(super) fn definitions(source: &str, language: Language, function: &str) -> Vec<Definition> {
    let mut found = Vec::new();
    let mut add = |path: &[Step<'_>]| {
        let (&(node, _), outer) = path.split_last()?;
        let (_, name) =
            calls::signature_of(node).filter(|&(_, it)| text_of(it, source) == function)?;
        let class = outer
            .iter()
            .rev()
            .find(|(it, _)| it.kind() == "class_declaration");
        let class = class.and_then(|(class, _)| {
            let name = text_of(class.child_by_field_name("name")?, source);
            source[..class.end_byte()]
                .ends_with('}')
                .then(|| (name.to_owned(), class.end_byte() - 1))
        });
        found.push(Definition {
            name: name.byte_range(),
            class,
            is_static: has_modifier(node, "static"),
        });
        Some(())
    };
    if let Some(tree) = parse(source, language) {
        walk(&tree, |path| _ = add(path));
    }
    found
}

/// Whether the innermost loop around all these lines is one that does not count, such as `while`.
pub(super) fn is_in_open_ended_loop(
    source: &str,
    language: Language,
    lines: &RangeInclusive<usize>,
) -> bool {
    let mut is_open_ended = false;
    if let Some(tree) = parse(source, language) {
        walk(&tree, |path| {
            let Some(&(node, _)) = path.last() else {
                return;
            };
            if node.start_position().row < *lines.start()
                && node.end_position().row + 1 >= *lines.end()
            {
                is_open_ended = match node.kind() {
                    "while_statement" | "do_statement" => true,
                    "for_statement" => ["condition", "right"]
                        .iter()
                        .all(|it| node.child_by_field_name(it).is_none()),
                    _ => is_open_ended,
                };
            }
        });
    }
    is_open_ended
}

/// A node, and the name of the field that holds it in its parent, or `""` if there is none.
type Step<'tree> = (Node<'tree>, &'tree str);

/// Calls `visit` with the path from the root to each node, in the order of the source. It uses no
/// recursion, because a student's expression may nest to any depth.
fn walk<'tree>(tree: &'tree Tree, mut visit: impl FnMut(&[Step<'tree>])) {
    let mut cursor = tree.walk();
    let mut path = Vec::new();
    loop {
        path.push((cursor.node(), cursor.field_name().unwrap_or_default()));
        visit(&path);
        if cursor.goto_first_child() {
            continue;
        }
        path.pop();
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
            path.pop();
        }
    }
}
