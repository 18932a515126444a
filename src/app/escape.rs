//! Esc closes the window. This module detects presses that were probably not meant to close it.

use egui::{Context, Event, Key};

use crate::workbench::lecture::Lecture;

/// An Esc this soon after one that dismissed something is probably an accident.
const ACCIDENT_SECONDS: f64 = 2.0;

#[derive(Default)]
pub(super) struct Escape {
    pub is_pressed_now: bool,
    /// When Esc last dismissed something, in seconds on egui's clock.
    last_dismissal: Option<f64>,
    /// Set once the user has presented, since a clicker may send Esc in front of a whole class.
    pub has_presented: bool,
}

impl Escape {
    /// Call once per frame, before any key event is consumed.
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
            self.record_dismissal(ctx);
        }
    }

    pub(super) fn record_dismissal(&mut self, ctx: &Context) {
        self.last_dismissal = Some(ctx.time());
    }

    /// Whether this frame's request to close came from an Esc that may have been an accident.
    pub(super) fn may_be_accidental(&self, ctx: &Context, lecture: &Lecture) -> bool {
        let is_soon_after = |dismissal| ctx.time() - dismissal < ACCIDENT_SECONDS;
        self.is_pressed_now
            && (self.has_presented
                || !lecture.is_empty()
                || self.last_dismissal.is_some_and(is_soon_after))
    }
}
