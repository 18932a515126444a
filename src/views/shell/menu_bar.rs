//! The top row: menus, tabs, the seed and the screenshot button.

use egui::{
    Align, Button, Checkbox, Color32, Frame, Layout, Margin, MenuBar, RadioButton, RichText,
    TextStyle, TextWrapMode, Ui, vec2,
};

use super::context::ViewContext;
use super::keyboard::{show_lab, tab_binding};
use super::room::Room;
use super::shortcuts::Shortcut;
use super::ui_state::{Dialog, Screen};
use super::zoom::ZOOMS;
use crate::labs::LabId;
use crate::sim::Named;
use crate::views::request::{FilePurpose, Request};
use crate::views::widgets::theme::{GAP, MARGIN, Palette, Theme};
use crate::views::widgets::{Icon, icon_button, menu_entry, tab};
use crate::workbench::lessons::Lesson;

/// Below this width, the bar uses tighter spacing and an icon for the screenshot button.
const ROOMY_WIDTH: f32 = 1100.0;
const HOME: (Screen, &str) = (Screen::Home, "Home");
const EDITOR: (Screen, &str) = (Screen::Editor, "Slides");

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let fill = Palette::of_ui(ui).panel;
    let frame = Frame::new()
        .fill(fill)
        .inner_margin(Margin::symmetric(MARGIN, 6));
    egui::Panel::top("menu bar").frame(frame).show(ui, |ui| {
        let room = Room::of(ui);
        let is_roomy = ui.ctx().content_rect().width() >= ROOMY_WIDTH;
        ui.spacing_mut().interact_size.y = 30.0;
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding = vec2(if is_roomy { GAP } else { 6.0 }, 4.0);
            if room == Room::Ample {
                menus(ui, view);
            } else {
                single_menu(ui, view);
            }
            ui.add_space(if is_roomy { 3.0 * GAP } else { GAP });
            if room == Room::Narrow {
                lab_tabs(ui, view);
            } else {
                screen_tab(ui, view, HOME);
                lab_tabs(ui, view);
                screen_tab(ui, view, EDITOR);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let screenshot = if is_roomy {
                    ui.button("Screenshot")
                } else {
                    icon_button(ui, Icon::Camera, "Screenshot", true)
                };
                Shortcut::Screenshot.attach(screenshot, view);
                seed_button(ui, view);
            });
        });
    });
}

/// A single menu that contains all the others, for narrow windows and slides.
pub(super) fn single_menu(ui: &mut Ui, view: &mut ViewContext<'_>) {
    ui.menu_button("Menu", |ui| {
        set_menu_style(ui);
        for (screen, label) in [HOME, EDITOR] {
            if menu_entry(ui, Button::new(label)) {
                view.go_to(screen);
            }
        }
        ui.separator();
        menus(ui, view);
    });
}

fn menus(ui: &mut Ui, view: &mut ViewContext<'_>) {
    ui.menu_button("File", |ui| file_menu(ui, view));
    ui.menu_button("View", |ui| view_menu(ui, view));
    ui.menu_button("Lessons", |ui| lessons_menu(ui, view));
    ui.menu_button("Help", |ui| Shortcut::Help.menu_item(ui, view));
}

fn screen_tab(ui: &mut Ui, view: &mut ViewContext<'_>, (screen, label): (Screen, &str)) {
    if tab(ui, label, view.screen() == screen, 16.0).clicked() {
        view.go_to(screen);
    }
}

fn lab_tabs(ui: &mut Ui, view: &mut ViewContext<'_>) {
    for &lab in LabId::ALL {
        let title = view.state.views.get(lab).about().title;
        let is_on_show = view.screen() == Screen::Lab && lab == view.workbench.lab;
        let mut tab = tab(ui, title, is_on_show, 16.0);
        if let Some(binding) = tab_binding(lab, &view.state.views) {
            tab = tab.on_hover_text(binding.tooltip());
        }
        if tab.clicked() {
            show_lab(view, lab);
        }
    }
}

