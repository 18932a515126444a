//! Starts each kind of job. A job works on copies, and hands its result back when it is done.

use super::document::Saved;
use super::jobs::{JobResult, Jobs};
use super::origin::{IncomingWorkbench, Origin};
use super::output::{Conflict, Output};
use crate::export::{self, Figure, Link, embedded_scene, page};
use crate::grading::output;
use crate::grading::output::checker::Checker;
use crate::grading::sheets::{save_for_excel, sheet_of_marks};
use crate::platform::{
    Chooser, ChooserRequest, File, FileKind, Folder, MayReplace, Progress, WriteError, WriteResult,
    copy_picture, write_file,
};
use crate::sim::{Context, ScriptKind};
use crate::views::request::FilePurpose;
#[cfg(any(target_arch = "wasm32", test))]
use crate::views::{options::Panel, shell::PanelOptions};
use crate::workbench::lessons::Lesson;
use crate::workbench::{Command, Replay, Workbench, read_script};

pub(super) const SCRIPT_EXTENSION: &str = "rhai";

/// Opens a replay file, or a picture or web page with an embedded replay.
pub(super) fn open(jobs: &mut Jobs, file: File) {
    jobs.start_modal("Opening", async move |progress| {
        let origin = Origin::of_file(&file);
        let (opened, figure) = embedded_scene::open(&file, progress).await?;
        Ok(JobResult::Opened(Box::new(IncomingWorkbench {
            opened,
            origin,
            panels: figure.map(|figure| figure.panels),
        })))
    });
}

pub(super) fn open_link(jobs: &mut Jobs, link: Link, origin: Origin) {
    jobs.start_modal("Opening", async move |progress| {
        let (opened, panels) = link.open(progress).await?;
        Ok(JobResult::Opened(Box::new(IncomingWorkbench {
            opened,
            origin,
            panels,
        })))
    });
}

/// Restores the work that a browser tab held before it was reloaded.
#[cfg(any(target_arch = "wasm32", test))]
pub(super) fn resume(jobs: &mut Jobs, file: File, panel: Panel) {
    jobs.start_modal("Opening", async move |progress| {
        let autosave = crate::platform::KnownFile::from_current_contents(&file);
        let opened = Replay::read(&file)?.open("your work", progress).await?;
        let mut incoming = IncomingWorkbench::new(opened);
        incoming.origin = Origin::Address { autosave };
        if !incoming.opened.workbench.lecture.is_shown() && panel != Panel::Play {
            incoming.panels = Some(PanelOptions {
                panel,
                ..PanelOptions::default()
            });
        }
        Ok(JobResult::Opened(incoming))
    });
}

pub(super) fn open_lesson(jobs: &mut Jobs, lesson: Lesson) {
    jobs.start_modal("Opening", async move |progress| {
        let opened = lesson.open(progress).await?;
        Ok(JobResult::Opened(IncomingWorkbench::new(opened)))
    });
}

/// Runs a script or a trace from a file. A draft that has not been run stays in the editor.
pub(super) fn open_script(jobs: &mut Jobs, workbench: &Workbench, file: File) {
    let mut workbench = workbench.clone();
    jobs.start_modal("Opening", async move |progress| {
        let is_script = file.has_extension(SCRIPT_EXTENSION);
        let kind = if is_script {
            ScriptKind::Script
        } else {
            ScriptKind::Trace
        };
        let script = read_script(&file, kind)?;

        workbench
            .execute_as_job(Command::RunScript(script), progress)
            .await
            .at(|| &file)?;

        Ok(JobResult::ScriptOpened(Box::new(workbench)))
    });
}

/// Executes a command that runs a user's code.
pub(super) fn run_script(jobs: &mut Jobs, workbench: &Workbench, command: Command) {
    let mut workbench = workbench.clone();
    jobs.start_modal("Running the script", async move |progress| {
        workbench.execute_as_job(command, progress).await?;
        Ok(JobResult::Changed(Box::new(workbench)))
    });
}

