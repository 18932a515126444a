//! What the jobs of the marking screen return.

use crate::grading::Exercise;
use crate::grading::gradebook::{Listing, Review, Substitute};
use crate::platform::{File, Folder};
use crate::views::shell::marking_state::OpenQuestion;

#[derive(Clone)]
pub(super) struct ClassTarget {
    pub exercise: Exercise,
    /// With none, the class goes to the window's own gradebook for that download.
    pub root: Option<Folder>,
}

pub(super) enum ClassResult {
    Listed(Vec<Listing>),
    /// The download is asked for next.
    ExerciseOpened(ClassTarget),
    /// A class whose folders could be students or sections, with the text that explains this.
    Ambiguous(File, String),
    /// A gradebook to show, and a notice about it or an empty text.
    Opened(Review, String),
    /// After Cancel, it has the students who were finished.
    Marked(Review),
    /// The search for causes comes next.
    MarkedAll(Review),
    /// The open gradebook as it is now on disk.
    Reloaded(Review),
    /// The substitute has been marked for the student with this folder.
    SubstituteMarked(Review, String, Substitute),
    Question(OpenQuestion),
    /// The files that were kept, because a person had edited them.
    WrittenOut(Vec<String>),
}

impl ClassResult {
    pub(super) fn survives_cancel(&self) -> bool {
        matches!(self, Self::Marked(_) | Self::MarkedAll(_))
    }
}
