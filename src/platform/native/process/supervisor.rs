//! Forwards a running program's input and output, and kills it if it exceeds a resource limit.

use std::fmt::{self, Display};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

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
const MAX_ERROR_BYTES: u64 = 64 << 10;
/// How often resource use is checked. A program that has had no input for a while is probably
/// waiting, so it is checked less often.
const BUSY_INTERVAL: Duration = Duration::from_millis(40);
const IDLE_INTERVAL: Duration = Duration::from_millis(500);
const TIME_UNTIL_IDLE: Duration = Duration::from_secs(15);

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
    OutputClosed,
    Stop,
}

/// Supervises one program, on its own thread.
pub(super) struct Supervisor {
    pub scratch: Arc<ScratchFolder>,
    pub writable: &'static str,
    pub inbox: Receiver<SupervisorMessage>,
    pub inbox_sender: Sender<SupervisorMessage>,
    pub errors: Arc<Mutex<Vec<u8>>>,
}

impl Supervisor {
    pub(super) fn run(
        self,
        mut child: Child,
        mut process_tree: ProcessTree,
        lines: SyncSender<Vec<u8>>,
    ) -> Ending {
        let inbox_sender = self.inbox_sender.clone();
        let output = child.stdout.take();
        _ = thread::Builder::new().spawn(move || {
            if let Some(output) = output {
                forward_lines(output, &lines);
            }
            _ = inbox_sender.send(SupervisorMessage::OutputClosed);
        });
        let (errors, stream) = (Arc::clone(&self.errors), child.stderr.take());
        let error_reader = thread::Builder::new().spawn(move || {
            if let Some(stream) = stream {
                capture_start(stream, &errors);
            }
        });

        process_tree.add(child.id());
        let ending = self.watch(&mut child, &mut process_tree);
        #[cfg(target_os = "linux")]
        if Sandbox::available().is_some_and(|sandbox| !sandbox.has_namespaces()) {
            kill_process_group(child.id());
        }
        process_tree.kill();
        _ = child.kill();
        _ = child.wait();
        let began = Instant::now();
        while error_reader.as_ref().is_ok_and(|it| !it.is_finished())
            && began.elapsed() < BUSY_INTERVAL * 10
        {
            thread::sleep(Duration::from_micros(200));
        }
        ending
    }

    fn watch(&self, child: &mut Child, process_tree: &mut ProcessTree) -> Ending {
        let input = child.stdin.take().map(spawn_input_writer);
        let mut last_input = Instant::now();
        let mut next_check = last_input + BUSY_INTERVAL;
        let mut is_output_closed = false;
        loop {
            let timeout = if is_output_closed {
                Duration::from_millis(1)
            } else {
                next_check - Instant::now()
            };
            match self.inbox.recv_timeout(timeout) {
                Ok(SupervisorMessage::Input(text)) => {
                    last_input = Instant::now();
                    next_check = next_check.min(last_input + BUSY_INTERVAL);
                    _ = input.as_ref().map(|input| input.send(text));
                }
                Ok(SupervisorMessage::OutputClosed) => is_output_closed = true,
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

/// Uses a separate thread, because a write blocks if the program does not read its input.
fn spawn_input_writer(mut input: ChildStdin) -> Sender<String> {
    let (sender, texts) = mpsc::channel::<String>();
    _ = thread::Builder::new().spawn(move || {
        texts
            .iter()
            .try_for_each(|text| input.write_all(text.as_bytes()))
    });
    sender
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

fn capture_start(mut stream: impl Read, captured: &Mutex<Vec<u8>>) {
    let mut start = Vec::new();
    _ = stream
        .by_ref()
        .take(MAX_ERROR_BYTES)
        .read_to_end(&mut start);
    *captured.lock().unwrap_or_else(PoisonError::into_inner) = start;
    _ = io::copy(&mut stream, &mut io::sink());
}
