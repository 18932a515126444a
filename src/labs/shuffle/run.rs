//! A whole shuffle, computed in advance and stored statement by statement.
//!
//! Built-in algorithms, scripts and traces all become a [`Run`], so the lab treats them alike.

use serde::{Deserialize, Serialize};

use super::algorithm::Algorithm;
use super::array::in_order;
use super::statement_log::StatementLog;
use crate::sim::{Mistake, Rng};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub start: Vec<i64>,
    pub statements: StatementLog,
    /// The error that stopped the program after its last statement, if any.
    pub failure: Option<Mistake>,
    /// Where a trace first loses or repeats an item.
    pub first_fault: Option<Fault>,
    /// The time and memory that this run took, measured in operations of the script engine.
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
            statements: StatementLog::of_algorithm(algorithm, n, rng),
            failure: None,
            first_fault: None,
            cost: 0,
        }
    }
}
