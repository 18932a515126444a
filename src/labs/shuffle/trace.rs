//! Turns a program that prints its array after each swap into a run to step through.

use super::array::{flaw, intended_values};
use super::printed::ArrayReader;
use super::run::{Change, Fault, Locals, Run, Statement};
use crate::sim::Result;

struct PrintedArray {
    line: usize,
    items: Vec<i64>,
}

pub(crate) fn read(text: &str) -> Result<Run> {
    let arrays = read_arrays(text)?;
    let mut run = Run {
        cost: text.len() as u64,
        ..Run::default()
    };
    let Some((first, rest)) = arrays.split_first() else {
        return Ok(run);
    };

    let values = intended_values(&first.items);
    if was_printed_after_a_swap(&first.items, &values) {
        run.start.clone_from(&values);
        add_statements(&mut run, &arrays, &values);
    } else {
        run.start.clone_from(&first.items);
        add_statements(&mut run, rest, &values);
    }
    Ok(run)
}

fn read_arrays(text: &str) -> Result<Vec<PrintedArray>> {
    let mut arrays = Vec::new();
    let mut keep = |line, items: &[i64]| {
        let items = items.to_vec();
        arrays.push(PrintedArray { line, items });
    };
    let mut reader = ArrayReader::default();
    for (index, line) in text.lines().enumerate() {
        reader.feed(index + 1, line, &mut keep)?;
    }
    reader.finish(&mut keep)?;
    Ok(arrays)
}

/// A first line that is one swap away from sorted order, or already flawed, is not the start.
fn was_printed_after_a_swap(first: &[i64], sorted: &[i64]) -> bool {
    let rows = 0..first.len();
    let misplaced = rows.filter(|&row| first[row] != sorted[row]).count();
    (1..=2).contains(&misplaced) || flaw(first, sorted).is_some()
}

/// Adds one statement for each array, which should be an order of `values`.
fn add_statements(run: &mut Run, arrays: &[PrintedArray], values: &[i64]) {
    let mut before = &run.start;
    for PrintedArray { line, items } in arrays {
        if run.first_fault.is_none()
            && let Some(message) = flaw(items, values)
        {
            let statement = run.statements.len();
            run.first_fault = Some(Fault { statement, message });
        }
        // An unchanged line was a swap of some row with itself, and still counts as one.
        let change = Change::between(before, items).unwrap_or(Change::Write {
            length: items.len(),
            assignments: Box::default(),
        });
        run.statements.push(Statement {
            line: *line,
            locals: Locals::Unknown,
            change: Some(change),
        });
        before = items;
    }
}
