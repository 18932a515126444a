//! The bar under every tab that plays, steps and scrubs.

use egui::{Align, ComboBox, Frame, Layout, Margin, RichText, Ui};

use super::shortcuts::Shortcut;
use super::theme::{GAP, MARGIN};
use super::widgets::{Icon, icon_button};
use super::{View, scrubber};
use crate::sim::number::grouped;
use crate::sim::{Speed, TICK_SECONDS};
use crate::workbench::Command;

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let frame = Frame::new()
        .fill(view.palette().panel)
        .inner_margin(Margin::symmetric(MARGIN, GAP as i8));
    egui::Panel::bottom("transport")
        .frame(frame)
        .show(ui, |ui| {
            let is_roomy = ui.available_width() > 900.0;
            ui.spacing_mut().interact_size.y = 32.0;
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                buttons(ui, view);
                ui.spacing_mut().item_spacing.x = GAP;
                ui.add_space(GAP);
                speed(ui, view);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let can_take_over = Shortcut::TakeOver.obstacle(view).is_none();
                    Shortcut::TakeOver.attach(
                        ui.add_enabled(
                            can_take_over,
                            egui::Button::new(Shortcut::TakeOver.label()),
                        ),
                        view,
                    );
                    position(ui, view, is_roomy);
                    scrubber::show(ui, view);
                });
            });
        });
}

fn buttons(ui: &mut Ui, view: &mut View<'_>) {
    let is_moving = view.workbench.is_moving();
    let buttons = [
        (Shortcut::Start, Icon::Start),
        (Shortcut::PreviousEvent, Icon::PreviousEvent),
        (Shortcut::StepBack, Icon::StepBack),
        (
            Shortcut::Play,
            if is_moving { Icon::Pause } else { Icon::Play },
        ),
        (Shortcut::StepForward, Icon::StepForward),
        (Shortcut::NextEvent, Icon::NextEvent),
        (Shortcut::End, Icon::End),
    ];
    for (shortcut, icon) in buttons {
        shortcut.attach(
            icon_button(
                ui,
                icon,
                shortcut.label(),
                shortcut.obstacle(view).is_none(),
            ),
            view,
        );
    }
}

fn speed(ui: &mut Ui, view: &mut View<'_>) {
    let current = view.workbench.playback.speed();
    let menu = ComboBox::from_id_salt("speed")
        .width(72.0)
        .height(400.0)
        .selected_text(current.to_string())
        .show_ui(ui, |ui| {
            for speed in Speed::ALL {
                if ui
                    .selectable_label(speed == current, speed.to_string())
                    .clicked()
                {
                    view.send(Command::SetSpeed(speed));
                }
            }
        });
    let keys = [Shortcut::Slower, Shortcut::Faster].map(Shortcut::keys);
    menu.response
        .accessible_name("Speed")
        .on_hover_text(format!("Speed ({} slower, {} faster)", keys[0], keys[1]));
}

fn position(ui: &mut Ui, view: &View<'_>, is_roomy: bool) {
    let history = view.workbench.history();
    let steps = grouped(history.last_step());
    let mut text = format!("step {} / {steps}", grouped(history.step()));
    let seconds = format!(
        "{:.2} s",
        history.tree().ticks_until(history.step()) as f64 * TICK_SECONDS
    );
    if history.tree().ticks_until(history.step()) > 0 {
        text = format!("{text}{}{seconds}", if is_roomy { "    " } else { "\n" });
    }
    // Room for the longest that the text can get, so that the scrubber keeps its length under the pointer.
    let (size, characters) = if is_roomy {
        (14.0, 17 + 3 * steps.len().max(3))
    } else {
        (12.5, 8 + 2 * steps.len().max(3))
    };
    ui.allocate_ui_with_layout(
        egui::vec2(characters as f32 * size * 0.54, 32.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.set_min_width(ui.available_width());
            ui.add(egui::Label::new(RichText::new(text).size(size).weak()).extend());
        },
    );
}
