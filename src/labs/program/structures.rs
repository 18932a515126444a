//! What a whole run shows about its objects: which types form lists or trees, and where in its list
//! each node belongs. A diagram that knows this in advance need not move a node when a link changes.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::rules::Program;
use crate::trace::{Change, Name, ObjectId, Root, Snapshot, Value};

/// Of two fields that mirror each other, one whose name holds such a word leads backwards.
const BACKWARD_WORDS: [&str; 5] = ["prev", "parent", "back", "pred", "before"];

#[derive(Debug, Default)]
pub(crate) struct Structures {
    /// By the name of the type.
    linkages: FxHashMap<Name, Linkage>,
    /// These three are by id.
    seats: Vec<Seat>,
    last_uses: Vec<usize>,
    most_items: Vec<usize>,
    /// The objects as they were at the end.
    end: Snapshot,
}

/// The fields by which objects refer to others of their own type.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Linkage {
    /// One for a list, and several for a tree.
    pub forward: Vec<Name>,
    pub backward: Option<Name>,
}

/// A node's place among all the nodes that its list ever has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seat {
    /// The list's oldest node.
    pub row: ObjectId,
    pub rank: usize,
}

struct Link {
    from: ObjectId,
    to: ObjectId,
    field: Name,
}

/// How often a field was set to a node, and how often that node pointed back by another field.
#[derive(Default)]
struct FieldUse {
    position: usize,
    links: usize,
    mirrored: usize,
}

type FieldUses = FxHashMap<Name, FieldUse>;

impl Linkage {
    fn of(uses: FieldUses) -> Self {
        let mut uses: Vec<_> = uses.into_iter().collect();
        uses.sort_by_key(|(name, it)| (it.position, Arc::clone(name)));
        let is_doubly_linked = uses.iter().all(|(_, it)| 2 * it.mirrored > it.links);
        let sounds_backward = |name: &Name| {
            let name = name.to_lowercase();
            BACKWARD_WORDS.iter().any(|word| name.contains(word))
        };
        let backward = (0..uses.len())
            .max_by_key(|&index| (sounds_backward(&uses[index].0), uses[index].1.mirrored))
            .filter(|&it| uses.len() > 1 && (is_doubly_linked || sounds_backward(&uses[it].0)))
            .map(|index| uses.remove(index).0);
        let mut forward: Vec<_> = uses.into_iter().map(|(name, _)| name).collect();
        // Keys that arrive in order make a tree that only ever uses one side.
        if matches!(&forward[..], [only] if matches!(&**only, "left" | "right")) {
            forward = vec!["left".into(), "right".into()];
        }
        Self { forward, backward }
    }

    pub(crate) fn is_tree(&self) -> bool {
        self.forward.len() > 1
    }

    pub(crate) fn has(&self, field: &str) -> bool {
        (self.forward.iter().chain(&self.backward)).any(|name| **name == *field)
    }
}

impl Structures {
    /// Reads the run up to the end of the program's current recording.
    pub(crate) fn of(program: &Program) -> Self {
        let mut found = Self::default();
        let (mut links, mut uses) = (Vec::new(), FxHashMap::default());
        let mut written = Vec::new();
        for step in program.steps_until(usize::MAX) {
            for change in step.value {
                written.extend(found.apply(change, step.step));
            }
            // Only now, because a step may refer to an object before it creates it.
            for (id, fields) in written.drain(..) {
                found.find_links(id, fields, &mut links, &mut uses);
            }
        }
        let linkages = uses.into_iter();
        found.linkages = linkages.map(|(kind, it)| (kind, Linkage::of(it))).collect();
        let mut order = Order::new(found.end.objects.len());
        for Link { from, to, field } in links {
            match found.linkage_of(&found.end, from) {
                Some(linkage) if linkage.is_tree() => {}
                Some(linkage) if linkage.backward == Some(field) => order.join(to, from),
                _ => order.join(from, to),
            }
        }
        found.seats = order.seats();
        found
    }

    /// Returns the fields of an object that may now hold new links.
    fn apply(&mut self, change: &Change, step: usize) -> Option<(ObjectId, Range<usize>)> {
        let (value, object, fields) = match change {
            Change::Object(object) => (&object.value, Some(object.id), 0..usize::MAX),
            Change::Set(place, value) => {
                let fields = match place.path[..] {
                    [] => 0..usize::MAX,
                    [field] if !value.is_plain() => field..field.saturating_add(1),
                    _ => 0..0,
                };
                (value, object_of(&place.root), fields)
            }
            Change::Splice(place, splice) => {
                let end = splice.at.saturating_add(splice.inserted.child_count());
                (&splice.inserted, object_of(&place.root), splice.at..end)
            }
            Change::Returned(value) => (value, None, 0..0),
            Change::Free(_) => {
                self.end.apply(change, step);
                return None;
            }
            _ => return None,
        };
        // Most writes are of numbers, which link nothing.
        if object.is_some() && (value.number().is_none() || change.written().is_none()) {
            self.end.apply(change, step);
            self.last_uses.resize(self.end.objects.len(), step);
        }
        self.most_items.resize(self.last_uses.len(), 0);
        if let Some(most) = object.and_then(|id| self.most_items.get_mut(id)) {
            let written = change.written().and_then(|it| it.path.first());
            let length = written.map_or(value.child_count(), |index| index.saturating_add(1));
            *most = length.max(*most);
        }
        let mut note_use = |id: ObjectId| {
            if let Some(last) = self.last_uses.get_mut(id) {
                *last = step;
            }
        };
        value.for_each_object(&mut note_use);
        note_use(object?);
        object.filter(|_| !fields.is_empty()).map(|id| (id, fields))
    }

