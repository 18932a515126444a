//! The protocol between steplab and the harnesses.
//!
//! A report is a prefix followed by one line of JSON, on the program's standard output. Everything
//! else there is the program's own output. After a `Read` or a `Frame`, the harness waits for a
//! one-line answer on standard input. The answer starts with how many more lines it may trace.
//!
//! A run normally starts with one [`Setup`]. If the harness gets [`MANY_GAMES`] instead, it reads a
//! setup from standard input before each game, and reports `Over` after each game.

use std::fmt::{self, Display};

use serde::Deserialize;

use super::drawing::Frame;
use crate::trace::{Key, Name, Value};

const PREFIX: &[u8] = b"\x1esteplab ";
pub(super) const SETUP_VARIABLE: &str = "STEPLAB_SETUP";
pub(super) const LINES_VARIABLE: &str = "STEPLAB_LINES";
pub(super) const MANY_GAMES: &str = "games";
/// Sent in place of an answer, this makes the harness abandon the current game.
pub(super) const GIVE_UP: &str = "!\n";

pub(super) struct Setup<'a> {
    pub seed: u64,
    /// See [`Input::rigged`](crate::trace::Input::rigged).
    pub rigged: Option<&'a [u32]>,
    /// A maths library function whose results the harness doubles.
    pub skewed: Option<&'a str>,
}

impl Display for Setup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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

/// If a line of output ends with a report, removes the report from the line and parses it.
pub(super) fn take_report(line: &mut Vec<u8>) -> Option<Report> {
    let mut starts = (0..line.len()).filter(|&at| line[at] == PREFIX[0]);
    let start = starts.find(|&at| line[at..].starts_with(PREFIX))?;
    // Strings from a C program may not be valid UTF-8.
    let report =
        serde_json::from_str(&String::from_utf8_lossy(&line[start + PREFIX.len()..])).ok()?;
    line.truncate(start);
    Some(report)
}

/// A `typed` of `None` means the end of the input.
pub(super) fn answer_to_read(lines: usize, typed: Option<&str>) -> String {
    match typed {
        Some(text) => format!("{lines} >{}\n", text.replace(['\n', '\0'], " ")),
        None => format!("{lines} \n"),
    }
}

pub(super) fn answer_to_frame(lines: usize, key: Option<&Key>, wants_pictures: bool) -> String {
    let pictures = if wants_pictures { '+' } else { '-' };
    let key = key.map(Key::to_string).unwrap_or_default();
    format!("{lines} {pictures}{key}\n")
}
