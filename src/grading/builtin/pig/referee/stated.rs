//! What an exercise's file states under `[interface]`. Answers that it omits are found by trying.

use serde::Deserialize;

use crate::grading::referee::rule_result::quoted_list;
use crate::labs::pig::GOAL;

#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Stated")]
pub(in crate::grading) struct StatedInterface(pub(super) Stated);

#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Stated {
    pub opening: Option<Vec<String>>,
    pub roll: Option<String>,
    pub hold: Option<String>,
    pub goal: usize,
    pub computer_holds_at: usize,
}

impl Default for Stated {
    fn default() -> Self {
        Self {
            opening: None,
            roll: None,
            hold: None,
            goal: GOAL,
            computer_holds_at: 20,
        }
    }
}

impl Stated {
    /// The sentences that tell a student which answers the exercise states.
    pub(super) fn reminder(&self) -> String {
        let says = |verb, lines: &[String]| match lines {
            [] => String::new(),
            _ => format!(" The exercise says to {verb} with {}.", quoted_list(lines)),
        };
        let opening = says("begin", self.opening.as_deref().unwrap_or_default());
        let roll = says("roll", self.roll.as_slice());
        [opening, roll, says("hold", self.hold.as_slice())].concat()
    }
}

impl TryFrom<Stated> for StatedInterface {
    type Error = &'static str;

    /// The tests need computer turns of at least two rolls, and room to play on after one of them.
    fn try_from(stated: Stated) -> Result<Self, Self::Error> {
        let opening = stated.opening.as_deref().unwrap_or_default();
        let mut answers = opening.iter().chain(&stated.roll).chain(&stated.hold);
        if answers.any(|answer| answer.len() > 100 || answer.contains(char::is_control)) {
            Err("`roll`, `hold` and each answer in `opening` must be one line of up to 100 bytes")
        } else if opening.len() > 20 {
            Err("`opening` can have at most 20 answers")
        } else if stated.roll.is_some() && stated.roll == stated.hold {
            Err("`roll` and `hold` must be different")
        } else if !(20..=500).contains(&stated.goal) {
            Err("`goal` must be from 20 to 500")
        } else if !(10..=stated.goal - 10).contains(&stated.computer_holds_at) {
            Err("`computer-holds-at` must be 10 or more, and at least 10 less than `goal`")
        } else {
            Ok(Self(stated))
        }
    }
}
