//! The keys of `exercise.toml`, as they are written. `docs/exercises.md` describes them.

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use crate::grading::cases::Compare;
use crate::labs::LabId;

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
    pub forbid: Texts,
    pub require: Texts,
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

impl Default for Texts {
    fn default() -> Self {
        Self::Many(Vec::new())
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
