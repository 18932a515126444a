//! Writes a program's standard input, and notices when the program is blocked on it.

use std::io::Write;
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Sender};
use std::thread;

#[cfg(target_os = "linux")]
use super::activity::{Activity, Pipes};
use super::process_tree::ProcessTree;

/// Starts a line that steplab adds to a program's standard error when the program is blocked on its
/// input. The number of inputs that had been written by then follows.
const WANTS_INPUT: &str = "\0input ";

pub(super) struct ProgramInput {
    to_writer: Option<Sender<String>>,
    #[cfg(target_os = "linux")]
    inputs_written: Arc<AtomicUsize>,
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

impl ProgramInput {
    /// Uses a separate thread, because a write blocks if the program does not read its input.
    pub(super) fn of(child: &mut Child) -> Self {
        let (to_writer, texts) = mpsc::channel::<String>();
        let inputs_written = Arc::<AtomicUsize>::default();
        let input = Self {
            to_writer: Some(to_writer),
            #[cfg(target_os = "linux")]
            inputs_written: Arc::clone(&inputs_written),
            #[cfg(target_os = "linux")]
            pipes: Pipes::of(child),
            #[cfg(target_os = "linux")]
            reported: None,
        };
        let pipe = child.stdin.take();
        _ = thread::Builder::new().spawn(move || {
            let mut pipe = pipe?;
            texts.iter().try_for_each(|text| {
                pipe.write_all(text.as_bytes()).ok()?;
                inputs_written.fetch_add(1, SeqCst);
                Some(())
            })
        });
        input
    }

    pub(super) fn send(&self, text: String) {
        _ = self.to_writer.as_ref().map(|writer| writer.send(text));
    }

    pub(super) fn close(&mut self) {
        self.to_writer = None;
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