    fn find_links(
        &self,
        from: ObjectId,
        fields: Range<usize>,
        links: &mut Vec<Link>,
        uses: &mut FxHashMap<Name, FieldUses>,
    ) {
        let record_of = |id| self.end.objects.get(id)?.value.as_record();
        let Some(record) = record_of(from) else {
            return;
        };
        let written = record.fields.iter().enumerate();
        for (position, field) in written.take(fields.end).skip(fields.start) {
            let (Value::Text(field), &Value::Ref(to)) = (&field.0, &field.1) else {
                continue;
            };
            let Some(other) = record_of(to).filter(|it| it.kind == record.kind && !it.is_map())
            else {
                continue;
            };
            let uses = uses.entry(Arc::clone(&record.kind)).or_default();
            let mut answers = other.fields.iter().filter(|it| it.1 == Value::Ref(from));
            let answer = answers.find_map(|(key, _)| key.text().filter(|&it| it != &**field));
            if let Some(answer) = answer.and_then(|it| uses.get_mut(it)) {
                answer.mirrored += 1;
            }
            let own = uses.entry(Arc::clone(field)).or_default();
            own.position = position;
            own.links += 1;
            own.mirrored += usize::from(answer.is_some());
            let field = Arc::clone(field);
            links.push(Link { from, to, field });
        }
    }

    pub(crate) fn linkage_of(&self, snapshot: &Snapshot, id: ObjectId) -> Option<&Linkage> {
        let record = snapshot.objects.get(id)?.value.as_record()?;
        self.linkages.get(&record.kind)
    }

    pub(crate) fn seat(&self, id: ObjectId) -> Seat {
        let alone = Seat { row: id, rank: 0 };
        self.seats.get(id).copied().unwrap_or(alone)
    }

    /// At least this many items are in the list at some time.
    pub(crate) fn most_items(&self, id: ObjectId) -> usize {
        self.most_items.get(id).copied().unwrap_or(0)
    }

    /// The objects that are stored somewhere, or written to, after this step.
    pub(super) fn used_after(&self, step: usize) -> impl Iterator<Item = ObjectId> {
        let uses = self.last_uses.iter().enumerate();
        uses.filter_map(move |(id, &last)| (last > step).then_some(id))
    }

    pub(super) fn never_freed(&self) -> impl Iterator<Item = ObjectId> {
        let objects = self.end.objects.iter().enumerate();
        objects.filter_map(|(id, object)| (!object.is_freed).then_some(id))
    }
}

fn object_of(root: &Root) -> Option<ObjectId> {
    match *root {
        Root::Object(id) => Some(id),
        Root::Variable(..) => None,
    }
}

/// Chains of nodes. A node joins a chain with its first link, and never moves after that.
struct Order {
    before: Vec<Option<ObjectId>>,
    after: Vec<Option<ObjectId>>,
    /// For the first and the last node of a chain, the other one.
    other_end: Vec<ObjectId>,
}

impl Order {
    fn new(count: usize) -> Self {
        Self {
            before: vec![None; count],
            after: vec![None; count],
            other_end: (0..count).collect(),
        }
    }

    fn join(&mut self, from: ObjectId, to: ObjectId) {
        let is_alone = |id: ObjectId| self.before[id].is_none() && self.after[id].is_none();
        match (self.after[from], self.before[to]) {
            (None, None) if self.other_end[from] != to => {
                let (first, last) = (self.other_end[from], self.other_end[to]);
                (self.other_end[first], self.other_end[last]) = (last, first);
                self.link(&[from, to]);
            }
            (Some(next), _) if is_alone(to) => self.link(&[from, to, next]),
            (_, Some(previous)) if is_alone(from) => self.link(&[previous, from, to]),
            _ => {}
        }
    }

    fn link(&mut self, nodes: &[ObjectId]) {
        for pair in nodes.windows(2) {
            self.after[pair[0]] = Some(pair[1]);
            self.before[pair[1]] = Some(pair[0]);
        }
    }

    fn seats(&self) -> Vec<Seat> {
        let mut seats = vec![Seat::default(); self.before.len()];
        for first in (0..seats.len()).filter(|&id| self.before[id].is_none()) {
            let chain = || std::iter::successors(Some(first), |&id| self.after[id]);
            let row = chain().min().unwrap_or(first);
            for (rank, id) in chain().enumerate() {
                seats[id] = Seat { row, rank };
            }
        }
        seats
    }
}
