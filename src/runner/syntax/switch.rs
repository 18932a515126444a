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
use crate::trace::{Language, SourceFile, Sources};

/// A larger site, such as a long function in which a type changes, is not worth copying.
const MAX_SITE_BYTES: usize = 4_000;
const C_DECLARATIONS: &str = "extern int steplab_edit; extern void (*const steplab_turn)(void);\n";
/// These stand on lines of their own around each edited copy. The first is followed by its number.
const COPY_BEGINS: &str = "//steplab ";
const COPY_ENDS: &str = "//steplab";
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
    Value,
}

impl Site {
    fn range(&self) -> Range<usize> {
        self.start..self.end.0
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
    let site_of = |edit: &Edit| site_of(edit, trees[edit.file].as_ref()?, sources);
    edits.iter().map(site_of).collect()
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
            return Some(if is_start_value {
                Form::Value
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
        Language::Java => "steplab.Switch.edit",
        _ => "steplab_edit",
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
        // In C++, the tests that are chosen among may have different types, such as a stream's.
        let open = if site.form == Form::Test && sources.language == Language::Cpp {
            "!!("
        } else {
            "("
        };
        let (start, mut end) = if site.form == Form::Statement {
            (format!("{{ if ({is_off}) {{"), "}".to_owned())
        } else {
            (format!("({is_off} ? {open}"), ")".to_owned())
        };
        for (index, number) in indexes.into_iter().zip(first..) {
            let (edit, range) = (edits[index].0, site.range());
            numbers[index] = number;
            let copy = [
                &source[range.start..edit.range.start],
                &edit.text,
                &source[edit.range.end..range.end],
            ]
            .concat();
            let test = format!("{switch} == {number}");
            let copy = format!("\n{COPY_BEGINS}{number}\n{copy}\n{COPY_ENDS}\n");
            _ = match (site.form == Form::Statement, number == last) {
                (true, false) => write!(end, " else if ({test}) {{{copy}}}"),
                (true, true) => write!(end, " else {{{copy}}} }}"),
                (false, false) => write!(end, " : {test} ? {open}{copy})"),
                (false, true) => write!(end, " : {open}{copy}))"),
            };
        }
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
    let (mut current, mut lines_left) = (0, 0);
    let number_of = |line: &str| {
        match line.strip_prefix(COPY_ENDS).map(|it| it.trim().parse()) {
            Some(Ok(number)) => (current, lines_left) = (number, usize::MAX),
            // An error is often reported at the bracket that follows its cause.
            Some(Err(_)) => lines_left = 3,
            None => {}
        }
        lines_left = lines_left.saturating_sub(1);
        if lines_left > 0 { current } else { 0 }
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
        assert_eq!(copies, ["g % g", "a / g", "a % a", ";", "a--;"]);
    }
}
