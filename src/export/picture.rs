//! One still picture, with its scene inside.

use super::drawing::Drawing;
use super::headless::HeadlessRenderer;
use super::options::Format;
use super::{embedded_scene, raster, svg};
use crate::platform::File;
use crate::sim::Result;

#[derive(Clone, Copy, Debug)]
pub(super) enum PictureFormat {
    Png,
    Svg,
}

impl PictureFormat {
    pub(super) fn of(format: Format) -> Option<Self> {
        match format {
            Format::Png => Some(Self::Png),
            Format::Svg => Some(Self::Svg),
            Format::Gif | Format::Csv => None,
        }
    }
}

pub(super) struct Picture {
    drawing: Drawing,
    scene: String,
}

impl Picture {
    /// The moment at the renderer's cursor.
    pub(super) fn take(renderer: &mut HeadlessRenderer) -> Result<Self> {
        Ok(Self {
            drawing: renderer.draw()?,
            scene: embedded_scene::text(&renderer.workbench, &renderer.figure)?,
        })
    }

    /// The same moment, with only the name of the picture that holds the scene.
    pub(super) fn take_without_scene(
        renderer: &mut HeadlessRenderer,
        holder: &File,
    ) -> Result<Self> {
        Ok(Self {
            drawing: renderer.draw()?,
            scene: embedded_scene::reference_to(holder)?,
        })
    }

    pub(super) fn encode(&self, format: PictureFormat) -> Result<Vec<u8>> {
        match format {
            PictureFormat::Svg => Ok(svg::document(&self.drawing, &self.scene).into_bytes()),
            PictureFormat::Png => {
                let pixels = raster::paint(&self.drawing)?;
                raster::png(
                    [pixels.width(), pixels.height()],
                    pixels.data(),
                    Some(&self.scene),
                )
            }
        }
    }
}
