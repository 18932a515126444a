//! Rasterises a drawing, and encodes pixels as PNG.

use egui::{Color32, Rect};
use tiny_skia::{FillRule, LineJoin, Mask, Paint, Pixmap, Transform};

use super::SCENE_KEY;
use super::drawing::{DrawOp, Drawing, Edges};
use crate::sim::{Context, Result, refuse};

/// From 1, the fastest, to 9, the smallest.
const COMPRESSION_LEVEL: u8 = 3;

pub(super) fn paint(drawing: &Drawing) -> Result<Pixmap> {
    let [width, height] = drawing.pixels();
    let (Some(mut pixels), Some(mut mask)) = (Pixmap::new(width, height), Mask::new(width, height))
    else {
        refuse!("a picture of {width} × {height} pixels cannot be made");
    };
    pixels.fill(tiny_skia::Color::WHITE);
    let pixels_from_page = Transform::from_scale(
        width as f32 / drawing.size.x,
        height as f32 / drawing.size.y,
    );
    // Setting the mask is slow, and neighbouring items mostly share a clip.
    let mut clip_in_mask = None;
    for item in &drawing.items {
        if let Some(clip) = item.clip
            && clip_in_mask != Some(clip)
        {
            set_mask(&mut mask, clip * drawing.scale);
            clip_in_mask = Some(clip);
        }
        let mask = item.clip.is_some().then_some(&mask);
        paint_op(&mut pixels, &item.op, pixels_from_page, mask);
    }
    Ok(pixels)
}

/// Makes the mask let through only `clip`, which is measured in pixels.
fn set_mask(mask: &mut Mask, clip: Rect) {
    let width = mask.width() as usize;
    let left = (clip.left().round() as usize).min(width);
    let right = (clip.right().round() as usize).min(width);
    let top = clip.top().round() as usize;
    let bottom = clip.bottom().round() as usize;
    mask.clear();
    for row in mask.data_mut().chunks_mut(width).take(bottom).skip(top) {
        row[left..right].fill(u8::MAX);
    }
}

fn paint_op(pixels: &mut Pixmap, op: &DrawOp, pixels_from_page: Transform, mask: Option<&Mask>) {
    match op {
        DrawOp::Fill {
            path,
            colour,
            edges,
        } => {
            let paint = paint_of(*colour, *edges);
            pixels.fill_path(path, &paint, FillRule::Winding, pixels_from_page, mask);
        }
        DrawOp::Stroke { path, stroke } => {
            let paint = paint_of(stroke.color, Edges::Soft);
            let pen = tiny_skia::Stroke {
                width: stroke.width,
                line_join: LineJoin::Miter,
                ..Default::default()
            };
            pixels.stroke_path(path, &paint, &pen, pixels_from_page, mask);
        }
        DrawOp::Text { glyphs, .. } => {
            for glyph in glyphs {
                let path = &glyph.outline;
                let paint = paint_of(glyph.colour, Edges::Soft);
                let pixels_from_outline = glyph.page_from_outline.post_concat(pixels_from_page);
                pixels.fill_path(path, &paint, FillRule::Winding, pixels_from_outline, mask);
            }
        }
    }
}

fn paint_of(colour: Color32, edges: Edges) -> Paint<'static> {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    let mut paint = Paint {
        anti_alias: edges == Edges::Soft,
        ..Paint::default()
    };
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

pub(crate) fn png(size: [u32; 2], rgba: &[u8], embedded_scene: Option<&str>) -> Result<Vec<u8>> {
    encode_png(size, &without_alpha(rgba), embedded_scene).at(|| "the PNG cannot be encoded")
}

fn without_alpha(rgba: &[u8]) -> Vec<u8> {
    let (pixels, _) = rgba.as_chunks::<4>();
    pixels
        .iter()
        .flat_map(|&[red, green, blue, _]| [red, green, blue])
        .collect()
}

fn encode_png(
    [width, height]: [u32; 2],
    rgb: &[u8],
    embedded_scene: Option<&str>,
) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(COMPRESSION_LEVEL));
    encoder.set_filter(png::Filter::Up);
    if let Some(scene) = embedded_scene {
        encoder.add_itxt_chunk(SCENE_KEY.to_owned(), scene.to_owned())?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb)?;
    writer.finish()?;
    Ok(bytes)
}
