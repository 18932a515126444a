//! A drawing as pixels, and pixels as PNG.

use egui::{Color32, Rect};
use tiny_skia::{FillRule, LineJoin, Mask, Paint, Pixmap, Transform};

use super::SCENE_KEY;
use super::drawing::{Drawing, Ink};
use crate::sim::{Context, Result, refuse};

fn paint_of(colour: Color32, anti_alias: bool) -> Paint<'static> {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    let mut paint = Paint {
        anti_alias,
        ..Paint::default()
    };
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// Lets through the pixels of `clip`, which is in pixels, and no others.
fn set_mask(mask: &mut Mask, clip: Rect) {
    let width = mask.width() as usize;
    let [left, right] = [clip.left(), clip.right()].map(|x| (x.round() as usize).min(width));
    mask.clear();
    for row in mask
        .data_mut()
        .chunks_mut(width)
        .take(clip.bottom().round() as usize)
        .skip(clip.top().round() as usize)
    {
        row[left..right].fill(u8::MAX);
    }
}

pub(super) fn paint(drawing: &Drawing) -> Result<Pixmap> {
    let [width, height] = drawing.pixels();
    let (Some(mut pixels), Some(mut mask)) = (Pixmap::new(width, height), Mask::new(width, height))
    else {
        refuse!("a picture of {width} × {height} pixels cannot be made");
    };
    pixels.fill(tiny_skia::Color::WHITE);
    let to_pixels = Transform::from_scale(
        width as f32 / drawing.size.x,
        height as f32 / drawing.size.y,
    );
    let mut masked = None;
    for item in &drawing.items {
        if let Some(clip) = item.clip.filter(|&clip| masked.replace(clip) != Some(clip)) {
            set_mask(&mut mask, clip * drawing.scale);
        }
        let mask = item.clip.map(|_| &mask);
        match &item.ink {
            Ink::Fill {
                path,
                colour,
                is_crisp,
            } => {
                pixels.fill_path(
                    path,
                    &paint_of(*colour, !is_crisp),
                    FillRule::Winding,
                    to_pixels,
                    mask,
                );
            }
            Ink::Stroke { path, stroke } => {
                let pen = tiny_skia::Stroke {
                    width: stroke.width,
                    line_join: LineJoin::Miter,
                    ..Default::default()
                };
                pixels.stroke_path(path, &paint_of(stroke.color, true), &pen, to_pixels, mask);
            }
            Ink::Text { letters, .. } => {
                for letter in letters {
                    let place = letter.place.post_concat(to_pixels);
                    pixels.fill_path(
                        &letter.outline,
                        &paint_of(letter.colour, true),
                        FillRule::Winding,
                        place,
                        mask,
                    );
                }
            }
        }
    }
    Ok(pixels)
}

/// Opaque RGBA pixels as a PNG file.
pub(crate) fn png(
    [width, height]: [u32; 2],
    rgba: &[u8],
    embedded_scene: Option<&str>,
) -> Result<Vec<u8>> {
    let rgb: Vec<_> = rgba
        .as_chunks::<4>()
        .0
        .iter()
        .flat_map(|&[red, green, blue, _]| [red, green, blue])
        .collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    let encode = || {
        embedded_scene.map_or(Ok(()), |embedded_scene| {
            encoder.add_itxt_chunk(SCENE_KEY.to_owned(), embedded_scene.to_owned())
        })?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()
    };
    encode().at(|| "the PNG cannot be encoded")?;
    Ok(bytes)
}
