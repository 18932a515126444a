//! The animation of one step, from the state before it to the state after it.

use crate::sim::{History, Lab, MOVE_TICKS, Motion};

pub(super) struct Animation<L> {
    pub before: L,
    pub after: L,
    /// The number of ticks since the animation began.
    pub ticks: u32,
}

impl<L: Lab> Animation<L> {
    pub(super) fn new(history: &History, motion: Motion) -> Option<Self> {
        let lab_at = |step| history.tree().lab_at(step).downcast().cloned();
        Some(Self {
            before: lab_at(motion.step.checked_sub(1)?)?,
            // The cursor may be past the step (ticks have passed) or before it (an undo).
            after: lab_at(motion.step.max(history.step()))?,
            ticks: motion.ticks,
        })
    }

    pub(super) fn progress(&self) -> f32 {
        eased(self.ticks)
    }
}

/// A move's progress from 0 to 1 after so many ticks, with ease-in and ease-out.
pub(super) fn eased(ticks: u32) -> f32 {
    let time = (ticks as f32 / MOVE_TICKS as f32).min(1.0);
    time * time * (3.0 - 2.0 * time)
}
