//! Running totals over a program's shuffles. Memory use is bounded, however long the input is.

use rustc_hash::FxHashMap;

use super::deck::{Deck, ROWS};
use super::transitions::Transitions;
use crate::labs::shuffle::analysis::Tally;
use crate::sim::Rng;

/// Complete orders are stored only for this many lines.
const MAX_STORED_LINES: u64 = 50_000;

#[derive(Clone, Debug)]
pub(super) struct Sample {
    /// All the counts are indexed by the row in which an item starts.
    pub deck: Deck,
    pub positions: Tally,
    /// The part of `positions` that comes from orders that repeat the one before them.
    pub repeated_positions: Tally,
    /// How often one item directly precedes another, indexed by `first * size + second`.
    pub neighbours: Vec<u64>,
    /// How often each order occurred in the first [`MAX_STORED_LINES`] lines.
    pub orders: FxHashMap<Box<[u8]>, u64>,
    pub unmoved_lines: u64,
    /// How many orders have each number of cycles.
    pub by_cycles: Vec<u64>,
    pub transitions: Transitions,
    first_order: Vec<u8>,
    rng: Rng,
}

impl Sample {
    pub(super) fn new(deck: Deck) -> Self {
        let size = deck.size();
        Self {
            deck,
            positions: Tally::new(size),
            repeated_positions: Tally::new(size),
            neighbours: vec![0; size * size],
            orders: FxHashMap::default(),
            unmoved_lines: 0,
            by_cycles: vec![0; size + 1],
            transitions: Transitions::default(),
            first_order: Vec::new(),
            rng: Rng::new(0, "copies"),
        }
    }

    pub(super) fn size(&self) -> usize {
        self.deck.size()
    }

    pub(super) fn lines(&self) -> u64 {
        self.positions.trials
    }

    pub(super) fn stored_lines(&self) -> u64 {
        self.orders.values().sum()
    }

    /// The number of odd permutations. A cycle of k items takes k - 1 swaps.
    pub(super) fn odd_orders(&self) -> u64 {
        let odd = (0..self.size()).filter(|cycles| (self.size() - cycles) % 2 == 1);
        odd.map(|cycles| self.by_cycles[cycles]).sum()
    }

    /// The positions that hold the same item in every order, each with that item's starting row.
    pub(super) fn stuck_places(&self) -> Vec<StuckPlace> {
        let size = self.size();
        let mut stuck = Vec::new();
        for row in 0..size {
            for place in 0..size {
                let copies = row..row + self.deck.copies(row);
                let times = copies.map(|copy| self.positions.counts[copy * size + place]);
                if times.sum::<u64>() == self.lines() {
                    stuck.push(StuckPlace { row, place });
                }
            }
        }
        stuck
    }

    /// The positions as they would be counted if the first order were the start of all the others.
    pub(super) fn positions_from_first_order(&self) -> Option<Tally> {
        if self.deck.has_copies() || self.first_order.is_sorted() {
            return None;
        }
        let rows: Vec<_> = self.positions.counts.chunks(self.size()).collect();
        let reordered = self.first_order.iter().map(|&row| rows[usize::from(row)]);
        Some(Tally {
            counts: reordered.flatten().copied().collect(),
            ..self.positions
        })
    }

    pub(super) fn add(&mut self, order: &[u8]) {
        if self.lines() == 0 {
            self.first_order = order.to_vec();
        }
        if self.lines() < MAX_STORED_LINES {
            *self.orders.entry(order.into()).or_default() += 1;
        }
        self.unmoved_lines += u64::from(order.is_sorted());
        let is_repeat = self.transitions.add(order);

        let size = order.len();
        let mut buffer = [0; ROWS];
        let starts = &mut buffer[..size];
        starts.copy_from_slice(order);
        if self.deck.has_copies() {
            self.tell_copies_apart(starts);
        }
        let rows = starts.iter().copied().map(usize::from);
        if is_repeat {
            self.repeated_positions.count(rows.clone());
        }
        self.positions.count(rows);
        for pair in starts.windows(2) {
            self.neighbours[usize::from(pair[0]) * size + usize::from(pair[1])] += 1;
        }
        self.by_cycles[count_cycles(starts)] += 1;
    }

    /// Assigns distinct rows to duplicate items at random. A fair shuffle with duplicates then
    /// becomes exactly a fair shuffle of distinct items, so the same tests apply.
    fn tell_copies_apart(&mut self, order: &mut [u8]) {
        let mut rows: [u8; ROWS] = std::array::from_fn(|row| row as u8);
        let mut taken = [0_u8; ROWS];
        for item in order {
            let first = usize::from(*item);
            let next = first + usize::from(taken[first]);
            let end = first + self.deck.copies(first);
            if end - next > 1 {
                rows.swap(next, self.rng.index(next, end));
            }
            taken[first] += 1;
            *item = rows[next];
        }
    }

    /// The sample as it would be if the sorted order came up no more often than the others.
    pub(super) fn without_excess_sorted_orders(&self) -> Self {
        let size = self.size();
        let others = self.deck.possible_orders() - 1.0;
        let excess_in = |sorted: u64, all: u64| {
            sorted.saturating_sub(((all - sorted) as f64 / others).round() as u64)
        };
        let excess = excess_in(self.unmoved_lines, self.lines());
        let mut rest = self.clone();
        rest.unmoved_lines -= excess;
        rest.positions.trials -= excess;
        rest.by_cycles[size] -= excess;
        for row in 0..size {
            rest.positions.counts[row * size + row] -= excess;
            if row > 0 {
                rest.neighbours[(row - 1) * size + row] -= excess;
            }
        }
        let stored = self.stored_lines();
        for (order, count) in &mut rest.orders {
            if order.is_sorted() {
                *count -= excess_in(*count, stored);
            }
        }
        rest.orders.retain(|_, count| *count > 0);
        rest
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StuckPlace {
    pub row: usize,
    pub place: usize,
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
