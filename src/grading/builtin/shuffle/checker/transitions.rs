//! How each order differs from the one before it.

use super::deck::Order;

/// At most this many orders are kept for the debugger to step through.
const MAX_RUN_LENGTH: usize = 1_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Transitions {
    previous: Order,
    /// One less than the number of orders.
    pub steps: u64,
    pub repeats: u64,
    pub single_swaps: u64,
    /// The number of steps to a lexicographically smaller order.
    pub descents: u64,
    /// The period of the steps that change the order.
    pub changes: PeriodFinder,
    /// The period of the jumps, which are steps that move more items than one swap can.
    pub jumps: PeriodFinder,
    /// The orders before the first jump.
    pub first_run: Vec<Order>,
}

/// Finds the period of an event: the greatest common divisor of the gaps between its occurrences.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PeriodFinder {
    last_step: Option<u64>,
    /// 0 until the event has occurred twice.
    pub period: u64,
}

impl PeriodFinder {
    fn note(&mut self, step: u64) {
        if let Some(last) = self.last_step.replace(step)
            && self.period != 1
        {
            self.period = greatest_common_divisor(self.period, step - last);
        }
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}

impl Transitions {
    /// Returns whether the order repeats the previous one.
    pub(super) fn add(&mut self, order: &[u8]) -> bool {
        let is_first = self.previous.is_empty();
        let pairs = order.iter().zip(&self.previous);
        let moved = pairs.filter(|(now, before)| now != before).count();
        if !is_first {
            self.steps += 1;
            self.repeats += u64::from(moved == 0);
            self.single_swaps += u64::from(moved == 2);
            self.descents += u64::from(order < self.previous.as_slice());
        }
        if moved > 0 {
            self.changes.note(self.steps);
        }
        if moved > 2 {
            self.jumps.note(self.steps);
        }
        if self.jumps.last_step.is_none() && self.first_run.len() < MAX_RUN_LENGTH {
            self.first_run.push(order.to_vec());
        }
        self.previous.clear();
        self.previous.extend_from_slice(order);
        !is_first && moved == 0
    }

    /// Whether all the orders are the same.
    pub(super) fn never_changes(&self) -> bool {
        self.repeats == self.steps
    }
}
