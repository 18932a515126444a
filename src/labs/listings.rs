//! The code that the labs display, in the languages that students write.
//!
//! Each listing is an excerpt from a complete program. CI checks that program against the lab.
//! A comment such as `// at: roll one` names the moments at which its line has just run.

use itertools::Itertools;

use crate::trace::Language;

/// The source code of the same program in each language.
pub(crate) struct Listings {
    pub java: &'static str,
    pub cpp: &'static str,
    pub python: &'static str,
}

pub(crate) struct Listing {
    pub text: String,
    /// For each line, the names of its moments.
    moments: Vec<&'static str>,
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
    pub(crate) fn listing(&self, language: Language, name: &str) -> Listing {
        let opening = format!(" shown: {name}");
        let mut lines = self.source(language).lines();
        let first = lines.find(|line| line.ends_with(&opening)).unwrap_or("");
        let indent = first.len() - first.trim_start().len();
        let (code, moments): (Vec<_>, _) = lines
            .take_while(|line| !line.ends_with(" end"))
            .map(|line| {
                line[indent..]
                    .split_once(" at: ")
                    .unwrap_or((&line[indent..], ""))
            })
            .unzip();
        let mut code = code.iter().map(|it| it.trim_end_matches([' ', '/', '#']));
        Listing {
            text: code.join("\n"),
            moments,
        }
    }
}

impl Listing {
    /// The lines that have just run at this moment, counting from 1.
    pub(crate) fn lines_at(&self, moment: &str) -> Vec<usize> {
        let has_run = |names: &&str| names.split_whitespace().contains(moment);
        self.moments
            .iter()
            .positions(has_run)
            .map(|it| it + 1)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_is_the_excerpt_without_its_indentation() {
        let listing = crate::labs::shuffle::LISTINGS.listing(Language::Python, "sattolo");
        let expected = "for i in range(n - 1):\n    j = random(i + 1, n)\n    swap(items, i, j)";
        assert_eq!(listing.text, expected);
    }

    #[test]
    fn a_moment_names_its_lines_and_is_not_shown() {
        let listing = crate::labs::pig::LISTINGS.listing(Language::Python, "game");
        let lines: Vec<_> = listing.text.lines().map(str::trim).collect();
        let run = listing.lines_at("roll").into_iter().map(|it| lines[it - 1]);
        assert_eq!(run.collect_vec(), ["die = roll()", "total += die"]);
    }
}
