//! Records a running program until it ends, or asks for something that nobody has given it yet.

use super::drawing::Frame;
use super::encoder::TraceEncoder;
use super::failure;
use super::report::{Crash, Report};
use super::run::{ProcessEvent, Run};
use crate::labs::program::Task;
use crate::platform::Progress;
use crate::sim::Result;
use crate::sim::number::grouped;
use crate::trace::{Answer, Change, End, Failure, Milestone, Recording, Snapshot};

/// In one run, whatever its branches.
pub(super) const MAX_LINES: usize = 60_000;
/// Recorded past the last key, for the clock to play.
const FRAMES_AHEAD: usize = 80;
/// A picture that stands for so many frames is waiting for a key.
const FRAMES_AT_REST: usize = 200;
const STDERR_KEPT: usize = 2_000;

pub(super) struct RecordingPass<'a> {
    task: &'a Task,
    /// Those that the harness knows the sources by.
    names: &'a [String],
    encoder: TraceEncoder,
    /// How many more it may report. For a program that draws, it is 0 from its next frame on.
    lines_left: usize,
    last_frame_wanted: usize,
    frames_at_rest: usize,
    /// The file and the line of the last step that had one.
    last_place: Option<(usize, usize)>,
    stderr: String,
    notes: Vec<String>,
    /// Of the kind that the task's complaint counts.
    milestones: usize,
    /// Where the tape stood when they came to the complaint's number.
    spot: Option<(usize, usize)>,
}

impl<'a> RecordingPass<'a> {
    pub(super) fn new(task: &'a Task, names: &'a [String], lines: usize) -> Self {
        let snapshot = if task.is_start() {
            Snapshot::default()
        } else {
            task.from.snapshot.clone()
        };
        Self {
            task,
            names,
            last_place: snapshot.calls.last().map(|call| (call.file, call.line)),
            encoder: TraceEncoder::new(snapshot, task.answer.clone()),
            lines_left: lines,
            last_frame_wanted: task.input.frames + FRAMES_AHEAD,
            frames_at_rest: 0,
            stderr: String::new(),
            notes: Vec::new(),
            milestones: 0,
            spot: None,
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
                    self.pass(bytes.len(), Milestone::BytePrinted);
                    self.encoder.print(&bytes);
                    None
                }
                ProcessEvent::Report(report) => {
                    let is_a_step = matches!(report, Report::Line(_) | Report::Frame(_));
                    progress.advance(is_a_step.into()).await?;
                    self.take_report(report, run)
                }
                _ if !run.has_started => return Err(run.failure_to_start()),
                ProcessEvent::Exited(Some(code)) => Some(End::Exited(code)),
                ProcessEvent::Exited(None) => Some(self.failure("The program was ended from outside.".to_owned(), run)),
                ProcessEvent::Stopped(reason) => Some(self.failure(format!("The program was stopped, because {reason}. Look for a loop that never ends."), run)),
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
        if let Some(complaint) = &self.task.complaint {
            complaint.note_in(&mut recordings, self.spot);
        }
        Ok(recordings)
    }

    fn pass(&mut self, count: usize, milestone: Milestone) {
        if let Some(complaint) = &self.task.complaint
            && let (kind, number) = complaint.spot.after
            && kind == milestone
        {
            self.milestones += count;
            if self.milestones >= number {
                self.spot.get_or_insert(self.encoder.position());
            }
        }
    }

    fn file_of(names: &[String], name: &str) -> usize {
        names.iter().position(|known| known == name).unwrap_or(0)
    }

    /// Gives the end, if this is it.
    fn take_report(&mut self, report: Report, run: &Run) -> Option<End> {
        let file_of = |name: &str| Self::file_of(self.names, name);
        match report {
            Report::Started | Report::Over => {}
            Report::Draw(_) => self.pass(1, Milestone::Draw),
            Report::Library(_) => self.pass(1, Milestone::LibraryCall),
            Report::Line(_) | Report::Sleep(_) if self.lines_left == 0 => {}
            Report::Line(_) | Report::Full if self.encoder.is_full() => {
                self.stop_lines("Its variables fill a recording");
            }
            Report::Line(state) => {
                self.encoder.take_state(state, file_of);
                self.encoder.line();
                self.lines_left -= 1;
                self.last_place = self
                    .encoder
                    .snapshot
                    .calls
                    .last()
                    .map(|call| (call.file, call.line));
            }
            Report::Last(state) => self.encoder.take_state(state, file_of),
            Report::Full if self.lines_left > 0 => {
                self.stop_lines("Its calls nest more than 1,000 deep");
            }
            Report::Full => {
                self.stop_lines(&format!("A recording holds {} lines", grouped(MAX_LINES)));
            }
            Report::Stderr(text) => {
                self.pass(text.len(), Milestone::BytePrinted);
                self.stderr.drain(
                    ..self
                        .stderr
                        .floor_char_boundary(self.stderr.len().saturating_sub(STDERR_KEPT)),
                );
                self.stderr.push_str(&text);
                self.encoder.add(Change::Stderr(text.into()));
            }
            Report::Sleep(milliseconds) => self.encoder.add(Change::Sleep(milliseconds)),
            Report::Read => match self.task.input.lines.get(run.given.lines.len()) {
                Some(line) => {
                    self.encoder.cut(End::WantsLine, Answer::Line(line.clone()));
                    self.pass(1, Milestone::LineTyped);
                }
                None => return Some(End::WantsLine),
            },
            Report::Frame(frame) => {
                self.pass(1, Milestone::Frame);
                let is_news = self.encoder.frame(frame.map(Frame::into_picture));
                return self.after_frame(run.given.frames, is_news);
            }
            Report::Failure(crash) => return Some(self.crash(&crash, run)),
        }
        None
    }

    fn stop_lines(&mut self, reason: &str) {
        self.lines_left = 0;
        self.encoder.lose_track();
        if self.notes.is_empty() {
            self.notes.push(format!("{reason}, so the later lines are left out. What it printed after that is still shown."));
        }
    }

    fn after_frame(&mut self, frame: usize, is_news: bool) -> Option<End> {
        self.lines_left = 0;
        self.last_place = None;
        self.frames_at_rest = if is_news { 0 } else { self.frames_at_rest + 1 };
        if self.encoder.is_full() {
            self.notes
                .push("Its frames fill a recording, so it goes no further at one time.".to_owned());
            return Some(End::GoesOn);
        }
        if let Some(key) = self.task.input.keys.get(&frame) {
            self.frames_at_rest = 0;
            self.encoder
                .cut(End::GoesOn, Answer::Key(Some(key.clone())));
        } else if frame <= self.task.input.frames {
            self.frames_at_rest = 0;
        } else if self.frames_at_rest == FRAMES_AT_REST {
            self.encoder.drop_frames(FRAMES_AT_REST);
            return Some(End::WantsKey);
        } else if frame >= self.last_frame_wanted && is_news {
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

    /// At the last line that is known.
    fn failure(&self, mut message: String, run: &Run) -> End {
        if run.given.lines.contains(&None) {
            message.push_str(" Its input had run out before that, so it may only need more.");
        }
        End::Failed(Failure {
            file: self.last_place.map_or(0, |(file, _)| file),
            line: self.last_place.map(|(_, line)| line),
            message,
        })
    }
}
