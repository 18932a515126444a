//! Draws a full-screen slide: its text, its parts side by side, and its question.

pub(super) mod banner;
mod end;
mod feedback;
mod footer;
mod numbers;
mod question;
mod task;
mod title;

use egui::{
    CentralPanel, Color32, Event, FontId, Frame, Label, Margin, Rect, Sense, TextStyle, Ui, Vec2,
    vec2,
};

use super::context::{Framing, ViewContext};
use super::stage;
use crate::views::labs::{Code, Interaction, Part};
use crate::views::widgets::theme::{GAP, Palette, set_text_size, text_scale};
use crate::views::widgets::{card_frame, child, fitted, fonts, marked_up, shrink_to_fit};
use crate::workbench::lecture::{Question, Showing, Shown, Slide};

/// The size of an exported slide, in points. On screen, the zoom is set to give a similar size.
pub(crate) const SLIDE_SIZE: Vec2 = vec2(960.0, 540.0);
const TITLE_SIZE: f32 = 28.0;
const NOTE_SIZE: f32 = 20.0;
const TEXT_SIZE: f32 = 18.0;
/// A question that has the slide to itself is larger, but no wider than is easy to read.
const LONE_QUESTION_SIZE: f32 = 24.0;
const LONE_QUESTION_WIDTH: f32 = 760.0;
/// The largest font size for code. The code view uses a smaller size if this does not fit.
const CODE_SIZE: f32 = 24.0;
const COLUMN_GAP: f32 = 1.5 * GAP;

/// A column in the area below the slide's title and note.
#[derive(Clone, Copy)]
enum Column<'a> {
    Note(&'a str),
    Game,
    Chart,
    Code,
    Question(&'a Question),
    /// The code above the question, because three columns are narrow.
    CodeAndQuestion(&'a Question),
}

impl Column<'_> {
    fn weight(self) -> f32 {
        match self {
            Self::Note(_) | Self::Question(_) => 1.0,
            Self::Code | Self::CodeAndQuestion(_) => 1.2,
            Self::Game => 1.4,
            Self::Chart => 1.55,
        }
    }
}

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if view.state.lecture.is_blank {
        return blank(ui, view);
    }
    footer::show(ui, view);
    let margin = Margin {
        left: 20,
        right: 20,
        top: 14,
        bottom: 2,
    };
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).background)
        .inner_margin(margin);
    CentralPanel::default().frame(frame).show(ui, |ui| {
        view.central_rect = ui.max_rect();
        set_text_size(ui, TEXT_SIZE);
        if view.workbench.lecture.showing() == Showing::End {
            end::show(ui, view);
        } else if let Some(slide) = view.shown_slide() {
            let is_task = slide.question.as_ref().is_some_and(Question::is_task);
            let interaction = if is_task && !view.is_export() {
                Interaction::DoTask
            } else {
                Interaction::Watch
            };
            // A new id for each visit resets the charts' pan and zoom, and the lists' scrolling.
            ui.push_id(view.workbench.lecture.visits(), |ui| {
                contents(ui, view, slide, interaction);
            });
        } else {
            let mut slide = view.state.current_view_as_slide(view.workbench);
            view.state
                .lab_view()
                .about()
                .description
                .clone_into(&mut slide.title);
            contents(ui, view, &slide, Interaction::Play);
        }
    });
}

fn blank(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let (screen, response) = ui.allocate_exact_size(ui.available_size(), Sense::click());
    ui.painter().rect_filled(screen, 0, Color32::BLACK);
    let is_full_stop = |event: &Event| matches!(event, Event::Text(text) if text == ".");
    if view.awaits_number() && ui.input(|input| input.events.iter().any(is_full_stop)) {
        ".".clone_into(&mut view.state.lecture.typed_answer);
    }
    if response.clicked() {
        view.state.lecture.is_blank = false;
        ui.ctx().request_repaint();
    }
}

