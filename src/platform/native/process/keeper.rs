//! Passes a running program's lines on, and stops it when it takes too much.

use std::fmt::{self, Display};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::family::Family;
#[cfg(target_os = "linux")]
use super::sandbox::{Sandbox, kill_process_group};
use super::scratch::Scratch;
use crate::sim::number::byte_size;

const MOST_PROCESSES: usize = 32;
const MOST_MEMORY: u64 = 1 << 30;
const MOST_FILE_BYTES: u64 = 128 << 20;
/// A longer line comes in pieces.
const LONGEST_LINE: u64 = 16 << 20;
const MOST_ERROR_BYTES: u64 = 64 << 10;
/// Between looks at what it takes. A program that has long had no word from us is mostly waiting.
const BUSY_INTERVAL: Duration = Duration::from_millis(40);
const IDLE_INTERVAL: Duration = Duration::from_millis(500);
const TIME_UNTIL_IDLE: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The code is `None` after a signal.
    Exited(Option<i32>),
    Stopped(Excess),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
    Processes,
    Memory,
    Files,
}

impl Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Processes => write!(f, "started more than {MOST_PROCESSES} processes"),
            Self::Memory => write!(f, "took more than {} GB of memory", MOST_MEMORY >> 30),
            Self::Files => write!(
                f,
                "wrote more than {} of files",
                byte_size(MOST_FILE_BYTES as usize)
            ),
        }
    }
}

pub(super) enum News {
    Input(String),
    OutputClosed,
    NoLongerWanted,
}

/// Looks after one program, on a thread of its own.
pub(super) struct Keeper {
    pub scratch: Arc<Scratch>,
    pub writable: &'static str,
    pub heard: Receiver<News>,
    pub news: Sender<News>,
    pub errors: Arc<Mutex<Vec<u8>>>,
}

impl Keeper {
    pub(super) fn keep(
        self,
        mut child: Child,
        mut family: Family,
        lines: SyncSender<Vec<u8>>,
    ) -> Ending {
        let news = self.news.clone();
        let output = child.stdout.take();
        _ = thread::Builder::new().spawn(move || {
            if let Some(output) = output {
                pass_lines_on(output, &lines);
            }
            _ = news.send(News::OutputClosed);
        });
        let (errors, stream) = (Arc::clone(&self.errors), child.stderr.take());
        let error_reader = thread::Builder::new().spawn(move || {
            if let Some(stream) = stream {
                keep_start_of(stream, &errors);
            }
        });

        family.adopt(child.id());
        let ending = self.watch(&mut child, &mut family);
        #[cfg(target_os = "linux")]
        if Sandbox::available().is_some_and(|sandbox| !sandbox.has_namespaces()) {
            kill_process_group(child.id());
        }
        family.kill();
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

    fn watch(&self, child: &mut Child, family: &mut Family) -> Ending {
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
                Ok(News::Input(text)) => {
                    last_news = Instant::now();
                    next_look = next_look.min(last_news + BUSY_INTERVAL);
                    _ = input.as_ref().map(|input| input.send(text));
                }
                Ok(News::OutputClosed) => is_ending = true,
                Ok(News::NoLongerWanted) | Err(RecvTimeoutError::Disconnected) => {
                    return Ending::Exited(None);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Ok(Some(status)) = child.try_wait() {
                return Ending::Exited(status.code());
            }
            if Instant::now() >= next_look {
                if let Some(excess) = self.excess_of(family) {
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

    fn excess_of(&self, family: &mut Family) -> Option<Excess> {
        family.look_again();
        if family.size() > MOST_PROCESSES {
            Some(Excess::Processes)
        } else if family.memory() > MOST_MEMORY {
            Some(Excess::Memory)
        } else {
            let is_over = self.scratch.holds_more_than(self.writable, MOST_FILE_BYTES);
            is_over.then_some(Excess::Files)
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
        .take(MOST_ERROR_BYTES)
        .read_to_end(&mut start);
    *kept.lock().unwrap_or_else(PoisonError::into_inner) = start;
    _ = io::copy(&mut stream, &mut io::sink());
}
