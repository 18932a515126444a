//! Runs a program, or one of its functions, on one case after another.

use std::sync::Arc;

use super::case::{Case, Settings};
use super::compare::{Compare, Transcript};
use crate::platform::Progress;
use crate::runner::{
    Games, Log, OutputSegment, Problem, RETURNS, Recorder, RunConfig, State, can_share_process,
    with_driver,
};
use crate::sim::{Result, Rng};
use crate::trace::{Environment, Input, Language, SourceFile, Sources};

pub(in crate::grading) struct Player {
    pub(in crate::grading) games: Games,
    /// The calls that the driver was built with. `None` if the whole program is run.
    calls: Option<Vec<String>>,
    /// Whether a program that asks for more than a case's input is told that the input has ended.
    pub(in crate::grading) ends_input: bool,
    shares_process: bool,
    zeroes_unset: bool,
}

pub(in crate::grading) struct RunResult {
    pub log: Log,
    /// For a call, only the returned value.
    pub output: Transcript,
    pub(super) environment: Environment,
    /// Whether it asked for more than the case's input.
    pub reads_to_end: bool,
}

impl RunResult {
    pub(in crate::grading) fn problem(&self) -> Option<&Problem> {
        self.log.problem()
    }
}

impl Player {
    /// The inner error says why the program does not compile.
    pub(in crate::grading) fn new(
        sources: &Arc<Sources>,
        calls: Option<&[&str]>,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Result<Self, Problem>> {
        let built = calls.map_or(Arc::clone(sources), |calls| {
            Arc::new(with_driver(sources, calls))
        });
        let games = recorder.games(&built, progress)?;
        Ok(games.map(|games| Self::of_games(games, sources, calls)))
    }

    /// The games must have been built from these sources, with a driver if there are calls.
    pub(in crate::grading) fn of_games(
        games: Games,
        sources: &Sources,
        calls: Option<&[&str]>,
    ) -> Self {
        Self {
            games,
            calls: calls.map(|calls| calls.iter().map(ToString::to_string).collect()),
            ends_input: true,
            shares_process: can_share_process(sources)
                && (calls.is_none() || sources.language == Language::Python),
            zeroes_unset: sources.environment.zeroes_unset,
        }
    }

    /// Whether new calls need a new build.
    pub(super) fn has_fixed_calls(&self) -> bool {
        self.calls.is_some() && self.games.language != Language::Python
    }

    pub(super) fn is_for_calls(&self) -> bool {
        self.calls.is_some()
    }

    /// `rigged` is how many of its random numbers are replaced, by the same ones in any language.
    pub(in crate::grading) fn play(
        &mut self,
        case: &Case,
        files: &Arc<[SourceFile]>,
        rigged: usize,
    ) -> Result<RunResult> {
        let typed = match &self.calls {
            Some(calls) if self.has_fixed_calls() => {
                format!(
                    "{}\n",
                    calls
                        .iter()
                        .position(|it| *it == case.input)
                        .unwrap_or(calls.len())
                )
            }
            Some(_) => format!("{}\n", case.input.replace('\n', " ")),
            None => case.input.clone(),
        };
        let mut rng = Rng::new(1, &format!("{} {}", case.arguments.join(" "), case.input));
        let environment = Environment {
            arguments: case.arguments.clone(),
            files: Arc::clone(files),
            zeroes_unset: self.zeroes_unset,
        };
        let mut game = self.games.begin(RunConfig {
            seed: rng.word(),
            rigged: (0..rigged).map(|_| rng.word() as u32).collect(),
            environment: environment.clone(),
            keeps_errors_apart: true,
            // A game that is left waiting ends its process.
            shares_process: self.shares_process && self.ends_input,
            skewed: None,
        })?;
        for line in Input::of_exact_text(&typed)?.lines.iter().flatten() {
            game.type_line(line)?;
        }
        let reads_to_end = game.wants_line();
        if self.ends_input {
            game.end_input()?;
        }
        let log = game.into_log();
        // A C program's crash ends the process that it shares, and starting another is slow.
        self.shares_process &=
            self.games.language != Language::Cpp || matches!(log.state, State::Ended);
        let output = if self.calls.is_some() {
            let text = log.text();
            let returned = text
                .rsplit_once(&format!("\n{RETURNS}"))
                .map_or("", |(_, it)| it);
            vec![returned.strip_suffix('\n').unwrap_or(returned).to_owned()]
        } else {
            log.segments.iter().map(OutputSegment::text).collect()
        };
        Ok(RunResult {
            log,
            output: Transcript(output),
            environment,
            reads_to_end,
        })
    }
}

/// An exercise that compares only exact text stands in for an ordinary autograder, so its programs
/// are built to behave as they do there.
pub(super) fn as_built_for<'a>(
    mut rules: impl Iterator<Item = &'a Settings>,
    sources: &Arc<Sources>,
) -> Arc<Sources> {
    let mut sources = Arc::clone(sources);
    if sources.language == Language::Cpp && rules.all(|it| it.compare == Compare::Exact) {
        Arc::make_mut(&mut sources).environment.zeroes_unset = true;
    }
    sources
}
