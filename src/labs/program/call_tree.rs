//! All the calls of a run, in the order in which they began.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::navigation::program_at;
use super::rules::Program;
use crate::sim::History;
use crate::trace::notation::shortened;
use crate::trace::{Change, Name, Place, Snapshot, Value};

const MAX_NAME_CHARS: usize = 24;

#[derive(Debug, Default)]
pub(crate) struct CallTree {
    /// A call's descendants follow it directly.
    pub calls: Vec<CallNode>,
    /// The functions that call themselves more than once in one call.
    branching: FxHashSet<Name>,
}

#[derive(Debug)]
pub(crate) struct CallNode {
    pub function: Name,
    /// Its index in the call stack.
    pub depth: usize,
    pub began: usize,
    /// The step that shows its return. A call that an exception ends has none.
    pub returned: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
}

/// The name to show for a function.
pub(crate) fn title_of(function: &str) -> String {
    match function {
        "<module>" => "Top level".to_owned(),
        _ => shortened(function.to_owned(), MAX_NAME_CHARS),
    }
}

/// An object is known by its type and its first field, as in `Node 50`.
fn briefly(program: &Program, value: &Value, max_chars: usize) -> String {
    let object = program.snapshot.follow(Place::object(0), value).value;
    match object.as_record().filter(|it| !it.is_map()) {
        Some(record) => {
            let first = object
                .children()
                .find(|it| it.is_plain() && **it != Value::Nothing);
            let first = first
                .map(|it| program.written(it, max_chars))
                .unwrap_or_default();
            shortened(
                format!("{} {first}", record.kind).trim_end().to_owned(),
                max_chars,
            )
        }
        None => program.written(value, max_chars),
    }
}

impl CallTree {
    /// Reads the run up to the end of the program's current recording.
    pub(crate) fn of(program: &Program) -> Self {
        let mut tree = Self::default();
        // Each open call's index, and whether it has called its own function.
        let mut stack: Vec<(usize, bool)> = Vec::new();
        for step in program.steps_until(usize::MAX) {
            for change in step.value {
                match change {
                    Change::Call(function, _) => {
                        if let Some((caller, has_recursed)) = stack.last_mut()
                            && tree.calls[*caller].function == *function
                            && std::mem::replace(has_recursed, true)
                        {
                            tree.branching.insert(Arc::clone(function));
                        }
                        tree.calls.push(CallNode {
                            function: Arc::clone(function),
                            depth: stack.len(),
                            began: step.step,
                            returned: None,
                            end: 0,
                        });
                        stack.push((tree.calls.len() - 1, false));
                    }
                    Change::Returned(_) => {
                        if let Some(&(call, _)) = stack.last() {
                            tree.calls[call].returned = Some(step.step);
                        }
                    }
                    &Change::Return(depth) => tree.close(&mut stack, depth),
                    _ => {}
                }
            }
        }
        tree.close(&mut stack, 0);
        tree
    }

    fn close(&mut self, stack: &mut Vec<(usize, bool)>, depth: usize) {
        for (call, _) in stack.drain(depth.min(stack.len())..) {
            self.calls[call].end = self.calls.len();
        }
    }

    pub(crate) fn has_branching(&self) -> bool {
        !self.branching.is_empty()
    }

    pub(crate) fn is_branching(&self, function: &str) -> bool {
        self.branching.contains(function)
    }

    /// How many calls have begun at this step.
    pub(crate) fn count_until(&self, step: usize) -> usize {
        self.calls.partition_point(|call| call.began <= step)
    }

    /// The index here of a call on the stack.
    pub(crate) fn find(&self, snapshot: &Snapshot, depth: usize) -> Option<usize> {
        let began = snapshot.calls.get(depth)?.began;
        (0..self.count_until(began)).rfind(|&index| self.calls[index].depth == depth)
    }

    pub(crate) fn children(&self, call: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| (child < self.calls[call].end).then_some(child);
        std::iter::successors(within(call + 1), move |&it| within(self.calls[it].end))
    }
}

impl CallNode {
    /// The call as it was made, such as `fib(3)`. Each argument gets at most `max_chars`.
    pub(crate) fn text(&self, history: &History, max_chars: usize) -> String {
        let title = title_of(&self.function);
        if self.depth == 0 {
            return title;
        }
        let program = program_at(history, self.began).unwrap_or_default();
        let parameters = program.snapshot.variables(Some(self.depth)).iter();
        let mut arguments = parameters
            .filter(|slot| !matches!(&*slot.name, "this" | "self"))
            .map(|slot| briefly(&program, &slot.value, max_chars));
        format!("{title}({})", arguments.join(", "))
    }

    /// What it has returned by this step, if anything.
    pub(crate) fn result(
        &self,
        history: &History,
        step: usize,
        max_chars: usize,
    ) -> Option<String> {
        let program = program_at(history, self.returned.filter(|&it| it <= step)?)?;
        let value = program.returned().filter(|it| **it != Value::Nothing)?;
        Some(briefly(&program, value, max_chars))
    }
}
