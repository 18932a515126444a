//! Bookmarks with their notes, and the loop.

use egui::{Align, Button, Layout, ScrollArea, Ui, vec2};

use crate::sim::number::excerpt;
use crate::sim::{Bookmark, LoopRange};
use crate::views::shell::context::ViewContext;
use crate::views::shell::shortcuts::Shortcut;
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Icon, ListRow, icon_button, is_entered, line_field};
use crate::workbench::Command;

/// Half a row shows that there are more.
const ROWS_SHOWN: f32 = 6.5;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let bookmarks: Vec<_> = view.history.tree().bookmarks().collect();
    let row_height = ui.spacing().interact_size.y;
    let height = ROWS_SHOWN * (row_height + ui.spacing().item_spacing.y);
    let list = ScrollArea::vertical()
        .id_salt("bookmarks")
        .max_height(height)
        .min_scrolled_height(height);
    list.show_rows(ui, row_height, bookmarks.len(), |ui, rows| {
        for bookmark in &bookmarks[rows] {
            let size = vec2(ui.available_width(), row_height);
            let layout = Layout::right_to_left(Align::Center);
            ui.allocate_ui_with_layout(size, layout, |ui| row(ui, view, bookmark));
        }
    });
    ui.horizontal(|ui| new_bookmark(ui, view));
    ui.horizontal_wrapped(|ui| loop_buttons(ui, view));
}

fn row(ui: &mut Ui, view: &mut ViewContext<'_>, bookmark: &Bookmark) {
    let label = format!("Delete the bookmark at step {}", bookmark.step);
    if icon_button(ui, Icon::Cross, &label, true)
        .on_hover_text(&label)
        .clicked()
    {
        view.send(Command::RemoveBookmark(bookmark.step));
    }
    let palette = Palette::of_ui(ui);
    let note = excerpt(&bookmark.note);
    let row = ListRow {
        lead: &bookmark.step.to_string(),
        lead_width: 52.0,
        lead_colour: palette.amber,
        text: if note.is_empty() { "No note" } else { &note },
        text_colour: palette.text,
        is_selected: bookmark.step == view.history.step(),
    };
    if row.show(ui).clicked() {
        view.go_to_bookmark(bookmark);
    }
}

fn new_bookmark(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let field = line_field(&mut view.state.note)
        .hint_text("A note for this step")
        .margin(4.0)
        .desired_width(ui.available_width() - 132.0);
    if is_entered(&ui.add(field)) {
        Shortcut::Bookmark.carry_out(view);
    }
    Shortcut::Bookmark.attach(ui.button(Shortcut::Bookmark.label()), view);
}

fn loop_buttons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let here = view.history.step();
    let whole = LoopRange {
        from: 0,
        to: view.history.last_step(),
    };
    let current = view.history.loop_range();
    // The loop's other end stays, if it is on the right side of the cursor.
    let LoopRange { from, to } = current.unwrap_or(whole);
    let from_here = LoopRange {
        from: here,
        to: if here < to { to } else { whole.to },
    };
    let to_here = LoopRange {
        from: if from < here { from } else { 0 },
        to: here,
    };
    for (label, range) in [("Loop from here", from_here), ("to here", to_here)] {
        let button = ui
            .add_enabled(range.from < range.to, Button::new(label))
            .on_hover_text("Play repeats the steps of the loop");
        if button.clicked() {
            view.send(Command::SetLoop(Some(range)));
        }
    }
    if current.is_some() && ui.button(format!("Clear loop {from}–{to}")).clicked() {
        view.send(Command::SetLoop(None));
    }
}
