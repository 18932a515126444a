//! The top row: menus, tabs and the screenshot button.

use egui::{Align, Frame, Layout, Margin, MenuBar, Ui, vec2};

use super::context::ViewContext;
use super::keyboard::tab_binding;
use super::menus::{self, EDITOR, HOME};
use super::shortcuts::Shortcut;
use super::ui_state::Screen;
use super::width_class::WidthClass;
use crate::labs::LabId;
use crate::sim::Named;
use crate::views::widgets::theme::{GAP, MARGIN, Palette};
use crate::views::widgets::{Icon, icon_button, tab};

/// Below this width, the bar uses tighter spacing.
const ROOMY_WIDTH: f32 = 1100.0;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let fill = Palette::of_ui(ui).panel;
    let frame = Frame::new()
        .fill(fill)
        .inner_margin(Margin::symmetric(MARGIN, 6));
    egui::Panel::top("menu bar").frame(frame).show(ui, |ui| {
        let width = WidthClass::of(ui);
        let is_roomy = ui.ctx().content_rect().width() >= ROOMY_WIDTH;
        ui.spacing_mut().interact_size.y = 30.0;
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding = vec2(if is_roomy { GAP } else { 6.0 }, 4.0);
            if width == WidthClass::Wide {
                menus::show(ui, view);
            } else {
                menus::single_menu(ui, view);
            }
            ui.add_space(if is_roomy { 3.0 * GAP } else { GAP });
            if width == WidthClass::Narrow {
                lab_tabs(ui, view);
            } else {
                screen_tab(ui, view, HOME);
                lab_tabs(ui, view);
                screen_tab(ui, view, EDITOR);
                if view.screen() == Screen::Marking {
                    screen_tab(ui, view, (Screen::Marking, "Marking"));
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                Shortcut::Screenshot
                    .attach(icon_button(ui, Icon::Camera, "Screenshot", true), view);
                // It is in the View menu for everyone, and here for someone who is making a lecture.
                if is_roomy && view.screen() == Screen::Lab && view.workbench.lecture.is_edited() {
                    Shortcut::AddSlide.attach(ui.button(Shortcut::AddSlide.label()), view);
                }
            });
        });
    });
}

fn screen_tab(ui: &mut Ui, view: &mut ViewContext<'_>, (screen, label): (Screen, &str)) {
    if tab(ui, label, view.screen() == screen, 16.0).clicked() {
        view.go_to(screen);
    }
}

fn lab_tabs(ui: &mut Ui, view: &mut ViewContext<'_>) {
    for &lab in LabId::ALL {
        let title = view.state.views.get(lab).about().title;
        let is_current = view.screen() == Screen::Lab && lab == view.workbench.lab;
        let mut tab = tab(ui, title, is_current, 16.0);
        if let Some(binding) = tab_binding(lab, &view.state.views) {
            tab = tab.on_hover_text(binding.tooltip());
        }
        if tab.clicked() {
            view.show_lab(lab);
        }
    }
}
