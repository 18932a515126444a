//! Bookmarks with their notes, and the loop range.

use egui::{Align, Button, Key, Layout, TextEdit, Ui};

use crate::sim::number::excerpt;
use crate::views::View;
use crate::views::shortcuts::Shortcut;
use crate::views::widgets::{Icon, LIST_ROW_HEIGHT, icon_button, list_row};
use crate::workbench::Command;

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let history = view.workbench.history();
    for bookmark in history.tree().bookmarks() {
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), LIST_ROW_HEIGHT),
            Layout::right_to_left(Align::Center),
            |ui| {
                let removal = format!("Delete the bookmark at step {}", bookmark.step);
                if icon_button(ui, Icon::Cross, &removal, true)
                    .on_hover_text(&removal)
                    .clicked()
                {
                    view.send(Command::RemoveBookmark(bookmark.step));
                }
                let note = if bookmark.note.is_empty() {
                    "No note".to_owned()
                } else {
                    excerpt(&bookmark.note)
                };
                let lead = (&*bookmark.step.to_string(), 52.0, view.palette().amber);
                if list_row(ui, lead, &note, bookmark.step == history.step(), true).clicked() {
                    view.go_to_bookmark(bookmark);
                }
            },
        );
    }
    ui.horizontal(|ui| {
        let field = TextEdit::singleline(&mut view.forms.note)
            .hint_text("A note for this step")
            .margin(4.0);
        if ui
            .add(field.desired_width(ui.available_width() - 132.0))
            .lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
        {
            Shortcut::Bookmark.carry_out(view);
        }
        Shortcut::Bookmark.attach(ui.button(Shortcut::Bookmark.label()), view);
    });

    let (from, to) = history
        .loop_range()
        .map_or((0, history.last_step()), |range| (range.from, range.to));
    let here = history.step();
    ui.horizontal_wrapped(|ui| {
        let ends = [
            (
                "Loop from here",
                (here, if here < to { to } else { history.last_step() }),
            ),
            ("to here", (if from < here { from } else { 0 }, here)),
        ];
        for (label, range) in ends {
            if ui
                .add_enabled(range.0 < range.1, Button::new(label))
                .on_hover_text("Play repeats the steps of the loop")
                .clicked()
            {
                view.send(Command::SetLoop(Some(crate::sim::LoopRange {
                    from: range.0,
                    to: range.1,
                })));
            }
        }
        if history.loop_range().is_some() && ui.button(format!("Clear loop {from}–{to}")).clicked()
        {
            view.send(Command::SetLoop(None));
        }
    });
}
