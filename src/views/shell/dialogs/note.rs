//! Asks for the title and note of a slide that has just been added.

use egui::{Key, Modifiers, Ui};

use crate::views::shell::context::ViewContext;
use crate::views::shell::slide_editor::form;
use crate::views::widgets::primary_button;
use crate::workbench::SlideCommand;
use crate::workbench::lecture::Slide;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>, index: usize) {
    let Some(stored) = view.workbench.lecture.slides().get(index) else {
        return ui.close();
    };
    ui.heading(format!("Slide {}", index + 1));
    // Consume this Enter, or the note field would insert a new line.
    let was_submitted = ui.ctx().text_edit_focused()
        && ui.input_mut(|input| {
            !input.modifiers.shift && input.consume_key(Modifiers::NONE, Key::Enter)
        });
    let mut slide = Slide::clone(stored);
    let note = ui
        .push_id(index, |ui| form::title_and_note(ui, &mut slide))
        .inner;
    if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down())
    {
        note.request_focus();
    }
    form::parts(ui, &mut slide);
    if slide != **stored {
        view.send_to_slides(SlideCommand::Edit(index, Box::new(slide)));
    }
    ui.horizontal(|ui| {
        if primary_button(ui, "Done", true).clicked() || was_submitted {
            ui.close();
        }
        if ui.button("Remove").clicked() {
            view.send_to_slides(SlideCommand::Delete(index));
            ui.close();
        }
        ui.small("Shift + Enter starts a new line. Questions are set in Slides.");
    });
}
