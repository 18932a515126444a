//! Runs and saves what the user has written in the editor.

use std::sync::Arc;

use super::RecordingController;
use super::consent::{Edit, Pending};
use super::rerecord::Rerun;
use crate::app::App;
use crate::app::jobs::JobResult;
use crate::app::output::Output;
use crate::app::source_file::SourceToSave;
use crate::app::source_origin::SourceOrigin;
use crate::labs::LabId;
use crate::labs::program::Bookmark;
use crate::platform::process::why_no_sandbox;
use crate::platform::{File, MayReplace};
use crate::runner::{load_with_data, with_environment};
use crate::trace::Sources;
use crate::views::shell::Tone;
use crate::workbench::{Command, ProgramDraft};

impl RecordingController {
    /// Whether this file of `base` goes back to what is on disk now.
    fn is_current(&self, base: Option<&Sources>, name: &str) -> bool {
        let version = base.and_then(|it| it.file_named(name));
        version.is_some_and(|it| self.descendants.contains(it))
    }

    pub(super) fn note_edit(&mut self, sources: Arc<Sources>, base: Option<&Sources>) {
        for file in &sources.files {
            if self.is_current(base, &file.name) && !self.descendants.contains(file) {
                self.descendants.push(file.clone());
            }
        }
        self.allowed.push(Arc::clone(&sources));
        self.written.push(sources);
    }
}

impl App {
    fn shows_written_program(&self) -> bool {
        (self.shown_sources()).is_some_and(|it| self.recording.written.contains(&it))
    }

    pub(super) fn shows_own_program(&self) -> bool {
        self.shows_opened_program() || self.shows_written_program()
    }

    pub(super) fn shows_unsaved_source(&self) -> bool {
        let on_disk = self.recording.opened.as_ref().map(|it| &it.sources.files);
        self.shows_written_program()
            && self
                .shown_sources()
                .is_some_and(|it| Some(&it.files) != on_disk)
    }

    pub(super) fn record_edit(
        &mut self,
        sources: &Sources,
        base: Option<Arc<Sources>>,
        data: &[File],
        arguments: &[String],
    ) {
        if sources.files.iter().all(|file| file.text.trim().is_empty()) {
            return self.notify(Tone::Warning, "there is nothing to run yet".to_owned());
        }
        let edit = match with_environment(sources, data, arguments) {
            Ok(sources) => Edit { sources, base },
            Err(error) => return self.fail(&error),
        };
        // An edit of a stranger's program is mostly still that stranger's code.
        let is_own = edit
            .base
            .as_ref()
            .is_none_or(|it| self.recording.allowed.contains(it));
        if why_no_sandbox().is_none() || (is_own && self.recording.has_shown_sandbox_notice) {
            self.start_recording_edit(edit);
        } else {
            self.recording.pending = Some(Pending::Edit(edit));
        }
    }

    pub(super) fn start_recording_edit(&mut self, Edit { sources, base }: Edit) {
        let shown = self.shown_sources();
        let titles = base.as_ref().zip(shown.as_ref());
        let rerun = if titles.is_some_and(|(base, shown)| {
            base.title() == shown.title() || base.files[0].text == shown.files[0].text
        }) {
            self.rerun()
        } else {
            // Whoever runs a new program wants to see what it prints.
            let mut rerun = Rerun::afresh(self.document.workbench.seed);
            rerun.bookmark = Some(Bookmark::End);
            rerun
        };
        let record = self.recording.worker();
        self.jobs
            .start_modal("Building and recording", async move |progress| {
                Ok(JobResult::Recorded {
                    addition: record(&rerun.task(&sources), progress)?,
                    origin: SourceOrigin::Editor { sources, base },
                })
            });
    }

    /// Whether Save means the program's file. Whoever has slides or a replay file means the replay.
    pub(in crate::app) fn means_to_save_source(&self) -> bool {
        let workbench = &self.document.workbench;
        let has_replay = self.document.file.is_some() || !workbench.lecture.is_empty();
        let shows_edit =
            workbench.lab == LabId::Program && self.shows_unsaved_source() && !has_replay;
        self.status.host.runs_programs() && (workbench.is_editing_program() || shows_edit)
    }

    /// Saves the file that is in the editor. With no editor, it saves the first that has changed.
    pub(in crate::app) fn save_source(&mut self) {
        let draft = self.document.workbench.shown_program_draft();
        let Some(sources) = draft
            .map(|it| Arc::clone(&it.sources))
            .or_else(|| self.shown_sources())
        else {
            return;
        };
        let base = draft.map_or(Some(&sources), |it| it.base.as_ref());
        let is_edit_of = |opened: &Sources| {
            base.is_some_and(|it| {
                it.title() == opened.title() && self.recording.allowed.contains(it)
            })
        };
        let opened = self
            .recording
            .opened
            .as_ref()
            .filter(|it| is_edit_of(&it.sources));
        let has_changed = |file| opened.is_some_and(|it| !it.sources.files.contains(file));
        let index = draft
            .map(|it| it.file)
            .or_else(|| sources.files.iter().position(has_changed));
        let file = &sources.files[index.unwrap_or(0)];
        let on_disk = opened.and_then(|it| {
            it.sources
                .files
                .iter()
                .zip(&it.paths)
                .find(|it| it.0.name == file.name)
        });
        // Otherwise the write is refused unless the file holds exactly what the edit began from.
        let known = match on_disk {
            Some((known, _)) if self.recording.is_current(base.map(|it| &**it), &file.name) => {
                Some(known)
            }
            _ => base.and_then(|it| it.file_named(&file.name)),
        };
        let source = SourceToSave {
            name: file.name.clone(),
            text: file.text.clone(),
            known_text: known.map(|it| it.text.clone()),
        };
        match on_disk.map(|(_, path)| path.clone()) {
            Some(path) => self.write(Output::Source(source), path, MayReplace::Nothing),
            None => self.ask_where_to_save_source(source),
        }
    }

    pub(in crate::app) fn handle_saved_source(&mut self, path: &File, saved: SourceToSave) {
        let draft = self.document.workbench.shown_program_draft().cloned();
        let Some(sources) = draft
            .as_ref()
            .map(|it| Arc::clone(&it.sources))
            .or_else(|| self.shown_sources())
        else {
            return;
        };
        let recording = &mut self.recording;
        if let Some(opened) = &mut recording.opened
            && let Some(index) = opened.paths.iter().position(|it| *it == path.resolved())
            && opened.sources.name_of(index) == saved.name
        {
            let file = &mut Arc::make_mut(&mut opened.sources).files[index];
            file.text = saved.text;
            let base = draft.and_then(|it| it.base?.file_named(&saved.name).cloned());
            recording
                .descendants
                .extend(base.into_iter().chain([file.clone()]));
            (recording.watch, recording.has_changed) = (None, false);
        } else if sources.files.len() == 1
            && let Ok(opened) =
                load_with_data(std::slice::from_ref(path), &sources.environment.arguments)
        {
            // From now on the program is that file, under its new name.
            let renamed = Arc::new(Sources {
                environment: sources.environment.clone(),
                ..Sources::clone(&opened.sources)
            });
            recording.adopt(opened);
            recording.allowed.push(Arc::clone(&renamed));
            if draft.is_some() {
                let draft = ProgramDraft::new(Arc::clone(&renamed), Some(renamed));
                _ = self
                    .document
                    .workbench
                    .execute(Command::SetProgramDraft(Some(draft)));
            } else if renamed.files != sources.files {
                let environment = renamed.environment.arguments.clone();
                self.record_edit(&renamed.clone(), Some(renamed), &[], &environment);
            }
        }
    }
}
