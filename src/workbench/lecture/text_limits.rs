//! How long a slide's texts may be, in characters.

use crate::sim::number::grouped;
use crate::sim::{Result, refuse};

/// The limit for a title or a choice.
pub(crate) const MAX_LINE_CHARS: usize = 200;
/// The limit for a note, a question, a hint, an explanation or feedback.
pub(crate) const MAX_NOTE_CHARS: usize = 2_000;

pub(super) fn check_length(text: &str, name: &str, max_chars: usize) -> Result {
    if text.chars().count() > max_chars {
        refuse!("{name} holds {} characters at most", grouped(max_chars));
    }
    Ok(())
}
