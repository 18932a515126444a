//! The keys of `exercise.toml`, as they are written. `docs/exercises.md` describes them.

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::cause::Hints;
use crate::grading::cases::Compare;
use crate::labs::LabId;
use crate::sim::{Result, refuse};

/// In TOML, a key that is written below a rule belongs to that rule.
const KEYS_OF_THE_TOP: [&str; 5] = ["solution", "statement", "language", "keywords", "hints"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ExerciseTable {
    pub title: String,
    pub statement: Option<Spanned<String>>,
    pub solution: Option<Spanned<Texts>>,
    pub language: Option<Spanned<String>>,
    pub compare: Option<Compare>,
    pub tolerance: Option<Spanned<f64>>,
    pub count: Option<Spanned<usize>>,
    pub args: Option<Spanned<Texts>>,
    pub files: Option<Spanned<Texts>>,
    /// The classic whose rules are meant by a rule that has only an id.
    pub builtin: Option<Spanned<String>>,
    pub lab: Option<LabId>,
    pub keywords: Vec<String>,
    pub hints: Hints,
    /// A classic's rulebook reads this table itself, because each has its own keys.
    pub interface: Option<Spanned<IgnoredAny>>,
    pub rule: Vec<Spanned<RuleTable>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RuleTable {
    pub id: Option<Spanned<String>>,
    pub title: String,
    pub points: Option<Spanned<f64>>,
    pub inputs: Option<Spanned<Texts>>,
    pub pattern: Option<Spanned<Texts>>,
    pub generator: Option<Spanned<Texts>>,
    pub cases: Option<Spanned<String>>,
    pub call: Option<Spanned<Texts>>,
    pub args: Option<Spanned<Texts>>,
    pub files: Option<Spanned<Texts>>,
    pub count: Option<Spanned<usize>>,
    pub compare: Option<Compare>,
    pub tolerance: Option<Spanned<f64>>,
    pub forbid: Option<Spanned<Texts>>,
    pub require: Option<Spanned<Texts>>,
    pub builtin: Option<Spanned<String>>,
    pub by: Option<By>,
    pub needs: Option<Spanned<Texts>>,
    pub bonus: bool,
    pub hidden: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum By {
    Person,
}

/// A list, or one item without its brackets.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "write a text in quotes, or a list of them, as in [\"a\", \"b\"]"
)]
pub(super) enum Texts {
    One(Text),
    Many(Vec<Text>),
}

/// A whole number needs no quotes.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Text {
    Quoted(String),
    Whole(i64),
}

/// The number of the line that holds this byte.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    text.get(..offset).unwrap_or_default().matches('\n').count() + 1
}

impl ExerciseTable {
    /// The parser's messages say what is wrong, so this adds a remedy for the usual mistakes.
    pub(super) fn parse(text: &str) -> Result<Self> {
        toml::from_str(text).or_else(|error| {
            let span = error.span().unwrap_or_default();
            let line = line_at(text, span.start);
            let found = text.get(span).unwrap_or_default();
            let unquoted = found.trim_matches(['"', '\'']);
            let is_plain_value = unquoted.parse::<f64>().is_ok() || unquoted.parse::<bool>().is_ok();
            let remedy = if text.parse::<toml::Table>().is_err() {
                ". Write each key once, as key = \"text\" with straight quotes. A text with \\{ needs 'single quotes'"
            } else if KEYS_OF_THE_TOP.contains(&found) {
                refuse!("line {line}: `{found}` is not a key of a rule: move it above the first [[rule]]");
            } else if found == "[rule]" {
                refuse!("line {line}: a rule starts with double brackets: write [[rule]]");
            } else if unquoted != found && is_plain_value {
                ": remove the quotes"
            } else {
                ""
            };
            refuse!("line {line}: {}{remedy}", error.message())
        })
    }
}

impl Texts {
    pub(super) fn to_vec(&self) -> Vec<String> {
        let all = match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Many(texts) => texts,
        };
        let text = |text: &Text| match text {
            Text::Quoted(text) => text.clone(),
            Text::Whole(number) => number.to_string(),
        };
        all.iter().map(text).collect()
    }
}
