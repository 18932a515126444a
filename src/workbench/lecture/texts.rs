//! How long a slide's texts may be, in characters.

use crate::sim::number::grouped;
use crate::sim::{Result, refuse};

/// The limit for a title or a choice.
pub(crate) const LONGEST_LINE: usize = 200;
/// The limit for a note, a question, a hint, an explanation or feedback.
pub(crate) const LONGEST_NOTE: usize = 2_000;

pub(super) fn check_length(text: &str, what: &str, longest: usize) -> Result {
    if text.chars().count() > longest {
        refuse!("{what} holds {} characters at most", grouped(longest));
    }
    Ok(())
}
