//! Esc closes the window, but not every Esc is meant to.

use egui::{Context, Event, Key};

use crate::workbench::lecture::Lecture;

/// A second Esc this soon is more likely a habit than a wish to close.
const SECONDS_OF_DOUBT: f64 = 2.0;

#[derive(Default)]
pub(super) struct Escape {
    pub is_pressed_now: bool,
    /// When Esc last dismissed something, in the interface's own seconds.
    last_dismissal: Option<f64>,
    /// A presenter's clicker may send Esc, with a whole class watching.
    pub has_presented: bool,
}

impl Escape {
    /// Call once a frame, before any key is taken.
    pub(super) fn watch(&mut self, ctx: &Context, has_something_to_dismiss: bool) {
        let is_escape = |event: &Event| {
            matches!(
                event,
                Event::Key {
                    key: Key::Escape,
                    pressed: true,
                    ..
                }
            )
        };
        self.is_pressed_now = ctx.input(|input| input.events.iter().any(is_escape));
        if self.is_pressed_now && has_something_to_dismiss {
            self.note_dismissal(ctx);
        }
    }

    pub(super) fn note_dismissal(&mut self, ctx: &Context) {
        self.last_dismissal = Some(ctx.time());
    }

    /// Whether this frame's wish to close came from an Esc that may have been a slip.
    pub(super) fn may_be_a_slip(&self, ctx: &Context, lecture: &Lecture) -> bool {
        let is_soon_after = |dismissal| ctx.time() - dismissal < SECONDS_OF_DOUBT;
        self.is_pressed_now
            && (self.has_presented
                || !lecture.is_empty()
                || self.last_dismissal.is_some_and(is_soon_after))
    }
}
