//! The protocol between steplab and the harnesses.
//!
//! Reports travel on standard error, so nothing that a program prints can be taken for one. A report
//! is one line: a prefix, the number of bytes printed on standard output so far, a space and JSON.
//! Other lines there come from the tools, because the harness turns the program's own error output
//! into `Stderr` reports. After a `Read` or a `Frame`, the harness waits for a one-line answer on
//! standard input. The answer starts with how many more lines it may trace.
//!
//! A run normally starts with one [`Setup`]. If the harness gets [`MANY_GAMES`] instead, it reads a
//! setup from standard input before each game, and reports `Over` after each game.

use std::fmt::{self, Display};

use serde::Deserialize;

use super::drawing::Frame;
use crate::sim::{Context, Result};
use crate::trace::input::NO_NEWLINE;
use crate::trace::{Key, Name, Value};

const PREFIX: &str = "\x1esteplab ";
pub(super) const SETUP_VARIABLE: &str = "STEPLAB_SETUP";
pub(super) const LINES_VARIABLE: &str = "STEPLAB_LINES";
/// The program's arguments, each followed by a zero byte. The harness reads it before each game.
pub(super) const ARGUMENTS_FILE: &str = "arguments";
pub(super) const MANY_GAMES: &str = "games";
/// Sent in place of an answer, this makes the harness abandon the current game.
pub(super) const GIVE_UP: &str = "!\n";

pub(super) struct Setup<'a> {
    pub seed: u64,
    /// See [`Input::rigged`](crate::trace::Input::rigged).
    pub rigged: Option<&'a [u32]>,
    /// A maths library function whose results the harness doubles.
    pub skewed: Option<&'a str>,
    /// See [`RunConfig::shares_process`](super::RunConfig::shares_process).
    pub shares_process: bool,
}

impl Display for Setup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shares_process {
            f.write_str("shared ")?;
        }
        write!(f, "{}", self.seed)?;
        if let Some(words) = self.rigged {
            write!(f, " {}", self.skewed.unwrap_or("-"))?;
            for word in words {
                write!(f, " {word}")?;
            }
        }
        Ok(())
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Report {
    Started,
    /// A line is about to run.
    Line(State),
    /// The program is about to end.
    Last(State),
    /// The line limit or the call depth limit was reached. The program continues without tracing.
    Full,
    Stderr(String),
    /// In milliseconds.
    Sleep(u64),
    Read,
    /// `None` means that the previous picture is still shown.
    Frame(Option<Frame>),
    Failure(Crash),
    /// A random number that the program drew, before any rigging. Sent only to a referee.
    Draw(u32),
    /// The first call to this maths library function. Sent only to a referee.
    Library(String),
    /// A signal that the harness could not catch has ended the current game. Holds its number.
    Signal(i32),
    /// The current game has ended. Sent only in [`MANY_GAMES`] mode.
    Over,
}

#[derive(Debug, Deserialize)]
pub(super) struct State {
    pub depth: usize,
    /// The calls that have changed since the last report, outermost first.
    pub calls: Vec<CallState>,
    /// `None` if the globals have not changed.
    pub globals: Option<Vec<(Name, Value)>>,
}

#[derive(Debug, Deserialize)]
pub(super) struct CallState {
    pub index: usize,
    pub function: Name,
    pub file: String,
    pub line: usize,
    pub variables: Vec<(Name, Value)>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Crash {
    /// The name of an exception or a signal.
    pub kind: String,
    #[serde(default)]
    pub detail: String,
    pub file: Option<String>,
    pub line: Option<usize>,
}

/// Returns the number of bytes printed before the report, and the report. Returns `None` for a line
/// that holds no report.
pub(super) fn parse(line: &[u8]) -> Result<Option<(u64, Report)>> {
    // Strings from a C program may not be valid UTF-8.
    let line = String::from_utf8_lossy(line);
    // A report with no line ending was cut short by the end of the program.
    let report = line.split_once(PREFIX).filter(|_| line.ends_with('\n'));
    let Some((printed, json)) = report.and_then(|(_, report)| report.split_once(' ')) else {
        return Ok(None);
    };
    let place = || "steplab cannot read a report from its own harness";
    let report = serde_json::from_str(json).at(place)?;
    Ok(Some((printed.parse().at(place)?, report)))
}

/// `>` starts a line. `=` starts a last line that has no newline, and nothing follows at the end.
pub(super) fn answer_to_read(lines: usize, typed: Option<&str>) -> String {
    let Some(text) = typed.map(|text| text.replace(['\n', '\0'], " ")) else {
        return format!("{lines} \n");
    };
    match text.strip_suffix(NO_NEWLINE) {
        Some(last) => format!("{lines} ={last}\n"),
        None => format!("{lines} >{text}\n"),
    }
}

pub(super) fn answer_to_frame(lines: usize, key: Option<&Key>, wants_pictures: bool) -> String {
    let pictures = if wants_pictures { '+' } else { '-' };
    let key = key.map(Key::to_string).unwrap_or_default();
    format!("{lines} {pictures}{key}\n")
}
