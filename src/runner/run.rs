//! One process of the student's program. This module reads its output and reports, answers its
//! requests for input, and enforces the time and output limits.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::build::{POLL_INTERVAL, WORK};
use super::report::{self, ARGUMENTS_FILE, GIVE_UP, LINES_VARIABLE, Report, SETUP_VARIABLE, Setup};
use crate::platform::process::{Ending, Launch, Output, Process, ScratchFolder, Usage};
use crate::platform::{Progress, time_limit};
use crate::sim::number::{byte_size, excerpt};
use crate::sim::{Error, Result};
use crate::trace::input::NO_NEWLINE;
use crate::trace::{Environment, Input};

const MAX_OUTPUT: usize = 1 << 20;
/// A process is not reused once its games have printed this much, because all of it is kept.
const MAX_OUTPUT_OF_GAMES: u64 = 32 << 20;
/// Long enough for the JVM to start on a slow computer.
const START_TIMEOUT: Duration = Duration::from_secs(30);
/// The most processor time from one answer to the next question, even if reports keep arriving.
const SEGMENT_TIMEOUT: Duration = Duration::from_mins(2);

/// The kind of input that the program is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Line,
    Key,
}

pub(super) enum ProcessEvent {
    Printed(Vec<u8>),
    Report(Report),
    Exited(Option<i32>),
    /// Holds the reason, such as "it printed more than 1 MB".
    Stopped(String),
    /// The program used this much processor time without making progress.
    TimedOut(Duration),
    /// The program waited this long for something that the harness does not control.
    Stalled(Duration),
}

pub(super) struct Run {
    process: Process,
    /// The input sent to the program so far, and the number of frames that it has shown.
    pub given: Input,
    pub question: Option<Question>,
    pub has_started: bool,
    /// The time that the process had taken when the latest game started.
    pub started_at: Duration,
    /// How long it may work, or wait, without progress.
    pub time_limit: Duration,
    /// The index of the last line that the program asked for by reading its standard input directly,
    /// and not through the harness.
    pub last_direct_read: Option<usize>,
    /// An event that has not been returned yet, and how many bytes were printed before it.
    next_event: Option<(u64, ProcessEvent)>,
    /// How many bytes of standard output have been returned, in all games.
    bytes_returned: u64,
    /// The size of this game's output and error output.
    output_bytes: usize,
    /// The last line of standard error that was no report.
    tool_message: String,
    /// The processor time at the last answer, and at the last report that showed progress.
    answered_at: Duration,
    progressed_at: Duration,
    /// The waiting time at the last answer or report of any kind.
    heard_at: Duration,
}

/// Call this before each run or game. Files that an earlier one left could change how it behaves.
pub(super) fn set_up_environment(scratch: &ScratchFolder, environment: &Environment) -> Result {
    scratch.empty(WORK)?;
    for file in environment.files.iter().unique_by(|it| &it.name) {
        scratch.add_data_file(&format!("{WORK}/{}", file.name), &file.text)?;
    }
    let arguments = environment.arguments.iter().flat_map(|it| [it, "\0"]);
    scratch.write_or_remove(ARGUMENTS_FILE, &arguments.collect::<String>())
}

/// Every language on Windows ends its lines in its own way, which must change no mark or recording.
fn with_unix_line_ends(bytes: &[u8]) -> Vec<u8> {
    let kept = (0..bytes.len()).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
    kept.map(|at| bytes[at]).collect()
}

fn too_much_output() -> ProcessEvent {
    ProcessEvent::Stopped(format!("it printed more than {}", byte_size(MAX_OUTPUT)))
}

impl Run {
    /// The harness may trace up to `lines` lines before its first question.
    pub(super) fn start(
        scratch: &Arc<ScratchFolder>,
        launch: &Launch,
        setup: &impl Display,
        lines: usize,
    ) -> Result<Self> {
        let mut launch = launch.clone();
        launch.variables.push((SETUP_VARIABLE, setup.to_string()));
        launch.variables.push((LINES_VARIABLE, lines.to_string()));
        Ok(Self {
            process: Process::start(scratch, &launch)?,
            given: Input::default(),
            question: None,
            has_started: false,
            started_at: Duration::ZERO,
            time_limit: time_limit(),
            last_direct_read: None,
            next_event: None,
            bytes_returned: 0,
            output_bytes: 0,
            tool_message: String::new(),
            answered_at: Duration::ZERO,
            progressed_at: Duration::ZERO,
            heard_at: Duration::ZERO,
        })
    }

    /// The harness must be in `MANY_GAMES` mode, with no game running.
    pub(super) fn begin_game(&mut self, setup: &Setup<'_>) {
        self.given = Input::default();
        self.output_bytes = 0;
        self.has_started = false;
        self.send(format!("{setup}\n"));
    }

    /// After a direct read, the harness could take input that was left unread for its next setup.
    pub(super) fn can_play_again(&self) -> bool {
        self.last_direct_read.is_none() && self.bytes_returned < MAX_OUTPUT_OF_GAMES
    }

    pub(super) fn usage(&self) -> Usage {
        self.process.usage()
    }

    pub(super) fn give_up_game(&mut self) {
        self.question = None;
        self.send(GIVE_UP.to_owned());
    }

    /// The error includes the last line that the process wrote to standard error.
    pub(super) fn failure_to_start(&self) -> Error {
        let reason = match self.tool_message.lines().next() {
            Some(line) if line.len() < 200 => line.to_owned(),
            Some(line) => excerpt(line),
            None => "it gave no reason".to_owned(),
        };
        Error::new(format!("the program could not be started: {reason}"))
    }

