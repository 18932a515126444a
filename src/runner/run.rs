//! One running copy of the program: hands on what it says, answers it, and holds it to the limits
//! on time and output.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use super::build::PATIENCE;
use super::report::{self, GIVE_UP, LINES_VARIABLE, Report, SETUP_VARIABLE, Setup};
use crate::platform::process::{Ending, Launch, Output, Process, ScratchFolder};
use crate::platform::{Instant, Progress, time_limit};
use crate::sim::number::{byte_size, excerpt};
use crate::sim::{Error, Result};
use crate::trace::Input;

const MAX_OUTPUT: usize = 1 << 20;
/// For the JVM or gdb, on a slow computer.
const TIME_TO_START: Duration = Duration::from_secs(30);
/// From one answer to the next question, however busily the program reports.
const LONGEST_STRETCH: Duration = Duration::from_mins(2);

/// What a program that is waiting has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Line,
    Key,
}

pub(super) enum ProcessEvent {
    Printed(Vec<u8>),
    Report(Report),
    Exited(Option<i32>),
    /// Says why, as in "it printed more than 1 MB".
    Stopped(String),
    /// It has gone too long with nothing to report.
    TimedOut(Duration),
}

pub(super) struct Run {
    process: Process,
    /// What it has been given, and the frames that it has shown.
    pub given: Input,
    pub question: Option<Question>,
    pub has_started: bool,
    pub has_crashed: bool,
    /// What came at the end of the last line of output.
    next_report: Option<Report>,
    output_bytes: usize,
    answered_at: Instant,
    heard_at: Instant,
}

impl Run {
    /// It reports so many lines before its first question.
    pub(super) fn start(
        scratch: &Arc<ScratchFolder>,
        launch: &Launch,
        setup: &impl Display,
        lines: usize,
    ) -> Result<Self> {
        // A file that an earlier run has left would change this one.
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
            heard_at: Instant::now(),
        })
    }

    /// For a harness that plays many games, and has none under way.
    pub(super) fn begin_game(&mut self, setup: &Setup<'_>) {
        self.given = Input::default();
        self.output_bytes = 0;
        self.send(format!("{setup}\n"));
    }

    pub(super) fn give_up_game(&mut self) {
        self.question = None;
        self.send(GIVE_UP.to_owned());
    }

    /// With what the tools have complained of.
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
                self.note(&report);
                return Ok(ProcessEvent::Report(report));
            }
            let quiet_time = if self.has_started {
                time_limit()
            } else {
                TIME_TO_START
            };
            for (since, limit) in [
                (self.heard_at, quiet_time),
                (self.answered_at, LONGEST_STRETCH.max(quiet_time)),
            ] {
                if since.elapsed() > limit {
                    return Ok(ProcessEvent::TimedOut(limit));
                }
            }
            match self.process.next_output(PATIENCE)? {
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

    fn note(&mut self, report: &Report) {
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
        self.heard_at = Instant::now();
    }

    /// Answers its question from `input`. It may then report so many lines.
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
        self.heard_at = self.answered_at;
    }
}
