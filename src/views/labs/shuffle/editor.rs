//! The source pane as an editor.

use egui::{Align2, FontId, Id, Key, Margin, Modifiers, ScrollArea, TextEdit, Ui, vec2};

use super::source::highlighted;
use crate::sim::{Listing, ListingKind, Mistake, RunsCode};
use crate::views::View;
use crate::views::widgets::primary_button;
use crate::workbench::Command;

pub(crate) fn id() -> Id {
    Id::unique("script editor")
}

/// What is wrong with the program on show.
pub(crate) fn trouble(ui: &mut Ui, view: &View<'_>) {
    if let Some(Mistake { line, message }) = view
        .workbench
        .state::<crate::labs::shuffle::Shuffle>()
        .mistake()
    {
        ui.colored_label(view.palette().red, format!("✗ Line {line}: {message}"));
    }
}

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>, draft: &str) {
    let palette = view.palette();
    let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
    let mut text = draft.to_owned();
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
        let mut job = highlighted(text.as_str(), palette);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    ScrollArea::vertical()
        .id_salt("editor")
        .max_height(240.0)
        .show(ui, |ui| {
            let editor = TextEdit::multiline(&mut text)
                .id(id())
                .code_editor()
                .desired_rows(5)
                .desired_width(f32::INFINITY);
            let output = editor
                .margin(Margin {
                    left: 32,
                    ..Margin::same(5)
                })
                .layouter(&mut layouter)
                .show(ui);
            output.response.response.clone().accessible_name("Script");
            // Only a row that starts a line gets a number, not one that a long line wraps onto.
            let mut line = Some(1);
            let mut next = 2;
            for row in &output.galley.rows {
                if let Some(line) = line.filter(|_| {
                    ui.clip_rect()
                        .y_range()
                        .contains(output.galley_pos.y + row.pos.y + 8.0)
                }) {
                    ui.painter().text(
                        output.galley_pos + vec2(-8.0, row.pos.y + 2.0),
                        Align2::RIGHT_TOP,
                        line,
                        FontId::monospace(12.0),
                        palette.faint,
                    );
                }
                line = row.ends_with_newline.then_some(next);
                next += usize::from(row.ends_with_newline);
            }
        });
    if text != draft {
        view.send(Command::SetDraft(Some(text.clone())));
    }
    if view
        .workbench
        .state::<crate::labs::shuffle::Shuffle>()
        .program
        .source()
        == draft
    {
        trouble(ui, view);
    }
    ui.horizontal(|ui| {
        if primary_button(ui, "Run", true)
            .on_hover_text("Key: Ctrl+Enter")
            .clicked()
            || is_entered
        {
            view.send(Command::RunListing(Listing {
                name: "mine".into(),
                kind: ListingKind::Script,
                text,
            }));
        }
        if ui
            .button("Close editor")
            .on_hover_text("Changes that were not run are dropped")
            .clicked()
        {
            view.send(Command::SetDraft(None));
        }
    });
    ui.small("Rhai, with items, n, random(from, below) and swap(i, j). Ctrl+Enter runs it.");
}
