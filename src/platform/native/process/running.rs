//! Starts a program, sends it input and reads its output.

use std::io;
use std::ops::Range;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::input::{InputWatch, inputs_before_request};
use super::output_file::OutputFile;
use super::process_tree::ProcessTree;
use super::sandbox::Sandbox;
use super::scratch::ScratchFolder;
use super::streams::Streams;
use super::supervisor::{Ending, Supervisor, SupervisorMessage, Usage};
use super::tool::{Tool, quiet_command};
use crate::sim::{Context, Result, refuse};

/// The supervisor is told of input no more often than this, because each message wakes its thread.
const BUSY_MESSAGE_INTERVAL: Duration = Duration::from_secs(1);
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(5);
const OUTPUT_IS_LOST: &str = "the program's output cannot be read";

/// How to start a program. Paths are relative to the scratch folder.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    /// The tool to run. With `None`, the first argument is the path of a compiled program.
    pub tool: Option<Tool>,
    /// Other tools whose files the program must be able to read, such as a compiler's libraries.
    pub beside: Vec<Tool>,
    pub arguments: Vec<String>,
    pub variables: Vec<(&'static str, String)>,
    pub start_in: &'static str,
    pub writable: &'static str,
}

#[derive(Debug)]
pub(crate) enum Output {
    /// A line of standard error, including its line ending if it has one.
    Line(Vec<u8>),
    /// The program has read all its input, and is blocked until it gets more. Only on Linux.
    WantsInput,
    /// No line arrived before the timeout.
    Nothing,
    End(Ending),
}

/// A running program. Dropping this value kills the program and all its descendants.
#[derive(Debug)]
pub(crate) struct Process {
    streams: Streams,
    to_supervisor: Sender<SupervisorMessage>,
    last_busy_message: Instant,
    ending: Receiver<Ending>,
    usage: Arc<Mutex<Usage>>,
    printed: OutputFile,
    inputs_sent: usize,
}

impl Process {
    pub(crate) fn start(scratch: &Arc<ScratchFolder>, launch: &Launch) -> Result<Self> {
        let place = || "a program could not be started";
        let mut command = command_for(scratch, launch);
        let printed = OutputFile::new().at(place)?;
        command.stdout(printed.writer().at(place)?);
        let mut process_tree = ProcessTree::new(&mut command)?;
        let (to_supervisor, inbox) = mpsc::channel();
        let (ending_sender, ending) = mpsc::channel();
        let (start_sender, started) = mpsc::channel();
        let usage = Arc::<Mutex<Usage>>::default();
        let supervisor = Supervisor {
            scratch: Arc::clone(scratch),
            writable: launch.writable,
            inbox,
            usage: Arc::clone(&usage),
        };
        // A sandbox dies with the thread that started it, so use a thread that outlives the job.
        let supervise = move || match command.spawn() {
            Ok(mut child) => {
                process_tree.add(&child);
                let input = InputWatch::of(&child);
                let pipes = child.stdin.take().zip(child.stderr.take());
                let pipes = pipes.ok_or(io::ErrorKind::BrokenPipe.into());
                _ = start_sender.send(pipes.and_then(|(stdin, stderr)| {
                    Streams::new(stdin, stderr, Arc::clone(&input.inputs_written))
                }));
                _ = ending_sender.send(supervisor.run(child, process_tree, input));
            }
            Err(error) => _ = start_sender.send(Err(error)),
        };
        thread::Builder::new().spawn(supervise).at(place)?;
        Ok(Self {
            streams: started.recv().at(place)?.at(place)?,
            to_supervisor,
            last_busy_message: Instant::now(),
            ending,
            usage,
            printed,
            inputs_sent: 0,
        })
    }

    pub(crate) fn next_output(&mut self, timeout: Duration) -> Result<Output> {
        match self.streams.next_line(timeout) {
            Ok(line) => Ok(match inputs_before_request(&line) {
                Some(count) if count == self.inputs_sent => Output::WantsInput,
                Some(_) => Output::Nothing,
                None => Output::Line(line),
            }),
            Err(RecvTimeoutError::Timeout) => Ok(Output::Nothing),
            Err(RecvTimeoutError::Disconnected) => {
                _ = self.to_supervisor.send(SupervisorMessage::ErrorsClosed);
                match self.ending.recv_timeout(timeout) {
                    Ok(ending) => Ok(Output::End(ending)),
                    Err(RecvTimeoutError::Timeout) => Ok(Output::Nothing),
                    Err(RecvTimeoutError::Disconnected) => {
                        refuse!("the program is no longer running")
                    }
                }
            }
        }
    }

    /// Writes to standard input. If the program has exited, [`Self::next_output`] reports that.
    pub(crate) fn send(&mut self, text: String) {
        self.inputs_sent += 1;
        self.streams.send(Some(text));
        if self.last_busy_message.elapsed() > BUSY_MESSAGE_INTERVAL {
            self.last_busy_message = Instant::now();
            _ = self.to_supervisor.send(SupervisorMessage::Busy);
        }
    }

    pub(crate) fn end_input(&mut self) {
        self.streams.send(None);
    }

    /// How many bytes the program has written to its standard output.
    pub(crate) fn bytes_printed(&self) -> Result<u64> {
        self.printed.size().at(|| OUTPUT_IS_LOST)
    }

    pub(crate) fn printed(&self, range: Range<u64>) -> Result<Vec<u8>> {
        self.printed.read(range).at(|| OUTPUT_IS_LOST)
    }

    pub(crate) fn usage(&self) -> Usage {
        *self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.to_supervisor.send(SupervisorMessage::Stop);
        _ = self.ending.recv_timeout(SHUTDOWN_TIMEOUT);
    }
}

fn command_for(scratch: &ScratchFolder, launch: &Launch) -> Command {
    let mut arguments = launch.arguments.iter();
    let sandbox = Sandbox::available();
    let top = scratch.path();
    let program = if let Some(tool) = &launch.tool {
        tool.path.clone()
    } else {
        let top = sandbox.map_or(top, |sandbox| sandbox.scratch_inside(top));
        top.join(arguments.next().map_or("", String::as_str))
    };
    let mut command = if let Some(sandbox) = sandbox {
        let tools: Vec<_> = launch.tool.iter().chain(&launch.beside).collect();
        let policy = sandbox.policy(&tools, scratch, launch.start_in, launch.writable);
        sandbox.command(&policy, program.into())
    } else {
        let mut command = quiet_command(&program);
        command.current_dir(top.join(launch.start_in));
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, top.join(launch.writable))));
        command
    };
    command.envs(launch.tool.iter().flat_map(|tool| tool.variables.clone()));
    command
        .args(arguments)
        .envs(launch.variables.iter().cloned());
    command.stdin(Stdio::piped()).stderr(Stdio::piped());
    command
}