/// The job returns a [`Conflict`] if it would overwrite something that `may_replace` protects.
pub(super) fn write(
    jobs: &mut Jobs,
    workbench: &Workbench,
    output: Output,
    file: File,
    may_replace: MayReplace,
) {
    let workbench = workbench.clone();
    let title = match output {
        Output::Export(_) => "Exporting",
        _ => "Saving",
    };
    jobs.start_modal(title, async move |progress| {
        match write_output(workbench, &output, &file, may_replace, progress).await {
            Ok(result) => Ok(result),
            Err(WriteError::InTheWay(obstacle)) => Ok(JobResult::Conflict(Box::new(Conflict {
                output,
                file,
                obstacle,
            }))),
            Err(WriteError::Failed(error)) => Err(error),
        }
    });
}

async fn write_output(
    workbench: Workbench,
    output: &Output,
    file: &File,
    may_replace: MayReplace,
    progress: &Progress,
) -> WriteResult<JobResult> {
    Ok(match output {
        Output::Replay(options) => {
            let copy = workbench.copy_for_saving(options)?;
            let file = Replay::of(&copy).save(file, may_replace)?;
            JobResult::Saved(Saved::new(file, &workbench, &copy))
        }
        Output::Export(options) => JobResult::Written(
            export::write(workbench, options, file, may_replace, progress).await?,
        ),
        Output::Page { blank, panels } => {
            FileKind::Page.check_name(file)?;
            let text = page::with_link(
                blank,
                &Link::to(&workbench.copy_for_handing_out()?, panels)?,
            )?;
            write_file(file, text.as_bytes(), may_replace)?;
            JobResult::Written(file.to_string())
        }
        Output::Prepared(prepared) => {
            prepared.kind.check_name(file)?;
            write_file(file, &prepared.bytes, may_replace)?;
            JobResult::Written(format!("{file}. It holds {}.", prepared.contents))
        }
        Output::Source(source) => {
            source.write(file, may_replace)?;
            JobResult::SourceSaved(file.clone(), source.clone())
        }
        Output::MarkSheet(rows) => {
            save_for_excel(&sheet_of_marks(rows.iter())?, file, may_replace)?;
            JobResult::Written(file.to_string())
        }
    })
}

/// Opens the system's file chooser to fill in the file name in steplab's own dialog.
pub(super) fn browse(jobs: &mut Jobs, chooser: Chooser, start: Folder, request: ChooserRequest) {
    jobs.start_in_background(async move |_| {
        let mut files = chooser.choose(&start, &request).await;
        Ok(JobResult::Browsed(files.pop()))
    });
}

/// Opens the system's file chooser instead of steplab's own dialog.
pub(super) fn choose_files(jobs: &mut Jobs, chooser: Chooser, start: Folder, purpose: FilePurpose) {
    let request = match purpose {
        FilePurpose::Check => ChooserRequest::FilesToRead,
        _ => ChooserRequest::FileToRead,
    };
    jobs.start_in_background(async move |_| {
        let files = chooser.choose(&start, &request).await;
        Ok(JobResult::Chosen(purpose, files))
    });
}

pub(super) fn draw_for_clipboard(
    jobs: &mut Jobs,
    ctx: &egui::Context,
    workbench: &Workbench,
    figure: Figure,
) {
    let (ctx, workbench) = (ctx.clone(), workbench.clone());
    jobs.start_modal("Drawing", async move |progress| {
        let image = export::image(workbench, figure, progress).await?;
        copy_picture(&ctx, image).await?;
        Ok(JobResult::Notice(
            "The picture is on the clipboard.".to_owned(),
        ))
    });
}

pub(super) fn check_text(jobs: &mut Jobs, checker: Box<dyn Checker>, text: String) {
    jobs.start_modal("Checking", async move |progress| {
        progress.expect(text.len());
        let result =
            output::check_stream(&*checker, "pasted text", text.as_bytes(), progress).await;
        Ok(JobResult::Checked(vec![result]))
    });
}

/// Each of `names` is a file or a folder of files.
pub(super) fn check_files(jobs: &mut Jobs, checker: Box<dyn Checker>, names: Vec<File>) {
    jobs.start_modal("Checking", async move |progress| {
        let mut rows = Vec::new();
        for file in names.into_iter().flat_map(Folder::files_at) {
            progress.stop_if_cancelled()?;
            rows.push(output::check_file(&*checker, &file, progress).await);
        }
        Ok(JobResult::Checked(rows))
    });
}