fn seed_button(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let seed = view.workbench.seed;
    let whole = format!("seed {seed}");
    let font = TextStyle::Button.resolve(ui.style());
    let galley = ui
        .painter()
        .layout_no_wrap(whole.clone(), font, Color32::PLACEHOLDER);
    let fits = galley.size().x + 2.0 * ui.spacing().button_padding.x <= ui.available_width();
    // A truncated number would look like a different seed.
    let label = if fits { &whole } else { "seed" };
    let button = ui
        .add(Button::new(RichText::new(label).weak()).truncate())
        .accessible_name(whole)
        .on_hover_text("Everything random follows from the seed. Click to choose another.");
    if button.clicked() {
        view.state.dialog = Some(Dialog::Seed {
            typed: seed.to_string(),
        });
    }
}

fn set_menu_style(ui: &mut Ui) {
    ui.spacing_mut().button_padding.x = GAP;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
}

fn file_menu(ui: &mut Ui, view: &mut ViewContext<'_>) {
    set_menu_style(ui);
    view.keep_recent_fresh(ui);
    if menu_entry(ui, Button::new("New workbench")) {
        view.ask(Request::NewWorkbench { seed: None });
    }
    Shortcut::Open.menu_item(ui, view);
    ui.menu_button("Recent", |ui| recent_menu(ui, view));
    ui.separator();
    Shortcut::Save.menu_item(ui, view);
    Shortcut::SaveAs.menu_item(ui, view);
    if menu_entry(ui, Button::new("Save as page…")) {
        view.ask(Request::ChooseFile(FilePurpose::Page));
    }
    Shortcut::CopyLink.menu_item(ui, view);
    ui.separator();
    Shortcut::Export.menu_item(ui, view);
    Shortcut::Screenshot.menu_item(ui, view);
    Shortcut::ScreenshotOfLab.menu_item(ui, view);
    if view.host().has_window() {
        ui.separator();
        if menu_entry(
            ui,
            Button::new("Close").shortcut_text(Shortcut::Close.key_text(view.host())),
        ) {
            view.ask(Request::Close);
        }
    }
}

fn recent_menu(ui: &mut Ui, view: &mut ViewContext<'_>) {
    set_menu_style(ui);
    let Some(status) = view.status else { return };
    if status.recent.is_empty() {
        ui.weak("Earlier work appears here by itself");
    }
    for recent in &status.recent {
        if menu_entry(ui, Button::new(&recent.label)) {
            view.ask(Request::Open(recent.file.clone()));
        }
    }
    if status.host.has_little_storage() && !status.recent.is_empty() {
        ui.separator();
        if menu_entry(ui, Button::new("Delete all…")) {
            view.ask(Request::DeleteRecent);
        }
    }
}

fn view_menu(ui: &mut Ui, view: &mut ViewContext<'_>) {
    set_menu_style(ui);
    Shortcut::AddSlide.menu_item(ui, view);
    Shortcut::Present.menu_item(ui, view);
    ui.separator();
    let preferences = &mut view.state.preferences;
    for (theme, label) in [(Theme::Light, "Light"), (Theme::Dark, "Dark")] {
        if menu_entry(ui, RadioButton::new(preferences.theme == theme, label)) {
            preferences.theme = theme;
        }
    }
    ui.separator();
    for zoom in ZOOMS {
        if menu_entry(ui, Button::new(zoom.label).shortcut_text(zoom.key_text())) {
            (zoom.carry_out)(ui.ctx());
        }
    }
    ui.separator();
    menu_entry(
        ui,
        Checkbox::new(&mut preferences.steady_colours, "Steady ball colour"),
    );
    menu_entry(
        ui,
        Checkbox::new(&mut preferences.reduced_motion, "Reduced motion"),
    );
}

fn lessons_menu(ui: &mut Ui, view: &mut ViewContext<'_>) {
    set_menu_style(ui);
    for &lesson in Lesson::ALL {
        let lab = view.state.views.get(lesson.lab()).about().title;
        if menu_entry(ui, Button::new(lesson.title()).shortcut_text(lab)) {
            view.ask(Request::OpenLesson(lesson));
        }
    }
    ui.separator();
    ui.weak("Make your own with Add slide and Save.");
}
