//! A frame's shapes as plain paths, which the SVG writer, PDF writer and rasteriser all use.

mod converter;
mod op;
mod paths;

use egui::epaint::ClippedShape;
use egui::{Pos2, Rect, Vec2};

use self::converter::ShapeConverter;
pub(crate) use self::op::{DrawOp, Edges, Glyph};
use super::glyphs::Glyphs;
use crate::sim::Result;

pub(crate) struct Drawing {
    /// In points.
    pub size: Vec2,
    /// Pixels per point.
    pub scale: f32,
    pub items: Vec<Item>,
}

pub(crate) struct Item {
    /// `None` if the clip rectangle would not cut anything off.
    pub clip: Option<Rect>,
    pub op: DrawOp,
}

impl Drawing {
    /// Fails on an unsupported kind of shape, so that nothing is silently left out.
    pub(crate) fn new(
        size: Vec2,
        scale: f32,
        shapes: &[ClippedShape],
        glyphs: &mut Glyphs,
    ) -> Result<Self> {
        let page = Rect::from_min_size(Pos2::ZERO, size);
        let mut converter = ShapeConverter::new(scale, glyphs);
        let mut items = Vec::new();
        for clipped in shapes {
            let bounds = clipped.shape.visual_bounding_rect().intersect(page);
            let is_visible = clipped.clip_rect.intersect(bounds).is_positive();
            if !is_visible {
                continue;
            }
            let is_cut = !clipped.clip_rect.contains_rect(bounds);
            let clip = is_cut.then(|| clipped.clip_rect.intersect(page));
            for mut op in converter.convert(&clipped.shape)? {
                if op.keep_near(clipped.clip_rect.intersect(page)) {
                    items.push(Item { clip, op });
                }
            }
        }
        Ok(Self { size, scale, items })
    }

    pub(crate) fn pixels(&self) -> [u32; 2] {
        let pixels = (self.size * self.scale).round();
        [pixels.x as u32, pixels.y as u32]
    }
}
