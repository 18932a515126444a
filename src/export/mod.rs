//! Pictures, animations and tables, made from the same views as the window but with no window or GPU.

mod animation;
mod drawing;
pub(crate) mod gallery;
mod gif;
mod glyphs;
mod palette;
pub(crate) mod raster;
pub(crate) mod recipe;
mod studio;
mod svg;
pub(crate) mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::recipe::Recipe;
pub(crate) use self::studio::Studio;
use crate::sim::{Result, refuse};
use crate::views::dialogs::{ExportForm, Format};
use crate::workbench::background::Progress;
use crate::workbench::{Workbench, files};

/// Writes the moment at the cursor, or the steps up to it, and says what was written.
pub(crate) fn write(
    bench: Workbench,
    form: &ExportForm,
    path: &Path,
    progress: &Progress,
) -> Result<String> {
    let format = Format::of(path)?;
    if form.frames && !matches!(format, Format::Png | Format::Svg) {
        refuse!("numbered frames are pictures: end the name with .png or .svg");
    }
    if format == Format::Csv {
        files::write_bytes(path, &table::lab_data(bench.track())?)?;
        return Ok(path.display().to_string());
    }
    let mut studio = Studio::new(bench, &form.figure)?;
    if form.frames {
        return animation::write_numbered(&mut studio, form.from, format, path, progress);
    }
    if format == Format::Gif {
        let frames = animation::plan(&mut studio, form.from)?;
        files::write_with(path, |file| {
            gif::write(&mut studio, &frames, file, progress)
        })?;
    } else {
        let bytes = encode(&studio.draw()?, &Recipe::text(&studio)?, format)?;
        progress.advance(0)?;
        files::write_bytes(path, &bytes)?;
    }
    Ok(path.display().to_string())
}

fn encode(drawing: &drawing::Drawing, recipe: &str, format: Format) -> Result<Vec<u8>> {
    if format == Format::Svg {
        return Ok(svg::document(drawing, recipe).into_bytes());
    }
    let pixels = raster::paint(drawing)?;
    raster::png(
        [pixels.width(), pixels.height()],
        pixels.data(),
        Some(recipe),
    )
}
