//! Which of a run's objects exist at one step, and which of those nothing leads to any more.

use super::navigation::program_at;
use super::rules::Program;
use super::structures::Structures;
use crate::sim::History;
use crate::trace::{Language, ObjectId, Snapshot};

/// Where garbage is collected, an object that has become unreachable is shown for this many steps.
const GARBAGE_STEPS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Gone,
    Live,
    Unreachable,
}

/// The fields and items that refer to an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Referrers {
    None,
    /// It is in this object.
    One(ObjectId),
    Several,
}

pub(crate) struct Heap {
    /// The objects that are not gone, with the live ones first.
    pub objects: Vec<ObjectId>,
    /// How many of those the variables lead to.
    reached: usize,
    /// These two are by id.
    statuses: Vec<Status>,
    referrers: Vec<Referrers>,
}

impl Heap {
    pub(crate) fn of(history: &History, program: &Program, structures: &Structures) -> Self {
        let snapshot = &program.snapshot;
        let mut heap = Self::from_variables(program);
        // These are in use with no variable for them, like the first argument of `f(new A(), g())`.
        heap.mark(snapshot, structures.used_after(program.step), Status::Live);
        if program.sources().map(|it| it.language) == Some(Language::Cpp) {
            heap.mark(snapshot, structures.never_freed(), Status::Unreachable);
        } else if heap.objects.len() < snapshot.objects.len() {
            let steps = GARBAGE_STEPS.min(program.steps_taken().saturating_sub(1));
            let earlier = program_at(history, program.step - steps).unwrap_or_default();
            let born = earlier.snapshot.objects.len()..snapshot.objects.len();
            let recent = Self::from_variables(&earlier).objects.into_iter();
            heap.mark(snapshot, recent.chain(born), Status::Unreachable);
        }
        heap
    }

    /// Whether a variable leads to the object.
    pub(super) fn reaches(program: &Program, id: ObjectId) -> bool {
        Self::from_variables(program).status(id) == Status::Live
    }

    fn from_variables(program: &Program) -> Self {
        let snapshot = &program.snapshot;
        let mut heap = Self {
            objects: Vec::new(),
            reached: 0,
            statuses: vec![Status::Gone; snapshot.objects.len()],
            referrers: vec![Referrers::None; snapshot.objects.len()],
        };
        let slots = snapshot.scopes().flat_map(|it| snapshot.variables(it));
        let mut roots = Vec::new();
        for value in slots.map(|slot| &slot.value).chain(program.returned()) {
            value.for_each_object(&mut |id| roots.push(id));
        }
        heap.mark(snapshot, roots.into_iter(), Status::Live);
        heap.reached = heap.objects.len();
        heap
    }

    /// Gives a status to the objects that have none yet: the roots, and all that they lead to.
    fn mark(&mut self, snapshot: &Snapshot, roots: impl Iterator<Item = ObjectId>, status: Status) {
        let mut next = self.objects.len();
        roots.for_each(|id| self.add(id, status));
        while let Some(object) = (self.objects.get(next)).and_then(|&it| snapshot.objects.get(it)) {
            object.value.for_each_object(&mut |id| {
                self.add(id, status);
                if self.status(id) == status {
                    self.referrers[id] = match self.referrers[id] {
                        Referrers::None => Referrers::One(self.objects[next]),
                        _ => Referrers::Several,
                    };
                }
            });
            next += 1;
        }
    }

    fn add(&mut self, id: ObjectId, status: Status) {
        if self.statuses.get(id) == Some(&Status::Gone) {
            self.statuses[id] = status;
            self.objects.push(id);
        }
    }

    pub(crate) fn status(&self, id: ObjectId) -> Status {
        self.statuses.get(id).copied().unwrap_or(Status::Gone)
    }

    pub(crate) fn referrers(&self, id: ObjectId) -> Referrers {
        self.referrers.get(id).copied().unwrap_or(Referrers::None)
    }

    /// The objects that no variable leads to.
    pub(crate) fn strays(&self) -> &[ObjectId] {
        &self.objects[self.reached..]
    }
}
