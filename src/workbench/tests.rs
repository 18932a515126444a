//! The clock and the debugger, driven by commands.

use std::cell::Cell;
use std::time::Duration;

use super::long_work::LongWork;
use super::{Command, Opened, Replay, Scene, Workbench};
use crate::labs::{LabId, cannon, exp, pig, shuffle};
use crate::platform::{Progress, run_now, time_limit};
use crate::sim::{
    Action, AnyAction, Breakpoints, Listing, ListingKind, LoopRange, MAX_STEPS, Named, Result,
    Speed, Steps, Watchdog, split_actions,
};

fn workbench(lab: LabId, actions: &str) -> Workbench {
    let mut workbench = Workbench::new(7, lab);
    for action in split_actions(actions) {
        workbench
            .record_text(action, &Watchdog::default())
            .expect(action);
    }
    workbench
}

fn send(workbench: &mut Workbench, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        workbench.execute(command).expect("an acceptable command");
    }
}

fn act(action: impl Action) -> Command {
    Command::Act(Steps::once(action))
}

/// Opens the text of a replay file.
pub(crate) fn reopen(text: &str) -> Result<Opened> {
    run_now(Replay::parse(text)?.open("file", &Progress::default()))
}

fn pass(workbench: &mut Workbench, seconds: u32) {
    for _ in 0..seconds * 10 {
        workbench
            .pass_time(Duration::from_millis(100))
            .expect("room to record");
    }
}

fn break_on(event: &str, value: Option<i64>) -> Command {
    Command::SetBreakpoints(Breakpoints {
        events: [event.to_owned()].into(),
        value,
        ..Breakpoints::default()
    })
}

#[test]
fn only_the_lab_on_show_moves_and_only_if_it_needs_time() {
    let mut workbench = workbench(LabId::Cannon, "");
    pass(&mut workbench, 1);
    for lab in [LabId::Exp, LabId::Shuffle, LabId::Pig, LabId::Memory] {
        send(&mut workbench, [Command::ShowLab(lab)]);
        assert!(!workbench.is_moving());
        pass(&mut workbench, 1);
    }
    for &lab in LabId::ALL {
        let ticks = if lab == LabId::Cannon { 40 } else { 0 };
        assert_eq!(workbench.history_of(lab).last_step(), ticks, "{lab:?}");
    }
}

#[test]
fn stepping_pauses_and_a_move_resumes_but_a_setting_does_not() {
    let mut workbench = workbench(LabId::Cannon, "");
    send(
        &mut workbench,
        [Command::StepForward, act(cannon::Action::Aim(10))],
    );
    assert!(!workbench.is_moving());
    send(&mut workbench, [act(cannon::Action::Fire)]);
    assert!(workbench.is_moving());
}

#[test]
fn play_takes_the_shuffles_steps_until_the_end_or_another_tab() {
    let mut workbench = workbench(LabId::Shuffle, "");
    send(&mut workbench, [Command::TogglePlay]);
    pass(&mut workbench, 1);
    send(
        &mut workbench,
        [
            Command::ShowLab(LabId::Exp),
            Command::ShowLab(LabId::Shuffle),
        ],
    );
    pass(&mut workbench, 5);
    assert_eq!(workbench.history().step(), 2);
    send(&mut workbench, [Command::TogglePlay]);
    pass(&mut workbench, 20);
    assert!(workbench.state::<shuffle::Shuffle>().is_done && !workbench.is_moving());
}

#[test]
fn play_in_the_past_follows_the_recording_and_pauses_at_its_end() {
    let mut workbench = workbench(LabId::Cannon, "wait 10; fire; wait 10");
    send(&mut workbench, [Command::Seek(0), Command::TogglePlay]);
    pass(&mut workbench, 3);
    assert_eq!(
        (
            workbench.history().step(),
            workbench.history().last_step(),
            workbench.is_moving()
        ),
        (21, 21, false)
    );
}

#[test]
fn acting_in_the_past_branches_only_when_it_differs() {
    let mut workbench = workbench(LabId::Cannon, "wait 10; fire; wait 400; fire; wait 5");
    send(&mut workbench, [Command::Seek(12)]);
    assert!(workbench.execute(act(cannon::Action::Fire)).is_err());
    send(
        &mut workbench,
        [Command::Seek(10), act(cannon::Action::Fire)],
    );
    pass(&mut workbench, 20);
    assert_eq!(
        (
            workbench.history().step(),
            workbench.history().tree().branches().len()
        ),
        (411, 1)
    );

    send(
        &mut workbench,
        [
            Command::Seek(5),
            act(cannon::Action::Fire),
            Command::Seek(2),
            Command::TakeOver,
        ],
    );
    let ends: Vec<_> = workbench
        .history()
        .tree()
        .branches()
        .iter()
        .map(|branch| (branch.parent, branch.fork, branch.end))
        .collect();
    assert_eq!(ends, [(None, 0, 417), (Some(0), 5, 6), (Some(0), 2, 2)]);
}

