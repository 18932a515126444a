//! Runs recording tasks. Caches the last build, and any process that is still waiting for input.

use std::sync::Arc;

use super::build::{BuildContext, Built, Runnable};
use super::encoder::TraceEncoder;
use super::games::Games;
use super::pass::{MAX_LINES, RecordingPass};
use super::problem::Problem;
use super::report::{Report, Setup};
use super::run::{ProcessEvent, Question, Run, set_up_environment};
use super::{cpp, failure, java, python};
use crate::labs::program::RecordingTask;
use crate::platform::Progress;
use crate::platform::process::{Launch, ScratchFolder, why_no_sandbox};
use crate::sim::{Result, refuse};
use crate::trace::{Answer, Change, End, Language, Recording, Snapshot, Sources};

const OUTPUT_DIFFERS_NOTE: &str = "When the program was run again up to this branch, it printed \
    something else. It depends on something that steplab does not control.";
const MAX_COMPILER_OUTPUT_BYTES: usize = 8_000;

/// What to tell the user before programs are run with no sandbox, or `None` if there is one.
pub(crate) fn no_sandbox_notice() -> Option<String> {
    why_no_sandbox().map(|reason| {
        format!(
            "There is no sandbox here ({reason}), so a program runs with your own rights, as it \
             would from a terminal."
        )
    })
}

#[derive(Default)]
pub(crate) struct Recorder {
    /// Declared before `build`, so that the process ends before its folder is deleted.
    waiting: Option<WaitingProcess>,
    build: Option<Build>,
}

struct Build {
    sources: Arc<Sources>,
    scratch: Arc<ScratchFolder>,
    built: Built,
}

struct WaitingProcess {
    run: Run,
    seed: u64,
}

impl Recorder {
    /// Builds the program, unless the cached build has the same sources. Does not run the program.
    pub(crate) fn build(&mut self, sources: &Arc<Sources>, progress: &Progress) -> Result {
        if self
            .build
            .as_ref()
            .is_none_or(|build| build.sources != *sources)
        {
            *self = Self::default();
            self.build = Some(Build::of(sources, progress)?);
        }
        Ok(())
    }

    /// Prepares the program for a referee to play. The inner error says why it does not compile.
    pub(crate) fn games(
        &mut self,
        sources: &Arc<Sources>,
        progress: &Progress,
    ) -> Result<std::result::Result<Games, Problem>> {
        self.build(sources, progress)?;
        self.waiting = None;
        let Some(build) = &self.build else {
            refuse!("there is nothing to run");
        };
        Ok(match &build.built {
            Built::Runnable(runnable) => Ok(Games::new(
                sources,
                &build.scratch,
                runnable.fastest()?,
                progress,
            )),
            Built::Failed { failure, messages } => {
                Err(Problem::of_build(failure, messages, sources))
            }
        })
    }

    /// Returns one recording for the task's answer, and one for each later answer in its input.
    pub(crate) async fn record(
        &mut self,
        task: &RecordingTask,
        progress: &Progress,
    ) -> Result<Vec<Recording>> {
        let (sources, seed) = task.program()?;
        self.build(sources, progress)?;
        let waiting = self
            .waiting
            .take()
            .filter(|waiting| waiting.seed == seed && !task.record_lines);
        let Some(build) = &self.build else {
            refuse!("there is nothing to run");
        };
        let runnable = match &build.built {
            Built::Runnable(runnable) => runnable,
            Built::Failed { failure, .. } if !task.is_start() => {
                refuse!("it cannot go on here. {}", failure.message)
            }
            Built::Failed { failure, messages } => {
                let mut encoder = TraceEncoder::new(Snapshot::default(), task.answer.clone());
                encoder.add(Change::Stderr(
                    messages[..messages.floor_char_boundary(MAX_COMPILER_OUTPUT_BYTES)].into(),
                ));
                return Ok(encoder.finish(End::Failed(failure.clone())));
            }
        };
        let runner = TaskRunner {
            task,
            seed,
            scratch: &build.scratch,
            runnable,
            progress,
        };
        let run = waiting
            .map(|waiting| waiting.run)
            .filter(|run| is_at_start_of(task, run));
        let (mut recordings, run) = runner.record(run).await?;
        self.waiting = run.question.map(|_| WaitingProcess { run, seed });
        if let Some(first) = recordings.first_mut().filter(|_| task.is_start()) {
            first.notes.extend(
                runnable
                    .notes
                    .iter()
                    .cloned()
                    .chain(failure::note_on_randomness(sources)),
            );
        }
        Ok(recordings)
    }
}

