//! The window: a document, its jobs and a frame clock. It carries out what the views ask for.

mod autosave;
mod baseline;
#[cfg(not(target_arch = "wasm32"))]
mod class_result;
mod document;
mod escape;
#[cfg(not(target_arch = "wasm32"))]
mod exercise_file;
mod file_dialog;
mod files;
mod frame_clock;
mod jobs;
mod leaving;
mod links;
mod notices;
mod origin;
mod output;
#[cfg(target_arch = "wasm32")]
mod page;
mod question;
mod recent;
#[cfg(not(target_arch = "wasm32"))]
mod recording;
mod requests;
#[cfg(not(target_arch = "wasm32"))]
mod screen;
mod screenshot;
mod set_aside;
mod settings;
mod source_file;
#[cfg(not(target_arch = "wasm32"))]
mod source_origin;
mod tasks;
#[cfg(test)]
mod tests;
mod thumbnails;
#[cfg(not(target_arch = "wasm32"))]
mod window;

use egui::{Context, Ui};

use self::baseline::Baseline;
use self::document::Document;
use self::escape::Escape;
use self::file_dialog::{ExportChoices, FileDialog};
use self::frame_clock::{FrameClock, wake_after};
use self::jobs::Jobs;
use self::leaving::{CloseMode, Departure, PendingDeparture};
pub(crate) use self::origin::Origin;
use self::output::Conflict;
#[cfg(target_arch = "wasm32")]
pub(crate) use self::page::open;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::recording::RecordingController;
use self::requests::Confirmation;
use self::screenshot::Screenshots;
use self::settings::{Settings, SettingsStore};
use self::thumbnails::ThumbnailRenderer;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::window::open;
use crate::platform::{Chooser, File, Folder, Host, UserPaths};
use crate::sim::Error;
use crate::views::shell::{
    self, KeyPress, PanelOptions, Screen, Tone, UiState, ViewContext, WindowStatus,
};
use crate::views::widgets::{CommitFirst, commit_typed_text, theme};
use crate::workbench::Opened;

pub(crate) struct Start {
    pub opened: Opened,
    pub origin: Origin,
    /// Whether the workbench contains work that is not in its file, if it has a file.
    pub has_unsaved_changes: bool,
    pub panels: PanelOptions,
    /// Set if the user did not name anything to open.
    pub starts_on_home_screen: bool,
    #[cfg(not(target_arch = "wasm32"))]
    pub recording: RecordingController,
}

struct App {
    document: Document,
    /// The user's own document, while `document` shows a student's program.
    set_aside: Option<Document>,
    jobs: Jobs,
    clock: FrameClock,
    ui_state: UiState,
    status: WindowStatus,
    file_dialog: Option<FileDialog>,
    last_export: Option<ExportChoices>,
    /// The folder that the next file dialog starts in.
    last_folder: Folder,
    /// The folder that relative paths start from.
    working_folder: Folder,
    chooser: Chooser,
    blank_page: File,
    marks_folder: Folder,
    conflict: Option<Conflict>,
    escape: Escape,
    pending_confirmation: Option<Confirmation>,
    leaving: Option<PendingDeparture>,
    closing: Option<CloseMode>,
    /// Set if the close button was pressed while a text field had uncommitted text.
    closes_after_frame: bool,
    screenshots: Screenshots,
    settings: SettingsStore,
    thumbnail_renderer: ThumbnailRenderer,
    #[cfg(not(target_arch = "wasm32"))]
    recording: RecordingController,
    /// Whether a text field, a menu or a dialog had the keyboard in the last frame.
    is_keyboard_taken: bool,
    ctx: Context,
}

