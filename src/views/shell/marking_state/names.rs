//! Hides who a student is.

use itertools::Itertools;

use crate::grading::gradebook::Review;
use crate::grading::marks::Marks;
use crate::platform::ContentHash;
use crate::trace::Language;
use crate::trace::syntax::{Kind, tokens};

const MASK: &str = "•••";
/// A shorter word is more likely an ordinary one than a name.
const MIN_LETTERS: usize = 3;

/// A number for each student, in an order that has nothing to do with the alphabet.
pub(in crate::views::shell) fn aliases(review: &Review) -> Vec<usize> {
    let hash = |&index: &usize| {
        let first = ContentHash::of_bytes(review.students[index].folder().as_bytes()).to_string();
        ContentHash::of_bytes(first.as_bytes()).to_string()
    };
    let mut aliases = vec![0; review.students.len()];
    for (alias, index) in (1..).zip((0..aliases.len()).sorted_by_cached_key(hash)) {
        aliases[index] = alias;
    }
    aliases
}

/// The texts about one student, as the screen shows them.
pub(in crate::views::shell) struct Names<'a> {
    pub marks: &'a Marks,
    /// `None` if names are shown.
    pub alias: Option<usize>,
}

impl Names<'_> {
    pub(in crate::views::shell) fn name(&self) -> String {
        self.alias
            .map_or_else(|| self.marks.student.clone(), |it| format!("Student {it}"))
    }

    /// Masks the words of their name, and their id.
    pub(in crate::views::shell) fn text(&self, text: &str) -> String {
        if self.alias.is_none() {
            return text.to_owned();
        }
        let id = self.marks.submission.id.as_deref().unwrap_or_default();
        let who = format!("{} {id}", self.marks.student).to_lowercase();
        let names = who.split(|it: char| !it.is_alphanumeric()).collect_vec();
        let is_theirs = |word: &str| {
            let lower = word.to_lowercase();
            // Canvas joins the names, as in `lovelaceada`.
            let is_part = |name: &str| {
                word.starts_with(char::is_uppercase)
                    && (name.starts_with(&lower) || name.ends_with(&lower))
            };
            word.chars().count() >= MIN_LETTERS
                && names.iter().any(|name| *name == lower || is_part(name))
        };
        let pieces = text.chars().chunk_by(|it| it.is_alphanumeric());
        let pieces = pieces
            .into_iter()
            .map(|(_, letters)| letters.collect::<String>());
        pieces
            .map(|piece| {
                if is_theirs(&piece) {
                    MASK.to_owned()
                } else {
                    piece
                }
            })
            .collect()
    }

    /// Leaves the code itself alone, since a student may be called Max.
    pub(in crate::views::shell) fn source(&self, text: &str, language: Language) -> String {
        if self.alias.is_none() {
            return text.to_owned();
        }
        let masked = tokens(text, language).map(|token| match token.kind {
            Kind::Comment | Kind::Text => self.text(token.text),
            _ => token.text.to_owned(),
        });
        masked.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_masked_in_comments_and_strings_but_not_in_code() {
        for student in ["Max Müller", "müllermax"] {
            let mut marks = Marks {
                student: student.to_owned(),
                ..Marks::default()
            };
            marks.submission.id = Some("4711".to_owned());
            let names = Names {
                marks: &marks,
                alias: Some(1),
            };
            let source = names.source(
                "# By Max Müller (4711)\nprint('Max:', max(1, 4711))",
                Language::Python,
            );
            assert_eq!(source, "# By ••• ••• (•••)\nprint('•••:', max(1, 4711))");
        }
    }
}
