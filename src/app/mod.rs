//! The window: it carries out what the views ask for, keeps time, and looks after files.

mod autosave;
mod folders;
mod frame_log;
mod requests;
mod screenshot;
mod settings;
#[cfg(test)]
mod tests;
mod window;
mod work;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Key, Ui};

use self::autosave::Autosave;
use self::folders::Folders;
use self::screenshot::Screenshot;
use self::settings::Settings;
pub(crate) use self::window::{Start, open};
use self::work::{Done, Work};
use crate::sim::Error;
use crate::views::dialogs::Dialog;
use crate::views::{self, Forms, Notice, Shell, Tone, View, theme};
use crate::workbench::Workbench;
use crate::workbench::analyses::Analyses;
use crate::workbench::background::{Job, Memo, Waker};

struct App {
    workbench: Workbench,
    /// Where Save writes without asking.
    file: Option<PathBuf>,
    forms: Forms,
    shell: Shell,
    analyses: Analyses,
    folders: Folders,
    settings: Settings,
    autosave: Autosave,
    /// Work that the user waits for, behind a progress dialog.
    work: Option<Work>,
    /// Work that goes on beside the user's.
    errands: Vec<Job<Done>>,
    folder_listing: Memo<String, Vec<String>>,
    screenshot: Screenshot,
    ctx: Context,
    wake: Waker,
    /// The time up to which the clock has been run, while it is running.
    clock_time: Option<f64>,
    clock_was_held: bool,
    keys_are_taken: bool,
    frames_until_settled: u8,
}

impl App {
    fn new(ctx: &Context, start: Start, folders: Folders, settings: Settings) -> Self {
        theme::install(ctx);
        theme::select(ctx, settings.preferences.theme);
        ctx.set_zoom_factor(settings.zoom);
        let repainted = ctx.clone();
        let wake: Waker = Arc::new(move || repainted.request_repaint());
        let forms = Forms::new(settings.preferences, start.choices, start.workbench.lab);
        let mut app = Self {
            workbench: start.workbench,
            file: start.file.filter(|file| folders.is_users_replay(file)),
            forms,
            shell: Shell::default(),
            analyses: Analyses::new(Some(&wake)),
            autosave: Autosave::new(folders.autosaves.clone()),
            folders,
            settings,
            work: None,
            errands: Vec::new(),
            folder_listing: Memo::new(Some(Arc::clone(&wake))),
            screenshot: Screenshot::default(),
            ctx: ctx.clone(),
            wake,
            clock_time: None,
            clock_was_held: false,
            keys_are_taken: false,
            frames_until_settled: 2,
        };
        start
            .warning
            .into_iter()
            .for_each(|warning| app.notify(Tone::Failure, warning));
        app
    }

    fn frame(&mut self, ui: &mut Ui) {
        self.collect_work();
        self.take_dropped_files();
        self.shoot();
        // Keys come before the clock, so that Space fires along the aim that is on show.
        let are_taken = self.keys_are_taken;
        self.with_view(|view| views::read_keys(ui.ctx(), view, are_taken));
        self.run_clock();
        self.list_folder();
        theme::select(ui.ctx(), self.forms.preferences.theme);
        self.screenshot.lab_rect = self.with_view(|view| {
            views::workbench(ui, view);
            view.lab_rect
        });
        self.keys_are_taken = self.ctx.text_edit_focused()
            || egui::Popup::is_any_open(&self.ctx)
            || self.forms.dialog.is_some()
            || self.work.is_some();
        self.keep_settings();
        self.keep_work();
        self.schedule_next_frame();
    }

