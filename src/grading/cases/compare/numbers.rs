//! Decides whether two printed numbers agree.

use super::Doubt;
use crate::grading::output::tokens::Token;

/// Doubles that are computed in another order differ by far less than this share of their size.
const DOUBLE_ERROR: f64 = 1e-9;
/// A few operations on a `float` lose about this share.
const FLOAT_ERROR: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Agreement {
    Same,
    Close(Doubt),
    Different,
}

/// The sign and the digits of a whole number, which may be too long for any number type.
fn whole(text: &str) -> Option<(bool, &str)> {
    let unsigned = text.trim_start_matches(['+', '-', '−']);
    let digits = unsigned.trim_start_matches('0');
    let is_negative = text.starts_with(['-', '−']) && !digits.is_empty();
    unsigned
        .bytes()
        .all(|it| it.is_ascii_digit())
        .then_some((is_negative, digits))
}

pub(super) fn agreement(
    expected: &Token<'_>,
    got: &Token<'_>,
    tolerance: Option<f64>,
) -> Agreement {
    let (Some(a), Some(b)) = (expected.value(), got.value()) else {
        return Agreement::Different;
    };
    let same_if = |is_same| {
        if is_same {
            Agreement::Same
        } else {
            Agreement::Different
        }
    };
    if let (Some(a), Some(b), None) = (whole(expected.text), whole(got.text), tolerance) {
        return same_if(a == b);
    }
    if !a.is_finite() || !b.is_finite() {
        return same_if(a == b || (a.is_nan() && b.is_nan()));
    }
    let (place, own_place) = (expected.last_digit(), got.last_digit());
    let error = (a - b).abs() - DOUBLE_ERROR * a.abs();
    // Python and Java print a whole double as `3.0`, and C++ as `3`. Neither has been rounded.
    let is_unrounded_half = a.fract() == 0.0 && place >= 0.1 && (a - b).abs() * 2.0 == place;
    if error <= tolerance.unwrap_or(place / 2.0) && !is_unrounded_half || a as f32 == b as f32 {
        Agreement::Same
    } else if own_place > place && error <= own_place / 2.0 + tolerance.unwrap_or(place / 2.0) {
        Agreement::Close(Doubt::FewerPlaces)
    } else if tolerance.is_none()
        && ((place < 1.0 && error <= place * 1.001) || error <= FLOAT_ERROR * a.abs())
    {
        Agreement::Close(Doubt::LastDigit)
    } else {
        Agreement::Different
    }
}

/// For returned values, which nobody has rounded for printing.
pub(super) fn is_same_value(expected: &Token<'_>, got: &Token<'_>, tolerance: Option<f64>) -> bool {
    if let (Some(a), Some(b), None) = (whole(expected.text), whole(got.text), tolerance) {
        return a == b;
    }
    expected.value().zip(got.value()).is_some_and(|(a, b)| {
        let error = (a - b).abs() - DOUBLE_ERROR;
        a == b || (a.is_finite() && error <= tolerance.unwrap_or(FLOAT_ERROR * a.abs()))
    })
}
