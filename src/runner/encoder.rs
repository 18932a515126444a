//! Writes reports down as steps: each holds only what has changed since the one before.

use std::sync::Arc;

use super::report::{CallState, State};
use crate::trace::{
    Answer, Change, End, MAX_BYTES, Name, Picture, Place, Recording, Scope, Snapshot, Step, Value,
};

/// Where more of a list's items differ, it is written anew.
const MAX_ITEMS_SET: usize = 8;
/// The rest of a recording's room is for the output and the last step.
const ROOM_FOR_STEPS: usize = MAX_BYTES / 2;

pub(super) struct TraceEncoder {
    pub snapshot: Snapshot,
    finished: Vec<Recording>,
    answer: Answer,
    steps: Vec<Step>,
    /// Those of the next step. They have been applied to the snapshot.
    changes: Vec<Change>,
    /// What has been printed since. It may end in the middle of a letter.
    printed: Vec<u8>,
    bytes: usize,
}

impl TraceEncoder {
    pub(super) fn new(snapshot: Snapshot, answer: Answer) -> Self {
        Self {
            snapshot,
            finished: Vec::new(),
            answer,
            steps: Vec::new(),
            changes: Vec::new(),
            printed: Vec::new(),
            bytes: 0,
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes > ROOM_FOR_STEPS
    }

    /// The recording and the step that the next change will be in.
    pub(super) fn position(&self) -> (usize, usize) {
        (self.finished.len(), self.steps.len())
    }

    pub(super) fn print(&mut self, bytes: &[u8]) {
        self.printed.extend(bytes);
    }

    pub(super) fn add(&mut self, change: Change) {
        self.take_in_output();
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

    fn take_in_output(&mut self) {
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
        self.take_in_output();
        let mut step = std::mem::take(&mut self.changes);
        step.shrink_to_fit();
        self.bytes += serde_json::to_vec(&step).map_or(0, |json| json.len());
        self.steps.push(step);
    }

    /// `file_of` finds a file's index by the harness's name for it.
    pub(super) fn take_state(&mut self, state: State, file_of: impl Fn(&str) -> usize) {
        if state.depth < self.snapshot.calls.len() {
            self.add(Change::Return(state.depth));
        }
        if let Some(globals) = state.globals {
            self.take_variables(None, &globals);
        }
        for call in state.calls {
            let file = file_of(&call.file);
            self.take_call(call, file);
        }
    }

    fn take_call(&mut self, call: CallState, file: usize) {
        let CallState {
            index,
            function,
            line,
            variables,
            ..
        } = call;
        let known = self.snapshot.calls.get(index);
        if !known.is_some_and(|known| known.function == function && known.file == file) {
            if known.is_some() {
                self.add(Change::Return(index));
            }
            self.add(Change::Call { function, file });
        }
        self.take_variables(Some(index), &variables);
        if line > 0
            && self
                .snapshot
                .calls
                .get(index)
                .is_some_and(|call| call.line != line)
        {
            self.add(Change::Line { call: index, line });
        }
    }

    fn take_variables(&mut self, scope: Scope, variables: &[(Name, Value)]) {
        let known = self.snapshot.variables(scope);
        let mut changes = Vec::new();
        for slot in known {
            if !variables.iter().any(|(name, _)| *name == slot.name) {
                changes.push(Change::Forget(scope, Arc::clone(&slot.name)));
            }
        }
        for (name, value) in variables {
            match known.iter().find(|slot| slot.name == *name) {
                Some(slot) if slot.value == *value => {}
                Some(slot) => note_difference(
                    &slot.value,
                    value,
                    Place::new(scope, &slot.name),
                    &mut changes,
                ),
                None => changes.push(Change::Set(
                    Arc::new(Place::new(scope, name)),
                    value.clone(),
                )),
            }
        }
        for change in changes {
            self.add(change);
        }
    }

    /// Ends a step at the line that the last state had come to.
    pub(super) fn line(&mut self) {
        if let Some(call) = self.snapshot.calls.last() {
            let line = Change::Line {
                call: self.snapshot.calls.len() - 1,
                line: call.line,
            };
            // A line that runs twice in a row has not changed, but must still end its step.
            if self.changes.last() != Some(&line) {
                self.add(line);
            }
        }
        self.end_step();
    }

    /// From here on the calls are not known.
    pub(super) fn lose_track(&mut self) {
        if !self.snapshot.calls.is_empty() {
            self.add(Change::Return(0));
        }
        self.take_variables(None, &[]);
    }

    /// Tells whether anything new is to be seen.
    pub(super) fn frame(&mut self, picture: Option<Picture>) -> bool {
        self.lose_track();
        let old = self.snapshot.picture.clone().unwrap_or_default();
        let redrawing = picture
            .filter(|new| *new != *old)
            .map(|new| Box::new(old.redrawing_as(new)));
        let is_news = redrawing.is_some() || !self.printed.is_empty();
        drop(old);
        self.add(Change::Frame(redrawing));
        self.end_step();
        is_news
    }

    /// Takes back the last frames, in which nothing happened. One step always stays.
    pub(super) fn drop_frames(&mut self, count: usize) {
        self.steps
            .truncate(self.steps.len().saturating_sub(count).max(1));
    }

    /// Ends a recording, and begins the next with its answer.
    pub(super) fn cut(&mut self, end: End, next: Answer) {
        self.take_in_output();
        let is_at_line = matches!(
            self.steps.last().and_then(|step| step.last()),
            Some(Change::Line { .. })
        );
        match (&end, self.steps.last_mut()) {
            (End::WantsKey | End::GoesOn, Some(_)) => {}
            // The prompt belongs to the line that waits.
            (End::WantsLine, Some(step)) if is_at_line && !self.snapshot.calls.is_empty() => {
                step.append(&mut self.changes);
            }
            _ => self.end_step(),
        }
        self.finished.push(Recording {
            answer: std::mem::replace(&mut self.answer, next),
            steps: std::mem::take(&mut self.steps),
            end,
            notes: Vec::new(),
            remark: None,
        });
    }

    pub(super) fn finish(mut self, end: End) -> Vec<Recording> {
        self.cut(end, Answer::Key(None));
        self.finished
    }
}

/// The two values differ.
fn note_difference(old: &Value, new: &Value, place: Place, changes: &mut Vec<Change>) {
    let differing = || {
        let children = new.children().enumerate();
        children.filter(|&(index, child)| old.child(index) != Some(child))
    };
    if !old.can_become(new) || differing().count() > MAX_ITEMS_SET {
        return changes.push(Change::Set(Arc::new(place), new.clone()));
    }
    for (index, child) in differing() {
        note_difference(
            old.child(index).unwrap_or(&Value::Unset),
            child,
            place.child(index),
            changes,
        );
    }
}
