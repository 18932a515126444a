//! Notices when a program is blocked on its standard input.

use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
#[cfg(target_os = "linux")]
use std::sync::atomic::Ordering::SeqCst;

#[cfg(target_os = "linux")]
use super::activity::{Activity, Pipes};
use super::process_tree::ProcessTree;

/// Starts a line that steplab adds to a program's standard error when the program is blocked on its
/// input. The number of inputs that had been written by then follows.
const WANTS_INPUT: &str = "\0input ";

pub(super) struct InputWatch {
    pub inputs_written: Arc<AtomicUsize>,
    #[cfg(target_os = "linux")]
    pipes: Pipes,
    /// The number of inputs that had been written when the program was last reported as blocked.
    #[cfg(target_os = "linux")]
    reported: Option<usize>,
}

/// If the line says that the program is blocked, returns the number of inputs written before that.
pub(super) fn inputs_before_request(line: &[u8]) -> Option<usize> {
    let start = line.iter().rposition(|&byte| byte == 0)?;
    let number = str::from_utf8(&line[start..])
        .ok()?
        .strip_prefix(WANTS_INPUT)?;
    number.trim_end().parse().ok()
}

impl InputWatch {
    pub(super) fn of(#[cfg_attr(not(target_os = "linux"), expect(unused))] child: &Child) -> Self {
        Self {
            inputs_written: Arc::default(),
            #[cfg(target_os = "linux")]
            pipes: Pipes::of(child),
            #[cfg(target_os = "linux")]
            reported: None,
        }
    }

    /// Whether any thread is ready to run or is blocked on the input, which is then reported.
    #[cfg(target_os = "linux")]
    pub(super) fn is_program_active(&mut self, process_tree: &ProcessTree) -> bool {
        let written = self.inputs_written.load(SeqCst);
        let activity = self.pipes.activity(process_tree.ids());
        if activity == Activity::ReadingInput
            && self.reported != Some(written)
            && self
                .pipes
                .add_error_line(&format!("{WANTS_INPUT}{written}\n"))
        {
            self.reported = Some(written);
        }
        activity != Activity::Waiting
    }

    #[cfg(not(target_os = "linux"))]
    #[expect(
        clippy::unused_self,
        reason = "only Linux tells what a thread is doing"
    )]
    pub(super) fn is_program_active(&mut self, _: &ProcessTree) -> bool {
        false
    }
}
