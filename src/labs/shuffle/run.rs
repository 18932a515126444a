//! A shuffle worked out in advance, statement by statement.
//!
//! A built-in algorithm, a script and a trace all become a [`Run`], so one lab steps through them all.

use std::sync::Arc;

use super::Algorithm;
use crate::sim::{Mistake, Rng};

/// A statement's local variables.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Locals {
    #[default]
    Unknown,
    /// A built-in's, kept small because a long replay holds millions of them.
    Rows {
        round: Option<u8>,
        i: u8,
        j: Option<u8>,
    },
    Named(Arc<[(String, String)]>),
}

impl Locals {
    pub(crate) fn count(&self) -> usize {
        if let Self::Named(named) = self {
            named.len()
        } else {
            self.list().len()
        }
    }

    /// Each name with its value.
    pub(crate) fn list(&self) -> Vec<(String, String)> {
        match *self {
            Self::Unknown => Vec::new(),
            Self::Rows { round, i, j } => {
                let named = [("round", round), ("i", Some(i)), ("j", j)].into_iter();
                named
                    .filter_map(|(name, row)| Some((name.to_owned(), row?.to_string())))
                    .collect()
            }
            Self::Named(ref named) => named.to_vec(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Run {
    pub start: Vec<i64>,
    pub statements: Vec<Statement>,
    /// What stopped the program after its last statement.
    pub failure: Option<Mistake>,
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

impl Change {
    pub(crate) fn between(before: &[i64], after: &[i64]) -> Option<Self> {
        if before == after {
            return None;
        }
        let cells: Box<[_]> = after
            .iter()
            .copied()
            .enumerate()
            .filter(|(row, value)| before.get(*row) != Some(value))
            .collect();
        Some(match *cells {
            [(i, a), (j, b)] if before.len() == after.len() && (before[i], before[j]) == (b, a) => {
                Self::Swap(i, j)
            }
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
    pub(crate) fn of_algorithm(algorithm: Algorithm, n: usize, mut rng: Rng) -> Self {
        let mut statements = Vec::with_capacity(n * (2 + usize::from(algorithm.draws_i())));
        for round in 0..algorithm.rounds(n) {
            let i = if algorithm.draws_i() {
                rng.index(0, n)
            } else {
                round
            };
            let choices = algorithm.choices_of_j(round, n);
            let j = rng.index(choices.start, choices.end);

            let locals = |j| Locals::Rows {
                round: algorithm.draws_i().then_some(round as u8),
                i: i as u8,
                j,
            };
            let mut line = 2;
            if algorithm.draws_i() {
                statements.push(Statement {
                    line,
                    locals: locals(None),
                    change: None,
                });
                line += 1;
            }
            statements.push(Statement {
                line,
                locals: locals(Some(j as u8)),
                change: None,
            });
            statements.push(Statement {
                line: line + 1,
                locals: locals(Some(j as u8)),
                change: Some(Change::Swap(i, j)),
            });
        }
        Self {
            start: in_order(n),
            statements,
            ..Self::default()
        }
    }
}
