//! Acts on the files that the user names, chooses or drops.

use std::sync::Arc;

use super::file_dialog::{Answer, FileDialog};
use super::origin::Origin;
use super::output::Output;
use super::question::{Question, Reply};
use super::source_file::SourceToSave;
use super::{App, tasks};
use crate::export::page;
use crate::grading::output::checker::Checker;
use crate::labs::LabId;
use crate::platform::{File, FileKind, Folder, KnownFile, MayReplace};
use crate::trace::Sources;
use crate::views::labs::CheckInput;
use crate::views::options::Panel;
use crate::views::request::{FilePurpose, Requests};
use crate::views::shell::Screen;

fn is_source(file: &File) -> bool {
    file.extension().and_then(Sources::language_of).is_some()
}

/// Whether the folder contains source files or students' folders, rather than output files.
fn holds_sources(name: &File) -> bool {
    let entries = Folder::named(name.clone()).entries();
    entries
        .iter()
        .any(|entry| entry.ends_with(['/', '\\']) || is_source(&File::new(entry)))
}

/// A folder of `.in` files that also holds source code could be a student's, so it does not count.
fn is_exercise(name: &File) -> bool {
    let entries = Folder::named(name.clone()).entries();
    let has = |test: fn(&File) -> bool| entries.iter().any(|it| test(&File::new(it)));
    name.has_extension("toml")
        || FileKind::by_name(name) == Some(FileKind::Exercise)
        || has(|it| it.name() == "exercise.toml")
        || (has(|it| it.has_extension("in")) && !has(is_source))
}

fn is_gradebook(name: &File) -> bool {
    Folder::named(name.clone())
        .inner(".steplab")
        .file("gradebook.json")
        .exists()
}

impl App {
    pub(super) fn checker(&self) -> Option<Box<dyn Checker>> {
        self.ui_state.lab_view().checker(&self.document.workbench)
    }

    pub(super) fn save(&mut self) {
        let is_in_lab = self.ui_state.screen(&self.document.workbench) == Screen::Lab;
        if is_in_lab
            && self.ui_state.shows_exercises()
            && self.ui_state.exercise.shown_draft().is_some()
        {
            return self.open_file_dialog(FilePurpose::SaveExercise);
        }
        #[cfg(not(target_arch = "wasm32"))]
        if is_in_lab && self.means_to_save_source() {
            return self.save_source();
        }
        match self.document.file.clone() {
            Some(KnownFile { file, content_hash }) => {
                let output = Output::Replay(self.document.save_options());
                self.write(output, file, MayReplace::Unchanged(content_hash));
            }
            None => self.open_file_dialog(FilePurpose::Save),
        }
    }

