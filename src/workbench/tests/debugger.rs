//! The clock and the debugger, driven by commands.

use super::{act, pass, send, workbench};
use crate::labs::{LabId, cannon, exp, pig, shuffle};
use crate::sim::{AnyAction, Breakpoints, LoopRange, Named, Speed, Steps};
use crate::workbench::Command;

fn break_on(event: &str, value: Option<i64>) -> Command {
    Command::SetBreakpoints(Breakpoints {
        events: [event.to_owned()].into(),
        value,
        ..Breakpoints::default()
    })
}

#[test]
fn only_the_current_lab_moves_and_only_if_it_needs_time() {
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
fn deleting_a_branch_leaves_the_changes_to_other_slides_undoable() {
    use crate::workbench::SlideCommand::{Delete, Insert, Undo};
    use crate::workbench::lecture::Slide;

    let mut workbench = workbench(LabId::Exp, "n 1");
    for action in ["n 2", "n 3"] {
        workbench.pause_at(0);
        let watchdog = crate::sim::Watchdog::default();
        workbench.record_text(action, &watchdog).expect(action);
    }
    let add = |branch| Insert(usize::MAX, Box::new(Slide::new(LabId::Exp, branch, 1)));
    let changes = [add(1), add(2), Delete(0), Delete(0)];
    send(&mut workbench, changes.map(Command::Slides));
    send(&mut workbench, [Command::DeleteBranch(1)]);
    send(&mut workbench, [Undo, Undo].map(Command::Slides));
    let [slide] = workbench.lecture.slides() else {
        panic!("only the slide on the branch that is left comes back");
    };
    assert_eq!(workbench.history().tree().transcript(slide.branch), ["n 3"]);
}
