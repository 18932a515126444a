//! The File, View, Lessons and Help menus, which the menu bar and a slide's footer both show.

use egui::{Button, Checkbox, RadioButton, TextWrapMode, Ui};

use super::context::ViewContext;
use super::shortcuts::Shortcut;
use super::ui_state::{Dialog, Screen};
use super::zoom::ZOOMS;
use crate::sim::Named;
use crate::views::request::{FilePurpose, Request};
use crate::views::widgets::menu_entry;
use crate::views::widgets::theme::{GAP, Theme};
use crate::workbench::lessons::Lesson;

pub(super) const HOME: (Screen, &str) = (Screen::Home, "Home");
pub(super) const EDITOR: (Screen, &str) = (Screen::Editor, "Slides");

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
        show(ui, view);
    });
}

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    ui.menu_button("File", |ui| file_menu(ui, view));
    ui.menu_button("View", |ui| view_menu(ui, view));
    ui.menu_button("Lessons", |ui| lessons_menu(ui, view));
    ui.menu_button("Help", |ui| help_menu(ui, view));
}

fn help_menu(ui: &mut Ui, view: &mut ViewContext<'_>) {
    set_menu_style(ui);
    Shortcut::Help.menu_item(ui, view);
    #[cfg(not(target_arch = "wasm32"))]
    if view.host().runs_programs() && menu_entry(ui, Button::new("Compilers and sandbox…")) {
        view.state.dialog = Some(Dialog::Tools(crate::platform::Memo::default()));
    }
}

fn set_menu_style(ui: &mut Ui) {
    ui.spacing_mut().button_padding.x = GAP;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
}

fn file_menu(ui: &mut Ui, view: &mut ViewContext<'_>) {
    set_menu_style(ui);
    view.refresh_recent_if_stale(ui);
    if menu_entry(ui, Button::new("New workbench")) {
        view.ask(Request::NewWorkbench { seed: None });
    }
    let seed = view.workbench.seed;
    if menu_entry(
        ui,
        Button::new("Start from a seed…").shortcut_text(format!("now {seed}")),
    ) {
        view.state.dialog = Some(Dialog::Seed {
            typed: seed.to_string(),
        });
    }
    Shortcut::Open.menu_item(ui, view);
    ui.menu_button("Recent", |ui| recent_menu(ui, view));
    if view.host().runs_programs() {
        Shortcut::Marking.menu_item(ui, view);
    }
    ui.separator();
    Shortcut::Save.menu_item(ui, view);
    Shortcut::SaveAs.menu_item(ui, view);
    let has_replay = Shortcut::SaveAs.works_on(view.screen());
    if ui
        .add_enabled_ui(has_replay, |ui| {
            menu_entry(ui, Button::new("Save as page…"))
        })
        .inner
    {
        view.ask(Request::ChooseFile(FilePurpose::Page));
    }
    Shortcut::CopyLink.menu_item(ui, view);
    if view.host().has_window() && menu_entry(ui, Button::new("Course's page…")) {
        view.state.dialog = Some(Dialog::CoursePage {
            typed: view.state.course_page.clone().unwrap_or_default(),
            is_for_link: false,
        });
    }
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
        ui.weak("Earlier work appears here automatically");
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
    let follows_system = &mut view.state.follows_system_theme;
    *follows_system |= menu_entry(ui, RadioButton::new(*follows_system, "As the system is"));
    let preferences = &mut view.state.preferences;
    for (theme, label) in [(Theme::Light, "Light"), (Theme::Dark, "Dark")] {
        if menu_entry(
            ui,
            RadioButton::new(!*follows_system && preferences.theme == theme, label),
        ) {
            (preferences.theme, *follows_system) = (theme, false);
        }
    }
    ui.separator();
    for zoom in ZOOMS {
        if menu_entry(ui, Button::new(zoom.label).shortcut_text(zoom.key_text())) {
            zoom.carry_out(&mut view.state.zoom);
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
