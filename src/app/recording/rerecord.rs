//! Watches the program's files, and records it again with the same input.

use std::time::Duration;

use crate::app::App;
use crate::labs::LabId;
use crate::labs::program::Program;
use crate::labs::program::navigation::program_at;
use crate::platform::sleep;
use crate::runner::load_program;
use crate::views::shell::Tone;

const POLL_INTERVAL: Duration = Duration::from_millis(400);

impl App {
    pub(super) fn record_again(&mut self) {
        let Some(opened) = self
            .recording
            .opened
            .as_ref()
            .filter(|_| self.shows_opened_program())
        else {
            let advice = "this program was not opened from files here: choose them with Open…";
            return self.notify(Tone::Warning, advice.to_owned());
        };
        let history = self.document.workbench.history_of(LabId::Program);
        let at_end = program_at(history, history.last_step()).unwrap_or_default();
        let seed = at_end
            .start()
            .map_or(self.document.workbench.seed, |(_, seed)| seed);
        // A run that failed to compile read no input, so reuse the input of the last good run.
        let branches = history.tree().branches().iter().rev();
        let mut ends =
            branches.filter_map(|branch| branch.lab_at_end().downcast::<Program>().cloned());
        let failed_at_start = |program: &Program| {
            program.failure().is_some() && program.steps_so_far().nth(1).is_none()
        };
        let earlier = ends.find(|end| !failed_at_start(end) && self.is_opened_program(end));
        let input = earlier
            .filter(|_| failed_at_start(&at_end))
            .unwrap_or(at_end)
            .input();
        self.start_recording(opened.names.clone(), input, seed);
    }

    /// An earlier version of the opened program counts too.
    fn is_opened_program(&self, program: &Program) -> bool {
        let both = self.recording.opened.as_ref().zip(program.sources());
        both.is_some_and(|(opened, sources)| opened.sources.title() == sources.title())
            && self.recording.allows(program)
    }

    pub(super) fn shows_opened_program(&self) -> bool {
        self.is_opened_program(self.program())
    }

    pub(super) fn watch_files(&mut self) {
        let recording = &mut self.recording;
        if let Some(job) = &recording.watch {
            recording.has_changed |= job.poll().is_some();
        } else if let Some(opened) = recording.opened.clone() {
            recording.watch = Some(self.jobs.runner.start(async move |progress| {
                // A file that is being saved may be missing for a moment.
                while load_program(&opened.names)
                    .ok()
                    .is_none_or(|now| now.sources == opened.sources)
                {
                    sleep(POLL_INTERVAL);
                    progress.stop_if_cancelled()?;
                }
                Ok(())
            }));
        }
    }
}
