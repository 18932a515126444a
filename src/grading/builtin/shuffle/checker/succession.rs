//! How each order differs from the one before it.

use super::deck::Order;

/// So many orders of a run are kept to step through.
const LONGEST_RUN: usize = 1_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Succession {
    previous: Order,
    /// One less than the number of orders.
    pub steps: u64,
    pub repeats: u64,
    pub single_swaps: u64,
    /// Steps to an order that comes earlier in a dictionary.
    pub descents: u64,
    /// Of the steps that change anything.
    pub changes: Rhythm,
    /// Of the steps that change more than one swap can.
    pub leaps: Rhythm,
    /// The orders before the first leap.
    pub first_run: Vec<Order>,
}

/// Finds the longest beat on which some steps all fall.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rhythm {
    last_step: Option<u64>,
    /// 0 until there have been two such steps.
    pub beat: u64,
}

impl Rhythm {
    fn note(&mut self, step: u64) {
        if let Some(last) = self.last_step.replace(step)
            && self.beat != 1
        {
            self.beat = greatest_common_divisor(self.beat, step - last);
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

impl Succession {
    /// Tells whether the order repeats the one before it.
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
            self.leaps.note(self.steps);
        }
        if self.leaps.last_step.is_none() && self.first_run.len() < LONGEST_RUN {
            self.first_run.push(order.to_vec());
        }
        self.previous.clear();
        self.previous.extend_from_slice(order);
        !is_first && moved == 0
    }

    /// Whether there are several orders and all are the same.
    pub(super) fn never_changes(&self) -> bool {
        self.repeats == self.steps
    }
}
