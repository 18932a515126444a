//! Watches a script through Rhai's debugging interface, and writes down each statement.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::Scope;

use super::sandbox::{Chance, Items, Sandbox, contain_panics};
use crate::labs::shuffle::run::{Change, Locals, Run, Statement, in_order};
use crate::sim::number::excerpt;
use crate::sim::{Mistake, Result, Rng};

/// Variables take far more room than statements, so a long run keeps only the early ones.
/// Of an endless loop, only these statements are kept at all.
const STATEMENTS_IN_FULL: usize = 20_000;
const LOCALS_KEPT: usize = 12;
/// What keeping one statement or one written value counts as, and what starting an engine does, in operations.
const COST_OF_KEEPING: u64 = 20;
const COST_OF_STARTING: u64 = 10_000;

struct Recorder {
    statements: Vec<Statement>,
    /// The array as the statements so far leave it.
    items: Vec<i64>,
    live: Items,
}

impl Recorder {
    /// Credits any direct change of the array to the statement that has just run.
    fn note_writes(&mut self) -> std::result::Result<(), String> {
        if let Some(now) = self.live.read().transpose()? {
            self.note_array(now);
        }
        Ok(())
    }

    fn note_array(&mut self, now: Vec<i64>) {
        if let Some(change) = Change::between(&self.items, &now) {
            self.note_change(change);
            self.items = now;
        }
    }

    fn note_swap(&mut self, i: usize, j: usize) {
        // The statement may have written to the array before it swapped.
        let Some(Ok(mut before)) = self.live.read() else {
            return;
        };
        before.swap(i, j);
        self.note_array(before);
        self.note_change(Change::Swap(i, j));
        self.items.swap(i, j);
    }

    /// A statement that changes the array twice becomes two steps.
    fn note_change(&mut self, change: Change) {
        let (line, locals) = match self.statements.last_mut() {
            Some(Statement {
                change: slot @ None,
                ..
            }) => return *slot = Some(change),
            Some(last) => (last.line, last.locals.clone()),
            None => (1, Locals::default()),
        };
        self.statements.push(Statement {
            line,
            locals,
            change: Some(change),
        });
    }

    fn begin_statement(
        &mut self,
        line: usize,
        scope: &Scope<'_>,
    ) -> std::result::Result<(), String> {
        self.note_writes()?;
        let locals = if self.statements.len() < STATEMENTS_IN_FULL {
            locals(scope)
        } else {
            Locals::default()
        };
        // What a `let` did shows only now. A swap keeps its own i and j, though the loop has moved on.
        if let Some(last) = self
            .statements
            .last_mut()
            .filter(|last| last.change.is_none())
        {
            last.locals = locals.clone();
        }
        self.statements.push(Statement {
            line,
            locals,
            change: None,
        });
        Ok(())
    }
}

fn locals(scope: &Scope<'_>) -> Locals {
    let newest = scope
        .iter_raw()
        .filter(|(name, ..)| !matches!(*name, "n" | "items"))
        .take(LOCALS_KEPT);
    let mut locals: Vec<_> = newest
        .map(|(name, _, value)| (excerpt(name), excerpt(&value.to_string())))
        .collect();
    locals.reverse();
    Locals::Named(locals.into())
}

/// Runs the script once. A mistake in it ends the run, and is part of it.
pub(crate) fn record(source: &str, size: usize, rng: Rng) -> Result<Run> {
    contain_panics(|| {
        let mut run = Run {
            start: in_order(size),
            cost: COST_OF_STARTING + source.len() as u64,
            ..Run::default()
        };
        match Sandbox::new(source, Chance::Rng(rng)) {
            Ok(sandbox) => watch(sandbox, &mut run),
            Err(failure) => run.failure = Some(failure),
        }
        run
    })
}

fn watch(mut sandbox: Sandbox, run: &mut Run) {
    let recorder = Recorder {
        statements: Vec::new(),
        items: run.start.clone(),
        live: sandbox.items.clone(),
    };
    let recorder = Rc::new(RefCell::new(recorder));
    let (for_swaps, for_statements) = (Rc::clone(&recorder), Rc::clone(&recorder));
    sandbox.on_swap(move |i, j| for_swaps.borrow_mut().note_swap(i, j));
    sandbox.on_statement(move |line, scope| {
        Ok(for_statements.borrow_mut().begin_statement(line, scope)?)
    });

    let outcome = sandbox.run(run.start.len());
    let mut recorder = recorder.borrow_mut();
    let last_writes = recorder.note_writes();
    run.statements = std::mem::take(&mut recorder.statements);
    if let Err(Mistake { line, message }) = outcome {
        // The statement that failed did not run.
        let last_line = run.statements.last().map_or(1, |last| last.line);
        run.statements
            .pop_if(|last| last.change.is_none() && (line == 0 || line == last.line));
        run.failure = Some(Mistake {
            line: if line == 0 || last_writes.is_err() {
                last_line
            } else {
                line
            },
            message,
        });
    }
    if sandbox.ran_out() {
        run.statements.truncate(STATEMENTS_IN_FULL);
        run.statements.shrink_to_fit();
    }
    let kept = run
        .statements
        .iter()
        .map(|statement| match &statement.change {
            Some(Change::Write(_, cells)) => 1 + statement.locals.count() + cells.len() / 4,
            _ => 1 + statement.locals.count(),
        });
    run.cost += sandbox.operations() + COST_OF_KEEPING * kept.sum::<usize>() as u64;
}
