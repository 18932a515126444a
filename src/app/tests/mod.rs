//! The whole interface, driven through `egui_kittest` as a user would drive it.

mod appearance;
mod cancel;
mod checks;
mod classes;
mod debugger;
mod editor;
mod exercises;
mod exports;
mod files;
mod hosts;
mod keys;
mod labs;
mod layout;
mod leaving;
mod lecturing;
mod legibility;
mod lessons;
mod links;
mod long_texts;
mod marking;
mod monkey;
mod recording;
mod replacing;
mod sharing;
mod slides;
mod stage;
mod text_fields;
mod trials;
mod your_code;

use std::path::PathBuf;
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::{App, Origin, Settings, Start};
use crate::labs::LabId;
use crate::platform::{Chooser, Folder, Host, UserPaths};
use crate::views::shell::{PanelOptions, Screen};
use crate::views::widgets::theme;
use crate::workbench::{Opened, Scene, Workbench};

struct Window {
    harness: Harness<'static, Option<App>>,
    home: TempDir,
}

impl Window {
    /// A window whose frames are one tick apart.
    fn open(lab: LabId, actions: &str) -> Self {
        Self::open_in(tempfile::tempdir().expect("a folder"), lab, actions)
    }

    fn open_in(home: TempDir, lab: LabId, actions: &str) -> Self {
        Self::open_as(Host::Desktop, home, lab, actions)
    }

    fn open_as(host: Host, home: TempDir, lab: LabId, actions: &str) -> Self {
        let workbench = Scene {
            lab: Some(lab),
            seed: Some(7),
            actions: actions.into(),
            ..Scene::default()
        }
        .set()
        .expect("a scene");
        let root = Folder::new(home.path());
        let paths = UserPaths {
            autosaves: Folder::new(home.path().join("autosave")),
            marks: root.inner("marks"),
            settings: root.file("settings.json"),
            screenshots: root.clone(),
            blank_page: root.file("blank.html"),
            start: root,
        };
        let mut panels = PanelOptions::default();
        panels.labs.shuffle.trial_digits = 4;
        let mut start = Some(Start {
            opened: Opened {
                workbench,
                warning: None,
            },
            origin: Origin::Unsaved,
            has_unsaved_changes: true,
            panels,
            starts_on_home_screen: false,
            recording: super::RecordingController::default(),
        });
        let builder = Harness::builder()
            .with_size([1280.0, 1000.0])
            .with_step_dt(0.025)
            .with_context_setup(theme::install);
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            if let Some(start) = start.take() {
                *app = Some(App::new(
                    ui.ctx(),
                    start,
                    host,
                    paths.clone(),
                    Settings::load(&paths.settings),
                ));
            }
            if let Some(app) = app {
                app.frame(ui);
            }
        };
        let mut window = Self {
            harness: builder.build_ui_state(frame, None),
            home,
        };
        window.app_mut().chooser = Chooser::Answering(|_, _| None);
        window.settle();
        window
    }

    /// Closes the window, and returns its home folder.
    fn close(self) -> TempDir {
        drop(self.harness);
        self.home
    }

    fn app(&self) -> &App {
        self.harness
            .state()
            .as_ref()
            .expect("the first frame has run")
    }

    fn app_mut(&mut self) -> &mut App {
        self.harness
            .state_mut()
            .as_mut()
            .expect("the first frame has run")
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Whether the user is waiting for a job, or for an autosave that has not failed.
    fn is_waiting(&self) -> bool {
        let app = self.app();
        app.jobs.is_busy()
            || app.status.search.is_some()
            || (app.leaving.is_some() && app.document.autosave.failure().is_none())
    }

    fn workbench(&self) -> &Workbench {
        &self.app().document.workbench
    }

    fn screen(&self) -> Screen {
        self.app().ui_state.screen(self.workbench())
    }

    fn settle(&mut self) {
        let mut was_busy = false;
        for _ in 0..3 {
            self.harness.step();
            was_busy |= self.is_waiting();
        }
        if was_busy {
            self.wait_until(|window| !window.is_waiting());
            // The job's dialog holds the keyboard for a frame after it has gone.
            self.harness.run_steps(2);
        }
    }

    /// Runs frames until background work has had its effect.
    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..20_000 {
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
        panic!("it never happened");
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.harness
            .get_all_by_label(label)
            .last()
            .expect(label)
            .click();
        self.settle();
    }

    #[track_caller]
    fn click_containing(&mut self, text: &str) {
        self.harness
            .get_all_by_label_contains(text)
            .next()
            .expect(text)
            .click();
        self.settle();
    }

    fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types into whatever has the keyboard, and presses Enter.
    fn enter(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
        self.press(Key::Enter);
    }

    /// The rectangle of the last widget whose label contains `text`.
    #[track_caller]
    fn place_of(&self, text: &str) -> Rect {
        let nodes = self.harness.get_all_by_label_contains(text);
        nodes.last().expect(text).rect()
    }

    /// Replaces the text of a field, and leaves the focus in it.
    #[track_caller]
    fn type_into(&mut self, label: &str, text: &str) {
        self.harness.get_by_label(label).focus();
        self.settle();
        self.press_with(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.harness.step();
    }

    fn drag(&mut self, from: Pos2, by: Vec2) {
        self.button(from, true);
        self.harness.hover_at(from + by / 2.0);
        self.harness.hover_at(from + by);
        self.button(from + by, false);
    }
}
