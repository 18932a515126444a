//! Edits to whole statements: dropping one, moving it, or changing how it begins.

use tree_sitter::Node;

use super::{Editor, Kind};
use crate::runner::syntax::{Step, text_of};
use crate::trace::Language;

const BLOCKS: [&str; 3] = ["block", "compound_statement", "module"];
const SIMPLE: [&str; 4] = [
    "expression_statement",
    "return_statement",
    "break_statement",
    "continue_statement",
];
const COMPOUND: [&str; 5] = [
    "if_statement",
    "while_statement",
    "for_statement",
    "enhanced_for_statement",
    "for_range_loop",
];

pub(super) fn add(editor: &mut Editor<'_>, path: &[Step<'_>]) {
    let &[.., (parent, _), (node, field)] = path else {
        return;
    };
    let is_on_one_line = node.start_position().row == node.end_position().row;
    if text_of(node, editor.source) == ";" && matches!(field, "body" | "consequence") {
        editor.replace(node, Kind::Semicolon, 2.5, "");
    } else if SIMPLE.contains(&node.kind()) && is_on_one_line {
        simple(editor, parent, node);
        if BLOCKS.contains(&parent.kind()) {
            moves(editor, parent, node);
        }
    } else if !node.is_named() {
        keyword(editor, parent, node);
    }
}

fn neighbour<'t>(node: Node<'t>, step: fn(&Node<'t>) -> Option<Node<'t>>) -> Option<Node<'t>> {
    std::iter::successors(step(&node), step).find(|it| !it.kind().ends_with("comment"))
}

fn simple(editor: &mut Editor<'_>, parent: Node<'_>, node: Node<'_>) {
    let text = text_of(node, editor.source);
    let inner = node.named_child(0);
    let inner_kind = inner.map_or("", |it| it.kind());
    // Java does not compile without it.
    let is_needed = editor.language == Language::Java && node.kind() == "return_statement";
    if !is_needed && inner_kind != "string" {
        let nothing = match editor.language {
            Language::Python => "pass",
            _ if BLOCKS.contains(&parent.kind()) => "",
            _ => ";",
        };
        let weight = if text.contains('"') {
            0.6 * editor.weight_of_wording()
        } else {
            0.26
        };
        editor.replace(node, Kind::Needless, weight, nothing);
    }
    if editor.is_python()
        && node.kind() == "expression_statement"
        && !inner_kind.contains("assignment")
        && inner_kind != "string"
    {
        let printed = text
            .strip_prefix("print(")
            .and_then(|it| it.strip_suffix(')'));
        editor.replace(
            node,
            Kind::Discarded,
            0.6,
            format!("return {}", printed.unwrap_or(text)),
        );
    }
    let is_last = neighbour(node, Node::next_named_sibling).is_none();
    if is_last
        && node.kind() == "expression_statement"
        && matches!(
            parent.kind(),
            "case_statement" | "switch_block_statement_group"
        )
    {
        editor.replace(node, Kind::FallsThrough, 1.0, format!("{text} break;"));
    }
}

fn keyword(editor: &mut Editor<'_>, statement: Node<'_>, node: Node<'_>) {
    let follows_if = || {
        neighbour(statement, Node::prev_named_sibling).is_some_and(|it| it.kind() == "if_statement")
    };
    let has_else = statement.child_by_field_name("alternative").is_some();
    let others: &[&str] = match (node.kind(), statement.kind()) {
        ("if", "if_statement")
            if follows_if() && BLOCKS.contains(&statement.parent().map_or("", |it| it.kind())) =>
        {
            if editor.is_python() {
                &["elif"]
            } else {
                &["else if"]
            }
        }
        ("if", "if_statement") if !has_else => &["while"],
        ("elif", _) | ("while", "while_statement") => &["if"],
        ("else", _)
            if editor.source[node.end_byte()..]
                .trim_start()
                .starts_with("if") =>
        {
            &[""]
        }
        ("break", _) => &["continue"],
        ("continue", _) => &["break"],
        _ => &[],
    };
    for &other in others {
        editor.replace(node, Kind::Keyword, 0.35, other);
    }
}

