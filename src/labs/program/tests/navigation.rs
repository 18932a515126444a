use super::{example, go_to_line, line, program, value};
use crate::labs::program::Program;
use crate::labs::program::navigation::Direction::{Back, Forward};
use crate::labs::program::navigation::{
    Direction, StepKind, destination, step_that_caused, values_over_time,
};
use crate::labs::testing::run_lab;
use crate::sim::{Breakpoints, History};
use crate::trace::Change;

/// Runs a stepping command, and returns the line where it stops.
fn go(history: &mut History, kind: StepKind, direction: Direction) -> Option<usize> {
    history.seek(destination(history, kind, direction));
    line(history)
}

#[test]
fn into_over_and_out_work_both_ways() {
    // Line 19 calls the swap, which is lines 5 to 8, and line 18 is the loop.
    for (from, kind, direction, to) in [
        (19, StepKind::Into, Forward, 5),
        (19, StepKind::Over, Forward, 18),
        (6, StepKind::Over, Forward, 7),
        (6, StepKind::Out, Forward, 18),
        (6, StepKind::Into, Back, 5),
        (5, StepKind::Over, Back, 19),
        (7, StepKind::Out, Back, 19),
        (21, StepKind::Over, Back, 18),
        (21, StepKind::Run, Back, 17),
    ] {
        let mut history = example("swap");
        go_to_line(&mut history, from, 1);
        let reached = go(&mut history, kind, direction);
        assert_eq!(reached, Some(to), "{kind:?} {direction:?} from {from}");
    }
}

#[test]
fn a_run_goes_past_the_steps_taken_so_far_to_the_recordings_end() {
    let just_begun = run_lab::<Program>(1, "example swap");
    let end = destination(&just_begun, StepKind::Run, Forward);
    assert_eq!(end, example("swap").last_step());
}

#[test]
fn a_breakpoint_on_a_line_stops_a_run_and_a_step_over() {
    let mut history = example("swap");
    history.set_breakpoints(Breakpoints {
        files: [("swap.cpp".to_owned(), [12].into())].into(),
        ..Breakpoints::default()
    });
    assert_eq!(go(&mut history, StepKind::Run, Back), Some(12));
    assert_eq!(value(&history, "kept").as_deref(), Some("3"));
    go_to_line(&mut history, 23, 1);
    assert_eq!(go(&mut history, StepKind::Over, Forward), Some(12));
    assert_eq!(value(&history, "kept").as_deref(), Some("1"));
}

#[test]
fn a_breakpoint_on_a_variable_stops_at_each_new_value() {
    let mut history = example("factorial");
    history.set_breakpoints(Breakpoints {
        variables: ["product".to_owned()].into(),
        ..Breakpoints::default()
    });
    go_to_line(&mut history, 7, 3);
    assert_eq!(go(&mut history, StepKind::Run, Forward), Some(8));
    assert_eq!(value(&history, "product").as_deref(), Some("6"));
    let reason = history.breakpoint_here();
    assert_eq!(reason.as_deref(), Some("product has changed"));
    // Passing `product` to `remark` creates a parameter with the same name, which is not a change.
    assert_eq!(go(&mut history, StepKind::Run, Forward), Some(8));
    assert_eq!(value(&history, "product").as_deref(), Some("24"));
}

#[test]
fn output_leads_to_the_line_that_printed_it_and_not_to_a_call_in_that_line() {
    let mut history = example("factorial");
    let is_wanted =
        |change: &Change| matches!(change, Change::Print(text) if text.starts_with("13!"));
    let shown = program(&history)
        .steps_so_far()
        .find(|step| step.value.iter().any(is_wanted));
    history.seek(step_that_caused(&history, shown.expect("a step").step));
    assert_eq!(line(&history), Some(9));
    assert_eq!(value(&history, "n").as_deref(), Some("13"));
}

#[test]
fn a_number_is_plotted_at_each_change() {
    let history = example("factorial");
    let points = values_over_time(program(&history), "exact");
    let values: Vec<_> = points.iter().map(|[_, value]| *value).collect();
    assert_eq!(values[..5], [1.0, 2.0, 6.0, 24.0, 120.0]);
    assert_eq!(values.len(), 17);
    let history = example("swap");
    let points = values_over_time(program(&history), "x[1]");
    let values: Vec<_> = points.iter().map(|[_, value]| *value).collect();
    assert_eq!(values, [2.0, 5.0]);
}
