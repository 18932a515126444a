//! Runs exports as worker tasks, because even one frame can take long enough to freeze a web page.

use egui::ColorImage;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::headless::HeadlessRenderer;
use super::options::{ExportOptions, Figure, Format};
use super::{pdf, raster};
use crate::platform::{File, MayReplace, Progress, WorkerTask, WriteError, WriteResult, delegate};
use crate::sim::Result;
use crate::workbench::{SerializableWorkbench, SlideCommand, Workbench};

/// Exports the current step, or the steps up to it. Returns a description of what was written.
pub(crate) async fn write(
    workbench: Workbench,
    options: &ExportOptions,
    file: &File,
    may_replace: MayReplace,
    progress: &Progress,
) -> WriteResult<String> {
    let task = Export {
        workbench: SerializableWorkbench(workbench),
        options: options.clone(),
        file: file.clone(),
        may_replace,
    };
    match delegate(task, progress).await? {
        Exported::Written(what) => Ok(what),
        Exported::InTheWay(what) => Err(WriteError::InTheWay(what)),
    }
}

#[derive(Serialize, Deserialize)]
struct Export {
    workbench: SerializableWorkbench,
    options: ExportOptions,
    file: File,
    may_replace: MayReplace,
}

#[derive(Serialize, Deserialize)]
enum Exported {
    Written(String),
    InTheWay(String),
}

impl WorkerTask for Export {
    type Output = Exported;

    async fn run(self, progress: &Progress) -> Result<Exported> {
        let SerializableWorkbench(workbench) = self.workbench;
        let (options, file) = (&self.options, &self.file);
        match super::write_in_worker(workbench, options, file, self.may_replace, progress).await {
            Ok(what) => Ok(Exported::Written(what)),
            Err(WriteError::InTheWay(what)) => Ok(Exported::InTheWay(what)),
            Err(WriteError::Failed(error)) => Err(error),
        }
    }
}

pub(crate) struct Preview {
    pub image: ColorImage,
    /// True for an animation whose first and last frames look the same.
    pub is_static: bool,
}

pub(crate) async fn preview(
    mut workbench: Workbench,
    options: &ExportOptions,
    format: Format,
    progress: &Progress,
) -> Result<Preview> {
    const SCALE: f64 = 0.6;
    let mut figure = Figure {
        scale: SCALE,
        ..options.figure.clone()
    };
    if format == Format::Pdf {
        pdf::turn_to_first_page(&mut workbench, &mut figure)?;
    }
    let last = image(workbench.clone(), figure.clone(), progress).await?;
    let mut is_static = false;
    if format == Format::Gif || options.frames {
        workbench.pause_at(options.from);
        is_static = image(workbench, figure, progress).await? == last;
    }
    Ok(Preview {
        image: last,
        is_static,
    })
}

/// Renders the workbench at its current step.
pub(crate) async fn image(
    workbench: Workbench,
    figure: Figure,
    progress: &Progress,
) -> Result<ColorImage> {
    Ok(paint(workbench, figure, false, progress).await?.0)
}

/// Renders the shown slide, and says whether it is overfull, with or without its answer.
pub(crate) async fn thumbnail(
    workbench: Workbench,
    figure: Figure,
    progress: &Progress,
) -> Result<(ColorImage, bool)> {
    paint(workbench, figure, true, progress).await
}

async fn paint(
    workbench: Workbench,
    figure: Figure,
    tries_answer: bool,
    progress: &Progress,
) -> Result<(ColorImage, bool)> {
    let workbench = SerializableWorkbench(workbench);
    let (size, rgba, is_overfull) = delegate(
        Paint {
            workbench,
            figure,
            tries_answer,
        },
        progress,
    )
    .await?;
    Ok((
        ColorImage::from_rgba_premultiplied(size, &rgba),
        is_overfull,
    ))
}

#[derive(Serialize, Deserialize)]
struct Paint {
    workbench: SerializableWorkbench,
    figure: Figure,
    tries_answer: bool,
}

impl WorkerTask for Paint {
    /// The width and height, the pixels, and whether it is overfull.
    type Output = ([usize; 2], ByteBuf, bool);

    async fn run(self, progress: &Progress) -> Result<Self::Output> {
        let mut renderer = HeadlessRenderer::new(self.workbench.0, &self.figure, progress)?;
        let pixels = raster::paint(&renderer.draw()?)?;
        let has_answer = renderer.workbench.lecture.open_question().is_some();
        if self.tries_answer && has_answer && !renderer.is_overfull {
            renderer.workbench.lecture_command(SlideCommand::Next)?;
            renderer.draw()?;
        }
        let size = [pixels.width() as usize, pixels.height() as usize];
        Ok((size, pixels.take().into(), renderer.is_overfull))
    }
}
