//! A step that the picture is in the middle of showing.

use crate::sim::{History, Lab, MOVE_TICKS, Motion};

pub(super) struct Movement<L> {
    pub before: L,
    pub after: L,
    /// Since it began.
    pub ticks: u32,
}

impl<L: Lab> Movement<L> {
    pub(super) fn new(history: &History, motion: Motion) -> Option<Self> {
        let lab_at = |step| history.tree().lab_at(step).downcast().cloned();
        Some(Self {
            before: lab_at(motion.step.checked_sub(1)?)?,
            // Ticks may have passed since the step, or it may be being undone.
            after: lab_at(motion.step.max(history.step()))?,
            ticks: motion.ticks,
        })
    }

    /// From 0 to 1, slowly at both ends.
    pub(super) fn progress(&self) -> f32 {
        let time = (self.ticks as f32 / MOVE_TICKS as f32).min(1.0);
        time * time * (3.0 - 2.0 * time)
    }
}
