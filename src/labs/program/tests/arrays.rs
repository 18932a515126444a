use serde_json::json;

use super::recordings::{sources, start_of};
use super::{example, go_to_line, program};
use crate::labs::program::Program;
use crate::labs::program::arrays::{Highlight, Indexes, Layout, arrays_in};
use crate::labs::testing::after;
use crate::trace::{Sources, Value};

/// A program at its first line, with these variables.
fn with_variables(variables: &[(&str, serde_json::Value)]) -> Program {
    let mut step = vec![json!({ "call": { "function": "main", "file": 0 } })];
    for (name, value) in variables {
        step.push(json!({ "set": [{ "call": 0, "name": name }, value] }));
    }
    after(1, &start_of(&json!([step]), &json!("wants-line")))
}

/// Formats each pointer into the first array as its name, axis and index, such as `i 0 3`.
fn pointers_of(program: &Program, sources: &Sources) -> Vec<String> {
    let arrays = arrays_in(&program.snapshot);
    let pointers = arrays[0].pointers(&program.snapshot, &Indexes::of(sources));
    let texts = pointers.iter();
    texts
        .map(|it| format!("{} {} {}", it.name, it.axis, it.index))
        .collect()
}

#[test]
fn numbers_are_bars_and_rows_of_rows_a_grid() {
    let deck = json!({ "kind": "Deck", "fields": [["cards", [4, 5]]] });
    let program = with_variables(&[
        ("numbers", json!([1, 2.5, -3])),
        ("words", json!(["a", "b"])),
        ("board", json!([[1, 2], [3, 4]])),
        ("deck", deck.clone()),
        ("decks", json!([deck, deck])),
        ("single", json!([1])),
    ]);
    let arrays = arrays_in(&program.snapshot);
    let found: Vec<_> = arrays.iter().map(|it| (&*it.label, it.layout)).collect();
    let expected = [
        ("numbers", Layout::Bars),
        ("words", Layout::Cells),
        ("board", Layout::Grid),
        ("deck.cards", Layout::Bars),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_swap_is_seen_whether_it_takes_three_lines_or_one() {
    let mut history = example("swap");
    for (line, expected) in [
        (12, Highlight::Nothing),
        (13, Highlight::Set(&[0])),
        (14, Highlight::Swapped([&[0], &[5]])),
    ] {
        go_to_line(&mut history, line, 1);
        assert_eq!(
            arrays_in(&program(&history).snapshot)[0].highlight(),
            expected
        );
    }

    let mut history = example("sort");
    go_to_line(&mut history, 13, 1);
    let snapshot = &program(&history).snapshot;
    let least = snapshot.value_named("least").and_then(Value::number);
    let least = [least.expect("a number") as usize];
    let arrays = arrays_in(snapshot);
    assert_eq!(arrays.len(), 1, "`items` is `numbers`");
    assert_eq!(arrays[0].highlight(), Highlight::Swapped([&[0], &least]));
}

#[test]
fn only_variables_used_as_indexes_become_pointers() {
    let program = with_variables(&[
        ("a", json!([[1, 2], [3, 4]])),
        ("i", json!(1)),
        ("j", json!(0)),
        ("count", json!(1)),
    ]);
    for (source, expected) in [
        ("a[i][j] = count", vec!["i 0 1", "j 1 0"]),
        ("a.get(j).set(i, count)", vec!["i 1 1", "j 0 0"]),
        ("swap(a, i, j)", vec!["i 0 1", "j 0 0"]),
        ("a[b[count]]  # a[i]", vec![]),
    ] {
        let sources = serde_json::from_value(sources(source)).expect("sources");
        assert_eq!(pointers_of(&program, &sources), expected, "{source}");
    }
}
