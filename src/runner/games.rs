//! Plays a built program many times in one process, without tracing its lines.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use super::log::{Event, Log, OutputSegment, State};
use super::problem::Problem;
use super::report::{Crash, MANY_GAMES, Report, Setup, Switch};
use super::run::{ProcessEvent, Question, Run, set_up_environment};
use super::syntax::Outline;
use super::{cpp, failure, python};
use crate::platform::process::{Launch, ScratchFolder};
use crate::platform::{Progress, time_limit};
use crate::sim::{Result, Rng, refuse};
use crate::trace::{Environment, Input, Key, Language, Sources};

/// The process restarts after this many, because a JVM keeps the thread of every abandoned game.
const MAX_ABANDONED_GAMES: usize = 400;
/// Few hangs are allowed, because each takes seconds to detect.
const MAX_HANGS: usize = 2;
/// For the program's own working and waiting time, in all its games.
const TIME_LIMIT: Duration = Duration::from_mins(1);
/// To begin a game takes about as long as this many answers.
const EXCHANGES_TO_BEGIN: usize = 10;
/// To print and read this much takes about as long as one answer.
const BYTES_FOR_EXCHANGE: usize = 150;
const SIGKILL: i32 = 9;
const SIGTERM: i32 = 15;
/// A sandbox reports a fatal signal as an exit code of 128 plus its number.
const KILLED: i32 = 128 + SIGKILL;
const TERMINATED: i32 = 128 + SIGTERM;
/// Each harness sets its clock from the seed modulo this number.
const TIMES_OF_DAY: u64 = 1_000_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct RunConfig {
    pub seed: u64,
    /// Values that replace the first random numbers that the program draws.
    pub rigged: Vec<u32>,
    /// A maths library function whose results the harness doubles, to see whether they are used.
    pub skewed: Option<String>,
    pub environment: Environment,
    pub keeps_errors_apart: bool,
    /// Runs the program with no fork, which is far quicker. See [`can_share_process`].
    pub shares_process: bool,
}

pub(crate) struct Games {
    pub language: Language,
    /// Ask this only about what no run can show.
    pub outline: Outline,
    sources: Arc<Sources>,
    /// Declared before `scratch`, so that the process ends before its folder is deleted.
    run: Option<Run>,
    scratch: Arc<ScratchFolder>,
    launch: Launch,
    progress: Progress,
    abandoned: usize,
    hangs: usize,
    time_used: Duration,
    switch: Switch,
    /// Replaces the usual limit on the time without progress.
    pub time_limit: Option<Duration>,
    /// The work done so far, counted in answers given. It is the same on every computer.
    pub exchanges: usize,
    bytes_printed: usize,
    /// Beyond this many, the program counts as too slow.
    pub most_exchanges: usize,
}

/// A game in progress. Starting the next game abandons this one.
pub(crate) struct Game<'a> {
    games: &'a mut Games,
    log: Log,
    keeps_errors_apart: bool,
}

/// Whether one game can leave nothing behind for the next, so that both may run in one process.
pub(crate) fn can_share_process(sources: &Sources) -> bool {
    match sources.language {
        Language::Python => python::can_share_process(sources),
        Language::Cpp => cpp::can_share_process(sources),
        Language::Java => false,
    }
}

impl RunConfig {
    pub(crate) fn seeded(seed: u64) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }

    /// Generates random seeds that each set the clock to a different time. A program that seeds its
    /// generator from the clock would otherwise repeat itself within a few thousand games.
    pub(crate) fn separate_seeds(mut rng: Rng) -> impl FnMut() -> u64 {
        let mut times = HashSet::new();
        move || loop {
            let seed = rng.word();
            if times.insert(seed % TIMES_OF_DAY) {
                return seed;
            }
        }
    }
}

impl Games {
    pub(super) fn new(
        sources: &Arc<Sources>,
        scratch: &Arc<ScratchFolder>,
        launch: &Launch,
        progress: &Progress,
    ) -> Self {
        Self {
            language: sources.language,
            outline: Outline::of(sources),
            sources: Arc::clone(sources),
            run: None,
            scratch: Arc::clone(scratch),
            launch: launch.clone(),
            progress: progress.clone(),
            abandoned: 0,
            hangs: 0,
            time_used: Duration::ZERO,
            switch: Switch::default(),
            time_limit: None,
            exchanges: 0,
            bytes_printed: 0,
            most_exchanges: usize::MAX,
        }
    }

    /// Plays another of the program's edits from now on, which answers only for its own time.
    pub(super) fn switch_to(&mut self, edit: usize) {
        self.switch.edit = edit;
        (self.hangs, self.time_used) = (0, Duration::ZERO);
        (self.exchanges, self.bytes_printed, self.most_exchanges) = (0, 0, usize::MAX);
    }