impl App {
    fn new(ctx: &Context, start: Start, host: Host, paths: UserPaths, settings: Settings) -> Self {
        theme::install(ctx);
        ctx.add_plugin(CommitFirst::default());
        theme::select(ctx, settings.preferences.theme);
        ctx.set_zoom_factor(settings.zoom.0);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let Opened { workbench, warning } = start.opened;
        let baseline = if start.has_unsaved_changes {
            Baseline::default()
        } else {
            Baseline::of(&workbench)
        };
        let mut ui_state = UiState::new(settings.preferences, workbench.lab);
        ui_state.zoom = settings.zoom;
        ui_state.follows_system_theme = settings.follows_system_theme;
        ui_state.course_page.clone_from(&settings.course_page);
        let mut app = Self {
            ui_state,
            document: Document::new(workbench, start.origin, baseline, paths.autosaves),
            set_aside: None,
            jobs: Jobs::new(ctx),
            clock: FrameClock::default(),
            status: WindowStatus {
                host,
                ..WindowStatus::default()
            },
            file_dialog: None,
            last_export: None,
            last_folder: paths.start.clone(),
            working_folder: paths.start,
            chooser: Chooser::System,
            blank_page: paths.blank_page,
            marks_folder: paths.marks,
            conflict: None,
            escape: Escape::default(),
            pending_confirmation: None,
            leaving: None,
            closing: None,
            closes_after_frame: false,
            screenshots: Screenshots::new(paths.screenshots),
            settings: SettingsStore::new(settings, paths.settings, host),
            thumbnail_renderer: ThumbnailRenderer::default(),
            #[cfg(not(target_arch = "wasm32"))]
            recording: start.recording,
            is_keyboard_taken: false,
            ctx: ctx.clone(),
        };
        app.show_panels(&start.panels);
        if start.starts_on_home_screen {
            app.ui_state.chosen_screen = Screen::Home;
        }
        if let Some(warning) = warning {
            app.notify(Tone::Failure, warning);
        }
        app
    }

    fn frame(&mut self, ui: &mut Ui) {
        self.handle_job_results();
        if self.ui_state.follows_system_theme {
            self.ui_state.preferences.theme = theme::of_system(&self.ctx);
            theme::select(&self.ctx, self.ui_state.preferences.theme);
        }
        // A browser keeps these keys for its own zoom.
        if self.status.host.has_window() {
            shell::take_zoom_keys(&self.ctx, &mut self.ui_state.zoom);
        }
        self.take_pasted_link();
        self.screenshots
            .update(&self.ctx, self.document.workbench.lab, &mut self.jobs);
        // Handle keys before advancing the clock, so that Space fires at the angle the user sees.
        let mut presses = self.take_keys();
        // If a text field is active, commit its text first, so that Ctrl+S saves that text too.
        if !self.is_keyboard_taken {
            self.press(std::mem::take(&mut presses));
        } else if !presses.is_empty() {
            commit_typed_text(&self.ctx);
        }
        self.run_clock();
        #[cfg(not(target_arch = "wasm32"))]
        self.update_program();
        #[cfg(not(target_arch = "wasm32"))]
        self.update_class();
        self.draw(ui);
        self.press(presses);
        #[cfg(not(target_arch = "wasm32"))]
        self.take_dropped_files();

        self.jobs.runner.stop_unwanted_jobs();
        self.settings
            .follow(&self.ctx, &self.ui_state, &self.document.workbench);
        if std::mem::take(&mut self.closes_after_frame) {
            self.leave(Departure::Close);
        }
        self.keep_work_safe();
        self.schedule_next_frame();
    }

    fn take_keys(&mut self) -> Vec<KeyPress> {
        let ctx = self.ctx.clone();
        let is_taken = self.is_keyboard_taken || self.jobs.is_busy();
        self.escape
            .watch(&ctx, is_taken || self.ui_state.is_presenting);
        self.with_view(|view| shell::take_key_presses(&ctx, view, is_taken))
    }

    fn press(&mut self, presses: Vec<KeyPress>) {
        for press in presses {
            self.with_view(|view| press.carry_out(view));
        }
    }

    fn run_clock(&mut self) {
        let Some(elapsed) = self.clock.time_to_pass(&self.ctx, self.is_running()) else {
            return;
        };
        let events_before = self.document.events_so_far();
        if let Err(error) = self.document.workbench.pass_time(elapsed) {
            self.fail(&error);
        }
        // After a new event, a warning about a refused move may be out of date.
        if self.document.events_so_far() != events_before {
            notices::dismiss_warning(&mut self.status);
        }
    }

