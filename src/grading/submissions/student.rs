//! One student in a class, before their program is marked.

use super::download::Entry;
use crate::grading::marks::Submission;

pub(super) struct Student {
    pub name: String,
    pub submission: Submission,
    /// The files to mark, under the names that the student gave them, without earlier attempts.
    pub entries: Vec<Entry>,
    /// Sentences that tell the marker how these files were chosen.
    pub notes: Vec<String>,
}
