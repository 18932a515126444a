//! After the user types input, runs one line if they were stepping, or else runs to a breakpoint.

use super::RecordingController;
use crate::app::App;
use crate::labs::LabId;
use crate::labs::program::navigation::{Direction, StepKind, destination};
use crate::workbench::Command;

impl RecordingController {
    pub(in crate::app) fn track_stepping(&mut self, command: &Command) {
        match command {
            Command::StepForward | Command::StepBack => self.is_stepping = true,
            Command::Seek(_) | Command::TogglePlay => self.is_stepping = false,
            _ => {}
        }
    }
}

impl App {
    /// The steps after the input are already recorded, so this only moves the cursor.
    pub(super) fn stop_after_input(&mut self, input_step: usize) {
        let stride = if self.recording.is_stepping {
            StepKind::Into
        } else {
            StepKind::Run
        };
        let workbench = &mut self.document.workbench;
        let mut history = workbench.history_of(LabId::Program).clone();
        history.seek(input_step);
        let stop = destination(&history, stride, Direction::Forward);
        if workbench.lab == LabId::Program && stop < history.last_step() {
            workbench.pause_at(stop);
        }
    }
}
