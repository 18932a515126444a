//! Keeps the recorded variables and objects in step with the memory that they stand for.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bytes::Memory;
use super::regions::{Region, Regions, Role, Spot, Style, Whole};
use super::symbols::Symbols;
use super::types::{TypeId, Types};
use crate::runner::encoder::TraceEncoder;
use crate::trace::{Change, ObjectId, Place, Root, Value};

pub(super) struct Objects {
    pub symbols: Arc<Symbols>,
    /// The symbols' types, and the arrays whose lengths have turned out since.
    pub types: Types,
    pub arrays: FxHashMap<(TypeId, u64), TypeId>,
    pub memory: Memory,
    pub regions: Regions,
    pub next_id: ObjectId,
    /// These wait until all the new variables have regions, because one may point at another.
    unread: VecDeque<Unread>,
    /// By its own address, each pointer whose target has ended, with that target's address.
    pub dangling: BTreeMap<u64, u64>,
    /// The variables whose declarations are running, which only a pointer can reveal yet.
    pub unfinished: Vec<(u64, TypeId)>,
    pub generation: u64,
    /// How many values are being read inside one another.
    pub depth: usize,
}

enum Unread {
    /// With its address.
    Whole(u64, Whole),
    /// A variable that only names something else.
    Name(Place, Value),
    Freed(ObjectId),
}

impl Objects {
    pub(super) fn new(symbols: &Arc<Symbols>) -> Self {
        let mut memory = Memory::default();
        memory.constants = Arc::clone(&symbols.constants);
        Self {
            symbols: Arc::clone(symbols),
            types: symbols.types.clone(),
            arrays: FxHashMap::default(),
            memory,
            regions: Regions::default(),
            next_id: 0,
            unread: VecDeque::new(),
            dangling: BTreeMap::new(),
            unfinished: Vec::new(),
            generation: 0,
            depth: 0,
        }
    }

    pub(super) fn read_again(&mut self, address: u64) {
        self.memory.changed.push(address..address.saturating_add(1));
    }

    /// If its life has ended, the pointers to it dangle. Otherwise they look for their target anew.
    pub(super) fn remove(&mut self, start: u64, has_ended: bool) {
        let Some(region) = self.regions.by_start.remove(&start) else {
            return;
        };
        if let Role::Whole(whole) = &region.role
            && let Root::Object(id) = whole.root
        {
            self.unread.push_back(Unread::Freed(id));
        }
        if let Role::Storage(storage) = &region.role
            && has_ended
            && self.regions.is_current(storage)
        {
            self.regions.generations.remove(&storage.owner);
            self.read_again(storage.owner);
        }
        for pointer in region.pointers {
            let target = self.memory.word(pointer);
            if (start..=region.end).contains(&target) {
                self.dangling.extend(has_ended.then_some((pointer, target)));
                self.read_again(pointer);
            }
        }
    }

    pub(super) fn remove_all(&mut self, range: &Range<u64>, has_ended: bool) {
        for start in self.regions.overlapping(range) {
            self.remove(start, has_ended);
        }
        // These pointers have ended themselves.
        while let Some((&pointer, _)) = self
            .dangling
            .range(range.clone())
            .next()
            .filter(|_| has_ended)
        {
            self.dangling.remove(&pointer);
        }
    }

    pub(super) fn insert(&mut self, range: Range<u64>, role: Role) {
        self.remove_all(&range, false);
        let region = Region {
            end: range.end,
            role,
            pointers: Vec::new(),
            copiers: Vec::new(),
        };
        self.regions.by_start.insert(range.start, region);
    }

    pub(super) fn add_whole(&mut self, address: u64, whole: Whole) {
        let end = address.saturating_add(self.types[whole.kind].size.max(1));
        self.unread.push_back(Unread::Whole(address, whole.clone()));
        self.insert(address..end, Role::Whole(whole));
    }

    pub(super) fn add_object(
        &mut self,
        address: u64,
        kind: TypeId,
        style: Style,
        is_temporary: bool,
    ) -> ObjectId {
        let root = Root::Object(self.next_id);
        self.add_whole(
            address,
            Whole {
                root,
                kind,
                style,
                is_temporary,
                is_destroyed: false,
                is_unset: false,
            },
        );
        self.next_id += 1;
        self.next_id - 1
    }

    pub(super) fn add_name(&mut self, variable: Place, value: Value) {
        self.unread.push_back(Unread::Name(variable, value));
    }

    /// Records all that is new or has changed.
    pub(super) fn update(&mut self, encoder: &mut TraceEncoder) {
        // Reading a container can move what other pointers point at, but that soon comes to rest.
        for _ in 0..4 {
            self.read_unread(encoder);
            if self.memory.changed.is_empty() {
                return;
            }
            let mut done = FxHashSet::default();
            for range in std::mem::take(&mut self.memory.changed) {
                self.update_range(&range, &mut done, encoder);
            }
        }
        self.read_unread(encoder);
    }

    fn read_unread(&mut self, encoder: &mut TraceEncoder) {
        while let Some(unread) = self.unread.pop_front() {
            let (address, whole) = match unread {
                Unread::Whole(address, whole) => (address, whole),
                Unread::Name(variable, value) => {
                    encoder.set(variable, value);
                    continue;
                }
                Unread::Freed(id) => {
                    encoder.add(Change::Free(id));
                    continue;
                }
            };
            let value = if whole.is_unset {
                Value::Unset
            } else {
                self.read(address, whole.kind, whole.style)
            };
            match whole.root {
                Root::Object(id) => {
                    encoder.create(id, Arc::clone(&self.types[whole.kind].name), value);
                }
                variable @ Root::Variable(..) => encoder.set(variable.into(), value),
            }
        }
    }

    fn update_range(
        &mut self,
        range: &Range<u64>,
        done: &mut FxHashSet<(u64, bool)>,
        encoder: &mut TraceEncoder,
    ) {
        let mut address = range.start;
        while address < range.end {
            if let Some((_, region)) = self
                .regions
                .at(address)
                .filter(|(_, it)| !it.copiers.is_empty())
            {
                let copiers = region
                    .copiers
                    .iter()
                    .filter(|&&it| !done.contains(&(it, true)));
                self.memory.changed.extend(copiers.map(|&it| it..it + 1));
            }
            let next = match self.regions.locate(&self.types, address, None) {
                Ok(spot) => {
                    let own = spot.address..spot.address.saturating_add(self.types[spot.kind].size);
                    let is_direct = own.contains(&address);
                    if done.insert((spot.address, is_direct)) {
                        self.update_spot(spot, is_direct, encoder);
                    }
                    if is_direct {
                        own.end
                    } else {
                        (address | 7).saturating_add(1)
                    }
                }
                Err(next) => next,
            };
            address = next.max(address + 1);
        }
    }

    /// `is_direct` is false if the change was in memory that the value only refers to.
    fn update_spot(&mut self, spot: Spot, is_direct: bool, encoder: &mut TraceEncoder) {
        if self
            .regions
            .whole_at(spot.region)
            .is_some_and(|(_, it)| it.is_unset)
        {
            return;
        }
        let shown = encoder.snapshot.stored(&spot.place).map(Value::child_count);
        match shown
            .filter(|_| is_direct)
            .and_then(|it| self.read_new_items(&spot, it))
        {
            Some((from, tail)) => encoder.set_tail(spot.place, from, tail),
            None => encoder.set(spot.place, self.read(spot.address, spot.kind, spot.style)),
        }
    }
}
