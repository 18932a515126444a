//! Small edits to a program. They make the mistakes that beginners make, and they mend them.

mod calls;
mod colours;
mod conditions;
mod declarations;
mod expressions;
mod identifiers;
mod kind;
mod names;
mod numbers;
mod repeats;
mod slips;
mod statements;
#[cfg(test)]
mod tests;
mod text;

use std::ops::Range;

use itertools::Itertools;
use tree_sitter::Node;

use self::kind::Kind;
use self::names::Names;
use super::calls::signature_of;
use super::{Step, parse, text_of, walk};
use crate::platform::ContentHash;
use crate::trace::syntax::{Kind as Token, code_tokens};
use crate::trace::{Language, LineEdit, Sources};

/// Longer code is never copied into an edit, so that a file's edits grow only with its length.
const MAX_EDIT_BYTES: usize = 400;

/// Replaces a part of one line, or moves one statement.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit {
    pub file: usize,
    pub line: usize,
    /// How often such an edit is the one that is needed, compared with others. About 1 is often.
    pub weight: f32,
    pub(in crate::runner) range: Range<usize>,
    pub(in crate::runner) text: String,
    kind: Kind,
    /// The code that an explanation quotes.
    subject: Range<usize>,
}

/// What is known of a fault. It suggests numbers and texts to put in.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clues<'a> {
    /// The rule's title.
    pub title: &'a str,
    /// What the referee has said.
    pub words: &'a str,
    pub expected: &'a str,
    pub got: &'a str,
    /// Where those two first differ, in bytes.
    pub differs_at: [usize; 2],
}

/// Collects the edits to one file.
struct Editor<'a> {
    source: &'a str,
    language: Language,
    /// C++ has them, and C does not.
    has_references: bool,
    file: usize,
    names: Names<'a>,
    clues: &'a Clues<'a>,
    edits: Vec<Edit>,
}

impl Edit {
    pub(crate) fn applied_to(&self, sources: &Sources) -> Sources {
        let mut sources = sources.clone();
        if let Some(file) = sources.files.get_mut(self.file) {
            file.text.replace_range(self.range.clone(), &self.text);
        }
        sources
    }

    /// The whole lines that it changes.
    pub(crate) fn lines_in(&self, sources: &Sources) -> LineEdit {
        let source = &sources.files[self.file].text;
        let (head, tail) = (&source[..self.range.start], &source[self.range.end..]);
        let start = head.rsplit('\n').next().unwrap_or_default();
        let end = tail.lines().next().unwrap_or_default();
        LineEdit {
            first_line: head.matches('\n').count() + 1,
            before: [start, &source[self.range.clone()], end].concat(),
            after: [start, &self.text, end].concat(),
        }
    }

    /// A hash of the kind of mistake and of the code before and after, with its names left out.
    pub(crate) fn signature(&self, sources: &Sources) -> String {
        let code = [
            &sources.files[self.file].text[self.range.clone()],
            &self.text,
        ];
        let shapes = code.map(|code| {
            let tokens = code_tokens(code, sources.language).into_iter();
            tokens
                .map(|it| {
                    if matches!(it.kind, Token::Name | Token::Text) {
                        "_"
                    } else {
                        it.text
                    }
                })
                .join(" ")
        });
        ContentHash::of_bytes(format!("{:?} {shapes:?}", self.kind).as_bytes()).to_string()
    }

    /// Says what is wrong with the code as it is, but not what to write instead.
    pub(crate) fn explanation(&self, sources: &Sources) -> String {
        self.kind
            .sentence(&sources.files[self.file].text[self.subject.clone()])
    }
}

impl Editor<'_> {
    /// What a program prints is seldom the cause, unless there is an output to compare it with.
    fn weight_of_wording(&self) -> f32 {
        if self.clues.expected.is_empty() {
            0.15
        } else {
            1.0
        }
    }

    fn is_python(&self) -> bool {
        self.language == Language::Python
    }

    fn replace(&mut self, node: Node<'_>, kind: Kind, weight: f32, text: impl Into<String>) {
        self.replace_in(node, node, kind, weight, text);
    }

    /// Replaces a part of `subject`, if that part is on one line.
    fn replace_in(
        &mut self,
        subject: Node<'_>,
        part: Node<'_>,
        kind: Kind,
        weight: f32,
        text: impl Into<String>,
    ) {
        let row = part.start_position().row;
        if row == part.end_position().row {
            self.splice(subject, row, part.byte_range(), kind, weight, text.into());
        }
    }

    /// `row` is where the student should look.
    fn splice(
        &mut self,
        subject: Node<'_>,
        row: usize,
        range: Range<usize>,
        kind: Kind,
        weight: f32,
        text: String,
    ) {
        let is_change = self
            .source
            .get(range.clone())
            .is_some_and(|old| old != text);
        if is_change && text.len() <= MAX_EDIT_BYTES {
            self.edits.push(Edit {
                file: self.file,
                line: row + 1,
                weight,
                range,
                text,
                kind,
                subject: subject.byte_range(),
            });
        }
    }
}

type Generator = fn(&mut Editor<'_>, &[Step<'_>]);

fn edits_by(generators: &[Generator], sources: &Sources, clues: &Clues<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (file, source) in sources.files.iter().enumerate() {
        let Some(tree) = parse(&source.text, sources.language) else {
            continue;
        };
        let mut editor = Editor {
            source: &source.text,
            language: sources.language,
            has_references: !source.is_c(),
            file,
            names: Names::of(&tree, &source.text),
            clues,
            edits: Vec::new(),
        };
        walk(&tree, |path| {
            if !is_exit_code(path, &source.text) {
                for add in generators {
                    add(&mut editor, path);
                }
            }
        });
        edits.append(&mut editor.edits);
    }
    edits
}

/// The commonest slips, in the order of the source. Some of them give code that does not compile.
pub(crate) fn small_edits(sources: &Sources) -> Vec<Edit> {
    edits_by(&[slips::add], sources, &Clues::default())
}

/// Those, and all the other edits that often mend a fault. The likeliest come first.
pub(crate) fn likely_edits(sources: &Sources, clues: &Clues<'_>) -> Vec<Edit> {
    let generators = [
        slips::add,
        expressions::add,
        declarations::add,
        statements::add,
        text::add,
    ];
    let edits = edits_by(&generators, sources, clues);
    let repeated = repeats::of(&edits, sources);
    (edits.into_iter().chain(repeated))
        .filter(|it| it.weight > 0.0)
        .sorted_by(|a, b| b.weight.total_cmp(&a.weight))
        .unique_by(|it| {
            (
                it.file,
                it.range.clone(),
                it.text.trim_end_matches(';').to_owned(),
            )
        })
        .collect()
}

/// The items of a list that is written out are many, and seldom wrong.
fn is_in_list(parent: Node<'_>) -> bool {
    matches!(
        parent.kind(),
        "initializer_list" | "array_initializer" | "list"
    ) && parent.named_child_count() > 3
}

/// No rule looks at what `main` returns.
fn is_exit_code(path: &[Step<'_>], source: &str) -> bool {
    let is_main = |&(node, _): &Step<'_>| {
        signature_of(node).is_some_and(|(_, name)| text_of(name, source) == "main")
    };
    matches!(path, [.., (parent, _), _] if parent.kind() == "return_statement")
        && path.iter().any(is_main)
}
