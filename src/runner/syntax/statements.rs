//! What a C or C++ file's lines do, as far as the compiled program does not tell.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tree_sitter::Node;

use super::{Step, parse, text_of, walk};
use crate::trace::Language;

/// A line and a column, both from 1, as a compiler gives them.
type Position = (usize, usize);

/// A longer path to a name is not searched for conditions.
const MAX_ANCESTORS: usize = 40;

#[derive(Debug, Default)]
pub(crate) struct Statements {
    /// For each later line of a statement with several, its first line.
    first_lines: HashMap<usize, usize>,
    /// The braces of blocks. The compiler puts its own code there.
    braces: HashSet<Position>,
    /// From `struct` to `{`. The functions that the compiler writes for a class are there.
    class_heads: Vec<Range<Position>>,
    /// The compiler puts the code for the lengths of array parameters there.
    parameter_lists: Vec<Range<Position>>,
    /// The first lines of `for` loops.
    loops: HashSet<usize>,
    /// The lines that hold the whole body of a loop.
    repeating: HashSet<usize>,
    /// The last line of each `catch`, by its first. Clang gives its variable too large a scope.
    catches: HashMap<usize, usize>,
    /// By the line of a declaration, and the name that it declares.
    initialisers: HashMap<(usize, String), Initialiser>,
    uses: HashMap<usize, Uses>,
    indexed: HashSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Initialiser {
    Missing,
    /// Braces, which give every part a value.
    List,
    Other,
}

/// What one line does with plain variables.
#[derive(Debug, Default)]
pub(crate) struct Uses {
    /// It certainly reads these, before anything on the line could have set them.
    pub reads: Vec<String>,
    /// The same for the items of arrays, each with its index, which is a name or a number.
    pub reads_items: Vec<(String, String)>,
    /// And for the arrays that it reads up to their first zero.
    pub reads_strings: Vec<String>,
    pub certainly_sets: Vec<String>,
    /// Each with the byte by which that has happened.
    may_set: Vec<(String, usize)>,
    /// The numbers that it declares with no value.
    pub declares_unset: Vec<String>,
}

impl Uses {
    pub(crate) fn may_set(&self, name: &str) -> bool {
        self.may_set.iter().any(|(it, _)| it == name)
    }
}

fn start_of(node: Node<'_>) -> Position {
    let point = node.start_position();
    (point.row + 1, point.column + 1)
}

impl Statements {
    pub(crate) fn of(source: &str) -> Self {
        let mut statements = Self::default();
        if let Some(tree) = parse(source, Language::Cpp) {
            walk(&tree, |path| _ = statements.add(path, source));
        }
        statements
    }

    pub(crate) fn first_line(&self, line: usize) -> usize {
        self.first_lines.get(&line).copied().unwrap_or(line)
    }

    /// Whether any code that the compiler puts here is its own, and not the student's.
    pub(crate) fn has_no_code(&self, position: Position) -> bool {
        let after = self
            .parameter_lists
            .partition_point(|it| it.start <= position);
        self.braces.contains(&position)
            || self.parameter_lists[..after]
                .last()
                .is_some_and(|it| it.contains(&position))
    }

    pub(crate) fn is_in_class_head(&self, position: Position) -> bool {
        self.class_heads.iter().any(|head| head.contains(&position))
    }

    pub(crate) fn has_counting_loop(&self, line: usize) -> bool {
        self.loops.contains(&line)
    }

    pub(crate) fn has_whole_loop(&self, line: usize) -> bool {
        self.repeating.contains(&line)
    }

    pub(crate) fn end_of_catch(&self, line: usize) -> Option<usize> {
        self.catches.get(&line).copied()
    }

    pub(crate) fn initialiser(&self, line: usize, name: &str) -> Initialiser {
        let found = self.initialisers.get(&(line, name.to_owned()));
        found.copied().unwrap_or(Initialiser::Other)
    }

    pub(crate) fn uses(&self, line: usize) -> Option<&Uses> {
        self.uses.get(&line)
    }

    /// Whether the source puts `[` after this name anywhere.
    pub(crate) fn is_indexed(&self, name: &str) -> bool {
        self.indexed.contains(name)
    }

