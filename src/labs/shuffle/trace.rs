//! Turns a program that prints its array after each swap into a run to step through.

use super::printed::{ArrayReader, flaw, intended_values};
use super::run::{Change, Locals, Run, Statement};
use crate::sim::Result;

pub(crate) fn read(text: &str) -> Result<Run> {
    let mut arrays = Vec::new();
    let mut reader = ArrayReader::default();
    let mut keep = |line, items: &[i64]| arrays.push((line, items.to_vec()));
    for (line, number) in text.lines().zip(1..) {
        reader.feed(number, line, &mut keep)?;
    }
    reader.finish(&mut keep)?;

    let mut run = Run {
        cost: text.len() as u64,
        ..Run::default()
    };
    let Some((_, first)) = arrays.first() else {
        return Ok(run);
    };
    let values = intended_values(first);
    // A first line that is one swap away from sorted order was printed after that swap.
    let misplaced = first
        .iter()
        .zip(&values)
        .filter(|(item, value)| item != value)
        .count();
    let starts_sorted = (1..=2).contains(&misplaced) || flaw(first, &values).is_some();
    run.start = if starts_sorted {
        values.clone()
    } else {
        first.clone()
    };

    let mut before = &run.start;
    for (line, items) in &arrays[usize::from(!starts_sorted)..] {
        if run.first_fault.is_none() {
            run.first_fault = flaw(items, &values).map(|what| (run.statements.len(), what));
        }
        // An unchanged line was a swap of some row with itself, and still counts as one.
        let change =
            Change::between(before, items).unwrap_or(Change::Write(items.len(), Box::default()));
        run.statements.push(Statement {
            line: *line,
            locals: Locals::default(),
            change: Some(change),
        });
        before = items;
    }
    Ok(run)
}
