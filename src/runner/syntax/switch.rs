//! Writes many edits into one program, each behind a test of a number that the harness sets.
//!
//! An edit's *site* is the smallest condition, start value or statement around it. The site is
//! written out once more for each of its edits.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use itertools::Itertools;
use tree_sitter::{Node, Tree};

use super::edits::Edit;
use super::{parse, text_of, walk};
use crate::trace::syntax::code_tokens;
use crate::trace::{Language, SourceFile, Sources};

/// A larger site, such as a long function in which a type changes, is not worth copying.
const MAX_SITE_BYTES: usize = 4_000;
const JAVA_SWITCH: &str = "steplab.Switch.edit";
const C_SWITCH: &str = "steplab_edit";
const C_DECLARATIONS: &str = "extern int steplab_edit; extern void (*const steplab_turn)(void);\n";
/// These stand on lines of their own around each edited copy. The first is followed by its number.
const COPY_BEGINS: &str = "//steplab ";
const COPY_ENDS: &str = "//steplab";
const NARROW_TYPES: [&str; 6] = ["byte", "short", "char", "int", "long", "float"];
const LOOPS: [&str; 5] = [
    "while_statement",
    "do_statement",
    "for_statement",
    "enhanced_for_statement",
    "for_range_loop",
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::runner) struct Site {
    file: usize,
    start: usize,
    /// Reversed, so that an outer site sorts before one inside it.
    end: Reverse<usize>,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Statement,
    Test,
    /// With its type, if that is one of Java's which a wider one may not be assigned to.
    Value(Option<&'static str>),
}

impl Site {
    fn range(&self) -> Range<usize> {
        self.start..self.end.0
    }

    /// Its code, with this edit made.
    fn edited(&self, edit: &Edit, source: &str) -> String {
        let (head, tail) = (self.start..edit.range.start, edit.range.end..self.end.0);
        [&source[head], &edit.text, &source[tail]].concat()
    }

    /// About how much longer one more edit makes the program.
    pub(in crate::runner) fn bytes(&self) -> usize {
        self.range().len()
    }
}

/// `None` for an edit that needs a build of its own, such as one to a function's type.
pub(in crate::runner) fn sites_of(sources: &Sources, edits: &[Edit]) -> Vec<Option<Site>> {
    let trees = sources
        .files
        .iter()
        .map(|it| parse(&it.text, sources.language))
        .collect_vec();
    let unset = (trees.iter().zip(&sources.files))
        .map(|(tree, file)| {
            tree.iter()
                .flat_map(|it| unset_variables(it, &file.text))
                .collect_vec()
        })
        .collect_vec();
    let site_of = |edit: &Edit| {
        let site = site_of(edit, trees[edit.file].as_ref()?, sources)?;
        let source = &sources.files[edit.file].text;
        let [before, after] = [&source[site.range()], &site.edited(edit, source)]
            .map(|it| count_assignments(it, &unset[edit.file]));
        (after >= before).then_some(site)
    };
    edits.iter().map(site_of).collect()
}

/// Java insists that these are assigned on every path. If one edit loses an assignment, the error
/// is reported where the variable is used, and so against other edits.
fn unset_variables<'a>(tree: &Tree, source: &'a str) -> Vec<&'a str> {
    let mut names = Vec::new();
    walk(tree, |path| {
        if let &[.., (declaration, _), (node, _)] = path
            && node.kind() == "variable_declarator"
            && node.child_by_field_name("value").is_none()
            && (declaration.kind() != "field_declaration"
                || text_of(declaration, source).contains("final "))
        {
            names.extend(node.named_child(0).map(|it| text_of(it, source)));
        }
    });
    names
}

fn count_assignments(java: &str, names: &[&str]) -> usize {
    if names.is_empty() {
        return 0;
    }
    let tokens = code_tokens(java, Language::Java);
    let triples = tokens.iter().map(|it| it.text).tuple_windows();
    triples
        .filter(|&(name, sign, next)| names.contains(&name) && sign == "=" && next != "=")
        .count()
}

