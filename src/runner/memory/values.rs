//! Reads the value of a type at an address.

use std::ops::Range;
use std::sync::Arc;

use super::bytes::Memory;
use super::containers::{self, MAX_ITEMS, Run};
use super::objects::Objects;
use super::regions::{Regions, Role, Spot, Storage, Style};
use super::types::{Container, Field, Shape, Template, TypeId};
use crate::trace::{Name, Value};

const MAX_LETTERS: u64 = 1_000;
const MAX_DEPTH: usize = 24;
/// GCC and the harness fill memory that has no value with the first byte, and Clang with the second.
const PATTERNS: [u8; 2] = [0xfe, 0xaa];

/// Clang fills a floating-point number with a NaN instead.
pub(super) fn is_pattern(bits: u64, size: u64, shape: &Shape) -> bool {
    let filled = |byte| u64::from_le_bytes([byte; 8]) >> (64 - 8 * size.clamp(1, 8));
    PATTERNS.map(filled).contains(&bits) || (matches!(shape, Shape::Float) && bits == filled(0xff))
}

fn more(count: u64) -> Option<Value> {
    (count > 0).then(|| Value::word(format!("… {count} more")))
}

fn signed(bits: u64, width: u64) -> i64 {
    let unused = 64 - width.clamp(1, 64);
    (bits << unused).cast_signed() >> unused
}

