//! Plays a built program many times over, in one process, and with no lines reported.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use super::failure::{self, Problem};
use super::log::{Event, Log, OutputSegment, State};
use super::report::{Crash, MANY_GAMES, Report, Setup};
use super::run::{ProcessEvent, Question, Run};
use crate::platform::process::{Launch, ScratchFolder};
use crate::platform::{Instant, Progress};
use crate::sim::{Result, Rng};
use crate::trace::{Input, Key, Sources};

/// A JVM keeps the thread of each game that was given up.
const MAX_GIVEN_UP: usize = 400;
/// Each takes seconds to notice.
const MAX_HANGS: usize = 2;
const LONGEST_TIME: Duration = Duration::from_mins(1);
/// Each harness sets its clock by the seed's remainder after this.
const TIMES_OF_DAY: u64 = 1_000_000;

/// How a game begins.
#[derive(Clone, Debug, Default)]
pub(crate) struct RunConfig {
    pub seed: u64,
    /// These take the place of the first random numbers.
    pub rigged: Vec<u32>,
    /// A function of the library's maths whose results are to be doubled.
    pub skewed: Option<String>,
}

pub(crate) struct Games {
    pub sources: Arc<Sources>,
    /// It is dropped before its folder.
    run: Option<Run>,
    scratch: Arc<ScratchFolder>,
    launch: Launch,
    progress: Progress,
    given_up: usize,
    hangs: usize,
    began: Instant,
}

/// A game under way. The next one gives it up.
pub(crate) struct Game<'a> {
    games: &'a mut Games,
    log: Log,
}

impl RunConfig {
    pub(crate) fn seeded(seed: u64) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }

    /// Random seeds, no two of which give the same time. A program that seeds its generator from the
    /// clock would otherwise repeat itself within a few thousand games.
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
            sources: Arc::clone(sources),
            run: None,
            scratch: Arc::clone(scratch),
            launch: launch.clone(),
            progress: progress.clone(),
            given_up: 0,
            hangs: 0,
            began: Instant::now(),
        }
    }

    /// Whether the program has taken all the time that one may have.
    pub(crate) fn are_too_slow(&self) -> bool {
        self.hangs >= MAX_HANGS || self.began.elapsed() > LONGEST_TIME
    }

    /// Runs it up to its first question.
    pub(crate) fn begin(&mut self, config: RunConfig) -> Result<Game<'_>> {
        let mut run = match self.idle_run()? {
            Some(run) => run,
            None => Run::start(&self.scratch, &self.launch, &MANY_GAMES, 0)?,
        };
        run.begin_game(&Setup {
            seed: config.seed,
            rigged: Some(&config.rigged),
            skewed: config.skewed.as_deref(),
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
        let mut game = Game { games: self, log };
        game.listen()?;
        Ok(game)
    }

    /// The process of the last game, if it can play another.
    fn idle_run(&mut self) -> Result<Option<Run>> {
        let Some(mut run) = self.run.take() else {
            return Ok(None);
        };
        if run.question.is_none() {
            return Ok(Some(run));
        }
        self.given_up += 1;
        if self.given_up.is_multiple_of(MAX_GIVEN_UP) {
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
    /// Does nothing unless it wants a line.
    pub(crate) fn type_line(&mut self, line: &str) -> Result {
        if self.log.wants_line() {
            self.log.input.lines.push(Some(line.to_owned()));
            self.answer()?;
        }
        Ok(())
    }

    /// Lets it draw its next frame. Does nothing unless it wants a key.
    pub(crate) fn pass_frame(&mut self, key: Option<Key>) -> Result {
        if self.log.wants_key() {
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

    /// Takes in one stretch. A process that cannot play another game is ended.
    fn listen(&mut self) -> Result {
        let Some(mut run) = self.games.run.take() else {
            return Ok(());
        };
        let began = Instant::now();
        let mut segment = OutputSegment::default();
        let mut end = State::Ended;
        let can_go_on = loop {
            match run.listen(&self.games.progress)? {
                ProcessEvent::Printed(bytes) => {
                    segment.add(Event::Printed(String::from_utf8_lossy(&bytes).into_owned()));
                }
                ProcessEvent::Report(Report::Failure(crash)) => end = state_after(&crash, &segment),
                ProcessEvent::Report(Report::Over) => break true,
                ProcessEvent::Report(report) => {
                    take_report(report, &mut segment);
                    if run.question.is_some() {
                        break true;
                    }
                }
                _ if !run.has_started => return Err(run.failure_to_start()),
                ProcessEvent::Exited(_) => break false,
                ProcessEvent::Stopped(reason) => {
                    end = State::Broken(Problem::in_program(format!(
                        "It was stopped, because {reason}. Look for a loop that never ends."
                    )));
                    break false;
                }
                ProcessEvent::TimedOut(limit) => {
                    self.games.hangs += 1;
                    end = State::Broken(Problem::in_program(format!(
                        "It was stopped after {} s of work. Look for a loop that never ends.",
                        limit.as_secs_f64()
                    )));
                    break false;
                }
            }
        };
        segment.took = began.elapsed();
        self.log.segments.push(segment);
        self.log.input.frames = run.given.frames;
        self.log.state = match run.question {
            Some(Question::Line) => State::WantsLine,
            Some(Question::Key) => State::WantsKey,
            None => end,
        };
        self.games.run = can_go_on.then_some(run);
        Ok(())
    }
}

impl Deref for Game<'_> {
    type Target = Log;

    fn deref(&self) -> &Log {
        &self.log
    }
}

fn take_report(report: Report, segment: &mut OutputSegment) {
    match report {
        Report::Stderr(text) => segment.add(Event::Printed(text)),
        Report::Sleep(milliseconds) => segment.add(Event::Slept(milliseconds)),
        Report::Draw(number) => segment.add(Event::Drew(number)),
        Report::Library(name) => segment.add(Event::Called(name)),
        Report::Frame(Some(frame)) => segment.picture = Some(Arc::new(frame.into_picture())),
        _ => {}
    }
}

fn state_after(crash: &Crash, segment: &OutputSegment) -> State {
    let problem = Problem::of_crash(crash, &segment.text());
    if failure::is_compile_error(crash) {
        State::DoesNotCompile(problem)
    } else {
        State::Broken(problem)
    }
}
