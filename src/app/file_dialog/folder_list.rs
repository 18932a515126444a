//! Lists the entries of a folder. Clicking an entry changes the typed file name.

use std::path::{MAIN_SEPARATOR, Path, is_separator};

use egui::{Frame, ScrollArea, Ui};

use crate::views::widgets::ListRow;
use crate::views::widgets::theme::Palette;

/// Removes the spaces and quotes that often surround a pasted path.
pub(super) fn unquoted(typed: &str) -> &str {
    let text = typed.trim().trim_matches('"');
    let between_apostrophes = text
        .strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''));
    between_apostrophes.unwrap_or(text)
}

/// Splits a path into the folder, with its trailing separator, and the file name.
pub(super) fn split_name(typed: &str) -> (&str, &str) {
    let typed = unquoted(typed);
    typed.split_at(typed.rfind(is_separator).map_or(0, |index| index + 1))
}

pub(super) struct FolderList<'a> {
    /// A folder's name ends with a separator.
    pub entries: &'a [String],
    pub height: f32,
    /// Whether to keep the typed file name when the folder changes, as a Save dialog should.
    pub keeps_name: bool,
}

impl FolderList<'_> {
    pub(super) fn show(&self, ui: &mut Ui, typed: &mut String) {
        let palette = Palette::of_ui(ui);
        let (folder, name) = split_name(typed);
        let list = ScrollArea::vertical()
            .id_salt(folder)
            .max_height(self.height)
            .min_scrolled_height(self.height)
            .auto_shrink(false);
        let frame = Frame::new()
            .fill(palette.paper)
            .stroke((1.0, palette.line))
            .inner_margin(4);
        let mut picked = None;
        frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            list.show_rows(ui, ListRow::HEIGHT, self.entries.len() + 1, |ui, rows| {
                for row in rows {
                    if let Some(new_name) = self.show_row(ui, row, folder, name) {
                        picked = Some(new_name);
                    }
                }
            });
        });
        if let Some(picked) = picked {
            *typed = picked;
        }
    }

    /// Row 0 is the parent folder. Returns the new typed path if the row was clicked.
    fn show_row(&self, ui: &mut Ui, row: usize, folder: &str, name: &str) -> Option<String> {
        let palette = Palette::of_ui(ui);
        let mut is_clicked = |lead, text: &str| {
            let row = ListRow {
                lead,
                lead_width: 22.0,
                lead_colour: palette.blue,
                text,
                text_colour: palette.text,
                is_selected: text == name,
            };
            row.show(ui).clicked()
        };
        let file_name = if self.keeps_name { name } else { "" };
        if row == 0 {
            if !is_clicked("↑", "Up one folder") {
                return None;
            }
            let parent = Path::new(folder).parent()?.display().to_string();
            return Some(format!(
                "{}{MAIN_SEPARATOR}{file_name}",
                parent.trim_end_matches(is_separator)
            ));
        }
        let entry = &self.entries[row - 1];
        if entry.ends_with(is_separator) {
            is_clicked("›", entry).then(|| format!("{folder}{entry}{file_name}"))
        } else {
            is_clicked("", entry).then(|| format!("{folder}{entry}"))
        }
    }
}