    pub(super) fn write(&mut self, output: Output, file: File, may_replace: MayReplace) {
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
                // Only Save writes without a dialog. Other dialogs are still open at this point.
                Reply::SaveAs if self.file_dialog.is_none() => {
                    self.last_folder = Folder::of(&conflict.file.resolved());
                    match conflict.output {
                        Output::Source(source) => self.ask_where_to_save_source(source),
                        _ => self.open_file_dialog(FilePurpose::Save),
                    }
                }
                Reply::SaveAs | Reply::Otherwise | Reply::Cancel => {}
            }
            self.ctx.request_repaint();
        }
    }

    pub(super) fn open_file_dialog(&mut self, purpose: FilePurpose) {
        self.status.notice = None;
        if purpose == FilePurpose::Page
            && let Err(error) = page::check_blank(&self.blank_page)
        {
            return self.fail(&error);
        }
        #[cfg(not(target_arch = "wasm32"))]
        if purpose == FilePurpose::Source
            && let Some(folder) = self.recording.folder()
        {
            self.last_folder = folder;
        }
        if purpose.is_to_read() && !self.status.host.has_folders() {
            let start = self.last_folder.clone();
            tasks::choose_files(&mut self.jobs, self.chooser.clone(), start, purpose);
        } else {
            self.file_dialog = Some(FileDialog::new(purpose, self));
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn ask_where_to_save(&mut self, file: super::output::PreparedFile) {
        self.status.notice = None;
        self.file_dialog = Some(FileDialog::to_save(file, self));
    }

    pub(super) fn ask_where_to_save_source(&mut self, source: SourceToSave) {
        self.status.notice = None;
        self.file_dialog = Some(FileDialog::to_save_source(source, self));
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
            Some(Answer::Browse(request)) => {
                tasks::browse(
                    &mut self.jobs,
                    self.chooser.clone(),
                    dialog.folder(),
                    request,
                );
            }
            Some(Answer::CopyPicture) => {
                self.last_export = Some(dialog.export_choices());
                let figure = dialog.export_options().figure.clone();
                tasks::draw_for_clipboard(
                    &mut self.jobs,
                    &self.ctx,
                    &self.document.workbench,
                    figure,
                );
            }
            Some(Answer::Link(link)) => tasks::open_link(&mut self.jobs, link, Origin::Unsaved),
            Some(Answer::Chosen(file)) => self.use_chosen_file(file),
        }
        self.handle_requests(requests);
    }

    /// The dialog stays open until the job succeeds, so that the user can fix a bad file name.
    fn use_chosen_file(&mut self, file: File) {
        let Some(dialog) = &self.file_dialog else {
            return;
        };
        if self.status.host.has_folders() {
            self.last_folder = Folder::of(&file);
        }
        let output = match dialog.purpose {
            FilePurpose::Page => Output::Page {
                blank: self.blank_page.clone(),
                panels: self.ui_state.panel_options(),
            },
            FilePurpose::Save => Output::Replay(dialog.save_options()),
            FilePurpose::Export => {
                self.last_export = Some(dialog.export_choices());
                Output::Export(dialog.export_options().clone())
            }
            FilePurpose::MarkSheet => {
                Output::MarkSheet(self.ui_state.check.current_rows().to_vec())
            }
            purpose => match (&dialog.prepared, &dialog.source) {
                (Some(prepared), _) => Output::Prepared(Arc::clone(prepared)),
                (_, Some(source)) => Output::Source(source.clone()),
                _ => return self.read_files(purpose, vec![file]),
            },
        };
        self.write(output, file, MayReplace::Nothing);
    }

    /// Opening a replay or a script uses only the first file.
    pub(super) fn read_files(&mut self, purpose: FilePurpose, files: Vec<File>) {
        let Some(first) = files.first().cloned() else {
            return;
        };
        if self.jobs.is_busy() || self.is_asking() {
            return;
        }
        self.return_to_own_document();
        let opens_anything = matches!(purpose, FilePurpose::Open | FilePurpose::Source);
        let purpose = if opens_anything && is_gradebook(&first) {
            FilePurpose::Gradebook
        } else if opens_anything && is_exercise(&first) {
            FilePurpose::Exercise
        } else if opens_anything && first.has_extension(tasks::SCRIPT_EXTENSION) {
            FilePurpose::UserScript
        } else {
            purpose
        };
        match (purpose, self.checker()) {
            (FilePurpose::Check, Some(checker)) => {
                tasks::check_files(&mut self.jobs, checker, files);
            }
            (FilePurpose::UserScript, _) => {
                tasks::open_script(&mut self.jobs, &self.document.workbench, first);
            }
            #[cfg(not(target_arch = "wasm32"))]
            _ if purpose.is_for_marking() && self.status.host.runs_programs() => {
                self.mark_with_files(purpose, files);
            }
            _ if purpose.is_for_marking() => self.refuse_to_run(),
            _ if purpose != FilePurpose::Source && !is_source(&first) => {
                tasks::open(&mut self.jobs, first);
            }
            #[cfg(not(target_arch = "wasm32"))]
            _ if self.status.host.runs_programs() => self.record_files(files),
            _ => self.refuse_to_run(),
        }
    }

    /// Desktop only. The web page reads dropped files itself, because a browser gives no paths.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn take_dropped_files(&mut self) {
        let dropped = self.ctx.input(|input| input.raw.dropped_files.clone());
        self.handle_dropped_files(dropped.iter().map(|file| File::new(file.path())).collect());
    }

    /// Chooses what to do with dropped files from their type and the current panel.
    pub(super) fn handle_dropped_files(&mut self, files: Vec<File>) {
        let Some(first) = files.first() else { return };
        let panel = self.ui_state.panel();
        let runs_code = self.document.workbench.history().lab().code().is_some();
        let may_hold_replay = matches!(
            FileKind::by_name(first),
            Some(FileKind::Replay | FileKind::Png | FileKind::Svg | FileKind::Page)
        );
        let is_in_your_code = self.document.workbench.lab == LabId::Program;
        let is_trace = panel == Panel::Debug && runs_code;
        let takes_output = self.ui_state.lab_view().check_input().is_some();
        // One-line output is rarely saved to a file, so only the Check panel expects such a file.
        let is_output = panel == Panel::Check
            || self.ui_state.lab_view().check_input() == Some(CheckInput::ManyLines);
        let has_no_exercise =
            self.ui_state.shows_exercises() && !self.ui_state.exercise.is_ready_to_mark();

        let purpose = if may_hold_replay || is_gradebook(first) {
            FilePurpose::Open
        } else if self.ui_state.screen(&self.document.workbench) == Screen::Marking {
            if is_exercise(first) {
                FilePurpose::ExerciseOfClass
            } else if first.has_extension("csv") || first.has_extension("xls") {
                FilePurpose::CourseSheet
            } else {
                FilePurpose::MarkClass
            }
        } else if let Some(exercise) = files.iter().find(|it| is_exercise(it)) {
            return self.read_files(FilePurpose::Exercise, vec![exercise.clone()]);
        } else if has_no_exercise && is_source(first) {
            FilePurpose::Solution
        } else if has_no_exercise {
            FilePurpose::Exercise
        } else if panel == Panel::Check && is_source(first) {
            FilePurpose::MarkProgram
        } else if panel == Panel::Check
            && (first.has_extension("zip") || !takes_output || holds_sources(first))
        {
            FilePurpose::MarkClass
        } else if files.iter().any(is_source)
            || (is_in_your_code
                && panel != Panel::Check
                && !first.has_extension(tasks::SCRIPT_EXTENSION)
                && !first.has_extension("json"))
        {
            FilePurpose::Source
        } else if is_trace || first.has_extension(tasks::SCRIPT_EXTENSION) {
            FilePurpose::UserScript
        } else if is_output {
            FilePurpose::Check
        } else {
            FilePurpose::Open
        };
        self.read_files(purpose, files);
    }
}
