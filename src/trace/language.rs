//! The languages that students write in.

use strum::{IntoStaticStr, VariantArray};

use crate::sim::{Named, stored_by_name};

/// C counts as C++.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Language {
    #[default]
    Java,
    #[strum(serialize = "c++")]
    Cpp,
    Python,
}

impl Named for Language {
    const KIND: &'static str = "language";
}

stored_by_name!(Language);

impl Language {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Java => "Java",
            Self::Cpp => "C++",
            Self::Python => "Python",
        }
    }
}
