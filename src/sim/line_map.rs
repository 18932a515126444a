//! Follows the lines of a text through an edit, so that a breakpoint stays on its statement.

use similar::{Algorithm, DiffOp, capture_diff_slices};

/// Comparing longer texts could take seconds, so their lines keep their numbers.
const MAX_LINES: usize = 5_000;

pub(crate) struct LineMap(Vec<DiffOp>);

impl LineMap {
    /// A line whose indentation has changed is still the same line.
    pub(crate) fn new(old: &str, new: &str) -> Self {
        let [old, new] = [old, new].map(|text| text.lines().map(str::trim).collect::<Vec<_>>());
        if old.len().max(new.len()) > MAX_LINES {
            return Self(Vec::new());
        }
        Self(capture_diff_slices(Algorithm::Patience, &old, &new))
    }

    /// Lines count from 1. A rewritten line maps to its replacement, and a deleted one to the next.
    pub(crate) fn follow(&self, line: usize) -> usize {
        let index = line.saturating_sub(1);
        let Some(op) = self.0.iter().find(|op| op.old_range().contains(&index)) else {
            return line;
        };
        let (old, new) = (op.old_range(), op.new_range());
        new.start + (index - old.start).min(new.len().saturating_sub(1)) + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_followed_through_insertions_changes_and_deletions() {
        let map = LineMap::new("a\nb\nc\nd\ne\nf", "new\nnew\na\n    b\nC\nd\nf");
        assert_eq!(
            [1, 2, 3, 4, 5, 6].map(|it| map.follow(it)),
            [3, 4, 5, 6, 7, 7]
        );
    }
}
