//! Runs the user's own programs for the window.

mod authoring;
mod causes;
mod classes;
mod consent;
mod editing;
mod exercises;
mod exports;
mod frames;
mod marks;
mod rerecord;
mod stepping;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use self::causes::Searched;
use self::classes::Classes;
use self::consent::Pending;
use self::marks::Marking;
use self::rerecord::Rerun;
use super::App;
use super::jobs::JobResult;
use super::source_origin::SourceOrigin;
use crate::labs::LabId;
use crate::labs::program::{Bookmark, Program, RecordingTask};
use crate::platform::process::why_no_sandbox;
use crate::platform::{File, Folder, Job, Progress, run_now};
use crate::runner::{LoadedProgram, Recorder, load_with_data, names_code};
use crate::sim::{Error, Result, StepBatch};
use crate::trace::{Answer, Key, SourceFile, Sources};
use crate::views::request::RunRequest;
use crate::views::shell::{Screen, Tone};
use crate::workbench::Command;

#[derive(Default)]
pub(crate) struct RecordingController {
    recorder: Arc<Mutex<Recorder>>,
    /// The programs that the user opened or agreed to run. A program in a replay needs consent.
    allowed: Vec<Arc<Sources>>,
    has_shown_sandbox_notice: bool,
    /// The program that was last opened from files.
    opened: Option<LoadedProgram>,
    /// The programs that were run from the editor.
    written: Vec<Arc<Sources>>,
    /// The versions of the opened files that go back to what those hold now. Saving any other
    /// version would undo a change that was made elsewhere.
    descendants: Vec<SourceFile>,
    /// Where the user was in the last run that got past the compiler.
    bookmark: Option<Bookmark>,
    /// A job that finishes when those files change.
    watch: Option<Job<()>>,
    has_changed: bool,
    pending: Option<Pending>,
    /// The job that records frames, with the history's revision when it started. It runs in the
    /// background, so that no key press is lost.
    frames: Option<(Job<StepBatch>, u64)>,
    keys: VecDeque<Option<Key>>,
    /// Whether the user reached the current step by stepping line by line.
    is_stepping: bool,
    marking: Marking,
    classes: Classes,
    /// The search for causes, which goes on while the user works.
    search: Option<Job<Searched>>,
}

impl RecordingController {
    /// Takes over a program that the command line has recorded.
    pub(crate) fn holding(opened: LoadedProgram, recorder: Recorder) -> Self {
        Self {
            recorder: Arc::new(Mutex::new(recorder)),
            allowed: vec![Arc::clone(&opened.sources)],
            descendants: opened.sources.files.clone(),
            has_shown_sandbox_notice: true,
            opened: Some(opened),
            ..Self::default()
        }
    }

    /// The folder of the program that was last opened.
    pub(super) fn folder(&self) -> Option<Folder> {
        Some(Folder::of(self.opened.as_ref()?.paths.first()?))
    }

    pub(super) fn is_asking(&self) -> bool {
        self.pending.is_some()
    }

    pub(super) fn is_recording_frames(&self) -> bool {
        self.frames.is_some()
    }

    /// Call when the workbench changes, so that no frames of one program are added to another.
    pub(super) fn forget_frames(&mut self) {
        self.frames = None;
        self.keys.clear();
    }

    /// Makes this the program that was last opened from files.
    fn adopt(&mut self, opened: LoadedProgram) {
        self.marking.prefer_opened_program();
        let old = self.opened.as_ref().filter(|old| old.paths == opened.paths);
        self.descendants.retain(|version| {
            let on_disk = opened.sources.file_named(&version.name);
            old.is_some_and(|old| old.sources.file_named(&version.name) == on_disk)
        });
        self.descendants
            .extend(opened.sources.files.iter().cloned());
        self.allowed.push(Arc::clone(&opened.sources));
        self.opened = Some(opened);
        self.watch = None;
        self.has_changed = false;
    }

    fn allows(&self, program: &Program) -> bool {
        program
            .sources()
            .is_some_and(|sources| self.allowed.contains(sources))
    }

    fn worker(&self) -> impl Fn(&RecordingTask, &Progress) -> Result<StepBatch> + Send + use<> {
        let recorder = Arc::clone(&self.recorder);
        move |task, progress| {
            let mut recorder = recorder.lock().unwrap_or_else(PoisonError::into_inner);
            task.addition(run_now(recorder.record(task, progress))?)
        }
    }
}

