//! The state that the app passes to the shell. It is absent when drawing for export.

use super::thumbnails::Thumbnails;
use crate::platform::{File, Host};

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct WindowStatus {
    pub host: Host,
    pub notice: Option<Notice>,
    /// The job that the user is waiting for, once it has taken long enough to show.
    pub job: Option<JobStatus>,
    /// How far the search for causes has come, from 0 to 1, while there is one.
    pub search: Option<f32>,
    pub recent: Vec<Recent>,
    pub thumbnails: Thumbnails,
    /// Whether the app has a file dialog or a confirmation dialog open.
    pub has_dialog: bool,
    /// Whether a source file that the user opened has been changed since.
    pub has_source_changed: bool,
    /// Whether the program on screen was opened or written here, so that it can be recorded again.
    pub is_own_program: bool,
    /// Whether it was changed in the editor, and no file holds that version.
    pub has_unsaved_source: bool,
    /// Whether there is a checklist that the "Your code" tab can link back to.
    pub has_checklist: bool,
    /// The title of the open exercise, if the program in "Your code" can be marked against it.
    pub exercise_to_mark: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub tone: Tone,
    pub text: String,
    /// When the notice appeared, in seconds on egui's clock.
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
    /// The job's progress, from 0 to 1.
    pub fraction: f32,
}

/// An earlier workbench that was autosaved.
#[derive(Clone, Debug)]
pub(crate) struct Recent {
    pub file: File,
    pub label: String,
}
