//! Shows the current shuffle program, either as a listing to step through or in the editor.

use egui::{Key, Label, Modifiers, RichText, Ui};

use super::Context;
use crate::labs::shuffle::{LISTINGS, Shuffle, Shuffler};
use crate::sim::number::grouped;
use crate::sim::{Error, Mistake, Named, RunsCode, ScriptKind, UserScript};
use crate::views::request::{FilePurpose, Request};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{CodeEditor, SourcePane, for_screen, key_text, primary_button};
use crate::workbench::Command;

pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>) {
    match context.env.workbench.scripts.draft() {
        Some(draft) if draft.len() > max_editable_bytes() => overlong_draft(ui, context, draft),
        Some(draft) => editor(ui, context, draft),
        None => listing(ui, context),
    }
}

/// This is above the limit for running a script, so that a slightly long script can be shortened.
fn max_editable_bytes() -> usize {
    ScriptKind::Script.max_bytes() * 3 / 2
}

/// Shows the running program, without the buttons for editing it.
pub(super) fn running(ui: &mut Ui, context: &mut Context<'_>) {
    let shuffle = context.lab;
    let built_in;
    let source = match &shuffle.program {
        Shuffler::BuiltIn(algorithm) => {
            built_in = context.listing(ui, &LISTINGS, algorithm.name());
            &built_in.text
        }
        Shuffler::User(listing) => &listing.text,
    };
    let pane = SourcePane {
        source,
        next_line: shuffle.next_line(),
        last_line: shuffle.last_line(),
        error_line: shuffle.mistake().map(|mistake| mistake.line),
        lines_run: Some(&[]),
        breakpoints: context
            .env
            .is_interactive
            .then_some(&context.history.breakpoints().lines),
        ..SourcePane::default()
    };
    if let Some(line) = pane.show(ui) {
        toggle_breakpoint(context, line);
    }
    mistake(ui, shuffle);
}

fn listing(ui: &mut Ui, context: &mut Context<'_>) {
    running(ui, context);
    let shuffle = context.lab;

    ui.horizontal(|ui| {
        if !shuffle.program.is_trace() {
            let edit = ui
                .button("Edit")
                .on_hover_text("Change it in steplab's small script language, and run it");
            if edit.clicked() {
                context.send(Command::SetDraft(Some(shuffle.program.source().to_owned())));
                CodeEditor::open(ui.ctx(), shuffle.program.source(), usize::MAX);
            }
        }
        let open = ui
            .button("Open…")
            .on_hover_text("Step through a script, or through the arrays that any program printed");
        if open.clicked() {
            context.request(Request::ChooseFile(FilePurpose::UserScript));
        }
        let hint = RichText::new("The lit line runs next. Click a number to stop there.");
        ui.add(Label::new(hint.small().weak()).wrap());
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
    let was_submitted = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
    refuse_overlong_paste(ui, context, draft);
    let mut text = draft.to_owned();
    CodeEditor::default().show(ui, &mut text);
    if text != draft && text.len() <= max_editable_bytes() {
        context.send(Command::SetDraft(Some(text.clone())));
    }
    if context.lab.program.source() == draft {
        mistake(ui, context.lab);
    }
    let keys = key_text(Modifiers::COMMAND, Key::Enter);
    ui.horizontal(|ui| {
        let run = primary_button(ui, "Run", true).on_hover_text(format!("Key: {keys}"));
        if run.clicked() || was_submitted {
            let listing = UserScript {
                name: UserScript::FROM_EDITOR.to_owned(),
                kind: ScriptKind::Script,
                text,
            };
            context.send(Command::RunScript(listing));
        }
        close_button(ui, context);
    });
    ui.small(format!(
        "You edit in Rhai, a small script language, with items, n, random(from, below) and swap(i, j). {keys} runs it."
    ));
}

fn close_button(ui: &mut Ui, context: &mut Context<'_>) {
    let close = ui
        .button("Close editor")
        .on_hover_text("Changes that were not run are dropped");
    if close.clicked() {
        context.send(Command::SetDraft(None));
    }
}

fn refuse_overlong_paste(ui: &Ui, context: &mut Context<'_>, draft: &str) {
    if CodeEditor::refuse_long_paste(ui, max_editable_bytes() - draft.len()) {
        context.request(Request::Warn(Error::new(format_args!(
            "nothing was pasted, because a script's limit is {} KB: open a trace with Open…, or paste less",
            ScriptKind::Script.max_bytes() >> 10
        ))));
    }
}

/// A draft loaded from a file can have any length. All of it is kept, but only its start is shown.
fn overlong_draft(ui: &mut Ui, context: &mut Context<'_>, draft: &str) {
    let max_bytes = ScriptKind::Script.max_bytes();
    let pane = SourcePane {
        source: &draft[..draft.floor_char_boundary(max_bytes)],
        ..SourcePane::default()
    };
    ui.colored_label(
        Palette::of_ui(ui).red,
        format!(
            "At {} KB this draft is too long to edit or run: a script's limit is {} KB. Copy it to \
         shorten it elsewhere.",
            grouped(draft.len() >> 10),
            max_bytes >> 10
        ),
    );
    ui.horizontal(|ui| {
        if ui.button("Copy all").clicked() {
            ui.ctx().copy_text(draft.to_owned());
        }
        close_button(ui, context);
    });
    pane.show(ui);
}

fn mistake(ui: &mut Ui, shuffle: &Shuffle) {
    if let Some(Mistake { line, message }) = shuffle.mistake() {
        ui.colored_label(
            Palette::of_ui(ui).red,
            for_screen(&format!("✗ Line {line}: {message}")),
        );
    }
}
