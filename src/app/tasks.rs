//! Starts each kind of job. A job works on copies, and hands its result back when it is done.

use super::jobs::{JobResult, Jobs};
use crate::export::{self, ExportOptions, Figure, HeadlessRenderer, embedded_scene};
use crate::labs::checker::Checker;
use crate::platform::{File, Folder, write_file};
use crate::sim::{Context, ListingKind};
use crate::workbench::checks::{self, Report};
use crate::workbench::lessons::Lesson;
use crate::workbench::{Command, Replay, Workbench, read_listing};

pub(super) const SCRIPT_EXTENSION: &str = "rhai";

/// Opens a replay, or a picture that holds one.
pub(super) fn open(jobs: &mut Jobs, file: File) {
    jobs.start_modal("Opening", async move |progress| {
        let (opened, figure) = embedded_scene::open(&file, progress).await?;
        let panels = figure.map(|figure| figure.panels);
        Ok(JobResult::Opened {
            opened: Box::new(opened),
            file: Some(file),
            panels,
        })
    });
}

pub(super) fn open_lesson(jobs: &mut Jobs, lesson: &'static Lesson) {
    jobs.start_modal("Opening", async move |progress| {
        let opened = Box::new(lesson.open(progress).await?);
        Ok(JobResult::Opened {
            opened,
            file: None,
            panels: None,
        })
    });
}

/// Starts a script or a trace from a file.
pub(super) fn open_listing(jobs: &mut Jobs, workbench: &Workbench, file: File) {
    let mut workbench = workbench.clone();
    jobs.start_modal("Opening", async move |progress| {
        let is_script = file.has_extension(SCRIPT_EXTENSION);
        let kind = if is_script {
            ListingKind::Script
        } else {
            ListingKind::Trace
        };
        let listing = read_listing(&file, kind)?;
        workbench
            .execute_as_job(Command::RunListing(listing), progress)
            .at(|| &file)?;
        Ok(JobResult::Changed(Box::new(workbench)))
    });
}

/// Carries out a command that runs a user's code.
pub(super) fn run_script(jobs: &mut Jobs, workbench: &Workbench, command: Command) {
    let mut workbench = workbench.clone();
    jobs.start_modal("Running the script", async move |progress| {
        workbench.execute_as_job(command, progress)?;
        Ok(JobResult::Changed(Box::new(workbench)))
    });
}

pub(super) fn save(jobs: &mut Jobs, workbench: &Workbench, file: File) {
    let replay = Replay::of(workbench);
    jobs.start_modal("Saving", async move |_| {
        replay.save(&file)?;
        Ok(JobResult::Saved(file))
    });
}

pub(super) fn export(jobs: &mut Jobs, workbench: &Workbench, options: ExportOptions, file: File) {
    let workbench = workbench.clone();
    jobs.start_modal("Exporting", async move |progress| {
        let written = export::write(workbench, &options, &file, progress).await?;
        Ok(JobResult::Written(written))
    });
}

pub(super) fn draw_for_clipboard(jobs: &mut Jobs, workbench: &Workbench, figure: Figure) {
    let workbench = workbench.clone();
    jobs.start_modal("Drawing", async move |progress| {
        let image = HeadlessRenderer::new(workbench, &figure, progress)?.image()?;
        Ok(JobResult::Drawn(image))
    });
}

pub(super) fn check_text(jobs: &mut Jobs, checker: Box<dyn Checker>, text: String) {
    jobs.start_modal("Checking", async move |progress| {
        progress.expect(text.len());
        let report =
            checks::check_stream(&*checker, "pasted text", text.as_bytes(), progress).await;
        Ok(JobResult::Checked(vec![report]))
    });
}

/// Each of `names` is a file, or a folder of them.
pub(super) fn check_files(jobs: &mut Jobs, checker: Box<dyn Checker>, names: Vec<File>) {
    jobs.start_modal("Checking", async move |progress| {
        let mut reports = Vec::new();
        for file in names.into_iter().flat_map(Folder::files_at) {
            progress.stop_if_cancelled()?;
            reports.push(checks::check_file(&*checker, &file, progress).await);
        }
        Ok(JobResult::Checked(reports))
    });
}

pub(super) fn save_mark_sheet(jobs: &mut Jobs, reports: Vec<Report>, file: File) {
    jobs.start_modal("Saving", async move |_| {
        write_file(&file, &export::table::mark_sheet(&reports)?)?;
        Ok(JobResult::Written(file.to_string()))
    });
}
