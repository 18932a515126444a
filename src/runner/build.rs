//! The parts of building a program that all languages share.
//!
//! In the scratch folder, `source` holds the student's files and `harness` holds steplab's. The
//! compiler may write only to `build`, and the program only to `work`.

use std::sync::Arc;
use std::time::Duration;

use super::failure;
use super::memory::Symbols;
use super::syntax::edits_by_line;
use super::warnings::find_location;
use crate::platform::Progress;
use crate::platform::process::{Ending, Launch, Output, Process, ScratchFolder, Tool};
use crate::sim::{Result, refuse};
use crate::trace::{Failure, Sources};

/// How long to wait for output before checking again whether the user has cancelled.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(25);
pub(super) const WORK: &str = "work";
const MAX_MESSAGE_BYTES: usize = 64 << 10;
/// For the compiler's own working and waiting time.
const COMPILE_TIMEOUT: Duration = Duration::from_mins(1);

/// The name and the text of a file in the `harness` folder beside the calling module.
macro_rules! harness_file {
    ($name:literal) => {
        ($name, include_str!(concat!("harness/", $name)))
    };
}
pub(super) use harness_file;

pub(super) enum Built {
    Runnable(Box<Runnable>),
    Failed {
        failure: Failure,
        /// The compiler's full output.
        messages: String,
        /// The numbers of the edits that do not compile, if the program has a switch.
        broken_edits: Vec<usize>,
    },
}

/// What a program is built for. Only for C and C++ does that make a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Games,
    /// The lines of a referee's game, which must run just as it did for the referee.
    Replay,
    /// The lines of a run that stops at its first memory error.
    Recording,
}

pub(super) struct Runnable {
    pub launch: Launch,
    /// The file names that the harness uses in its reports, in the order of the sources.
    pub names: Vec<String>,
    pub notes: Vec<String>,
    pub warnings: Vec<Failure>,
    /// For a C or C++ program that reports its memory.
    pub symbols: Option<Arc<Symbols>>,
}

/// What a compiler printed, with or without success.
pub(super) type Compiled = std::result::Result<String, String>;

pub(super) struct BuildContext<'a> {
    pub scratch: &'a Arc<ScratchFolder>,
    pub sources: &'a Sources,
    pub progress: &'a Progress,
}

impl Runnable {
    pub(super) fn new(launch: Launch, names: Vec<String>) -> Self {
        Self {
            launch,
            names,
            notes: Vec::new(),
            warnings: Vec::new(),
            symbols: None,
        }
    }
}

impl From<Runnable> for Built {
    fn from(runnable: Runnable) -> Self {
        Self::Runnable(Box::new(runnable))
    }
}

pub(super) fn launch_in_work(tool: Option<Tool>, arguments: &[&str]) -> Launch {
    Launch {
        tool,
        beside: Vec::new(),
        arguments: arguments
            .iter()
            .map(|&argument| argument.to_owned())
            .collect(),
        variables: Vec::new(),
        start_in: WORK,
        writable: WORK,
    }
}

/// An error inside a C++ template is reported in its header, and then at the line that uses it.
fn place_of_error(message: &str) -> Option<&str> {
    let parts = message
        .split_once("error: ")
        .or(message.split_once("required from here"));
    parts.map(|(place, _)| place)
}

fn errors_in(messages: &str, names: &[String]) -> Vec<(usize, usize)> {
    let mut is_in_error = false;
    let places = messages.lines().filter_map(|message| {
        is_in_error = message.contains("error: ") || is_in_error && !message.contains("warning: ");
        // GCC reports an error in a macro at its definition, and the use in a note.
        let usage = message.split_once("note: in expansion of macro");
        place_of_error(message).or(usage.filter(|_| is_in_error).map(|it| it.0))
    });
    places.filter_map(|it| find_location(it, names)).collect()
}

impl BuildContext<'_> {
    pub(super) fn source_names(&self) -> Vec<String> {
        self.sources
            .files
            .iter()
            .map(|file| file.name.clone())
            .collect()
    }

    /// `names` are the names of the source files, as the compiler was given them.
    pub(super) fn failed(&self, messages: String, names: &[String]) -> Built {
        let mut failure = failure::of_compiler(&messages, names);
        failure::blame_line_before(&mut failure, self.sources);
        failure::blame_encoding(&mut failure, self.sources);
        let broken_edits = self.broken_edits(&messages, names);
        Built::Failed {
            failure,
            messages,
            broken_edits,
        }
    }

    pub(super) fn broken_edits(&self, messages: &str, names: &[String]) -> Vec<usize> {
        let by_line: Vec<_> = self
            .sources
            .files
            .iter()
            .map(|it| edits_by_line(&it.text))
            .collect();
        let edit_at =
            |(file, line): (usize, usize)| by_line.get(file)?.get(line.checked_sub(1)?).copied();
        errors_in(messages, names)
            .into_iter()
            .filter_map(edit_at)
            .filter(|&it| it > 0)
            .collect()
    }

    /// Writes the student's files under `names`, writes the harness, and empties `build`.
    pub(super) fn write_files(&self, names: &[String], harness: &[(&str, &str)]) -> Result {
        for (file, name) in self.sources.files.iter().zip(names) {
            self.scratch.write(&format!("source/{name}"), &file.text)?;
        }
        for (name, text) in harness {
            self.scratch.write(&format!("harness/{name}"), text)?;
        }
        self.scratch.empty("build")
    }

    pub(super) fn compile(&self, compiler: &Tool, arguments: Vec<String>) -> Result<Compiled> {
        let launch = Launch {
            tool: Some(compiler.clone()),
            beside: Vec::new(),
            arguments,
            variables: vec![("LC_MESSAGES", "C".to_owned())],
            start_in: "source",
            writable: "build",
        };
        match self.run_to_end(&launch)? {
            (Ending::Exited(Some(0)), messages) => Ok(Ok(messages)),
            (Ending::Exited(_), messages) => {
                failure::check_compiler(&messages).map(|()| Err(messages))
            }
            (Ending::Stopped(excess), _) => Ok(Err(format!("error: the compiler {excess}"))),
        }
    }

    /// Returns how it ended, and what it wrote to its standard error.
    pub(super) fn run_to_end(&self, launch: &Launch) -> Result<(Ending, String)> {
        let mut process = Process::start(self.scratch, launch)?;
        let mut messages = String::new();
        while process.usage().total() < COMPILE_TIMEOUT {
            self.progress.stop_if_cancelled()?;
            match process.next_output(POLL_INTERVAL)? {
                Output::End(ending) => return Ok((ending, messages)),
                Output::Line(line) if messages.len() < 4 * MAX_MESSAGE_BYTES => {
                    let line = String::from_utf8_lossy(&line).replace(['‘', '’'], "'");
                    let line = line.replace("\r\n", "\n");
                    // The notes on one C++ error can use up all the room.
                    if messages.len() < MAX_MESSAGE_BYTES || place_of_error(&line).is_some() {
                        messages.push_str(&line);
                    }
                }
                Output::WantsInput => process.end_input(),
                Output::Line(_) | Output::Nothing => {}
            }
        }
        refuse!(
            "the compiler was still running after {} s: try a smaller program",
            COMPILE_TIMEOUT.as_secs()
        )
    }
}
