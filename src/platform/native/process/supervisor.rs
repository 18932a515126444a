//! Measures what a running program uses, and kills it if it exceeds a resource limit.

use std::fmt::{self, Display};
use std::process::Child;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::input::InputWatch;
use super::process_tree::ProcessTree;
use super::sandbox::Sandbox;
#[cfg(target_os = "linux")]
use super::sandbox::kill_process_group;
use super::scratch::ScratchFolder;
use crate::sim::number::byte_size;

const MAX_PROCESSES: usize = 32;
const MAX_MEMORY: u64 = 1 << 30;
const MAX_FILE_BYTES: u64 = 128 << 20;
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
    /// The program has been sent input lately.
    Busy,
    ErrorsClosed,
    Stop,
}

/// Supervises one program, on its own thread.
pub(super) struct Supervisor {
    pub scratch: Arc<ScratchFolder>,
    pub writable: &'static str,
    pub inbox: Receiver<SupervisorMessage>,
    pub usage: Arc<Mutex<Usage>>,
}

impl Supervisor {
    pub(super) fn run(
        self,
        mut child: Child,
        mut process_tree: ProcessTree,
        mut input: InputWatch,
    ) -> Ending {
        let ending = self.watch(&mut child, &mut input, &mut process_tree);
        let has_namespaces = Sandbox::available().map(Sandbox::has_namespaces);
        #[cfg(target_os = "linux")]
        if has_namespaces == Some(false) {
            kill_process_group(child.id());
        }
        let has_ended = matches!(child.try_wait(), Ok(Some(_)));
        if !(has_ended && has_namespaces == Some(true)) {
            process_tree.kill();
        }
        _ = child.kill();
        _ = child.wait();
        ending
    }

    fn watch(
        &self,
        child: &mut Child,
        input: &mut InputWatch,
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
                Ok(SupervisorMessage::Busy) => {
                    last_input = Instant::now();
                    next_check = next_check.min(last_input + BUSY_INTERVAL);
                }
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
    fn add_usage(&self, input: &mut InputWatch, process_tree: &mut ProcessTree) {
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
