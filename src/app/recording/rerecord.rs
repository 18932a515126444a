//! Watches the program's files, and records it again with the same input, at the same place.

use std::sync::Arc;
use std::time::Duration;

use crate::app::App;
use crate::labs::LabId;
use crate::labs::program::navigation::program_at;
use crate::labs::program::{Bookmark, Program, RecordingTask};
use crate::platform::{File, sleep};
use crate::trace::{Input, Sources};
use crate::views::shell::Tone;

const POLL_INTERVAL: Duration = Duration::from_millis(400);

/// What a new run takes over from the one before.
pub(super) struct Rerun {
    seed: u64,
    input: Input,
    pub bookmark: Option<Bookmark>,
}

impl Rerun {
    pub(super) fn afresh(seed: u64) -> Self {
        Self {
            seed,
            input: Input::default(),
            bookmark: None,
        }
    }

    pub(super) fn task(self, sources: &Arc<Sources>) -> RecordingTask {
        RecordingTask {
            bookmark: self.bookmark,
            ..RecordingTask::start(Arc::clone(sources), self.seed, self.input)
        }
    }
}

impl App {
    /// It gets more data files, and other arguments if some are given.
    pub(super) fn record_again(&mut self, data: &[File], arguments: Option<Vec<String>>) {
        let draft = self.document.workbench.shown_program_draft().cloned();
        let shown = self.shown_sources();
        let current = draft.as_ref().map(|it| &it.sources).or(shown.as_ref());
        let arguments = arguments.or_else(|| Some(current?.environment.arguments.clone()));
        let arguments = arguments.unwrap_or_default();
        if let Some(draft) = draft {
            return self.record_edit(&draft.sources, draft.base, data, &arguments);
        }
        if let Some(sources) =
            shown.filter(|_| self.shows_unsaved_source() && !self.status.has_source_changed)
        {
            return self.record_edit(&sources.clone(), Some(sources), data, &arguments);
        }
        let Some(opened) = self
            .recording
            .opened
            .as_ref()
            .filter(|_| self.shows_opened_program())
        else {
            let advice = "this program was not opened from files here: press Edit, or choose them with Open…";
            return self.notify(Tone::Warning, advice.to_owned());
        };
        // A newer data file takes the place of an older one with the same name.
        let is_kept = |old: &&File| data.iter().all(|new| new.name() != old.name());
        let names = opened
            .names
            .iter()
            .filter(is_kept)
            .chain(data)
            .cloned()
            .collect();
        let rerun = self.rerun();
        self.record_from_files(names, arguments, rerun);
    }

    pub(super) fn rerun(&mut self) -> Rerun {
        let history = self.document.workbench.history_of(LabId::Program);
        let mut at_end = program_at(history, history.last_step()).unwrap_or_default();
        let title = at_end.sources().map(|it| it.title().to_owned());
        if at_end.has_failed_to_start() {
            // It read no input and has no place, so use those of the last run that got further.
            let branches = history.tree().branches().iter().rev();
            let mut ends = branches.filter_map(|it| it.lab_at_end().downcast::<Program>().cloned());
            let is_earlier_version =
                |end: &Program| end.sources().map(|it| it.title()) == title.as_deref();
            match ends.find(|end| !end.has_failed_to_start() && is_earlier_version(end)) {
                Some(earlier) => at_end = earlier,
                None => self.recording.bookmark = None,
            }
        } else {
            self.recording.bookmark =
                Bookmark::of(self.program(), history.step() == history.last_step());
        }
        Rerun {
            seed: at_end
                .start()
                .map_or(self.document.workbench.seed, |(_, seed)| seed),
            input: at_end.input(),
            bookmark: self.recording.bookmark.clone(),
        }
    }

    /// The program on screen. At step 0 that is the one which is about to start.
    pub(super) fn shown_sources(&self) -> Option<Arc<Sources>> {
        let history = self.document.workbench.history_of(LabId::Program);
        let first = || {
            program_at(history, history.last_step().min(1))?
                .sources()
                .cloned()
        };
        self.program().sources().cloned().or_else(first)
    }

    /// An earlier version of the opened program counts too, and so does an edit of it.
    pub(super) fn shows_opened_program(&self) -> bool {
        let both = self.recording.opened.as_ref().zip(self.shown_sources());
        both.is_some_and(|(opened, sources)| {
            opened.sources.title() == sources.title() && self.recording.allowed.contains(&sources)
        })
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
