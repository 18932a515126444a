//! How long a slide's texts may be, in characters.

use crate::sim::number::grouped;
use crate::sim::{Result, refuse};

/// A title or a choice.
pub(crate) const LONGEST_LINE: usize = 200;
/// A note, a question, or what is said of an answer.
pub(crate) const LONGEST_NOTE: usize = 2_000;

pub(super) fn check_length(text: &str, what: &str, longest: usize) -> Result {
    if text.chars().count() > longest {
        refuse!("{what} holds {} characters at most", grouped(longest));
    }
    Ok(())
}
