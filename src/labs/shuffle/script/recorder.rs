//! Watches a script through Rhai's debugging interface, and writes down each statement.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::Scope;

use super::chance::Chance;
use super::error::{UNKNOWN_LINE, contain_panics};
use super::items::Items;
use super::limits::EngineResult;
use super::sandbox::Sandbox;
use crate::labs::shuffle::array::in_order;
use crate::labs::shuffle::run::Run;
use crate::labs::shuffle::statement::{Change, Local, Locals, Statement};
use crate::labs::shuffle::statements::Statements;
use crate::sim::number::excerpt;
use crate::sim::{MAX_COST, Mistake, Result, Rng, Watchdog, refuse};

/// Variables take far more room than statements, so a long run keeps only the early ones.
/// Of an endless loop, only these statements are kept at all.
const STATEMENTS_IN_FULL: usize = 20_000;
const LOCALS_KEPT: usize = 12;
/// What starting an engine counts as, in operations.
const COST_OF_STARTING: u64 = 10_000;
/// What keeping one statement or one variable counts as, in operations.
const COST_OF_KEEPING: u64 = 20;
/// So many assignments take the room of one variable.
const ASSIGNMENTS_PER_VARIABLE: usize = 4;

/// Runs the script once. A mistake in it ends the run, and is part of it.
pub(crate) fn record(source: &str, size: usize, rng: Rng, watchdog: &Watchdog) -> Result<Run> {
    contain_panics(|| {
        let mut run = Run {
            start: in_order(size),
            cost: COST_OF_STARTING + source.len() as u64,
            statements: Statements::Recorded(Vec::new()),
            failure: None,
            first_fault: None,
        };
        match Sandbox::new(source, Chance::Rng(rng), watchdog) {
            Ok(sandbox) => follow(sandbox, &mut run)?,
            Err(failure) => run.failure = Some(failure),
        }
        Ok(run)
    })?
}

fn follow(mut sandbox: Sandbox, run: &mut Run) -> Result {
    let recorder = Rc::new(RefCell::new(Recorder {
        statements: Vec::new(),
        cost_so_far: 0,
        items: run.start.clone(),
        live: sandbox.items.clone(),
    }));
    let for_swaps = Rc::clone(&recorder);
    sandbox.on_swap(move |i, j| for_swaps.borrow_mut().note_swap(i, j));
    let for_statements = Rc::clone(&recorder);
    sandbox
        .on_statement(move |line, scope| for_statements.borrow_mut().begin_statement(line, scope));

    let outcome = sandbox.run(run.start.len())?;
    let mut recorder = recorder.borrow_mut();
    run.failure = recorder.finish(outcome.err());
    let mut statements = std::mem::take(&mut recorder.statements);
    if sandbox.ran_out() {
        statements.truncate(STATEMENTS_IN_FULL);
    } else if recorder.is_overfull() {
        refuse!("the script takes more steps than a replay can hold: make it do less");
    }
    statements.shrink_to_fit();
    run.cost += sandbox.operations() + statements.iter().map(cost_of_keeping).sum::<u64>();
    run.statements = Statements::Recorded(statements);
    Ok(())
}

fn cost_of_keeping(statement: &Statement) -> u64 {
    let mut kept = 1 + statement.locals.count();
    if let Some(Change::Write { assignments, .. }) = &statement.change {
        kept += assignments.len() / ASSIGNMENTS_PER_VARIABLE;
    }
    COST_OF_KEEPING * kept as u64
}

struct Recorder {
    statements: Vec<Statement>,
    /// Of keeping every statement but the last.
    cost_so_far: u64,
    /// The array as the statements so far leave it.
    items: Vec<i64>,
    /// The array as the script has it now.
    live: Items,
}

impl Recorder {
    fn begin_statement(&mut self, line: usize, scope: &Scope<'_>) -> EngineResult {
        self.note_writes()?;
        let locals = if self.statements.len() < STATEMENTS_IN_FULL {
            newest_locals(scope)
        } else {
            Locals::Unknown
        };
        // What a `let` did shows only now. A swap keeps its own i and j, though the loop moves on.
        if let Some(last) = self.statements.last_mut()
            && last.change.is_none()
        {
            last.locals = locals.clone();
        }
        self.add(Statement {
            line,
            locals,
            change: None,
        });
        Ok(())
    }

    fn add(&mut self, statement: Statement) {
        self.cost_so_far += self.statements.last().map_or(0, cost_of_keeping);
        // The run will be refused, or cut back as an endless loop, so no more need be kept.
        if self.is_overfull() && self.statements.len() > STATEMENTS_IN_FULL {
            self.statements.pop();
        }
        self.statements.push(statement);
    }

    fn is_overfull(&self) -> bool {
        self.cost_so_far > MAX_COST
    }

    /// Completes the last statement, and gives back the script's mistake with its true line.
    fn finish(&mut self, mistake: Option<Mistake>) -> Option<Mistake> {
        let spoiled_the_array = self.note_writes().is_err();
        let mut mistake = mistake?;
        let last_line = self.statements.last().map_or(1, |last| last.line);
        if mistake.line == UNKNOWN_LINE {
            mistake.line = last_line;
        }
        if mistake.line == last_line {
            // The statement that failed did not run.
            self.statements.pop_if(|last| last.change.is_none());
        }
        if spoiled_the_array {
            // That is noticed only as the next statement begins.
            mistake.line = last_line;
        }
        Some(mistake)
    }

    /// Credits any direct change of the array to the statement that has just run.
    fn note_writes(&mut self) -> EngineResult {
        if let Some(now) = self.live.read()? {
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
        let Ok(Some(mut before)) = self.live.read() else {
            return;
        };
        // The statement may have written to the array before it swapped.
        before.swap(i, j);
        self.note_array(before);
        self.note_change(Change::Swap(i, j));
        self.items.swap(i, j);
    }

    fn note_change(&mut self, change: Change) {
        let change = Some(change);
        let Some(last) = self.statements.last_mut() else {
            self.statements.push(Statement {
                line: 1,
                locals: Locals::Unknown,
                change,
            });
            return;
        };
        if last.change.is_none() {
            last.change = change;
        } else {
            // A statement that changes the array twice becomes two steps.
            let second_step = Statement {
                line: last.line,
                locals: last.locals.clone(),
                change,
            };
            self.add(second_step);
        }
    }
}

/// The script's own variables, or the newest of them if there are many.
fn newest_locals(scope: &Scope<'_>) -> Locals {
    let mut locals = Vec::new();
    // Rhai lists the newest first.
    for (name, _, value) in scope.iter_raw() {
        if locals.len() == LOCALS_KEPT {
            break;
        }
        if name != "n" && name != "items" {
            locals.push(Local {
                name: excerpt(name),
                value: excerpt(value),
            });
        }
    }
    locals.reverse();
    Locals::Named(locals.into())
}
