//! Helpers that the plots of the series share.

use crate::labs::exp::{Exp, Partial};
use crate::views::widgets::Axis;

const MAX_POINTS: usize = 400;

/// The partial sums up to n, sampled so that there are at most a few hundred.
pub(super) fn downsampled(exp: Exp) -> impl Iterator<Item = Partial> {
    let spacing = exp.n / MAX_POINTS + 1;
    let partials = exp.method.partials(exp.x).take(exp.n + 1);
    partials.filter(move |partial| partial.k % spacing == 0 || partial.k == exp.n)
}

/// The range of k on a plot. The range is never empty, even if n is 0.
pub(super) fn k_range(n: usize) -> [f64; 2] {
    [0.0, n.max(1) as f64]
}

pub(super) fn k_axis(n: usize) -> Axis {
    Axis::new("k", k_range(n)).integer_ticks()
}

/// Returns log10 of the distance from `target`. A log axis cannot show 0, so an exact result is
/// plotted just below the precision of a double.
pub(super) fn log_error(sum: f64, target: f64) -> f64 {
    let error = (sum - target).abs();
    libm::log10(if error == 0.0 {
        target * f64::EPSILON / 4.0
    } else {
        error
    })
}

/// A power of ten by which plotted values are divided, so that huge values do not overflow.
pub(super) struct Unit {
    pub size: f64,
    pub label: String,
}

impl Unit {
    pub(super) fn for_values_up_to(largest: f64) -> Self {
        let power = libm::log10(largest).floor().min(300.0);
        if power < 6.0 {
            Self {
                size: 1.0,
                label: "value".to_owned(),
            }
        } else if power < 9.0 {
            Self {
                size: 1e6,
                label: "millions".to_owned(),
            }
        } else {
            Self {
                size: libm::exp10(power),
                label: format!("value ÷ 1e{power}"),
            }
        }
    }
}
