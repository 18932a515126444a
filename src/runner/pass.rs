//! Records a running program until it ends, or until it needs input that has not been given yet.

use std::time::Duration;

use super::decoder::Decoder;
use super::drawing::Frame;
use super::encoder::TraceEncoder;
use super::failure;
use super::report::{Crash, Limit, Report};
use super::run::{ProcessEvent, Run};
use super::syntax::is_in_open_ended_loop;
use crate::labs::program::RecordingTask;
use crate::platform::{Progress, chosen_time_limit};
use crate::sim::Result;
use crate::sim::number::grouped;
use crate::trace::{Answer, Change, End, Failure, Milestone, Recording, Snapshot};

/// The most steps recorded from the start of a run, along any one branch.
pub(super) const MAX_LINES: usize = 1_100_000;
/// The time left to a `while` loop that has used up those steps. A counted loop gets the usual limit.
const TIME_FOR_OPEN_LOOP: Duration = Duration::from_secs(1);
/// How many of the last steps are searched for the loop that is running.
const LOOP_STEPS: usize = 100_000;
/// How many frames to record beyond the given input, so that playback has something to show.
const FRAMES_AHEAD: usize = 80;
/// If nothing changes for this many frames, the program is taken to be waiting for a key.
const MAX_IDLE_FRAMES: usize = 200;
const STDERR_TAIL_BYTES: usize = 2_000;

pub(super) struct RecordingPass<'a> {
    task: &'a RecordingTask,
    decoder: &'a mut Decoder,
    encoder: TraceEncoder,
    /// How many lines may be recorded. This drops to 0 as soon as the program draws a frame.
    max_lines: usize,
    /// Set while the calls on the stack are no longer the program's, because tracing has stopped.
    is_stale: bool,
    last_frame_wanted: usize,
    idle_frames: usize,
    /// The file index and line number of the last recorded line.
    last_line: Option<(usize, usize)>,
    stderr: String,
    notes: Vec<String>,
    /// How many milestones have passed, of the kind that the task's fault report counts.
    milestones: usize,
    /// The encoder's position when that count reached the number in the fault report.
    fault_position: Option<(usize, usize)>,
}

fn current_line(snapshot: &Snapshot) -> Option<(usize, usize)> {
    snapshot.calls.last().map(|call| (call.file, call.line))
}

impl<'a> RecordingPass<'a> {
    /// `state` is that of a new process that has run up to the start of the task.
    pub(super) fn new(
        task: &'a RecordingTask,
        decoder: &'a mut Decoder,
        max_lines: usize,
        state: Option<&Snapshot>,
    ) -> Self {
        let snapshot = if task.is_start() {
            Snapshot::default()
        } else {
            task.from.snapshot.clone()
        };
        let last_line = current_line(&snapshot);
        let mut encoder = TraceEncoder::new(snapshot, task.answer.clone());
        if let Some(state) = state {
            encoder.take_over(state);
        }
        Self {
            task,
            decoder,
            last_line,
            encoder,
            max_lines,
            is_stale: false,
            last_frame_wanted: task.input.frames + FRAMES_AHEAD,
            idle_frames: 0,
            stderr: String::new(),
            notes: Vec::new(),
            milestones: 0,
            fault_position: None,
        }
    }

