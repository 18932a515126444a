//! The bar under every tab that plays, steps and scrubs.

use egui::{Align, Button, ComboBox, Frame, Label, Layout, Margin, RichText, Ui, vec2};

use super::context::ViewContext;
use super::scrubber;
use super::shortcuts::Shortcut;
use super::width_class::WidthClass;
use crate::sim::number::grouped;
use crate::sim::{History, Speed, TICK_SECONDS};
use crate::views::labs::Part;
use crate::views::widgets::theme::{GAP, MARGIN, Palette};
use crate::views::widgets::{Icon, icon_button, menu_entry};
use crate::workbench::Command;

const HEIGHT: f32 = 32.0;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let fill = Palette::of_ui(ui).panel;
    let frame = Frame::new()
        .fill(fill)
        .inner_margin(Margin::symmetric(MARGIN, GAP as i8));
    egui::Panel::bottom("transport")
        .frame(frame)
        .show(ui, |ui| {
            let width = WidthClass::of(ui);
            ui.spacing_mut().interact_size.y = HEIGHT;
            let has_two_rows =
                width == WidthClass::Narrow && view.state.lab_view().about().has_calls;
            if has_two_rows {
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.horizontal(|ui| {
                    view.draw_lab(ui, Part::StepButtons);
                    scrubber::show(ui, view);
                });
            }
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                buttons(ui, view);
                ui.spacing_mut().item_spacing.x = GAP;
                ui.add_space(GAP);
                if !has_two_rows {
                    view.draw_lab(ui, Part::StepButtons);
                }
                speed_menu(ui, view);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    position(ui, view.history, width == WidthClass::Wide);
                    if !has_two_rows {
                        scrubber::show(ui, view);
                    }
                });
            });
        });
}

fn buttons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let play_icon = if view.workbench.is_moving() {
        Icon::Pause
    } else {
        Icon::Play
    };
    let buttons = [
        (Shortcut::Start, Icon::Start),
        (Shortcut::PreviousEvent, Icon::PreviousEvent),
        (Shortcut::StepBack, Icon::StepBack),
        (Shortcut::Play, play_icon),
        (Shortcut::StepForward, Icon::StepForward),
        (Shortcut::NextEvent, Icon::NextEvent),
        (Shortcut::End, Icon::End),
    ];
    // A program has buttons of its own, and where ticks are idle a step is already an event.
    let lacks_events =
        view.state.lab_view().about().has_calls || view.history.lab().has_idle_ticks();
    for (shortcut, icon) in buttons {
        if lacks_events && matches!(icon, Icon::PreviousEvent | Icon::NextEvent) {
            continue;
        }
        let is_enabled = shortcut.disabled_reason(view.history).is_none();
        let button = icon_button(ui, icon, shortcut.label(), is_enabled);
        shortcut.attach(button, view);
    }
}

fn speed_menu(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let current = view.workbench.playback.speed();
    let menu = ComboBox::from_id_salt("speed")
        .width(72.0)
        .height(400.0)
        .selected_text(current.to_string());
    let dropdown = menu.show_ui(ui, |ui| {
        for speed in Speed::ALL {
            if menu_entry(ui, Button::selectable(speed == current, speed.to_string())) {
                view.send(Command::SetSpeed(speed));
            }
        }
    });
    dropdown
        .response
        .accessible_name("Playback speed")
        .on_hover_text(format!(
            "Speed ({} slower, {} faster)",
            Shortcut::Slower.key_text(view.host()),
            Shortcut::Faster.key_text(view.host())
        ));
}

/// The step, and the simulated time.
fn position(ui: &mut Ui, history: &History, is_roomy: bool) {
    let last_step = grouped(history.last_step());
    let mut text = format!("step {} / {last_step}", grouped(history.step()));
    let ticks = history.tree().ticks_until(history.step());
    if ticks > 0 {
        let gap = if is_roomy { "    " } else { "\n" };
        text = format!("{text}{gap}{:.2} s", ticks as f64 * TICK_SECONDS);
    }

    // Reserve space for the longest text, so that the scrubber does not resize during a drag.
    let digits = last_step.len().max(3);
    let characters = if is_roomy {
        17 + 3 * digits
    } else {
        8 + 2 * digits
    };
    let text_size = if is_roomy { 14.0 } else { 12.5 };
    let size = vec2(characters as f32 * text_size * 0.54, HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(ui.available_width());
        ui.add(Label::new(RichText::new(text).size(text_size).weak()).extend());
    });
}
