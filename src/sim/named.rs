//! Choices that users pick by name.

use itertools::Itertools;
use strum::VariantArray;

use super::number::excerpt;
use super::{Result, refuse};

/// A closed set of choices. `strum` derives the list and the names.
pub(crate) trait Named: Copy + PartialEq + VariantArray + Into<&'static str> {
    /// The word for this kind of choice in messages, such as "algorithm".
    const KIND: &'static str;
    const ALL: &'static [Self] = Self::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }

    /// The name as the window shows it, such as "Running term".
    fn label(self) -> String {
        label_for(self.name())
    }

    /// Parses a name, in any spelling that [`is_name`] accepts.
    fn from_name(text: &str) -> Result<Self> {
        for &choice in Self::ALL {
            if is_name(text, choice.name()) {
                return Ok(choice);
            }
        }
        let names = Self::ALL.iter().map(|choice| choice.name()).join(", ");
        refuse!(
            "unknown {} `{}`: choose from {names}",
            Self::KIND,
            excerpt(text)
        )
    }
}

/// Turns a name such as `running-term` into words with a capital letter.
pub(crate) fn label_for(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect::<String>().replace('-', " ")
}

/// Compares names, ignoring letter case and treating dashes, underscores and spaces as equal.
pub(crate) fn is_name(text: &str, name: &str) -> bool {
    let plain = |words: &str| words.trim().replace(['_', ' ', '–'], "-");
    plain(name).eq_ignore_ascii_case(&plain(text))
}

/// Implements serde for a [`Named`] type: it is written as its name, and read in any spelling.
macro_rules! stored_by_name {
    ($choice:ty) => {
        impl serde::Serialize for $choice {
            fn serialize<S: serde::Serializer>(
                &self,
                to: S,
            ) -> std::result::Result<S::Ok, S::Error> {
                to.serialize_str($crate::sim::Named::name(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $choice {
            fn deserialize<D: serde::Deserializer<'de>>(
                from: D,
            ) -> std::result::Result<Self, D::Error> {
                let name: String = serde::Deserialize::deserialize(from)?;
                $crate::sim::Named::from_name(&name).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use stored_by_name;

/// Joins alternatives for a sentence, as in `roll, flip or fire`.
pub(crate) fn one_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.into_iter().collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}
