//! A shuffle worked out in advance, statement by statement.
//!
//! A built-in algorithm, a script and a trace all become a [`Run`], so one lab steps through them all.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::Algorithm;
use crate::sim::Stream;

/// Names and values of local variables.
pub(crate) type Locals = Arc<[(String, String)]>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Run {
    pub start: Vec<i64>,
    pub statements: Vec<Statement>,
    /// What stopped the program after its last statement.
    pub failure: Option<Failure>,
    /// The first statement of a trace that loses or repeats an item, and what is wrong after it.
    pub first_fault: Option<(usize, String)>,
    /// In operations of the script engine.
    pub cost: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    pub line: usize,
    /// As they are once it has run.
    pub locals: Locals,
    pub change: Option<Change>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Swap(usize, usize),
    /// The array's new length, and the rows with new values.
    Write(usize, Box<[(usize, i64)]>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub line: usize,
    pub message: String,
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl Change {
    pub(crate) fn between(before: &[i64], after: &[i64]) -> Option<Self> {
        if before == after {
            return None;
        }
        let cells: Box<[_]> =
            after.iter().copied().enumerate().filter(|(row, value)| before.get(*row) != Some(value)).collect();
        Some(match *cells {
            [(i, a), (j, b)] if before.len() == after.len() && (before[i], before[j]) == (b, a) => Self::Swap(i, j),
            _ => Self::Write(after.len(), cells),
        })
    }

    pub(crate) fn apply(&self, items: &mut Vec<i64>) {
        match self {
            Self::Swap(i, j) => items.swap(*i, *j),
            Self::Write(length, cells) => {
                items.resize(*length, 0);
                cells.iter().for_each(|&(row, value)| items[row] = value);
            }
        }
    }

    /// From the top down.
    pub(crate) fn rows(&self) -> Vec<usize> {
        match *self {
            Self::Swap(i, j) if i == j => vec![i],
            Self::Swap(i, j) => vec![i.min(j), i.max(j)],
            Self::Write(_, ref cells) => cells.iter().map(|cell| cell.0).collect(),
        }
    }
}

pub(crate) fn in_order(size: usize) -> Vec<i64> {
    (1..=size as i64).collect()
}

impl Run {
    pub(crate) fn of_algorithm(algorithm: Algorithm, n: usize, mut stream: Stream) -> Self {
        let mut statements = Vec::new();
        for round in 0..algorithm.rounds(n) {
            let mut locals = Vec::new();
            let mut line = 1;
            let mut record = |declared: &[(&str, usize)], change| {
                locals.extend(declared.iter().map(|(name, value)| ((*name).to_owned(), value.to_string())));
                line += 1;
                statements.push(Statement { line, locals: locals.as_slice().into(), change });
            };

            let i = if algorithm.draws_i() { stream.index(0, n) } else { round };
            let choices = algorithm.choices_of_j(round, n);
            let j = stream.index(choices.start, choices.end);
            if algorithm.draws_i() {
                record(&[("round", round), ("i", i)], None);
                record(&[("j", j)], None);
            } else {
                record(&[("i", i), ("j", j)], None);
            }
            record(&[], Some(Change::Swap(i, j)));
        }
        Self { start: in_order(n), statements, ..Self::default() }
    }
}
