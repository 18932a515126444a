//! A frame's shapes as plain paths, which both the SVG writer and the rasteriser take.

mod ink;
mod paths;
mod tracer;

use egui::epaint::ClippedShape;
use egui::{Pos2, Rect, Vec2};

pub(crate) use self::ink::{Edges, Ink, Letter};
use self::tracer::Tracer;
use super::glyphs::Glyphs;
use crate::sim::Result;

pub(crate) struct Drawing {
    /// In points.
    pub size: Vec2,
    /// Pixels for each point.
    pub scale: f32,
    pub items: Vec<Item>,
}

pub(crate) struct Item {
    /// Set only where it cuts something off.
    pub clip: Option<Rect>,
    pub ink: Ink,
}

impl Drawing {
    /// Fails on a kind of shape that it cannot draw, so that nothing is ever silently left out.
    pub(crate) fn new(
        size: Vec2,
        scale: f32,
        shapes: &[ClippedShape],
        glyphs: &mut Glyphs,
    ) -> Result<Self> {
        let page = Rect::from_min_size(Pos2::ZERO, size);
        let mut tracer = Tracer::new(scale, glyphs);
        let mut items = Vec::new();
        for clipped in shapes {
            let bounds = clipped.shape.visual_bounding_rect().intersect(page);
            let is_visible = clipped.clip_rect.intersect(bounds).is_positive();
            if !is_visible {
                continue;
            }
            let is_cut = !clipped.clip_rect.contains_rect(bounds);
            let clip = is_cut.then(|| clipped.clip_rect.intersect(page));
            for mut ink in tracer.trace(&clipped.shape)? {
                if ink.keep_near(clipped.clip_rect.intersect(page)) {
                    items.push(Item { clip, ink });
                }
            }
        }
        Ok(Self { size, scale, items })
    }

    /// The width and the height.
    pub(crate) fn pixels(&self) -> [u32; 2] {
        let pixels = (self.size * self.scale).round();
        [pixels.x as u32, pixels.y as u32]
    }
}
