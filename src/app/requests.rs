//! Handles the requests from the views, and the results of finished jobs.

use egui::ViewportCommand;

use super::jobs::JobResult;
use super::leaving::Departure;
use super::origin::IncomingWorkbench;
use super::question::{Question, Reply};
use super::{App, notices, recent, tasks};
use crate::labs::LabId;
use crate::platform::fresh_seed;
use crate::sim::Result;
use crate::sim::number::counted;
use crate::views::request::{Request, Requests};
use crate::views::shell::{Screen, Tone};
use crate::workbench::{Command, Opened, SlideCommand, Workbench};

/// An action that the user must confirm, because it may have been an accident.
#[derive(Clone, Copy)]
pub(super) enum Confirmation {
    Close,
    /// The draft of an exercise is not autosaved.
    CloseWithDraft,
    DeleteRecent,
    DiscardProgramDraft,
}

impl App {
    pub(super) fn handle_requests(&mut self, requests: Requests) {
        for request in requests.into_vec() {
            self.handle_request(request);
            // The request may have changed what this frame has already drawn.
            self.ctx.request_repaint();
        }
        self.return_if_student_program_closed();
    }

    fn handle_request(&mut self, request: Request) {
        // A presentation clicker that is out of sync sends Esc first, which asks to close steplab.
        if matches!(request, Request::StartPresenting) {
            self.pending_confirmation
                .take_if(|pending| matches!(pending, Confirmation::Close));
        }
        // The running job, or the reply to a question, may be about to replace the workbench.
        if (self.jobs.is_busy() || self.is_asking()) && !matches!(request, Request::CancelJob) {
            return;
        }
        match request {
            Request::Command(command) => self.execute(command),
            Request::Warn(error) => self.warn(&error),
            Request::DismissNotice => self.status.notice = None,
            Request::ChooseFile(purpose) => self.open_file_dialog(purpose),
            Request::Open(file) => tasks::open(&mut self.jobs, file),
            Request::Save => self.save(),
            Request::ShowPanel(panel) => self.ui_state.choose_panel(panel),
            Request::NewWorkbench { seed } => {
                let seed = seed.unwrap_or_else(fresh_seed);
                self.return_to_own_document();
                let workbench = Workbench::new(seed, self.document.workbench.lab);
                let warning = None;
                self.leave(Departure::Replace(IncomingWorkbench::new(Opened {
                    workbench,
                    warning,
                })));
            }
            Request::OpenLesson(lesson) => tasks::open_lesson(&mut self.jobs, lesson),
            Request::RefreshRecent => {
                let folder = self.document.autosave.folder().clone();
                let current = self.own_document().autosave.file();
                self.jobs.start_in_background(async move |_| {
                    Ok(JobResult::RecentListed(recent::list(&folder, &current)))
                });
            }
            Request::DeleteRecent => self.pending_confirmation = Some(Confirmation::DeleteRecent),
            Request::DiscardProgramDraft => {
                self.pending_confirmation = Some(Confirmation::DiscardProgramDraft);
            }
            Request::CopyLink => self.copy_link(),
            Request::Screenshot(subject) => {
                self.status.notice = None;
                self.screenshots.ask_for(subject);
            }
            Request::CheckText(text) => {
                if let Some(checker) = self.checker() {
                    tasks::check_text(&mut self.jobs, checker, text);
                }
            }
            #[cfg(not(target_arch = "wasm32"))]
            Request::Run(request) if self.status.host.runs_programs() => self.run_program(request),
            #[cfg(not(target_arch = "wasm32"))]
            Request::Mark(request) if self.status.host.runs_programs() => {
                self.handle_mark_request(request);
            }
            #[cfg(not(target_arch = "wasm32"))]
            Request::Exercise(request) if self.status.host.runs_programs() => {
                self.handle_exercise_request(request);
            }
            #[cfg(not(target_arch = "wasm32"))]
            Request::Class(request) => self.handle_class_request(request),
            Request::Run(_) | Request::Mark(_) | Request::Exercise(_) => self.refuse_to_run(),
            Request::CancelJob => self.jobs.cancel_modal(),
            Request::StartPresenting => self.set_presenting(true),
            Request::StopPresenting => self.set_presenting(false),
            #[cfg(not(target_arch = "wasm32"))]
            Request::Close if self.escape.is_pressed_now && self.give_escape_to_program() => {
                self.escape.record_dismissal(&self.ctx);
            }
            #[cfg(not(target_arch = "wasm32"))]
            Request::Close if self.escape.is_pressed_now && self.set_aside.is_some() => {
                self.escape.record_dismissal(&self.ctx);
                self.return_to_class();
            }
            Request::Close
                if self.escape.is_pressed_now && self.ui_state.chosen_screen == Screen::Marking =>
            {
                self.escape.record_dismissal(&self.ctx);
                self.ui_state.chosen_screen = Screen::Home;
            }
            Request::Close
                if self
                    .escape
                    .may_be_accidental(&self.ctx, &self.document.workbench.lecture) =>
            {
                self.pending_confirmation = Some(Confirmation::Close);
            }
            Request::Close => self.leave(Departure::Close),
        }
    }

