//! The code that the labs display, in the languages that students write.
//!
//! Each listing is an excerpt from a complete program. CI checks that program against the lab.

use itertools::Itertools;

use crate::trace::Language;

/// The source code of the same program in each language.
pub(crate) struct Listings {
    pub java: &'static str,
    pub cpp: &'static str,
    pub python: &'static str,
}

impl Listings {
    pub(crate) fn source(&self, language: Language) -> &'static str {
        match language {
            Language::Java => self.java,
            Language::Cpp => self.cpp,
            Language::Python => self.python,
        }
    }

    /// Returns the lines between the comments `shown: NAME` and `end`, without their indentation.
    pub(crate) fn listing(&self, language: Language, name: &str) -> String {
        let opening = format!(" shown: {name}");
        let mut lines = self.source(language).lines();
        let first = lines.find(|line| line.ends_with(&opening)).unwrap_or("");
        let indent = first.len() - first.trim_start().len();
        lines
            .take_while(|line| !line.ends_with(" end"))
            .map(|line| &line[indent..])
            .join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_is_the_excerpt_without_its_indentation() {
        let listing = crate::labs::shuffle::LISTINGS.listing(Language::Python, "sattolo");
        let expected = "for i in range(n - 1):\n    j = random(i + 1, n)\n    swap(items, i, j)";
        assert_eq!(listing, expected);
    }
}
