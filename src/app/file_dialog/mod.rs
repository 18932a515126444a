//! steplab's own file dialog, which is needed because some systems have no file chooser.

mod export_form;
mod folder_list;
mod preview;
mod save_form;

use std::sync::Arc;

use egui::{Context, ScrollArea, Ui};

pub(super) use self::export_form::ExportChoices;
use self::export_form::ExportForm;
use self::folder_list::{FolderList, split_name, unquoted};
use self::save_form::{SaveForm, contents_sentence};
use super::App;
use super::output::PreparedFile;
use super::source_file::SourceToSave;
use crate::export::{ExportOptions, Format, Link};
use crate::platform::{ChooserRequest, File, FileKind, Folder, Host, JobRunner, Memo};
use crate::sim::Named;
use crate::views::request::{FilePurpose, Request, Requests};
use crate::views::shell::{Screen, Tone, WindowStatus};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{for_screen, main_field, modal, primary_button};
use crate::workbench::SaveOptions;

const FORM_MARGIN: f32 = 115.0;
const BROWSE_TOOLTIP: &str = "Use the system's file chooser, if it has one";

pub(super) struct FileDialog {
    pub purpose: FilePurpose,
    /// The path in the text field.
    typed: String,
    /// The folder that relative paths start from.
    base: Folder,
    /// Gives the text field a new id, so it does not inherit an earlier cursor or undo history.
    opened_in_pass: u64,
    entries: Memo<Folder, Vec<String>>,
    export_form: ExportForm,
    save_form: Option<SaveForm>,
    /// Describes what the file will hold, where no form does.
    fixed_contents: Option<String>,
    /// What will be written, if it has been made already.
    pub prepared: Option<Arc<PreparedFile>>,
    /// The same, for a file from the editor.
    pub source: Option<SourceToSave>,
}

pub(super) enum Answer {
    Chosen(File),
    /// The user typed a link instead of a file name.
    Link(Link),
    /// The user asked for the system's file chooser.
    Browse(ChooserRequest),
    CopyPicture,
    Closed,
}

/// Returns the dialog's title and the label of its main button.
fn wording(purpose: FilePurpose) -> (&'static str, &'static str) {
    match purpose {
        FilePurpose::Open => (
            "Open a replay, a link, or a picture that steplab made",
            "Open",
        ),
        FilePurpose::Save => ("Save the replay", "Save"),
        FilePurpose::Page => ("Save steplab and this replay as one web page", "Save"),
        FilePurpose::Export => ("Export a picture, the slides or the data", "Export"),
        FilePurpose::UserScript => ("Open a .rhai script, or a program's trace", "Open"),
        FilePurpose::Check => ("Check a file, or every file in a folder", "Check"),
        FilePurpose::Source => (
            "Record a program: choose its main file, or its folder",
            "Record",
        ),
        FilePurpose::SaveSource => ("Save your program's file", "Save"),
        FilePurpose::MarkSheet => ("Save the mark sheet", "Save"),
        FilePurpose::MarkProgram => (
            "Mark a program: choose its main file, or its folder",
            "Mark",
        ),
        FilePurpose::MarkClass => ("Mark a class: choose its folder or its zip", "Mark"),
        FilePurpose::Exercise => ("Open an exercise: choose its file, or its folder", "Open"),
        FilePurpose::Solution => ("Choose your solution's main file, or its folder", "Draft"),
        FilePurpose::SaveExercise => ("Save the exercise and its solution in a folder", "Save"),
        FilePurpose::Prepared => ("Save the file", "Save"),
        FilePurpose::ExerciseOfClass => ("Which exercise? Choose its file, or its folder", "Next"),
        FilePurpose::Gradebook => ("Open a gradebook: choose its folder", "Open"),
        FilePurpose::CourseSheet => ("Choose the sheet that you downloaded", "Fill in"),
        FilePurpose::Rubric => ("Score by a file with lines such as “runs 3”", "Score"),
        FilePurpose::SaveGradebook => ("Save the gradebook in a folder, and go on there", "Save"),
    }
}