    pub(super) fn refuse_to_run(&mut self) {
        let text = "running a program takes steplab on the desktop; its replays open here";
        self.notify(Tone::Warning, text.to_owned());
    }

    pub(super) fn set_presenting(&mut self, is_presenting: bool) {
        self.escape.has_presented = true;
        self.ui_state.set_presenting(is_presenting);
        self.file_dialog = None;
        self.ctx
            .send_viewport_cmd(ViewportCommand::Fullscreen(is_presenting));
    }

    pub(super) fn ask_before_losing_draft(&mut self) {
        self.pending_confirmation = Some(Confirmation::CloseWithDraft);
        self.ctx.request_repaint();
    }

    pub(super) fn ask_to_confirm(&mut self) {
        let Some(pending) = self.pending_confirmation else {
            return;
        };
        let question = match pending {
            Confirmation::Close => Question {
                title: "Close steplab?",
                text: "Enter closes it. Esc goes back to your work.",
                replies: &[("Close", Reply::GoAhead), ("Cancel", Reply::Cancel)],
            },
            Confirmation::CloseWithDraft => Question {
                title: "Your exercise is not saved",
                text: "Its draft is in the Check panel of Your code. If you close steplab, it is lost.",
                replies: &[
                    ("Cancel", Reply::Cancel),
                    ("Discard it and close", Reply::GoAhead),
                ],
            },
            Confirmation::DiscardProgramDraft => Question {
                title: "Discard your draft?",
                text: "What you have written since the last run is lost.",
                replies: &[("Cancel", Reply::Cancel), ("Discard it", Reply::GoAhead)],
            },
            Confirmation::DeleteRecent => Question {
                title: "Delete all earlier work?",
                text: "Every autosave in this browser is deleted for good, except that of the \
                       current workbench. Files that you have saved stay.",
                replies: &[("Cancel", Reply::Cancel), ("Delete", Reply::GoAhead)],
            },
        };
        let Some(reply) = question.show(&self.ctx) else {
            return;
        };
        self.pending_confirmation = None;
        self.ctx.request_repaint();
        match (reply, pending) {
            (Reply::GoAhead, Confirmation::Close) => self.leave(Departure::Close),
            (Reply::GoAhead, Confirmation::CloseWithDraft) => {
                self.ui_state.exercise.draft = None;
                self.leave(Departure::Close);
            }
            (Reply::GoAhead, Confirmation::DeleteRecent) => self.delete_recent(),
            (Reply::GoAhead, Confirmation::DiscardProgramDraft) => {
                self.execute(Command::SetProgramDraft(None));
            }
            _ => {}
        }
    }

    fn delete_recent(&mut self) {
        let folder = self.document.autosave.folder().clone();
        let current = self.document.autosave.file();
        self.jobs.start_modal("Deleting", async move |_| {
            recent::delete_all(&folder, &current)?;
            Ok(JobResult::Notice("The earlier work is deleted.".to_owned()))
        });
    }

    fn execute(&mut self, command: Command) {
        notices::dismiss_warning(&mut self.status);
        if self.set_aside.is_some() && matches!(command, Command::Slides(SlideCommand::Insert(..)))
        {
            let text = "a student's program is no part of your workbench, so it cannot be a slide: \
                        to use it, open their file in Your code";
            return self.notify(Tone::Warning, text.to_owned());
        }
        #[cfg(not(target_arch = "wasm32"))]
        self.recording.track_stepping(&command);
        let workbench = &mut self.document.workbench;
        let step = workbench.history_of(LabId::Program).step();
        let adds_program = matches!(command, Command::Add(LabId::Program, _));
        if workbench.is_costly(&command) {
            tasks::run_script(&mut self.jobs, workbench, command);
        } else if let Err(error) = workbench.execute(command) {
            self.notify(Tone::Warning, error.to_string());
        }
        let workbench = &self.document.workbench;
        if adds_program || workbench.history_of(LabId::Program).step() != step {
            self.ui_state.show_program();
        }
        self.ui_state.follow(workbench);
    }

