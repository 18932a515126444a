//! The table of cards. Each is a button that tells nothing while it is face down.

use egui::{
    Align2, Color32, FocusDirection, Id, Key, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2,
};

use crate::labs::memory::{Action, Memory, Place};
use crate::sim::number::counted;
use crate::views::View;
use crate::views::theme::ACCENT;
use crate::views::widgets::{Canvas, claim_arrows};

fn card_id(place: Place) -> Id {
    Id::unique(("card", place.row, place.column))
}

/// The card that Space turns up.
pub(crate) fn cursor(view: &View<'_>) -> Place {
    let memory = view.workbench.state::<crate::labs::memory::Memory>();
    let Place { row, column } = view
        .forms
        .card_cursor
        .unwrap_or(Place { row: 1, column: 1 });
    Place {
        row: row.clamp(1, memory.rows),
        column: column.clamp(1, memory.columns),
    }
}

/// Moves the cursor by the arrow keys. Up and down reach the cards from anywhere else too.
fn steer(ui: &Ui, view: &mut View<'_>) {
    let focus = ui.memory(egui::Memory::focused);
    let Place { row, column } = cursor(view);
    let has_focus = focus == Some(card_id(cursor(view)));
    let [up, down, left, right] = [
        Key::ArrowUp,
        Key::ArrowDown,
        Key::ArrowLeft,
        Key::ArrowRight,
    ]
    .map(|key| ui.input(|input| input.num_presses(key)));
    if has_focus && up + down + left + right > 0 {
        view.forms.card_cursor = Some(Place {
            row: (row + down).saturating_sub(up),
            column: (column + right).saturating_sub(left),
        });
        view.forms.wants_card_focus = true;
    }
    let is_free =
        focus.is_none() && view.forms.dialog.is_none() && !egui::Popup::is_any_open(ui.ctx());
    if std::mem::take(&mut view.forms.wants_card_focus) || (is_free && up + down > 0) {
        ui.memory_mut(|memory| {
            memory.request_focus(card_id(cursor(view)));
            memory.move_focus(FocusDirection::None);
        });
    }
}

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    steer(ui, view);
    let memory = view.workbench.state::<crate::labs::memory::Memory>();
    let canvas = Canvas::new(ui, view, vec2(800.0, 600.0));
    let palette = canvas.palette;
    let counts = vec2(memory.columns as f32, memory.rows as f32);
    let height = (476.0 / counts.y).min(700.0 / counts.x / 0.86).min(200.0);
    let cell = vec2(height * 0.86, height);
    let table = Rect::from_center_size(pos2(400.0, 330.0), cell * counts);
    let label_size = (height * 0.4).min(19.0);

    for place in memory.places() {
        let corner = table.min + cell * vec2(place.column as f32 - 1.0, place.row as f32 - 1.0);
        let rect = Rect::from_min_size(corner, cell).shrink(height * 0.05);
        if place.row == 1 {
            canvas.text(
                pos2(rect.center().x, table.top()),
                Align2::CENTER_BOTTOM,
                place.column,
                label_size,
                palette.faint,
            );
        }
        if place.column == 1 {
            canvas.text(
                pos2(table.left() - 8.0, rect.center().y),
                Align2::RIGHT_CENTER,
                place.row,
                label_size,
                palette.faint,
            );
        }
        let response = ui.interact(canvas.screen_rect(rect), card_id(place), Sense::click());
        let face = if memory.is_up(place) {
            memory.card(place).to_string()
        } else {
            "face down".to_owned()
        };
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Button,
                true,
                format!("Row {}, column {}: {face}", place.row, place.column),
            )
        });
        claim_arrows(&response);
        card(&canvas, memory, place, rect, response.hovered());
        if response.has_focus() {
            view.forms.card_cursor = Some(place);
            canvas.outline(
                rect.expand(height * 0.045),
                height * 0.12,
                3.0,
                palette.amber,
            );
        }
        if response.clicked() {
            view.forms.card_cursor = Some(place);
            view.act(Action::Flip(place));
        }
    }

    let moves = counted(memory.moves, "move");
    canvas.bold_text(
        pos2(24.0, 36.0),
        Align2::LEFT_CENTER,
        &moves,
        24.0,
        palette.text,
    );
    canvas.bold_text(
        pos2(776.0, 36.0),
        Align2::RIGHT_CENTER,
        format!("{} of {} found", memory.pairs_found(), memory.pairs()),
        24.0,
        palette.text,
    );
    if memory.is_won() {
        canvas.bold_text(
            pos2(400.0, 36.0),
            Align2::CENTER_CENTER,
            format!("You win in {moves}!"),
            28.0,
            palette.green,
        );
    } else if let Some(left) = memory.reveal_left() {
        canvas.bold_text(
            pos2(400.0, 30.0),
            Align2::CENTER_CENTER,
            "No match",
            22.0,
            palette.red,
        );
        canvas.fill(
            Rect::from_center_size(pos2(400.0, 50.0), vec2(140.0 * left, 4.0)),
            2.0,
            palette.red,
        );
    }
}

fn card(canvas: &Canvas, memory: &Memory, place: Place, rect: Rect, is_hovered: bool) {
    let (palette, size) = (canvas.palette, rect.height());
    let rounding = size * 0.09;
    canvas.fill(
        rect.translate(vec2(0.0, size * 0.025)),
        rounding,
        palette.line,
    );
    if !memory.is_up(place) {
        canvas.fill(
            rect,
            rounding,
            ACCENT.lerp_to_gamma(Color32::WHITE, if is_hovered { 0.18 } else { 0.0 }),
        );
        canvas.outline(
            rect.shrink(size * 0.07),
            rounding * 0.6,
            size * 0.014,
            Color32::from_white_alpha(110),
        );
        let corners = [
            vec2(0.0, -0.3),
            vec2(0.25, 0.0),
            vec2(0.0, 0.3),
            vec2(-0.25, 0.0),
        ];
        canvas.polygon(
            corners.map(|corner| rect.center() + corner * size),
            Color32::from_white_alpha(36),
        );
        canvas.bold_text(
            rect.center(),
            Align2::CENTER_CENTER,
            "?",
            size * 0.32,
            Color32::WHITE,
        );
        return;
    }
    let (colour, sign) = match memory.reveal_left() {
        _ if memory.is_matched(place) => (palette.green, "✓"),
        Some(_) => (palette.red, "✗"),
        None => (palette.text, ""),
    };
    canvas.fill(
        rect,
        rounding,
        if sign.is_empty() {
            palette.panel
        } else {
            palette.tint(colour)
        },
    );
    canvas.outline(rect, rounding, size * 0.022, colour);
    canvas.bold_text(
        rect.center(),
        Align2::CENTER_CENTER,
        memory.card(place),
        size * 0.46,
        palette.text,
    );
    canvas.bold_text(
        rect.right_top() + vec2(-0.06, 0.04) * size,
        Align2::RIGHT_TOP,
        sign,
        size * 0.17,
        colour,
    );
}
