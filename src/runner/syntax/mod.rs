//! Reads source code through its syntax tree, so that comments, strings and layout never count as
//! code. The parser recovers from errors, so a program that does not compile can be read too.

mod features;
mod outline;

use tree_sitter::{Node, Parser, Tree};

pub(super) use self::features::missing_feature;
pub(crate) use self::outline::Outline;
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
