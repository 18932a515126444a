//! Follows references: from a variable to the objects that it reaches, and back to a name.
//!
//! A *route* is a [`Place`] whose path may pass through references, as `head.next.value` does.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::place::{ObjectId, Place, Root};
use super::snapshot::Snapshot;
use super::value::{Shown, Value};

/// A pointer may point at a pointer, and in a damaged recording at itself.
const MAX_HOPS: usize = 8;
/// Limits on writing out one value with all that it refers to.
const MAX_EXPANDED_VALUES: usize = 10_000;
const MAX_EXPANDED_DEPTH: usize = 24;
/// The search for an object's name gives up after this many values.
const MAX_SEARCHED: usize = 5_000;

/// What a reference leads to.
pub(crate) struct Target<'a> {
    pub place: Place,
    pub value: &'a Value,
    /// A pointer into an array sees its items from this one on.
    pub first: usize,
}

impl<'a> Target<'a> {
    /// Each child with its index, as the reference sees them.
    pub(crate) fn children(&self) -> impl Iterator<Item = (usize, &'a Value)> + use<'a> {
        let (value, first) = (self.value, self.first);
        (first..value.child_count()).filter_map(move |it| Some((it - first, value.child(it)?)))
    }
}

impl Value {
    /// The variable or object that it refers to, or points at or into.
    pub(crate) fn referent(&self) -> Option<Root> {
        match self {
            &Self::Ref(id) => Some(Root::Object(id)),
            Self::Link(link) => Some(link.place.root.clone()),
            _ => None,
        }
    }

    /// Visits each object that this value or one of its parts refers to directly.
    pub(crate) fn for_each_object(&self, visit: &mut impl FnMut(ObjectId)) {
        match self {
            Self::List(items) => items.iter().for_each(|item| item.for_each_object(visit)),
            Self::Record(record) => {
                for (key, value) in &record.fields {
                    key.for_each_object(visit);
                    value.for_each_object(visit);
                }
            }
            _ => {
                if let Some(Root::Object(id)) = self.referent() {
                    visit(id);
                }
            }
        }
    }
}

impl Snapshot {
    /// Follows one reference. Returns `None` for any other value.
    pub(super) fn hop<'a>(&'a self, value: &'a Value) -> Option<Target<'a>> {
        let (place, first) = match value {
            &Value::Ref(id) => (Place::object(id), 0),
            Value::Link(link) => {
                let mut place = link.place.clone();
                let first = match &link.shown {
                    Shown::Copy(value) => {
                        return Some(Target {
                            place,
                            value,
                            first: 0,
                        });
                    }
                    Shown::Rest => place.path.pop()?,
                    Shown::Target | Shown::Itself | Shown::Pointee => 0,
                };
                (place, first)
            }
            _ => return None,
        };
        let value = self.stored(&place).unwrap_or(&Value::Unset);
        Some(Target {
            place,
            value,
            first,
        })
    }

    /// Follows references from `value`, which is stored at `place`, until they end.
    pub(crate) fn follow<'a>(&'a self, place: Place, value: &'a Value) -> Target<'a> {
        let mut target = Target {
            place,
            value,
            first: 0,
        };
        for _ in 0..MAX_HOPS {
            let Some(next) = self.hop(target.value) else {
                break;
            };
            target = next;
        }
        target
    }

    pub(crate) fn follow_child<'a>(&'a self, of: &Target<'a>, index: usize) -> Option<Target<'a>> {
        let index = index.checked_add(of.first)?;
        Some(self.follow(of.place.child(index), of.value.child(index)?))
    }

    pub(crate) fn follow_route(&self, route: &Place) -> Option<Target<'_>> {
        let start = self.follow(route.root.clone().into(), &self.slot(&route.root)?.value);
        (route.path.iter()).try_fold(start, |target, &index| self.follow_child(&target, index))
    }

    /// The place that holds the last reference or value on a route.
    pub(crate) fn end_of_route(&self, route: &Place) -> Option<Place> {
        let mut parent = route.clone();
        let Some(index) = parent.path.pop() else {
            return Some(parent);
        };
        let parent = self.follow_route(&parent)?;
        Some(parent.place.child(parent.first.checked_add(index)?))
    }

    pub(crate) fn value_at(&self, route: &Place) -> Option<&Value> {
        Some(self.follow_route(route)?.value)
    }

    /// The suffix that names a child, such as `[3]` or `.score`.
    fn suffix_of(&self, parent: &Target<'_>, index: usize) -> String {
        match parent.value.key(index) {
            Some(key) => format!(".{}", self.expanded(key).label()),
            None => format!("[{index}]"),
        }
    }

    /// An expression that names a route, such as `players[1].score`.
    pub(crate) fn full_name(&self, route: &Place) -> String {
        let from_variable = self.route_to(route);
        let route = from_variable.as_ref().unwrap_or(route);
        let mut expression = match &route.root {
            Root::Variable(_, name) => name.to_string(),
            Root::Object(_) => format!("({})", self.slot(&route.root).map_or("", |it| &it.name)),
        };
        let mut target = self.follow_route(&route.root.clone().into());
        for &index in &route.path {
            expression.extend(target.as_ref().map(|it| self.suffix_of(it, index)));
            target = target.and_then(|it| self.follow_child(&it, index));
        }
        expression
    }

