//! Chooses a file. It works on its own, because not every system has a chooser to offer.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use egui::{Frame, ScrollArea, Ui};

use super::{complaint, main_field};
use crate::views::widgets::{LIST_ROW_HEIGHT, list_row, primary_button};
use crate::views::{Purpose, Request, View};

#[derive(Clone, Debug)]
pub(crate) struct PathForm {
    pub purpose: Purpose,
    pub text: String,
}

impl Purpose {
    pub(crate) fn writes(&self) -> bool {
        matches!(self, Self::Save | Self::Export(_) | Self::MarkSheet)
    }

    /// The dialog's title and its main button.
    fn wording(&self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a replay, or a picture that steplab made", "Open"),
            Self::Save => ("Save the replay", "Save"),
            Self::Export(_) => ("Export a picture or the data", "Export"),
            Self::Program => ("Open a .rhai script, or a program's trace", "Open"),
            Self::Check(_) => ("Check a file, or every file in a folder", "Check"),
            Self::MarkSheet => ("Save the mark sheet", "Save"),
        }
    }
}

impl PathForm {
    /// The folder, with its separator, and the name in it.
    pub(crate) fn parts(&self) -> (&str, &str) {
        self.text
            .split_at(self.text.rfind(is_separator).map_or(0, |index| index + 1))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let (title, verb) = self.purpose.wording();
        ui.heading(title);
        let is_entered = main_field(ui, &mut self.text, "File name");
        let entries = view.shell.map_or(&[][..], |shell| &shell.folder_entries);
        self.folder_list(ui, view, entries);
        if let Purpose::Export(form) = &mut self.purpose {
            form.show(ui, view, &mut self.text);
        }
        complaint(ui, view);

        let name = self.parts().1.trim();
        let is_ready = !name.is_empty() || matches!(self.purpose, Purpose::Check(_));
        let replaces = self.purpose.writes() && entries.iter().any(|entry| entry == name);
        if replaces {
            ui.colored_label(
                view.palette().amber,
                "A file of that name is already there.",
            );
        }
        ui.horizontal(|ui| {
            // Enter alone never replaces a file.
            if primary_button(ui, if replaces { "Replace" } else { verb }, is_ready).clicked()
                || (is_entered && is_ready && !replaces)
            {
                view.ask(Request::Chosen(
                    self.purpose.clone(),
                    PathBuf::from(self.text.trim().trim_matches('"')),
                ));
            }
            if let Purpose::Export(form) = &self.purpose
                && ui
                    .button("Copy picture")
                    .on_hover_text("Put this moment on the clipboard")
                    .clicked()
            {
                view.ask(Request::CopyFigure(form.figure.clone()));
            }
            if ui
                .button("Browse…")
                .on_hover_text("Use the system's file chooser, if it has one")
                .clicked()
            {
                view.ask(Request::Browse);
            }
            if ui.button("Cancel").clicked() {
                view.ask(Request::DismissNotice);
                ui.close();
            }
        });
    }

    fn folder_list(&mut self, ui: &mut Ui, view: &View<'_>, entries: &[String]) {
        let height = if matches!(self.purpose, Purpose::Export(_)) {
            88.0
        } else {
            220.0
        };
        let (folder, name) = self.parts();
        // The name of a file to write is kept while the folder changes.
        let kept = if self.purpose.writes() { name } else { "" };
        let mut picked = None;
        Frame::new()
            .fill(view.palette().paper)
            .stroke((1.0, view.palette().line))
            .inner_margin(4)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let list = ScrollArea::vertical()
                    .id_salt(folder)
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink(false);
                list.show_rows(ui, LIST_ROW_HEIGHT, entries.len() + 1, |ui, rows| {
                    for row in rows {
                        let entry = row.checked_sub(1).map(|index| &*entries[index]);
                        let is_folder = entry.is_none_or(|entry| entry.ends_with(is_separator));
                        let lead = (
                            if entry.is_none() {
                                "↑"
                            } else if is_folder {
                                "›"
                            } else {
                                ""
                            },
                            22.0,
                            view.palette().blue,
                        );
                        if list_row(
                            ui,
                            lead,
                            entry.unwrap_or("Up one folder"),
                            entry == Some(name),
                            true,
                        )
                        .clicked()
                        {
                            picked = match entry {
                                Some(entry) => Some(format!(
                                    "{folder}{entry}{}",
                                    if is_folder { kept } else { "" }
                                )),
                                None => Path::new(folder).parent().map(|parent| {
                                    format!(
                                        "{}{MAIN_SEPARATOR}{kept}",
                                        parent.display().to_string().trim_end_matches(is_separator)
                                    )
                                }),
                            };
                        }
                    }
                });
            });
        self.text = picked.unwrap_or_else(|| std::mem::take(&mut self.text));
    }
}
