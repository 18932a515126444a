//! A lab's variables, as the debugger lists them.

use std::fmt::Display;

/// One line of the inspector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub name: String,
    pub value: String,
    pub unit: &'static str,
}

impl Variable {
    pub(crate) fn new(name: &str, value: impl Display, unit: &'static str) -> Self {
        Self {
            name: name.to_owned(),
            value: value.to_string(),
            unit,
        }
    }
}

/// Whether a lab's variables give away what the player may not know, such as a face-down card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Secrets {
    Hidden,
    Revealed,
}
