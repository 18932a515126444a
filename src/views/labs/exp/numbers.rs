//! The numbers that a slide can show.

use strum::{IntoStaticStr, VariantArray};

use super::{Context, ExpView};
use crate::views::labs::measurement::Measurement;

#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Metric {
    X,
    N,
    #[strum(serialize = "last term")]
    Term,
    Sum,
    #[strum(serialize = "eˣ")]
    Target,
    #[strum(serialize = "correct digits")]
    Digits,
}

const DIGITS_SHOWN: usize = 6;

impl ExpView {
    pub(super) fn measure(&mut self, context: &Context<'_>, metric: Metric) -> Option<Measurement> {
        let exp = context.shown.exp;
        let float = |value| Measurement::float(value, DIGITS_SHOWN);
        Some(match metric {
            Metric::X => float(exp.x),
            Metric::N => Measurement::count(exp.n),
            Metric::Term => float(exp.method.partial(exp.x, exp.n).term),
            Metric::Sum => float(exp.sum()),
            Metric::Target => float(exp.target()),
            Metric::Digits => {
                let analysis = self.analysis.get_from_worker(context.env.jobs, &exp)?;
                Measurement::count(analysis.correct_digits())
            }
        })
    }
}
