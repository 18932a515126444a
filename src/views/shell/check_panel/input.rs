//! The text field into which the user pastes a program's output.

use egui::{Button, Event, Id, ScrollArea, TextEdit, TextStyle, Ui};

use super::marking::file_button;
use crate::views::labs::CheckInput;
use crate::views::request::{FilePurpose, Request};
use crate::views::shell::context::ViewContext;
use crate::views::widgets::{primary_button, was_submitted};

/// A longer paste is checked in full but not shown, because its layout would slow every frame.
const MAX_SHOWN_BYTES: usize = 4_000;

pub(super) fn paste_in_this_frame(ui: &Ui) -> Option<String> {
    ui.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::Paste(text) => Some(text.clone()),
            _ => None,
        })
    })
}

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>, paste: Option<String>) {
    let is_multiline_paste = paste.as_ref().is_some_and(|text| text.contains('\n'));
    let mut should_check = field(ui, view, is_multiline_paste);
    // A paste is checked at once, unless it went into some other text field.
    if let Some(text) = paste
        && !view.has_dialog()
    {
        if !ui.ctx().text_edit_focused() {
            view.state.check.pasted = text;
            should_check = true;
        } else if view.state.check.pasted.contains(&text) {
            should_check = true;
        }
    }

    ui.horizontal(|ui| {
        let has_text = !view.state.check.pasted.trim().is_empty();
        let check = primary_button(ui, "Check it", has_text)
            .on_disabled_hover_text("Paste some output first");
        if check.clicked() || (should_check && has_text) {
            view.ask(Request::CheckText(view.state.check.pasted.clone()));
        }
        if ui.add_enabled(has_text, Button::new("Clear")).clicked() {
            view.state.check.pasted.clear();
            view.state.check.forget_verdict();
        }
        let tooltip = "Check one file, or every file in a folder";
        file_button(ui, view, "Files…", tooltip, FilePurpose::Check);
    });
}

/// Returns whether Enter was pressed in the field.
fn field(ui: &mut Ui, view: &mut ViewContext<'_>, is_multiline_paste: bool) -> bool {
    let input = view.state.lab_view().check_input();
    let pasted = &mut view.state.check.pasted;
    if pasted.len() > MAX_SHOWN_BYTES {
        ui.label(format!("{} KB of text are pasted.", pasted.len() >> 10));
        return false;
    }
    // A single-line field would join the rows of a pasted table into one line.
    let has_rows = is_multiline_paste || pasted.contains('\n');
    let field = if input == Some(CheckInput::OneLine) && !has_rows {
        TextEdit::singleline(pasted)
    } else {
        TextEdit::multiline(pasted).desired_rows(4)
    };
    // The field moves when the verdict above it goes, and must keep the keyboard.
    let field = field
        .id(Id::unique("pasted output"))
        .font(TextStyle::Monospace)
        .hint_text("Paste the output here")
        .desired_width(f32::INFINITY);
    let scroll = ScrollArea::vertical()
        .id_salt("pasted")
        .max_height(90.0)
        .min_scrolled_height(0.0);
    let response = scroll.show(ui, |ui| ui.add(field)).inner;
    let response = response.accessible_name("The program's output");
    if response.changed() {
        view.state.check.forget_verdict();
    }
    was_submitted(&response)
}
