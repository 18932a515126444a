//! Records a running program until it ends, or until it needs input that has not been given yet.

use super::drawing::Frame;
use super::encoder::TraceEncoder;
use super::failure;
use super::report::{Crash, Report};
use super::run::{ProcessEvent, Run};
use crate::labs::program::RecordingTask;
use crate::platform::Progress;
use crate::sim::Result;
use crate::sim::number::grouped;
use crate::trace::{Answer, Change, End, Failure, Milestone, Recording, Snapshot};

/// The most lines recorded from the start of a run, along any one branch.
pub(super) const MAX_LINES: usize = 60_000;
/// How many frames to record beyond the given input, so that playback has something to show.
const FRAMES_AHEAD: usize = 80;
/// If nothing changes for this many frames, the program is taken to be waiting for a key.
const MAX_IDLE_FRAMES: usize = 200;
const STDERR_TAIL_BYTES: usize = 2_000;

pub(super) struct RecordingPass<'a> {
    task: &'a RecordingTask,
    /// The file names that the harness uses in its reports.
    names: &'a [String],
    encoder: TraceEncoder,
    /// How many more lines may be recorded. This drops to 0 as soon as the program draws a frame.
    lines_left: usize,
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
    pub(super) fn new(task: &'a RecordingTask, names: &'a [String], lines: usize) -> Self {
        let snapshot = if task.is_start() {
            Snapshot::default()
        } else {
            task.from.snapshot.clone()
        };
        Self {
            task,
            names,
            last_line: current_line(&snapshot),
            encoder: TraceEncoder::new(snapshot, task.answer.clone()),
            lines_left: lines,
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
        progress.expect(self.lines_left.max(self.last_frame_wanted));
        let end = loop {
            if run.question.is_some() {
                run.answer(&self.task.input, self.lines_left, true);
            }
            let end = match run.listen(progress)? {
                ProcessEvent::Printed(bytes) => {
                    self.count_milestones(bytes.len(), Milestone::BytePrinted);
                    self.encoder.print(&bytes);
                    None
                }
                ProcessEvent::Report(report) => {
                    let is_a_step = matches!(report, Report::Line(_) | Report::Frame(_));
                    progress.advance(is_a_step.into()).await?;
                    self.handle_report(report, run)
                }
                _ if !run.has_started => return Err(run.failure_to_start()),
                ProcessEvent::Exited(Some(code)) => Some(End::Exited(code)),
                ProcessEvent::Exited(None) => Some(self.failure("The program was killed from outside steplab.".to_owned(), run)),
                ProcessEvent::Stopped(reason) => Some(self.failure(format!("The program was stopped, because {reason}. Look for a loop that never ends."), run)),
                ProcessEvent::Stalled(limit) => Some(self.failure(failure::of_stall(limit), run)),
                ProcessEvent::TimedOut(limit) => Some(self.failure(
                    format!(
                        "The program was stopped after another {} s. If it should have ended by then, look for an endless loop.",
                        limit.as_secs_f64()
                    ),
                    run,
                )),
            };
            if let Some(end) = end {
                break end;
            }
        };
        let mut recordings = self.encoder.finish(end);
        if let Some(first) = recordings.first_mut() {
            first.notes = self.notes;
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

    fn file_of(names: &[String], name: &str) -> usize {
        names.iter().position(|known| known == name).unwrap_or(0)
    }

    /// Returns `Some` if this report ends the recording.
    fn handle_report(&mut self, report: Report, run: &Run) -> Option<End> {
        let file_of = |name: &str| Self::file_of(self.names, name);
        match report {
            Report::Started | Report::Signal(_) | Report::Over => {}
            Report::Draw(_) => self.count_milestones(1, Milestone::Draw),
            Report::Library(_) => self.count_milestones(1, Milestone::LibraryCall),
            Report::Line(_) | Report::Sleep(_) if self.lines_left == 0 => {}
            Report::Line(_) | Report::Full if self.encoder.is_full() => {
                self.stop_tracing("Its variables have reached the size limit of a recording");
            }
            Report::Line(state) => {
                self.encoder.update_state(state, file_of);
                self.encoder.line();
                self.lines_left -= 1;
                self.last_line = current_line(&self.encoder.snapshot);
            }
            Report::Last(state) => self.encoder.update_state(state, file_of),
            Report::Full if self.lines_left > 0 => {
                self.stop_tracing("Its calls nest more than 1,000 deep");
            }
            Report::Full => {
                self.stop_tracing(&format!("A recording holds {} lines", grouped(MAX_LINES)));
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
                    self.encoder
                        .end_recording(End::WantsLine, Answer::Line(line.clone()));
                    self.count_milestones(1, Milestone::LineTyped);
                }
                None => return Some(End::WantsLine),
            },
            Report::Frame(frame) => {
                self.count_milestones(1, Milestone::Frame);
                let has_changed = self.encoder.frame(frame.map(Frame::into_picture));
                return self.after_frame(run.given.frames, has_changed);
            }
            Report::Failure(crash) => return Some(self.crash(&crash, run)),
        }
        None
    }

    fn stop_tracing(&mut self, reason: &str) {
        self.lines_left = 0;
        self.encoder.clear_state();
        if self.notes.is_empty() {
            self.notes.push(format!("{reason}, so the later lines are left out. What it printed after that is still shown."));
        }
    }

    fn after_frame(&mut self, frame: usize, has_changed: bool) -> Option<End> {
        self.lines_left = 0;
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

    fn crash(&self, crash: &Crash, run: &Run) -> End {
        let mut end = self.failure(failure::of_crash(crash, &self.stderr), run);
        if let (End::Failed(failure), Some(name), Some(line)) = (&mut end, &crash.file, crash.line)
        {
            failure.file = Self::file_of(self.names, name);
            failure.line = Some(line);
        }
        end
    }

    /// Builds a failure that points to the last recorded line.
    fn failure(&self, mut message: String, run: &Run) -> End {
        if run.given.lines.contains(&None) {
            message.push_str(" Its input had run out before that, so it may only need more.");
        }
        End::Failed(Failure {
            file: self.last_line.map_or(0, |(file, _)| file),
            line: self.last_line.map(|(_, line)| line),
            message,
        })
    }
}
