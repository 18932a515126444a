//! The numbers that a slide can show.

use strum::{IntoStaticStr, VariantArray};

use super::{Context, ShuffleView};
use crate::labs::shuffle::analysis::exact::Orders;
use crate::views::labs::measurement::Measurement;

#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Metric {
    Items,
    Swaps,
    #[strum(serialize = "not moved")]
    NotMoved,
    Paths,
    #[strum(serialize = "orders reached")]
    Orders,
    #[strum(serialize = "rarest order")]
    Rarest,
    #[strum(serialize = "likeliest order")]
    Likeliest,
}

impl ShuffleView {
    pub(super) fn measure(&mut self, context: &Context<'_>, metric: Metric) -> Option<Measurement> {
        let shuffle = context.shown;
        match metric {
            Metric::Items => Some(Measurement::count(shuffle.items.len())),
            Metric::Swaps => Some(Measurement::count(shuffle.swaps_made())),
            Metric::NotMoved => Some(Measurement::count(shuffle.items_not_moved())),
            Metric::Paths => {
                self.of_orders(context, |orders| Measurement::count(orders.paths as usize))
            }
            Metric::Orders => {
                self.of_orders(context, |orders| Measurement::count(orders.reached()))
            }
            Metric::Rarest => self.of_orders(context, |orders| {
                Measurement::chance(chances(orders).fold(1.0, f64::min))
            }),
            Metric::Likeliest => self.of_orders(context, |orders| {
                Measurement::chance(chances(orders).fold(0.0, f64::max))
            }),
        }
    }

    /// `None` unless every order has been counted.
    fn of_orders(
        &mut self,
        context: &Context<'_>,
        read: fn(&Orders) -> Measurement,
    ) -> Option<Measurement> {
        self.fairness.exact(context)?.orders.as_ref().map(read)
    }
}

fn chances(orders: &Orders) -> impl Iterator<Item = f64> {
    orders.outcomes.values().map(|outcome| outcome.chance)
}
