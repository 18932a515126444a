//! Numbers as Java, C++, Python and JavaScript print them.

use super::word_length;

const SIGNS: [char; 3] = ['+', '-', '−'];

/// What a comma between two digits means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Commas {
    /// `1,5` is two numbers with a symbol between them.
    Separate,
    /// `1,5` and `1,318,815.4` are one number each.
    InNumbers,
}

/// The length of the number that `text` starts with, if it starts with one.
#[inline]
pub(super) fn length(text: &str, commas: Commas) -> Option<usize> {
    let unsigned = text.strip_prefix(SIGNS).unwrap_or(text);
    let sign = text.len() - unsigned.len();
    let bytes = unsigned.as_bytes();
    let is_digit_at = |place: usize| bytes.get(place).is_some_and(u8::is_ascii_digit);

    let mut end = 0;
    let mut has_point = false;
    loop {
        match bytes.get(end) {
            Some(b'0'..=b'9') => {}
            Some(b'.') if !has_point && is_digit_at(end + 1) => has_point = true,
            Some(b',') if commas == Commas::InNumbers && end > 0 && is_digit_at(end + 1) => {}
            _ => break,
        }
        end += 1;
    }
    if end == 0 {
        return Some(sign + non_finite_length(unsigned)?);
    }
    Some(sign + end + suffix_length(&bytes[end..]))
}

/// The length of what may follow the digits: `e-05`, `.e-05`, or old Visual C++'s `.#INF00`.
#[inline]
fn suffix_length(rest: &[u8]) -> usize {
    let (opening, is_part): (usize, fn(&u8) -> bool) = match rest {
        [b'.', b'#', b'I' | b'Q' | b'S', ..] => (2, u8::is_ascii_alphanumeric),
        [b'e' | b'E', b'0'..=b'9', ..] => (1, u8::is_ascii_digit),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => (2, u8::is_ascii_digit),
        [b'.', b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => (3, u8::is_ascii_digit),
        _ => return 0,
    };
    opening + rest[opening..].iter().take_while(|b| is_part(b)).count()
}

/// If `text` starts with a spelling of infinity or NaN, returns the length of that spelling.
#[inline]
pub(super) fn non_finite_length(text: &str) -> Option<usize> {
    if !text.starts_with(['i', 'I', 'n', 'N', '∞']) {
        return None;
    }
    for spelling in ["∞", "nan(ind)", "nan(snan)"] {
        if text.starts_with(spelling) {
            return Some(spelling.len());
        }
    }
    let word = &text[..word_length(text)];
    let is_name = ["inf", "infinity", "nan"]
        .iter()
        .any(|name| word.eq_ignore_ascii_case(name));
    is_name.then_some(word.len())
}

pub(super) fn value(text: &str) -> Option<f64> {
    if let Ok(value) = text.parse() {
        return Some(value);
    }
    let unsigned = text.trim_start_matches(SIGNS);
    let size = if unsigned == "∞" || unsigned.contains("#INF") {
        f64::INFINITY
    } else if unsigned.contains(['#', '(']) {
        f64::NAN
    } else {
        without_commas(unsigned)?.parse().ok()?
    };
    let is_negative = text.starts_with(['-', '−']);
    Some(if is_negative { -size } else { size })
}

/// A single comma is a decimal comma. With a point or another comma, commas separate thousands.
fn without_commas(digits: &str) -> Option<String> {
    if digits.matches(',').count() == 1 && !digits.contains('.') {
        return Some(digits.replace(',', "."));
    }
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut later_groups = whole.split(',').skip(1);
    let is_grouped = later_groups.all(|group| group.len() == 3) && !fraction.contains(',');
    is_grouped.then(|| digits.replace(',', ""))
}

pub(super) fn last_digit(text: &str) -> f64 {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let has_decimal_comma = !digits.contains('.') && digits.matches(',').count() == 1;
    let decimal_point = if has_decimal_comma { ',' } else { '.' };
    let (_whole, fraction) = digits.split_once(decimal_point).unwrap_or_default();
    libm::exp10(exponent.parse().unwrap_or(0.0) - fraction.len() as f64)
}
