//! The banners above the source. They report changed files, a broken rule, a failure, and notes.

use egui::{Frame, Label, RichText, ScrollArea, Ui};
use serde::{Deserialize, Serialize};

use super::analysis::RunAnalysis;
use super::{Context, editor, moves};
use crate::views::labs::context::Neighbour;
use crate::views::request::{MarkRequest, Request};
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{chip, fonts, for_screen, line_edit, primary_button};
use crate::workbench::Command;

const MAX_NOTES_HEIGHT: f32 = 76.0;

/// How much of a cause the student has asked to see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Revealed {
    #[default]
    Line,
    Edit,
    MendedRun,
}

impl Revealed {
    #[expect(
        clippy::trivially_copy_pass_by_ref,
        reason = "serde passes a reference"
    )]
    pub(super) fn is_default(&self) -> bool {
        *self == Self::Line
    }
}

pub(super) fn show(
    ui: &mut Ui,
    context: &mut Context<'_>,
    run: &RunAnalysis,
    revealed: &mut Revealed,
) {
    let palette = Palette::of_ui(ui);
    if context.env.has_source_changed && editor::shown_draft(context).is_some() {
        let text =
            "The file has been changed elsewhere. Save file will ask before it replaces that.";
        banner(ui, palette.blue, |ui| _ = ui.label(text));
    } else if context.env.has_source_changed && context.env.beside == Neighbour::SidePanel {
        banner(ui, palette.blue, |ui| {
            ui.horizontal_wrapped(|ui| {
                if primary_button(ui, "Record again", true)
                    .on_hover_text("Key: R")
                    .clicked()
                {
                    moves::record_again(context);
                }
                if context.env.has_checklist
                    && ui.button("Mark again").on_hover_text("Key: M").clicked()
                {
                    context.request(Request::Mark(MarkRequest::Again));
                }
                ui.label("Your source has changed. It will get the same input.");
            });
        });
    } else if let Some(title) = context.env.exercise_to_mark
        && context.env.beside == Neighbour::SidePanel
        && run.remark.is_none()
    {
        // The key is not enough, because the console has the keyboard while the program waits.
        ui.horizontal(|ui| {
            if ui.button("Mark it").on_hover_text("Key: M").clicked() {
                context.request(Request::Mark(MarkRequest::Again));
            }
            let text = RichText::new(format!("against “{}”", for_screen(title)));
            ui.add(Label::new(text.weak()).truncate());
        });
    }
    remark(ui, context, run, revealed);
    if let Some(failure) = context.lab.failure() {
        let text = for_screen(&format!("✗ {}", context.lab.with_its_line(failure)));
        banner(ui, palette.red, |ui| _ = ui.add(Label::new(text).wrap()));
    }
    let mut notes = context.lab.notes_and_warnings();
    // A failure already quotes the warning for its line.
    if let Some(failure) = context.lab.failure() {
        notes.retain(|note| {
            note.split_once(": ")
                .is_none_or(|(_, text)| !failure.message.ends_with(text))
        });
    }
    if !notes.is_empty() && context.env.beside == Neighbour::SidePanel {
        banner(ui, palette.amber, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let list = ScrollArea::vertical()
                .id_salt("notes")
                .min_scrolled_height(0.0);
            list.max_height(MAX_NOTES_HEIGHT)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    for note in &notes {
                        ui.add(Label::new(RichText::new(for_screen(note)).size(13.5)).wrap());
                    }
                });
        });
    }
}

fn banner(ui: &mut Ui, colour: egui::Color32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).tint(colour))
        .corner_radius(ROUNDING)
        .inner_margin(GAP * 0.75);
    frame.show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        contents(ui);
    });
}

/// Shows the broken rule and its cause at every step of the run.
fn remark(ui: &mut Ui, context: &mut Context<'_>, run: &RunAnalysis, revealed: &mut Revealed) {
    let Some((fault, text)) = &run.remark else {
        return;
    };
    let cause = run.cause.as_ref().map(|(step, it)| (*step, &it.cause));
    let edit = cause.and_then(|it| it.1.edit.as_ref());
    banner(ui, Palette::of_ui(ui).red, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add(Label::new(for_screen(&format!("✗ {text}"))).wrap());
        if let Some((_, cause)) = cause {
            let text = RichText::new(for_screen(&cause.in_words(Some(&run.source.sources))));
            ui.add(Label::new(text.font(fonts::bold(14.5))).wrap());
        }
        if let Some(edit) = edit.filter(|_| *revealed != Revealed::Line) {
            line_edit(ui, &edit.before, &edit.after);
        }
        if context.env.beside != Neighbour::SidePanel {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            let of_cause = cause
                .filter(|it| it.0 != *fault)
                .map(|it| (it.0, "that line"));
            for (step, place) in of_cause.into_iter().chain([(*fault, "the fault")]) {
                let is_there = step == context.history.step();
                let label = format!("{} {place}", if is_there { "You are at" } else { "Go to" });
                if ui
                    .add_enabled(!is_there, egui::Button::new(label))
                    .clicked()
                {
                    context.send(Command::Seek(step));
                }
            }
            if edit.is_some() && chip(ui, "Show the edit", *revealed != Revealed::Line).clicked() {
                *revealed = if *revealed == Revealed::Line {
                    Revealed::Edit
                } else {
                    Revealed::Line
                };
            }
            let is_beside = *revealed == Revealed::MendedRun;
            if edit.is_some()
                && *revealed != Revealed::Line
                && chip(ui, "Step the mended run too", is_beside).clicked()
            {
                *revealed = if is_beside {
                    Revealed::Edit
                } else {
                    Revealed::MendedRun
                };
            }
            if context.env.has_checklist && ui.button("Back to the checklist").clicked() {
                context.request(Request::Mark(MarkRequest::Checklist));
            }
        });
    });
}
