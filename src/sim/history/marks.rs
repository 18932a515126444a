//! What the user marks on a history: breakpoints, a loop and bookmarks.

use super::History;
use crate::sim::bookmarks::MAX_BOOKMARKS;
use crate::sim::number::grouped;
use crate::sim::{Bookmark, Breakpoints, Result, refuse};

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

    /// Why arriving at the cursor's step should stop the clock.
    pub(crate) fn breakpoint_here(&self) -> Option<String> {
        if let Some(code) = self.lab.code()
            && let Some(line) = code.next_line()
            && self.breakpoints.lines.contains(&line)
        {
            return Some(format!("line {line} is about to run"));
        }
        let mut events = self.events_at(self.cursor);
        let event = events.find(|&event| self.breakpoints.matches(event))?;
        Some(event.to_string())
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

    pub(crate) fn bookmark_here(&self) -> Option<&Bookmark> {
        self.tree
            .bookmarks()
            .find(|bookmark| bookmark.step == self.cursor)
    }

    /// Adds a bookmark, in place of any at the same step.
    pub(crate) fn add_bookmark(&mut self, bookmark: Bookmark) -> Result {
        let end = self.last_step();
        if bookmark.step > end {
            refuse!(
                "step {} is past the end, which is step {end}",
                bookmark.step
            );
        }
        bookmark.check_length()?;
        let branches = self.tree.branches().iter();
        if branches.map(|branch| branch.bookmarks.len()).sum::<usize>() >= MAX_BOOKMARKS {
            refuse!("a lab holds {} bookmarks at most", grouped(MAX_BOOKMARKS));
        }
        self.remove_bookmark(bookmark.step);
        let bookmarks = self.tree.bookmarks_beside(bookmark.step);
        let index = bookmarks.partition_point(|earlier| earlier.step < bookmark.step);
        bookmarks.insert(index, bookmark);
        Ok(())
    }

    pub(crate) fn remove_bookmark(&mut self, step: usize) {
        self.tree
            .bookmarks_beside(step)
            .retain(|bookmark| bookmark.step != step);
        self.revision += 1;
    }
}