    pub(super) async fn record(
        mut self,
        run: &mut Run,
        progress: &Progress,
    ) -> Result<Vec<Recording>> {
        progress.expect(self.max_lines.max(self.last_frame_wanted));
        let end = loop {
            if run.question.is_some() {
                // The harness must say itself that it has no lines left.
                let lines = self.max_lines.saturating_sub(self.encoder.lines);
                run.answer(&self.task.input, lines.max(self.max_lines.min(1)), true);
            }
            let end = match run.listen(progress)? {
                ProcessEvent::Printed(bytes) => {
                    self.count_milestones(bytes.len(), Milestone::BytePrinted);
                    self.encoder.print(&bytes);
                    None
                }
                ProcessEvent::Report(report) => {
                    let (is_frame, lines) = (matches!(report, Report::Frame(_)), self.encoder.lines);
                    let end = self.handle_report(report, run);
                    progress.advance(self.encoder.lines - lines + usize::from(is_frame)).await?;
                    end
                }
                _ if !run.has_started => return Err(run.failure_to_start()),
                ProcessEvent::Exited(Some(code)) => Some(End::Exited(code)),
                ProcessEvent::Exited(None) => Some(self.failure("The program was killed from outside steplab.".to_owned(), run)),
                ProcessEvent::Stopped(reason) => Some(self.failure(format!("The program was stopped, because {reason}. Look for a loop that never ends."), run)),
                ProcessEvent::Stalled(limit) => Some(self.failure(failure::of_stall(limit), run)),
                ProcessEvent::TimedOut(limit) => Some(self.failure(
                    format!(
                        "The program was stopped after another {} s. If it should have ended by then, look for an endless loop. Otherwise set STEPLAB_TIME_LIMIT to more seconds.",
                        limit.as_secs_f64()
                    ),
                    run,
                )),
            };
            if let Some(end) = end {
                break end;
            }
        };
        self.drop_stale_calls();
        let mut recordings = self.encoder.finish(end);
        if let Some(first) = recordings.first_mut() {
            first.notes = self.notes;
            first.warnings.extend(
                self.decoder
                    .mirror
                    .iter_mut()
                    .flat_map(|it| it.warnings.drain(..)),
            );
        }
        if let Some(fault_report) = &self.task.fault_report {
            fault_report.attach_to(&mut recordings, self.fault_position);
        }
        Ok(recordings)
    }

    fn count_milestones(&mut self, count: usize, milestone: Milestone) {
        if let Some(fault_report) = &self.task.fault_report
            && let (kind, number) = fault_report.position.after
            && kind == milestone
        {
            self.milestones += count;
            if self.milestones >= number {
                self.fault_position.get_or_insert(self.encoder.position());
            }
        }
    }

    /// Returns `Some` if this report ends the recording.
    fn handle_report(&mut self, report: Report, run: &mut Run) -> Option<End> {
        match report {
            Report::Started | Report::Signal(_) | Report::Over => {}
            Report::Draw(_) => self.count_milestones(1, Milestone::Draw),
            Report::Library(_) => self.count_milestones(1, Milestone::LibraryCall),
            Report::Steps(_) | Report::Machine(_) | Report::Sleep(_) | Report::Full(_)
                if self.max_lines == 0 => {}
            Report::Steps(_) | Report::Machine(_) => {
                self.decoder.decode(report, &mut self.encoder);
                self.last_line = current_line(&self.encoder.snapshot).or(self.last_line);
                if self.encoder.is_full() {
                    self.stop_tracing(Limit::Size);
                }
            }
            Report::Full(limit) => {
                if limit == Limit::Lines && self.seems_endless() {
                    run.time_limit = chosen_time_limit().unwrap_or(TIME_FOR_OPEN_LOOP);
                }
                self.stop_tracing(limit);
            }
            Report::Stderr(text) => {
                self.count_milestones(text.len(), Milestone::BytePrinted);
                let excess = self.stderr.len().saturating_sub(STDERR_TAIL_BYTES);
                self.stderr.drain(..self.stderr.floor_char_boundary(excess));
                self.stderr.push_str(&text);
                self.encoder.add(Change::Stderr(text.into()));
            }
            Report::Sleep(milliseconds) => self.encoder.add(Change::Sleep(milliseconds)),
            Report::Read => match self.task.input.lines.get(run.given.lines.len()) {
                Some(line) => {
                    self.drop_stale_calls();
                    self.encoder
                        .end_recording(End::WantsLine, Answer::Line(line.clone()));
                    self.count_milestones(1, Milestone::LineTyped);
                }
                None => return Some(End::WantsLine),
            },
            Report::Frame(frame) => {
                self.is_stale = false;
                self.count_milestones(1, Milestone::Frame);
                let has_changed = self.encoder.frame(frame.map(Frame::into_picture));
                return self.after_frame(run.given.frames, has_changed);
            }
            Report::Failure(crash) => return Some(self.crash(crash, run)),
        }
        None
    }

