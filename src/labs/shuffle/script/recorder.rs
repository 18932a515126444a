//! Records each statement that a script executes, using Rhai's debugging interface.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::Scope;

use super::error::{UNKNOWN_LINE, catch_panics};
use super::items::Items;
use super::limits::EngineResult;
use super::random_source::RandomSource;
use super::sandbox::Sandbox;
use crate::labs::shuffle::array::in_order;
use crate::labs::shuffle::run::Run;
use crate::labs::shuffle::statement::{Change, Local, Locals, Statement};
use crate::labs::shuffle::statement_log::StatementLog;
use crate::sim::number::excerpt;
use crate::sim::{MAX_COST, Mistake, Result, Rng, Watchdog, refuse};

/// Variables take much more memory than statements, so only this many statements store theirs. The
/// recording of an endless loop is also truncated to this many statements.
const MAX_DETAILED_STATEMENTS: usize = 20_000;
const MAX_LOCALS: usize = 12;
/// The cost of starting an engine, in operations.
const STARTUP_COST: u64 = 10_000;
/// The cost of storing one statement or one variable, in operations.
const STORAGE_COST: u64 = 20;
/// This many assignments take about as much memory as one variable.
const ASSIGNMENTS_PER_VARIABLE: usize = 4;

/// Runs the script once. An error in the script is not an `Err`: it is stored in `Run::failure`.
pub(crate) fn record(source: &str, size: usize, rng: Rng, watchdog: &Watchdog) -> Result<Run> {
    catch_panics(|| {
        let mut run = Run {
            start: in_order(size),
            cost: STARTUP_COST + source.len() as u64,
            statements: StatementLog::Recorded(Vec::new()),
            failure: None,
            first_fault: None,
        };
        match Sandbox::new(source, RandomSource::Rng(rng), watchdog) {
            Ok(sandbox) => record_statements(sandbox, &mut run)?,
            Err(failure) => run.failure = Some(failure),
        }
        Ok(run)
    })?
}

fn record_statements(mut sandbox: Sandbox, run: &mut Run) -> Result {
    let recorder = Rc::new(RefCell::new(Recorder {
        statements: Vec::new(),
        cost_so_far: 0,
        items: run.start.clone(),
        live: sandbox.items.clone(),
    }));
    let for_swaps = Rc::clone(&recorder);
    sandbox.on_swap(move |i, j| for_swaps.borrow_mut().record_swap(i, j));
    let for_statements = Rc::clone(&recorder);
    sandbox
        .on_statement(move |line, scope| for_statements.borrow_mut().begin_statement(line, scope));

    let result = sandbox.run(run.start.len())?;
    let mut recorder = recorder.borrow_mut();
    run.failure = recorder.finish(result.err());
    let mut statements = std::mem::take(&mut recorder.statements);
    if sandbox.hit_operation_limit() {
        statements.truncate(MAX_DETAILED_STATEMENTS);
    } else if recorder.is_over_budget() {
        refuse!("the script takes more steps than a replay can hold: make it do less");
    }
    statements.shrink_to_fit();
    run.cost += sandbox.operations() + statements.iter().map(storage_cost).sum::<u64>();
    run.statements = StatementLog::Recorded(statements);
    Ok(())
}

fn storage_cost(statement: &Statement) -> u64 {
    let mut stored_values = 1 + statement.locals.count();
    if let Some(Change::Write { assignments, .. }) = &statement.change {
        stored_values += assignments.len() / ASSIGNMENTS_PER_VARIABLE;
    }
    STORAGE_COST * stored_values as u64
}

struct Recorder {
    statements: Vec<Statement>,
    /// The cost of storing every statement except the last, which may still change.
    cost_so_far: u64,
    /// The array after the changes that have been recorded so far.
    items: Vec<i64>,
    /// The script's actual array, which may have changes that are not recorded yet.
    live: Items,
}

impl Recorder {
    fn begin_statement(&mut self, line: usize, scope: &Scope<'_>) -> EngineResult {
        self.record_writes()?;
        let locals = if self.statements.len() < MAX_DETAILED_STATEMENTS {
            newest_locals(scope)
        } else {
            Locals::Unknown
        };
        // The previous statement's effect on the variables is only visible now, so update it. But a
        // statement that changed the array keeps its own i and j, as the loop may have moved on.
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
        self.cost_so_far += self.statements.last().map_or(0, storage_cost);
        // Over budget, the run will be refused or truncated, so stop the list from growing.
        if self.is_over_budget() && self.statements.len() > MAX_DETAILED_STATEMENTS {
            self.statements.pop();
        }
        self.statements.push(statement);
    }

    fn is_over_budget(&self) -> bool {
        self.cost_so_far > MAX_COST
    }

    /// Completes the last statement. Returns the script's error, if any, with its line corrected.
    fn finish(&mut self, mistake: Option<Mistake>) -> Option<Mistake> {
        let array_is_invalid = self.record_writes().is_err();
        let mut mistake = mistake?;
        let last_line = self.statements.last().map_or(1, |last| last.line);
        if mistake.line == UNKNOWN_LINE {
            mistake.line = last_line;
        }
        if mistake.line == last_line {
            // The statement that failed did not run.
            self.statements.pop_if(|last| last.change.is_none());
        }
        if array_is_invalid {
            // An invalid array is only detected at the next statement, so blame the previous one.
            mistake.line = last_line;
        }
        Some(mistake)
    }

    /// Attributes any direct write to the array to the statement that has just run.
    fn record_writes(&mut self) -> EngineResult {
        if let Some(now) = self.live.read()? {
            self.record_array(now);
        }
        Ok(())
    }

    fn record_array(&mut self, now: Vec<i64>) {
        if let Some(change) = Change::between(&self.items, &now) {
            self.record_change(change);
            self.items = now;
        }
    }

    fn record_swap(&mut self, i: usize, j: usize) {
        let Ok(Some(mut before)) = self.live.read() else {
            return;
        };
        // The statement may have written to the array before it swapped.
        before.swap(i, j);
        self.record_array(before);
        self.record_change(Change::Swap(i, j));
        self.items.swap(i, j);
    }

    fn record_change(&mut self, change: Change) {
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

/// Returns the variables that the script declared, or only the newest [`MAX_LOCALS`] of them.
fn newest_locals(scope: &Scope<'_>) -> Locals {
    let mut locals = Vec::new();
    // Rhai lists the newest first.
    for (name, _, value) in scope.iter_raw() {
        if locals.len() == MAX_LOCALS {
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
