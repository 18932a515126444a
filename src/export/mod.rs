//! Pictures, animations and tables, made from the same views as the window but with no window or GPU.

mod animation;
mod drawing;
pub(crate) mod embedded_scene;
pub(crate) mod gallery;
mod gif;
mod glyphs;
mod headless;
mod palette;
pub(crate) mod raster;
mod svg;
pub(crate) mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::embedded_scene::EmbeddedScene;
pub(crate) use self::headless::HeadlessRenderer;
use crate::sim::{Result, refuse};
use crate::views::dialogs::{ExportForm, Format};
use crate::workbench::background::Progress;
use crate::workbench::{Workbench, files};

/// The keyword of the text chunk in a PNG, and the id of the metadata in an SVG, that hold the scene.
const SCENE_KEY: &str = "steplab";

/// Writes the moment at the cursor, or the steps up to it, and says what was written.
pub(crate) fn write(
    workbench: Workbench,
    form: &ExportForm,
    path: &Path,
    progress: &Progress,
) -> Result<String> {
    let format = Format::of(path)?;
    if form.frames && !matches!(format, Format::Png | Format::Svg) {
        refuse!("numbered frames are pictures: end the name with .png or .svg");
    }
    if format == Format::Csv {
        files::write_bytes(path, &table::lab_data(workbench.history())?)?;
        return Ok(path.display().to_string());
    }
    let mut renderer = HeadlessRenderer::new(workbench, &form.figure)?;
    if form.frames {
        return animation::write_numbered(&mut renderer, form.from, format, path, progress);
    }
    if format == Format::Gif {
        let frames = animation::plan(&mut renderer, form.from)?;
        files::write_with(path, |file| {
            gif::write(&mut renderer, &frames, file, progress)
        })?;
    } else {
        let bytes = encode(&renderer.draw()?, &EmbeddedScene::text(&renderer)?, format)?;
        progress.advance(0)?;
        files::write_bytes(path, &bytes)?;
    }
    Ok(path.display().to_string())
}

fn encode(drawing: &drawing::Drawing, embedded_scene: &str, format: Format) -> Result<Vec<u8>> {
    if format == Format::Svg {
        return Ok(svg::document(drawing, embedded_scene).into_bytes());
    }
    let pixels = raster::paint(drawing)?;
    raster::png(
        [pixels.width(), pixels.height()],
        pixels.data(),
        Some(embedded_scene),
    )
}
