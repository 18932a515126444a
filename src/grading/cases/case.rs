//! One test case, and how the cases of a rule are run.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::compare::Compare;
use crate::sim::number::excerpt;
use crate::trace::SourceFile;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(in crate::grading) struct Case {
    /// The exact text of the standard input, or a call.
    pub input: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
}

/// How a rule's cases are run and compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::grading) struct Settings {
    pub compare: Compare,
    pub tolerance: Option<f64>,
    pub is_call: bool,
    pub files: Arc<[SourceFile]>,
}

impl Case {
    /// As in `the input “3⏎1 2 3”`.
    pub(super) fn in_words(&self, is_call: bool) -> String {
        let input = excerpt(
            self.input
                .trim_end()
                .replace("\r\n", "\n")
                .replace('\n', "⏎"),
        );
        let arguments = excerpt(self.arguments.join(" "));
        match (self.input.is_empty(), self.arguments.is_empty()) {
            _ if is_call => format!("the call {input}"),
            (true, true) => "no input".to_owned(),
            (true, false) => format!("the arguments “{arguments}”"),
            (false, true) => format!("the input “{input}”"),
            (false, false) => format!("the arguments “{arguments}” and the input “{input}”"),
        }
    }
}

impl Settings {
    /// The calls that a program must be built with, if the rule tests a function.
    pub(super) fn calls<'a>(&self, cases: impl Iterator<Item = &'a Case>) -> Option<Vec<&'a str>> {
        let calls = cases.map(|it| it.input.as_str());
        self.is_call.then(|| calls.collect())
    }
}
