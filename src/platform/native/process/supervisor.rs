//! Forwards a running program's input and messages, measures what it uses, and kills it if it
//! exceeds a resource limit.

use std::fmt::{self, Display};
use std::io::{BufRead, BufReader, Read};
use std::process::Child;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::input::ProgramInput;
use super::process_tree::ProcessTree;
#[cfg(target_os = "linux")]
use super::sandbox::{Sandbox, kill_process_group};
use super::scratch::ScratchFolder;
use crate::sim::number::byte_size;

const MAX_PROCESSES: usize = 32;
const MAX_MEMORY: u64 = 1 << 30;
const MAX_FILE_BYTES: u64 = 128 << 20;
/// A longer line is delivered in pieces.
const MAX_LINE_BYTES: u64 = 16 << 20;
/// How often resource use is checked. A program that has had no input for a while is probably
/// waiting, so it is checked less often.
const BUSY_INTERVAL: Duration = Duration::from_millis(40);
const IDLE_INTERVAL: Duration = Duration::from_millis(500);
const TIME_UNTIL_IDLE: Duration = Duration::from_secs(15);

/// The time that a program has taken. Neither part grows while the computer is asleep, or busy with
/// other work, so limits on them are fair to the program.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// The processor time of all its processes.
    pub working: Duration,
    /// How long it was seen to wait, when it could have had a processor.
    pub waiting: Duration,
}

impl Usage {
    pub(crate) fn total(self) -> Duration {
        self.working + self.waiting
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The code is `None` after a signal.
    Exited(Option<i32>),
    Stopped(ExceededLimit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExceededLimit {
    Processes,
    Memory,
    Files,
}

impl Display for ExceededLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Processes => write!(f, "started more than {MAX_PROCESSES} processes"),
            Self::Memory => write!(f, "took more than {} GB of memory", MAX_MEMORY >> 30),
            Self::Files => write!(
                f,
                "wrote more than {} of files",
                byte_size(MAX_FILE_BYTES as usize)
            ),
        }
    }
}

pub(super) enum SupervisorMessage {
    Input(String),
    EndOfInput,
    ErrorsClosed,
    Stop,
}

/// Supervises one program, on its own thread.
pub(super) struct Supervisor {
    pub scratch: Arc<ScratchFolder>,
    pub writable: &'static str,
    pub inbox: Receiver<SupervisorMessage>,
    pub inbox_sender: Sender<SupervisorMessage>,
    pub usage: Arc<Mutex<Usage>>,
}

impl Supervisor {
    pub(super) fn run(
        self,
        mut child: Child,
        mut process_tree: ProcessTree,
        lines: SyncSender<Vec<u8>>,
    ) -> Ending {
        let mut input = ProgramInput::of(&mut child);
        let inbox_sender = self.inbox_sender.clone();
        let errors = child.stderr.take();
        _ = thread::Builder::new().spawn(move || {
            if let Some(errors) = errors {
                forward_lines(errors, &lines);
            }
            _ = inbox_sender.send(SupervisorMessage::ErrorsClosed);
        });

        process_tree.add(child.id());
        let ending = self.watch(&mut child, &mut input, &mut process_tree);
        #[cfg(target_os = "linux")]
        if Sandbox::available().is_some_and(|sandbox| !sandbox.has_namespaces()) {
            kill_process_group(child.id());
        }
        process_tree.kill();
        _ = child.kill();
        _ = child.wait();
        ending
    }

    fn watch(
        &self,
        child: &mut Child,
        input: &mut ProgramInput,
        process_tree: &mut ProcessTree,
    ) -> Ending {
        let mut last_input = Instant::now();
        let mut next_check = last_input + BUSY_INTERVAL;
        let mut are_errors_closed = false;
        loop {
            let timeout = if are_errors_closed {
                Duration::from_millis(1)
            } else {
                next_check - Instant::now()
            };
            match self.inbox.recv_timeout(timeout) {
                Ok(SupervisorMessage::Input(text)) => {
                    last_input = Instant::now();
                    next_check = next_check.min(last_input + BUSY_INTERVAL);
                    input.send(text);
                }
                Ok(SupervisorMessage::EndOfInput) => input.close(),
                Ok(SupervisorMessage::ErrorsClosed) => are_errors_closed = true,
                Ok(SupervisorMessage::Stop) | Err(RecvTimeoutError::Disconnected) => {
                    return Ending::Exited(None);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Ok(Some(status)) = child.try_wait() {
                return Ending::Exited(status.code());
            }
            if Instant::now() >= next_check {
                if let Some(limit) = self.exceeded_limit(process_tree) {
                    return Ending::Stopped(limit);
                }
                self.add_usage(input, process_tree);
                let is_idle = last_input.elapsed() > TIME_UNTIL_IDLE;
                next_check = Instant::now()
                    + if is_idle {
                        IDLE_INTERVAL
                    } else {
                        BUSY_INTERVAL
                    };
            }
        }
    }

    /// Each check counts as one interval of waiting at most, however late it comes.
    fn add_usage(&self, input: &mut ProgramInput, process_tree: &mut ProcessTree) {
        let working = process_tree.new_processor_time();
        let is_waiting = working.is_zero()
            && !process_tree.is_held_up()
            && !input.is_program_active(process_tree);
        let mut usage = self.usage.lock().unwrap_or_else(PoisonError::into_inner);
        usage.working += working;
        usage.waiting += BUSY_INTERVAL * u32::from(is_waiting);
    }

    fn exceeded_limit(&self, process_tree: &mut ProcessTree) -> Option<ExceededLimit> {
        process_tree.refresh();
        if process_tree.size() > MAX_PROCESSES {
            Some(ExceededLimit::Processes)
        } else if process_tree.memory() > MAX_MEMORY {
            Some(ExceededLimit::Memory)
        } else {
            let is_over = self.scratch.is_larger_than(self.writable, MAX_FILE_BYTES);
            is_over.then_some(ExceededLimit::Files)
        }
    }
}

fn forward_lines(output: impl Read, lines: &SyncSender<Vec<u8>>) {
    let mut output = BufReader::with_capacity(64 << 10, output);
    loop {
        let mut line = Vec::new();
        let read = output
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || lines.send(line).is_err() {
            return;
        }
    }
}