pub(super) fn real(number: f64) -> Value {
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
fn wide(low: u64, high: u64, shape: &Shape) -> Value {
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

fn text(bytes: &[u8], is_cut: bool) -> Value {
    Value::Text(
        format!(
            "{}{}",
            String::from_utf8_lossy(bytes),
            if is_cut { "…" } else { "" }
        )
        .into(),
    )
}

impl Objects {
    pub(super) fn read(&mut self, address: u64, kind: TypeId, style: Style) -> Value {
        if self.depth == MAX_DEPTH {
            return Value::word("…");
        }
        let (size, shape) = (self.types[kind].size, &self.types[kind].shape);
        let bits = self.memory.number(address, size);
        self.depth += 1;
        let value = match *shape {
            Shape::Opaque | Shape::VariableArray { .. } => {
                Value::Word(Arc::clone(&self.types[kind].name))
            }
            Shape::Array { item, count } if self.types.is_text(item) => {
                self.read_letters(address, count, style)
            }
            Shape::Array { item, count } => {
                let shown = self.known_items(address, item, count);
                let mut items = self.read_items(address, item, 0..shown, style);
                items.extend(more(count - shown));
                Value::list(items)
            }
            Shape::Struct(ref parts) => {
                let (name, fields) = (Arc::clone(&self.types[kind].name), parts.fields.clone());
                let fields = fields.iter().take(MAX_ITEMS as usize);
                let fields = fields.map(|it| {
                    (
                        Value::Text(Arc::clone(&it.name)),
                        self.read_field(address, it, style),
                    )
                });
                Value::record(&name, fields.collect())
            }
            Shape::Wrapper { offset, inner } => {
                self.read(address.wrapping_add(offset), inner, style)
            }
            Shape::Library(ref container) => {
                let (name, container) = (Arc::clone(&self.types[kind].name), container.clone());
                self.read_container(address, &name, &container)
                    .unwrap_or(Value::Unset)
            }
            Shape::Pointer { .. } if is_pattern(bits, size, shape) => Value::Unset,
            Shape::Pointer { to, is_reference } => {
                self.read_pointer(Some(address), bits, to, is_reference, style)
            }
            _ if style.may_be_unset && is_pattern(bits, size, shape) => Value::Unset,
            _ if size > 8 => wide(bits, self.memory.word(address.wrapping_add(8)), shape),
            _ => scalar(bits, 8 * size, shape),
        };
        self.depth -= 1;
        value
    }

    fn known_items(&self, address: u64, item: TypeId, count: u64) -> u64 {
        count
            .min(MAX_ITEMS)
            .min(self.memory.known_bytes(address) / self.types[item].size.max(1))
    }

    fn read_items(
        &mut self,
        address: u64,
        item: TypeId,
        indexes: Range<u64>,
        style: Style,
    ) -> Vec<Value> {
        let size = self.types[item].size;
        indexes
            .map(|index| self.read(address + index * size, item, style))
            .collect()
    }

    fn read_field(&mut self, start: u64, field: &Field, style: Style) -> Value {
        let address = start.wrapping_add(field.offset);
        match field.bits {
            Some((first, width)) => {
                let bits =
                    self.memory.word(address) >> first & u64::MAX >> (64 - width.clamp(1, 64));
                scalar(bits, width, &self.types[field.kind].shape)
            }
            // Only the start of a very large variable is watched.
            None if field.offset > 0
                && self.types[field.kind].size > 0
                && self.memory.known_bytes(address) == 0 =>
            {
                Value::word("…")
            }
            None => self.read(
                address,
                field.kind,
                Style {
                    is_indexed: field.is_indexed,
                    ..style
                },
            ),
        }
    }

    /// An array of `char` is a string, a row of letters, or a row of small numbers.
    pub(super) fn read_letters(&self, address: u64, count: u64, style: Style) -> Value {
        let bytes = self.memory.bytes(
            address,
            count.min(MAX_LETTERS).min(self.memory.known_bytes(address)),
        );
        let (before, after) =
            bytes.split_at(bytes.iter().position(|&it| it == 0).unwrap_or(bytes.len()));
        let is_cut = after.is_empty() && (bytes.len() as u64) < count;
        let has_numbers = |bytes: &[u8]| {
            bytes
                .iter()
                .any(|it| matches!(it, 1..=8 | 14..=26 | 28..=31))
        };
        let is_utf8 = str::from_utf8(before)
            .err()
            .is_none_or(|it| is_cut && it.error_len().is_none());
        // What follows the end of a string is often rubbish, but then it was not given a value.
        let are_numbers = has_numbers(before)
            || (has_numbers(after) && (before.is_empty() || !style.may_be_unset));
        if is_utf8 && !are_numbers && (is_cut || !after.is_empty()) {
            return text(before, is_cut);
        }
        let shape = if are_numbers {
            Shape::Integer { is_signed: true }
        } else {
            Shape::Letter
        };
        let item = |byte: &u8| match byte {
            _ if style.may_be_unset && PATTERNS.contains(byte) => Value::Unset,
            &byte => scalar(byte.into(), 8, &shape),
        };
        Value::list(
            bytes
                .iter()
                .map(item)
                .chain(more(count - bytes.len() as u64))
                .collect(),
        )
    }

    /// The string that a `char *` points at, in memory whose end is not known.
    pub(super) fn read_c_string(&self, address: u64) -> Value {
        let count = self.memory.known_bytes(address).min(MAX_LETTERS);
        let bytes = (0..count).map(|offset| self.memory.byte(address + offset));
        let bytes: Vec<_> = bytes.take_while(|&it| it != 0).collect();
        text(&bytes, bytes.len() as u64 == count)
    }

    /// A region that stays as it was keeps the pointers into it.
    fn add_storage(&mut self, owner: u64, run: &Run, first_index: usize) {
        let items = run.first_item..run.memory.end;
        let role = Role::Storage(Storage {
            owner,
            generation: self.regions.generations[&owner],
            items,
            first_index,
        });
        let is_alone = |regions: &Regions| regions.overlapping(&run.memory).len() == 1;
        let keeps_end = self
            .regions
            .by_start
            .get(&run.memory.start)
            .map(|it| it.end == run.memory.end);
        let fits = keeps_end.is_some_and(|it| it || is_alone(&self.regions));
        match self
            .regions
            .by_start
            .get_mut(&run.memory.start)
            .filter(|_| fits)
        {
            Some(region) if matches!(&region.role, Role::Storage(old) if old.owner == owner && old.first_index == first_index) =>
            {
                (region.role, region.end) = (role, run.memory.end);
            }
            _ => self.insert(run.memory.clone(), role),
        }
    }

    /// For memory that has no items with places of their own.
    fn depend_on(&mut self, owner: u64, start: u64, bytes: u64) {
        if bytes > 0
            && self.memory.block_at(start).is_some()
            && self.regions.whole_at(start).is_none()
            && !(owner..owner + 32).contains(&start)
        {
            let end = start + bytes;
            self.add_storage(
                owner,
                &Run {
                    memory: start..end,
                    key: 0,
                    first_item: end,
                    count: 0,
                },
                0,
            );
        }
    }

    fn read_container(
        &mut self,
        address: u64,
        name: &Name,
        container: &Container,
    ) -> Option<Value> {
        self.generation += 1;
        self.regions.generations.insert(address, self.generation);
        let (item, style) = (container.item, Style::default());
        let bit = |memory: &Memory, start: u64, index: u64| {
            memory.byte(start + index / 8) >> (index % 8) & 1
        };
        match container.template {
            Template::String | Template::StringView => self.read_string(address, container),
            Template::Bitset => {
                let digits = (0..container.start.min(MAX_LETTERS))
                    .rev()
                    .map(|it| char::from(b'0' + bit(&self.memory, address, it)));
                let sign = (container.start > MAX_LETTERS).then_some('…');
                Some(Value::Text(
                    sign.into_iter().chain(digits).collect::<String>().into(),
                ))
            }
            Template::Optional => match self.memory.byte(address + container.start) {
                0 => Some(Value::word("nullopt")),
                1 => Some(self.read(address, item, style)),
                _ => None,
            },
            Template::Vector if matches!(self.types[item].shape, Shape::Bool) => {
                let (start, count) = containers::bits(&self.memory, container, address)?;
                let shown = count.min(MAX_ITEMS);
                self.depend_on(address, start, shown.div_ceil(8));
                let items = (0..shown).map(|it| Value::Bool(bit(&self.memory, start, it) == 1));
                Some(Value::list(items.chain(more(count - shown)).collect()))
            }
            _ => self.read_collection(address, name, container),
        }
    }

    fn read_string(&mut self, address: u64, container: &Container) -> Option<Value> {
        let size = self.types[container.item].size.max(1);
        let (start, count) = containers::letters(&self.memory, container, size, address)?;
        let shown = count
            .min(MAX_LETTERS)
            .min(self.memory.known_bytes(start) / size);
        // A view does not own its letters, so it must not take them from the string that does.
        if container.template == Template::String {
            self.depend_on(address, start, shown * size);
        } else {
            self.note_pointer(address, start, true);
        }
        if size == 1 {
            return Some(text(&self.memory.bytes(start, shown), shown < count));
        }
        let codes = (0..shown).map(|index| self.memory.number(start + index * size, size) as u32);
        let letters: String = codes
            .map(|it| char::from_u32(it).unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        Some(text(letters.as_bytes(), shown < count))
    }

    fn read_collection(
        &mut self,
        address: u64,
        name: &Name,
        container: &Container,
    ) -> Option<Value> {
        let contents = containers::contents(&self.memory, &self.types, container, address)?;
        let mut first_index = 0;
        for run in &contents.runs {
            self.add_storage(address, run, first_index);
            first_index += run.count as usize;
        }
        let (mut keys, mut items) = (Vec::new(), Vec::new());
        for run in &contents.runs {
            keys.extend(
                container
                    .key
                    .map(|key| self.read(run.key, key, Style::default())),
            );
            items.extend(self.read_items(
                run.first_item,
                container.item,
                0..run.count,
                Style::default(),
            ));
        }
        let left_out = contents.total.checked_sub(items.len() as u64)?;
        if container.key.is_none() {
            items.extend(more(left_out));
            return Some(Value::list(items));
        }
        let sign =
            (left_out > 0).then(|| (Value::word("…"), Value::word(format!("{left_out} more"))));
        Some(Value::record(
            name,
            keys.into_iter().zip(items).chain(sign).collect(),
        ))
    }

    /// For a vector that has only grown or shrunk, the first index that is new and the items from
    /// there. The earlier items are kept up to date one by one. `shown` is how many are recorded.
    pub(super) fn read_new_items(&mut self, spot: &Spot, shown: usize) -> Option<(usize, Value)> {
        let Shape::Library(container) = &self.types[spot.kind].shape else {
            return None;
        };
        let is_plain_vector = container.template == Template::Vector
            && !matches!(self.types[container.item].shape, Shape::Bool);
        let item = is_plain_vector.then_some(container.item)?;
        let contents = containers::contents(&self.memory, &self.types, container, spot.address)?;
        let run = contents.runs.first()?;
        let Role::Storage(old) = &self.regions.by_start.get(&run.first_item)?.role else {
            return None;
        };
        if old.owner != spot.address
            || self.regions.generations.get(&old.owner) != Some(&old.generation)
        {
            return None;
        }
        let from = run
            .count
            .min((old.items.end - old.items.start) / self.types[item].size.max(1))
            .min(shown as u64);
        self.add_storage(spot.address, run, 0);
        let mut items = self.read_items(run.first_item, item, from..run.count, Style::default());
        items.extend(more(contents.total - run.count));
        Some((from as usize, Value::list(items)))
    }
}