    /// A referee's game gets the time that the referee gave it.
    fn seems_endless(&self) -> bool {
        let lines = self.encoder.outermost_lines(LOOP_STEPS);
        let sources = self
            .task
            .program()
            .ok()
            .filter(|_| self.task.input.rigged.is_none());
        sources
            .zip(lines)
            .is_some_and(|((sources, _), (file, lines))| {
                let text = sources.files.get(file).map_or("", |it| &it.text);
                is_in_open_ended_loop(text, sources.language, &lines)
            })
    }

    fn stop_tracing(&mut self, limit: Limit) {
        (self.max_lines, self.is_stale) = (0, true);
        let reason = match limit {
            Limit::Lines => &format!("A recording holds {} steps", grouped(MAX_LINES)),
            Limit::Depth => "Its calls nest about 1,000 deep",
            Limit::Size => "Its variables have reached the size limit of a recording",
            Limit::Harness => "steplab's own tracer failed, which is not the program's fault",
        };
        self.notes.push(format!(
            "{reason}, so the later lines are left out. What it printed after that is still shown."
        ));
    }

    fn drop_stale_calls(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.encoder.clear_state();
        }
    }

    fn after_frame(&mut self, frame: usize, has_changed: bool) -> Option<End> {
        self.max_lines = 0;
        self.last_line = None;
        self.idle_frames = if has_changed { 0 } else { self.idle_frames + 1 };
        if self.encoder.is_full() {
            self.notes.push(
                "Recording paused here, because the frames reached its size limit.".to_owned(),
            );
            return Some(End::GoesOn);
        }
        if let Some(key) = self.task.input.keys.get(&frame) {
            self.idle_frames = 0;
            self.encoder
                .end_recording(End::GoesOn, Answer::Key(Some(key.clone())));
        } else if frame <= self.task.input.frames {
            self.idle_frames = 0;
        } else if self.idle_frames == MAX_IDLE_FRAMES {
            self.encoder.drop_frames(MAX_IDLE_FRAMES);
            return Some(End::WantsKey);
        } else if frame >= self.last_frame_wanted && has_changed {
            return Some(End::GoesOn);
        }
        None
    }

    fn crash(&mut self, mut crash: Crash, run: &Run) -> End {
        let mirror = self.decoder.mirror.as_ref();
        if mirror
            .zip(crash.address)
            .is_some_and(|(mirror, at)| mirror.is_constant(at))
        {
            failure::WRITE_TO_LITERAL.clone_into(&mut crash.kind);
        }
        if failure::OVERFLOWS.contains(&crash.kind.as_str()) && self.is_stale {
            // The calls that were recorded are still under way. Where the innermost runs out of
            // stack is chance, so name the line that calls it.
            let caller = self.encoder.snapshot.calls.iter().nth_back(1);
            self.last_line = caller.map(|call| (call.file, call.line)).or(self.last_line);
            self.is_stale = false;
        } else if let (Some(name), Some(line)) = (&crash.file, crash.line) {
            self.last_line = Some((self.decoder.file_of(name), line));
        }
        let message = failure::of_crash(&crash, &self.stderr);
        // What a sanitizer finds is a mistake whatever the input.
        if crash.is_from_sanitizer() {
            self.at_last_line(message)
        } else {
            self.failure(message, run)
        }
    }

    fn failure(&self, mut message: String, run: &Run) -> End {
        if run.given.lines.contains(&None) {
            message.push_str(" Its input had run out before that, so it may only need more.");
        }
        self.at_last_line(message)
    }

    fn at_last_line(&self, message: String) -> End {
        End::Failed(Failure {
            file: self.last_line.map_or(0, |(file, _)| file),
            line: self.last_line.map(|(_, line)| line),
            message,
        })
    }
}
