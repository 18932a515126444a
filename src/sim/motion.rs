//! The showing of a step that has already been taken, such as a card on its way over.
//!
//! It is no part of any lab, so it changes no state and no step's number.

use super::{Event, History};

/// How long a swap, a flip or a roll takes to show.
pub(crate) const MOVE_TICKS: u32 = 12;
/// How long a win is celebrated.
pub(crate) const WIN_TICKS: u32 = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    pub step: usize,
    /// How far it has come. At 0 the picture is still that of the step before.
    pub ticks: u32,
    length: u32,
    is_backwards: bool,
}

impl Motion {
    /// `None` if nothing happened in that step that moves.
    pub(crate) fn of_step(history: &History, step: usize) -> Option<Self> {
        let lengths = history.events_at(step).map(Event::motion_ticks);
        let length = lengths.max().filter(|&length| length > 0)?;
        Some(Self {
            step,
            ticks: 0,
            length,
            is_backwards: false,
        })
    }

    /// The same move undone. A celebration is not played backwards.
    pub(super) fn reversed(self) -> Self {
        Self {
            ticks: self.length.min(MOVE_TICKS),
            is_backwards: true,
            ..self
        }
    }

    /// `None` once it has come to rest.
    pub(crate) fn after(self, ticks: u32) -> Option<Self> {
        let ticks = if self.is_backwards {
            self.ticks.checked_sub(ticks).filter(|&left| left > 0)?
        } else {
            Some(self.ticks + ticks).filter(|&shown| shown < self.length)?
        };
        Some(Self { ticks, ..self })
    }

    /// What is moving once the history has come to `step`, if `earlier` was moving before. It goes
    /// on through ticks in which nothing happens.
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
