//! The shuffle lab's events, with their messages and their breakpoint triggers.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::program::Shuffler;
use super::statement::Assignment;
use crate::sim::{self, Mistake, Trigger};

pub(crate) const MOVE_TRIGGER: Trigger = Trigger::new("move", "a value moves");
pub(super) const SELF_SWAP_TRIGGER: Trigger = Trigger::new("self-swap", "a self-swap");
pub(super) const FAULT_TRIGGER: Trigger = Trigger::new("fault", "a fault");

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Swapped(Swap),
    Wrote(Arc<[Assignment]>),
    Fault(String),
    Failed(Mistake),
    Finished,
    Started { program: Shuffler, size: usize },
}

/// Two rows, and the values that they held before they swapped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Swap {
    pub i: usize,
    pub j: usize,
    pub was_at_i: i64,
    pub was_at_j: i64,
}

impl Display for Swap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            i,
            j,
            was_at_i,
            was_at_j,
        } = self;
        if i == j {
            write!(f, "Row {i} swaps with itself: {was_at_i} stays")
        } else {
            write!(f, "Rows {i} and {j} swap {was_at_i} and {was_at_j}")
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Swapped(swap) => write!(f, "{swap}"),
            Self::Wrote(assignments) => match assignments[..] {
                [] => write!(f, "No row gets a new value"),
                [Assignment { row, value }] => write!(f, "Row {row} becomes {value}"),
                _ => write!(f, "{} rows change", assignments.len()),
            },
            Self::Fault(what) => write!(f, "The first fault: {what}"),
            Self::Failed(failure) => write!(f, "The script stops at {failure}"),
            Self::Finished => write!(f, "The shuffle is finished"),
            Self::Started { program, size } => {
                write!(f, "{} starts on {size} items", program.display_name())
            }
        }
    }
}

impl sim::Event for Event {
    fn trigger(&self) -> Option<Trigger> {
        match self {
            Self::Swapped(swap) if swap.i == swap.j => Some(SELF_SWAP_TRIGGER),
            Self::Wrote(assignments) if assignments.is_empty() => Some(SELF_SWAP_TRIGGER),
            Self::Swapped(_) | Self::Wrote(_) => Some(MOVE_TRIGGER),
            Self::Fault(_) | Self::Failed(_) => Some(FAULT_TRIGGER),
            Self::Finished | Self::Started { .. } => None,
        }
    }

    fn concerns(&self, value: i64) -> bool {
        match self {
            Self::Swapped(swap) if swap.i != swap.j => {
                swap.was_at_i == value || swap.was_at_j == value
            }
            Self::Wrote(assignments) => assignments
                .iter()
                .any(|assignment| assignment.value == value),
            _ => true,
        }
    }

    fn motion_ticks(&self) -> u32 {
        match self {
            Self::Swapped(swap) if swap.i != swap.j => sim::MOVE_TICKS,
            _ => 0,
        }
    }

    fn starts_game(&self) -> bool {
        matches!(self, Self::Started { .. })
    }
}
