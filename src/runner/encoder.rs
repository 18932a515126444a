//! Turns the harness's reports into steps. Each step holds only the changes since the last step.

use std::sync::Arc;

use super::report::{CallState, State};
use crate::trace::{
    Answer, Change, End, MAX_BYTES, Name, Picture, Place, Recording, Scope, Snapshot, Step, Value,
};

/// If more of a list's items than this have changed, the whole list is stored again.
const MAX_ITEMS_SET: usize = 8;
/// Half of a recording's size limit is kept free for the program's output and the last step.
const MAX_STEP_BYTES: usize = MAX_BYTES / 2;

pub(super) struct TraceEncoder {
    pub snapshot: Snapshot,
    finished: Vec<Recording>,
    answer: Answer,
    steps: Vec<Step>,
    /// The changes for the next step. They have already been applied to `snapshot`.
    changes: Vec<Change>,
    /// Output that is not in `changes` yet. It may end in the middle of a UTF-8 character.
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
        self.bytes > MAX_STEP_BYTES
    }

    /// The indices of the recording and the step that will hold the next change.
    pub(super) fn position(&self) -> (usize, usize) {
        (self.finished.len(), self.steps.len())
    }

    pub(super) fn print(&mut self, bytes: &[u8]) {
        self.printed.extend(bytes);
    }

    pub(super) fn add(&mut self, change: Change) {
        self.flush_output();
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
        let mut step = std::mem::take(&mut self.changes);
        step.shrink_to_fit();
        self.bytes += serde_json::to_vec(&step).map_or(0, |json| json.len());
        self.steps.push(step);
    }

    /// `file_of` maps a file name in a report to that file's index in the sources.
    pub(super) fn update_state(&mut self, state: State, file_of: impl Fn(&str) -> usize) {
        if state.depth < self.snapshot.calls.len() {
            self.add(Change::Return(state.depth));
        }
        if let Some(globals) = state.globals {
            self.update_variables(None, &globals);
        }
        for call in state.calls {
            let file = file_of(&call.file);
            self.update_call(call, file);
        }
    }

    fn update_call(&mut self, call: CallState, file: usize) {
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
        self.update_variables(Some(index), &variables);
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

    fn update_variables(&mut self, scope: Scope, variables: &[(Name, Value)]) {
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
                Some(slot) => diff_values(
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

    /// Ends the step at the current line of the innermost call.
    pub(super) fn line(&mut self) {
        if let Some(call) = self.snapshot.calls.last() {
            let line = Change::Line {
                call: self.snapshot.calls.len() - 1,
                line: call.line,
            };
            // A step must end with a line change, even when the same line runs twice in a row.
            if self.changes.last() != Some(&line) {
                self.add(line);
            }
        }
        self.end_step();
    }

    /// Clears the call stack and the globals, for when line tracing stops.
    pub(super) fn clear_state(&mut self) {
        if !self.snapshot.calls.is_empty() {
            self.add(Change::Return(0));
        }
        self.update_variables(None, &[]);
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
        let is_at_line = matches!(
            self.steps.last().and_then(|step| step.last()),
            Some(Change::Line { .. })
        );
        match (&end, self.steps.last_mut()) {
            (End::WantsKey | End::GoesOn, Some(_)) => {}
            // The prompt belongs to the step of the line that is waiting for input.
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
        self.end_recording(end, Answer::Key(None));
        self.finished
    }
}

/// Adds the changes that turn `old` into `new`. The two values must differ.
fn diff_values(old: &Value, new: &Value, place: Place, changes: &mut Vec<Change>) {
    let differing = || {
        let children = new.children().enumerate();
        children.filter(|&(index, child)| old.child(index) != Some(child))
    };
    if !old.can_be_patched_to(new) || differing().count() > MAX_ITEMS_SET {
        return changes.push(Change::Set(Arc::new(place), new.clone()));
    }
    for (index, child) in differing() {
        diff_values(
            old.child(index).unwrap_or(&Value::Unset),
            child,
            place.child(index),
            changes,
        );
    }
}