    /// Looks up a label such as `players[1].score`, starting from the innermost scope.
    pub(crate) fn value_named(&self, expression: &str) -> Option<&Value> {
        self.scopes().find_map(|scope| {
            self.variables(scope).iter().find_map(|slot| {
                let rest = expression.strip_prefix(&*slot.name)?;
                let start = self.follow(Place::variable(scope, &slot.name), &slot.value);
                self.part_labelled(&start, rest)
            })
        })
    }

    /// Follows the remaining part of a label, such as `[1].score`.
    fn part_labelled<'a>(&'a self, target: &Target<'a>, rest: &str) -> Option<&'a Value> {
        let descend = |index, rest| self.part_labelled(&self.follow_child(target, index)?, rest);
        match target.value {
            _ if rest.is_empty() => Some(target.value),
            Value::List(_) => {
                let (index, rest) = rest.strip_prefix('[')?.split_once(']')?;
                descend(index.parse().ok()?, rest)
            }
            _ => (0..target.value.child_count()).find_map(|index| {
                descend(index, rest.strip_prefix(&self.suffix_of(target, index))?)
            }),
        }
    }

    /// The shortest route from any variable to a place in an object.
    fn route_to(&self, place: &Place) -> Option<Place> {
        let variables = self.scopes().flat_map(|scope| {
            (self.variables(scope).iter()).map(move |slot| Place::variable(scope, &slot.name))
        });
        matches!(place.root, Root::Object(_)).then(|| self.route_from(variables, place))?
    }

    /// The shortest route to a place from one of these variables.
    pub(crate) fn route_from(
        &self,
        variables: impl Iterator<Item = Place>,
        place: &Place,
    ) -> Option<Place> {
        let mut variables = variables.filter_map(|it| Some((self.follow_route(&it)?, it)));
        let (mut queue, mut seen) = (VecDeque::new(), FxHashSet::default());
        let mut searched = 0;
        while let Some((target, mut route)) = variables.next().or_else(|| queue.pop_front()) {
            if target.place.root == place.root
                && let Some(rest) = place.path.strip_prefix(&target.place.path[..])
                && rest.first().is_none_or(|&index| index >= target.first)
            {
                route
                    .path
                    .extend(rest.first().map(|index| index - target.first));
                route.path.extend(rest.iter().skip(1));
                return Some(route);
            }
            if searched < MAX_SEARCHED && seen.insert(target.place.clone()) {
                searched += target.value.child_count();
                for (index, _) in target.children().filter(|(_, it)| !it.is_plain()) {
                    let child = self.follow_child(&target, index);
                    queue.extend(child.map(|child| (child, route.child(index))));
                }
            }
        }
        None
    }

    /// A copy of the value in which each reference is replaced by what it leads to.
    pub(crate) fn expanded(&self, value: &Value) -> Value {
        let mut expansion = Expansion {
            snapshot: self,
            values: 0,
            ancestors: Vec::new(),
        };
        expansion.of(value)
    }
}

struct Expansion<'a> {
    snapshot: &'a Snapshot,
    values: usize,
    /// What the references that are being followed lead to.
    ancestors: Vec<Place>,
}

impl Expansion<'_> {
    fn of(&mut self, value: &Value) -> Value {
        self.values += value.child_count();
        match value {
            Value::List(items) if !items.iter().all(Value::is_plain) => {
                Value::list(items.iter().map(|item| self.of(item)).collect())
            }
            Value::Record(record) => {
                let fields = record.fields.iter();
                let fields = fields.map(|(key, value)| (self.of(key), self.of(value)));
                Value::record(&record.kind, fields.collect())
            }
            _ => match self.snapshot.hop(value) {
                Some(target) => self.of_target(value, &target),
                None => value.clone(),
            },
        }
    }

    fn of_target(&mut self, reference: &Value, target: &Target<'_>) -> Value {
        if target.value.is_container() && self.ancestors.contains(&target.place) {
            let kind = match target.value {
                Value::Record(record) => &record.kind,
                _ => self
                    .snapshot
                    .slot(&target.place.root)
                    .map_or("", |it| &it.name),
            };
            return Value::word(format!("(that {kind} again)"));
        }
        if self.ancestors.len() == MAX_EXPANDED_DEPTH || self.values > MAX_EXPANDED_VALUES {
            return Value::word("…");
        }
        self.ancestors.push(target.place.clone());
        let expanded = match target.first {
            0 => self.of(target.value),
            _ => self.of(&Value::list(
                target.children().map(|(_, it)| it.clone()).collect(),
            )),
        };
        self.ancestors.pop();
        match reference {
            Value::Link(link) if link.shown == Shown::Pointee => Value::Pointer(Arc::new(expanded)),
            _ => expanded,
        }
    }
}
