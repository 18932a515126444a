//! Passes a running program's lines on, and stops it when it takes too much.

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
/// A longer line comes in pieces.
const LONGEST_LINE: u64 = 16 << 20;
const MAX_ERROR_BYTES: u64 = 64 << 10;
/// Between looks at what it takes. A program that has long had no word from us is mostly waiting.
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
    NoLongerWanted,
}

/// Looks after one program, on a thread of its own.
pub(super) struct Supervisor {
    pub scratch: Arc<ScratchFolder>,
    pub writable: &'static str,
    pub heard: Receiver<SupervisorMessage>,
    pub news: Sender<SupervisorMessage>,
    pub errors: Arc<Mutex<Vec<u8>>>,
}

impl Supervisor {
    pub(super) fn keep(
        self,
        mut child: Child,
        mut process_tree: ProcessTree,
        lines: SyncSender<Vec<u8>>,
    ) -> Ending {
        let news = self.news.clone();
        let output = child.stdout.take();
        _ = thread::Builder::new().spawn(move || {
            if let Some(output) = output {
                pass_lines_on(output, &lines);
            }
            _ = news.send(SupervisorMessage::OutputClosed);
        });
        let (errors, stream) = (Arc::clone(&self.errors), child.stderr.take());
        let error_reader = thread::Builder::new().spawn(move || {
            if let Some(stream) = stream {
                keep_start_of(stream, &errors);
            }
        });

        process_tree.adopt(child.id());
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
        let input = child.stdin.take().map(feeder);
        let mut last_news = Instant::now();
        let mut next_look = last_news + BUSY_INTERVAL;
        let mut is_ending = false;
        loop {
            let patience = if is_ending {
                Duration::from_millis(1)
            } else {
                next_look - Instant::now()
            };
            match self.heard.recv_timeout(patience) {
                Ok(SupervisorMessage::Input(text)) => {
                    last_news = Instant::now();
                    next_look = next_look.min(last_news + BUSY_INTERVAL);
                    _ = input.as_ref().map(|input| input.send(text));
                }
                Ok(SupervisorMessage::OutputClosed) => is_ending = true,
                Ok(SupervisorMessage::NoLongerWanted) | Err(RecvTimeoutError::Disconnected) => {
                    return Ending::Exited(None);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Ok(Some(status)) = child.try_wait() {
                return Ending::Exited(status.code());
            }
            if Instant::now() >= next_look {
                if let Some(excess) = self.excess_of(process_tree) {
                    return Ending::Stopped(excess);
                }
                let is_idle = last_news.elapsed() > TIME_UNTIL_IDLE;
                next_look = Instant::now()
                    + if is_idle {
                        IDLE_INTERVAL
                    } else {
                        BUSY_INTERVAL
                    };
            }
        }
    }

    fn excess_of(&self, process_tree: &mut ProcessTree) -> Option<ExceededLimit> {
        process_tree.look_again();
        if process_tree.size() > MAX_PROCESSES {
            Some(ExceededLimit::Processes)
        } else if process_tree.memory() > MAX_MEMORY {
            Some(ExceededLimit::Memory)
        } else {
            let is_over = self.scratch.holds_more_than(self.writable, MAX_FILE_BYTES);
            is_over.then_some(ExceededLimit::Files)
        }
    }
}

/// Writes on a thread of its own, since a program that does not read would hold a write up.
fn feeder(mut input: ChildStdin) -> Sender<String> {
    let (sender, texts) = mpsc::channel::<String>();
    _ = thread::Builder::new().spawn(move || {
        texts
            .iter()
            .try_for_each(|text| input.write_all(text.as_bytes()))
    });
    sender
}

fn pass_lines_on(output: impl Read, lines: &SyncSender<Vec<u8>>) {
    let mut output = BufReader::with_capacity(64 << 10, output);
    loop {
        let mut line = Vec::new();
        let read = output
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || lines.send(line).is_err() {
            return;
        }
    }
}

fn keep_start_of(mut stream: impl Read, kept: &Mutex<Vec<u8>>) {
    let mut start = Vec::new();
    _ = stream
        .by_ref()
        .take(MAX_ERROR_BYTES)
        .read_to_end(&mut start);
    *kept.lock().unwrap_or_else(PoisonError::into_inner) = start;
    _ = io::copy(&mut stream, &mut io::sink());
}
