//! Exports pictures, animations, tables, links and HTML pages. Pictures are drawn by the same views
//! as the window, but headlessly.

mod animation;
mod drawing;
pub(crate) mod embedded_scene;
mod frame_set;
pub(crate) mod gallery;
mod gif;
mod glyphs;
mod headless;
mod link;
mod options;
pub(crate) mod page;
mod palette;
mod pdf;
mod picture;
pub(crate) mod raster;
mod svg;
mod table;
#[cfg(test)]
mod tests;
mod worker_tasks;

use self::frame_set::FrameSet;
use self::headless::HeadlessRenderer;
pub(crate) use self::link::Link;
pub(crate) use self::options::{
    Embedded, ExportOptions, Figure, Format, MAX_CAPTION_CHARS, SCALE_LIMITS,
};
use self::picture::{Picture, PictureFormat};
pub(crate) use self::worker_tasks::{Preview, image, preview, thumbnail, write};
use crate::platform::{File, FileWriter, MayReplace, Progress, WriteResult, write_file};
use crate::sim::Error;
use crate::workbench::Workbench;

/// The scene is stored in a PNG text chunk with this keyword, or in SVG metadata with this id.
const SCENE_KEY: &str = "steplab";

/// Does the work of [`write()`], inside its worker task.
async fn write_in_worker(
    workbench: Workbench,
    options: &ExportOptions,
    file: &File,
    may_replace: MayReplace,
    progress: &Progress,
) -> WriteResult<String> {
    let format = Format::of(file)?;
    let picture_format = PictureFormat::of(format);
    if options.frames && picture_format.is_none() {
        let advice = "numbered frames are pictures: end the name with .png or .svg";
        return Err(Error::new(advice).into());
    }
    if format == Format::Csv {
        let mut writer = FileWriter::new(file, may_replace)?;
        let written = table::write_lab_data(&workbench, &mut writer, progress).await;
        writer.explain(written)?;
        writer.commit()?;
        return Ok(file.to_string());
    }

    if format == Format::Pdf {
        let (bytes, contents) = pdf::of_slides(workbench, &options.figure, progress).await?;
        write_file(file, &bytes, may_replace)?;
        return Ok(format!("{file}, {contents}"));
    }

    let mut renderer = HeadlessRenderer::new(workbench, &options.figure, progress)?;
    match picture_format {
        Some(format) if options.frames => {
            let frames = animation::plan(&mut renderer, options.from)?;
            let set = FrameSet {
                name: file,
                count: frames.len(),
                may_replace,
            };
            return animation::write_numbered(
                &mut renderer,
                &frames,
                format,
                &set,
                options.embeds,
                progress,
            )
            .await;
        }
        Some(format) => {
            let scene =
                embedded_scene::text(&renderer.workbench, &renderer.figure, options.embeds)?;
            let picture = Picture {
                drawing: renderer.draw()?,
                title: renderer.title(),
                scene,
            };
            let bytes = picture.encode(format)?;
            progress.stop_if_cancelled()?;
            write_file(file, &bytes, may_replace)?;
        }
        None => {
            let mut frames = animation::plan(&mut renderer, options.from)?;
            if !options.figure.preferences.reduced_motion {
                frames = animation::with_motion(&frames, renderer.workbench.history());
            }
            let mut writer = FileWriter::new(file, may_replace)?;
            let written = gif::write(&mut renderer, &frames, &mut writer, progress).await;
            let has_moved = writer.explain(written)?;
            writer.commit()?;
            if !has_moved {
                return Ok(format!(
                    "{file}, in which nothing moves: all its steps look the same"
                ));
            }
        }
    }
    Ok(file.to_string())
}
