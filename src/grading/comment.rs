//! What a marker writes about a student's work.

use serde::{Deserialize, Serialize};

/// Identifies a remark, whose text may be changed for all the students who have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct RemarkId(pub u64);

/// What a comment is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Place {
    Whole,
    Rule(String),
    Line {
        file: String,
        /// From 1.
        line: usize,
        /// The line's text, by which it is found again if the file changes.
        text: String,
    },
}

/// One use of a remark.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Comment {
    pub place: Place,
    pub remark: RemarkId,
    pub text: String,
    /// Whether the student's program has changed since the comment was made.
    pub is_outdated: bool,
}

impl Comment {
    pub(crate) fn is_on_rule(&self, id: &str) -> bool {
        matches!(&self.place, Place::Rule(rule) if rule == id)
    }

    /// Its line number, if it is on a line of this file.
    pub(crate) fn line_in(&self, name: &str) -> Option<usize> {
        match &self.place {
            Place::Line { file, line, .. } if file == name => Some(*line),
            _ => None,
        }
    }
}
