//! After an answer the program goes on as it came to the question: by one line, or to a breakpoint.

use super::RecordingController;
use crate::app::App;
use crate::labs::LabId;
use crate::labs::program::navigation::{Direction, Stride, destination};
use crate::workbench::Command;

impl RecordingController {
    pub(in crate::app) fn note_pace(&mut self, command: &Command) {
        match command {
            Command::StepForward | Command::StepBack => self.is_stepping = true,
            Command::Seek(_) | Command::TogglePlay => self.is_stepping = false,
            _ => {}
        }
    }
}

impl App {
    /// What followed the answer is on the timeline already.
    pub(super) fn stop_on_the_way_from(&mut self, question: usize) {
        let stride = if self.recording.is_stepping {
            Stride::Into
        } else {
            Stride::Run
        };
        let workbench = &mut self.document.workbench;
        let mut history = workbench.history_of(LabId::Program).clone();
        history.seek(question);
        let stop = destination(&history, stride, Direction::Forward);
        if workbench.lab == LabId::Program && stop < history.last_step() {
            workbench.pause_at(stop);
        }
    }
}
