//! Reads the value of a type at an address.

use std::ops::Range;
use std::sync::Arc;

use super::bytes::Memory;
use super::containers::{self, MAX_ITEMS, Run};
use super::objects::Objects;
use super::regions::{Regions, Role, Spot, Storage, Style};
use super::scalars::{PATTERNS, is_pattern, scalar, wide};
use super::types::{Container, Field, Shape, Template, TypeId};
use crate::trace::{Name, Value};

const MAX_LETTERS: u64 = 1_000;
const MAX_DEPTH: usize = 24;

fn more(count: u64) -> Option<Value> {
    (count > 0).then(|| Value::word(format!("… {count} more")))
}

fn collection(
    name: &Name,
    keys: Option<Vec<Value>>,
    mut items: Vec<Value>,
    left_out: u64,
) -> Value {
    let Some(keys) = keys else {
        items.extend(more(left_out));
        return Value::list(items);
    };
    let sign = (left_out > 0).then(|| (Value::word("…"), Value::word(format!("{left_out} more"))));
    Value::record(name, keys.into_iter().zip(items).chain(sign).collect())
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
        Some(collection(
            name,
            container.key.map(|_| keys),
            items,
            left_out,
        ))
    }

    /// For a long tree in which only the size has changed, the sign of how many items are left out.
    fn read_new_size(
        &self,
        spot: &Spot,
        container: &Container,
        shown: usize,
    ) -> Option<(usize, Value)> {
        let (first_node, total) =
            containers::first_node_and_size(&self.memory, container, spot.address);
        let is_same = self
            .regions
            .storage_of(spot.address, first_node)?
            .first_index
            == 0;
        let left_out = total
            .checked_sub(MAX_ITEMS)
            .filter(|_| is_same && shown as u64 > MAX_ITEMS)?;
        let tail = collection(
            &self.types[spot.kind].name,
            container.key.map(|_| Vec::new()),
            Vec::new(),
            left_out,
        );
        Some((MAX_ITEMS as usize, tail))
    }

    /// For a vector that has only grown or shrunk, the first index that is new and the items from
    /// there. The earlier items are kept up to date one by one. `shown` is how many are recorded.
    pub(super) fn read_new_items(&mut self, spot: &Spot, shown: usize) -> Option<(usize, Value)> {
        let Shape::Library(container) = &self.types[spot.kind].shape else {
            return None;
        };
        if container.template == Template::Tree {
            return self.read_new_size(spot, container, shown);
        }
        let is_plain_vector = container.template == Template::Vector
            && !matches!(self.types[container.item].shape, Shape::Bool);
        let item = is_plain_vector.then_some(container.item)?;
        let contents = containers::contents(&self.memory, &self.types, container, spot.address)?;
        let run = contents.runs.first()?;
        let old = self.regions.storage_of(spot.address, run.first_item)?;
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
