//! One still picture, with its scene embedded.

use super::drawing::Drawing;
use super::options::Format;
use super::{raster, svg};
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
            Format::Gif | Format::Pdf | Format::Csv => None,
        }
    }
}

pub(super) struct Picture {
    pub drawing: Drawing,
    pub title: String,
    pub scene: Option<String>,
}

impl Picture {
    pub(super) fn encode(&self, format: PictureFormat) -> Result<Vec<u8>> {
        match format {
            PictureFormat::Svg => {
                Ok(svg::document(&self.drawing, &self.title, self.scene.as_deref()).into_bytes())
            }
            PictureFormat::Png => {
                let pixels = raster::paint(&self.drawing)?;
                raster::png(self.drawing.pixels(), pixels.data(), self.scene.as_deref())
            }
        }
    }
}
