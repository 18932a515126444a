//! One process of the student's program. This module reads its output and reports, answers its
//! requests for input, and enforces the time and output limits.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use super::build::POLL_INTERVAL;
use super::report::{self, GIVE_UP, LINES_VARIABLE, Report, SETUP_VARIABLE, Setup};
use crate::platform::process::{Ending, Launch, Output, Process, ScratchFolder};
use crate::platform::{Instant, Progress, time_limit};
use crate::sim::number::{byte_size, excerpt};
use crate::sim::{Error, Result};
use crate::trace::Input;

const MAX_OUTPUT: usize = 1 << 20;
/// Long enough for the JVM or gdb to start on a slow computer.
const START_TIMEOUT: Duration = Duration::from_secs(30);
/// The most time from one answer to the next question, even if reports keep arriving.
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
    /// The program ran for longer than this limit without making progress.
    TimedOut(Duration),
}

pub(super) struct Run {
    process: Process,
    /// The input sent to the program so far, and the number of frames that it has shown.
    pub given: Input,
    pub question: Option<Question>,
    pub has_started: bool,
    pub has_crashed: bool,
    /// A report that ended the last line of output, and has not been returned yet.
    next_report: Option<Report>,
    output_bytes: usize,
    answered_at: Instant,
    last_report_at: Instant,
}

impl Run {
    /// The harness may trace up to `lines` lines before its first question.
    pub(super) fn start(
        scratch: &Arc<ScratchFolder>,
        launch: &Launch,
        setup: &impl Display,
        lines: usize,
    ) -> Result<Self> {
        // Files left by an earlier run could change how this run behaves.
        scratch.empty(launch.writable)?;
        let mut launch = launch.clone();
        launch.variables.push((SETUP_VARIABLE, setup.to_string()));
        launch.variables.push((LINES_VARIABLE, lines.to_string()));
        Ok(Self {
            process: Process::start(scratch, &launch)?,
            given: Input::default(),
            question: None,
            has_started: false,
            has_crashed: false,
            next_report: None,
            output_bytes: 0,
            answered_at: Instant::now(),
            last_report_at: Instant::now(),
        })
    }

    /// The harness must be in `MANY_GAMES` mode, with no game running.
    pub(super) fn begin_game(&mut self, setup: &Setup<'_>) {
        self.given = Input::default();
        self.output_bytes = 0;
        self.send(format!("{setup}\n"));
    }

    pub(super) fn give_up_game(&mut self) {
        self.question = None;
        self.send(GIVE_UP.to_owned());
    }

    /// The error includes the last line that the process wrote to standard error.
    pub(super) fn failure_to_start(&self) -> Error {
        let errors = self.process.errors();
        let reason = match errors.trim().lines().next_back() {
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
                return Ok(ProcessEvent::Stopped(format!(
                    "it printed more than {}",
                    byte_size(MAX_OUTPUT)
                )));
            }
            if let Some(report) = self.next_report.take() {
                self.observe(&report);
                return Ok(ProcessEvent::Report(report));
            }
            let idle_limit = if self.has_started {
                time_limit()
            } else {
                START_TIMEOUT
            };
            for (since, limit) in [
                (self.last_report_at, idle_limit),
                (self.answered_at, SEGMENT_TIMEOUT.max(idle_limit)),
            ] {
                if since.elapsed() > limit {
                    return Ok(ProcessEvent::TimedOut(limit));
                }
            }
            match self.process.next_output(POLL_INTERVAL)? {
                Output::Line(mut line) => {
                    self.next_report = report::take_report(&mut line);
                    let room = MAX_OUTPUT - self.output_bytes;
                    self.output_bytes += line.len();
                    line.truncate(room);
                    if !line.is_empty() {
                        return Ok(ProcessEvent::Printed(line));
                    }
                }
                Output::Nothing => {}
                Output::End(Ending::Exited(code)) => return Ok(ProcessEvent::Exited(code)),
                Output::End(Ending::Stopped(excess)) => {
                    return Ok(ProcessEvent::Stopped(format!("it {excess}")));
                }
            }
        }
    }

    fn observe(&mut self, report: &Report) {
        match report {
            Report::Started => self.has_started = true,
            Report::Failure(_) => self.has_crashed = true,
            Report::Read => self.question = Some(Question::Line),
            Report::Frame(_) => {
                self.question = Some(Question::Key);
                self.given.frames += 1;
            }
            Report::Stderr(text) => return self.output_bytes += text.len(),
            Report::Sleep(_) | Report::Draw(_) => return,
            _ => {}
        }
        self.last_report_at = Instant::now();
    }

    /// Answers the pending question from `input`, and lets the harness trace `lines` more lines.
    pub(super) fn answer(&mut self, input: &Input, lines: usize, wants_pictures: bool) {
        let text = if self.question.take() == Some(Question::Line) {
            let typed = input.lines.get(self.given.lines.len()).cloned().flatten();
            let text = report::answer_to_read(lines, typed.as_deref());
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
    }

    fn send(&mut self, text: String) {
        self.process.send(text);
        self.answered_at = Instant::now();
        self.last_report_at = self.answered_at;
    }
}
