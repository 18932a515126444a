//! Starts a program, and talks to it.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::process_tree::ProcessTree;
use super::sandbox::{Policy, Sandbox};
use super::scratch::ScratchFolder;
use super::supervisor::{Ending, Supervisor, SupervisorMessage};
use super::tool::{Tool, quiet_command};
use crate::sim::{Context, Result, refuse};

const LINES_AHEAD: usize = 16;
const PATIENCE_AT_END: Duration = Duration::from_secs(5);
const BADGE: &str = "STEPLAB_RUN";

/// Folders and the built program are named from the top of the scratch folder.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    /// With none, the first argument is a program that was built.
    pub tool: Option<Tool>,
    /// Those whose files it needs to see, such as the compiler's libraries.
    pub beside: Vec<Tool>,
    pub arguments: Vec<String>,
    pub variables: Vec<(&'static str, String)>,
    pub start_in: &'static str,
    pub writable: &'static str,
}

#[derive(Debug)]
pub(crate) enum Output {
    /// With its line end, if it has one.
    Line(Vec<u8>),
    /// Nothing came in the time given.
    Nothing,
    End(Ending),
}

/// Dropping it ends the program, and all that the program has started.
#[derive(Debug)]
pub(crate) struct Process {
    lines: Receiver<Vec<u8>>,
    news: Sender<SupervisorMessage>,
    ending: Receiver<Ending>,
    errors: Arc<Mutex<Vec<u8>>>,
}

impl Process {
    pub(crate) fn start(scratch: &Arc<ScratchFolder>, launch: &Launch) -> Result<Self> {
        let mut command = command_for(scratch, launch);
        let process_tree = ProcessTree::new(
            Sandbox::available()
                .is_none()
                .then(|| give_badge(&mut command)),
        )?;
        let (line_sender, lines) = mpsc::sync_channel(LINES_AHEAD);
        let (news, heard) = mpsc::channel();
        let (ending_sender, ending) = mpsc::channel();
        let (start_sender, started) = mpsc::channel();
        let errors = Arc::<Mutex<Vec<u8>>>::default();
        let keeper = Supervisor {
            scratch: Arc::clone(scratch),
            writable: launch.writable,
            heard,
            news: news.clone(),
            errors: Arc::clone(&errors),
        };
        // A sandbox dies with the thread that started it, so that one must outlive any job.
        let keep = move || match command.spawn() {
            Ok(child) => {
                _ = start_sender.send(Ok(()));
                let ending = keeper.keep(child, process_tree, line_sender);
                _ = ending_sender.send(ending);
            }
            Err(error) => _ = start_sender.send(Err(error)),
        };
        let place = || "a program could not be started";
        thread::Builder::new().spawn(keep).at(place)?;
        started.recv().at(place)?.at(place)?;
        Ok(Self {
            lines,
            news,
            ending,
            errors,
        })
    }

    pub(crate) fn next_output(&self, patience: Duration) -> Result<Output> {
        match self.lines.recv_timeout(patience) {
            Ok(line) => Ok(Output::Line(line)),
            Err(RecvTimeoutError::Timeout) => Ok(Output::Nothing),
            Err(RecvTimeoutError::Disconnected) => match self.ending.recv_timeout(patience) {
                Ok(ending) => Ok(Output::End(ending)),
                Err(RecvTimeoutError::Timeout) => Ok(Output::Nothing),
                Err(RecvTimeoutError::Disconnected) => refuse!("the program is no longer running"),
            },
        }
    }

    /// If it has ended, its output will say so.
    pub(crate) fn send(&self, text: String) {
        _ = self.news.send(SupervisorMessage::Input(text));
    }

    /// The start of its standard error.
    pub(crate) fn errors(&self) -> String {
        let bytes = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.news.send(SupervisorMessage::NoLongerWanted);
        _ = self.ending.recv_timeout(PATIENCE_AT_END);
    }
}

/// Gives the entry that it adds to the environment, which no other command has.
fn give_badge(command: &mut Command) -> OsString {
    static GIVEN: AtomicUsize = AtomicUsize::new(0);
    let value = format!("{}-{}", std::process::id(), GIVEN.fetch_add(1, Relaxed));
    command.env(BADGE, &value);
    format!("{BADGE}={value}").into()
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
        let policy = Policy::new(&tools, top, launch.start_in, launch.writable);
        sandbox.command(&policy, program.into())
    } else {
        let mut command = quiet_command(&program);
        command.current_dir(top.join(launch.start_in));
        command.env("TMPDIR", top.join(launch.writable));
        command
    };
    command
        .args(arguments)
        .envs(launch.variables.iter().cloned());
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}
