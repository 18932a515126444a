//! The line above the stage: what to do, why nothing moves, or a notice. It never covers the lab.

use egui::{Align, Button, FontId, Label, Layout, Ui, vec2};

use super::context::ViewContext;
use super::shortcuts::Shortcut;
use super::{check_panel, notice};
use crate::views::options::Panel;
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{fitted, fonts, for_screen};

const HEIGHT: f32 = 30.0;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let size = vec2(ui.available_width(), HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size);
        if view.notice().is_some() && !view.has_dialog() {
            return notice::show(ui, view);
        }
        let pause = reason_for_pause(view);
        if view.state.shows_lab(view.workbench) {
            buttons(ui, view, pause.is_some());
        }
        let palette = Palette::of_ui(ui);
        let (text, font, colour) = match pause {
            Some(reason) => (for_screen(&reason), fonts::bold(15.0), palette.text),
            None => (
                hint(view).to_owned(),
                FontId::proportional(15.0),
                palette.faint,
            ),
        };
        let text = fitted(ui, &text, font, vec2(ui.available_width(), HEIGHT));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.visuals_mut().widgets.noninteractive.fg_stroke.color = colour;
            ui.add(Label::new(text));
        });
    });
}

fn hint(view: &ViewContext<'_>) -> &'static str {
    match view.state.panel() {
        Panel::Check => check_panel::hint(view),
        _ if has_future(view) => "You have gone back. A move here starts a new branch.",
        _ => view.state.lab_view().hint(view.workbench),
    }
}

/// A program branches when it gets other input, so it has nothing to take over.
fn has_future(view: &ViewContext<'_>) -> bool {
    view.history.step() < view.history.last_step() && !view.state.lab_view().about().has_calls
}

/// From right to left. Each is there only while it is of use.
fn buttons(ui: &mut Ui, view: &mut ViewContext<'_>, is_paused: bool) {
    let tree = view.history.tree();
    if tree.branches().len() > 1 && !view.state.lab_view().about().has_calls {
        let button =
            ui.add(Button::new(format!("On branch {}", tree.current())).frame_when_inactive(false));
        if button
            .on_hover_text("Switch branches, or compare them")
            .clicked()
        {
            view.state.choose_panel(Panel::Debug);
        }
    }
    if has_future(view) {
        Shortcut::TakeOver.attach(ui.button(Shortcut::TakeOver.label()), view);
    }
    if is_paused {
        Shortcut::Play.attach(ui.add(Button::new("Go on").selected(true)), view);
    }
}

/// Explains why nothing is moving, so that a paused lab does not look frozen.
fn reason_for_pause(view: &ViewContext<'_>) -> Option<String> {
    if view.is_export() {
        return None;
    }
    if let Some(reason) = view.workbench.playback.stopped_by() {
        return Some(format!("Breakpoint: {reason}"));
    }
    let is_paused = view.history.lab().needs_ticks() && !view.workbench.is_moving();
    (is_paused && view.state.panel() != Panel::Check).then(|| "Paused".to_owned())
}