    /// The exchanges, with more for a long output, and for a language that starts a game slowly.
    pub(crate) fn work(&self) -> usize {
        let work = self.exchanges + self.bytes_printed / BYTES_FOR_EXCHANGE;
        match self.language {
            Language::Cpp => work,
            Language::Java | Language::Python => 2 * work,
        }
    }

    pub(super) fn replace_source(&self, name: &str, text: &str) -> Result {
        self.scratch.write(&format!("source/{name}"), text)
    }

    /// Limits the rounds of all loops in one game, for a program that was built by `Variants`.
    pub(crate) fn allow_turns(&mut self, turns: usize) {
        self.switch.turns = turns;
    }

    /// Plays a game with the seed and the input of an earlier one, for as long as `goes_on` holds.
    pub(crate) fn replay(
        &mut self,
        seed: u64,
        input: &Input,
        goes_on: impl Fn(&Log) -> bool,
    ) -> Result<Log> {
        let mut game = self.begin(RunConfig {
            rigged: input.rigged.as_deref().unwrap_or_default().to_vec(),
            ..RunConfig::seeded(seed)
        })?;
        let mut lines = input.lines.iter();
        while goes_on(&game) {
            let frame = game.input.frames;
            match game.state {
                State::WantsKey if frame < input.frames => {
                    game.pass_frame(input.keys.get(&frame).cloned())?;
                }
                State::WantsLine => match lines.next() {
                    Some(Some(line)) => game.type_line(line)?,
                    Some(None) => game.end_input()?,
                    None => break,
                },
                _ => break,
            }
        }
        Ok(game.into_log())
    }

    /// Whether the program has hung too often or has used up its time.
    pub(crate) fn are_too_slow(&self) -> bool {
        self.hangs >= MAX_HANGS || self.exchanges > self.most_exchanges || self.has_used_its_time()
    }

    pub(crate) fn has_used_its_time(&self) -> bool {
        self.time_used > TIME_LIMIT
    }

    /// Makes the next game start in a new process, which can remember nothing of the earlier games.
    pub(crate) fn restart(&mut self) {
        self.run = None;
    }

    /// Call this before blaming the program for anything.
    pub(crate) fn check_computer(&self) -> Result {
        self.scratch.check_room()
    }

    /// A run cannot show a missing `srand`, because the harness seeds `rand`.
    pub(crate) fn never_seeds_rand(&self) -> bool {
        let calls = |name| self.outline.calls(name);
        self.language == Language::Cpp
            && (calls("rand") || calls("random_shuffle"))
            && !calls("srand")
    }

    /// Whether the program opens a window. The source is asked only if the run shows no frame.
    pub(crate) fn opens_window(&mut self) -> Result<bool> {
        if self.language != Language::Cpp {
            return Ok(false);
        }
        Ok(match self.begin(RunConfig::default())?.state {
            State::WantsKey => true,
            _ => self.outline.calls("FsOpenWindow"),
        })
    }

    /// Starts a game, and runs the program until it first asks for input.
    pub(crate) fn begin(&mut self, config: RunConfig) -> Result<Game<'_>> {
        self.exchanges += EXCHANGES_TO_BEGIN;
        let idle = self.idle_run()?;
        set_up_environment(&self.scratch, &config.environment)?;
        let mut run = match idle {
            Some(run) => run,
            None => Run::start(&self.scratch, &self.launch, &MANY_GAMES, 0)?,
        };
        run.time_limit = self.time_limit.unwrap_or_else(time_limit);
        run.begin_game(&Setup {
            seed: config.seed,
            rigged: Some(&config.rigged),
            skewed: config.skewed.as_deref(),
            shares_process: config.shares_process,
            switch: self.switch,
        });
        self.run = Some(run);
        let log = Log {
            seed: config.seed,
            input: Input {
                rigged: Some(config.rigged.into()),
                ..Input::default()
            },
            segments: Vec::new(),
            state: State::Ended,
        };
        let mut game = Game {
            games: self,
            log,
            keeps_errors_apart: config.keeps_errors_apart,
        };
        game.listen()?;
        Ok(game)
    }

    /// Returns the process that played the last game, if it can be reused.
    fn idle_run(&mut self) -> Result<Option<Run>> {
        let Some(mut run) = self.run.take().filter(Run::can_play_again) else {
            return Ok(None);
        };
        if run.question.is_none() {
            return Ok(Some(run));
        }
        self.abandoned += 1;
        if self.abandoned.is_multiple_of(MAX_ABANDONED_GAMES) {
            return Ok(None);
        }
        run.give_up_game();
        let is_over = matches!(
            run.listen(&self.progress)?,
            ProcessEvent::Report(Report::Over)
        );
        Ok(is_over.then_some(run))
    }
}

