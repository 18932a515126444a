//! Carries out the views' requests.

use std::path::{Path, PathBuf};

use egui::ViewportCommand;

use super::work::Done;
use super::{App, autosave, folders};
use crate::export::{self, HeadlessRenderer};
use crate::labs::LabId;
use crate::sim::{Context, Named};
use crate::views::dialogs::{Dialog, Format, PathForm};
use crate::views::{self, Panel, Purpose, Request, Tone};
use crate::workbench::background::Memo;
use crate::workbench::checks::{self, Task};
use crate::workbench::{Command, Opened, Replay, Workbench, files, fresh_seed};

impl App {
    pub(super) fn carry_out(&mut self, request: Request) {
        match request {
            Request::CancelWork => self.work.iter().for_each(|work| work.job.progress.cancel()),
            // The work in hand may be about to replace the workbench.
            _ if self.work.is_some() => {}
            Request::Bench(command) => self.command(command),
            Request::Warn(error) => self.notify(Tone::Warning, error.to_string()),
            Request::DismissNotice => self.shell.notice = None,
            Request::Choose(purpose) => self.choose(purpose),
            Request::Browse => self.browse(),
            Request::Chosen(purpose, path) => self.use_path(purpose, folders::expand_home(path)),
            Request::Save => match self.file.clone() {
                Some(file) => self.use_path(Purpose::Save, file),
                None => self.choose(Purpose::Save),
            },
            Request::NewWorkbench { seed } => {
                let workbench = Workbench::new(seed.unwrap_or_else(fresh_seed), self.workbench.lab);
                self.replace_workbench(
                    Opened {
                        workbench,
                        warning: None,
                    },
                    None,
                );
            }
            Request::OpenLesson(lesson) => self.start_work("Opening", |_| {
                Ok(Done::Opened {
                    opened: Box::new(lesson.open()?),
                    file: None,
                    choices: None,
                })
            }),
            Request::RefreshRecent => {
                let (folder, own) = (self.folders.autosaves.clone(), self.autosave.path.clone());
                self.start_errand(move || Ok(Done::Listed(autosave::recent(&folder, &own))));
            }
            Request::Screenshot { lab_alone } => self.ask_for_screenshot(lab_alone),
            Request::CopyFigure(figure) => {
                let workbench = self.workbench.clone();
                self.start_work("Drawing", move |_| {
                    HeadlessRenderer::new(workbench, &figure)?
                        .image()
                        .map(Done::Drawn)
                });
            }
            Request::CheckText(task, text) => self.start_work("Checking", move |progress| {
                progress.expect(text.len());
                Ok(Done::Checked(vec![checks::check_stream(
                    &*task,
                    "pasted text",
                    text.as_bytes(),
                    progress,
                )]))
            }),
            Request::TogglePresenting => self.toggle_presenting(),
            Request::Close => self.ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    fn command(&mut self, command: Command) {
        self.shell
            .notice
            .take_if(|notice| notice.tone == Tone::Warning);
        if self.workbench.is_costly(&command) {
            let mut workbench = self.workbench.clone();
            self.start_work("Running the script", move |_| {
                workbench
                    .execute(command)
                    .map(|()| Done::Changed(Box::new(workbench)))
            });
        } else if let Err(error) = self.workbench.execute(command) {
            self.notify(Tone::Warning, error.to_string());
        }
    }

    pub(super) fn replace_workbench(&mut self, opened: Opened, file: Option<PathBuf>) {
        self.autosave
            .start_another(&self.workbench, &opened.workbench);
        self.workbench = opened.workbench;
        self.file = file.filter(|file| self.folders.is_users_replay(file));
        self.forms.start_over(self.workbench.lab);
        self.shell.reports.clear();
        self.shell.notice = None;
        opened
            .warning
            .into_iter()
            .for_each(|warning| self.notify(Tone::Failure, warning));
        self.forms.choices = self
            .forms
            .choices
            .clone()
            .at_bookmark(self.workbench.history());
    }

    fn choose(&mut self, purpose: Purpose) {
        let stem = format!("{}-{}", self.workbench.lab.name(), self.workbench.seed);
        let folder = &self.folders.last_used;
        let path = match purpose {
            Purpose::Save => files::fresh_name(folder, &stem, "steplab"),
            Purpose::Export(_) => files::fresh_name(folder, &stem, "png"),
            Purpose::MarkSheet => files::fresh_name(folder, "marks", "csv"),
            Purpose::Open | Purpose::Program | Purpose::Check(_) => folder.join(""),
        };
        self.shell.notice = None;
        self.folder_listing = Memo::new(Some(self.wake.clone()));
        self.forms.dialog = Some(Dialog::Path(Box::new(PathForm {
            purpose,
            text: path.display().to_string(),
        })));
    }

    /// The system's chooser blocks, so it gets a thread. It only fills in our own dialog.
    fn browse(&mut self) {
        let Some(Dialog::Path(form)) = &self.forms.dialog else {
            return;
        };
        let (folder, name) = form.parts();
        let (folder, name, writes) = (folder.to_owned(), name.to_owned(), form.purpose.writes());
        self.start_errand(move || {
            let chooser = rfd::FileDialog::new()
                .set_directory(folder)
                .set_file_name(name);
            Ok(Done::Browsed(if writes {
                chooser.save_file()
            } else {
                chooser.pick_file()
            }))
        });
    }

    fn use_path(&mut self, purpose: Purpose, path: PathBuf) {
        if self.forms.dialog.is_some() {
            files::folder_of(&path).clone_into(&mut self.folders.last_used);
        }
        match purpose {
            Purpose::Open => self.start_work("Opening", move |progress| {
                let (opened, figure) = export::embedded_scene::open(&path, progress)?;
                Ok(Done::Opened {
                    opened: Box::new(opened),
                    file: Some(path),
                    choices: figure.map(|figure| figure.choices),
                })
            }),
            Purpose::Save => {
                let replay = Replay::of(&self.workbench);
                self.start_work("Saving", move |_| {
                    replay.save(&path).map(|()| Done::Saved(path))
                });
            }
            Purpose::Export(form) => {
                let workbench = self.workbench.clone();
                self.start_work("Exporting", move |progress| {
                    export::write(workbench, &form, &path, progress).map(Done::Written)
                });
            }
            Purpose::Program => {
                let mut workbench = self.workbench.clone();
                self.start_work("Opening", move |_| {
                    workbench
                        .execute(Command::RunListing(crate::workbench::read_listing(
                            &path,
                            files::listing_kind(&path),
                        )?))
                        .at(|| path.display())?;
                    Ok(Done::Changed(Box::new(workbench)))
                });
            }
            Purpose::Check(task) => self.check_paths(task, vec![path]),
            Purpose::MarkSheet => {
                let reports = self.shell.reports.clone();
                self.start_work("Saving", move |_| {
                    files::write_bytes(&path, &export::table::mark_sheet(&reports)?)?;
                    Ok(Done::Written(path.display().to_string()))
                });
            }
        }
    }

    fn check_paths(&mut self, task: Task, paths: Vec<PathBuf>) {
        self.start_work("Checking", move |progress| {
            let files: Vec<_> = paths.into_iter().flat_map(folders::files_at).collect();
            let reports = files.iter().map(|file| {
                progress
                    .advance(0)
                    .map(|()| checks::check_file(&*task, file, progress))
            });
            reports.collect::<Result<_, _>>().map(Done::Checked)
        });
    }

    /// A replay or picture is opened, a script is run, and other files are a program's output.
    pub(super) fn take_dropped_files(&mut self) {
        let paths: Vec<_> = self.ctx.input(|input| {
            input
                .raw
                .dropped_files
                .iter()
                .map(|file| file.path().to_owned())
                .collect()
        });
        let Some(first) = paths.first().cloned().filter(|_| self.work.is_none()) else {
            return;
        };
        let is_scene = |path: &Path| {
            files::has_extension(path, "steplab")
                || matches!(Format::of(path), Ok(Format::Png | Format::Svg))
        };
        let is_trace =
            self.workbench.lab == LabId::Shuffle && self.forms.choices.panel == Panel::Debug;
        match self.with_view(|view| views::task(view)) {
            _ if is_scene(&first) => self.use_path(Purpose::Open, first),
            _ if files::has_extension(&first, "rhai") || is_trace => {
                self.use_path(Purpose::Program, first);
            }
            Some(task)
                if self.workbench.lab != LabId::Exp || self.forms.choices.panel == Panel::Check =>
            {
                self.check_paths(task, paths);
            }
            _ => self.use_path(Purpose::Open, first),
        }
    }
}
