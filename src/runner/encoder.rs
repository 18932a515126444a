//! Turns the harness's reports into steps. Each step holds only the changes since the last step.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::diff::{are_alike, diff, diff_tail};
use super::report::Update;
use crate::trace::change::NewObject;
use crate::trace::value::Shown;
use crate::trace::{
    Answer, Change, End, Name, ObjectId, Picture, Place, Recording, Root, Slot, Snapshot, StepLog,
    Value,
};

/// A bound on what the values take once they are compressed, so that the run fits in a replay.
const MAX_VALUE_BYTES: usize = 11 << 20;
/// An object is small in a file, but not in memory.
const BYTES_PER_OBJECT: usize = 24;
const BYTES_PER_SHAPE: usize = 24;

pub(super) struct TraceEncoder {
    pub snapshot: Snapshot,
    /// How many steps have ended at a line or a return.
    pub lines: usize,
    finished: Vec<Recording>,
    answer: Answer,
    steps: StepLog,
    /// The changes for the next step. They have already been applied to `snapshot`.
    changes: Vec<Change>,
    /// Output that is not in `changes` yet. It may end in the middle of a UTF-8 character.
    printed: Vec<u8>,
    bytes: usize,
    /// All the changes to one place share one copy of it.
    places: FxHashSet<Arc<Place>>,
}

/// The names of a record's fields do not count, because they repeat.
fn bytes_of(value: &Value) -> usize {
    match value {
        Value::Int(number) => number.unsigned_abs().checked_ilog2().unwrap_or(0) as usize / 8 + 1,
        Value::Float(_) => 8,
        Value::Text(text) | Value::Word(text) => text.len(),
        Value::List(items) => items.iter().map(bytes_of).sum(),
        Value::Record(record) => record.fields.iter().map(|(_, it)| 2 + bytes_of(it)).sum(),
        Value::Link(link) => match &link.shown {
            Shown::Copy(copy) => 3 + bytes_of(copy),
            _ => 3,
        },
        _ => 2,
    }
}