    fn draw(&mut self, ui: &mut Ui) {
        self.status.job = self.jobs.status();
        self.status.has_dialog = self.file_dialog.is_some() || self.is_asking();
        let had_dialog = self.status.has_dialog;
        let (lab_rect, thumbnails) = self.with_view(|view| {
            shell::show(ui, view);
            (view.lab_rect, std::mem::take(&mut view.thumbnails))
        });
        self.screenshots.lab_rect = lab_rect;
        self.render_thumbnails(&thumbnails);
        if had_dialog {
            self.show_top_dialog();
        }
        self.is_keyboard_taken = self.ctx.text_edit_focused()
            || egui::Popup::is_any_open(&self.ctx)
            || self.has_dialog()
            || self.status.job.is_some();
    }

    fn show_top_dialog(&mut self) {
        if self.leaving.is_some() {
            self.ask_before_discarding();
        } else if self.pending_confirmation.is_some() {
            self.ask_to_confirm();
        } else if self.conflict.is_some() {
            self.ask_before_replacing();
        } else if self.is_asking() {
            #[cfg(not(target_arch = "wasm32"))]
            self.ask_before_running();
        } else if self.status.job.is_none() {
            self.show_file_dialog();
        }
    }

    /// Calls `callback` with a view context, then carries out the requests that it made.
    fn with_view<T>(&mut self, callback: impl FnOnce(&mut ViewContext<'_>) -> T) -> T {
        let workbench = &self.document.workbench;
        self.ui_state.follow(workbench);
        let runner = &self.jobs.runner;
        let mut view = ViewContext::new(workbench, &mut self.ui_state, runner, Some(&self.status));
        let result = callback(&mut view);
        let requests = view.requests;
        self.handle_requests(requests);
        result
    }

    /// Asks for another frame only if something will change.
    fn schedule_next_frame(&mut self) {
        let next_tick = self.document.workbench.playback.until_next_tick();
        self.clock
            .schedule(&self.ctx, self.is_running().then_some(next_tick));
        if self.jobs.is_busy() {
            wake_after(&self.ctx, jobs::PROGRESS_INTERVAL);
        }
        notices::expire(&mut self.status, &self.ctx);
    }

    fn background(&self) -> [f32; 4] {
        let palette = theme::Palette::of(self.ui_state.preferences.theme);
        palette.background.to_normalized_gamma_f32()
    }

    fn has_dialog(&self) -> bool {
        self.ui_state.has_dialog() || self.file_dialog.is_some() || self.is_asking()
    }

    /// Whether a question is open, or about to be.
    fn is_asking(&self) -> bool {
        #[cfg(not(target_arch = "wasm32"))]
        if self.recording.is_asking() {
            return true;
        }
        self.conflict.is_some() || self.pending_confirmation.is_some() || self.leaving.is_some()
    }

    fn is_running(&self) -> bool {
        #[cfg(not(target_arch = "wasm32"))]
        if self.recording.is_recording_frames() {
            return false;
        }
        self.document.workbench.needs_time()
            && self.ui_state.shows_lab(&self.document.workbench)
            && self.closing.is_none()
            && !self.jobs.is_busy()
            && !self.has_dialog()
    }

    fn show_panels(&mut self, panels: &PanelOptions) {
        if let Err(error) = self.ui_state.set_panel_options(panels) {
            self.fail(&error);
        }
    }

    fn notify(&mut self, tone: Tone, text: String) {
        notices::post(&mut self.status, &self.ctx, tone, text);
    }

    fn warn(&mut self, error: &Error) {
        self.notify(Tone::Warning, error.to_string());
    }

    fn fail(&mut self, error: &Error) {
        self.notify(Tone::Failure, error.to_string());
    }
}

impl Drop for App {
    /// Runs however the window ends: by Esc, by its close button, by a signal or by a panic.
    fn drop(&mut self) {
        self.screenshots.write_if_taken(&mut self.jobs);
        self.return_to_own_document();
        if self.closing != Some(CloseMode::DiscardWork) {
            self.document.autosave_before_exit(&self.jobs.runner);
        }
        #[cfg(not(target_arch = "wasm32"))]
        self.write_out_decisions();
        self.jobs.finish_before_exit();
        #[cfg(not(target_arch = "wasm32"))]
        self.stop_recording();
        // Settings are not worth an interruption now.
        _ = self.settings.save();
    }
}
