//! The lab's picture on its card, with the buttons for its moves and, in Explain, its chart.

use egui::{Button, Color32, FontId, Key, Rect, RichText, TextStyle, Ui, vec2};

use super::context::{Framing, ViewContext};
use super::shortcuts::Shortcut;
use crate::sim::Result;
use crate::views::labs::{Interaction, Part, with_tooltip};
use crate::views::widgets::theme::{ACCENT, CARD_ROUNDING, GAP, Palette, set_text_size};
use crate::views::widgets::{HORIZONTAL, VERTICAL, child, focus_ring, fonts, in_the_middle, split};

const WIDTH_FOR_CHART_BESIDE: f32 = 620.0;
const HEIGHT_FOR_CHART_BELOW: f32 = 400.0;
/// A narrower stage needs its margin for the picture.
const NARROW: f32 = 300.0;
const MAX_BUTTON_WIDTH: f32 = 140.0;
/// The largest size of the code on the stage.
const CODE_SIZE: f32 = 24.0;

/// The chart beside the live game. In a window with room for only one of them, it is the chart.
pub(super) fn with_chart(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let mut room = ui.available_rect_before_wrap();
    let is_wide = room.width() >= WIDTH_FOR_CHART_BESIDE;
    if is_wide || room.height() >= HEIGHT_FOR_CHART_BELOW {
        let axis = if is_wide && room.width() > room.height() {
            HORIZONTAL
        } else {
            VERTICAL
        };
        let has_source = view.state.lab_view().about().has_calls;
        let [game, chart] = split(room, axis, if has_source { 0.52 } else { 0.42 });
        show(&mut child(ui, "game", game), view);
        room = chart;
    }
    view.lab_rect = room;
    view.draw_lab(&mut child(ui, "chart", room), Part::Chart);
}

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let mut room = ui.available_rect_before_wrap();
    view.lab_rect = room;
    let interaction = match view.framing {
        Framing::Nothing { .. } => return view.draw_lab(ui, Part::Picture),
        Framing::Workbench => Interaction::Play,
        Framing::Slide { interaction, .. } => interaction,
    };
    if view.state.lab_view().about().has_calls {
        return view.draw_lab(ui, Part::Picture);
    }
    ui.painter()
        .rect_filled(room, CARD_ROUNDING, Palette::of_ui(ui).paper);
    room = room.shrink(if room.width() < NARROW {
        GAP / 4.0
    } else {
        GAP
    });
    let buttons = buttons(view, interaction);
    if !buttons.is_empty() {
        let height = (room.height() / 12.0).clamp(28.0, 44.0).round();
        let row = room.with_min_y(room.bottom() - height);
        room.max.y = row.top() - GAP;
        button_row(&mut child(ui, "moves", row), view, buttons);
    }
    if view.has_code_on_stage() {
        let [picture, beside] = split(room, HORIZONTAL, 0.46);
        room = picture;
        code(&mut child(ui, "code", beside.shrink2(vec2(GAP, 0.0))), view);
    }
    view.lab_rect = room;
    view.draw_lab(&mut child(ui, "picture", room), Part::Picture);
}

/// For a task whose slide does not show the game, unless its lab needs no moves.
pub(super) fn moves_alone(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let buttons = buttons(view, Interaction::DoTask);
    if !buttons.is_empty() && view.history.lab().next_any_action().is_none() {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), 34.0));
        button_row(&mut child(ui, "moves", row), view, buttons);
    }
}

fn code(ui: &mut Ui, view: &mut ViewContext<'_>) {
    set_text_size(ui, 16.0);
    (ui.style_mut().text_styles).insert(TextStyle::Monospace, FontId::monospace(CODE_SIZE));
    in_the_middle(ui, |ui| view.draw_lab(ui, Part::Code));
}

struct StageButton {
    label: &'static str,
    key: Key,
    allowed: Result,
    is_main: bool,
}

fn buttons(view: &ViewContext<'_>, interaction: Interaction) -> Vec<StageButton> {
    if interaction == Interaction::Watch {
        return Vec::new();
    }
    let lab = view.state.lab_view();
    let moves = lab.moves(view.workbench);
    let is_over = moves.is_none();
    let new_game = (interaction == Interaction::Play).then(|| StageButton {
        label: lab.about().new_game[usize::from(is_over)],
        key: Shortcut::NewGame.binding(view.host()).key,
        allowed: Ok(()),
        is_main: is_over,
    });
    let moves = moves
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(index, it)| StageButton {
            label: it.label,
            key: it.key,
            allowed: it.allowed,
            is_main: index == 0,
        });
    moves.chain(new_game).collect()
}

fn button_row(ui: &mut Ui, view: &mut ViewContext<'_>, buttons: Vec<StageButton>) {
    let (row, count) = (ui.max_rect(), buttons.len() as f32);
    let pitch = ((row.width() + GAP) / count)
        .min(MAX_BUTTON_WIDTH + GAP)
        .floor();
    let mut left = (row.center().x - (pitch * count - GAP) / 2.0).round();
    let size = if pitch < 125.0 || row.height() < 36.0 {
        15.0
    } else {
        17.0
    };
    for StageButton {
        label,
        key,
        allowed,
        is_main,
    } in buttons
    {
        let is_new_game = key == Shortcut::NewGame.binding(view.host()).key;
        let text = RichText::new(label);
        let button = match (is_main, is_new_game) {
            (true, _) => {
                Button::new(text.font(fonts::bold(size)).color(Color32::WHITE)).fill(ACCENT)
            }
            (false, false) => Button::new(text.font(fonts::bold(size))),
            (false, true) => Button::new(text.size(15.0)).fill(Palette::of_ui(ui).paper),
        };
        let place = Rect::from_x_y_ranges(left..=left + pitch - GAP, row.y_range());
        left += pitch;
        let ui = &mut child(ui, label, place);
        ui.spacing_mut().button_padding = vec2(2.0, 0.0);
        if allowed.is_err() {
            ui.disable();
        }
        let response = ui.put(place, button.corner_radius(GAP));
        focus_ring(ui, &response);
        match (with_tooltip(response, key, allowed).clicked(), is_new_game) {
            (true, true) => Shortcut::NewGame.carry_out(view),
            (true, false) => view.press_lab_key(key),
            (false, _) => {}
        }
    }
}
