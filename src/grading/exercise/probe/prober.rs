//! Runs a solution on trial inputs, and tells from its reactions what kind of value it reads.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::Kind;
use crate::grading::cases::{Case, Player};
use crate::platform::Progress;
use crate::runner::Recorder;
use crate::sim::{Result, refuse};
use crate::trace::{Language, Sources};

/// A solution that asks for more lines than this is taken to read a list to its end.
const MAX_LINES: usize = 24;
const TIME_LIMIT: Duration = Duration::from_millis(500);
/// What is tried for each line, in this order.
pub(super) const TRIAL_LINES: [&str; 9] = [
    "3",
    "3 4",
    "3 4 5",
    "3 4 5 6",
    "3 4 5 6 7",
    "abc",
    "abc 3",
    "3 abc",
    "3 + 4",
];

/// The command line, followed by each line of the input.
#[derive(Clone)]
pub(super) struct Trial(pub Vec<String>);

#[derive(PartialEq)]
pub(super) enum Reaction {
    /// Holds the reason.
    Fails(String),
    AsksForMore,
    LeavesInputUnread,
    Prints(String),
}

pub(super) struct Prober {
    player: Player,
    /// `scanf` and `cin` carry on after a value that they cannot read. Java and Python fail.
    ignores_bad_values: bool,
}

impl Trial {
    pub(super) fn is_endless(&self) -> bool {
        self.0.len() > MAX_LINES
    }

    pub(super) fn values(&self, line: usize) -> Vec<&str> {
        self.0[line].split_whitespace().collect()
    }

    pub(super) fn with_line(&self, line: usize, text: &str) -> Self {
        let mut trial = self.clone();
        text.clone_into(&mut trial.0[line]);
        trial
    }

    pub(super) fn with_value(&self, line: usize, column: usize, text: &str) -> Self {
        let mut values = self.values(line);
        values[column] = text;
        self.with_line(line, &values.join(" "))
    }

    pub(super) fn up_to(&self, line: usize) -> Self {
        Self(self.0[..=line].to_vec())
    }
}

impl Prober {
    /// With `calls`, each trial's input is a call of a function.
    pub(super) fn new(
        solution: &Arc<Sources>,
        calls: Option<&[&str]>,
        progress: &Progress,
    ) -> Result<Self> {
        let mut player = match Player::new(solution, calls, &mut Recorder::default(), progress)? {
            Ok(player) => player,
            Err(problem) => refuse!("the solution does not compile, so fix it first. {problem}"),
        };
        (player.games.time_limit, player.ends_input) = (Some(TIME_LIMIT), false);
        Ok(Self {
            player,
            ignores_bad_values: solution.language == Language::Cpp,
        })
    }

    /// From now on, a solution that asks for more is told that the input has ended.
    pub(super) fn end_each_input(&mut self) {
        self.player.ends_input = true;
    }

    pub(super) fn react(&mut self, trial: &Trial) -> Result<Reaction> {
        let lines = &trial.0[1..];
        let case = Case {
            input: lines.iter().map(|line| format!("{line}\n")).join(""),
            arguments: trial.values(0).into_iter().map(str::to_owned).collect(),
        };
        let result = self.player.play(&case, &Arc::default(), 0)?;
        Ok(match result.problem() {
            Some(problem) => Reaction::Fails(problem.to_string()),
            None if result.reads_to_end && !self.player.ends_input => Reaction::AsksForMore,
            None if result.log.input.lines.len() < lines.len() => Reaction::LeavesInputUnread,
            None => Reaction::Prints(result.output.text()),
        })
    }

    /// `None` unless the solution reads the whole trial, and ends well.
    pub(super) fn output(&mut self, trial: &Trial) -> Result<Option<String>> {
        Ok(match self.react(trial)? {
            Reaction::Prints(text) => Some(text),
            _ => None,
        })
    }

    /// Adds lines until the solution has read all that it wants. `None` if it fails on every line.
    pub(super) fn complete(&mut self, mut trial: Trial) -> Result<Option<Trial>> {
        let mut reaction = self.react(&trial)?;
        while reaction == Reaction::AsksForMore && !trial.is_endless() {
            for line in TRIAL_LINES {
                trial.0.push(line.to_owned());
                reaction = self.react(&trial)?;
                if !matches!(reaction, Reaction::Fails(_)) {
                    break;
                }
                trial.0.pop();
            }
        }
        Ok((!matches!(reaction, Reaction::Fails(_))).then_some(trial))
    }

    /// Whether the solution takes each of these in place of a value, and its output depends on which.
    pub(super) fn tells_apart(
        &mut self,
        trial: &Trial,
        (line, column): (usize, usize),
        texts: &[&str],
    ) -> Result<bool> {
        let outputs = texts
            .iter()
            .map(|text| self.output(&trial.with_value(line, column, text)));
        let outputs: Option<Vec<_>> = outputs.try_collect()?;
        Ok(outputs.is_some_and(|it| !it.iter().all_equal()))
    }

    pub(super) fn kind_at(&mut self, trial: &Trial, place: (usize, usize)) -> Result<Kind> {
        let mut output_with = |text| self.output(&trial.with_value(place.0, place.1, text));
        let (with_word, with_decimal) = (output_with("abc")?, output_with("3.5")?);
        let is_strict = !self.ignores_bad_values;
        if self.tells_apart(trial, place, &["abc", "aba", "queue"])? {
            return Ok(Kind::Word);
        }
        if self.tells_apart(trial, place, &["+", "*"])? {
            return Ok(Kind::Operator);
        }
        if is_strict && with_word.is_some() && with_word == self.output(trial)? {
            return Ok(Kind::Word);
        }
        if is_strict && with_word.is_none() && with_decimal.is_some() {
            return Ok(Kind::Decimal);
        }
        // Rounding can hide the fraction of a small number or of a large one, so both are tried.
        for pair in [["0.1", "0.9"], ["3.1", "3.9"], ["300.1", "300.9"]] {
            if self.tells_apart(trial, place, &pair)? {
                return Ok(Kind::Decimal);
            }
        }
        Ok(Kind::Whole)
    }
}
