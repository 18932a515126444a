//! Notes on steps.

use serde::{Deserialize, Serialize};

use super::number::grouped;
use super::{Result, refuse};

const LONGEST_NOTE: usize = 2_000;
/// In all the branches of one lab.
pub(super) const MAX_BOOKMARKS: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bookmark {
    pub step: usize,
    #[serde(default)]
    pub note: String,
    /// Whether the note speaks of the Explain panel, which then opens with it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub explain: bool,
}

impl Bookmark {
    pub(super) fn check_length(&self) -> Result {
        if self.note.chars().count() > LONGEST_NOTE {
            refuse!("a note holds {} characters at most", grouped(LONGEST_NOTE));
        }
        Ok(())
    }
}
