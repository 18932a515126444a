//! What building a program gives, in any language, and the running of a compiler.
//!
//! In the scratch folder, `source` holds the student's files and `harness` ours. A compiler may
//! write only to `build`, and the program only to `work`.

use std::sync::Arc;
use std::time::Duration;

use crate::platform::process::{Ending, Launch, Output, Process, ScratchFolder, Tool};
use crate::platform::{Instant, Progress};
use crate::sim::{Result, refuse};
use crate::trace::{Failure, Sources};

/// Between looks at Cancel.
pub(super) const PATIENCE: Duration = Duration::from_millis(25);
const TIME_TO_COMPILE: Duration = Duration::from_mins(1);

pub(super) enum Built {
    Runnable(Box<Runnable>),
    Refused {
        failure: Failure,
        /// All that the compiler said.
        messages: String,
    },
}

pub(super) struct Runnable {
    /// It reports lines. For C++ that takes gdb.
    pub watched: Option<Launch>,
    /// It reports no lines, and starts sooner. Only C++ has one.
    pub plain: Option<Launch>,
    /// Those that the harness knows the sources by.
    pub names: Vec<String>,
    pub notes: Vec<String>,
}

pub(super) struct BuildContext<'a> {
    pub scratch: &'a Arc<ScratchFolder>,
    pub sources: &'a Sources,
    pub progress: &'a Progress,
}

impl Runnable {
    pub(super) fn quickest(&self) -> Result<&Launch> {
        match self.plain.as_ref().or(self.watched.as_ref()) {
            Some(launch) => Ok(launch),
            None => refuse!("there is nothing to run"),
        }
    }
}

impl From<Runnable> for Built {
    fn from(runnable: Runnable) -> Self {
        Self::Runnable(Box::new(runnable))
    }
}

/// A launch of the built program.
pub(super) fn launch_in_work(tool: Option<Tool>, arguments: &[&str]) -> Launch {
    Launch {
        tool,
        beside: Vec::new(),
        arguments: arguments
            .iter()
            .map(|&argument| argument.to_owned())
            .collect(),
        variables: Vec::new(),
        start_in: "work",
        writable: "work",
    }
}

impl BuildContext<'_> {
    pub(super) fn own_names(&self) -> Vec<String> {
        self.sources
            .files
            .iter()
            .map(|file| file.name.clone())
            .collect()
    }

    /// Writes the student's files under these names, and the harness's files beside them.
    pub(super) fn lay_out(&self, names: &[String], harness: &[(&str, &str)]) -> Result {
        for (file, name) in self.sources.files.iter().zip(names) {
            self.scratch.write(&format!("source/{name}"), &file.text)?;
        }
        for (name, text) in harness {
            self.scratch.write(&format!("harness/{name}"), text)?;
        }
        self.scratch.empty("build")
    }

    /// Gives the compiler's messages if it fails.
    pub(super) fn compile(
        &self,
        compiler: &Tool,
        arguments: Vec<String>,
    ) -> Result<Option<String>> {
        let launch = Launch {
            tool: Some(compiler.clone()),
            beside: Vec::new(),
            arguments,
            variables: vec![("LC_MESSAGES", "C".to_owned())],
            start_in: "source",
            writable: "build",
        };
        let process = Process::start(self.scratch, &launch)?;
        let began = Instant::now();
        while began.elapsed() < TIME_TO_COMPILE {
            self.progress.stop_if_cancelled()?;
            match process.next_output(PATIENCE)? {
                Output::End(Ending::Exited(Some(0))) => return Ok(None),
                Output::End(Ending::Exited(_)) => {
                    return Ok(Some(process.errors().replace(['‘', '’'], "'")));
                }
                Output::End(Ending::Stopped(excess)) => {
                    return Ok(Some(format!("error: the compiler {excess}")));
                }
                Output::Line(_) | Output::Nothing => {}
            }
        }
        refuse!(
            "the compiler was still at work after {} s: try a smaller program",
            TIME_TO_COMPILE.as_secs()
        )
    }
}
