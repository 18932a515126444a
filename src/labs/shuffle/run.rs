//! A shuffle worked out in advance, statement by statement.
//!
//! A built-in algorithm, a script and a trace all become a [`Run`], so one lab steps through any.

use serde::{Deserialize, Serialize};

use super::algorithm::Algorithm;
use super::array::in_order;
use super::statements::Statements;
use crate::sim::{Mistake, Rng};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub start: Vec<i64>,
    pub statements: Statements,
    /// What stopped the program after its last statement.
    pub failure: Option<Mistake>,
    /// Where a trace first loses or repeats an item.
    pub first_fault: Option<Fault>,
    /// In operations of the script engine.
    pub cost: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fault {
    /// An index into the run's statements.
    pub statement: usize,
    /// What is wrong after that statement.
    pub message: String,
}

impl Run {
    pub(crate) fn of_algorithm(algorithm: Algorithm, n: usize, rng: Rng) -> Self {
        Self {
            start: in_order(n),
            statements: Statements::of_algorithm(algorithm, n, rng),
            failure: None,
            first_fault: None,
            cost: 0,
        }
    }
}
