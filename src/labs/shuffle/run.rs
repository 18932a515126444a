//! A shuffle worked out in advance, statement by statement.
//!
//! A built-in algorithm, a script and a trace all become a [`Run`], so one lab steps through any.

use std::sync::Arc;

use super::algorithm::Algorithm;
use super::array::in_order;
use crate::sim::{Mistake, Rng};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Run {
    pub start: Vec<i64>,
    pub statements: Vec<Statement>,
    /// What stopped the program after its last statement.
    pub failure: Option<Mistake>,
    /// Where a trace first loses or repeats an item.
    pub first_fault: Option<Fault>,
    /// In operations of the script engine.
    pub cost: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    /// An index into the run's statements.
    pub statement: usize,
    /// What is wrong after that statement.
    pub message: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    pub line: usize,
    /// As they are once it has run.
    pub locals: Locals,
    pub change: Option<Change>,
}

impl Run {
    /// Runs the algorithm, and writes down the statements of its listing that lead to each swap.
    pub(crate) fn of_algorithm(algorithm: Algorithm, n: usize, mut rng: Rng) -> Self {
        let draws_both_rows = algorithm == Algorithm::RandomSwaps;
        let statements_per_round = if draws_both_rows { 3 } else { 2 };
        let mut statements = Vec::with_capacity(n * statements_per_round);
        let mut round = 0;
        algorithm.shuffle(n, &mut rng, |i, j| {
            if draws_both_rows {
                add_round_that_draws_both(&mut statements, round, i, j);
            } else {
                add_round_that_draws_j(&mut statements, i, j);
            }
            round += 1;
        });
        Self {
            start: in_order(n),
            statements,
            ..Self::default()
        }
    }
}

/// In the listing, line 2 draws j and line 3 swaps.
fn add_round_that_draws_j(statements: &mut Vec<Statement>, i: usize, j: usize) {
    statements.push(Statement::draw(2, Locals::rows(None, i, Some(j))));
    statements.push(Statement::swap(3, Locals::rows(None, i, Some(j)), i, j));
}

/// In the listing, line 2 draws i, line 3 draws j and line 4 swaps.
fn add_round_that_draws_both(statements: &mut Vec<Statement>, round: usize, i: usize, j: usize) {
    let round = Some(round);
    statements.push(Statement::draw(2, Locals::rows(round, i, None)));
    statements.push(Statement::draw(3, Locals::rows(round, i, Some(j))));
    statements.push(Statement::swap(4, Locals::rows(round, i, Some(j)), i, j));
}

impl Statement {
    fn draw(line: usize, locals: Locals) -> Self {
        Self {
            line,
            locals,
            change: None,
        }
    }

    fn swap(line: usize, locals: Locals, i: usize, j: usize) -> Self {
        Self {
            line,
            locals,
            change: Some(Change::Swap(i, j)),
        }
    }
}

/// A statement's local variables.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Locals {
    Unknown,
    /// A built-in's, kept small because a long replay holds millions of them.
    Rows {
        round: Option<u8>,
        i: u8,
        j: Option<u8>,
    },
    Named(Arc<[Local]>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Local {
    pub name: String,
    pub value: String,
}

impl Locals {
    fn rows(round: Option<usize>, i: usize, j: Option<usize>) -> Self {
        Self::Rows {
            round: round.map(|round| round as u8),
            i: i as u8,
            j: j.map(|j| j as u8),
        }
    }

    pub(crate) fn count(&self) -> usize {
        if let Self::Named(named) = self {
            named.len()
        } else {
            self.list().len()
        }
    }

    /// From the oldest variable to the newest.
    pub(crate) fn list(&self) -> Vec<Local> {
        match self {
            Self::Unknown => Vec::new(),
            Self::Rows { round, i, j } => {
                let mut list = Vec::new();
                for (name, value) in [("round", *round), ("i", Some(*i)), ("j", *j)] {
                    if let Some(value) = value {
                        list.push(Local {
                            name: name.to_owned(),
                            value: value.to_string(),
                        });
                    }
                }
                list
            }
            Self::Named(named) => named.to_vec(),
        }
    }
}

/// What one statement does to the array.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Swap(usize, usize),
    Write {
        /// The array's new length.
        length: usize,
        assignments: Box<[Assignment]>,
    },
}

/// `items[row] = value`
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Assignment {
    pub row: usize,
    pub value: i64,
}

impl Change {
    /// `None` if the two arrays are the same.
    pub(crate) fn between(before: &[i64], after: &[i64]) -> Option<Self> {
        if before == after {
            return None;
        }
        let mut assignments = Vec::new();
        for (row, &value) in after.iter().enumerate() {
            if before.get(row) != Some(&value) {
                assignments.push(Assignment { row, value });
            }
        }
        if let [first, second] = assignments[..]
            && before.len() == after.len()
            && first.value == before[second.row]
            && second.value == before[first.row]
        {
            return Some(Self::Swap(first.row, second.row));
        }
        Some(Self::Write {
            length: after.len(),
            assignments: assignments.into(),
        })
    }

    pub(crate) fn apply(&self, items: &mut Vec<i64>) {
        match self {
            Self::Swap(i, j) => items.swap(*i, *j),
            Self::Write {
                length,
                assignments,
            } => {
                items.resize(*length, 0);
                for assignment in assignments {
                    items[assignment.row] = assignment.value;
                }
            }
        }
    }

    /// The rows that it touches, from the top down.
    pub(crate) fn rows(&self) -> Vec<usize> {
        match self {
            &Self::Swap(i, j) if i == j => vec![i],
            &Self::Swap(i, j) => vec![i.min(j), i.max(j)],
            Self::Write { assignments, .. } => assignments
                .iter()
                .map(|assignment| assignment.row)
                .collect(),
        }
    }
}