#[test]
fn the_dice_stay_the_same_across_branches() {
    let mut workbench = workbench(LabId::Pig, "dice 5; roll; roll");
    let second_roll = workbench.state::<pig::Pig>().rolls[1];
    send(
        &mut workbench,
        [
            Command::StepBack,
            act(pig::Action::Hold),
            Command::Act(Steps::Wait { ticks: 24 }),
        ],
    );
    assert_eq!(workbench.state::<pig::Pig>().rolls, [second_roll]);
}

#[test]
fn a_breakpoint_stops_on_its_step_once_and_never_on_a_seek() {
    let mut workbench = workbench(LabId::Cannon, "obstacles 0; aim 89");
    send(
        &mut workbench,
        [
            break_on("apex", None),
            Command::SetSpeed(Speed::ALL[6]),
            act(cannon::Action::Fire),
        ],
    );
    pass(&mut workbench, 1);
    assert_eq!(workbench.history().step(), 167);
    assert!(
        workbench
            .playback
            .stopped_by()
            .is_some_and(|reason| reason.contains("apex"))
    );
    send(&mut workbench, [Command::TogglePlay]);
    pass(&mut workbench, 1);
    assert_eq!(workbench.history().step(), 487);
    send(&mut workbench, [Command::Seek(167)]);
    assert_eq!(workbench.playback.stopped_by(), None);
}

#[test]
fn a_breakpoint_can_watch_one_value() {
    let mut workbench = workbench(LabId::Shuffle, "");
    send(
        &mut workbench,
        [break_on("move", Some(9)), Command::TogglePlay],
    );
    pass(&mut workbench, 20);
    let row_of_nine = |step| {
        let lab = workbench.history().tree().lab_at(step);
        let shuffle: &shuffle::Shuffle = lab.downcast().expect("the shuffle");
        shuffle.items.iter().position(|&item| item == 9)
    };
    assert!(
        row_of_nine(workbench.history().step() - 1) == Some(8)
            && row_of_nine(workbench.history().step()) != Some(8)
    );
}

#[test]
fn a_loop_repeats_its_range_and_event_jumps_land_on_events() {
    let mut workbench = workbench(LabId::Cannon, "wait 10; fire; wait 30");
    send(
        &mut workbench,
        [
            Command::Seek(0),
            Command::SetLoop(Some(LoopRange { from: 15, to: 25 })),
            Command::TogglePlay,
        ],
    );
    pass(&mut workbench, 5);
    assert!(workbench.is_moving() && (15..=25).contains(&workbench.history().step()));
    send(&mut workbench, [Command::PreviousEvent]);
    assert_eq!(workbench.history().step(), 11);
    send(&mut workbench, [Command::PreviousEvent, Command::NextEvent]);
    assert_eq!(workbench.history().step(), 11);
}

#[test]
fn a_preview_shows_without_recording() {
    let mut workbench = workbench(LabId::Exp, "");
    send(
        &mut workbench,
        [Command::Preview(AnyAction::new(exp::Action::X(3.0)))],
    );
    assert_eq!(
        (
            workbench.previewed_lab().expect("a preview").json()["x"]
                .as_f64()
                .expect("x"),
            workbench.state::<exp::ExpLab>().exp.x,
            workbench.history().last_step()
        ),
        (3.0, 1.0, 0)
    );
}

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
        [Command::RunListing(Listing {
            name: "spin".into(),
            kind: ListingKind::Script,
            text: "loop { }".into(),
        })],
    );
    let refusal = (0..60)
        .find_map(|_| workbench.record_text("new", &Watchdog::default()).err())
        .expect("the budget ends");
    assert!(refusal.to_string().contains("50,000,000"));
}

