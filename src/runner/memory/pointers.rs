//! Finds what a pointer points at. A heap block becomes an object when a pointer gives it a type.

use std::sync::Arc;

use super::containers::MAX_ITEMS;
use super::objects::Objects;
use super::regions::{Role, Spot, Style};
use super::types::{Shape, TypeId};
use crate::trace::value::{DANGLING, Link, Shown};
use crate::trace::{Place, Root, Value};

pub(super) fn link(place: Place, shown: Shown) -> Value {
    match place.root {
        Root::Object(id) if shown == Shown::Target && place.path.is_empty() => Value::Ref(id),
        _ => Value::Link(Arc::new(Link { place, shown })),
    }
}

impl Objects {
    /// `holder` is the pointer's own address, unless it is in a register.
    pub(super) fn read_pointer(
        &mut self,
        holder: Option<u64>,
        target: u64,
        to: TypeId,
        is_reference: bool,
        style: Style,
    ) -> Value {
        if target == 0 {
            return Value::Nothing;
        }
        if let Some(holder) = holder {
            if self.dangling.get(&holder) == Some(&target) && self.memory.block_at(target).is_none()
            {
                return Value::word(DANGLING);
            }
            self.dangling.remove(&holder);
        }
        let is_string = !is_reference && self.types.is_text(to);
        if let Some(mut end) = self
            .array_that_ends_at(target, to)
            .filter(|_| !is_reference)
        {
            if let Some(holder) = holder {
                self.note_pointer(holder, target - 1, false);
            }
            if let Some(index) = end.path.last_mut() {
                *index += 1;
            }
            let shown = if style.is_indexed {
                Shown::Rest
            } else {
                Shown::Copy(Value::word("past the end"))
            };
            return link(end, shown);
        }
        // A pointer to rows of unknown length can be followed only into an array that is known.
        let is_known = match self.types[to].size {
            0 => self
                .regions
                .whole_at(target)
                .is_some_and(|(_, it)| !it.is_temporary),
            size => self.memory.known_bytes(target) >= size.min(8),
        };
        if !is_known || matches!(self.types[to].shape, Shape::Opaque) {
            let is_named = is_reference || self.types[to].name.as_ref() == "function";
            return Value::word(if is_named {
                &self.types[to].name
            } else {
                "pointer"
            });
        }
        if self.regions.at(target).is_none() && self.memory.constant_at(target).is_some() {
            return if is_string {
                self.read_c_string(target)
            } else {
                self.read(target, to, Style::default())
            };
        }
        let spot = self.find_or_add(target, to, is_string);
        let is_exact = spot
            .as_ref()
            .is_some_and(|it| it.is_exactly(target, to, &self.types));
        if let Some(holder) = holder {
            self.note_pointer(holder, target, !is_exact);
        }
        match spot {
            Some(spot) if is_exact => {
                let starts_block = self
                    .memory
                    .block_at(target)
                    .is_some_and(|it| it.start == target)
                    && spot.place.path == [0];
                let shown = match self.types[to].shape {
                    _ if is_reference => Shown::Target,
                    _ if spot.is_item && (style.is_indexed || starts_block) => Shown::Rest,
                    Shape::Struct(_) | Shape::Library(_) => Shown::Target,
                    _ => Shown::Pointee,
                };
                link(spot.place, shown)
            }
            _ => {
                let copy = match spot
                    .as_ref()
                    .map(|it| (it.address, &self.types[it.kind].shape))
                {
                    Some((start, &Shape::Array { count, .. })) if is_string => {
                        let style = spot.as_ref().map_or(style, |it| it.style);
                        self.read_letters(target, count.saturating_sub(target - start), style)
                    }
                    _ if is_string => self.read_c_string(target),
                    _ => self.read(target, to, Style::default()),
                };
                match spot {
                    Some(spot) => link(spot.place, Shown::Copy(copy)),
                    None => copy,
                }
            }
        }
    }

    pub(super) fn note_pointer(&mut self, holder: u64, target: u64, shows_copy: bool) {
        let start = self.regions.at(target).map(|(start, _)| start);
        let Some(region) = start.and_then(|it| self.regions.by_start.get_mut(&it)) else {
            return;
        };
        for list in [
            Some(&mut region.pointers),
            shows_copy.then_some(&mut region.copiers),
        ]
        .into_iter()
        .flatten()
        {
            // A pointer is noted each time that it is read, so make room by dropping the repeats.
            if list.len() == list.capacity() {
                list.sort_unstable();
                list.dedup();
                list.reserve(list.len());
            }
            if list.last() != Some(&holder) {
                list.push(holder);
            }
        }
    }

