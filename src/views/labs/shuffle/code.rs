//! The program on show: a listing to step through, or a draft in the editor.

use egui::{Key, Modifiers, Ui};

use super::Context;
use crate::labs::shuffle::Shuffle;
use crate::sim::{Listing, ListingKind, Mistake, RunsCode};
use crate::views::request::{FilePurpose, Request};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{SourcePane, code_editor, code_editor_id, primary_button};
use crate::workbench::Command;

pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>) {
    match context.around.workbench.scripts.draft() {
        Some(draft) => editor(ui, context, draft),
        None => listing(ui, context),
    }
}

fn listing(ui: &mut Ui, context: &mut Context<'_>) {
    let shuffle = context.lab;
    let pane = SourcePane {
        source: shuffle.program.source(),
        next_line: shuffle.next_line(),
        last_line: shuffle.last_line(),
        mistaken_line: shuffle.mistake().map(|mistake| mistake.line),
        breakpoints: &context.history.breakpoints().lines,
    };
    if let Some(line) = pane.show(ui) {
        toggle_breakpoint(context, line);
    }
    mistake(ui, shuffle);

    ui.horizontal(|ui| {
        if !shuffle.program.is_trace() {
            let edit = ui
                .button("Edit")
                .on_hover_text("Change the listing, and run it as your own script");
            if edit.clicked() {
                context.send(Command::SetDraft(Some(shuffle.program.source().to_owned())));
                ui.memory_mut(|memory| memory.request_focus(code_editor_id()));
            }
        }
        let open = ui.button("Open…").on_hover_text(
            "Step through a Rhai script, or through the arrays that any program printed",
        );
        if open.clicked() {
            context
                .around
                .requests
                .push(Request::ChooseFile(FilePurpose::Listing));
        }
        ui.small("Click a number to break.");
    });
}

fn toggle_breakpoint(context: &mut Context<'_>, line: usize) {
    let mut breakpoints = context.history.breakpoints().clone();
    if breakpoints.lines.contains(&line) {
        breakpoints.lines.remove(&line);
    } else if let Some(runnable) = context.lab.runnable_line(line) {
        breakpoints.lines.insert(runnable);
    }
    context.send(Command::SetBreakpoints(breakpoints));
}

fn editor(ui: &mut Ui, context: &mut Context<'_>, draft: &str) {
    let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
    let mut text = draft.to_owned();
    code_editor(ui, &mut text);
    if text != draft {
        context.send(Command::SetDraft(Some(text.clone())));
    }
    if context.lab.program.source() == draft {
        mistake(ui, context.lab);
    }
    ui.horizontal(|ui| {
        let run = primary_button(ui, "Run", true).on_hover_text("Key: Ctrl+Enter");
        if run.clicked() || is_entered {
            let listing = Listing {
                name: "mine".to_owned(),
                kind: ListingKind::Script,
                text,
            };
            context.send(Command::RunListing(listing));
        }
        let close = ui
            .button("Close editor")
            .on_hover_text("Changes that were not run are dropped");
        if close.clicked() {
            context.send(Command::SetDraft(None));
        }
    });
    ui.small("Rhai, with items, n, random(from, below) and swap(i, j). Ctrl+Enter runs it.");
}

/// Says what is wrong with the program, if anything is.
fn mistake(ui: &mut Ui, shuffle: &Shuffle) {
    if let Some(Mistake { line, message }) = shuffle.mistake() {
        ui.colored_label(Palette::of_ui(ui).red, format!("✗ Line {line}: {message}"));
    }
}
