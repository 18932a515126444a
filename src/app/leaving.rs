//! Closes or replaces the workbench, but only once its work is saved or the user discards it.

use std::time::Duration;

use egui::ViewportCommand;

use super::App;
use super::baseline::Baseline;
use super::document::Document;
use super::origin::IncomingWorkbench;
use super::question::{Question, Reply};
use crate::platform::Instant;
use crate::views::request::FilePurpose;
use crate::views::shell::Tone;
use crate::views::widgets::has_uncommitted_text;
use crate::workbench::Opened;

/// If the autosave takes longer than this, the user is asked what to do, as if it had failed.
const AUTOSAVE_TIMEOUT: Duration = Duration::from_secs(3);
const AUTOSAVE_FAILS: &str = "Autosave is not working, so save by hand.";

pub(super) enum Departure {
    Close,
    Replace(Box<IncomingWorkbench>),
}

/// A departure that is waiting for the autosave.
pub(super) struct PendingDeparture {
    departure: Departure,
    since: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CloseMode {
    Normal,
    DiscardWork,
}

impl App {
    pub(super) fn leave(&mut self, departure: Departure) {
        if matches!(departure, Departure::Close) && self.ui_state.exercise.has_edited_draft() {
            return self.ask_before_losing_draft();
        }
        self.return_to_own_document();
        if self.document.has_unsaved_work() {
            self.document.autosave.force_write();
            let since = Instant::now();
            self.leaving = Some(PendingDeparture { departure, since });
        } else {
            self.depart(departure, CloseMode::Normal);
        }
    }

    /// Autosaves, and completes a pending departure. Also called while the window is hidden.
    pub(super) fn keep_work_safe(&mut self) {
        self.handle_close_button();
        self.autosave();
        let Some(leaving) = &self.leaving else { return };
        if let Some(wait) = AUTOSAVE_TIMEOUT.checked_sub(leaving.since.elapsed()) {
            self.ctx.request_repaint_after(wait);
        }
        if self.document.is_safe()
            && let Some(leaving) = self.leaving.take()
        {
            self.depart(leaving.departure, CloseMode::Normal);
        }
    }

    /// Closes without waiting for the autosave, as a signal requires.
    pub(super) fn close_at_once(&mut self) {
        if self.closing.is_none() {
            self.depart(Departure::Close, CloseMode::Normal);
        }
    }

    fn handle_close_button(&mut self) {
        if self.closing.is_some() || !self.ctx.input(|input| input.viewport().close_requested()) {
            return;
        }
        if has_uncommitted_text(&self.ctx) {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.closes_after_frame = true;
        } else if self.own_document().has_unsaved_work()
            || self.ui_state.exercise.has_edited_draft()
        {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(Departure::Close);
        }
    }

    fn autosave(&mut self) {
        let document = self.set_aside.as_mut().unwrap_or(&mut self.document);
        let was_failing = document.autosave.failure().is_some();
        if let Some(wait) = document.autosave_when_due(&self.jobs.runner) {
            self.ctx
                .request_repaint_after(wait + Duration::from_millis(20));
        }
        match document.autosave.failure().cloned() {
            Some(error) if !was_failing => {
                self.notify(Tone::Failure, format!("{AUTOSAVE_FAILS} {error}"));
            }
            Some(_) => {}
            None => {
                let notice = &mut self.status.notice;
                notice.take_if(|notice| notice.text.starts_with(AUTOSAVE_FAILS));
            }
        }
    }

    /// Shows the question only once the autosave has failed or timed out.
    pub(super) fn ask_before_discarding(&mut self) {
        let Some(leaving) = &self.leaving else { return };
        let cause = match self.document.autosave.failure() {
            Some(error) => format!("Autosave is not working: {error}."),
            None if leaving.since.elapsed() >= AUTOSAVE_TIMEOUT => {
                "Autosave has not finished.".to_owned()
            }
            None => return,
        };
        let discard = match leaving.departure {
            Departure::Close => "Discard it and close",
            Departure::Replace(_) => "Discard it and go on",
        };
        let question = Question {
            title: "Your work is not saved",
            text: &format!("{cause}\n\nsteplab keeps trying, and goes on as soon as it succeeds."),
            replies: &[
                ("Save as…", Reply::SaveAs),
                (discard, Reply::GoAhead),
                ("Cancel", Reply::Cancel),
            ],
        };
        if let Some(reply) = question.show(&self.ctx)
            && let Some(leaving) = self.leaving.take()
        {
            match reply {
                Reply::GoAhead => self.depart(leaving.departure, CloseMode::DiscardWork),
                Reply::SaveAs => self.open_file_dialog(FilePurpose::Save),
                Reply::Otherwise | Reply::Cancel => {}
            }
            self.ctx.request_repaint();
        }
    }

    fn depart(&mut self, departure: Departure, closing: CloseMode) {
        self.ctx.request_repaint();
        let Departure::Replace(incoming) = departure else {
            self.closing = Some(closing);
            self.ctx.send_viewport_cmd(ViewportCommand::Close);
            return;
        };
        let IncomingWorkbench {
            opened,
            origin,
            panels,
        } = *incoming;
        let Opened { workbench, warning } = opened;
        self.ui_state.reset_for(&workbench);
        self.forget_thumbnails();
        let baseline = Baseline::of(&workbench);
        let autosaves = self.document.autosave.folder().clone();
        self.document = Document::new(workbench, origin, baseline, autosaves);
        self.file_dialog = None;
        self.status.notice = None;
        if let Some(panels) = panels {
            self.show_panels(&panels);
        }
        if let Some(warning) = warning {
            self.notify(Tone::Failure, warning);
        }
    }
}