impl Game<'_> {
    /// Does nothing unless the program is waiting for a line.
    pub(crate) fn type_line(&mut self, line: &str) -> Result {
        if self.log.wants_line() {
            self.log.input.lines.push(Some(line.to_owned()));
            self.answer()?;
        }
        Ok(())
    }

    /// Ends the input, as Ctrl+D does. Does nothing unless the program is waiting for a line.
    pub(crate) fn end_input(&mut self) -> Result {
        if self.log.wants_line() {
            self.log.input.lines.push(None);
            self.answer()?;
        }
        Ok(())
    }

    /// Lets the program draw its next frame. Does nothing unless the program is waiting for a key.
    pub(crate) fn pass_frame(&mut self, key: Option<Key>) -> Result {
        if self.log.is_waiting_for_key() {
            let input = &mut self.log.input;
            input.keys.extend(key.map(|key| (input.frames, key)));
            self.answer()?;
        }
        Ok(())
    }

    pub(crate) fn into_log(self) -> Log {
        self.log
    }

    fn answer(&mut self) -> Result {
        if let Some(run) = &mut self.games.run {
            run.answer(&self.log.input, 0, true);
        }
        self.listen()
    }

    /// Reads one output segment, and ends the process if it cannot be reused for another game.
    fn listen(&mut self) -> Result {
        let Some(mut run) = self.games.run.take() else {
            return Ok(());
        };
        self.games.exchanges += 1;
        let time_before = run.usage().total();
        let mut segment = OutputSegment::default();
        let mut end = State::Ended;
        let is_reusable = loop {
            match run.listen(&self.games.progress)? {
                ProcessEvent::Printed(bytes) => {
                    self.games.bytes_printed += bytes.len();
                    segment.add(Event::Printed(String::from_utf8_lossy(&bytes).into_owned()));
                }
                ProcessEvent::Report(Report::Stderr(text)) if self.keeps_errors_apart => {
                    segment.errors.push_str(&text);
                }
                ProcessEvent::Report(Report::Failure(crash)) => {
                    end = state_after_crash(&crash, &segment, &self.games.sources)?;
                }
                ProcessEvent::Report(Report::Signal(SIGKILL | SIGTERM))
                | ProcessEvent::Exited(None | Some(KILLED | TERMINATED)) => {
                    refuse!("the program was killed from outside steplab: mark it again")
                }
                ProcessEvent::Report(Report::Signal(number)) => {
                    let message = format!("It crashed, with signal {number}.");
                    end = State::Broken(Problem::in_program(message));
                }
                ProcessEvent::Report(Report::Over) if run.has_started => break true,
                ProcessEvent::Report(Report::Over) => return Err(run.failure_to_start()),
                ProcessEvent::Report(report) => {
                    add_report(report, &mut segment);
                    if run.question.is_some() {
                        break true;
                    }
                }
                _ if !run.has_started => return Err(run.failure_to_start()),
                ProcessEvent::Exited(_) => break false,
                ProcessEvent::Stopped(reason) => {
                    end = State::Broken(Problem::of_stop(format!(
                        "It was stopped, because {reason}. Look for a loop that never ends."
                    )));
                    break false;
                }
                ProcessEvent::Stalled(limit) => {
                    self.games.hangs += 1;
                    end = State::Broken(Problem::of_stall(limit));
                    break false;
                }
                ProcessEvent::TimedOut(limit) => {
                    self.games.hangs += 1;
                    end = State::Broken(Problem::of_stop(format!(
                        "It was stopped after {} s of work. Look for a loop that never ends.",
                        limit.as_secs_f64()
                    )));
                    break false;
                }
            }
        };
        // Starting a process is none of the program's work, and on Windows it is slow.
        let time_before = time_before.max(run.started_at);
        segment.took = run.usage().total().saturating_sub(time_before);
        self.games.time_used += segment.took;
        self.log.segments.push(segment);
        self.log.input.frames = run.given.frames;
        self.log.state = match run.question {
            Some(Question::Line) => State::WantsLine,
            Some(Question::Key) => State::WantsKey,
            None => end,
        };
        self.games.run = is_reusable.then_some(run);
        Ok(())
    }
}

impl Deref for Game<'_> {
    type Target = Log;

    fn deref(&self) -> &Log {
        &self.log
    }
}

fn add_report(report: Report, segment: &mut OutputSegment) {
    match report {
        Report::Stderr(text) => segment.add(Event::Printed(text)),
        Report::Sleep(milliseconds) => segment.add(Event::Slept(milliseconds)),
        Report::Draw(number) => segment.add(Event::Drew(number)),
        Report::Library(name) => segment.add(Event::Called(name)),
        Report::Frame(Some(frame)) => segment.picture = Some(Arc::new(frame.into_picture())),
        _ => {}
    }
}

fn state_after_crash(crash: &Crash, segment: &OutputSegment, sources: &Sources) -> Result<State> {
    let problem = Problem::of_crash(
        crash,
        &[segment.text().as_str(), &segment.errors].concat(),
        sources,
    )?;
    Ok(if failure::is_compile_error(crash) {
        State::DoesNotCompile(problem)
    } else {
        State::Broken(problem)
    })
}
