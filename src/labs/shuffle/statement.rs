//! One line of a shuffle as it runs: its variables, and what it does to the array.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Statement {
    pub line: usize,
    /// The local variables just after this statement has run.
    pub locals: Locals,
    pub change: Option<Change>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Locals {
    Unknown,
    /// The variables of a built-in algorithm. They are only formatted as text when displayed.
    Rows {
        round: Option<u8>,
        i: u8,
        j: Option<u8>,
    },
    Named(Arc<[Local]>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Local {
    pub name: String,
    pub value: String,
}

impl Locals {
    pub(crate) fn count(&self) -> usize {
        if let Self::Named(named) = self {
            named.len()
        } else {
            self.list().len()
        }
    }

    /// Lists the variables, oldest first.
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Change {
    Swap(usize, usize),
    Write {
        /// The array's new length.
        length: usize,
        /// An `Arc`, so that the events on every branch of the history share one copy.
        assignments: Arc<[Assignment]>,
    },
}

/// `items[row] = value`
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub row: usize,
    pub value: i64,
}

impl Change {
    /// Returns the change that turns `before` into `after`, or `None` if they are equal.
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
                for assignment in assignments.iter() {
                    items[assignment.row] = assignment.value;
                }
            }
        }
    }

    /// The rows that this change affects, in ascending order.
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