fn site_of(edit: &Edit, tree: &Tree, sources: &Sources) -> Option<Site> {
    let file = &sources.files[edit.file];
    let old = &file.text[edit.range.clone()];
    let start = edit.range.start + (old.len() - old.trim_start().len()).min(old.trim().len());
    let smallest = tree
        .root_node()
        .descendant_for_byte_range(start, edit.range.end)?;
    // These change where a statement ends, or join it to the one before.
    let changes_shape = old == ";" || old == "else" || edit.text.starts_with("else");
    let is_site = |node: Node<'_>| {
        let parent = node.parent()?;
        let is_field = |it: Node<'_>, field| {
            it.parent()
                .and_then(|outer| outer.child_by_field_name(field))
                == Some(it)
        };
        let is_test = is_field(node, "condition") && parent.kind() == "for_statement"
            || is_field(parent, "condition")
                && node.is_named()
                && matches!(
                    parent.kind(),
                    "parenthesized_expression" | "condition_clause"
                )
                && parent
                    .parent()
                    .is_some_and(|it| !it.kind().starts_with("switch"));
        let is_start_value = is_field(node, "value")
            && parent.kind().ends_with("_declarator")
            && can_vary(parent, node, file);
        let is_block = matches!(node.kind(), "block" | "compound_statement")
            && !parent.kind().starts_with("switch");
        let is_statement = node.kind().ends_with("_statement")
            && !matches!(
                node.kind(),
                "case_statement" | "compound_statement" | "labeled_statement"
            )
            && parent.kind() != "switch_rule"
            || node.kind() == "for_range_loop";
        // Java knows that `while (true)` never ends, and its other checks depend on that.
        if is_start_value || is_test && text_of(node, &file.text) != "true" {
            let declared = parent
                .parent()
                .and_then(|it| it.child_by_field_name("type"));
            let declared = declared.filter(|_| sources.language == Language::Java);
            let is_declared =
                |name: &&str| declared.is_some_and(|it| text_of(it, &file.text) == *name);
            return Some(if is_start_value {
                Form::Value(NARROW_TYPES.into_iter().find(is_declared))
            } else {
                Form::Test
            });
        }
        (is_block || is_statement && !changes_shape).then_some(Form::Statement)
    };
    let mut nodes = std::iter::successors(Some(smallest), Node::parent);
    let (node, form) = nodes.find_map(|node| Some((node, is_site(node)?)))?;
    (node.byte_range().len() <= MAX_SITE_BYTES).then(|| Site {
        file: edit.file,
        start: node.start_byte().min(edit.range.start),
        end: Reverse(node.end_byte()),
        form,
    })
}

/// Whether a variable's start value may be worked out when the program runs.
fn can_vary(declarator: Node<'_>, value: Node<'_>, file: &SourceFile) -> bool {
    let source = &file.text;
    let name = declarator
        .named_child(0)
        .map_or("", |it| text_of(it, source));
    let declaration = declarator.parent().map_or("", |it| text_of(it, source));
    let is_local = std::iter::successors(Some(declarator), Node::parent)
        .any(|it| it.kind() == "compound_statement");
    let is_list = value.kind().contains("initializer")
        || value.kind() == "argument_list"
        || name.contains('[');
    let is_java = declarator.kind() == "variable_declarator";
    let is_size = !is_java
        && declaration.contains("const")
        && (source.contains(&format!("[{name}")) || source.contains(&format!("{name}>")));
    let is_constant = is_size
        || declaration.starts_with("constexpr")
        || source.contains(&format!("case {name}"))
        || file.is_c() && (!is_local || declaration.starts_with("static"));
    !is_list && !is_constant
}

fn with_insertions(source: &str, insertions: Vec<(usize, String)>) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for (position, inserted) in insertions.into_iter().sorted_by_key(|it| it.0) {
        text += &source[done..position];
        text += &inserted;
        done = position;
    }
    text + &source[done..]
}

/// Returns the program, and the number that switches each edit on. With 0, none is on.
pub(in crate::runner) fn with_switch(
    sources: &Sources,
    edits: &[(&Edit, &Site)],
) -> (Sources, Vec<usize>) {
    let switch = match sources.language {
        Language::Java => JAVA_SWITCH,
        _ => C_SWITCH,
    };
    let mut by_site: BTreeMap<&Site, Vec<usize>> = BTreeMap::new();
    for (index, (_, site)) in edits.iter().enumerate() {
        by_site.entry(site).or_default().push(index);
    }
    let (mut numbers, mut last) = (vec![0; edits.len()], 0);
    let (mut starts, mut ends) = (Vec::new(), Vec::new());
    for (site, indexes) in by_site {
        let (source, first) = (&sources.files[site.file].text, last + 1);
        last += indexes.len();
        let is_off = format!("{switch} < {first} || {switch} > {last}");
        let (open, close) = match site.form {
            // In C++, the tests that are chosen among may have different types, such as a stream's.
            Form::Test if sources.language == Language::Cpp => ("!!(".to_owned(), ")"),
            // So that a copy of a wider type is an error on its own line.
            Form::Value(Some(name)) => (format!("(new {name}[] {{"), "})[0]"),
            _ => ("(".to_owned(), ")"),
        };
        let (start, mut end) = if site.form == Form::Statement {
            (format!("{{ if ({is_off}) {{"), "}".to_owned())
        } else {
            (format!("({is_off} ? {open}"), close.to_owned())
        };
        for (index, number) in indexes.into_iter().zip(first..) {
            numbers[index] = number;
            let copy = site.edited(edits[index].0, source);
            let test = format!("{switch} == {number}");
            // A compiler may report an error at the test, so that goes between the marks too.
            let branch = match site.form {
                Form::Statement => format!("else if ({test}) {{ {copy}\n}}"),
                _ => format!(": {test} ? {open}{copy}\n{close}"),
            };
            _ = write!(end, "\n{COPY_BEGINS}{number}\n{branch}\n{COPY_ENDS}\n");
        }
        // This is never reached, but a compiler checks that it does all that the original does.
        let original = &source[site.range()];
        _ = match site.form {
            Form::Statement => write!(end, "else {{ {original}\n}} }}"),
            _ => write!(end, ": {open}{original}\n{close})"),
        };
        starts.push((site.file, site.start, start));
        ends.push((site.file, site.end.0, end));
    }
    let mut sources = sources.clone();
    for (index, file) in sources.files.iter_mut().enumerate() {
        // Where several meet, an inner site ends first, and then an outer site starts first.
        let insertions = ends.iter().rev().chain(&starts).filter(|it| it.0 == index);
        file.text = with_insertions(
            &file.text,
            insertions.map(|it| (it.1, it.2.clone())).collect(),
        );
    }
    (sources, numbers)
}