    /// Lets a view look at the state, and then carries out what it asked for.
    fn with_view<T>(&mut self, look: impl FnOnce(&mut View<'_>) -> T) -> T {
        let before = (
            self.forms.preferences,
            self.forms.choices.clone(),
            self.forms.dialog.is_some(),
        );
        let mut view = View::new(
            &self.workbench,
            &self.analyses,
            Some(&self.shell),
            &mut self.forms,
        );
        let result = look(&mut view);
        let requests = view.requests;
        // What was drawn is out of date once anything has changed.
        if !requests.is_empty()
            || before
                != (
                    self.forms.preferences,
                    self.forms.choices.clone(),
                    self.forms.dialog.is_some(),
                )
        {
            self.ctx.request_repaint();
        }
        for request in requests {
            self.carry_out(request);
        }
        if self.forms.lab != self.workbench.lab {
            self.forms.start_over(self.workbench.lab);
            self.shell.reports.clear();
        }
        result
    }

    fn is_running(&self) -> bool {
        self.workbench.is_moving() && self.work.is_none() && self.forms.dialog.is_none()
    }

    fn run_clock(&mut self) {
        let (now, may_be_a_click) = self.ctx.input(|input| {
            (
                input.time,
                input.pointer.any_released() || input.key_pressed(Key::Enter),
            )
        });
        // A click, too, must meet the state on show. The next frame makes up the time.
        self.clock_was_held = may_be_a_click && !self.clock_was_held;
        if let Some(since) = self
            .clock_time
            .filter(|_| !self.clock_was_held && self.is_running())
        {
            self.clock_time = Some(now);
            let events = |workbench: &Workbench| {
                workbench
                    .history()
                    .tree()
                    .count_events_until(workbench.history().step())
            };
            let events_before = events(&self.workbench);
            if let Err(error) = self
                .workbench
                .pass_time(Duration::try_from_secs_f64(now - since).unwrap_or_default())
            {
                self.fail(&error);
            }
            // Once something has happened, the reason for a refusal may no longer hold.
            self.shell.notice.take_if(|notice| {
                notice.tone == Tone::Warning && events(&self.workbench) != events_before
            });
        }
    }

    fn schedule_next_frame(&mut self) {
        let (now, frame_time) = self.ctx.input(|input| (input.time, input.predicted_dt));
        // egui wakes one predicted frame early, which would draw the same tick twice.
        let wake_after = |seconds: f64| {
            self.ctx
                .request_repaint_after_secs(seconds as f32 + frame_time);
        };
        self.clock_time = self.is_running().then(|| self.clock_time.unwrap_or(now));
        if self.clock_time.is_some() {
            wake_after(self.workbench.playback.until_next_tick().as_secs_f64());
        }
        if self.work.is_some() {
            wake_after(0.05);
        }
        let lifetime = |notice: &Notice| if notice.tone == Tone::Done { 8.0 } else { 4.0 };
        match self
            .shell
            .notice
            .as_ref()
            .filter(|notice| notice.tone != Tone::Failure)
            .map(|it| it.since + lifetime(it) - now)
        {
            Some(left) if left > 0.0 => wake_after(left),
            Some(_) => {
                self.shell.notice = None;
                self.ctx.request_repaint();
            }
            None => {}
        }
    }

    fn list_folder(&mut self) {
        let folder = if let Some(Dialog::Path(form)) = &self.forms.dialog {
            Some(form.parts().0.to_owned())
        } else {
            None
        };
        let listing = folder.and_then(|folder| {
            self.folder_listing
                .get(folder, |folder| folders::entries(folder))
        });
        self.shell.folder_entries = listing
            .filter(|answer| answer.is_fresh)
            .map(|answer| answer.value)
            .unwrap_or_default();
    }

    fn keep_work(&mut self) {
        if let Some(wait) = self.autosave.keep_when_due(&self.workbench) {
            self.ctx
                .request_repaint_after(wait + Duration::from_millis(20));
        }
        if let Some(error) = self.autosave.first_failure() {
            self.notify(
                Tone::Failure,
                format!("Autosave is not working, so save by hand. {error}"),
            );
        }
    }

    fn notify(&mut self, tone: Tone, text: String) {
        self.shell.notice = Some(Notice {
            tone,
            text,
            since: self.ctx.time(),
        });
        self.ctx.request_repaint();
    }

    fn fail(&mut self, error: &Error) {
        self.notify(Tone::Failure, error.to_string());
    }
}

impl Drop for App {
    /// Runs however the window ends: by Esc, by its close button, or by a panic.
    fn drop(&mut self) {
        self.abandon_work();
        self.autosave.keep(&self.workbench);
        self.settings.save(&self.folders.settings);
    }
}
