//! Reads what a function returns, from where the processor's calling convention puts it.

use super::objects::Objects;
use super::regions::Style;
use super::scalars::scalar;
use super::types::{Shape, TypeId, VOID};
use crate::trace::Value;

/// No program has memory here, so a value from registers can be put here to be read.
const SPARE_ADDRESS: u64 = 1 << 62;

impl Objects {
    /// `registers` are the two for whole numbers, the address that the caller gave for a large
    /// result, and the first four for floating-point numbers.
    pub(super) fn read_result(&mut self, kind: TypeId, registers: &[u64]) -> Value {
        let &[first, second, address, ref floats @ ..] = registers else {
            return Value::Unset;
        };
        let (size, style) = (self.types[kind].size, Style::default());
        let low_bytes = |bits: u64| bits & u64::MAX >> (64 - 8 * size.clamp(1, 8));
        match self.types[kind].shape {
            _ if kind == VOID => Value::Nothing,
            Shape::Pointer { to, is_reference } => {
                self.read_pointer(None, first, to, is_reference, style)
            }
            Shape::Opaque => self.read(0, kind, style),
            // It is in a register that the harness does not read.
            Shape::Float if size > 8 => Value::word("long double"),
            ref shape @ Shape::Float => scalar(
                low_bytes(floats.first().copied().unwrap_or(0)),
                8 * size,
                shape,
            ),
            ref shape @ (Shape::Bool
            | Shape::Letter
            | Shape::Integer { .. }
            | Shape::Enum { .. })
                if size <= 8 =>
            {
                scalar(low_bytes(first), 8 * size, shape)
            }
            _ => {
                let mut parts = Vec::new();
                self.add_scalars(kind, 0, &mut parts);
                // On x86-64, a function that fills its caller's memory also returns that address.
                let is_in_memory = if cfg!(target_arch = "x86_64") {
                    let fits = if cfg!(windows) {
                        size <= 8 && size.is_power_of_two()
                    } else {
                        size <= 16
                    };
                    !fits || (first == address && self.memory.known_bytes(address) >= size)
                } else {
                    (size > 16 && !are_floats(&parts)) || (self.types[kind].name.ends_with("_ptr"))
                };
                if is_in_memory {
                    return self.read(address, kind, style);
                }
                self.read_from_registers(kind, &words_of(&parts, [first, second], floats))
            }
        }
    }

    fn read_from_registers(&mut self, kind: TypeId, words: &[u64]) -> Value {
        for (index, &word) in (0..).zip(words) {
            self.memory.fill(SPARE_ADDRESS + 8 * index, word, 1);
        }
        self.memory
            .globals
            .insert(SPARE_ADDRESS, SPARE_ADDRESS + 8 * words.len() as u64);
        self.read(SPARE_ADDRESS, kind, Style::default())
    }

    /// Adds each number's offset, with its size if it is a floating-point number.
    fn add_scalars(&self, kind: TypeId, offset: u64, parts: &mut Vec<(u64, Option<u64>)>) {
        let size = self.types[kind].size;
        match &self.types[kind].shape {
            _ if size > 32 => parts.push((offset, None)),
            Shape::Struct(inner) => (inner.fields.iter())
                .for_each(|it| self.add_scalars(it.kind, offset + it.offset, parts)),
            &Shape::Array { item, count } => {
                (0..count.min(32)).for_each(|index| {
                    self.add_scalars(item, offset + index * self.types[item].size, parts);
                });
            }
            &Shape::Wrapper {
                offset: within,
                inner,
            } => self.add_scalars(inner, offset + within, parts),
            Shape::Float => parts.push((offset, Some(size))),
            _ => parts.extend((0..size.div_ceil(8)).map(|index| (offset + 8 * index, None))),
        }
    }
}

/// On Arm, up to four floating-point numbers of one size are returned in a register each.
fn are_floats(parts: &[(u64, Option<u64>)]) -> bool {
    (1..=4).contains(&parts.len()) && parts.iter().all(|it| it.1.is_some() && it.1 == parts[0].1)
}

fn words_of(parts: &[(u64, Option<u64>)], integers: [u64; 2], floats: &[u64]) -> Vec<u64> {
    if cfg!(windows) {
        integers.to_vec()
    } else if cfg!(target_arch = "x86_64") {
        // Each word goes in the next register of its kind.
        let (mut integers, mut floats) = (integers.iter(), floats.iter());
        let is_float = |word| {
            parts
                .iter()
                .filter(|it| it.0 / 8 == word)
                .all(|it| it.1.is_some())
        };
        (0..2)
            .filter_map(|word| {
                if is_float(word) {
                    floats.next()
                } else {
                    integers.next()
                }
            })
            .copied()
            .collect()
    } else if !are_floats(parts) {
        integers.to_vec()
    } else if parts[0].1 == Some(4) {
        floats
            .as_chunks()
            .0
            .iter()
            .map(|[low, high]| low & 0xffff_ffff | high << 32)
            .collect()
    } else {
        floats.to_vec()
    }
}
