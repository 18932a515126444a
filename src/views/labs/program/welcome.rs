//! The welcome screen, which is shown until a program is opened.

use egui::{Button, Event, RichText, ScrollArea, Ui, vec2};

use super::{Context, editor};
use crate::labs::LabId;
use crate::labs::program::examples::Example;
use crate::sim::Named;
use crate::views::request::{FilePurpose, Request};
use crate::views::widgets::theme::{CARD_ROUNDING, GAP, Palette};
use crate::views::widgets::{child, fonts, in_the_middle, primary_button};
use crate::workbench::Command;

const WIDTH: f32 = 440.0;
const BUTTON_WIDTH: f32 = 340.0;

pub(super) fn show(ui: &mut Ui, context: &mut Context<'_>) {
    let room = ui.available_rect_before_wrap();
    ui.painter()
        .rect_filled(room, CARD_ROUNDING, Palette::of_ui(ui).paper);
    let margin = vec2(((room.width() - WIDTH) / 2.0).max(GAP), GAP);
    let ui = &mut child(ui, "welcome", room.shrink2(margin));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        in_the_middle(ui, |ui| {
            _ = ui.vertical_centered(|ui| contents(ui, context));
        });
    });
}

fn contents(ui: &mut Ui, context: &mut Context<'_>) {
    ui.label(RichText::new("Step through your own program").font(fonts::bold(22.0)));
    let host = context.env.host;
    if host.runs_programs() {
        let verb = if host.supports_file_drops() {
            "Drop or open"
        } else {
            "Open"
        };
        ui.label(format!("{verb} its Java, C++, C or Python files, just as they are. steplab runs it once, and keeps every line."));
        ui.add_space(GAP);
        ui.vertical_centered_justified(|ui| {
            ui.set_max_width(ui.available_width().min(BUTTON_WIDTH));
            if primary_button(ui, "Open source files…", true).clicked() {
                context.request(Request::ChooseFile(FilePurpose::Source));
            }
            if ui.button("Write or paste a program").clicked() {
                editor::start_new(ui, context, String::new());
            }
        });
        if let Some(text) = pasted_text(ui).filter(|_| !context.env.is_under_dialog) {
            editor::start_new(ui, context, text);
        }
    } else {
        ui.label("Recording needs a compiler, so it only works in steplab on the desktop. Replays recorded on the desktop also open here.");
    }
    ui.add_space(2.0 * GAP);
    ui.weak("Or try an example:");
    for &example in Example::ALL {
        let size = vec2(ui.available_width().min(BUTTON_WIDTH), 30.0);
        if ui
            .add(Button::new(example.title()).wrap().min_size(size))
            .clicked()
        {
            open_example(context, example);
        }
    }
}

fn pasted_text(ui: &Ui) -> Option<String> {
    ui.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::Paste(text) if text.len() <= editor::MAX_BYTES => {
                Some(text.replace("\r\n", "\n"))
            }
            _ => None,
        })
    })
}

pub(super) fn open_example(context: &mut Context<'_>, example: Example) {
    match example.addition() {
        Ok(addition) => context.send(Command::Add(LabId::Program, addition)),
        Err(error) => context.request(Request::Warn(error)),
    }
}
