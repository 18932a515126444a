//! What a harness tells steplab, and what it is told.
//!
//! A report is one line of the program's standard output: the mark, then JSON. All else there is
//! what the program printed. After a `Read` or a `Frame` the harness waits for one line on its
//! standard input, which begins with the number of lines that it may report from then on.
//!
//! A run begins with a [`Setup`]. With [`MANY_GAMES`] in its place, the harness reads one from its
//! standard input for each game, and reports `Over` after each.

use std::fmt::{self, Display};

use serde::Deserialize;

use super::drawing::Frame;
use crate::trace::{Key, Name, Value};

const MARK: &[u8] = b"\x1esteplab ";
/// The environment variables that a harness starts with.
pub(super) const SETUP_VARIABLE: &str = "STEPLAB_SETUP";
pub(super) const LINES_VARIABLE: &str = "STEPLAB_LINES";
pub(super) const MANY_GAMES: &str = "games";
/// The answer to any question that ends one of many games.
pub(super) const GIVE_UP: &str = "!\n";

pub(super) struct Setup<'a> {
    pub seed: u64,
    /// See [`Input::rigged`](crate::trace::Input::rigged).
    pub rigged: Option<&'a [u32]>,
    /// A function of the library whose results are to be doubled.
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
    /// It has run out of lines, or its calls nest too deeply. It goes on unwatched.
    Full,
    Stderr(String),
    /// In milliseconds.
    Sleep(u64),
    Read,
    /// With no picture, the last one still stands.
    Frame(Option<Frame>),
    Failure(Crash),
    /// For a referee: what the program's generator gave, before any rigging.
    Draw(u32),
    /// For a referee: the first call of a function of the library's maths.
    Library(String),
    /// One of many games has ended.
    Over,
}

#[derive(Debug, Deserialize)]
pub(super) struct State {
    pub depth: usize,
    /// Those that have changed since the last report, the outermost first.
    pub calls: Vec<CallState>,
    /// If they have changed.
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

/// Takes the report off the end of a line of output, if it has one.
pub(super) fn take_report(line: &mut Vec<u8>) -> Option<Report> {
    let mut starts = (0..line.len()).filter(|&at| line[at] == MARK[0]);
    let start = starts.find(|&at| line[at..].starts_with(MARK))?;
    // C's texts need not be UTF-8.
    let report =
        serde_json::from_str(&String::from_utf8_lossy(&line[start + MARK.len()..])).ok()?;
    line.truncate(start);
    Some(report)
}

/// `None` ends the input.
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
