//! The animation of a step that has already been taken, such as a card turning over.
//!
//! Animations are not part of a lab, so they never change its state or its step numbers.

use super::{Event, History};

/// The length of the animation of a swap, a flip or a roll.
pub(crate) const MOVE_TICKS: u32 = 12;
/// The length of the animation that celebrates a win.
pub(crate) const WIN_TICKS: u32 = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    pub step: usize,
    /// The position in the animation. At 0 the picture still shows the previous step.
    pub ticks: u32,
    length: u32,
    is_backwards: bool,
}

impl Motion {
    /// Returns `None` if the step has no animation.
    pub(crate) fn of_step(history: &History, step: usize) -> Option<Self> {
        let lengths = history.events_at(step).map(Event::motion_ticks);
        let action = history.tree().action_at(step);
        let own = action.map(|_| history.tree().lab_at(step).motion_ticks());
        let length = lengths.chain(own).max().filter(|&length| length > 0)?;
        Some(Self {
            step,
            ticks: 0,
            length,
            is_backwards: false,
        })
    }

    /// The animation for undoing the step. A celebration is not played backwards.
    pub(super) fn reversed(self) -> Self {
        Self {
            ticks: self.length.min(MOVE_TICKS),
            is_backwards: true,
            ..self
        }
    }

    /// Advances the animation. Returns `None` once it has finished.
    pub(crate) fn after(self, ticks: u32) -> Option<Self> {
        let ticks = if self.is_backwards {
            self.ticks.checked_sub(ticks).filter(|&left| left > 0)?
        } else {
            Some(self.ticks + ticks).filter(|&shown| shown < self.length)?
        };
        Some(Self { ticks, ..self })
    }

    /// The animation to show on reaching `step`, given that `earlier` was playing. A tick without
    /// events lets the earlier animation continue.
    pub(crate) fn following(earlier: Option<Self>, history: &History, step: usize) -> Option<Self> {
        let is_quiet =
            history.tree().action_at(step).is_none() && history.events_at(step).next().is_none();
        if is_quiet {
            earlier.filter(|motion| !motion.is_backwards)
        } else {
            Self::of_step(history, step)
        }
    }
}
