//! The layout of a slide that has only a title, and a line or two under it.

use egui::{Label, Sense, Ui, vec2};

use crate::views::widgets::theme::{GAP, Palette, set_text_size};
use crate::views::widgets::{
    bullet_point, child, fitted, fonts, in_the_middle, marked_up, shrink_to_fit,
};
use crate::workbench::lecture::Slide;

const TITLE_SIZE: f32 = 52.0;
const NOTE_SIZE: f32 = 24.0;
const MAX_NOTE_LINES: usize = 2;

pub(super) fn suits(slide: &Slide) -> bool {
    let lines = slide.note.trim().lines();
    slide.show.is_empty()
        && slide.question.is_none()
        && lines.clone().count() <= MAX_NOTE_LINES
        && lines.clone().all(|line| bullet_point(line).is_none())
}

pub(super) fn show(ui: &mut Ui, slide: &Slide) {
    let room = ui
        .max_rect()
        .shrink2(vec2(0.07 * ui.available_width(), 0.0));
    in_the_middle(&mut child(ui, "title", room), |ui| {
        ui.add(Label::new(fitted(
            ui,
            &slide.title,
            fonts::bold(TITLE_SIZE),
            room.size() * vec2(1.0, 0.45),
        )));
        let (rule, _) = ui.allocate_exact_size(vec2(96.0, 5.0 * GAP), Sense::hover());
        ui.painter()
            .rect_filled(rule.shrink2(vec2(0.0, 17.0)), 3, Palette::of_ui(ui).blue);
        set_text_size(ui, NOTE_SIZE);
        ui.allocate_ui(room.size() * vec2(1.0, 0.4), |ui| {
            shrink_to_fit(ui, |ui| marked_up(ui, &slide.note, 0.3));
        });
    });
}
