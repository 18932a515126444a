//! What the app tells the shell. An exported picture has none of it.

use super::thumbnails::Thumbnails;
use crate::platform::{File, Host};

#[derive(Default)]
pub(crate) struct WindowStatus {
    pub host: Host,
    pub notice: Option<Notice>,
    /// The job that the user is waiting for, once it has taken long enough to show.
    pub job: Option<JobStatus>,
    pub recent: Vec<Recent>,
    pub thumbnails: Thumbnails,
    /// Whether the app has a dialog of its own open: one for a file, or a question.
    pub has_dialog: bool,
    /// Whether a source file that the user opened has been changed since.
    pub has_source_changed: bool,
    /// Whether there is a checklist for Your code to lead back to.
    pub has_checklist: bool,
}

/// A short message.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub tone: Tone,
    pub text: String,
    /// When it appeared, in the interface's own seconds.
    pub since: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Done,
    /// A refused move or value.
    Warning,
    /// Stays until it is dismissed.
    Failure,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct JobStatus {
    pub title: &'static str,
    /// How far it has come, from 0 to 1.
    pub fraction: f32,
}

/// An earlier workbench that saved itself.
#[derive(Clone, Debug)]
pub(crate) struct Recent {
    pub file: File,
    pub label: String,
}