impl TraceEncoder {
    pub(super) fn new(snapshot: Snapshot, answer: Answer) -> Self {
        Self {
            snapshot,
            lines: 0,
            finished: Vec::new(),
            answer,
            steps: StepLog::default(),
            changes: Vec::new(),
            printed: Vec::new(),
            bytes: 0,
            places: FxHashSet::default(),
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes > MAX_VALUE_BYTES
    }

    /// The indices of the recording and the step that will hold the next change.
    pub(super) fn position(&self) -> (usize, usize) {
        (self.finished.len(), self.steps.len())
    }

    pub(super) fn print(&mut self, bytes: &[u8]) {
        self.printed.extend(bytes);
    }

    pub(super) fn add(&mut self, mut change: Change) {
        self.flush_output();
        if let Change::Set(place, _) | Change::Splice(place, _) | Change::Forget(place) =
            &mut change
        {
            match self.places.get(place) {
                Some(known) => *place = Arc::clone(known),
                None => _ = self.places.insert(Arc::clone(place)),
            }
        }
        self.bytes += match &change {
            Change::Set(_, value) | Change::Returned(value) => 1 + bytes_of(value),
            Change::Splice(_, splice) => 4 + bytes_of(&splice.inserted),
            Change::Object(object) => BYTES_PER_OBJECT + bytes_of(&object.value),
            Change::Frame(Some(diff)) => BYTES_PER_SHAPE * diff.shapes.len(),
            _ => 0,
        };
        self.snapshot.apply(&change, 0);
        match (self.changes.last_mut(), change) {
            (Some(Change::Stderr(earlier)), Change::Stderr(text)) if earlier.len() < 1_000 => {
                *earlier = format!("{earlier}{text}").into();
            }
            (Some(Change::Sleep(earlier)), Change::Sleep(length)) => {
                *earlier = earlier.saturating_add(length);
            }
            (_, change) => self.changes.push(change),
        }
    }

    fn flush_output(&mut self) {
        if self.printed.is_empty() {
            return;
        }
        let unfinished = match self.printed.utf8_chunks().last() {
            Some(chunk) if chunk.invalid().first().is_some_and(|&byte| byte >= 0xc2) => {
                chunk.invalid().len()
            }
            _ => 0,
        };
        let whole: Vec<_> = self
            .printed
            .drain(..self.printed.len() - unfinished)
            .collect();
        if !whole.is_empty() {
            self.changes
                .push(Change::Print(String::from_utf8_lossy(&whole).into()));
        }
    }

    fn end_step(&mut self) {
        self.flush_output();
        self.steps.push(self.changes.drain(..));
    }

    /// `file_of` maps a file name in a report to that file's index in the sources.
    pub(super) fn update(&mut self, update: Update, file_of: impl Fn(&str) -> usize) {
        match update {
            Update::Depth(depth) => self.unwind(depth),
            Update::Call(function, file) => self.add(Change::Call(function, file_of(&file))),
            Update::Set(scope, name, value) => self.set(Root::Variable(scope, name).into(), value),
            Update::Forget(scope, name) => self.forget(Root::Variable(scope, name).into()),
            Update::Object(id, kind, value) => self.create(id, kind, value),
            Update::Item(id, index, value) => self.set(Place::object(id).child(index), value),
            Update::Tail(id, from, value) => self.set_tail(Place::object(id), from, value),
            Update::At(line) => self.move_to(line),
            Update::Line(line) => self.line(line),
            Update::Return(line, value) => self.returned(line, value),
        }
    }

    pub(super) fn unwind(&mut self, depth: usize) {
        if depth < self.snapshot.calls.len() {
            self.add(Change::Return(depth));
        }
    }

    /// Only a variable is created by setting it. Any other place that does not exist is left alone.
    pub(super) fn set(&mut self, place: Place, value: Value) {
        let mut changes = Vec::new();
        match self.snapshot.stored(&place) {
            Some(old) if old.is_container() => diff(old, &value, place, &mut changes),
            Some(old) if *old == value => {}
            None if !place.path.is_empty() => {}
            _ => self.add(Change::Set(Arc::new(place), value)),
        }
        for change in changes {
            self.add(change);
        }
    }

    /// Replaces the children from index `from` on by those of `tail`.
    pub(super) fn set_tail(&mut self, place: Place, from: usize, tail: Value) {
        let mut changes = Vec::new();
        match self.snapshot.stored(&place) {
            Some(old) if are_alike(old, &tail) && from <= old.child_count() => {
                diff_tail(old, from, &tail, &place, &mut changes);
            }
            _ if from == 0 => self.set(place, tail),
            _ => {}
        }
        for change in changes {
            self.add(change);
        }
    }

    pub(super) fn forget(&mut self, variable: Place) {
        if self.snapshot.slot(&variable.root).is_some() {
            self.add(Change::Forget(Arc::new(variable)));
        }
    }

    pub(super) fn create(&mut self, id: ObjectId, kind: Name, value: Value) {
        self.add(Change::Object(Box::new(NewObject { id, kind, value })));
    }

    /// Sets the line of the innermost call, without ending the step.
    pub(super) fn move_to(&mut self, line: usize) {
        if self
            .snapshot
            .calls
            .last()
            .is_some_and(|call| call.line != line)
        {
            self.add(Change::Line(self.snapshot.calls.len() - 1, line));
        }
    }

    /// Ends the step at this line of the innermost call.
    pub(super) fn line(&mut self, line: usize) {
        self.add(Change::Line(
            self.snapshot.calls.len().saturating_sub(1),
            line,
        ));
        self.end_step();
        self.lines += 1;
    }

    /// Ends the step with the innermost call's return. The next step begins without that call.
    pub(super) fn returned(&mut self, line: usize, value: Value) {
        self.move_to(line);
        self.add(Change::Returned(value));
        self.end_step();
        self.lines += 1;
        self.unwind(self.snapshot.calls.len().saturating_sub(1));
    }

    /// The file and the range of lines of the outermost call that moved in the last `steps` steps.
    pub(super) fn outermost_lines(&self, steps: usize) -> Option<(usize, RangeInclusive<usize>)> {
        let recent = self.steps.len().saturating_sub(steps)..self.steps.len();
        let moves =
            recent
                .flat_map(|step| self.steps.get(step))
                .filter_map(|change| match *change {
                    Change::Line(call, line) => Some((call, line)),
                    _ => None,
                });
        let (call, first) = moves.clone().min()?;
        let (_, last) = moves.filter(|it| it.0 == call).max()?;
        Some((self.snapshot.calls.get(call)?.file, first..=last))
    }

    /// Clears the call stack and the globals, for when line tracing stops.
    pub(super) fn clear_state(&mut self) {
        self.unwind(0);
        for slot in self.snapshot.variables(None).to_vec() {
            self.forget(Place::variable(None, &slot.name));
        }
    }

    /// Makes the state that of another process, whose reports are to follow. The two differ if the
    /// program does not repeat itself, or if an older release recorded the steps so far.
    pub(super) fn take_over(&mut self, other: &Snapshot) {
        let values = |slots: &mut dyn Iterator<Item = &Slot>| {
            slots
                .map(|it| (Arc::clone(&it.name), it.value.clone()))
                .collect::<Vec<_>>()
        };
        let state = |of: &Snapshot| {
            let scopes = of
                .scopes()
                .map(|scope| values(&mut of.variables(scope).iter()));
            (scopes.collect::<Vec<_>>(), values(&mut of.objects.iter()))
        };
        if state(&self.snapshot) == state(other) {
            return;
        }
        self.clear_state();
        for (id, object) in other.objects.iter().enumerate() {
            self.create(id, Arc::clone(&object.name), object.value.clone());
            if object.is_freed {
                self.add(Change::Free(id));
            }
        }
        for call in &other.calls {
            self.add(Change::Call(Arc::clone(&call.function), call.file));
            self.move_to(call.line);
        }
        for scope in other.scopes() {
            for slot in other.variables(scope) {
                self.set(Place::variable(scope, &slot.name), slot.value.clone());
            }
        }
    }

    /// Records a frame. Returns whether the picture has changed or anything was printed.
    pub(super) fn frame(&mut self, picture: Option<Picture>) -> bool {
        self.clear_state();
        let old = self.snapshot.picture.clone().unwrap_or_default();
        let redrawing = picture
            .filter(|new| *new != *old)
            .map(|new| Box::new(old.diff_to(new)));
        let has_changed = redrawing.is_some() || !self.printed.is_empty();
        drop(old);
        self.add(Change::Frame(redrawing));
        self.end_step();
        has_changed
    }

    /// Removes the last `count` frames, in which nothing happened. At least one step is kept.
    pub(super) fn drop_frames(&mut self, count: usize) {
        self.steps
            .truncate(self.steps.len().saturating_sub(count).max(1));
    }

    /// Ends the current recording, and starts a new one that begins with the answer `next`.
    pub(super) fn end_recording(&mut self, end: End, next: Answer) {
        self.flush_output();
        let is_at_line = matches!(self.steps.last().last(), Some(Change::Line(..)));
        match end {
            End::WantsKey | End::GoesOn if !self.steps.is_empty() => {}
            // The prompt belongs to the step of the line that is waiting for input.
            End::WantsLine if is_at_line && !self.snapshot.calls.is_empty() => {
                self.steps.extend_last(self.changes.drain(..));
            }
            _ => self.end_step(),
        }
        self.finished.push(Recording {
            answer: std::mem::replace(&mut self.answer, next),
            steps: std::mem::take(&mut self.steps),
            end,
            notes: Vec::new(),
            remark: None,
            warnings: Vec::new(),
            written: Vec::new(),
        });
    }

    pub(super) fn finish(mut self, end: End) -> Vec<Recording> {
        // No more bytes will come to complete a character.
        self.printed = String::from_utf8_lossy(&self.printed)
            .into_owned()
            .into_bytes();
        // The last step shows the outermost call as it ended.
        let has_returned = matches!(self.steps.last().last(), Some(Change::Returned(_)));
        if matches!(end, End::Exited(_)) && has_returned && self.changes == [Change::Return(0)] {
            self.changes.clear();
        }
        self.end_recording(end, Answer::Key(None));
        self.finished
    }
}
