//! The Slides screen: the list on one side, and the chosen slide with its form on the other.

mod fields;
pub(super) mod form;
mod list;
mod new_slide;
mod question_form;

use std::sync::Arc;

use egui::{Button, CentralPanel, Frame, ScrollArea, Sense, Ui, vec2};

use super::context::ViewContext;
use super::shortcuts::Shortcut;
use super::slide::SLIDE_SIZE;
use super::thumbnails::ThumbnailSubject;
use super::ui_state::Screen;
use crate::views::widgets::primary_button;
use crate::views::widgets::theme::{GAP, MARGIN, Palette};
use crate::workbench::SlideCommand;
use crate::workbench::lecture::{Lecture, Slide};

const WIDTH_FOR_TWO_COLUMNS: f32 = 760.0;
const OVERFULL: &str =
    "Not all of this fits on the slide, with its answer shown. Shorten it, or show less.";

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let palette = Palette::of_ui(ui);
    let lecture = &view.workbench.lecture;
    let frame = Frame::new().inner_margin(MARGIN);
    if !lecture.is_empty() {
        let width = (ui.available_width() * 0.25).clamp(170.0, 300.0).round();
        let panel = egui::Panel::left("slides")
            .exact_size(width)
            .resizable(false);
        panel
            .frame(frame.fill(palette.panel))
            .show(ui, |ui| list::show(ui, view));
    }
    CentralPanel::default()
        .frame(frame.fill(palette.background))
        .show(ui, |ui| {
            // Notices appear at the top of this rectangle, so keep it clear of the buttons.
            view.central_rect = ui.max_rect().with_min_y(ui.max_rect().bottom() - 4.0 * GAP);
            let Some(slide) = lecture.current() else {
                return empty_state(ui, view);
            };
            ui.horizontal_wrapped(|ui| buttons(ui, view));
            ui.add_space(GAP);
            ui.push_id(lecture.index(), |ui| chosen_slide(ui, view, slide));
        });
}

fn empty_state(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let key = |shortcut: Shortcut| shortcut.key_text(view.host());
    let steps = format!(
        "Bring any lab to a moment worth showing, and press {} to add it as a slide.\nHere you put \
         the slides in order, and give them questions. {} presents them.",
        key(Shortcut::AddSlide),
        key(Shortcut::Present)
    );
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.3);
        ui.heading("There are no slides yet");
        ui.label(steps);
        ui.add_space(GAP);
        if primary_button(ui, "Go to the lab", true).clicked() {
            view.go_to(Screen::Lab);
        }
        new_slide::menu(ui, view);
        if view.workbench.lecture.can_undo() {
            Shortcut::Undo.attach(ui.button("Undo"), view);
        }
    });
}

fn buttons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let lecture = &view.workbench.lecture;
    let (from, count) = (lecture.index(), lecture.slides().len());
    let has_answers = lecture.answer_count() > 0;
    Shortcut::Present.attach(primary_button(ui, Shortcut::Present.label(), true), view);
    new_slide::menu(ui, view);
    let copy = Slide {
        answer: None,
        ..Slide::clone(&lecture.slides()[from])
    };
    let commands = [
        (
            "Duplicate",
            true,
            SlideCommand::Insert(from + 1, Box::new(copy)),
        ),
        ("Show slide", true, SlideCommand::Show(from)),
        (
            "Move up",
            from > 0,
            SlideCommand::Move {
                from,
                to: from.saturating_sub(1),
            },
        ),
        (
            "Move down",
            from + 1 < count,
            SlideCommand::Move { from, to: from + 1 },
        ),
        ("Delete", true, SlideCommand::Delete(from)),
        ("Undo", lecture.can_undo(), SlideCommand::Undo),
        ("Redo", lecture.can_redo(), SlideCommand::Redo),
    ];
    let clear = has_answers.then_some(("Clear answers", true, SlideCommand::ClearAnswers));
    for (label, is_enabled, command) in commands.into_iter().chain(clear) {
        if ui.add_enabled(is_enabled, Button::new(label)).clicked() {
            view.send_to_slides(command);
        }
    }
}

fn chosen_slide(ui: &mut Ui, view: &mut ViewContext<'_>, stored: &Arc<Slide>) {
    let mut slide = Slide::clone(stored);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if ui.available_width() < WIDTH_FOR_TWO_COLUMNS {
            picture_and_parts(ui, view, &mut slide);
            text_and_question(ui, view, &mut slide);
            return;
        }
        let usual_spacing = ui.spacing().item_spacing;
        ui.spacing_mut().item_spacing.x = 2.0 * GAP;
        ui.columns_const(|[left, right]| {
            left.spacing_mut().item_spacing = usual_spacing;
            right.spacing_mut().item_spacing = usual_spacing;
            left.vertical(|ui| picture_and_parts(ui, view, &mut slide));
            right.vertical(|ui| text_and_question(ui, view, &mut slide));
        });
    });
    if slide != **stored {
        view.send_to_slides(SlideCommand::Edit(
            view.workbench.lecture.index(),
            Box::new(slide),
        ));
    }
}

fn picture_and_parts(ui: &mut Ui, view: &mut ViewContext<'_>, slide: &mut Slide) {
    let lecture = &view.workbench.lecture;
    let width = ui.available_width();
    let (place, _) = ui.allocate_exact_size(
        vec2(width, width * SLIDE_SIZE.y / SLIDE_SIZE.x),
        Sense::hover(),
    );
    if view.paint_thumbnail(ui, subject(lecture, lecture.index()), place) {
        ui.colored_label(Palette::of_ui(ui).amber, OVERFULL);
    }
    // Move the slide that is being edited to the front of the thumbnail queue.
    view.thumbnails.rotate_right(1);
    form::position_row(ui, view, slide);
    let lab_view = view.state.views.get(slide.lab);
    form::parts(ui, slide);
    form::details(ui, slide, lab_view);
}

fn text_and_question(ui: &mut Ui, view: &mut ViewContext<'_>, slide: &mut Slide) {
    form::title_and_note(ui, slide);
    let lab_view = view.state.views.get(slide.lab);
    question_form::show(ui, &mut slide.question, lab_view, &mut view.requests);
}

fn subject(lecture: &Lecture, index: usize) -> ThumbnailSubject {
    let slides = lecture.slides();
    ThumbnailSubject {
        slide: Arc::clone(&slides[index]),
        index,
        count: slides.len(),
    }
}
