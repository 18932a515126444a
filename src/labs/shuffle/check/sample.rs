//! Running counts over a program's shuffles. Their size does not grow with the input.

use std::collections::HashMap;

use crate::labs::shuffle::analysis::Tally;
use crate::labs::shuffle::printed::{flaw, intended_values};

/// Whole orders are remembered for so many lines.
const LINES_REMEMBERED: u64 = 50_000;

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
    pub first_flaw: Option<(usize, String)>,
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
        let mut starts = [0_u8; 256];
        let mut unvisited = [false; 256];
        for (end, item) in items.iter().enumerate() {
            match self.start_of(*item).filter(|&start| !unvisited[start]) {
                Some(start) => (starts[end], unvisited[start]) = (start as u8, true),
                None if self.first_flaw.is_some() => return,
                None => {
                    return self.first_flaw = flaw(items, &self.values).map(|flaw| (line, flaw));
                }
            }
        }
        let starts = &starts[..size];

        if self.lines() < LINES_REMEMBERED {
            *self.orders.entry(starts.into()).or_default() += 1;
        }
        self.positions
            .count(starts.iter().map(|&start| start.into()));
        starts.windows(2).for_each(|pair| {
            self.neighbours[usize::from(pair[0]) * size + usize::from(pair[1])] += 1;
        });

        let mut cycles = 0;
        for mut row in 0..size {
            cycles += usize::from(unvisited[row]);
            while std::mem::take(&mut unvisited[row]) {
                row = starts[row].into();
            }
        }
        self.unmoved_lines += u64::from(cycles == size);
        self.single_cycles += u64::from(cycles == 1);
        self.odd_orders += ((size - cycles) % 2) as u64;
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