impl Build {
    fn of(sources: &Arc<Sources>, progress: &Progress) -> Result<Self> {
        sources.check()?;
        let scratch = Arc::new(ScratchFolder::new()?);
        let context = BuildContext {
            scratch: &scratch,
            sources,
            progress,
        };
        let built = match sources.language {
            Language::Java => java::build(&context)?,
            Language::Cpp => cpp::build(&context)?,
            Language::Python => python::build(&context)?,
        };
        if matches!(built, Built::Failed { .. }) {
            scratch.check_room()?;
        }
        Ok(Self {
            sources: Arc::clone(sources),
            scratch,
            built,
        })
    }
}

/// Whether the process is waiting for input at exactly the point where the task begins.
fn is_at_start_of(task: &RecordingTask, run: &Run) -> bool {
    let question = match task.answer {
        Answer::Start { .. } => return false,
        Answer::Line(_) => Question::Line,
        Answer::Key(_) => Question::Key,
    };
    run.question == Some(question)
        && run.given.frames == task.from.frames
        && run.given == task.from.input()
}

/// Runs one recording task on a program that has been built.
struct TaskRunner<'a> {
    task: &'a RecordingTask,
    seed: u64,
    scratch: &'a Arc<ScratchFolder>,
    runnable: &'a Runnable,
    progress: &'a Progress,
}

impl TaskRunner<'_> {
    async fn record(&self, waiting: Option<Run>) -> Result<(Vec<Recording>, Run)> {
        let Runnable {
            traced, untraced, ..
        } = self.runnable;
        let draws = self.task.program()?.0.draws();
        if self.task.record_lines && traced.is_none() {
            refuse!("gdb was not found: install it to see a frame's lines");
        }
        let lines = match traced {
            Some(_) if self.task.record_lines || (self.task.is_start() && !draws) => MAX_LINES,
            Some(_) if !draws && self.task.from.running_call().is_some() => MAX_LINES
                .saturating_sub(self.task.from.steps_so_far().count())
                .max(1),
            _ => 0,
        };
        let launch = match traced {
            Some(traced) if lines > 0 => traced,
            _ => self.runnable.fastest()?,
        };
        let (recordings, run) = self.record_with(launch, waiting, lines).await?;
        match traced {
            // Only gdb can tell the line of a crash.
            Some(traced) if lines == 0 && untraced.is_some() && run.has_crashed => {
                drop(run);
                self.record_with(traced, None, lines).await
            }
            _ => Ok((recordings, run)),
        }
    }

    async fn record_with(
        &self,
        launch: &Launch,
        waiting: Option<Run>,
        lines: usize,
    ) -> Result<(Vec<Recording>, Run)> {
        let mut output_matches = true;
        let setup = Setup {
            seed: self.seed,
            rigged: self.task.input.rigged.as_deref(),
            skewed: None,
            shares_process: false,
        };
        let start = |lines| -> Result<Run> {
            set_up_environment(self.scratch, &self.task.program()?.0.environment)?;
            let mut run = Run::start(self.scratch, launch, &setup, lines)?;
            run.given.rigged.clone_from(&self.task.input.rigged);
            Ok(run)
        };
        let mut run = match waiting {
            Some(run) => run,
            None if self.task.is_start() => start(lines)?,
            None => {
                let mut run = start(0)?;
                output_matches = self.fast_forward(&mut run)? == self.task.from.output();
                // Only an answer that passes through the harness can turn its tracing on.
                if run.last_direct_read.is_some() && lines > 0 {
                    drop(run);
                    run = start(MAX_LINES)?;
                    self.fast_forward(&mut run)?;
                }
                run
            }
        };
        let pass = RecordingPass::new(self.task, &self.runnable.names, lines);
        let mut recordings = pass.record(&mut run, self.progress).await?;
        if let Some(first) = recordings.first_mut().filter(|_| !output_matches) {
            first.notes.push(OUTPUT_DIFFERS_NOTE.to_owned());
        }
        Ok((recordings, run))
    }

    /// Runs a new process at full speed to where the task begins, and returns what it printed.
    fn fast_forward(&self, run: &mut Run) -> Result<String> {
        let earlier_input = self.task.from.input();
        let mut printed = Vec::new();
        while !is_at_start_of(self.task, run) {
            let is_before_start = match run.question {
                Some(Question::Line) => run.given.lines.len() < earlier_input.lines.len(),
                Some(Question::Key) | None => run.given.frames <= earlier_input.frames,
            };
            if is_before_start && run.question.is_some() {
                run.answer(&earlier_input, 0, false);
            }
            let event = is_before_start.then(|| run.listen(self.progress));
            match event.transpose()? {
                Some(ProcessEvent::Printed(bytes)) => printed.extend(bytes),
                Some(ProcessEvent::Report(report)) if !matches!(report, Report::Failure(_)) => {}
                _ => refuse!(
                    "the program was run again with the same input, but did not reach this point: \
                     record it again from the start"
                ),
            }
        }
        Ok(String::from_utf8_lossy(&printed).into_owned())
    }
}
