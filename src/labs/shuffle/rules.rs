//! The rules of the shuffle lab: a program runs one statement at a time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::algorithm::Algorithm;
use super::event::{Event, Swap};
use super::program::Shuffler;
use super::run::Run;
use super::statement::{Change, Statement};
use super::{script, trace};
use crate::sim::{Mistake, Result, Rng, ScriptKind, Watchdog, refuse};

const CLASSIC_SIZE: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shuffle {
    pub program: Shuffler,
    pub items: Vec<i64>,
    pub is_done: bool,
    /// The array size that the user chose. A trace ignores this, and uses its own size.
    pub size: usize,
    pub(super) run: Arc<Run>,
    /// How many of the run's statements have been executed.
    executed: usize,
    /// Every program of one game gets the same random numbers, so that they can be compared.
    game_seed: u64,
    /// Gives each new game its seed.
    seeds: Rng,
}

/// Runs the whole program in advance, and records every statement.
fn run_of(program: &Shuffler, size: usize, game_seed: u64, watchdog: &Watchdog) -> Result<Run> {
    let rng = rng_of_game(game_seed);
    match program {
        Shuffler::BuiltIn(algorithm) => Ok(Run::of_algorithm(*algorithm, size, rng)),
        Shuffler::User(script) => match script.kind {
            ScriptKind::Trace => trace::read(&script.text),
            ScriptKind::Script => {
                let request = ScriptToRun {
                    source: script.text.clone(),
                    size,
                    game_seed,
                };
                match &watchdog.relay {
                    Some(relay) => relay.ask(&request),
                    None => request.run(watchdog),
                }
            }
        },
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ScriptToRun {
    source: String,
    size: usize,
    game_seed: u64,
}

impl ScriptToRun {
    pub(super) fn run(&self, watchdog: &Watchdog) -> Result<Run> {
        let rng = rng_of_game(self.game_seed);
        script::record(&self.source, self.size, rng, watchdog)
    }
}

fn rng_of_game(game_seed: u64) -> Rng {
    Rng::new(game_seed, "run")
}

impl Shuffle {
    pub(super) fn classic(mut seeds: Rng) -> Self {
        let algorithm = Algorithm::FisherYates;
        let game_seed = seeds.word();
        let run = Run::of_algorithm(algorithm, CLASSIC_SIZE, rng_of_game(game_seed));
        Self {
            program: Shuffler::BuiltIn(algorithm),
            items: run.start.clone(),
            is_done: false,
            size: CLASSIC_SIZE,
            run: Arc::new(run),
            executed: 0,
            game_seed,
            seeds,
        }
    }

    /// Goes back to the first statement, with the items in order.
    pub(super) fn start(
        &mut self,
        program: Shuffler,
        size: usize,
        events: &mut Vec<Event>,
        watchdog: &Watchdog,
    ) -> Result {
        self.run = Arc::new(run_of(&program, size, self.game_seed, watchdog)?);
        self.program = program;
        self.size = size;
        self.items = self.run.start.clone();
        self.executed = 0;
        self.is_done = false;
        events.push(Event::Started {
            program: self.program.clone(),
            size: self.items.len(),
        });
        self.report_failure(events);
        Ok(())
    }

    pub(super) fn start_new_game(
        &mut self,
        events: &mut Vec<Event>,
        watchdog: &Watchdog,
    ) -> Result {
        // Work on a copy, so that the state is unchanged if starting fails.
        let mut next = self.clone();
        next.game_seed = next.seeds.word();
        next.start(self.program.clone(), self.size, events, watchdog)?;
        *self = next;
        Ok(())
    }

    pub(crate) fn may_step(&self) -> Result {
        if self.is_done {
            refuse!("the shuffle is finished: start a new one");
        }
        if let Some(failure) = self.failure() {
            refuse!("the script stopped at {failure}");
        }
        Ok(())
    }

    /// Runs one statement. One extra step after the last statement clears the red highlight.
    pub(super) fn step(&mut self, events: &mut Vec<Event>) -> Result {
        self.may_step()?;
        let Some(statement) = self.run.statements.get(self.executed) else {
            self.is_done = true;
            events.push(Event::Finished);
            return Ok(());
        };
        if let Some(change) = &statement.change {
            events.push(self.event_of(change));
            change.apply(&mut self.items);
        }
        if let Some(fault) = &self.run.first_fault
            && fault.statement == self.executed
        {
            events.push(Event::Fault(fault.message.clone()));
        }
        self.executed += 1;
        self.report_failure(events);
        Ok(())
    }

    /// Describes a change that is about to be made.
    fn event_of(&self, change: &Change) -> Event {
        match change {
            &Change::Swap(i, j) => Event::Swapped(Swap {
                i,
                j,
                was_at_i: self.items[i],
                was_at_j: self.items[j],
            }),
            Change::Write { assignments, .. } => Event::Wrote(assignments.clone()),
        }
    }

    fn report_failure(&self, events: &mut Vec<Event>) {
        if let Some(failure) = self.failure() {
            events.push(Event::Failed(failure.clone()));
        }
    }

    /// How many lines must run to make this many swaps. Each press of Space makes one swap.
    pub(crate) fn lines_for_swaps(&self, swaps: usize) -> Result<usize> {
        let mut trial = self.clone();
        let mut lines = 0;
        for _ in 0..swaps {
            loop {
                trial.step(&mut Vec::new())?;
                lines += 1;
                if trial.last_change().is_some() || trial.is_over() {
                    break;
                }
            }
        }
        Ok(lines)
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_done || self.failure().is_some()
    }

    /// The statement that has just run, or `None` at the start and once the shuffle is done.
    pub(super) fn last_statement(&self) -> Option<Statement> {
        if self.is_done {
            return None;
        }
        self.run.statements.get(self.executed.checked_sub(1)?)
    }

    fn last_change(&self) -> Option<Change> {
        self.last_statement()?.change
    }

    pub(super) fn next_statement(&self) -> Option<Statement> {
        self.run.statements.get(self.executed)
    }

    /// The error that stopped the program. It is `None` until the user has stepped that far.
    pub(crate) fn failure(&self) -> Option<&Mistake> {
        if self.executed < self.run.statements.count() {
            return None;
        }
        self.run.failure.as_ref()
    }

    pub(crate) fn last_line(&self) -> Option<usize> {
        self.last_statement().map(|statement| statement.line)
    }

    /// The first line at or after `line` that this run executes. A breakpoint can stop there.
    pub(crate) fn runnable_line(&self, line: usize) -> Option<usize> {
        let lines = self.run.statements.iter().map(|statement| statement.line);
        lines.filter(|&other| other >= line).min()
    }

    /// The rows that the last statement changed, which are drawn in red.
    pub(crate) fn red_rows(&self) -> Vec<usize> {
        self.last_change()
            .map(|change| change.rows())
            .unwrap_or_default()
    }

    /// The rows that the next statement will swap.
    pub(crate) fn outlined_rows(&self) -> Vec<usize> {
        if !self.program.is_trace()
            && let Some(next) = self.next_statement()
            && let Some(change) = &next.change
            && matches!(change, Change::Swap(..))
        {
            return change.rows();
        }
        Vec::new()
    }

    /// The row that a variable such as `i` points at.
    pub(crate) fn row_of(&self, variable: &str) -> Option<usize> {
        let locals = self.last_statement()?.locals.list();
        // If two variables have the same name, the newer one shadows the older one.
        let local = locals.iter().rfind(|local| local.name == variable)?;
        let row = local.value.parse().ok()?;
        (row < self.items.len()).then_some(row)
    }

    /// The smallest and the largest value in the starting array.
    pub(crate) fn value_range(&self) -> (i64, i64) {
        let least = self.run.start.iter().copied().min().unwrap_or(1);
        let greatest = self.run.start.iter().copied().max().unwrap_or(1);
        (least, greatest)
    }

    pub(crate) fn items_not_moved(&self) -> usize {
        let pairs = self.items.iter().zip(self.run.start.iter());
        pairs.filter(|(now, at_first)| now == at_first).count()
    }

    pub(crate) fn swaps_made(&self) -> usize {
        self.run
            .statements
            .iter()
            .take(self.executed)
            .filter(|statement| statement.change.is_some())
            .count()
    }

    /// How many rows, from the top, will not change again.
    pub(crate) fn settled_rows(&self) -> usize {
        if self.is_done {
            self.items.len()
        } else if let Shuffler::BuiltIn(algorithm) = self.program
            && algorithm.settles_rows()
        {
            self.swaps_made()
        } else {
            0
        }
    }
}
