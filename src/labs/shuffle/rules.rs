//! The rules of the shuffle lab: a program runs one statement at a time.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::run::{Change, Run, Statement};
use super::{Algorithm, script, trace};
use crate::sim::{Listing, ListingKind, Mistake, Named, Result, Rng, refuse};

pub(crate) const SIZE_LIMITS: RangeInclusive<usize> = 2..=200;
const CLASSIC_SIZE: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Program {
    BuiltIn(Algorithm),
    Own(Arc<Listing>),
}

impl Program {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::BuiltIn(algorithm) => algorithm.name(),
            Self::Own(listing) => &listing.name,
        }
    }

    pub(crate) fn source(&self) -> &str {
        match self {
            Self::BuiltIn(algorithm) => algorithm.listing(),
            Self::Own(listing) => &listing.text,
        }
    }

    pub(crate) fn is_trace(&self) -> bool {
        matches!(self, Self::Own(listing) if listing.kind == ListingKind::Trace)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Swapped {
        rows: [usize; 2],
        values: [i64; 2],
    },
    /// Rows were assigned to, with these values.
    Wrote(Box<[(usize, i64)]>),
    Fault(String),
    Failed(Mistake),
    Finished,
    Started {
        program: Program,
        size: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shuffle {
    pub program: Program,
    pub items: Vec<i64>,
    pub is_done: bool,
    /// The size that was asked for. A trace brings its own.
    pub size: usize,
    pub(super) run: Arc<Run>,
    executed: usize,
    /// Every program of one game gets the same random numbers, so that they can be compared.
    game: u64,
    games: Rng,
}

impl Shuffle {
    pub(super) fn classic(mut games: Rng) -> Self {
        let (algorithm, game) = (Algorithm::FisherYates, games.word());
        let run = Arc::new(Run::of_algorithm(
            algorithm,
            CLASSIC_SIZE,
            Rng::new(game, "run"),
        ));
        let (program, items) = (Program::BuiltIn(algorithm), run.start.clone());
        Self {
            program,
            items,
            is_done: false,
            size: CLASSIC_SIZE,
            run,
            executed: 0,
            game,
            games,
        }
    }

    /// Goes back to the first statement, with the items in order.
    pub(super) fn start(
        &mut self,
        program: Program,
        size: usize,
        events: &mut Vec<Event>,
    ) -> Result {
        let rng = Rng::new(self.game, "run");
        self.run = Arc::new(match &program {
            Program::BuiltIn(algorithm) => Run::of_algorithm(*algorithm, size, rng),
            Program::Own(listing) if program.is_trace() => trace::read(&listing.text)?,
            Program::Own(listing) => script::record(&listing.text, size, rng)?,
        });
        events.push(Event::Started {
            program: program.clone(),
            size: self.run.start.len(),
        });
        (self.program, self.size, self.items) = (program, size, self.run.start.clone());
        (self.executed, self.is_done) = (0, false);
        events.extend(self.failure().cloned().map(Event::Failed));
        Ok(())
    }

    pub(super) fn start_new_game(&mut self, events: &mut Vec<Event>) -> Result {
        let mut next = self.clone();
        next.game = next.games.word();
        next.start(self.program.clone(), self.size, events)?;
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

    /// Runs one statement. One more step after the last clears the red.
    pub(super) fn step(&mut self, events: &mut Vec<Event>) -> Result {
        self.may_step()?;
        let Some(statement) = self.run.statements.get(self.executed) else {
            self.is_done = true;
            events.push(Event::Finished);
            return Ok(());
        };
        if let Some(change) = &statement.change {
            events.push(match *change {
                Change::Swap(i, j) => Event::Swapped {
                    rows: [i, j],
                    values: [self.items[i], self.items[j]],
                },
                Change::Write(_, ref cells) => Event::Wrote(cells.clone()),
            });
            change.apply(&mut self.items);
        }
        let fault = self
            .run
            .first_fault
            .iter()
            .filter(|fault| fault.0 == self.executed);
        events.extend(fault.map(|fault| Event::Fault(fault.1.clone())));
        self.executed += 1;
        events.extend(self.failure().cloned().map(Event::Failed));
        Ok(())
    }

    /// How many lines Space runs, when it is pressed so many times.
    pub(crate) fn lines_in_swaps(&self, swaps: usize) -> Result<usize> {
        let mut trial = self.clone();
        let mut lines = 0;
        for _ in 0..swaps {
            loop {
                trial.step(&mut Vec::new())?;
                lines += 1;
                let has_swapped = trial
                    .last_statement()
                    .is_some_and(|last| last.change.is_some());
                if has_swapped || trial.is_over() {
                    break;
                }
            }
        }
        Ok(lines)
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_done || self.failure().is_some()
    }

    pub(super) fn last_statement(&self) -> Option<&Statement> {
        self.run.statements[..self.executed]
            .last()
            .filter(|_| !self.is_done)
    }

    pub(super) fn next_statement(&self) -> Option<&Statement> {
        self.run.statements.get(self.executed)
    }

    /// The error that has stopped the program, once it is reached.
    pub(crate) fn failure(&self) -> Option<&Mistake> {
        self.run
            .failure
            .as_ref()
            .filter(|_| self.next_statement().is_none())
    }

    pub(crate) fn last_line(&self) -> Option<usize> {
        self.last_statement().map(|statement| statement.line)
    }

    /// The first line at or after `line` that this run executes, which is where a breakpoint can stop.
    pub(crate) fn runnable_line(&self, line: usize) -> Option<usize> {
        self.run
            .statements
            .iter()
            .map(|statement| statement.line)
            .filter(|&other| other >= line)
            .min()
    }

    /// The rows just swapped.
    pub(crate) fn red_rows(&self) -> Vec<usize> {
        self.last_statement()
            .and_then(|statement| statement.change.as_ref())
            .map(Change::rows)
            .unwrap_or_default()
    }

    /// The rows that the next statement will swap.
    pub(crate) fn outlined_rows(&self) -> Vec<usize> {
        match self
            .next_statement()
            .and_then(|statement| statement.change.as_ref())
        {
            Some(swap @ Change::Swap(..)) if !self.program.is_trace() => swap.rows(),
            _ => Vec::new(),
        }
    }

    /// The row that a variable such as `i` points at.
    pub(crate) fn row_of(&self, variable: &str) -> Option<usize> {
        let (_, value) = self
            .last_statement()?
            .locals
            .list()
            .into_iter()
            .rfind(|(name, _)| name == variable)?;
        value.parse().ok().filter(|&row| row < self.items.len())
    }

    /// The least and the greatest value at the start.
    pub(crate) fn value_range(&self) -> (i64, i64) {
        let values = self.run.start.iter().copied();
        (values.clone().min().unwrap_or(1), values.max().unwrap_or(1))
    }

    pub(crate) fn swaps_made(&self) -> usize {
        self.run.statements[..self.executed]
            .iter()
            .filter(|statement| statement.change.is_some())
            .count()
    }

    /// How many rows, from the top, will not change again.
    pub(crate) fn settled_rows(&self) -> usize {
        match self.program {
            _ if self.is_done => self.items.len(),
            Program::BuiltIn(algorithm) if algorithm.settles_rows() => self.swaps_made(),
            _ => 0,
        }
    }
}
