//! Work that is long or large: its limits, and doing it in pieces.

use std::cell::Cell;
use std::time::Duration;

use super::{act, send, workbench};
use crate::labs::{LabId, shuffle};
use crate::platform::{Progress, run_now, time_limit};
use crate::sim::{MAX_STEPS, ScriptKind, UserScript, Watchdog};
use crate::workbench::long_work::LongWork;
use crate::workbench::{Command, Replay, Scene, Workbench};

#[test]
fn the_step_limit_counts_all_labs_and_only_ticks_that_are_needed() {
    let mut workbench = workbench(LabId::Pig, "dice 1 1; roll; wait 99999999");
    workbench.lab = LabId::Cannon;
    assert!(
        workbench
            .record_text(&format!("wait {}", MAX_STEPS - 25), &Watchdog::default())
            .is_err_and(|error| error.to_string().contains("10,000,000"))
    );
    assert_eq!(workbench.history().last_step(), 0);
    assert_eq!(
        workbench.record_text(&format!("wait {}", MAX_STEPS - 26), &Watchdog::default()),
        Ok(())
    );
    assert!(workbench.record_text("fire", &Watchdog::default()).is_err());
}

#[test]
fn scripts_have_a_budget_for_the_whole_file() {
    let mut workbench = workbench(LabId::Shuffle, "");
    send(
        &mut workbench,
        [Command::RunScript(UserScript {
            name: "spin".into(),
            kind: ScriptKind::Script,
            text: "loop { }".into(),
        })],
    );
    let refusal = (0..60)
        .find_map(|_| workbench.record_text("new", &Watchdog::default()).err())
        .expect("the budget ends");
    assert!(refusal.to_string().contains("50,000,000"));
}

#[test]
fn the_trace_that_would_leave_a_workbench_too_large_to_save_is_refused() {
    let mut workbench = workbench(LabId::Shuffle, "");
    let refusal = (1..=17).find_map(|number| {
        let trace = UserScript {
            name: format!("trace{number}"),
            kind: ScriptKind::Trace,
            text: format!("1 2 3\n2 1 3{}", " ".repeat(1_040_000)),
        };
        // The test is about size, however slow this machine is.
        workbench.time_to_open = Duration::ZERO;
        Some((number, workbench.execute(Command::RunScript(trace)).err()?))
    });
    let (number, reason) = refusal.expect("one too many");
    assert_eq!(number, 16);
    assert!(reason.to_string().contains("16 MB"), "{reason}");
    assert_eq!(workbench.scripts.listings().count(), 15);
    assert!(Replay::of(&workbench).text().is_ok());
}

fn script(text: &str) -> Command {
    Command::RunScript(UserScript {
        name: "mine".to_owned(),
        kind: ScriptKind::Script,
        text: text.to_owned(),
    })
}

#[test]
fn a_run_that_is_stopped_leaves_nothing_behind() {
    let mut workbench = workbench(LabId::Shuffle, "swap 3");
    let before = Replay::of(&workbench);
    let cancelled = Progress::default();
    cancelled.cancel();
    let result = run_now(workbench.execute_as_job(script("loop { }"), &cancelled));
    assert!(result.is_err_and(|error| error.is_cancellation()));
    assert_eq!(Replay::of(&workbench), before);
}

#[test]
fn a_run_is_refused_if_the_replay_would_take_too_long_to_open() {
    let mut workbench = workbench(LabId::Shuffle, "");
    send(&mut workbench, [script("swap(0, 1);")]);
    assert!(workbench.time_to_open > Duration::ZERO);
    workbench.time_to_open += time_limit() * 2 / 3;
    let reason = workbench
        .execute(act(shuffle::Action::New))
        .expect_err("too slow");
    assert!(reason.to_string().contains("too long to open"), "{reason}");
    send(&mut workbench, [act(shuffle::Action::Line)]);
}

#[test]
fn a_script_that_is_run_by_relay_gives_the_same_workbench() {
    let sources = [
        "for i in 0..n { let j = random(i, n); swap(i, j); }",
        "let x = 0.0 / 0.0; items[0] = 9; items.push(-1); items[99] = 1;",
        "for (int i = 0;",
    ];
    for source in sources {
        let mut here = workbench(LabId::Pig, "roll");
        let mut relayed = here.clone();
        send(&mut here, [script(source), act(shuffle::Action::New)]);

        let progress = Progress::default();
        let work = LongWork::begin(Duration::ZERO, &progress);
        for command in [script(source), act(shuffle::Action::New)] {
            let tries = Cell::new(0);
            let change = |workbench: &mut Workbench, watchdog: &Watchdog| {
                tries.set(tries.get() + 1);
                workbench.carry_out(command.clone(), watchdog)
            };
            run_now(work.run_code_by_relay(&mut relayed, change)).expect(source);
            assert_eq!(tries.get(), 2, "the first try only asks");
        }
        assert!(here.history().lab().equals(relayed.history().lab()));
        assert_eq!(Replay::of(&here), Replay::of(&relayed));
    }
}

#[test]
fn a_long_wait_is_the_same_in_pieces_as_whole() {
    let actions = "fire; wait 45000; fire; wait 20000";
    let whole = workbench(LabId::Cannon, actions);
    let scene = Scene {
        lab: Some(LabId::Cannon),
        seed: Some(7),
        actions: actions.to_owned(),
        ..Scene::default()
    };
    let in_pieces = scene.set().expect("a scene");
    assert_eq!(whole.history().step(), 65_002);
    assert_eq!(Replay::of(&in_pieces), Replay::of(&whole));
}
