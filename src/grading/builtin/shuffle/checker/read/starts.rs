//! Filters out the orders that a program printed only to show where a shuffle started.

use crate::grading::builtin::shuffle::checker::deck::{Deck, Order};

/// A pattern is accepted if the probability that it arose by chance is below this.
const MAX_CHANCE: f64 = 1e-3;
const FEW_ORDERS: f64 = 100.0;

#[derive(Clone, Debug)]
pub(super) enum StartPattern {
    NotPrinted,
    /// The starting order comes once, at the top.
    AtTheTop {
        start: Order,
        is_past: bool,
    },
    /// The same starting order is printed once for every `shuffles` results.
    Regular {
        start: Order,
        shuffles: usize,
        due_in: usize,
    },
    /// Each shuffle starts from the last result, and the array is printed before and after it.
    Chained {
        before: Order,
    },
}

impl StartPattern {
    /// `is_first_set_apart` means that the first order lacks the label that the next ones have.
    pub(super) fn detect(orders: &[Order], deck: &Deck, is_first_set_apart: bool) -> Self {
        let possible = deck.possible_orders();
        if is_chained(orders, possible) {
            return Self::Chained { before: Vec::new() };
        }
        for period in 2..orders.len() {
            let regular = (0..period).filter(|&phase| is_regular(orders, phase, period, possible));
            // If the result never changes either, assume that the sorted order is the start.
            if let Some(phase) = regular.min_by_key(|&phase| !orders[phase].is_sorted()) {
                return Self::Regular {
                    start: orders[phase].clone(),
                    shuffles: period - 1,
                    due_in: phase,
                };
            }
        }
        match orders {
            // With very few items, a fair shuffle often leaves them all in place.
            [first, second, ..]
                if is_first_set_apart
                    || (first.is_sorted() && first != second && possible > FEW_ORDERS) =>
            {
                Self::AtTheTop {
                    start: first.clone(),
                    is_past: false,
                }
            }
            _ => Self::NotPrinted,
        }
    }

    /// Returns whether `order` is a shuffle's result. Renumbers a chained result to fit its start.
    pub(super) fn is_result(&mut self, order: &mut [u8], deck: &Deck) -> bool {
        match self {
            Self::NotPrinted => true,
            Self::AtTheTop { is_past, .. } => std::mem::replace(is_past, true),
            Self::Regular {
                start,
                shuffles,
                due_in,
            } => {
                // A result that happens to equal the start is kept, because no start is due yet.
                let is_start = *due_in == 0 && order == start.as_slice();
                *due_in = if is_start {
                    *shuffles
                } else {
                    due_in.saturating_sub(1)
                };
                !is_start
            }
            Self::Chained { before } if before.is_empty() => {
                before.extend_from_slice(order);
                false
            }
            Self::Chained { before } => {
                if !deck.has_copies() {
                    renumber(order, before);
                }
                before.clear();
                true
            }
        }
    }

    pub(super) fn in_words(&self) -> Option<String> {
        let name = |start: &Order| {
            if start.is_sorted() {
                "sorted line"
            } else {
                "starting order"
            }
        };
        Some(match self {
            Self::NotPrinted => return None,
            Self::AtTheTop { start, .. } => format!("the {} at the top was left out", name(start)),
            Self::Regular {
                start, shuffles, ..
            } => match shuffles {
                1 => format!("the {} before each was left out", name(start)),
                _ => format!("the {} before every {shuffles} was left out", name(start)),
            },
            Self::Chained { .. } => "each was compared with the order printed before it".to_owned(),
        })
    }
}

/// Replaces each item with its index in `start`.
pub(super) fn renumber(order: &mut [u8], start: &[u8]) {
    let mut row_of = [0; 256];
    for (row, &item) in start.iter().enumerate() {
        row_of[usize::from(item)] = row as u8;
    }
    for item in order {
        *item = row_of[usize::from(*item)];
    }
}

/// Whether the same order occurs at index `phase`, and every `period` orders after that.
fn is_regular(orders: &[Order], phase: usize, period: usize, possible: f64) -> bool {
    let start = &orders[phase];
    let places = orders[phase..].iter().step_by(period);
    let times = places.len();
    let fewest = if period == 2 || start.is_sorted() {
        2
    } else {
        4
    };
    if times < fewest || places.into_iter().any(|order| order != start) {
        return false;
    }
    let elsewhere = orders.iter().filter(|&order| order == start).count() - times;
    let share = elsewhere as f64 / (orders.len() - times) as f64;
    let chance = share.max(1.0 / possible).powf(times as f64 - 1.0);
    // The longer the period, the more patterns have been tried.
    chance * (period as f64).powi(3) < MAX_CHANCE
}

fn is_chained(orders: &[Order], possible: f64) -> bool {
    let Some((_, later)) = orders.split_first() else {
        return false;
    };
    let links = later.chunks_exact(2);
    let shuffles = orders.chunks_exact(2);
    let changes = shuffles.clone().filter(|pair| pair[0] != pair[1]).count();
    possible.powf(-(links.len() as f64)) < MAX_CHANCE
        && links.into_iter().all(|pair| pair[0] == pair[1])
        && 4 * changes > shuffles.len()
}
