//! The program's files, with the line about to run and the breakpoints.

use std::collections::BTreeSet;

use egui::{Align, Button, Frame, Label, Layout, RichText, ScrollArea, TextStyle, Ui};

use super::analysis::RunAnalysis;
use super::{Context, moves};
use crate::labs::program::Program;
use crate::sim::number::{counted, excerpt};
use crate::trace::syntax::code_tokens;
use crate::trace::{SourceFile, Sources};
use crate::views::labs::context::Neighbour;
use crate::views::request::RunRequest;
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{SourcePane, chip, choose, fonts, for_screen, menu_entry};
use crate::workbench::Command;

/// With more files than this, the user picks a file from a menu instead of a row of buttons.
const MAX_CHIPS: usize = 4;

#[derive(Default)]
pub(super) struct SourceView {
    /// The file that the user selected, and the step at which they selected it.
    chosen: Option<(usize, usize)>,
}

impl SourceView {
    pub(super) fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>, run: &RunAnalysis) {
        let analysis = &run.source;
        let (program, sources) = (context.lab, &analysis.sources);
        let step = context.history.step();
        let running = program.running_call().map(|call| (call.file, call.line));
        let failed = program
            .failure()
            .map(|failure| (failure.file, failure.line.unwrap_or(0)));
        let chosen = self
            .chosen
            .filter(|&(_, at)| at == step)
            .map(|(file, _)| file);
        let (given, written) = (&sources.environment.files, program.written_files());
        let given = given
            .iter()
            .filter(|old| written.iter().all(|new| new.name != old.name));
        let files: Vec<_> = sources.files.iter().chain(given).chain(written).collect();
        let index = chosen
            .filter(|&file| file < files.len())
            .or(running
                .or(failed)
                .map(|(file, _)| file)
                .filter(|&file| file < sources.files.len()))
            .unwrap_or(0);
        let header = ui.horizontal_wrapped(|ui| {
            let picked = file_names(ui, &files, index);
            if context.env.beside == Neighbour::SidePanel {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    versions(ui, context);
                });
            }
            picked
        });
        if let Some(file) = header.inner {
            self.chosen = Some((file, step));
            ui.ctx().request_repaint();
        }
        if index >= sources.files.len() {
            return show_data(ui, &files[index].text);
        }

        let file = &sources.files[index];
        let before = run.program_at(context.history, step.saturating_sub(1));
        let line_here = |place: Option<(usize, usize)>| {
            place
                .filter(|&(file, line)| file == index && line > 0)
                .map(|(_, line)| line)
        };
        let cause = run
            .cause
            .as_ref()
            .and_then(|(_, it)| Some((it.cause.file_in(sources)?, it.cause.line)));
        let none = BTreeSet::new();
        let warnings = program.warnings().into_iter().filter(|it| it.file == index);
        let warnings: Vec<_> = warnings
            .filter_map(|it| Some((it.line?, it.message.as_str())))
            .collect();
        let pane = SourcePane {
            warnings: &warnings,
            lines_run: None,
            source: &file.text,
            next_line: line_here(running),
            last_line: line_here(before.running_call().map(|call| (call.file, call.line))),
            error_line: line_here(failed.or(cause)),
            breakpoints: Some(
                context
                    .history
                    .breakpoints()
                    .files
                    .get(&file.name)
                    .unwrap_or(&none),
            ),
            file: analysis.highlightings.get(index),
        };
        if let Some(line) = ui.push_id(index, |ui| pane.show(ui)).inner {
            toggle_breakpoint(context, sources, index, line);
        }
    }
}

/// Saves this version, or goes back to another.
fn versions(ui: &mut Ui, context: &mut Context<'_>) {
    let tree = context.history.tree();
    if tree.branches().len() > 1 {
        let menu = ui.menu_button("Earlier runs", |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                for (index, branch) in tree.branches().iter().enumerate().rev() {
                    let end = branch.lab_at_end();
                    let Some(sources) = end.downcast().and_then(Program::sources) else {
                        continue;
                    };
                    let lines = counted(sources.files[0].text.lines().count(), "line");
                    let text = format!("{}. {} ({lines})", index + 1, excerpt(end.summary()));
                    if menu_entry(ui, Button::selectable(index == tree.current(), text)) {
                        context.send(Command::SwitchBranch(index));
                    }
                }
            });
        });
        menu.response
            .on_hover_text("Every program and version that was run here is kept");
    }
    if context.env.has_unsaved_source {
        let save = ui
            .button("Save file")
            .on_hover_text("This version is in no file yet");
        if save.clicked() {
            moves::run(context, RunRequest::SaveSource);
        }
    }
}

/// A file that the program was given, or has written.
fn show_data(ui: &mut Ui, text: &str) {
    const MAX_LINE_BYTES: usize = 400;
    let palette = Palette::of_ui(ui);
    let frame = Frame::new()
        .fill(palette.paper)
        .stroke((1.0, palette.line))
        .corner_radius(ROUNDING);
    frame.inner_margin(GAP).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let height = ui.text_style_height(&TextStyle::Monospace);
        let list = ScrollArea::both().id_salt("data").auto_shrink(false);
        list.show_rows(ui, height, text.lines().count(), |ui, rows| {
            for line in text.lines().skip(rows.start).take(rows.len()) {
                let line = for_screen(&line[..line.floor_char_boundary(MAX_LINE_BYTES)]);
                ui.add(Label::new(RichText::new(line).monospace()).extend());
            }
        });
    });
}

/// Shows the file selector. Returns the file that the user picked, if any.
pub(super) fn file_names(ui: &mut Ui, files: &[&SourceFile], current: usize) -> Option<usize> {
    let name_of = |file: &usize| excerpt(&files[*file].name);
    let all = 0..files.len();
    match all.len() {
        1 => {
            ui.label(RichText::new(name_of(&0)).font(fonts::bold(14.0)));
            None
        }
        ..=MAX_CHIPS => {
            let mut picked = None;
            for file in all {
                if chip(ui, &name_of(&file), file == current).clicked() {
                    picked = Some(file);
                }
            }
            picked
        }
        _ => choose(ui, "File", &current, all, name_of),
    }
}

/// Clicking a blank line or a comment sets the breakpoint on the next line of code.
fn toggle_breakpoint(context: &mut Context<'_>, sources: &Sources, file: usize, line: usize) {
    let file = &sources.files[file];
    let mut breakpoints = context.history.breakpoints().clone();
    let lines = breakpoints.files.entry(file.name.clone()).or_default();
    if !lines.remove(&line) {
        let mut from_here = file.text.lines().zip(1..).skip(line - 1);
        let code = from_here.find(|(text, _)| !code_tokens(text, sources.language).is_empty());
        lines.extend(code.map(|(_, line)| line));
    }
    breakpoints.files.retain(|_, lines| !lines.is_empty());
    context.send(Command::SetBreakpoints(breakpoints));
}
