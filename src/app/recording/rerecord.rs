//! Watches the program's files, and records it again with the same input.

use std::time::Duration;

use crate::app::App;
use crate::labs::LabId;
use crate::labs::program::Program;
use crate::labs::program::navigation::program_at;
use crate::platform::{File, sleep};
use crate::views::shell::Tone;

const POLL_INTERVAL: Duration = Duration::from_millis(400);

impl App {
    /// It gets more data files, and other arguments if some are given.
    pub(super) fn record_again(&mut self, data: &[File], arguments: Option<Vec<String>>) {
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
        let failed_at_start =
            |program: &Program| program.failure().is_some() && program.steps_taken() == 1;
        let earlier = ends.find(|end| !failed_at_start(end) && self.is_opened_program(end));
        let input = earlier
            .filter(|_| failed_at_start(&at_end))
            .unwrap_or(at_end)
            .input();
        let arguments = arguments.unwrap_or_else(|| opened.sources.environment.arguments.clone());
        // A newer data file takes the place of an older one with the same name.
        let is_kept = |old: &&File| data.iter().all(|new| new.name() != old.name());
        let names = opened
            .names
            .iter()
            .filter(is_kept)
            .chain(data)
            .cloned()
            .collect();
        self.start_recording(names, arguments, input, seed);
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
                while !opened.has_changed() {
                    sleep(POLL_INTERVAL);
                    progress.stop_if_cancelled()?;
                }
                Ok(())
            }));
        }
    }
}
