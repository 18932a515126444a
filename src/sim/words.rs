//! The text form of an action: a verb, then its arguments.

use std::ops::RangeInclusive;

use super::number::{self, excerpt};
use super::{Error, MAX_STEPS, Result, refuse};

/// Splits text such as `roll; hold` into actions, at semicolons and newlines.
pub(crate) fn split_actions(text: &str) -> impl Iterator<Item = &str> {
    text.split([';', '\n'])
        .map(str::trim)
        .filter(|action| !action.is_empty())
}

/// One action as it was typed, such as `flip 2 3`.
#[derive(Debug)]
pub(crate) struct Words<'a> {
    verb: String,
    /// Everything after the verb.
    pub rest: &'a str,
}

impl<'a> Words<'a> {
    pub(crate) fn new(action: &'a str) -> Self {
        let action = action.trim();
        let (verb, rest) = action
            .split_once(char::is_whitespace)
            .unwrap_or((action, ""));
        Self {
            verb: verb.to_lowercase(),
            rest: rest.trim(),
        }
    }

    /// The first word, in lower case.
    pub(crate) fn verb(&self) -> &str {
        &self.verb
    }

    /// Returns `action`, or an error if anything follows the verb.
    pub(crate) fn without_arguments<A>(&self, action: A) -> Result<A> {
        if !self.rest.is_empty() {
            refuse!(
                "`{}` takes no arguments: put `;` between actions",
                self.verb
            );
        }
        Ok(action)
    }

    pub(crate) fn float(&self, limits: RangeInclusive<f64>) -> Result<f64> {
        number::parse_float(self.rest, &self.verb, limits)
    }

    pub(crate) fn integer(&self, limits: RangeInclusive<usize>) -> Result<usize> {
        number::parse_integer(self.rest, &self.verb, limits)
    }

    /// How often to repeat the action: once, unless a count follows.
    pub(crate) fn count(&self) -> Result<usize> {
        if self.rest.is_empty() {
            Ok(1)
        } else {
            number::parse_integer(self.rest, "the count", 0..=MAX_STEPS)
        }
    }

    /// The error for a verb that the lab does not have. `known` lists the lab's own verbs.
    pub(crate) fn unknown(&self, known: &str) -> Error {
        let verb = excerpt(&self.verb);
        Error::new(format_args!(
            "unknown action `{verb}`: this lab takes {known}, wait TICKS and new"
        ))
    }
}