fn contents(ui: &mut Ui, view: &mut ViewContext<'_>, slide: &Slide, interaction: Interaction) {
    let about = view.state.lab_view().about();
    view.framing = Framing::Slide {
        shows_overlays: slide.marks || about.size_with_overlays.is_some(),
        shows_code: slide.shows(Shown::Code),
        interaction,
    };
    if title::suits(slide) {
        return title::show(ui, slide);
    }
    let mut columns = columns_of(slide, about.code);
    let room = ui.available_size();
    if !slide.title.is_empty() {
        let title = fitted(
            ui,
            &slide.title,
            fonts::bold(TITLE_SIZE),
            vec2(room.x, 1.5 * TITLE_SIZE),
        );
        ui.add(Label::new(title));
    }
    let has_room_beside = match columns[..] {
        [] | [Column::Game] => true,
        // A note with several lines is too tall to go above a picture.
        [_] => slide.note.trim().contains('\n'),
        _ => false,
    };
    if has_room_beside && !slide.note.is_empty() {
        columns.insert(0, Column::Note(&slide.note));
    } else if !slide.note.is_empty() {
        ui.allocate_ui(vec2(room.x, room.y / 4.0), |ui| {
            note(ui, view, &slide.note, NOTE_SIZE, 0.15);
        });
    }
    ui.add_space(GAP / 2.0);

    let mut rest = ui.available_rect_before_wrap();
    if slide.shows(Shown::Numbers) {
        rest.max.y -= numbers::show(ui, view, slide, rest) + GAP;
    }
    if let [Column::Question(_)] = columns[..] {
        set_text_size(ui, LONE_QUESTION_SIZE);
        rest = rest.shrink2(vec2(
            (rest.width() - LONE_QUESTION_WIDTH).max(0.0) / 2.0,
            GAP,
        ));
    }
    for (index, (&column, place)) in columns.iter().zip(split_area(rest, &columns)).enumerate() {
        show_column(
            &mut child(ui, &index.to_string(), place),
            view,
            slide,
            column,
        );
    }
}

fn columns_of(slide: &Slide, code: Code) -> Vec<Column<'_>> {
    let mut columns = Vec::new();
    columns.extend(slide.shows(Shown::Game).then_some(Column::Game));
    columns.extend(slide.shows(Shown::Chart).then_some(Column::Chart));
    match (slide.shows(Shown::Code), &slide.question) {
        (true, Some(question)) if columns.is_empty() || code == Code::Long => {
            columns.extend([Column::Code, Column::Question(question)]);
        }
        (true, Some(question)) => columns.push(Column::CodeAndQuestion(question)),
        (true, None) => columns.push(Column::Code),
        (false, question) => columns.extend(question.as_ref().map(Column::Question)),
    }
    columns
}

/// Places the columns side by side, or stacks them if the area is taller than it is wide.
fn split_area(room: Rect, columns: &[Column<'_>]) -> Vec<Rect> {
    let axis = usize::from(room.height() > room.width());
    let gaps = COLUMN_GAP * (columns.len() as f32 - 1.0);
    let all_weights: f32 = columns.iter().map(|column| column.weight()).sum();
    let length_per_weight = (room.size()[axis] - gaps).max(0.0) / all_weights;
    let mut places = Vec::new();
    let mut place = Rect::from_min_size(room.min, room.size().max(Vec2::ZERO));
    for column in columns {
        place.max[axis] = place.min[axis] + (length_per_weight * column.weight()).floor();
        places.push(place);
        place.min[axis] = place.max[axis] + COLUMN_GAP;
    }
    places
}

fn show_column(ui: &mut Ui, view: &mut ViewContext<'_>, slide: &Slide, column: Column<'_>) {
    match column {
        Column::Note(text) => {
            ui.add_space(GAP);
            note(ui, view, text, NOTE_SIZE + 2.0, 0.8);
        }
        Column::Game => stage::show(ui, view),
        Column::Chart => {
            view.lab_rect = ui.max_rect();
            view.draw_lab(ui, Part::Chart);
        }
        Column::Code => card(ui, |ui| code(ui, view)),
        Column::CodeAndQuestion(asked) => card(ui, |ui| {
            ui.scope(|ui| code(ui, view));
            ui.separator();
            question::show(ui, view, asked, slide);
        }),
        Column::Question(asked) => card(ui, |ui| question::show(ui, view, asked, slide)),
    }
}

fn code(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let body = TextStyle::Body.resolve(ui.style()).size;
    // Code gives way sooner than the text around it, because it starts larger.
    let size = (CODE_SIZE - 2.0 * (TEXT_SIZE - body)).round();
    (ui.style_mut().text_styles).insert(TextStyle::Monospace, FontId::monospace(size));
    view.draw_lab(ui, Part::Code);
}

/// A card that is only as tall as its contents.
fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    card_frame(ui).show(ui, |ui| {
        shrink_to_fit(ui, |ui| {
            let scale = text_scale(ui);
            ui.spacing_mut().item_spacing.y = 5.0 * scale;
            ui.spacing_mut().interact_size.y = 22.0 * scale;
            contents(ui);
        });
    });
}

/// Draws the note, dimmed until playback reaches the slide's step. `gap` is between its lines.
fn note(ui: &mut Ui, view: &ViewContext<'_>, text: &str, size: f32, gap: f32) {
    set_text_size(ui, size);
    if view.workbench.playback.is_travelling() {
        ui.multiply_opacity(0.65);
    }
    shrink_to_fit(ui, |ui| marked_up(ui, text, gap));
}
