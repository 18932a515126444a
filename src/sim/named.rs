//! Choices that users pick by name.

use strum::VariantArray;

use super::number::excerpt;
use super::{Result, refuse};

/// A closed set of choices. `strum` derives the list and the names.
pub(crate) trait Named: Copy + PartialEq + VariantArray + Into<&'static str> {
    /// What one of them is called, such as "algorithm".
    const KIND: &'static str;
    const ALL: &'static [Self] = Self::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }

    /// Reads a name, in any of the spellings that [`is_name`] takes.
    fn from_name(text: &str) -> Result<Self> {
        for &choice in Self::ALL {
            if is_name(text, choice.name()) {
                return Ok(choice);
            }
        }
        let names: Vec<_> = Self::ALL.iter().map(|choice| choice.name()).collect();
        refuse!(
            "unknown {} `{}`: choose from {}",
            Self::KIND,
            excerpt(text),
            names.join(", ")
        )
    }
}

/// Whether `text` is `name` in any letter case, with any kind of dash or a space between its words.
pub(super) fn is_name(text: &str, name: &str) -> bool {
    name.eq_ignore_ascii_case(&text.trim().replace(['_', ' ', '–'], "-"))
}

/// Alternatives in words: `roll, flip or fire`.
pub(crate) fn one_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.into_iter().collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}