    /// The place of an array's last item, if this address is just after it and has no such item.
    fn array_that_ends_at(&self, address: u64, item: TypeId) -> Option<Place> {
        // With no sanitizer, there is no gap between an array and the next variable.
        let is_taken = || {
            self.regions.at(address).is_some_and(|(_, region)| {
                let found = self.regions.locate(&self.types, address, Some(item));
                let fits =
                    found.is_ok_and(|it| it.address == address && self.types.is_a(it.kind, item));
                let is_lasting = matches!(&region.role, Role::Whole(it) if !it.is_temporary);
                fits || !is_lasting || self.types.is_text(item)
            })
        };
        let last = address
            .checked_sub(self.types[item].size)
            .filter(|_| !is_taken())?;
        let spot = self.regions.locate(&self.types, last, Some(item)).ok()?;
        let is_last = spot.is_item && spot.is_exactly(last, item, &self.types);
        let is_whole = spot
            .place
            .path
            .last()
            .is_some_and(|&index| (index as u64) < MAX_ITEMS - 1);
        // A vector constructs its next item there before it grows, and `this` then points at it.
        let is_being_built = self.memory.block_at(address).is_some() && self.types.is_object(item);
        (is_last
            && is_whole
            && !is_being_built
            && !self.unfinished.iter().any(|it| it.0 == address))
        .then_some(spot.place)
    }

    fn find_or_add(&mut self, target: u64, to: TypeId, is_string: bool) -> Option<Spot> {
        let found = self.regions.locate(&self.types, target, Some(to));
        let fits = found
            .as_ref()
            .is_ok_and(|it| is_string || it.is_exactly(target, to, &self.types));
        // The memory of a temporary is used again for the next, with no sign of that.
        let is_outdated = !fits
            && self.memory.stack.contains(&target)
            && self
                .regions
                .whole_at(target)
                .is_some_and(|(_, it)| it.is_temporary);
        if self.regions.at(target).is_some() && !is_outdated {
            return found.ok();
        }
        let style = Style {
            is_indexed: false,
            may_be_unset: self.symbols.marks_unset,
        };
        let covers = |&&(start, kind): &&(u64, TypeId)| {
            (start..start.saturating_add(self.types[kind].size)).contains(&target)
        };
        let block = self
            .memory
            .block_at(target)
            .filter(|it| self.regions.overlapping(it).is_empty());
        if let Some(&(start, kind)) = self.unfinished.iter().find(covers).filter(|_| !is_outdated) {
            self.add_object(start, kind, style, true);
        } else if let Some(block) = block {
            let (size, kind) = (self.types[to].size, self.real_class(target, to));
            // A block may start with something else, such as the counts of a shared pointer.
            let start = if is_string { block.start } else { target };
            let count = (block.end - start) / size;
            let is_array = kind == to
                && (is_string || (count > 1 && (block.end - start).is_multiple_of(size)));
            let kind = if is_array {
                self.array_type(to, count)
            } else {
                kind
            };
            // Rows that a pointer leads to are used as arrays, whatever they are called.
            self.add_object(
                start,
                kind,
                Style {
                    is_indexed: is_array,
                    ..style
                },
                false,
            );
        } else if is_string {
            return None;
        } else {
            self.add_object(target, to, style, true);
        }
        self.regions.locate(&self.types, target, Some(to)).ok()
    }

    fn array_type(&mut self, item: TypeId, count: u64) -> TypeId {
        *self
            .arrays
            .entry((item, count))
            .or_insert_with(|| self.types.array_of(item, count))
    }

    /// The class of an object that a pointer to its base class points at.
    fn real_class(&self, address: u64, base: TypeId) -> TypeId {
        let table = self.memory.word(address).wrapping_sub(self.memory.bias);
        let mut classes = self.symbols.vtables.iter();
        let class =
            classes.find(|(range, class)| range.contains(&table) && self.types.is_a(*class, base));
        class
            .map(|it| it.1)
            .filter(|&it| self.types[it].name != self.types[base].name)
            .unwrap_or(base)
    }
}