    pub(super) fn listen(&mut self, progress: &Progress) -> Result<ProcessEvent> {
        loop {
            progress.stop_if_cancelled()?;
            if self.output_bytes > MAX_OUTPUT {
                return Ok(too_much_output());
            }
            match self.next_event.take() {
                Some((printed, event)) if printed > self.bytes_returned => {
                    self.next_event = Some((printed, event));
                    return self.take_output(printed).map(ProcessEvent::Printed);
                }
                Some((_, event)) => {
                    if let ProcessEvent::Report(report) = &event {
                        self.observe(report);
                    }
                    return Ok(event);
                }
                None => self.next_event = self.poll()?,
            }
        }
    }

    /// Returns the output up to byte `end`, or as much of it as the limit allows.
    fn take_output(&mut self, end: u64) -> Result<Vec<u8>> {
        let start = std::mem::replace(&mut self.bytes_returned, end);
        let room = (MAX_OUTPUT - self.output_bytes) as u64;
        self.output_bytes += (end - start).min(room + 1) as usize;
        let bytes = self.process.printed(start..end.min(start + room))?;
        Ok(if cfg!(windows) {
            with_unix_line_ends(&bytes)
        } else {
            bytes
        })
    }

    /// Waits briefly for the next event. Returns it with the number of bytes printed before it.
    fn poll(&mut self) -> Result<Option<(u64, ProcessEvent)>> {
        if let Some(event) = self.exceeded_time_limit() {
            return self.after_all_output(event);
        }
        let event = match self.process.next_output(POLL_INTERVAL)? {
            Output::Line(line) => match report::parse(&line)? {
                // The program is at rest, so this also finds output that the harness cannot count.
                Some((_, report @ (Report::Read | Report::Over))) => ProcessEvent::Report(report),
                Some((printed, Report::Stderr(text))) if cfg!(windows) => {
                    let report = Report::Stderr(text.replace("\r\n", "\n"));
                    return Ok(Some((printed, ProcessEvent::Report(report))));
                }
                Some((printed, report)) => {
                    return Ok(Some((printed, ProcessEvent::Report(report))));
                }
                None if line.trim_ascii().is_empty() => return Ok(None),
                None => {
                    self.tool_message = String::from_utf8_lossy(line.trim_ascii()).into_owned();
                    return Ok(None);
                }
            },
            Output::WantsInput if self.has_started => {
                self.last_direct_read = Some(self.given.lines.len());
                ProcessEvent::Report(Report::Read)
            }
            Output::WantsInput | Output::Nothing => {
                let unread = self
                    .process
                    .bytes_printed()?
                    .saturating_sub(self.bytes_returned);
                if unread <= MAX_OUTPUT as u64 {
                    return Ok(None);
                }
                too_much_output()
            }
            Output::End(Ending::Exited(code)) => ProcessEvent::Exited(code),
            Output::End(Ending::Stopped(excess)) => ProcessEvent::Stopped(format!("it {excess}")),
        };
        self.after_all_output(event)
    }

    fn after_all_output(&self, event: ProcessEvent) -> Result<Option<(u64, ProcessEvent)>> {
        Ok(Some((self.process.bytes_printed()?, event)))
    }

    fn exceeded_time_limit(&self) -> Option<ProcessEvent> {
        let Usage { working, waiting } = self.usage();
        let limit = if self.has_started {
            self.time_limit
        } else {
            START_TIMEOUT
        };
        let segment_limit = SEGMENT_TIMEOUT.max(limit);
        if working > self.progressed_at + limit {
            Some(ProcessEvent::TimedOut(limit))
        } else if working > self.answered_at + segment_limit {
            Some(ProcessEvent::TimedOut(segment_limit))
        } else {
            (waiting > self.heard_at + limit).then_some(ProcessEvent::Stalled(limit))
        }
    }

    fn observe(&mut self, report: &Report) {
        let usage = self.usage();
        self.heard_at = usage.waiting;
        match report {
            Report::Started => (self.has_started, self.started_at) = (true, usage.total()),
            Report::Read => self.question = Some(Question::Line),
            Report::Frame(_) => {
                self.question = Some(Question::Key);
                self.given.frames += 1;
            }
            Report::Stderr(text) => return self.output_bytes += text.len(),
            Report::Sleep(_) | Report::Draw(_) => return,
            _ => {}
        }
        self.progressed_at = usage.working;
    }

    /// Answers the pending question from `input`, and lets the harness trace `lines` more lines.
    pub(super) fn answer(&mut self, input: &Input, lines: usize, wants_pictures: bool) {
        let mut ends_input = false;
        let text = if self.question.take() == Some(Question::Line) {
            let typed = input.lines.get(self.given.lines.len()).cloned().flatten();
            let is_direct = self.last_direct_read == Some(self.given.lines.len());
            let last_text = typed
                .as_deref()
                .map_or(Some(""), |it| it.strip_suffix(NO_NEWLINE));
            let text = match (is_direct, last_text) {
                (false, _) => report::answer_to_read(lines, typed.as_deref()),
                (true, Some(text)) => text.to_owned(),
                (true, None) => format!("{}\n", typed.as_deref().unwrap_or_default()),
            };
            ends_input = is_direct && last_text.is_some();
            self.given.lines.push(typed);
            text
        } else {
            let key = input.keys.get(&self.given.frames);
            self.given
                .keys
                .extend(key.map(|key| (self.given.frames, key.clone())));
            report::answer_to_frame(lines, key, wants_pictures)
        };
        self.send(text);
        if ends_input {
            self.process.end_input();
        }
    }

    fn send(&mut self, text: String) {
        self.process.send(text);
        let Usage { working, waiting } = self.usage();
        (self.answered_at, self.progressed_at, self.heard_at) = (working, working, waiting);
    }
}
