//! Runs recording tasks. Caches the last build, and any process that is still waiting for input.

use std::sync::Arc;

use super::build::{BuildContext, Built, Purpose, Runnable, WORK};
use super::decoder::Decoder;
use super::encoder::TraceEncoder;
use super::games::Games;
use super::pass::{MAX_LINES, RecordingPass};
use super::problem::Problem;
use super::report::{Report, Setup, Switch, TRACES_LATER_VARIABLE};
use super::run::{ProcessEvent, Question, Run, set_up_environment};
use super::{cpp, failure, java, python, tools, warnings};
use crate::labs::program::RecordingTask;
use crate::platform::Progress;
use crate::platform::process::{ScratchFolder, why_no_sandbox};
use crate::sim::{Result, refuse};
use crate::trace::{Answer, Change, End, Language, Recording, Snapshot, SourceFile, Sources};

const MAX_WRITTEN_FILES: usize = 20;
const MAX_WRITTEN_BYTES: usize = 64 << 10;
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
    purpose: Purpose,
    scratch: Arc<ScratchFolder>,
    built: Built,
}

struct WaitingProcess {
    run: Run,
    decoder: Decoder,
    seed: u64,
}

impl Recorder {
    /// Builds the program, unless the cached build will do. Does not run the program.
    pub(crate) fn build(
        &mut self,
        sources: &Arc<Sources>,
        purpose: Purpose,
        progress: &Progress,
    ) -> Result {
        let will_do = |build: &Build| {
            build.sources == *sources
                && (build.purpose == purpose || sources.language != Language::Cpp)
        };
        if !self.build.as_ref().is_some_and(will_do) {
            *self = Self::default();
            self.build = Some(Build::of(sources, purpose, progress)?);
        }
        Ok(())
    }

    /// Prepares the program for a referee to play. The inner error says why it does not compile.
    pub(crate) fn games(
        &mut self,
        sources: &Arc<Sources>,
        progress: &Progress,
    ) -> Result<std::result::Result<Games, Problem>> {
        self.build(sources, Purpose::Games, progress)?;
        self.waiting = None;
        let Some(build) = &self.build else {
            refuse!("there is nothing to run");
        };
        Ok(match &build.built {
            Built::Runnable(runnable) => Ok(Games::new(
                sources,
                &build.scratch,
                &runnable.launch,
                progress,
            )),
            Built::Failed {
                failure, messages, ..
            } => Err(Problem::of_build(failure, messages, sources)),
        })
    }

    /// The numbers of the edits that made the last build fail.
    pub(super) fn broken_edits(&self) -> &[usize] {
        match self.build.as_ref().map(|it| &it.built) {
            Some(Built::Failed { broken_edits, .. }) => broken_edits,
            _ => &[],
        }
    }

    /// Returns one recording for the task's answer, and one for each later answer in its input.
    pub(crate) async fn record(
        &mut self,
        task: &RecordingTask,
        progress: &Progress,
    ) -> Result<Vec<Recording>> {
        let mut recordings = self.record_run(task, progress).await?;
        if let Some(cause) = task.fault_report.as_ref().and_then(|it| it.cause.as_ref()) {
            let (sources, seed) = task.program()?;
            let mut mended = Vec::new();
            if let Some(sources) = cause.mended(sources) {
                let task = RecordingTask::start(Arc::new(sources), seed, task.input.clone());
                mended = Self::default().record_run(&task, &progress.part()).await?;
            }
            cause.attach_to(&mut recordings, sources, mended);
        }
        Ok(recordings)
    }

