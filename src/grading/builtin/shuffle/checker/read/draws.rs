//! Recognises the random indices that a program prints beside each order. They look like an order
//! that has lost items, but making those swaps gives the order next to them.

use itertools::iproduct;

use super::labels::Labels;
use super::lists::List;
use crate::grading::builtin::shuffle::checker::deck::{Deck, Order};

/// Each shuffle may print its starting order, its draws and its result.
const MAX_PERIOD: usize = 3;
/// Lists are taken for draws if the probability that they fit by chance is below this.
const MAX_CHANCE: f64 = 1e-4;

/// Picks out every `period`th list that is long enough to be mistaken for an order.
#[derive(Clone, Debug)]
pub(super) struct DrawFilter {
    period: usize,
    due_in: usize,
}

/// How a program's draws say which items to swap.
#[derive(Clone, Copy)]
enum Loop {
    Upwards,
    Downwards,
    /// Upwards, and each draw is the distance from the current index.
    ByDistance,
}

impl DrawFilter {
    pub(super) fn learn(lists: &[List], deck: &Deck, labels: Labels) -> Option<Self> {
        let is_long = |list: &&List| 2 * labels.within(list.len()).len() > deck.size();
        let lists: Vec<_> = lists.iter().filter(is_long).collect();
        let order_in = |list: &List| {
            let items = labels.within(list.len()).map(|index| list.item(index));
            let mut order = Order::new();
            (deck.read_order(items, &mut order) && order.len() == deck.size()).then_some(order)
        };
        let loops = [Loop::Upwards, Loop::Downwards, Loop::ByDistance];
        // The first list may be a title, so the first draws may come one list later.
        let mut readings = iproduct!(2..=MAX_PERIOD, 0..=MAX_PERIOD, [1, -1], loops, [0, 1]);
        let (period, due_in, ..) = readings.find(|&(period, first, side, kind, base)| {
            let mut pairs = (first..lists.len()).step_by(period).filter_map(|index| {
                Some((lists[index], *lists.get(index.checked_add_signed(side)?)?))
            });
            // The last list may have been cut short.
            pairs.next_back();
            deck.possible_orders().powf(-(pairs.clone().count() as f64)) < MAX_CHANCE
                && pairs.all(|(draws, result)| {
                    let order = replay(draws, deck.size(), kind, base);
                    order.is_some() && order == order_in(result)
                })
        })?;
        Some(Self { period, due_in })
    }

    /// Call this once for each long list.
    pub(super) fn skips_next(&mut self) -> bool {
        let is_due = self.due_in == 0;
        self.due_in = if is_due { self.period } else { self.due_in } - 1;
        is_due
    }
}

/// The order that these draws make of sorted items, if the program counts indices from `base`.
fn replay(draws: &List, size: usize, kind: Loop, base: usize) -> Option<Order> {
    let mut order: Order = (0..size).map(|row| row as u8).collect();
    let numbers = draws.items().filter_map(|item| item.parse::<usize>().ok());
    for (step, draw) in numbers.enumerate() {
        let draw = draw.checked_sub(base)?;
        let (i, j) = match kind {
            Loop::Upwards => (step, draw),
            Loop::Downwards => (size.checked_sub(step + 1)?, draw),
            Loop::ByDistance => (step, draw.checked_add(step)?),
        };
        if i.max(j) >= size {
            return None;
        }
        order.swap(i, j);
    }
    Some(order)
}