    fn add(&mut self, path: &[Step<'_>], source: &str) -> Option<()> {
        let [.., (parent, _), (node, _)] = *path else {
            return None;
        };
        let (line, last_line) = (start_of(node).0, node.end_position().row + 1);
        match node.kind() {
            "declaration" | "expression_statement" | "return_statement" if !node.has_error() => {
                let first = self.first_line(line);
                self.first_lines
                    .extend((line + 1..=last_line).map(|it| (it, first)));
            }
            // This is the body of a lambda, if it is inside such a statement.
            "compound_statement" => {
                (line + 1..=last_line).for_each(|it| _ = self.first_lines.remove(&it));
            }
            "{" | "}" if parent.kind() == "compound_statement" => {
                _ = self.braces.insert(start_of(node));
            }
            "field_declaration_list" => self.class_heads.push(start_of(parent)..start_of(node)),
            "for_statement" | "for_range_loop" | "while_statement" | "do_statement" => {
                self.loops
                    .extend(node.kind().starts_with("for").then_some(line));
                let body = node.child_by_field_name("body")?;
                let parts: Vec<_> = body
                    .named_children(&mut body.walk())
                    .filter(|it| !it.is_extra())
                    .collect();
                let first = parts.first().map_or(line, |&it| start_of(it).0);
                if parts
                    .last()
                    .is_none_or(|it| it.end_position().row + 1 == first)
                {
                    self.repeating.insert(first);
                }
            }
            "catch_clause" => _ = self.catches.insert(line, last_line),
            // `Point p(x);` looks the same, but for what it is in.
            "parameter_list"
                if path
                    .iter()
                    .nth_back(2)
                    .is_some_and(|it| it.0.kind() == "function_definition") =>
            {
                self.parameter_lists
                    .push(start_of(node)..(last_line, node.end_position().column));
            }
            "identifier" | "field_identifier" => {
                let name = text_of(node, source);
                if source.get(node.end_byte()..)?.trim_start().starts_with('[') {
                    self.indexed.insert(name.to_owned());
                }
                if node.kind() == "identifier" {
                    self.add_name(
                        &path[path.len().saturating_sub(MAX_ANCESTORS)..],
                        name,
                        source,
                    );
                }
            }
            _ => {}
        }
        Some(())
    }

    fn add_name(&mut self, path: &[Step<'_>], name: &str, source: &str) -> Option<()> {
        let [.., (parent, _), (node, field)] = *path else {
            return None;
        };
        let line = self.first_line(start_of(node).0);
        // A lambda may set a variable of the function around it whenever it is called.
        if let Some((lambda, _)) = path.iter().find(|(it, _)| it.kind() == "lambda_expression") {
            let uses = self
                .uses
                .entry(self.first_line(start_of(*lambda).0))
                .or_default();
            uses.may_set.push((name.to_owned(), 0));
        }
        let uses = self.uses.entry(line).or_default();
        if field == "declarator" {
            let (declaration, initialiser) = declaration_of(path)?;
            self.initialisers
                .insert((start_of(node).0, name.to_owned()), initialiser);
            let is_number =
                |it: Node<'_>| matches!(it.kind(), "primitive_type" | "sized_type_specifier");
            if initialiser == Initialiser::Missing
                && parent == declaration
                && declaration.child(0).is_some_and(is_number)
            {
                uses.declares_unset.push(name.to_owned());
            } else {
                uses.may_set.push((name.to_owned(), parent.end_byte()));
            }
            return Some(());
        }
        let is_certain = is_certain(path, line);
        let operator = parent
            .child_by_field_name("operator")
            .map_or("", |it| it.kind());
        let is_assigned = parent.kind() == "assignment_expression" && field == "left";
        let is_read = operator != "=" && is_assigned || is_read(path, source);
        let is_set_earlier = |(it, by): &(String, usize)| it == name && *by <= node.start_byte();
        if is_read && is_certain && !uses.may_set.iter().any(is_set_earlier) {
            uses.reads.push(name.to_owned());
        }
        if is_certain && !uses.may_set.iter().any(is_set_earlier) {
            let index = index_that_is_read(path, source).filter(|index| !uses.may_set(index));
            uses.reads_items
                .extend(index.map(|index| (name.to_owned(), index.to_owned())));
            uses.reads_strings
                .extend(is_read_as_string(path, source).then(|| name.to_owned()));
        }
        if is_assigned && is_certain {
            uses.certainly_sets.push(name.to_owned());
        }
        if is_assigned || !is_read || parent.kind() == "update_expression" {
            let by = if is_assigned {
                parent.end_byte()
            } else {
                node.end_byte()
            };
            uses.may_set.push((name.to_owned(), by));
        }
        Some(())
    }
}

/// The declaration of the name at the end of the path, unless it is a parameter or a function.
fn declaration_of<'t>(path: &[Step<'t>]) -> Option<(Node<'t>, Initialiser)> {
    let mut initialiser = Initialiser::Missing;
    for &(node, _) in path.iter().rev().skip(1) {
        match node.kind() {
            "pointer_declarator" | "array_declarator" => {}
            "init_declarator" => {
                initialiser = match node.child_by_field_name("value")?.kind() {
                    "initializer_list" => Initialiser::List,
                    _ => Initialiser::Other,
                };
            }
            "declaration" if !node.has_error() => return Some((node, initialiser)),
            _ => return None,
        }
    }
    None
}

/// Whether the name is evaluated whenever its line starts to run.
fn is_certain(path: &[Step<'_>], line: usize) -> bool {
    path.windows(2).all(|pair| {
        let [(parent, _), (node, field)] = *pair else {
            return true;
        };
        let operator = parent
            .child_by_field_name("operator")
            .map_or("", |it| it.kind());
        let is_optional = matches!(field, "consequence" | "alternative" | "update")
            || (field == "body" && parent.kind() != "function_definition")
            || (field == "right" && matches!(operator, "&&" | "||" | "and" | "or"))
            || parent.kind() == "case_statement";
        let is_never = matches!(parent.kind(), "sizeof_expression" | "decltype" | "ERROR");
        // An earlier statement on the same line may jump away.
        let follows_jump = parent.kind() == "compound_statement"
            && node.prev_named_sibling().is_some_and(|it| {
                it.end_position().row + 1 == line
                    && !matches!(it.kind(), "declaration" | "expression_statement")
            });
        !(is_never
            || follows_jump
            || (is_optional && start_of(node).0.min(start_of(parent).0) >= line))
    })
}

/// For `a[i]` whose value is used, where the path ends at `a`, the text of `i`.
fn index_that_is_read<'s>(path: &[Step<'_>], source: &'s str) -> Option<&'s str> {
    let [.., (outer, _), (item, field), _] = *path else {
        return None;
    };
    let operator = outer
        .child_by_field_name("operator")
        .map_or("", |it| it.kind());
    let is_updated = outer.kind() == "assignment_expression" && field == "left" && operator != "=";
    let is_used = is_updated
        || (outer.kind() != "subscript_expression" && is_read(&path[..path.len() - 1], source));
    let index = item
        .child_by_field_name("indices")
        .filter(|_| is_used)?
        .named_child(0)?;
    matches!(index.kind(), "identifier" | "number_literal").then(|| text_of(index, source))
}

fn is_read_as_string(path: &[Step<'_>], source: &str) -> bool {
    let [.., (call, _), (arguments, "arguments"), _] = *path else {
        return false;
    };
    match call
        .child_by_field_name("function")
        .map(|it| text_of(it, source))
    {
        Some("printf") => {
            text_of(arguments, source).contains("%s") && !text_of(arguments, source).contains("%p")
        }
        name => matches!(name, Some("puts" | "strlen" | "strcmp")),
    }
}

/// Whether the name's value is used. If in doubt it is not, because C++ can pass it by reference.
fn is_read(path: &[Step<'_>], source: &str) -> bool {
    let [.., (outer, _), (parent, _), (_, field)] = *path else {
        return false;
    };
    let operator = parent
        .child_by_field_name("operator")
        .map_or("", |it| it.kind());
    let text_in = |node: Node<'_>, field| {
        node.child_by_field_name(field)
            .map_or("", |it| text_of(it, source))
    };
    match parent.kind() {
        "binary_expression" => !(operator == ">>" && field == "right"),
        "assignment_expression" => field == "right",
        "init_declarator" => !text_in(parent, "declarator").starts_with('&'),
        "pointer_expression" => operator == "*",
        "field_expression" => operator == "->",
        "argument_list" => text_in(outer, "function").ends_with("printf"),
        "unary_expression"
        | "update_expression"
        | "subscript_expression"
        | "subscript_argument_list"
        | "return_statement"
        | "condition_clause" => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_counts_only_if_it_is_certain_to_come_before_any_write() {
        for (line, reads) in [
            ("sum = sum + x;", "sum x"),
            ("sum += a[i];", "sum a i"),
            ("for (i = 0; i < n; i++) s += i;", "n"),
            ("if (a > 0 && b > 0) c++;", "a"),
            ("x = ready ? y + 1 : z + 1;", ""),
            (r#"scanf("%d", &n); m = n + 1;"#, ""),
            ("cin >> n >> m;", "cin"),
            ("read(n); p = &q; size = sizeof(r + 1);", ""),
            ("int &alias = n; (void)m;", ""),
            (r#"printf("%d", n);"#, "n"),
            ("if (f()) return 0; return n;", ""),
        ] {
            let statements = Statements::of(&format!("int main() {{\n{line}\n}}"));
            assert_eq!(
                statements.uses(2).expect("names").reads.join(" "),
                reads,
                "{line}"
            );
        }
    }

    #[test]
    fn a_statement_is_one_line_but_for_the_body_of_a_lambda() {
        let statements = Statements::of("int main() {\nf(1,\n2);\ng([] {\nh();\n});\n}");
        assert_eq!(
            [2, 3, 4, 5].map(|it| statements.first_line(it)),
            [2, 2, 4, 5]
        );
    }
}
