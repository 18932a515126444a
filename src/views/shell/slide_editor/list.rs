//! The list of slides. Click a slide to select it, or drag it to reorder.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::subject;
use crate::views::shell::context::ViewContext;
use crate::views::shell::slide::SLIDE_SIZE;
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{focus_ring, fonts};
use crate::workbench::SlideCommand;

const NUMBER_WIDTH: f32 = 26.0;
const PADDING: f32 = 5.0;
/// In a narrower list a name would break inside its words, so the picture gets all the room.
const WIDTH_FOR_NAMES: f32 = 210.0;

/// The index of the slide that is being dragged.
struct Dragged(usize);

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let count = view.workbench.lecture.slides().len();
    let picture_width = if ui.available_width() < WIDTH_FOR_NAMES {
        ui.available_width() - NUMBER_WIDTH - 2.0 * PADDING
    } else {
        (ui.available_width() * 0.45).round()
    };
    let height = (picture_width * SLIDE_SIZE.y / SLIDE_SIZE.x).round() + 2.0 * PADDING;
    ui.spacing_mut().item_spacing.y = 2.0;
    let room = ui.available_rect_before_wrap();
    let mut bottom = room.bottom();
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, height, count, |ui, rows| {
            for index in rows {
                let (_, place) = ui.allocate_space(vec2(ui.available_width(), height));
                let response =
                    ui.interact(place, ui.scope_id().with(index), Sense::click_and_drag());
                row(ui, view, index, &response, picture_width);
                if response.double_clicked() {
                    view.send_to_slides(SlideCommand::Show(index));
                } else if response.clicked() || response.drag_started() {
                    view.send_to_slides(SlideCommand::Select(index));
                }
                drag_and_drop(ui, view, index, &response);
                bottom = place.bottom();
            }
        });
    // A drop under the last row puts the slide last.
    let below = ui.interact(
        room.with_min_y(bottom),
        ui.scope_id().with("below"),
        Sense::hover(),
    );
    drag_and_drop(
        ui,
        view,
        count - 1,
        &below.with_new_rect(room.with_min_y(bottom).with_max_y(bottom)),
    );
}

fn row(ui: &Ui, view: &mut ViewContext<'_>, index: usize, response: &Response, picture_width: f32) {
    let (palette, painter) = (Palette::of_ui(ui), ui.painter());
    let lecture = &view.workbench.lecture;
    let slide = &lecture.slides()[index];
    let is_chosen = index == lecture.index();
    let lab = view.state.views.get(slide.lab).about().title;
    let question = slide.question.as_ref().map_or("", |it| &it.text);
    let names = [&slide.title, &slide.note, question];
    let name = names
        .into_iter()
        .find(|name| !name.is_empty())
        .unwrap_or(lab);
    response.widget_info(|| {
        WidgetInfo::selected(
            Role::Button,
            true,
            is_chosen,
            format!("Slide {}: {name}", index + 1),
        )
    });

    if is_chosen {
        painter.rect_filled(response.rect, ROUNDING, palette.tint(palette.blue));
    } else if response.hovered() {
        painter.rect_filled(response.rect, ROUNDING, palette.control);
    }
    let inside = response.rect.shrink(PADDING);
    let number_at = inside.left_center() + vec2(NUMBER_WIDTH / 2.0 - 3.0, 0.0);
    painter.text(
        number_at,
        Align2::CENTER_CENTER,
        index + 1,
        fonts::bold(13.0),
        palette.faint,
    );
    let picture = Rect::from_min_size(
        inside.min + vec2(NUMBER_WIDTH, 0.0),
        vec2(picture_width, inside.height()),
    );
    view.paint_thumbnail(ui, subject(lecture, index), picture);
    focus_ring(ui, response);

    let max_width = inside.right() - picture.right() - GAP;
    if max_width < GAP {
        return;
    }
    let mut job =
        LayoutJob::simple_singleline(name.to_owned(), FontId::proportional(13.5), palette.text);
    job.wrap = TextWrapping {
        max_width,
        max_rows: (inside.height() / 17.0) as usize,
        ..TextWrapping::default()
    };
    let text = painter.layout_job(job);
    painter.galley(
        picture.right_center() + vec2(GAP, -text.size().y / 2.0),
        text,
        palette.text,
    );
}

fn drag_and_drop(ui: &Ui, view: &mut ViewContext<'_>, index: usize, response: &Response) {
    response.dnd_set_drag_payload(Dragged(index));
    let from = response
        .dnd_hover_payload::<Dragged>()
        .map(|dragged| dragged.0);
    let Some(from) = from.filter(|&from| from != index) else {
        return;
    };
    let edge = if from < index {
        response.rect.bottom()
    } else {
        response.rect.top()
    };
    ui.painter().hline(
        response.rect.x_range(),
        edge,
        (3.0, Palette::of_ui(ui).blue),
    );
    if response.dnd_release_payload::<Dragged>().is_some() {
        view.send_to_slides(SlideCommand::Move { from, to: index });
    }
}
