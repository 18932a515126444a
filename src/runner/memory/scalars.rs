//! Turns the bits of a number, a letter or an enum into its value.

use std::sync::Arc;

use super::types::Shape;
use crate::trace::Value;

/// GCC and the harness fill memory that has no value with the first byte, and Clang with the second.
pub(super) const PATTERNS: [u8; 2] = [0xfe, 0xaa];

/// Clang fills a floating-point number with a NaN instead.
pub(super) fn is_pattern(bits: u64, size: u64, shape: &Shape) -> bool {
    let filled = |byte| u64::from_le_bytes([byte; 8]) >> (64 - 8 * size.clamp(1, 8));
    PATTERNS.map(filled).contains(&bits) || (matches!(shape, Shape::Float) && bits == filled(0xff))
}

fn signed(bits: u64, width: u64) -> i64 {
    let unused = 64 - width.clamp(1, 64);
    (bits << unused).cast_signed() >> unused
}

fn real(number: f64) -> Value {
    if number.is_finite() {
        Value::Float(number)
    } else {
        Value::word(number.to_string().to_lowercase())
    }
}

/// `width` is the number of bits that it has.
pub(super) fn scalar(bits: u64, width: u64, shape: &Shape) -> Value {
    let whole = |is_signed| match i64::try_from(bits) {
        _ if is_signed => Value::Int(signed(bits, width)),
        Ok(number) => Value::Int(number),
        Err(_) => Value::word(bits.to_string()),
    };
    match *shape {
        Shape::Bool if bits > 1 => Value::Unset,
        Shape::Bool => Value::Bool(bits == 1),
        // A byte above 127 is only a part of a letter.
        Shape::Letter if width == 8 && bits > 127 => {
            whole(cfg!(any(target_arch = "x86_64", target_os = "macos")))
        }
        Shape::Letter => char::from_u32(bits as u32).map_or_else(|| whole(false), Value::Char),
        Shape::Integer { is_signed } => whole(is_signed),
        Shape::Enum {
            ref names,
            is_signed,
        } => {
            let name = names
                .iter()
                .find(|(value, _)| signed(value.cast_unsigned(), width) == signed(bits, width));
            name.map_or_else(
                || whole(is_signed),
                |(_, name)| Value::Word(Arc::clone(name)),
            )
        }
        // Going through text gives the fewest digits that still mean the same float.
        Shape::Float if width == 32 => real(
            f32::from_bits(bits as u32)
                .to_string()
                .parse()
                .unwrap_or(f64::NAN),
        ),
        Shape::Float => real(f64::from_bits(bits)),
        _ => Value::Unset,
    }
}

/// A `long double` or an `__int128`.
pub(super) fn wide(low: u64, high: u64, shape: &Shape) -> Value {
    let bits = u128::from(high) << 64 | u128::from(low);
    let (sign_and_exponent, mantissa) = match *shape {
        Shape::Float if cfg!(target_arch = "x86_64") => (high & 0xffff, low),
        Shape::Float => (
            high >> 48,
            (bits >> 49) as u64 | u64::from(bits << 1 != 0) << 63,
        ),
        Shape::Integer { is_signed: true } => {
            let number = bits.cast_signed();
            return number
                .try_into()
                .map_or_else(|_| Value::word(number.to_string()), Value::Int);
        }
        _ => {
            return bits
                .try_into()
                .map_or_else(|_| Value::word(bits.to_string()), Value::Int);
        }
    };
    let size = match sign_and_exponent & 0x7fff {
        0x7fff if mantissa << 1 != 0 => f64::NAN,
        exponent => libm::ldexp(mantissa as f64, exponent as i32 - 16383 - 63),
    };
    real(if sign_and_exponent >> 15 == 1 {
        -size
    } else {
        size
    })
}