#[test]
fn bad_files_are_refused_with_the_place_and_the_cause() {
    let with =
        |labs: &str| format!(r#"{{"format": "steplab", "version": 1, "seed": 1, "labs": {labs}}}"#);
    let cases = [
        (" \n".to_owned(), "empty"),
        (with("{}")[..30].to_owned(), "cut off at line 1"),
        ("<svg/>".to_owned(), "not a steplab replay"),
        (
            r#"{"name": "other", "version": "1.0"}"#.to_owned(),
            "not a steplab replay",
        ),
        (
            r#"{"format": "steplab", "version": 4, "future": []}"#.to_owned(),
            "newer",
        ),
        (with(r#"{"pig": {"actoins": []}}"#), "actoins"),
        (
            with(r#"{"pig": {"actions": ["roll", "jump"]}}"#),
            "file: pig: action 2 (`jump`): unknown action",
        ),
        (
            with(r#"{"pig": {"branches": [{"at": 0, "actions": ["hold"]}]}}"#),
            "branch 1: action 1 (`hold`): a turn starts",
        ),
        (
            with(r#"{"pig": {"branches": [{"parent": 1, "at": 0}]}}"#),
            "no branch 1",
        ),
        (with(r#"{"pig": {"step": 4}}"#), "past the end"),
    ];
    for (text, cause) in cases {
        let error = reopen(&text).expect_err(cause);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_replay_that_comes_out_differently_says_so() {
    let mut replay = Replay::of(&workbench(LabId::Shuffle, "swap 5"));
    replay.seed += 1;
    let opened = run_now(replay.open("file", &Progress::default())).expect("it still opens");
    assert!(
        opened
            .warning
            .is_some_and(|warning| warning.contains("shuffle comes out differently"))
    );
}

#[test]
fn a_breakpoint_named_in_any_letter_case_breaks() {
    for name in ["Apex", "APEX", " apex "] {
        let text = format!(
            r#"{{"format": "steplab", "version": 1, "seed": 7, "lab": "cannon", "labs": {{"cannon":
            {{"actions": ["obstacles 0; aim 80; fire"], "breakpoints": {{"events": ["{name}"]}}}}}}}}"#
        );
        let mut workbench = reopen(&text).expect(name).workbench;
        workbench.playback.pause();
        send(&mut workbench, [Command::TogglePlay]);
        pass(&mut workbench, 6);
        assert_eq!(workbench.history().step(), 164, "{name}");
        assert!(workbench.playback.stopped_by().is_some());
    }
}

#[test]
fn a_name_that_is_listed_twice_is_refused() {
    for twice in [
        r#""labs": {"pig": {"actions": ["roll"]}, "pig": {}}"#,
        r#""labs": {"pig": {"actions": ["roll"]}, "Pig": {}}"#,
        r#""scripts": {"pig": "1", "pig": "2"}"#,
        r#""traces": {"pig": "1 2", "pig": "2 1"}"#,
    ] {
        let text = format!(r#"{{"format": "steplab", "version": 1, "seed": 7, {twice}}}"#);
        let reason = reopen(&text).expect_err(twice).to_string();
        assert!(
            reason.contains("pig") && reason.contains("listed twice"),
            "{reason}"
        );
    }
}

#[test]
fn the_trace_that_would_leave_a_workbench_too_large_to_save_is_refused() {
    let mut workbench = workbench(LabId::Shuffle, "");
    let refusal = (1..=17).find_map(|number| {
        let trace = Listing {
            name: format!("trace{number}"),
            kind: ListingKind::Trace,
            text: format!("1 2 3\n2 1 3{}", " ".repeat(1_040_000)),
        };
        // The test is about size, however slow this machine is.
        workbench.time_to_open = Duration::ZERO;
        Some((number, workbench.execute(Command::RunListing(trace)).err()?))
    });
    let (number, reason) = refusal.expect("one too many");
    assert_eq!(number, 16);
    assert!(reason.to_string().contains("16 MB"), "{reason}");
    assert_eq!(workbench.scripts.listings().count(), 15);
    assert!(Replay::of(&workbench).text().is_ok());
}

fn script(text: &str) -> Command {
    Command::RunListing(Listing {
        name: "mine".to_owned(),
        kind: ListingKind::Script,
        text: text.to_owned(),
    })
}

#[test]
fn a_run_that_is_stopped_leaves_nothing_behind() {
    let mut workbench = workbench(LabId::Shuffle, "swap 3");
    let before = Replay::of(&workbench);
    let cancelled = Progress::default();
    cancelled.cancel();
    let outcome = run_now(workbench.execute_as_job(script("loop { }"), &cancelled));
    assert!(outcome.is_err_and(|error| error.is_cancellation()));
    assert_eq!(Replay::of(&workbench), before);
}

#[test]
fn a_workbench_takes_no_more_runs_than_it_can_open_again_in_time() {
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