/// For each line of a file with a switch, the number of the edit whose copy it is in, or 0.
pub(in crate::runner) fn edits_by_line(source: &str) -> Vec<usize> {
    // A student's own comment may look like one of the marks.
    if !source.contains(JAVA_SWITCH) && !source.contains(C_SWITCH) {
        return Vec::new();
    }
    let mut current = 0;
    let number_of = |line: &str| {
        if let Some(mark) = line.strip_prefix(COPY_ENDS) {
            current = mark.trim().parse().unwrap_or(0);
        }
        current
    };
    source.lines().map(number_of).collect()
}

/// Makes every round of every loop call the harness, which ends a game that has had too many.
pub(in crate::runner) fn with_counted_loops(source: &str, language: Language) -> String {
    let mut insertions = Vec::new();
    let mut count = |node: Node<'_>| {
        let has_result = || {
            node.child_by_field_name("type")
                .is_some_and(|it| it.kind() != "void_type")
        };
        let (field, open, close) = match (language, node.kind()) {
            // One edit that may return nothing would stop the build, at a line that is not its own.
            (Language::Java, "method_declaration") if has_result() => {
                ("body", "{ if (true) ", " throw new Error(); }")
            }
            (_, kind) if !LOOPS.contains(&kind) => return,
            (Language::Python, "while_statement") => ("condition", "steplab_turn() and (", ")"),
            (Language::Python, _) => ("right", "steplab_turns((", "))"),
            (Language::Java, _) => ("body", "{ steplab.Switch.turn(); ", " }"),
            (Language::Cpp, _) => ("body", "{ steplab_turn(); ", " }"),
        };
        if let Some(part) = node.child_by_field_name(field) {
            insertions.push((part.start_byte(), open.to_owned()));
            insertions.push((part.end_byte(), close.to_owned()));
        }
    };
    if let Some(tree) = parse(source, language) {
        walk(&tree, |path| {
            path.last().into_iter().for_each(|it| count(it.0));
        });
    }
    let declarations = if language == Language::Cpp {
        C_DECLARATIONS
    } else {
        ""
    };
    declarations.to_owned() + with_insertions(source, insertions).as_str()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::syntax::small_edits;

    #[test]
    fn each_edit_gets_a_copy_of_its_site_and_the_lines_of_that_copy() {
        let sources = Sources::of_file(
            Language::Cpp,
            "a.c",
            "double g;\nvoid f(int a) {\n  while (a % g) a++;\n}",
        );
        let edits = small_edits(&sources);
        let sites = sites_of(&sources, &edits);
        let pairs = edits
            .iter()
            .zip(&sites)
            .filter_map(|(edit, site)| Some((edit, site.as_ref()?)))
            .collect_vec();
        assert_eq!(
            pairs.len() + 1,
            edits.len(),
            "the global's type needs its own build"
        );
        let (switched, numbers) = with_switch(&sources, &pairs);
        let text = &switched.files[0].text;
        assert!(
            !parse(text, Language::Cpp)
                .expect("a tree")
                .root_node()
                .has_error(),
            "{text}"
        );
        let copy_of = |number| {
            text.lines()
                .zip(edits_by_line(text))
                .find(|(line, it)| *it == number && !line.starts_with(COPY_ENDS))
        };
        let copies = numbers
            .into_iter()
            .filter_map(copy_of)
            .map(|it| it.0)
            .collect_vec();
        let ends = ["(g % g", "(a / g", "(a % a", "{ ;", "{ a--;"];
        assert!(
            copies
                .iter()
                .zip_eq(ends)
                .all(|(copy, end)| copy.ends_with(end)),
            "{copies:?}"
        );
        assert_eq!(edits_by_line("//steplab 3\nint a;"), [0; 0]);
    }
}