    async fn record_run(
        &mut self,
        task: &RecordingTask,
        progress: &Progress,
    ) -> Result<Vec<Recording>> {
        let (sources, seed) = task.program()?;
        let purpose = match task.input.rigged {
            Some(_) => Purpose::Replay,
            None => Purpose::Recording,
        };
        self.build(sources, purpose, progress)?;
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
            Built::Failed {
                failure, messages, ..
            } => {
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
        let waiting = waiting.filter(|it| is_at_start_of(task, &it.run));
        let (mut recordings, process) = runner.record(waiting).await?;
        self.waiting = process.run.question.map(|_| process);
        if let Some(first) = recordings.first_mut().filter(|_| task.is_start()) {
            first.notes.extend(runnable.notes.iter().cloned());
            first.notes.extend(failure::note_on_randomness(sources));
            first.warnings.extend(runnable.warnings.iter().cloned());
            first.warnings.extend(warnings::of_encoding(sources));
        }
        if let Some(last) = recordings.last_mut() {
            last.written = written_files(&build.scratch, sources);
            // What the compiler says of that very line is the likeliest cause.
            if let End::Failed(failure) = &mut last.end {
                let mut warnings = runnable.warnings.iter();
                let warning =
                    warnings.find(|it| (it.file, it.line) == (failure.file, failure.line));
                failure
                    .message
                    .extend(warning.map(|it| format!(" {}", it.message)));
            }
        }
        Ok(recordings)
    }
}

/// The files in the program's folder that it was not given like that.
fn written_files(scratch: &ScratchFolder, sources: &Sources) -> Vec<SourceFile> {
    let files = scratch.read_untrusted(WORK, Sources::MAX_BYTES + 1);
    let files = files.map(|(name, bytes)| SourceFile {
        name,
        text: String::from_utf8_lossy(&bytes).into_owned(),
    });
    let files = files.filter(|file| !sources.environment.files.contains(file));
    let shortened = |mut file: SourceFile| {
        if file.text.len() > MAX_WRITTEN_BYTES {
            file.text
                .truncate(file.text.floor_char_boundary(MAX_WRITTEN_BYTES));
            file.text.push('…');
        }
        file
    };
    files.take(MAX_WRITTEN_FILES).map(shortened).collect()
}

impl Build {
    fn of(sources: &Arc<Sources>, purpose: Purpose, progress: &Progress) -> Result<Self> {
        sources.check()?;
        let scratch = Arc::new(ScratchFolder::new()?);
        let context = BuildContext {
            scratch: &scratch,
            sources,
            progress,
        };
        let tool = tools::find(sources.language)?;
        let built = match sources.language {
            Language::Java => java::build(&context, &tool)?,
            Language::Cpp => cpp::build(&context, &tool, purpose)?,
            Language::Python => python::build(&context, tool)?,
        };
        if matches!(built, Built::Failed { .. }) {
            scratch.check_room()?;
        }
        Ok(Self {
            sources: Arc::clone(sources),
            purpose,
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
    async fn record(
        &self,
        waiting: Option<WaitingProcess>,
    ) -> Result<(Vec<Recording>, WaitingProcess)> {
        let task = self.task;
        let draws = task.program()?.0.draws();
        let continues_lines = !draws && task.from.running_call().is_some();
        let lines = if task.record_lines || (task.is_start() && !draws) {
            MAX_LINES
        } else if continues_lines {
            MAX_LINES.saturating_sub(task.from.steps_taken()).max(1)
        } else {
            0
        };
        let (mut state, mut output_matches) = (None, true);
        let mut process = match waiting {
            Some(process) => process,
            None if task.is_start() => self.start(lines)?,
            None => {
                // The earlier lines are traced again, so that each object gets the id that it had.
                let lines = if continues_lines { MAX_LINES } else { 0 };
                let mut process = self.start(lines)?;
                let mut encoder = TraceEncoder::new(Snapshot::default(), Answer::Key(None));
                output_matches =
                    self.fast_forward(&mut process, &mut encoder, lines)? == task.from.output();
                state = continues_lines.then_some(encoder.snapshot);
                process
            }
        };
        let pass = RecordingPass::new(task, &mut process.decoder, lines, state.as_ref());
        let mut recordings = pass.record(&mut process.run, self.progress).await?;
        if let Some(first) = recordings.first_mut().filter(|_| !output_matches) {
            first.notes.push(OUTPUT_DIFFERS_NOTE.to_owned());
        }
        Ok((recordings, process))
    }

    fn start(&self, lines: usize) -> Result<WaitingProcess> {
        let setup = Setup {
            seed: self.seed,
            rigged: self.task.input.rigged.as_deref(),
            skewed: None,
            shares_process: false,
            switch: Switch::default(),
        };
        let mut launch = self.runnable.launch.clone();
        launch.variables.extend(
            self.task
                .record_lines
                .then(|| (TRACES_LATER_VARIABLE, "1".to_owned())),
        );
        set_up_environment(self.scratch, &self.task.program()?.0.environment)?;
        let mut run = Run::start(self.scratch, &launch, &setup, lines)?;
        run.given.rigged.clone_from(&self.task.input.rigged);
        Ok(WaitingProcess {
            run,
            decoder: Decoder::new(self.runnable),
            seed: self.seed,
        })
    }

    /// Runs a new process to where the task begins, and returns what it printed.
    fn fast_forward(
        &self,
        process: &mut WaitingProcess,
        encoder: &mut TraceEncoder,
        lines: usize,
    ) -> Result<String> {
        let WaitingProcess { run, decoder, .. } = process;
        let earlier_input = self.task.from.input();
        let mut printed = Vec::new();
        while !is_at_start_of(self.task, run) {
            let is_before_start = match run.question {
                Some(Question::Line) => run.given.lines.len() < earlier_input.lines.len(),
                Some(Question::Key) | None => run.given.frames <= earlier_input.frames,
            };
            if is_before_start && run.question.is_some() {
                run.answer(&earlier_input, lines, false);
            }
            let event = is_before_start.then(|| run.listen(self.progress));
            match event.transpose()? {
                Some(ProcessEvent::Printed(bytes)) => printed.extend(bytes),
                Some(ProcessEvent::Report(report)) if !matches!(report, Report::Failure(_)) => {
                    decoder.decode(report, encoder);
                }
                _ => refuse!(
                    "the program was run again with the same input, but did not reach this point: \
                     record it again from the start"
                ),
            }
        }
        Ok(String::from_utf8_lossy(&printed).into_owned())
    }
}
