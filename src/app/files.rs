//! Acts on the files that the user names, chooses or drops.

use super::file_dialog::{Answer, FileDialog};
use super::output::Output;
use super::question::{Question, Reply};
use super::{App, tasks};
use crate::export::Format;
use crate::labs::checker::Checker;
use crate::platform::{File, Folder, KnownFile, MayReplace};
use crate::views::labs::CheckInput;
use crate::views::options::Panel;
use crate::views::request::{FilePurpose, Requests};

impl App {
    pub(super) fn checker(&self) -> Option<Box<dyn Checker>> {
        self.ui_state.lab_view().checker(&self.document.workbench)
    }

    pub(super) fn save(&mut self) {
        match self.document.file.clone() {
            Some(KnownFile { file, stamp }) => {
                self.write(Output::Replay, file, MayReplace::Unchanged(stamp));
            }
            None => self.open_file_dialog(FilePurpose::Save),
        }
    }

    fn write(&mut self, output: Output, file: File, may_replace: MayReplace) {
        tasks::write(
            &mut self.jobs,
            &self.document.workbench,
            output,
            file,
            may_replace,
        );
    }

    pub(super) fn ask_before_replacing(&mut self) {
        let Some(conflict) = &self.conflict else {
            return;
        };
        let question = Question {
            title: "Replace it?",
            text: &format!(
                "{}. If you replace it, what it holds now is lost.",
                conflict.obstacle
            ),
            replies: &[
                ("Choose another name", Reply::SaveAs),
                ("Replace", Reply::GoAhead),
                ("Cancel", Reply::Cancel),
            ],
        };
        if let Some(reply) = question.show(&self.ctx)
            && let Some(conflict) = self.conflict.take()
        {
            match reply {
                Reply::GoAhead => self.write(conflict.output, conflict.file, MayReplace::Anything),
                // Only Save writes without a dialog. Any other is still open behind the question.
                Reply::SaveAs if self.file_dialog.is_none() => {
                    self.last_folder = Folder::of(&conflict.file.resolved());
                    self.open_file_dialog(FilePurpose::Save);
                }
                Reply::SaveAs | Reply::Cancel => {}
            }
            self.ctx.request_repaint();
        }
    }

    pub(super) fn open_file_dialog(&mut self, purpose: FilePurpose) {
        self.status.notice = None;
        self.file_dialog = Some(FileDialog::new(purpose, self));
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
            Some(Answer::Browse(wanted)) => {
                tasks::browse(
                    &mut self.jobs,
                    self.chooser.clone(),
                    dialog.folder(),
                    wanted,
                );
            }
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
        let output = match dialog.purpose {
            FilePurpose::Open => return tasks::open(&mut self.jobs, file),
            FilePurpose::Listing => {
                return tasks::open_listing(&mut self.jobs, &self.document.workbench, file);
            }
            FilePurpose::Check => {
                if let Some(checker) = self.checker() {
                    tasks::check_files(&mut self.jobs, checker, vec![file]);
                }
                return;
            }
            FilePurpose::Save => Output::Replay,
            FilePurpose::Export => Output::Export(dialog.export_options().clone()),
            FilePurpose::MarkSheet => Output::MarkSheet(self.ui_state.reports().to_vec()),
        };
        self.write(output, file, MayReplace::Nothing);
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
        if self.jobs.is_busy() || self.is_asking() {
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
}
