//! One student in a class, before their program is marked.

use super::download::Entry;
use crate::grading::marks::Submission;

pub(super) struct Student {
    pub name: String,
    pub submission: Submission,
    /// What is to be marked, under the student's own names. Earlier attempts are not in it.
    pub entries: Vec<Entry>,
    /// What a marker should know about how those were chosen, in whole sentences.
    pub notes: Vec<String>,
}
