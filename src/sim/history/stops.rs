//! The breakpoints and the loop range that the user sets on a history.

use super::History;
use crate::sim::event::Event;
use crate::sim::{Breakpoints, Result, refuse};

/// The steps that Play repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LoopRange {
    pub from: usize,
    pub to: usize,
}

impl History {
    pub(crate) fn breakpoints(&self) -> &Breakpoints {
        &self.breakpoints
    }

    pub(crate) fn set_breakpoints(&mut self, breakpoints: Breakpoints) {
        self.breakpoints = breakpoints;
        self.revision += 1;
    }

    /// Describes the breakpoint that the current step hits, if there is one.
    pub(crate) fn breakpoint_here(&self) -> Option<String> {
        let reached = self.lab.reached(&self.breakpoints);
        reached.or_else(|| Some(self.breaking_event(self.cursor)?.to_string()))
    }

    pub(crate) fn breaking_event(&self, step: usize) -> Option<&dyn Event> {
        if self.breakpoints.events.is_empty() {
            return None;
        }
        self.events_at(step)
            .find(|&event| self.breakpoints.matches(event))
    }

    pub(crate) fn loop_range(&self) -> Option<LoopRange> {
        self.loop_range
    }

    pub(crate) fn set_loop_range(&mut self, range: Option<LoopRange>) -> Result {
        let end = self.last_step();
        if range.is_some_and(|range| range.from >= range.to || range.to > end) {
            refuse!("a loop must start before it ends, and end by step {end}");
        }
        self.loop_range = range;
        self.revision += 1;
        Ok(())
    }

    pub(super) fn drop_loop_past_end(&mut self) {
        self.loop_range = self.loop_range.filter(|range| range.to <= self.last_step());
    }
}
