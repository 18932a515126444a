//! The dialogs. Only one is open at a time.

mod export;
mod help;
mod path;

use egui::{Context, Frame, Id, Key, Modal, ProgressBar, TextEdit, Ui};

pub(crate) use self::export::{ExportForm, Format};
pub(crate) use self::path::PathForm;
use super::theme::GAP;
use super::widgets::{primary_button, sentence};
use super::{Request, Tone, View};
use crate::sim::number;

#[derive(Clone, Debug)]
pub(crate) enum Dialog {
    Help,
    Seed(String),
    Path(Box<PathForm>),
}

fn modal(ctx: &Context, name: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::popup(&ctx.global_style()).inner_margin(2.0 * GAP);
    let shown = Modal::new(Id::unique(name)).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 8.0 * GAP).max(200.0));
        contents(ui);
    });
    shown.should_close()
}

pub(super) fn show(ctx: &Context, view: &mut View<'_>) {
    if let Some((what, fraction)) = view.shell.and_then(|shell| shell.work) {
        let mut is_cancelled = false;
        modal(ctx, "work", 340.0, |ui| {
            ui.heading(what);
            ui.add(ProgressBar::new(fraction).show_percentage())
                .accessible_name(what);
            is_cancelled =
                ui.button("Cancel").clicked() || ui.input(|input| input.key_pressed(Key::Escape));
        });
        view.requests
            .extend(is_cancelled.then_some(Request::CancelWork));
        return;
    }
    let Some(mut dialog) = view.forms.dialog.take() else {
        return;
    };
    let closes = match &mut dialog {
        Dialog::Help => modal(ctx, "help", 900.0, help::show),
        Dialog::Seed(text) => modal(ctx, "seed", 380.0, |ui| seed(ui, view, text)),
        Dialog::Path(form) => modal(ctx, "path", 560.0, |ui| form.show(ui, view)),
    };
    view.forms.dialog = (!closes).then_some(dialog);
}

/// The last failure, which a dialog shows in place of a notice so that it can be put right there.
fn complaint(ui: &mut Ui, view: &View<'_>) {
    if let Some(notice) = view
        .shell
        .and_then(|shell| shell.notice.as_ref())
        .filter(|notice| notice.tone != Tone::Done)
    {
        ui.colored_label(view.palette().red, &notice.text);
    }
}

/// A text field that has the focus unless something else does. Tells whether Enter was pressed in it.
fn main_field(ui: &mut Ui, text: &mut String, name: &str) -> bool {
    let response = ui
        .add(
            TextEdit::singleline(text)
                .margin(6.0)
                .desired_width(f32::INFINITY),
        )
        .accessible_name(name);
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none())
        && !ui.ctx().any_popup_open()
        && !ui.input(|input| input.pointer.any_down())
    {
        response.request_focus();
    }
    is_entered
}

fn seed(ui: &mut Ui, view: &mut View<'_>, text: &mut String) {
    ui.heading("Start again from a seed");
    ui.weak(
        "The same seed gives everyone the same dice, cards and obstacles. Your present work stays under File → Recent.",
    );
    let is_entered = main_field(ui, text, "Seed");
    let seed = number::seed(text);
    if let Err(error) = &seed {
        ui.colored_label(view.palette().red, sentence(&error.to_string()));
    }
    ui.horizontal(|ui| {
        if let (true, Ok(seed)) = (
            primary_button(ui, "Start", seed.is_ok()).clicked() || is_entered,
            seed,
        ) {
            view.ask(Request::NewWorkbench { seed: Some(seed) });
            ui.close();
        }
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
}