impl App {
    fn program(&self) -> &Program {
        self.document.workbench.state()
    }

    pub(super) fn record_files(&mut self, names: Vec<File>) {
        if !names.iter().any(names_code) && self.shows_own_program() {
            return self.record_again(&names, None);
        }
        // From now on, M marks this program against the open exercise, and not an earlier one in a lab.
        if self.opened_exercise().is_ok() {
            self.recording.marking.latest = Some(LabId::Program);
        }
        if self.recording.has_shown_sandbox_notice || why_no_sandbox().is_none() {
            let rerun = Rerun::afresh(self.document.workbench.seed);
            self.record_from_files(names, Vec::new(), rerun);
        } else {
            self.file_dialog = None;
            self.recording.pending = Some(Pending::Files(names));
        }
    }

    fn record_from_files(&mut self, names: Vec<File>, arguments: Vec<String>, rerun: Rerun) {
        let record = self.recording.worker();
        self.jobs
            .start_modal("Building and recording", async move |progress| {
                let opened = load_with_data(&names, &arguments)?;
                Ok(JobResult::Recorded {
                    addition: record(&rerun.task(&opened.sources), progress)?,
                    origin: SourceOrigin::Files(opened),
                })
            });
    }

    pub(super) fn run_program(&mut self, request: RunRequest) {
        let task = match request {
            RunRequest::Again => return self.record_again(&[], None),
            RunRequest::SaveSource => return self.save_source(),
            RunRequest::Arguments(words) => return self.record_again(&[], Some(words)),
            RunRequest::Answer(Answer::Key(key)) if self.recording.allows(self.program()) => {
                return self.queue_key(key);
            }
            RunRequest::Answer(answer) => RecordingTask::answer(self.program(), answer),
            RunRequest::LinesOfFrame => {
                RecordingTask::lines_of_frame(self.document.workbench.history_of(LabId::Program))
            }
        };
        match task {
            Ok(task) if self.recording.allows(self.program()) => self.start_task(task),
            Ok(task) => self.recording.pending = Some(Pending::RecordingTask(Box::new(task))),
            Err(error) => self.notify(Tone::Warning, error.to_string()),
        }
    }

    fn start_task(&mut self, task: RecordingTask) {
        let record = self.recording.worker();
        self.jobs.start_modal("Recording", async move |progress| {
            let addition = record(&task, progress)?;
            Ok(JobResult::Recorded {
                addition,
                origin: SourceOrigin::Earlier,
            })
        });
    }

    pub(super) fn handle_recording(&mut self, addition: StepBatch, origin: SourceOrigin) {
        self.ui_state.show_program();
        match origin {
            SourceOrigin::Files(opened) => {
                self.recording.adopt(opened);
                self.recording.is_stepping = false;
                self.ui_state.chosen_screen = Screen::Lab;
            }
            SourceOrigin::Editor { sources, base } => {
                self.recording.note_edit(sources, base.as_deref());
            }
            SourceOrigin::Earlier => {}
        }
        let input_step = addition.pause_at.is_none().then_some(addition.at);
        self.add_recording(addition);
        if let Some(question) = input_step {
            self.stop_after_input(question);
        }
    }

    fn add_recording(&mut self, addition: StepBatch) {
        let workbench = &mut self.document.workbench;
        if let Err(error) = workbench.execute(Command::Add(LabId::Program, addition)) {
            self.stop_program(&error);
        }
        self.ctx.request_repaint();
    }

    fn stop_program(&mut self, error: &Error) {
        self.document.workbench.playback.pause();
        self.recording.keys.clear();
        self.fail(error);
    }

    /// Call once a frame.
    pub(super) fn update_program(&mut self) {
        self.watch_files();
        self.status.is_own_program = self.shows_own_program();
        self.status.has_unsaved_source = self.shows_unsaved_source();
        self.status.has_source_changed = self.recording.has_changed && self.shows_opened_program();
        self.status.has_checklist =
            self.recording.marking.latest.is_some() || self.set_aside.is_some();
        self.update_program_to_mark();
        self.update_frames();
        self.update_search();
    }
}
