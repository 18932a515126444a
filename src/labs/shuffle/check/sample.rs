//! Running counts over a program's shuffles. Their size does not grow with the input.

use std::collections::HashMap;

use crate::labs::shuffle::analysis::Tally;
use crate::labs::shuffle::array::{flaw, intended_values};

/// Whole orders are remembered for so many lines.
const LINES_REMEMBERED: u64 = 50_000;
/// A row fits in a byte, so arrays of this length hold any line and need no allocation.
const ROWS: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    /// The program's own items, sorted. Counts are by index into this, which is the start row.
    pub values: Vec<i64>,
    pub positions: Tally,
    /// How often one item is directly followed by another, by first and then second.
    pub neighbours: Vec<u64>,
    /// How often each order came up, in the lines remembered.
    pub orders: HashMap<Box<[u8]>, u64>,
    pub unmoved_lines: u64,
    pub single_cycles: u64,
    /// Orders that an odd number of swaps makes.
    pub odd_orders: u64,
    pub first_flaw: Option<FlawedLine>,
}

/// A line that loses or repeats an item.
#[derive(Clone, Debug)]
pub(crate) struct FlawedLine {
    pub line: usize,
    pub flaw: String,
}

impl Default for Sample {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            positions: Tally::new(0),
            neighbours: Vec::new(),
            orders: HashMap::new(),
            unmoved_lines: 0,
            single_cycles: 0,
            odd_orders: 0,
            first_flaw: None,
        }
    }
}

impl Sample {
    pub(crate) fn size(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn lines(&self) -> u64 {
        self.positions.trials
    }

    pub(crate) fn lines_remembered(&self) -> u64 {
        self.lines().min(LINES_REMEMBERED)
    }

    pub(crate) fn add(&mut self, line: usize, items: &[i64]) {
        let size = items.len();
        if self.values.is_empty() {
            self.values = intended_values(items);
            self.positions = Tally::new(size);
            self.neighbours = vec![0; size * size];
        }
        if let Some(starts) = self.start_rows(items) {
            self.count_order(&starts[..size]);
        } else if self.first_flaw.is_none()
            && let Some(flaw) = flaw(items, &self.values)
        {
            self.first_flaw = Some(FlawedLine { line, flaw });
        }
    }

    /// `starts` holds, for each row, the row in which its item started.
    fn count_order(&mut self, starts: &[u8]) {
        let size = starts.len();
        if self.lines() < LINES_REMEMBERED {
            *self.orders.entry(starts.into()).or_default() += 1;
        }
        self.positions
            .count(starts.iter().copied().map(usize::from));
        for pair in starts.windows(2) {
            let first = usize::from(pair[0]);
            let second = usize::from(pair[1]);
            self.neighbours[first * size + second] += 1;
        }

        let cycles = count_cycles(starts);
        if cycles == size {
            self.unmoved_lines += 1;
        }
        if cycles == 1 {
            self.single_cycles += 1;
        }
        // A cycle of k items takes k - 1 swaps.
        let swaps = size - cycles;
        self.odd_orders += (swaps % 2) as u64;
    }

    /// The row in which each item started. `None` if an item is unknown, or is there twice.
    fn start_rows(&self, items: &[i64]) -> Option<[u8; ROWS]> {
        let mut starts = [0; ROWS];
        let mut is_seen = [false; ROWS];
        for (end, &item) in items.iter().enumerate() {
            let start = self.start_of(item)?;
            if is_seen[start] {
                return None;
            }
            is_seen[start] = true;
            starts[end] = start as u8;
        }
        Some(starts)
    }

    fn start_of(&self, item: i64) -> Option<usize> {
        // Nearly every program counts from 0 or 1, which needs no search.
        let guess = item.wrapping_sub(self.values[0]) as usize;
        if self.values.get(guess) == Some(&item) {
            Some(guess)
        } else {
            self.values.binary_search(&item).ok()
        }
    }
}

/// An item that stays in its row is a cycle of its own.
fn count_cycles(starts: &[u8]) -> usize {
    let mut is_visited = [false; ROWS];
    let mut cycles = 0;
    for first in 0..starts.len() {
        if is_visited[first] {
            continue;
        }
        cycles += 1;
        let mut row = first;
        while !is_visited[row] {
            is_visited[row] = true;
            row = usize::from(starts[row]);
        }
    }
    cycles
}