fn indent_of<'a>(node: Node<'_>, source: &'a str) -> &'a str {
    let line = source[..node.start_byte()]
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    &line[..line.len() - line.trim_start().len()]
}

/// The block in which a compound statement ends.
fn last_block(statement: Node<'_>) -> Option<Node<'_>> {
    let mut nodes = std::iter::successors(Some(statement), |it| {
        it.named_children(&mut it.walk()).last()
    });
    nodes
        .find(|it| BLOCKS.contains(&it.kind()))
        .filter(|_| COMPOUND.contains(&statement.kind()))
}

/// Moves a statement over the edge of a block, or past its neighbour.
fn moves(editor: &mut Editor<'_>, block: Node<'_>, node: Node<'_>) {
    let source = editor.source;
    let (text, row, indent) = (
        text_of(node, source),
        node.start_position().row,
        indent_of(node, source),
    );
    if indent.len() != node.start_position().column {
        return;
    }
    let (start, end) = (node.start_byte() - indent.len(), node.end_byte());
    let newline = if source[end..].starts_with('\r') {
        "\r\n"
    } else {
        "\n"
    };
    let [before, after] =
        [Node::prev_named_sibling, Node::next_named_sibling].map(|it| neighbour(node, it));
    let line_start = |it: Node<'_>| source[..it.start_byte()].rfind('\n').map_or(0, |at| at + 1);
    let mut moved = Vec::new();
    let mut move_before = |from: usize, indent: &str, weight: f32| {
        if from < start {
            moved.push((
                from..end,
                weight,
                format!("{indent}{text}{newline}{}", source[from..start].trim_end()),
            ));
        }
    };
    let mut owners = std::iter::successors(block.parent(), Node::parent).take(2);
    let owner = owners.find(|it| COMPOUND.contains(&it.kind()));
    if let Some(owner) = owner.filter(|it| before.is_none() && it.kind() != "if_statement") {
        move_before(line_start(owner), indent_of(owner, source), 0.3);
    }
    let inner = before.and_then(last_block);
    let inner_indent = inner
        .and_then(|it| it.named_child(0))
        .map(|it| indent_of(it, source));
    if let Some(before) = before.filter(|it| SIMPLE.contains(&it.kind())) {
        move_before(line_start(before), indent, 0.2);
    }
    if editor.is_python() {
        let outer = owner
            .filter(|_| after.is_none() && before.is_some())
            .map(|it| indent_of(it, source));
        moved.extend(
            inner_indent
                .into_iter()
                .chain(outer)
                .map(|it| (start..end, 0.7, format!("{it}{text}"))),
        );
    } else {
        if let Some((brace, indent)) = inner
            .and_then(|it| it.children(&mut it.walk()).last())
            .zip(inner_indent)
            && source[line_start(brace)..brace.start_byte()]
                .trim()
                .is_empty()
        {
            move_before(line_start(brace), indent, 0.4);
        }
        if let Some(owner) = owner.filter(|it| after.is_none() && it.end_byte() == block.end_byte())
        {
            let rest = source[end..owner.end_byte()].trim_start_matches(['\r', '\n']);
            moved.push((
                start..owner.end_byte(),
                0.4,
                format!("{rest}{newline}{}{text}", indent_of(owner, source)),
            ));
        }
    }
    // As where a total must start again in each round of the loop that follows.
    if let Some(first) = after
        .and_then(|it| it.child_by_field_name("body"))
        .and_then(|it| it.named_child(0))
        && after.is_some_and(|it| COMPOUND.contains(&it.kind()))
        && line_start(first) > end
    {
        let between = source[end..line_start(first)].trim_start_matches(['\r', '\n']);
        moved.push((
            start..line_start(first),
            0.3,
            format!("{between}{}{text}{newline}", indent_of(first, source)),
        ));
    }
    for (range, weight, text) in moved {
        editor.splice(node, row, range, Kind::Misplaced, weight, text);
    }
}
