//! The buttons at the top of the side panel, which choose the program.

use std::sync::Arc;

use egui::{Button, Key, Ui};

use super::welcome::open_example;
use super::{Context, editor};
use crate::labs::program::examples::Example;
use crate::sim::Named;
use crate::trace::Sources;
use crate::views::labs::context::with_tooltip;
use crate::views::request::{FilePurpose, Request};
use crate::views::widgets::menu_entry;

/// `sources` is the program on screen, if there is one.
pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>, sources: Option<&Arc<Sources>>) {
    ui.spacing_mut().item_spacing.x = 4.0;
    if let Some(draft) = editor::shown_draft(context) {
        return editor::buttons(ui, context, draft);
    }
    if context.env.host.runs_programs() {
        if let Some(sources) = sources
            && with_tooltip(ui.button("Edit"), Key::W, Ok(())).clicked()
        {
            editor::start_editing(ui.ctx(), context, sources);
        }
        if ui
            .button("New")
            .on_hover_text("Write a new program, or paste one")
            .clicked()
        {
            editor::start_new(ui, context, String::new());
        }
        let open = ui
            .button("Open…")
            .on_hover_text("Record a Java, C++, C or Python program");
        if open.clicked() {
            context.request(Request::ChooseFile(FilePurpose::Source));
        }
    }
    ui.menu_button("Examples", |ui| {
        for &example in Example::ALL {
            if menu_entry(ui, Button::new(example.title())) {
                open_example(context, example);
            }
        }
    });
}
