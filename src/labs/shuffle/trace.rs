//! Parses the output of a program that prints its array after each swap, so it can be stepped.

use std::sync::Arc;

use super::array::{flaw, intended_values};
use super::run::{Fault, Run};
use super::statement::{Change, Locals, Statement};
use super::statement_log::StatementLog;
use super::trace_text::{PrintedArray, read_arrays};
use crate::sim::Result;

pub(crate) fn read(text: &str) -> Result<Run> {
    let arrays = read_arrays(text)?;
    let first = arrays.first().map_or(&[][..], |first| &first.items);
    let values = intended_values(first);
    let (start, steps) = if arrays.is_empty() || was_printed_after_a_swap(first, &values) {
        (&values[..], &arrays[..])
    } else {
        (first, &arrays[1..])
    };
    Ok(Run {
        start: start.to_vec(),
        statements: statements_of(start, steps),
        failure: None,
        first_fault: first_fault(steps, &values),
        cost: text.len() as u64,
    })
}

/// The first array is not the starting order if it is one swap from sorted, or already invalid.
fn was_printed_after_a_swap(first: &[i64], sorted: &[i64]) -> bool {
    let rows = 0..first.len();
    let misplaced = rows.filter(|&row| first[row] != sorted[row]).count();
    (1..=2).contains(&misplaced) || flaw(first, sorted).is_some()
}

fn statements_of(start: &[i64], arrays: &[PrintedArray]) -> StatementLog {
    let mut statements = Vec::new();
    let mut before = start;
    for PrintedArray { line, items } in arrays {
        // An unchanged array means that an item was swapped with itself, which is still a swap.
        let change = Change::between(before, items).unwrap_or(Change::Write {
            length: items.len(),
            assignments: Arc::default(),
        });
        statements.push(Statement {
            line: *line,
            locals: Locals::Unknown,
            change: Some(change),
        });
        before = items;
    }
    StatementLog::Recorded(statements)
}

/// Finds the first array that is not a permutation of `values`.
fn first_fault(arrays: &[PrintedArray], values: &[i64]) -> Option<Fault> {
    arrays.iter().enumerate().find_map(|(statement, array)| {
        let message = flaw(&array.items, values)?;
        Some(Fault { statement, message })
    })
}
