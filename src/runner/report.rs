//! The protocol between steplab and the harnesses.
//!
//! Reports travel on standard error, so nothing that a program prints can be taken for one. A report
//! is one line: a prefix, the number of bytes printed on standard output so far, a space and JSON.
//! Other lines there come from the tools, because the harness turns the program's own error output
//! into `Stderr` reports. After a `Read` or a `Frame`, the harness waits for a one-line answer on
//! standard input. The answer starts with how many more lines it may trace.
//!
//! A harness may hold steps back until a line that calls something, because only such a line can
//! print, wait or hang. So all the output before a report belongs to that report's first step.
//!
//! A run normally starts with one [`Setup`]. If the harness gets [`MANY_GAMES`] instead, it reads a
//! setup from standard input before each game, and reports `Over` after each game.

use std::fmt::{self, Display};

use serde::Deserialize;

use super::drawing::Frame;
use crate::sim::{Context, Result};
use crate::trace::input::NO_NEWLINE;
use crate::trace::{Key, Name, ObjectId, Scope, Value};

const PREFIX: &str = "\x1esteplab ";
pub(super) const SETUP_VARIABLE: &str = "STEPLAB_SETUP";
pub(super) const LINES_VARIABLE: &str = "STEPLAB_LINES";
/// Set if an answer may turn tracing on, although the run starts with no lines.
pub(super) const TRACES_LATER_VARIABLE: &str = "STEPLAB_TRACES_LATER";
/// The program's arguments, each followed by a zero byte. The harness reads it before each game.
pub(super) const ARGUMENTS_FILE: &str = "arguments";
pub(super) const MANY_GAMES: &str = "games";
pub(super) const TOO_MANY_TURNS: &str = "TooManyTurns";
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
    pub switch: Switch,
}

/// For a program that holds several edits. See `syntax/switch.rs`.
#[derive(Clone, Copy, Default)]
pub(super) struct Switch {
    /// The number of the edit that is on, or 0 for none.
    pub edit: usize,
    /// After this many rounds of its loops, a game fails with [`TOO_MANY_TURNS`].
    pub turns: usize,
}

impl Display for Setup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shares_process {
            f.write_str("shared ")?;
        }
        write!(f, "{}", self.seed)?;
        if let Some(words) = self.rigged {
            let Switch { edit, turns } = self.switch;
            write!(f, " {} {edit} {turns}", self.skewed.unwrap_or("-"))?;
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
    /// From the Java and Python harnesses.
    Steps(Vec<Update>),
    /// From the C and C++ harness. `memory/` turns these into values.
    Machine(Vec<MachineEvent>),
    /// The program continues without tracing.
    Full(Limit),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Limit {
    Lines,
    Depth,
    Size,
    /// The harness itself has failed.
    Harness,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Update {
    /// An exception has unwound the calls beyond this many.
    Depth(usize),
    /// A function's name, and its file's.
    Call(Name, String),
    Set(Scope, Name, Value),
    Forget(Scope, Name),
    /// A new object, with the name of its type.
    Object(ObjectId, Name, Value),
    /// One item or field of an object, by its index.
    Item(ObjectId, usize, Value),
    /// All of an object's items or fields from this index on.
    Tail(ObjectId, usize, Value),
    /// The innermost call is at this line, and that is no step.
    At(usize),
    /// This line is about to run.
    Line(usize),
    /// The innermost call ends at this line, with this value.
    Return(usize, Value),
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum MachineEvent {
    /// The address of the symbol `steplab_probe`, which tells where the program was loaded.
    Base(u64),
    /// Calls beyond this one have ended.
    Frame(FrameState),
    /// That call's registers as its prologue left them, by their DWARF numbers.
    Registers(Vec<u64>),
    /// From this address on, this 64-bit word is there this many times.
    Fill(u64, u64, u64),
    /// A heap block's address and size.
    Allocate(u64, u64),
    Free(u64),
    /// The innermost call's line is about to run.
    Line,
    /// The innermost call ends. See `memory/returns.rs` for the registers.
    Return(Vec<u64>),
    /// The object at this address is about to be destroyed.
    Destroy(u64),
    /// The state is complete, and that is no step.
    Sync,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct FrameState {
    pub index: usize,
    /// Each call has a number of its own.
    pub serial: u64,
    /// The address of the code after its probe.
    pub pc: u64,
    pub tag: u64,
    /// Its part of the stack.
    pub bottom: u64,
    pub top: u64,
}

#[derive(Debug, Default, Deserialize)]
pub(super) struct Crash {
    /// The name of an exception or a signal.
    pub kind: String,
    #[serde(default)]
    pub detail: String,
    pub file: Option<String>,
    pub line: Option<usize>,
    /// The memory that a C or C++ program was not allowed to touch.
    pub address: Option<u64>,
    pub cause: Option<Cause>,
}

impl Crash {
    /// A sanitizer's names have hyphens, as in `heap-use-after-free`. No exception's or signal's can.
    pub(super) fn is_from_sanitizer(&self) -> bool {
        self.kind.contains('-')
    }
}

/// An earlier mistake that the harness has seen, and that explains a crash.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Cause {
    /// This line closed the standard input.
    Closed(usize),
    /// The program's own file hides the library module of this name.
    Hides(String),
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
