//! What an exercise's file states under `[interface]`. Whatever it leaves out is found by trying.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::sums::Case;
use crate::grading::referee::rule_result::{CheckError, RuleResult, quoted_list};

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(in crate::grading) struct StatedInterface {
    #[serde(deserialize_with = "opening")]
    pub(super) opening: Option<Vec<String>>,
    #[serde(deserialize_with = "template")]
    pub(super) input: Option<String>,
    pub(super) n_means: Option<MeaningOfN>,
    pub(super) accepts_float: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum MeaningOfN {
    HighestPower,
    NumberOfTerms,
}

/// Puts numbers in place of the names in a template such as `input`.
pub(super) fn fill_in(template: &str, (x, n): Case) -> String {
    let text = template.replace("{tolerance}", "0.000000001");
    (text.replace("{x}", &x.to_string())).replace("{n}", &n.to_string())
}

fn opening<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<String>>, D::Error> {
    let lines = Vec::<String>::deserialize(value)?;
    let is_typable = |line: &String| line.len() <= 100 && !line.contains(char::is_control);
    let is_valid = lines.len() <= 20 && lines.iter().all(is_typable);
    let problem = "`opening` has at most 20 answers, each of at most 100 bytes with no line break";
    is_valid
        .then_some(Some(lines))
        .ok_or(Error::custom(problem))
}

fn template<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    let text = String::deserialize(value)?;
    let has_other_names = fill_in(&text, (0.0, 0)).contains(['{', '}', '\0', '\r']);
    let is_valid = text.contains("{x}") && !has_other_names && text.len() <= 200;
    let problem = "`input` needs {x}, allows {n} and {tolerance}, and has at most 200 bytes";
    is_valid.then_some(Some(text)).ok_or(Error::custom(problem))
}

impl StatedInterface {
    /// Adds what was stated to the explanation of a result that is not a pass.
    pub(super) fn remind<T>(&self, mut result: RuleResult<T>) -> RuleResult<T> {
        let explanation = match &mut result {
            Err(CheckError::Fault(violation)) => &mut violation.explanation,
            Err(CheckError::Unsure(explanation)) => explanation,
            _ => return result,
        };
        let opening = self.opening.as_ref().filter(|lines| !lines.is_empty());
        let statements = [
            opening.map(|lines| format!("the first lines typed are {}", quoted_list(lines))),
            (self.input.as_ref()).map(|it| format!("the input is {}", quoted_list(it.lines()))),
            self.n_means.map(|meaning| match meaning {
                MeaningOfN::HighestPower => "n is the highest power".to_owned(),
                MeaningOfN::NumberOfTerms => "n is the number of terms".to_owned(),
            }),
        ];
        for statement in statements.into_iter().flatten() {
            *explanation = format!("{explanation} The exercise states that {statement}.");
        }
        result
    }
}
