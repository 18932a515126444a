//! Where a program's output is pasted.

use egui::{Button, Event, ScrollArea, TextEdit, TextStyle, Ui};

use crate::views::labs::CheckInput;
use crate::views::request::{FilePurpose, Request};
use crate::views::shell::context::ViewContext;
use crate::views::widgets::{primary_button, was_submitted};

/// In bytes. A longer paste is checked whole, but laying it out would slow every frame.
const LONGEST_SHOWN: usize = 4_000;

pub(super) fn paste_in_this_frame(ui: &Ui) -> Option<String> {
    ui.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::Paste(text) => Some(text.clone()),
            _ => None,
        })
    })
}

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>, paste: Option<String>) {
    let is_table = paste.as_ref().is_some_and(|text| text.contains('\n'));
    let mut is_ready = field(ui, view, is_table);
    // A paste is checked at once, unless it went into some other text field.
    if let Some(text) = paste
        && !view.has_dialog()
    {
        if !ui.ctx().text_edit_focused() {
            view.state.check.pasted = text;
            is_ready = true;
        } else if view.state.check.pasted.contains(&text) {
            is_ready = true;
        }
    }

    ui.horizontal(|ui| {
        let has_text = !view.state.check.pasted.trim().is_empty();
        let check = primary_button(ui, "Check it", has_text)
            .on_disabled_hover_text("Paste some output first");
        if check.clicked() || (is_ready && has_text) {
            view.ask(Request::CheckText(view.state.check.pasted.clone()));
        }
        if ui.add_enabled(has_text, Button::new("Clear")).clicked() {
            view.state.check.pasted.clear();
        }
        let files = ui
            .button("Files…")
            .on_hover_text("Check one file, or every file in a folder");
        if files.clicked() {
            view.ask(Request::ChooseFile(FilePurpose::Check));
        }
    });
}

/// Tells whether Enter was pressed in it.
fn field(ui: &mut Ui, view: &mut ViewContext<'_>, is_table_coming: bool) -> bool {
    let input = view.state.lab_view().check_input();
    let pasted = &mut view.state.check.pasted;
    if pasted.len() > LONGEST_SHOWN {
        ui.label(format!("{} KB of text are pasted.", pasted.len() >> 10));
        return false;
    }
    // A field of one line would run the rows of a table together.
    let has_rows = is_table_coming || pasted.contains('\n');
    let field = if input == Some(CheckInput::OneLine) && !has_rows {
        TextEdit::singleline(pasted)
    } else {
        TextEdit::multiline(pasted).desired_rows(4)
    };
    let field = field
        .font(TextStyle::Monospace)
        .hint_text("Paste the output here")
        .desired_width(f32::INFINITY);
    let scroll = ScrollArea::vertical()
        .id_salt("pasted")
        .max_height(90.0)
        .min_scrolled_height(0.0);
    was_submitted(&scroll.show(ui, |ui| ui.add(field)).inner)
}
