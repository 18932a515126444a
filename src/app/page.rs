//! Runs the app in a web page.

use std::any::Any;

use super::origin::Origin;
use super::settings::Settings;
use super::{App, Start, tasks};
use crate::export::Link;
use crate::labs::LabId;
use crate::platform::{
    Host, JobRunner, Page, PageApp, PageEvent, Progress, UserPaths, fresh_seed, open_page,
};
use crate::sim::Named;
use crate::views::options::Panel;
use crate::views::shell::{PanelOptions, Screen, Tone};
use crate::workbench::{Opened, Workbench};

/// Starts with a new workbench. The page's URL arrives afterwards, as an `PageEvent::Address`.
pub(crate) fn open() {
    open_page(|ctx| {
        let start = Start {
            opened: Opened {
                workbench: Workbench::new(fresh_seed(), LabId::default()),
                warning: None,
            },
            origin: Origin::Address { autosave: None },
            has_unsaved_changes: false,
            panels: PanelOptions::default(),
            starts_on_home_screen: false,
        };
        let paths = UserPaths::of_user();
        let settings = Settings::load(&paths.settings);
        App::new(ctx, start, Host::current(), paths, settings)
    });
}

impl App {
    fn take_arrival(&mut self, arrival: PageEvent) {
        match arrival {
            PageEvent::Address {
                autosave: Some(file),
                panel,
                ..
            } => tasks::resume(
                &mut self.jobs,
                file,
                Panel::from_name(&panel).unwrap_or_default(),
            ),
            // A fragment without `=` is an ordinary anchor, not a steplab link.
            PageEvent::Address { link, .. } if link.contains('=') => {
                let origin = Origin::Address { autosave: None };
                tasks::open_link(&mut self.jobs, Link(link), origin);
            }
            PageEvent::Dropped(files) => self.handle_dropped_files(files),
            // The browser does not pass on the Esc that leaves full screen.
            PageEvent::LeftFullScreen if self.ui_state.is_presenting => self.set_presenting(false),
            PageEvent::Address { .. } if self.ctx.cumulative_frame_nr() == 0 => {
                self.ui_state.chosen_screen = Screen::Home;
            }
            PageEvent::Address { .. } | PageEvent::LeftFullScreen => {}
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        while let Some(arrival) = Page::next_page_event() {
            self.take_arrival(arrival);
        }
        self.keep_work_safe();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
        // Save on every frame, because a page can be closed without warning.
        if let Err(error) = self.settings.save() {
            let text = format!("Your settings will not be remembered: {error}");
            self.notify(Tone::Failure, text);
        }
        let notice = self.status.notice.as_ref();
        let page = Page {
            message: notice.map_or("", |notice| &notice.text),
            is_busy: self.jobs.is_busy() || self.leaving.is_some(),
            is_presenting: self.ui_state.is_presenting,
            has_slides: !self.document.workbench.lecture.is_empty(),
            autosave: self.document.autosave.file(),
            keeps_link: self.document.is_from_address,
            panel: self.ui_state.panel().name(),
        };
        page.update();
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        self.background()
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}

impl PageApp for App {
    fn json(&self) -> String {
        self.document.workbench.json().to_string()
    }

    fn save_now(&mut self) -> bool {
        // Another tab may have deleted the last autosave.
        self.document.autosave.force_write();
        let inline_runner = JobRunner::inline(&Progress::default());
        self.document.autosave_before_exit(&inline_runner);
        self.document.is_safe()
    }
}
