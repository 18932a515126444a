//! Records the frames of a graphical program as they are needed, and forwards key presses to it.

use std::time::Duration;

use crate::app::App;
use crate::labs::LabId;
use crate::labs::program::{Program, RecordingTask};
use crate::trace::{Answer, End, Key};

const MAX_WAITING_KEYS: usize = 16;

impl App {
    pub(super) fn queue_key(&mut self, key: Option<Key>) {
        if self.recording.keys.len() < MAX_WAITING_KEYS {
            self.recording.keys.push_back(key);
        }
    }

    /// Sends Esc to the shown program if it accepts keys. Returns whether it did.
    pub(in crate::app) fn give_escape_to_program(&mut self) -> bool {
        let takes_it = self.shows_program()
            && self.program().takes_key()
            && self.recording.allows(self.program());
        if takes_it {
            self.queue_key(Key::try_from("esc".to_owned()).ok());
        }
        takes_it
    }

    fn shows_program(&self) -> bool {
        let workbench = &self.document.workbench;
        workbench.lab == LabId::Program && self.ui_state.shows_lab(workbench)
    }

    pub(super) fn update_frames(&mut self) {
        if let Some((job, revision)) = &self.recording.frames {
            let Some(result) = job.poll() else { return };
            let history = self.document.workbench.history_of(LabId::Program);
            let is_still_there = self.shows_program() && history.revision() == *revision;
            let step = history.step();
            self.recording.frames = None;
            match result {
                Ok(addition) if is_still_there && addition.at == step => {
                    self.add_recording(addition);
                }
                Ok(_) => self.recording.keys.clear(),
                Err(error) => self.stop_program(&error),
            }
        }
        self.record_frames();
    }

    fn record_frames(&mut self) {
        let (workbench, program) = (
            &self.document.workbench,
            self.document.workbench.state::<Program>(),
        );
        if !self.shows_program()
            || !program.takes_key()
            || !self.recording.allows(program)
            || self.jobs.is_busy()
        {
            return self.recording.keys.clear();
        }
        let history = workbench.history();
        let needs_more_frames =
            program.end() == Some(&End::GoesOn) && history.step() == history.last_step();
        let key = match self.recording.keys.pop_front() {
            Some(key) => key,
            None if needs_more_frames && workbench.playback.is_live() && !self.has_dialog() => None,
            None => return,
        };
        match RecordingTask::answer(program, Answer::Key(key)) {
            Ok(task) => {
                let record = self.recording.worker();
                let job = self
                    .jobs
                    .runner
                    .start(async move |progress| record(&task, progress));
                self.recording.frames = Some((job, history.revision()));
            }
            Err(error) => self.stop_program(&error),
        }
    }

    /// Cancels the job that records frames, and gives it time to clean up.
    pub(in crate::app) fn stop_recording(&mut self) {
        if let Some((job, _)) = self.recording.frames.take() {
            job.progress().cancel();
            _ = job.finish_before_exit(Duration::from_secs(2));
        }
    }
}
