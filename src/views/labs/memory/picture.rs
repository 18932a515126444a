//! The table of cards. Each card is a button, whose label does not reveal a face-down card.

use egui::{Align2, Color32, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::cursor::{Cursor, card_id};
use crate::labs::memory::{Memory, Place};
use crate::sim::number::counted;
use crate::views::labs::animation::Animation;
use crate::views::widgets::theme::ACCENT;
use crate::views::widgets::{Canvas, claim_arrows, confetti};

/// A card's width divided by its height.
const CARD_ASPECT_RATIO: f32 = 0.86;
// In the canvas's units.
const HEADER: f32 = 48.0;
const LABELS: f32 = 26.0;
const MAX_CARD_HEIGHT: f32 = 180.0;
const MAX_HEADER_WIDTH: f32 = 620.0;
const CENTRED: Align2 = Align2::CENTER_CENTER;

struct Layout {
    table: Rect,
    /// The size of one card, including the gap around it.
    cell: Vec2,
}

impl Layout {
    fn new(memory: &Memory, size: Vec2) -> Self {
        let counts = vec2(memory.columns as f32, memory.rows as f32);
        let room = Rect::from_min_max(
            pos2(LABELS, HEADER + LABELS),
            (size - vec2(LABELS, 8.0)).to_pos2(),
        );
        let height = (room.height() / counts.y)
            .min(room.width() / counts.x / CARD_ASPECT_RATIO)
            .min(MAX_CARD_HEIGHT);
        let cell = vec2(height * CARD_ASPECT_RATIO, height);
        Self {
            table: Rect::from_center_size(room.center(), cell * counts),
            cell,
        }
    }

    fn card(&self, place: Place) -> Rect {
        let cells_before = vec2(place.column as f32 - 1.0, place.row as f32 - 1.0);
        let corner = self.table.min + self.cell * cells_before;
        Rect::from_min_size(corner, self.cell).shrink(self.cell.y * 0.05)
    }
}

/// A low stage keeps its cards large, and lets the text above them take more of the width.
pub(super) fn least_size(room: Vec2) -> Vec2 {
    vec2(420.0, if room.y < 300.0 { 250.0 } else { 480.0 })
}

/// The picture on the home page: a pair, between two cards that are still face down.
pub(super) fn cover(canvas: &Canvas) {
    let palette = canvas.palette;
    canvas.backdrop(palette.tint(palette.purple));
    for index in 0..6_u8 {
        let centre = pos2(
            54.0 + 66.0 * f32::from(index % 3),
            52.0 + 76.0 * f32::from(index / 3),
        );
        let card = Rect::from_center_size(centre, vec2(58.0, 68.0));
        if index == 1 || index == 3 {
            canvas.fill(card, 6.0, palette.paper);
            canvas.outline(card, 6.0, 2.0, palette.green);
            canvas.bold_text(centre, CENTRED, 7, 34.0, palette.text);
        } else {
            card_back(canvas, card, 6.0, ACCENT);
        }
    }
}

/// Returns the position of the card that was clicked, if any.
pub(super) fn show(
    ui: &Ui,
    canvas: &Canvas,
    memory: &Memory,
    animation: Option<&Animation<Memory>>,
    cursor: &mut Cursor,
) -> Option<Place> {
    let layout = Layout::new(memory, canvas.bounds().size());
    let mut clicked = None;
    for place in memory.places() {
        let rect = layout.card(place);
        number_edges(canvas, &layout, place);
        let button = card_button(ui, canvas.screen_rect(rect), memory, place);
        match animation {
            Some(animation) => moving_card(canvas, animation, place, rect),
            None => card(canvas, memory, place, rect, button.hovered()),
        }
        if button.has_focus() {
            cursor.move_to(place);
            let height = layout.cell.y;
            canvas.outline(
                rect.expand(height * 0.045),
                height * 0.12,
                3.0,
                canvas.palette.amber,
            );
        }
        if button.clicked() {
            cursor.move_to(place);
            clicked = Some(place);
        }
    }
    score(canvas, memory, layout.table.top() - LABELS - HEADER / 2.0);
    if let Some(animation) = animation
        && memory.is_won()
    {
        confetti(canvas, animation.ticks);
    }
    clicked
}

/// Numbers the columns above the first row, and the rows left of the first column.
fn number_edges(canvas: &Canvas, layout: &Layout, place: Place) {
    let centre = layout.card(place).center();
    let size = (layout.cell.y * 0.6).min(18.0);
    if !canvas.is_legible(0.8 * layout.cell.y) {
        return;
    }
    let colour = canvas.palette.faint;
    if place.row == 1 {
        let above = pos2(centre.x, layout.table.top());
        canvas.text(above, Align2::CENTER_BOTTOM, place.column, size, colour);
    }
    if place.column == 1 {
        let beside = pos2(layout.table.left() - 8.0, centre.y);
        canvas.text(beside, Align2::RIGHT_CENTER, place.row, size, colour);
    }
}

fn card_button(ui: &Ui, screen_rect: Rect, memory: &Memory, place: Place) -> Response {
    let response = ui.interact(screen_rect, card_id(place), Sense::click());
    response.widget_info(|| {
        let face = if memory.is_up(place) {
            memory.card(place).to_string()
        } else {
            "face down".to_owned()
        };
        let label = format!("Row {}, column {}: {face}", place.row, place.column);
        WidgetInfo::labeled(Role::Button, true, label)
    });
    claim_arrows(&response);
    response
}

fn score(canvas: &Canvas, memory: &Memory, y: f32) {
    let palette = canvas.palette;
    let moves = counted(memory.moves, "move");
    let middle = pos2(canvas.bounds().center().x, y);
    if memory.is_won() {
        let text = format!("You win in {moves}!");
        return canvas.bold_text(middle, CENTRED, text, 28.0, palette.green);
    }
    let found = format!("{} of {} found", memory.pairs_found(), memory.pairs());
    let half = vec2((middle.x - 16.0).min(MAX_HEADER_WIDTH / 2.0), 0.0);
    canvas.bold_text(
        middle - half,
        Align2::LEFT_CENTER,
        &moves,
        20.0,
        palette.text,
    );
    canvas.bold_text(
        middle + half,
        Align2::RIGHT_CENTER,
        found,
        20.0,
        palette.text,
    );
    if let Some(time_left) = memory.reveal_fraction_left() {
        canvas.bold_text(middle, CENTRED, "No match", 20.0, palette.red);
        let timer = Rect::from_center_size(middle + vec2(0.0, 18.0), vec2(110.0 * time_left, 4.0));
        canvas.fill(timer, 2.0, palette.red);
    }
}

/// Animates a flip: the card gets narrower, switches to its other side, and widens again.
fn moving_card(canvas: &Canvas, animation: &Animation<Memory>, place: Place, rect: Rect) {
    let Animation { before, after, .. } = animation;
    let progress = animation.progress();
    let memory = if progress < 0.5 { before } else { after };
    let mut size = rect.size();
    if before.is_up(place) != after.is_up(place) {
        size.x *= libm::cosf(progress * std::f32::consts::PI).abs();
    }
    card(
        canvas,
        memory,
        place,
        Rect::from_center_size(rect.center(), size),
        false,
    );
}

/// Text cannot be scaled horizontally, so it is hidden while a flipping card is narrow.
fn has_room_for_text(card: Rect) -> bool {
    card.aspect_ratio() > 0.45
}

fn card(canvas: &Canvas, memory: &Memory, place: Place, rect: Rect, is_hovered: bool) {
    let size = rect.height();
    let rounding = size * 0.09;
    let shadow = rect.translate(vec2(0.0, size * 0.025));
    canvas.fill(shadow, rounding, canvas.palette.line);
    if memory.is_up(place) {
        card_face(canvas, memory, place, rect, rounding);
    } else {
        let lightness = if is_hovered { 0.18 } else { 0.0 };
        card_back(
            canvas,
            rect,
            rounding,
            ACCENT.lerp_to_gamma(Color32::WHITE, lightness),
        );
    }
}

fn card_back(canvas: &Canvas, rect: Rect, rounding: f32, colour: Color32) {
    let size = rect.height();
    canvas.fill(rect, rounding, colour);
    if !has_room_for_text(rect) {
        return;
    }
    let border = rect.shrink(size * 0.07);
    canvas.outline(
        border,
        rounding * 0.6,
        size * 0.014,
        Color32::from_white_alpha(110),
    );
    let diamond = [
        vec2(0.0, -0.3),
        vec2(0.29, 0.0),
        vec2(0.0, 0.3),
        vec2(-0.29, 0.0),
    ];
    let corners = diamond.map(|corner| rect.center() + corner * rect.size());
    canvas.polygon(corners, Color32::from_white_alpha(36));
    if canvas.is_legible(size * 0.6) {
        canvas.bold_text(rect.center(), CENTRED, "?", size * 0.32, Color32::WHITE);
    }
}

fn card_face(canvas: &Canvas, memory: &Memory, place: Place, rect: Rect, rounding: f32) {
    let palette = canvas.palette;
    let size = rect.height();
    let (sign, colour, fill) = if memory.is_matched(place) {
        ("✓", palette.green, palette.tint(palette.green))
    } else if memory.reveal_fraction_left().is_some() {
        ("✗", palette.red, palette.tint(palette.red))
    } else {
        ("", palette.text, palette.panel)
    };
    canvas.fill(rect, rounding, fill);
    canvas.outline(rect, rounding, size * 0.022, colour);
    if !has_room_for_text(rect) {
        return;
    }
    canvas.bold_text(
        rect.center(),
        CENTRED,
        memory.card(place),
        size * 0.46,
        palette.text,
    );
    let corner = rect.right_top() + vec2(-0.06, 0.04) * size;
    if canvas.is_legible(size * 0.2) {
        canvas.bold_text(corner, Align2::RIGHT_TOP, sign, size * 0.17, colour);
    }
}