impl FileDialog {
    pub(super) fn new(purpose: FilePurpose, app: &App) -> Self {
        let folder = &app.last_folder;
        let workbench = &app.document.workbench;
        let stem = format!("{}-{}", workbench.lab.name(), workbench.seed);
        let format = if app.ui_state.screen(workbench) == Screen::Editor {
            Format::Pdf
        } else {
            app.last_export.map_or(Format::Png, |it| it.format)
        };
        let exercise = app.ui_state.exercise.shown_name();
        let exercise = exercise.filter(|_| app.ui_state.shows_exercises());
        let exercise = exercise.as_deref().unwrap_or(workbench.lab.name());
        let suggestion = match purpose {
            FilePurpose::Save => folder.unused_file(&stem, "steplab"),
            FilePurpose::Page => folder.unused_file(&stem, "html"),
            FilePurpose::Export => folder.unused_file(&stem, format.name()),
            FilePurpose::MarkSheet => folder.unused_file("marks", "csv"),
            #[cfg(not(target_arch = "wasm32"))]
            FilePurpose::SaveGradebook => {
                let class = app.ui_state.marking.shown_class();
                folder.file(&format!(
                    "{}-marks",
                    class.map_or(exercise, |it| &it.review.exercise.name)
                ))
            }
            FilePurpose::SaveExercise => folder.file(exercise),
            _ => folder.file(""),
        };
        Self {
            purpose,
            typed: suggestion.to_string(),
            base: app.working_folder.clone(),
            opened_in_pass: app.ctx.cumulative_pass_nr(),
            entries: Memo::default(),
            export_form: ExportForm::new(workbench, &app.ui_state, format, app.last_export),
            save_form: (purpose == FilePurpose::Save)
                .then(|| SaveForm::new(workbench, app.document.save_options())),
            fixed_contents: (purpose == FilePurpose::Page)
                .then(|| contents_sentence(workbench.copy_for_handing_out())),
            prepared: None,
            source: None,
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn to_save(prepared: PreparedFile, app: &App) -> Self {
        let name = File::new(&prepared.name).or_with_extension(prepared.kind.extension());
        let file = app
            .last_folder
            .unused_file(&name.stem(), name.extension().unwrap_or_default());
        Self {
            typed: file.to_string(),
            fixed_contents: Some(format!("It holds {}.", prepared.contents)),
            prepared: Some(Arc::new(prepared)),
            ..Self::new(FilePurpose::Prepared, app)
        }
    }

    pub(super) fn to_save_source(source: SourceToSave, app: &App) -> Self {
        let name = File::new(&source.name);
        let file = app
            .last_folder
            .unused_file(&name.stem(), name.extension().unwrap_or_default());
        Self {
            typed: file.to_string(),
            source: Some(SourceToSave {
                known_text: None,
                ..source
            }),
            ..Self::new(FilePurpose::SaveSource, app)
        }
    }

    pub(super) fn export_options(&self) -> &ExportOptions {
        &self.export_form.options
    }

    pub(super) fn export_choices(&self) -> ExportChoices {
        self.export_form.choices_to_keep()
    }

    pub(super) fn save_options(&self) -> SaveOptions {
        let form = self.save_form.as_ref();
        form.map(|form| form.options.clone()).unwrap_or_default()
    }

    pub(super) fn set_file(&mut self, file: File) {
        self.typed = self.with_extension(file).to_string();
    }

    pub(super) fn file(&self) -> File {
        self.with_extension(self.base.typed_file(unquoted(&self.typed)))
    }

    pub(super) fn folder(&self) -> Folder {
        let (folder, _) = split_name(&self.typed);
        self.base.typed_folder(folder)
    }

    /// `None` if the dialog opens a file.
    fn kind_to_write(&self) -> Option<FileKind> {
        match self.purpose {
            FilePurpose::Save => Some(FileKind::Replay),
            FilePurpose::Page => Some(FileKind::Page),
            FilePurpose::Export => Some(self.export_form.format.kind()),
            FilePurpose::MarkSheet => Some(FileKind::Csv),
            _ => self.prepared.as_ref().map(|it| it.kind),
        }
    }

    fn with_extension(&self, file: File) -> File {
        let of_source = self.source.as_ref().and_then(|it| it.name.rsplit_once('.'));
        match (self.kind_to_write().map(FileKind::extension)).or(of_source.map(|it| it.1)) {
            Some(extension) => file.or_with_extension(extension),
            None => file,
        }
    }

    pub(super) fn show(
        &mut self,
        ctx: &Context,
        runner: &JobRunner,
        status: &WindowStatus,
        requests: &mut Requests,
    ) -> Option<Answer> {
        let folder = self.folder();
        let entries = self.entries.get(runner, &folder, Folder::entries);
        let entries: Arc<Vec<_>> = entries.unwrap_or_default();
        let mut answer = None;
        let width = if self.purpose == FilePurpose::Export {
            800.0
        } else {
            560.0
        };
        let is_closed = modal(ctx, "file", width, |ui| {
            answer = self.contents(ui, &entries, runner, status, requests);
        });
        if is_closed {
            Some(Answer::Closed)
        } else {
            answer
        }
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        entries: &[String],
        runner: &JobRunner,
        status: &WindowStatus,
        requests: &mut Requests,
    ) -> Option<Answer> {
        let palette = Palette::of_ui(ui);
        let is_export = self.purpose == FilePurpose::Export;
        let (title, _) = wording(self.purpose);
        ui.heading(self.prepared.as_ref().map_or(title, |it| it.title));
        let notices = self.prepared.as_ref().map_or(&[][..], |it| &it.notices);
        let field = ui.push_id(self.opened_in_pass, |ui| {
            main_field(ui, &mut self.typed, "File name")
        });
        let list = FolderList {
            entries,
            height: if is_export || !notices.is_empty() {
                88.0
            } else {
                220.0
            },
            keeps_name: !self.purpose.is_to_read(),
        };
        if status.host.has_folders() {
            list.show(ui, &mut self.typed);
        }
        if is_export {
            // Limit the form's height, so that the buttons below it stay visible.
            let height = ui.ctx().content_rect().height() - ui.min_rect().height() - FORM_MARGIN;
            let scroll = ScrollArea::vertical()
                .id_salt("form")
                .max_height(height)
                .min_scrolled_height(height);
            scroll.show(ui, |ui| {
                self.export_form.show(ui, &mut self.typed, runner, requests);
            });
        }
        let contents = if let Some(form) = &mut self.save_form {
            form.show(ui);
            Some(form.contents_sentence.clone())
        } else {
            (self.fixed_contents.clone())
                .or_else(|| is_export.then(|| self.export_form.contents_sentence()))
        };
        if let Some(contents) = contents {
            ui.weak(for_screen(&contents));
        }
        for notice in notices {
            ui.colored_label(palette.amber, for_screen(notice));
        }
        // Show the last error inside the dialog, where the user can fix it.
        if let Some(notice) = status
            .notice
            .as_ref()
            .filter(|notice| notice.tone != Tone::Done)
        {
            ui.colored_label(palette.red, for_screen(&notice.text));
        }
        ui.horizontal(|ui| self.buttons(ui, field.inner, status.host, requests))
            .inner
    }

    fn choice(&self) -> Answer {
        // The field already contains a folder path, and the user may paste a link after it.
        match Link::in_text(&self.typed) {
            Some(link) if self.purpose == FilePurpose::Open && !self.file().exists() => {
                Answer::Link(link)
            }
            _ => Answer::Chosen(self.file()),
        }
    }

    fn buttons(
        &self,
        ui: &mut Ui,
        was_submitted: bool,
        host: Host,
        requests: &mut Requests,
    ) -> Option<Answer> {
        let (_, verb) = wording(self.purpose);
        let (_, name) = split_name(&self.typed);
        let takes_folder = self.purpose.takes_folder();
        let is_ready = !name.is_empty() || takes_folder;
        let mut answer = None;
        if primary_button(ui, verb, is_ready).clicked() || (was_submitted && is_ready) {
            answer = Some(self.choice());
        }
        if self.purpose == FilePurpose::Export
            && button(ui, "Copy picture", "Put this moment on the clipboard")
        {
            answer = Some(Answer::CopyPicture);
        }
        if host.has_folders() && button(ui, "Browse…", BROWSE_TOOLTIP) {
            answer = Some(Answer::Browse(match self.kind_to_write() {
                Some(kind) => ChooserRequest::FileToWrite {
                    name: name.to_owned(),
                    kind,
                },
                None => ChooserRequest::FileToRead,
            }));
        }
        if takes_folder && button(ui, "Browse for a folder…", BROWSE_TOOLTIP) {
            answer = Some(Answer::Browse(ChooserRequest::Folder));
        }
        if ui.button("Cancel").clicked() {
            requests.push(Request::DismissNotice);
            ui.close();
        }
        answer
    }
}

fn button(ui: &mut Ui, label: &str, tooltip: &str) -> bool {
    ui.button(label).on_hover_text(tooltip).clicked()
}
