//! Helpers for the workbench's tests.

mod debugger;
mod files;
mod long_work;
mod sharing;

use std::time::Duration;

use super::{Command, Opened, Replay, Workbench};
use crate::labs::LabId;
use crate::platform::{Progress, run_now};
use crate::sim::{Action, Result, Steps, Watchdog, split_actions};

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
