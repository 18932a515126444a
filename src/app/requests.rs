//! Carries out the views' requests, and takes in the jobs' results.

use egui::ViewportCommand;

use super::file_dialog::{Answer, FileDialog};
use super::jobs::JobResult;
use super::{App, notices, recent, tasks};
use crate::export::Format;
use crate::labs::checker::Checker;
use crate::platform::{File, Folder, fresh_seed};
use crate::sim::Result;
use crate::views::labs::CheckInput;
use crate::views::options::Panel;
use crate::views::request::{FilePurpose, Request, Requests};
use crate::views::shell::{PanelOptions, Tone};
use crate::workbench::{Command, Opened, Workbench};

impl App {
    pub(super) fn carry_out_all(&mut self, requests: Requests) {
        for request in requests.into_vec() {
            self.carry_out(request);
            // What was drawn is out of date now.
            self.ctx.request_repaint();
        }
    }

    fn carry_out(&mut self, request: Request) {
        // The job in hand may be about to replace the workbench.
        if self.jobs.is_busy() && !matches!(request, Request::CancelJob) {
            return;
        }
        match request {
            Request::Command(command) => self.execute(command),
            Request::Warn(error) => self.notify(Tone::Warning, error.to_string()),
            Request::DismissNotice => self.status.notice = None,
            Request::ChooseFile(purpose) => self.open_file_dialog(purpose),
            Request::Open(file) => tasks::open(&mut self.jobs, file),
            Request::Save => match self.document.file.clone() {
                Some(file) => tasks::save(&mut self.jobs, &self.document.workbench, file),
                None => self.open_file_dialog(FilePurpose::Save),
            },
            Request::NewWorkbench { seed } => {
                let seed = seed.unwrap_or_else(fresh_seed);
                let workbench = Workbench::new(seed, self.document.workbench.lab);
                self.replace_workbench(
                    Opened {
                        workbench,
                        warning: None,
                    },
                    None,
                    None,
                );
            }
            Request::OpenLesson(lesson) => tasks::open_lesson(&mut self.jobs, lesson),
            Request::RefreshRecent => {
                let folder = self.document.autosave.folder().clone();
                let own = self.document.autosave.file().clone();
                self.jobs.start_in_background(async move |_| {
                    Ok(JobResult::Listed(recent::list(&folder, &own)))
                });
            }
            Request::Screenshot(subject) => {
                self.status.notice = None;
                self.screenshots.ask_for(subject);
            }
            Request::CheckText(text) => {
                if let Some(checker) = self.checker() {
                    tasks::check_text(&mut self.jobs, checker, text);
                }
            }
            Request::CancelJob => self.jobs.cancel_modal(),
            Request::TogglePresenting => {
                self.ui_state.toggle_presenting();
                self.settings
                    .change_presenting(&self.ctx, self.ui_state.is_presenting());
            }
            Request::Close => self.ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    fn execute(&mut self, command: Command) {
        notices::dismiss_warning(&mut self.status);
        let workbench = &mut self.document.workbench;
        if workbench.is_costly(&command) {
            tasks::run_script(&mut self.jobs, workbench, command);
        } else if let Err(error) = workbench.execute(command) {
            self.notify(Tone::Warning, error.to_string());
        }
        self.ui_state.follow_lab(self.document.workbench.lab);
    }

    fn checker(&self) -> Option<Box<dyn Checker>> {
        self.ui_state.lab_view().checker(&self.document.workbench)
    }

    fn open_file_dialog(&mut self, purpose: FilePurpose) {
        self.status.notice = None;
        let workbench = &self.document.workbench;
        self.file_dialog = Some(FileDialog::new(
            purpose,
            &self.last_folder,
            workbench,
            &self.ui_state,
        ));
    }

    pub(super) fn show_file_dialog(&mut self) {
        let Some(dialog) = &mut self.file_dialog else {
            return;
        };
        let mut requests = Requests::default();
        let answer = dialog.show(&self.ctx, &self.jobs.runner, &self.status, &mut requests);
        match answer {
            None => {}
            Some(Answer::Closed) => self.file_dialog = None,
            Some(_) if self.jobs.is_busy() => {}
            Some(Answer::Browse) => dialog.browse(&mut self.jobs),
            Some(Answer::CopyPicture) => {
                let figure = dialog.export_options().figure.clone();
                tasks::draw_for_clipboard(&mut self.jobs, &self.document.workbench, figure);
            }
            Some(Answer::Chosen(file)) => self.use_chosen_file(file),
        }
        self.carry_out_all(requests);
    }

    /// The dialog stays open until the job has succeeded, so that a bad name can be mended.
    fn use_chosen_file(&mut self, file: File) {
        let Some(dialog) = &self.file_dialog else {
            return;
        };
        self.last_folder = Folder::of(&file);
        let checker = self.checker();
        let jobs = &mut self.jobs;
        let workbench = &self.document.workbench;
        match dialog.purpose {
            FilePurpose::Open => tasks::open(jobs, file),
            FilePurpose::Save => tasks::save(jobs, workbench, file),
            FilePurpose::Export => {
                tasks::export(jobs, workbench, dialog.export_options().clone(), file);
            }
            FilePurpose::Listing => tasks::open_listing(jobs, workbench, file),
            FilePurpose::Check => {
                if let Some(checker) = checker {
                    tasks::check_files(jobs, checker, vec![file]);
                }
            }
            FilePurpose::MarkSheet => {
                tasks::save_mark_sheet(jobs, self.ui_state.reports().to_vec(), file);
            }
        }
    }

    /// A replay or picture is opened, a script is run, and other files are a program's output.
    pub(super) fn take_dropped_files(&mut self) {
        let files: Vec<_> = self.ctx.input(|input| {
            input
                .raw
                .dropped_files
                .iter()
                .map(|file| File::new(file.path()))
                .collect()
        });
        let Some(first) = files.first().cloned() else {
            return;
        };
        if self.jobs.is_busy() {
            return;
        }
        let workbench = &self.document.workbench;
        let panel = self.ui_state.panel();
        let is_scene =
            first.has_extension("steplab") || Format::of(&first).is_ok_and(Format::is_picture);
        let is_trace = panel == Panel::Debug && workbench.history().lab().code().is_some();
        // One line is seldom kept in a file, so a drop is taken for one only in the Check panel.
        let is_output = panel == Panel::Check
            || self.ui_state.lab_view().check_input() == Some(CheckInput::ManyLines);

        if is_scene {
            tasks::open(&mut self.jobs, first);
        } else if is_trace || first.has_extension(tasks::SCRIPT_EXTENSION) {
            tasks::open_listing(&mut self.jobs, workbench, first);
        } else if is_output && let Some(checker) = self.checker() {
            tasks::check_files(&mut self.jobs, checker, files);
        } else {
            tasks::open(&mut self.jobs, first);
        }
    }

    pub(super) fn take_in_results(&mut self) {
        if let Some(result) = self.jobs.take_modal_result() {
            if result.is_ok() {
                self.file_dialog = None;
            }
            self.take_in(result);
        }
        for result in self.jobs.take_background_results() {
            self.take_in(result);
        }
    }

    fn take_in(&mut self, result: Result<JobResult>) {
        self.ctx.request_repaint();
        match result {
            Err(error) => self.fail(&error),
            Ok(JobResult::Opened {
                opened,
                file,
                panels,
            }) => {
                self.replace_workbench(*opened, file, panels);
            }
            Ok(JobResult::Changed(workbench)) => {
                self.ui_state.follow_lab(workbench.lab);
                self.document.workbench = *workbench;
            }
            Ok(JobResult::Saved(file)) => {
                self.notify(Tone::Done, format!("Saved {file}"));
                self.document.file = Some(file);
            }
            Ok(JobResult::Written(what)) => self.notify(Tone::Done, format!("Saved {what}")),
            Ok(JobResult::Drawn(image)) => {
                self.ctx.copy_image(image);
                self.notify(Tone::Done, "The picture is on the clipboard.".to_owned());
            }
            Ok(JobResult::Checked(reports)) => self.ui_state.show_reports(reports),
            Ok(JobResult::Listed(recent)) => self.status.recent = recent,
            Ok(JobResult::Browsed(file)) => match (&mut self.file_dialog, file) {
                (Some(dialog), Some(file)) => dialog.set_file(&file),
                // A system with no chooser answers exactly as if the user had cancelled.
                (Some(_), None) => {
                    let text = "Nothing was chosen. If no chooser appeared, use the list above.";
                    self.notify(Tone::Warning, text.to_owned());
                }
                (None, _) => {}
            },
        }
    }

    fn replace_workbench(
        &mut self,
        opened: Opened,
        file: Option<File>,
        panels: Option<PanelOptions>,
    ) {
        self.document.replace(opened.workbench, file);
        let workbench = &self.document.workbench;
        self.ui_state.start_over(workbench.lab);
        if let Some(bookmark) = workbench.history().bookmark_here() {
            self.ui_state.follow_bookmark(bookmark);
        }
        self.status.notice = None;
        if let Some(panels) = panels {
            self.show_panels(&panels);
        }
        if let Some(warning) = opened.warning {
            self.notify(Tone::Failure, warning);
        }
    }
}
