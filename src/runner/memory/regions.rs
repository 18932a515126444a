//! Says which value an address belongs to.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::containers::MAX_ITEMS;
use super::types::{Shape, TypeId, Types};
use crate::trace::{Place, Root};

/// Containers in containers may go this deep.
const MAX_OWNERS: usize = 30;

/// A range of memory that is being shown. No two overlap.
pub(super) struct Region {
    pub end: u64,
    pub role: Role,
    /// The addresses of the pointers that point into it.
    pub pointers: Vec<u64>,
    /// Those of them that show a copy of its contents.
    pub copiers: Vec<u64>,
}

pub(super) enum Role {
    Whole(Whole),
    Storage(Storage),
}

/// A variable or an object.
#[derive(Clone)]
pub(super) struct Whole {
    pub root: Root,
    pub kind: TypeId,
    pub style: Style,
    /// Whether it is known only because something points at it.
    pub is_temporary: bool,
    /// Its destructor has run, so it keeps its last value.
    pub is_destroyed: bool,
    /// For a plain variable that has had no value yet.
    pub is_unset: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    /// Whether the source uses this pointer as an array.
    pub is_indexed: bool,
    /// Whether the fill pattern in it stands for no value.
    pub may_be_unset: bool,
}

/// Memory in which a container keeps its contents.
#[derive(Clone)]
pub(super) struct Storage {
    /// The container's address.
    pub owner: u64,
    /// It is out of date unless this is the owner's latest.
    pub generation: u64,
    /// A change to the rest of the region counts as a change to the owner.
    pub items: Range<u64>,
    pub first_index: usize,
}

/// A value that has a place of its own.
pub(super) struct Spot {
    pub address: u64,
    pub kind: TypeId,
    pub place: Place,
    pub style: Style,
    pub is_item: bool,
    /// The start of the region that it was found through.
    pub region: u64,
}

impl Spot {
    /// Whether a pointer of this type, to this address, means the whole value and nothing else.
    pub(super) fn is_exactly(&self, address: u64, kind: TypeId, types: &Types) -> bool {
        self.address == address && types.is_a(self.kind, kind)
    }
}

#[derive(Default)]
pub(super) struct Regions {
    pub by_start: BTreeMap<u64, Region>,
    pub generations: FxHashMap<u64, u64>,
}

impl Regions {
    pub(super) fn at(&self, address: u64) -> Option<(u64, &Region)> {
        let (&start, region) = self.by_start.range(..=address).next_back()?;
        (address < region.end).then_some((start, region))
    }

    pub(super) fn whole_at(&mut self, address: u64) -> Option<(u64, &mut Whole)> {
        match self.by_start.range_mut(..=address).next_back()? {
            (
                &start,
                Region {
                    end,
                    role: Role::Whole(whole),
                    ..
                },
            ) if address < *end => Some((start, whole)),
            _ => None,
        }
    }

    pub(super) fn is_current(&self, storage: &Storage) -> bool {
        self.generations.get(&storage.owner) == Some(&storage.generation)
    }

    /// The current storage of this owner that starts at an address.
    pub(super) fn storage_of(&self, owner: u64, start: u64) -> Option<&Storage> {
        match &self.by_start.get(&start)?.role {
            Role::Storage(storage) if storage.owner == owner && self.is_current(storage) => {
                Some(storage)
            }
            _ => None,
        }
    }

    /// The starts of the regions that overlap this range.
    pub(super) fn overlapping(&self, range: &Range<u64>) -> Vec<u64> {
        let before_end = self.by_start.range(..range.end).rev();
        before_end
            .take_while(|(_, it)| it.end > range.start)
            .map(|(&start, _)| start)
            .collect()
    }

    /// Finds the value of type `wanted` at an address. If there is none, or none is wanted, finds the
    /// smallest value around the address. The error is the next address that may belong to one.
    pub(super) fn locate(
        &self,
        types: &Types,
        address: u64,
        wanted: Option<TypeId>,
    ) -> Result<Spot, u64> {
        self.locate_within(types, address, wanted, MAX_OWNERS)
    }

    fn locate_within(
        &self,
        types: &Types,
        address: u64,
        wanted: Option<TypeId>,
        owners: usize,
    ) -> Result<Spot, u64> {
        let Some((start, region)) = self.at(address) else {
            return Err(self
                .by_start
                .range(address..)
                .next()
                .map_or(u64::MAX, |(&start, _)| start));
        };
        let mut spot = match &region.role {
            Role::Whole(whole) if whole.is_destroyed => return Err(region.end),
            Role::Whole(whole) => Spot {
                address: start,
                kind: whole.kind,
                place: whole.root.clone().into(),
                style: whole.style,
                is_item: false,
                region: start,
            },
            Role::Storage(storage) => {
                let is_current = owners > 0 && self.is_current(storage);
                let owner = is_current.then(|| {
                    self.locate_within(types, storage.owner, None, owners - 1)
                        .ok()
                });
                let mut spot = Spot {
                    region: start,
                    ..owner.flatten().ok_or(region.end)?
                };
                match &types[spot.kind].shape {
                    Shape::Library(container)
                        if spot.address == storage.owner && storage.items.contains(&address) =>
                    {
                        let size = types[container.item].size.max(1);
                        let index = (address - storage.items.start) / size;
                        spot.place.path.push(storage.first_index + index as usize);
                        (spot.address, spot.kind) =
                            (storage.items.start + index * size, container.item);
                        (spot.is_item, spot.style) = (container.key.is_none(), Style::default());
                        spot
                    }
                    Shape::Library(_) => return Ok(spot),
                    _ => return Err(region.end),
                }
            }
        };
        while !(spot.address == address && wanted.is_some_and(|it| types.is_a(spot.kind, it))) {
            if !descend(types, &mut spot, address)? {
                break;
            }
        }
        Ok(spot)
    }
}

/// Moves to the part that has the address. Returns false if the value has no parts.
fn descend(types: &Types, spot: &mut Spot, address: u64) -> Result<bool, u64> {
    let (offset, whole) = (address - spot.address, &types[spot.kind]);
    let covers = |start: u64, kind: TypeId| (start..start + types[kind].size).contains(&offset);
    let (offset, kind, index) = match whole.shape {
        Shape::Array { item, .. } if !types.is_text(item) => {
            let size = types[item].size.max(1);
            if offset / size >= MAX_ITEMS {
                return Err(spot.address.saturating_add(whole.size));
            }
            (offset / size * size, item, Some((offset / size) as usize))
        }
        Shape::Struct(ref parts) if !parts.is_packed => {
            let index = parts
                .fields
                .iter()
                .position(|it| covers(it.offset, it.kind));
            let field = &parts.fields[index.ok_or(address + 1)?];
            spot.style.is_indexed = field.is_indexed;
            (field.offset, field.kind, index)
        }
        Shape::Wrapper { offset, inner } if covers(offset, inner) => (offset, inner, None),
        Shape::Wrapper { .. } => return Err(address + 1),
        _ => return Ok(false),
    };
    spot.is_item = matches!(whole.shape, Shape::Array { .. }) || (index.is_none() && spot.is_item);
    (spot.address, spot.kind) = (spot.address + offset, kind);
    spot.place.path.extend(index);
    Ok(true)
}
