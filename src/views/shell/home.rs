//! The first screen: what steplab is, its labs as pictures, the lessons, and recent work.

use egui::{
    Align2, Button, CentralPanel, FontId, Frame, Rect, Response, RichText, Role, ScrollArea, Sense,
    StrokeKind, Ui, WidgetInfo, vec2,
};

use super::context::ViewContext;
use super::shortcuts::Shortcut;
use super::thumbnails::ThumbnailSubject;
use super::ui_state::Screen;
use super::width_class::WidthClass;
use crate::labs::LabId;
use crate::sim::Named;
use crate::views::request::Request;
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{focus_ring, fonts};
use crate::workbench::SlideCommand;
use crate::workbench::lessons::Lesson;

const MAX_PAGE_WIDTH: f32 = 1200.0;
const MIN_CARD_WIDTH: f32 = 165.0;
const CARD_GAP: f32 = 1.5 * GAP;
const CARD_TEXT_HEIGHT: f32 = 48.0;
const ROW_HEIGHT: f32 = 30.0;
const RECENT_SHOWN: usize = 4;
const INTRODUCTION: &str = "Five classic exercises of a first programming course, which you can \
    play, step through and rewind. Each one explains its own numbers, and your own Java, C++ or \
    Python can be stepped the same way, and marked in a lab's Check panel.";

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    page(ui, view, contents);
}

/// Fills the window with a column that scrolls.
pub(super) fn page(
    ui: &mut Ui,
    view: &mut ViewContext<'_>,
    contents: fn(&mut Ui, &mut ViewContext<'_>),
) {
    let frame = Frame::new().fill(Palette::of_ui(ui).background);
    CentralPanel::default().frame(frame).show(ui, |ui| {
        view.central_rect = ui.max_rect().shrink(2.0 * GAP);
        let side = ((ui.available_width() - MAX_PAGE_WIDTH) / 2.0).max(3.0 * GAP);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let page = ui.available_rect_before_wrap().shrink2(vec2(side, 0.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(page), |ui| {
                contents(ui, view);
            });
        });
    });
}

fn contents(ui: &mut Ui, view: &mut ViewContext<'_>) {
    ui.add_space(2.0 * GAP);
    ui.label(RichText::new("steplab").font(fonts::bold(34.0)));
    ui.label(RichText::new(INTRODUCTION).size(17.0));
    ui.add_space(GAP);
    labs(ui, view);
    if WidthClass::of(ui) == WidthClass::Narrow {
        lessons(ui, view);
        own_work(ui, view);
    } else {
        ui.spacing_mut().item_spacing.x = 3.0 * GAP;
        ui.columns_const(|[left, right]| {
            left.vertical(|ui| lessons(ui, view));
            right.vertical(|ui| own_work(ui, view));
        });
    }
    ui.add_space(2.0 * GAP);
}

fn labs(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let room = ui.available_width() + CARD_GAP;
    let per_row = ((room / (MIN_CARD_WIDTH + CARD_GAP)) as usize).clamp(1, LabId::ALL.len());
    let width = (room / per_row as f32 - CARD_GAP).floor();
    for row in LabId::ALL.chunks(per_row) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = CARD_GAP;
            for &lab in row {
                card(ui, view, lab, width);
            }
        });
    }
}

fn card(ui: &mut Ui, view: &mut ViewContext<'_>, lab: LabId, width: f32) {
    let palette = Palette::of_ui(ui);
    let about = view.state.views.get(lab).about();
    let picture_size = vec2(width, (width * 0.75).round());
    let size = picture_size + vec2(0.0, CARD_TEXT_HEIGHT);
    let (place, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, about.description));

    let picture = Rect::from_min_size(place.min, picture_size);
    view.paint_thumbnail(ui, ThumbnailSubject::Lab(lab), picture);
    let painter = ui.painter();
    let line = |down: f32| picture.left_bottom() + vec2(2.0, down);
    painter.text(
        line(6.0),
        Align2::LEFT_TOP,
        about.title,
        fonts::bold(17.0),
        palette.text,
    );
    painter.text(
        line(27.0),
        Align2::LEFT_TOP,
        about.topic,
        FontId::proportional(14.0),
        palette.faint,
    );
    if response.hovered() {
        painter.rect_stroke(picture, ROUNDING, (2.0, palette.blue), StrokeKind::Inside);
    }
    focus_ring(ui, &response);
    if response.clicked() {
        view.show_lab(lab);
    }
}

pub(super) fn section(ui: &mut Ui, title: &str, description: &str) {
    ui.spacing_mut().item_spacing = vec2(GAP, GAP / 2.0);
    ui.add_space(2.0 * GAP);
    ui.heading(title);
    ui.weak(description);
    ui.add_space(GAP / 2.0);
}

/// Returns whether the row was clicked.
fn row(ui: &mut Ui, text: &str, remark: &str) -> bool {
    row_button(ui, text, remark).clicked()
}

pub(super) fn row_button(ui: &mut Ui, text: &str, remark: &str) -> Response {
    let button = Button::new(text)
        .shortcut_text(remark)
        .fill(Palette::of_ui(ui).paper);
    let button = button
        .truncate()
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.add(button);
    focus_ring(ui, &response);
    response
}

fn lessons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    section(
        ui,
        "Lessons",
        "A few slides each, with questions to answer as you go.",
    );
    for &lesson in Lesson::ALL {
        if row(
            ui,
            lesson.title(),
            view.state.views.get(lesson.lab()).about().title,
        ) {
            view.ask(Request::OpenLesson(lesson));
        }
    }
}

fn own_work(ui: &mut Ui, view: &mut ViewContext<'_>) {
    section(
        ui,
        "Your work",
        "It saves itself as you go, and waits for you here.",
    );
    view.refresh_recent_if_stale(ui);
    let lecture = &view.workbench.lecture;
    if let Some(first) = lecture.slides().first() {
        let name = if first.title.is_empty() {
            "your slides"
        } else {
            &first.title
        };
        let place = format!("{} of {}", lecture.index() + 1, lecture.slides().len());
        if row(ui, &format!("Go on with: {name}"), &place) {
            view.send_to_slides(SlideCommand::Show(lecture.index()));
        }
    }
    let recent = view.status.map_or(&[][..], |status| &status.recent);
    for recent in recent.iter().take(RECENT_SHOWN) {
        if row(ui, &recent.label, "") {
            view.ask(Request::Open(recent.file.clone()));
        }
    }
    if row(ui, "Open a file…", &Shortcut::Open.key_text(view.host())) {
        Shortcut::Open.carry_out(view);
    }
    if !lecture.is_empty() {
        if row(ui, "Start afresh, with no slides", "") {
            view.ask(Request::NewWorkbench { seed: None });
        }
    } else if row(ui, "Make a lecture of your own", "") {
        view.go_to(Screen::Editor);
    }
    let key = Shortcut::Marking.key_text(view.host());
    if view.host().runs_programs() && row(ui, "Mark a class, and send the grades back", &key) {
        Shortcut::Marking.carry_out(view);
    }
}
