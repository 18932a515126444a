//! The numbers that a slide can show.

use strum::{IntoStaticStr, VariantArray};

use super::{Context, ExpView};
use crate::views::labs::measurement::Measurement;

#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Number {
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
    pub(super) fn read(&mut self, context: &Context<'_>, number: Number) -> Option<Measurement> {
        let exp = context.shown.exp;
        let real = |value| Measurement::real(value, DIGITS_SHOWN);
        Some(match number {
            Number::X => real(exp.x),
            Number::N => Measurement::count(exp.n),
            Number::Term => real(exp.method.partial(exp.x, exp.n).term),
            Number::Sum => real(exp.sum()),
            Number::Target => real(exp.target()),
            Number::Digits => {
                let analysis = self.analysis.get_from_worker(context.env.jobs, &exp)?;
                Measurement::count(analysis.correct_digits())
            }
        })
    }
}
