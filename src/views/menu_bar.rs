//! The top row: menus, tabs, the seed and the screenshot button.

use egui::{Align, Button, Frame, Layout, Margin, MenuBar, RichText, Ui, vec2};

use super::dialogs::Dialog;
use super::labs::view_of;
use super::shortcuts::Shortcut;
use super::theme::{GAP, MARGIN};
use super::widgets::{Icon, icon_button, tab};
use super::{Purpose, Request, Theme, View};
use crate::labs::LabId;
use crate::sim::Named;
use crate::workbench::lessons::LESSONS;

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let frame = Frame::new()
        .fill(view.palette().panel)
        .inner_margin(Margin::symmetric(MARGIN, 6));
    egui::Panel::top("menu bar").frame(frame).show(ui, |ui| {
        let is_roomy = ui.available_width() > 900.0;
        ui.spacing_mut().interact_size.y = 30.0;
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding = vec2(if is_roomy { GAP } else { 6.0 }, 4.0);
            if ui
                .menu_button("File", |ui| file_menu(ui, view))
                .response
                .clicked()
            {
                view.ask(Request::RefreshRecent);
            }
            ui.menu_button("View", |ui| view_menu(ui, view));
            ui.menu_button("Lessons", |ui| lessons_menu(ui, view));
            ui.menu_button("Help", |ui| Shortcut::Help.menu_item(ui, view));
            ui.add_space(if is_roomy { 5.0 * GAP } else { GAP });
            for (index, &lab) in LabId::ALL.iter().enumerate() {
                Shortcut::Tab(index).attach(
                    tab(ui, view_of(lab).title(), lab == view.workbench.lab, 16.0),
                    view,
                );
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let screenshot = if is_roomy {
                    ui.button("Screenshot")
                } else {
                    icon_button(ui, Icon::Camera, "Screenshot", true)
                };
                Shortcut::Screenshot.attach(screenshot, view);
                let seed =
                    Button::new(RichText::new(format!("seed {}", view.workbench.seed)).weak())
                        .truncate();
                if ui
                    .add(seed)
                    .on_hover_text(
                        "Everything random follows from the seed. Click to choose another.",
                    )
                    .clicked()
                {
                    view.forms.dialog = Some(Dialog::Seed(view.workbench.seed.to_string()));
                }
            });
        });
    });
}

fn roomy(ui: &mut Ui) {
    ui.spacing_mut().button_padding.x = GAP;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
}

fn file_menu(ui: &mut Ui, view: &mut View<'_>) {
    roomy(ui);
    if ui.button("New workbench").clicked() {
        view.ask(Request::NewWorkbench { seed: None });
    }
    Shortcut::Open.menu_item(ui, view);
    ui.menu_button("Recent", |ui| {
        roomy(ui);
        let recent = view.shell.map_or(&[][..], |shell| &shell.recent);
        if recent.is_empty() {
            ui.weak("Earlier work appears here by itself");
        }
        for entry in recent {
            if ui.button(&entry.label).clicked() {
                view.ask(Request::Chosen(Purpose::Open, entry.path.clone()));
            }
        }
    });
    for group in [
        &[Shortcut::Save, Shortcut::SaveAs][..],
        &[
            Shortcut::Export,
            Shortcut::Screenshot,
            Shortcut::ScreenshotOfLab,
        ],
        &[Shortcut::Close],
    ] {
        ui.separator();
        for shortcut in group {
            shortcut.menu_item(ui, view);
        }
    }
}

fn view_menu(ui: &mut Ui, view: &mut View<'_>) {
    roomy(ui);
    Shortcut::Present.menu_item(ui, view);
    ui.separator();
    let preferences = &mut view.forms.preferences;
    ui.radio_value(&mut preferences.theme, Theme::Light, "Light");
    ui.radio_value(&mut preferences.theme, Theme::Dark, "Dark");
    ui.separator();
    egui::gui_zoom::zoom_menu_buttons(ui);
    ui.separator();
    ui.checkbox(&mut preferences.steady_ball, "Steady ball colour");
    ui.checkbox(&mut preferences.reduced_motion, "Reduced motion");
}

fn lessons_menu(ui: &mut Ui, view: &mut View<'_>) {
    roomy(ui);
    for lesson in LESSONS {
        if ui
            .add(Button::new(lesson.title).shortcut_text(view_of(lesson.lab).title()))
            .clicked()
        {
            view.ask(Request::OpenLesson(lesson));
        }
    }
    ui.separator();
    ui.weak("Make your own with bookmarks and Save.");
}
