//! A lab's variables, as the debugger lists them.

use std::fmt::{self, Display};

/// One line of the inspector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub name: String,
    pub value: String,
    pub unit: &'static str,
    /// The full name, for a variable whose name is only a letter or two.
    meaning: Option<&'static str>,
}

impl Variable {
    pub(crate) fn new(name: &str, value: impl Display, unit: &'static str) -> Self {
        Self {
            name: name.to_owned(),
            value: value.to_string(),
            unit,
            meaning: None,
        }
    }

    pub(crate) fn meaning(self, meaning: &'static str) -> Self {
        Self {
            meaning: Some(meaning),
            ..self
        }
    }

    pub(crate) fn value_with_unit(&self) -> String {
        match self.unit {
            "" | "°" => format!("{}{}", self.value, self.unit),
            unit => format!("{} {unit}", self.value),
        }
    }

    pub(crate) fn full_name(&self) -> &str {
        self.meaning.unwrap_or(&self.name)
    }
}

impl Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = format!("{} = {} {}", self.name, self.value, self.unit);
        f.write_str(line.trim_end())
    }
}

/// Whether a lab's variables reveal what is hidden from the player, such as a face-down card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Secrets {
    #[default]
    Hidden,
    Revealed,
}