    /// A draft in the editor hides the script that has just been opened, so tell the user.
    fn notify_if_draft_hides_script(&mut self) {
        let workbench = &self.document.workbench;
        if let Some(code) = workbench.history().lab().code()
            && workbench.scripts.draft().is_some()
        {
            let text = format!(
                "Opened {}. Your own script is still in the editor: run it or close it.",
                code.program_name()
            );
            self.notify(Tone::Done, text);
        }
    }

    pub(super) fn handle_job_results(&mut self) {
        if let Some(result) = self.jobs.take_modal_result() {
            if !matches!(result, Err(_) | Ok(JobResult::Conflict(_))) {
                self.file_dialog = None;
                // What went wrong before has now been done, or given up for something else.
                if self.own_document().autosave.failure().is_none() {
                    self.status.notice.take_if(|it| it.tone == Tone::Failure);
                }
            }
            self.handle_result(result);
        }
        for result in self.jobs.take_background_results() {
            self.handle_result(result);
        }
    }

    fn notify_file_written(&mut self, name: &str) {
        let verb = if self.status.host.has_folders() {
            "Saved"
        } else {
            "Downloaded"
        };
        self.notify(Tone::Done, format!("{verb} {name}"));
    }

    fn handle_result(&mut self, result: Result<JobResult>) {
        self.ctx.request_repaint();
        match result {
            Err(error) => self.fail(&error),
            Ok(JobResult::Opened(incoming)) => self.leave(Departure::Replace(incoming)),
            Ok(JobResult::Changed(workbench)) => {
                self.ui_state.follow(&workbench);
                self.document.workbench = *workbench;
            }
            Ok(JobResult::ScriptOpened(workbench)) => {
                self.handle_result(Ok(JobResult::Changed(workbench)));
                self.ui_state.chosen_screen = Screen::Lab;
                self.notify_if_draft_hides_script();
            }
            #[cfg(not(target_arch = "wasm32"))]
            Ok(JobResult::RecordedForClass { addition, seed }) => {
                self.set_own_document_aside(seed);
                self.ui_state.chosen_screen = Screen::Lab;
                self.handle_recording(addition, super::source_origin::SourceOrigin::Earlier);
            }
            #[cfg(not(target_arch = "wasm32"))]
            Ok(JobResult::Recorded { addition, origin }) => {
                self.handle_recording(addition, origin);
            }
            #[cfg(not(target_arch = "wasm32"))]
            Ok(JobResult::Marked(target, marks, names)) => {
                self.handle_own_marks(&target, *marks, names);
            }
            #[cfg(not(target_arch = "wasm32"))]
            Ok(JobResult::Class(result)) => self.handle_class_result(*result),
            #[cfg(not(target_arch = "wasm32"))]
            Ok(JobResult::Prepared(file)) => self.ask_where_to_save(file),
            #[cfg(not(target_arch = "wasm32"))]
            Ok(JobResult::ExerciseRead(read)) => self.handle_read_exercise(*read),
            #[cfg(not(target_arch = "wasm32"))]
            Ok(JobResult::Authored(authored)) => self.handle_authored(*authored),
            Ok(JobResult::Saved(saved)) => {
                self.notify_file_written(&format!(
                    "{}. {}",
                    saved.file.file, saved.contents_sentence
                ));
                self.document.handle_saved(saved);
            }
            Ok(JobResult::SourceSaved(file, source)) => {
                self.notify_file_written(&format!(
                    "{file}, with {}",
                    counted(source.text.lines().count(), "line")
                ));
                #[cfg(not(target_arch = "wasm32"))]
                self.handle_saved_source(&file, source);
            }
            Ok(JobResult::Conflict(conflict)) => self.conflict = Some(*conflict),
            Ok(JobResult::Written(name)) => self.notify_file_written(&name),
            Ok(JobResult::Notice(text)) => self.notify(Tone::Done, text),
            Ok(JobResult::Chosen(purpose, files)) => self.read_files(purpose, files),
            Ok(JobResult::Checked(rows)) => {
                self.ui_state.check.show_outputs(rows);
                self.ui_state.open_check_panel();
            }
            Ok(JobResult::RecentListed(recent)) => self.status.recent = recent,
            Ok(JobResult::Browsed(file)) => match (&mut self.file_dialog, file) {
                (Some(dialog), Some(file)) => dialog.set_file(file),
                // A system with no chooser answers exactly as if the user had cancelled.
                (Some(_), None) => {
                    let text = "Nothing was chosen. If no chooser appeared, use the list above.";
                    self.notify(Tone::Warning, text.to_owned());
                }
                (None, _) => {}
            },
        }
    }
}
