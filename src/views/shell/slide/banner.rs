//! A banner with a slide's text, shown above the lab while the user is in the workbench.

use egui::{Align, Frame, Label, Layout, RichText, ScrollArea, Ui};

use super::task;
use crate::views::shell::context::ViewContext;
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{Icon, fonts, icon_button, marked_up};
use crate::workbench::SlideCommand;
use crate::workbench::lecture::{Answer, Expected, Question, Slide};

/// The index of the slide that the user came from, or else of a slide at the cursor.
pub(crate) fn slide_index(view: &ViewContext<'_>) -> Option<usize> {
    let lecture = &view.workbench.lecture;
    let is_of_this_lab = lecture.current()?.lab == view.workbench.lab;
    if view.state.lecture.keeps_banner && is_of_this_lab {
        Some(lecture.index())
    } else {
        view.workbench.slide_at_cursor()
    }
}

pub(crate) fn show(ui: &mut Ui, view: &mut ViewContext<'_>, index: usize) {
    let slides = view.workbench.lecture.slides();
    let slide = &slides[index];
    let palette = Palette::of_ui(ui);
    let frame = Frame::new()
        .fill(palette.tint(palette.amber))
        .stroke((1.0, palette.amber));
    frame
        .corner_radius(ROUNDING)
        .inner_margin(GAP)
        .show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                buttons(ui, view, index);
                let scroll = ScrollArea::vertical()
                    .max_height((view.central_rect.height() / 5.0).min(110.0))
                    .min_scrolled_height(0.0);
                let heading = format!("Slide {} of {}  {}", index + 1, slides.len(), slide.title);
                ui.vertical(|ui| scroll.show(ui, |ui| text_block(ui, &heading, slide)));
            });
        });
    if let Some(Question {
        expects: Expected::Task { goals, .. },
        ..
    }) = &slide.question
        && view.state.lecture.keeps_banner
        && index == view.workbench.lecture.index()
        && view.workbench.lecture.open_question().is_some()
    {
        task::check_goals(view, goals);
    }
}

/// The buttons are laid out from right to left.
fn buttons(ui: &mut Ui, view: &mut ViewContext<'_>, index: usize) {
    if view.state.lecture.keeps_banner {
        let label = "Leave the lecture";
        if icon_button(ui, Icon::Cross, label, true)
            .on_hover_text(label)
            .clicked()
        {
            view.state.lecture.keeps_banner = false;
        }
    }
    if ui.button("Next").clicked() {
        view.send_to_slides(SlideCommand::Select(index));
        view.send_to_slides(SlideCommand::Next);
    }
    if ui.button("Show slide").clicked() {
        view.send_to_slides(SlideCommand::Show(index));
    }
}

fn text_block(ui: &mut Ui, heading: &str, slide: &Slide) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.add(Label::new(RichText::new(heading.trim_end()).font(fonts::bold(15.0))).wrap());
    if !slide.note.is_empty() {
        marked_up(ui, &slide.note, 0.1);
    }
    if let Some(task) = slide
        .question
        .as_ref()
        .filter(|question| question.is_task())
    {
        let lead = if slide.answer == Some(Answer::Done(true)) {
            "✓ Done"
        } else {
            "Task"
        };
        ui.add(Label::new(format!("{lead}: {}", task.text)).wrap());
    }
}
