use serde_json::json;

use super::recordings::{sources, start_of};
use super::{example, go_to_line, program};
use crate::labs::program::Program;
use crate::labs::program::arrays::{Highlight, Indexes};
use crate::labs::testing::after;
use crate::trace::{Place, Sources, Value};

/// A program at its first line, with these variables.
fn with_variables(variables: &[(&str, serde_json::Value)]) -> Program {
    let mut step = vec![json!({ "call": { "function": "main", "file": 0 } })];
    for (name, value) in variables {
        step.push(json!({ "set": [{ "call": 0, "name": name }, value] }));
    }
    after(1, &start_of(&json!([step]), &json!("wants-line")))
}

/// Formats each pointer into the array `a` as its name, axis and index, such as `i 0 3`.
fn pointers_of(program: &Program, sources: &Sources) -> Vec<String> {
    let pointers = Indexes::of(sources).pointers(&program.snapshot, &[(Some(0), "a")], "");
    let texts = pointers.iter();
    texts
        .map(|it| format!("{} {} {}", it.name, it.axis, it.index))
        .collect()
}

#[test]
fn a_swap_is_seen_whether_it_takes_three_lines_or_one() {
    let array = Place::object(0);
    let mut history = example("swap");
    let [first, sixth] = [0, 5].map(|index| array.child(index));
    for (line, expected) in [
        (12, Highlight::Nothing),
        (13, Highlight::Set(&first)),
        (14, Highlight::Swapped([&first, &sixth])),
    ] {
        go_to_line(&mut history, line, 1);
        let found = Highlight::of(&program(&history).snapshot, [&array].into_iter());
        assert_eq!(found, expected);
    }

    let mut history = example("sort");
    go_to_line(&mut history, 13, 1);
    let snapshot = &program(&history).snapshot;
    let least = snapshot.value_named("least").and_then(Value::number);
    let least = array.child(least.expect("a number") as usize);
    let found = Highlight::of(snapshot, [&array].into_iter());
    assert_eq!(found, Highlight::Swapped([&first, &least]));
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
