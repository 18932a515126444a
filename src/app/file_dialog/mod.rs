//! Chooses a file. It works on its own, because not every system has a chooser to offer.

mod export_form;
mod folder_list;

use std::sync::Arc;

use egui::{Context, Ui};

use self::export_form::ExportForm;
use self::folder_list::{FolderList, split_name};
use super::jobs::{JobResult, Jobs};
use crate::export::ExportOptions;
use crate::platform::{File, Folder, JobRunner, Memo, choose_file_to_read, choose_file_to_write};
use crate::sim::Named;
use crate::views::request::{FilePurpose, Request, Requests};
use crate::views::shell::{Tone, UiState, WindowStatus};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{main_field, modal, primary_button};
use crate::workbench::Workbench;

pub(super) struct FileDialog {
    pub purpose: FilePurpose,
    /// The name as typed, with its folder.
    typed: String,
    entries: Memo<Folder, Vec<String>>,
    /// On show only for an export.
    export_form: ExportForm,
}

/// What the user did with the dialog.
pub(super) enum Answer {
    Chosen(File),
    /// Asked for the system's own chooser.
    Browse,
    CopyPicture,
    Closed,
}

fn writes(purpose: FilePurpose) -> bool {
    matches!(
        purpose,
        FilePurpose::Save | FilePurpose::Export | FilePurpose::MarkSheet
    )
}

/// The dialog's title and its main button.
fn wording(purpose: FilePurpose) -> (&'static str, &'static str) {
    match purpose {
        FilePurpose::Open => ("Open a replay, or a picture that steplab made", "Open"),
        FilePurpose::Save => ("Save the replay", "Save"),
        FilePurpose::Export => ("Export a picture or the data", "Export"),
        FilePurpose::Listing => ("Open a .rhai script, or a program's trace", "Open"),
        FilePurpose::Check => ("Check a file, or every file in a folder", "Check"),
        FilePurpose::MarkSheet => ("Save the mark sheet", "Save"),
    }
}

impl FileDialog {
    pub(super) fn new(
        purpose: FilePurpose,
        folder: &Folder,
        workbench: &Workbench,
        ui_state: &UiState,
    ) -> Self {
        let stem = format!("{}-{}", workbench.lab.name(), workbench.seed);
        let suggestion = match purpose {
            FilePurpose::Save => folder.unused_file(&stem, "steplab"),
            FilePurpose::Export => folder.unused_file(&stem, "png"),
            FilePurpose::MarkSheet => folder.unused_file("marks", "csv"),
            FilePurpose::Open | FilePurpose::Listing | FilePurpose::Check => folder.file(""),
        };
        Self {
            purpose,
            typed: suggestion.to_string(),
            entries: Memo::default(),
            export_form: ExportForm::new(workbench.history(), ui_state),
        }
    }

    pub(super) fn export_options(&self) -> &ExportOptions {
        &self.export_form.options
    }

    pub(super) fn set_file(&mut self, file: &File) {
        self.typed = file.to_string();
    }

    /// Starts the system's chooser, which only fills in this dialog.
    pub(super) fn browse(&self, jobs: &mut Jobs) {
        let (folder, name) = split_name(&self.typed);
        let folder = Folder::typed(folder);
        let name = name.to_owned();
        let writes = writes(self.purpose);
        jobs.start_in_background(async move |_| {
            Ok(JobResult::Browsed(if writes {
                choose_file_to_write(&folder, &name).await
            } else {
                choose_file_to_read(&folder).await
            }))
        });
    }

    pub(super) fn show(
        &mut self,
        ctx: &Context,
        runner: &JobRunner,
        status: &WindowStatus,
        requests: &mut Requests,
    ) -> Option<Answer> {
        let (folder, _) = split_name(&self.typed);
        let entries = self
            .entries
            .get(runner, &Folder::typed(folder), Folder::entries);
        let entries: Arc<Vec<_>> = entries.unwrap_or_default();
        let mut answer = None;
        let is_closed = modal(ctx, "file", 560.0, |ui| {
            answer = self.contents(ui, &entries, status, requests);
        });
        if is_closed {
            Some(Answer::Closed)
        } else {
            answer
        }
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        entries: &[String],
        status: &WindowStatus,
        requests: &mut Requests,
    ) -> Option<Answer> {
        let palette = Palette::of_ui(ui);
        let is_export = self.purpose == FilePurpose::Export;
        let (title, verb) = wording(self.purpose);
        ui.heading(title);
        let is_entered = main_field(ui, &mut self.typed, "File name");
        let list = FolderList {
            entries,
            height: if is_export { 88.0 } else { 220.0 },
            keeps_name: writes(self.purpose),
        };
        list.show(ui, &mut self.typed);
        if is_export {
            self.export_form.show(ui, &mut self.typed, requests);
        }
        // The last failure stands here, and not in a notice, so that it can be put right here.
        if let Some(notice) = status
            .notice
            .as_ref()
            .filter(|notice| notice.tone != Tone::Done)
        {
            ui.colored_label(palette.red, &notice.text);
        }

        let (_, name) = split_name(self.typed.trim());
        let is_ready = !name.is_empty() || self.purpose == FilePurpose::Check;
        let replaces = writes(self.purpose) && entries.iter().any(|entry| entry == name);
        if replaces {
            ui.colored_label(palette.amber, "A file of that name is already there.");
        }
        let mut answer = None;
        ui.horizontal(|ui| {
            let main = primary_button(ui, if replaces { "Replace" } else { verb }, is_ready);
            // Enter alone never replaces a file.
            if main.clicked() || (is_entered && is_ready && !replaces) {
                answer = Some(Answer::Chosen(File::typed(&self.typed)));
            }
            if is_export && button(ui, "Copy picture", "Put this moment on the clipboard") {
                answer = Some(Answer::CopyPicture);
            }
            if button(
                ui,
                "Browse…",
                "Use the system's file chooser, if it has one",
            ) {
                answer = Some(Answer::Browse);
            }
            if ui.button("Cancel").clicked() {
                requests.push(Request::DismissNotice);
                ui.close();
            }
        });
        answer
    }
}

fn button(ui: &mut Ui, label: &str, tooltip: &str) -> bool {
    ui.button(label).on_hover_text(tooltip).clicked()
}
