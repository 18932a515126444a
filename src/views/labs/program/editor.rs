//! Writing a program, or editing the one that is open.

use std::sync::Arc;

use egui::{Align, Button, Key, Layout, Modifiers, Ui};

use super::source::file_names;
use super::{Context, moves};
use crate::sim::Error;
use crate::sim::number::byte_size;
use crate::trace::{Environment, Language, SourceFile, Sources};
use crate::views::request::{Request, RunRequest};
use crate::views::widgets::{CodeEditor, chip, key_text, primary_button};
use crate::workbench::{Command, ProgramDraft};

/// The editor lays out a whole file after each key, so a longer one would make typing slow.
pub(super) const MAX_BYTES: usize = 128 << 10;

/// A new program's language, and the name of its file.
const LANGUAGES: [(&str, Language, &str); 4] = [
    ("Java", Language::Java, "Main.java"),
    ("C++", Language::Cpp, "main.cpp"),
    ("C", Language::Cpp, "main.c"),
    ("Python", Language::Python, "main.py"),
];

/// The draft, if the editor is open. Slides, pictures and the browser show only recordings.
pub(super) fn shown_draft<'a>(context: &Context<'a>) -> Option<&'a ProgramDraft> {
    let workbench = context.env.workbench;
    let can_edit = context.env.is_interactive && context.env.host.runs_programs();
    workbench
        .shown_program_draft()
        .filter(|_| can_edit && workbench.is_editing_program())
}

/// Opens the editor on a new program with this text, unless there is a draft already.
pub(super) fn start_new(ui: &Ui, context: &mut Context<'_>, text: String) {
    let preferred = LANGUAGES.iter().find(|it| it.1 == *context.env.language);
    let (_, language, name) = *preferred.unwrap_or(&LANGUAGES[0]);
    let name = name.to_owned();
    let sources = Sources {
        language,
        files: vec![SourceFile { name, text }],
        environment: Environment::default(),
    };
    open(
        ui.ctx(),
        context,
        ProgramDraft::new(Arc::new(sources), None),
        usize::MAX,
    );
}

/// Opens the editor at the line that is about to run, or that failed.
pub(super) fn start_editing(
    ctx: &egui::Context,
    context: &mut Context<'_>,
    sources: &Arc<Sources>,
) {
    let running = context.lab.running_call().map(|it| (it.file, it.line));
    let failed = context
        .lab
        .failure()
        .map(|it| (it.file, it.line.unwrap_or(1)));
    let (file, line) = running
        .or(failed)
        .filter(|it| it.0 < sources.files.len())
        .unwrap_or((0, 1));
    let draft = ProgramDraft::new(Arc::clone(sources), Some(Arc::clone(sources)));
    open(ctx, context, ProgramDraft { file, ..draft }, line);
}

fn open(ctx: &egui::Context, context: &mut Context<'_>, new: ProgramDraft, line: usize) {
    let earlier = context
        .env
        .workbench
        .program_draft()
        .filter(|it| it.is_written());
    let is_another = earlier.is_some_and(|it| it.base != new.base);
    let draft = earlier.map_or(new, |it| ProgramDraft {
        is_shown: true,
        ..it.clone()
    });
    CodeEditor::open(ctx, &draft.sources.files[draft.file].text, line);
    context.send(Command::SetProgramDraft(Some(draft)));
    if is_another {
        let text = "this is your earlier draft, which has not been run: run it or discard it first";
        context.request(Request::Warn(Error::new(text)));
    }
}

/// The editor's row in the side panel.
pub(super) fn buttons(ui: &mut Ui, context: &mut Context<'_>, draft: &ProgramDraft) {
    let key = |key| format!("Key: {}", key_text(Modifiers::COMMAND, key));
    if primary_button(ui, "Run", true)
        .on_hover_text(key(Key::Enter))
        .clicked()
    {
        moves::record_again(context);
    }
    if ui
        .button("Save")
        .accessible_name("Save file")
        .on_hover_text(key(Key::S))
        .clicked()
    {
        moves::run(context, RunRequest::SaveSource);
    }
    if ui
        .button("Close")
        .on_hover_text("Leave the editor. Your draft is kept.")
        .clicked()
    {
        let kept = ProgramDraft {
            is_shown: false,
            ..draft.clone()
        };
        context.send(Command::SetProgramDraft(draft.is_written().then_some(kept)));
    }
    let discard = ui.add_enabled(draft.is_written(), Button::new("Discard"));
    if discard
        .on_hover_text("Drop the changes that were not run")
        .clicked()
    {
        context.request(Request::DiscardProgramDraft);
    }
}

pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>, draft: &ProgramDraft) {
    let mut edited = draft.clone();
    let mut sources = Sources::clone(&draft.sources);
    if draft.base.is_none() && sources.files.len() == 1 {
        choose_language(ui, context, &mut sources);
    } else {
        let files: Vec<_> = sources.files.iter().collect();
        if let Some(file) = ui
            .horizontal_wrapped(|ui| file_names(ui, &files, draft.file))
            .inner
        {
            edited.file = file;
            CodeEditor::open(ui.ctx(), "", 0);
        }
    }
    // The error's line is right only until the text changes.
    let is_recorded = context
        .lab
        .sources()
        .is_some_and(|it| it.files == sources.files);
    let failure = context
        .lab
        .failure()
        .filter(|it| is_recorded && it.file == edited.file);
    let editor = CodeEditor {
        language: Some(sources.language),
        error_line: failure.and_then(|it| it.line),
        hint: "Type or paste your program here.",
    };
    let text = &mut sources.files[edited.file].text;
    let limit = byte_size(MAX_BYTES);
    if text.len() > 2 * MAX_BYTES {
        ui.label(format!(
            "This file is too long to edit here: the editor's limit is {limit}."
        ));
    } else {
        if CodeEditor::refuse_long_paste(ui, MAX_BYTES.saturating_sub(text.len())) {
            let text =
                format!("nothing was pasted, because the editor's limit is {limit}: open the file");
            context.request(Request::Warn(Error::new(text)));
        }
        editor.show(ui, text);
    }
    edited.sources = Arc::new(sources);
    if edited != *draft {
        context.send(Command::SetProgramDraft(Some(edited)));
    }
    if !context.env.is_under_dialog
        && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter))
    {
        moves::record_again(context);
    }
}

fn choose_language(ui: &mut Ui, context: &mut Context<'_>, sources: &mut Sources) {
    ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (title, language, name) in LANGUAGES {
            if chip(ui, title, sources.title() == name).clicked() {
                (sources.language, *context.env.language) = (language, language);
                name.clone_into(&mut sources.files[0].name);
                CodeEditor::open(ui.ctx(), &sources.files[0].text, usize::MAX);
            }
        }
    });
}
