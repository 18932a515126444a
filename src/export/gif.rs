//! Streams an animation to a GIF. Each frame holds only the pixels that differ from the one before.

use std::io::Write;
use std::ops::Range;

use tiny_skia::Pixmap;

use super::animation::{Frame, batch_size};
use super::headless::HeadlessRenderer;
use super::palette::{self, Rgba, TRANSPARENT};
use super::raster;
use crate::platform::{Progress, map_in_parallel};
use crate::sim::{Context, Result};

const FAILED: &str = "writing failed";

/// Returns whether any frame differs from the first.
pub(super) async fn write(
    renderer: &mut HeadlessRenderer,
    frames: &[Frame],
    file: &mut impl Write,
    progress: &Progress,
) -> Result<bool> {
    progress.expect(frames.len());
    let [width, height] = renderer.draw()?.pixels();
    let mut encoder = gif::Encoder::new(file, width as u16, height as u16, &[]).at(|| FAILED)?;
    encoder.set_repeat(gif::Repeat::Infinite).at(|| FAILED)?;

    let mut previous = None;
    let mut elapsed_ms = 0;
    let mut has_moved = false;
    for batch in frames.chunks(batch_size(renderer)) {
        let mut drawings = Vec::new();
        for frame in batch {
            renderer.workbench.pause_at(frame.step);
            renderer.workbench.playback.motion = frame.motion;
            drawings.push(renderer.draw()?);
        }
        let mut pictures = map_in_parallel(drawings, |drawing| raster::paint(&drawing))?;
        let earlier = [previous.as_ref()]
            .into_iter()
            .chain(pictures.iter().map(Some));
        let pairs: Vec<_> = earlier.zip(&pictures).collect();
        has_moved = has_moved
            || pairs
                .iter()
                .any(|&(before, after)| before.is_some_and(|before| before != after));
        let changes = map_in_parallel(pairs, |(before, after)| Ok(change(before, after)))?;

        for (mut change, frame) in changes.into_iter().zip(batch) {
            // Round the running total, not each delay, so that rounding errors do not add up.
            change.delay = ((elapsed_ms + frame.milliseconds) / 10 - elapsed_ms / 10) as u16;
            elapsed_ms += frame.milliseconds;
            encoder.write_lzw_pre_encoded_frame(&change).at(|| FAILED)?;
        }
        previous = pictures.pop();
        progress.advance(batch.len()).await?;
    }
    encoder.into_inner().at(|| FAILED)?;
    Ok(has_moved)
}

fn rows(picture: &Pixmap) -> Vec<&[Rgba]> {
    let (pixels, _) = picture.data().as_chunks();
    pixels.chunks(picture.width() as usize).collect()
}

/// Neighbouring pixels of one row.
struct Span {
    y: usize,
    columns: Range<usize>,
}

/// The pixels that differ between two pictures, in reading order.
#[derive(Default)]
struct Difference {
    spans: Vec<Span>,
    colours: Vec<Rgba>,
}

impl Difference {
    /// If there is no previous picture, every pixel counts as changed.
    fn between(before: Option<&Pixmap>, after: &Pixmap) -> Self {
        let old_rows = before.map(rows);
        let mut difference = Self::default();
        for (y, row) in rows(after).into_iter().enumerate() {
            let old_row = old_rows.as_ref().map(|old_rows| old_rows[y]);
            if old_row == Some(row) {
                continue;
            }
            for (x, &colour) in row.iter().enumerate() {
                if old_row.is_none_or(|old_row| old_row[x] != colour) {
                    difference.add(x, y, colour);
                }
            }
        }
        difference
    }

    fn add(&mut self, x: usize, y: usize, colour: Rgba) {
        self.colours.push(colour);
        match self.spans.last_mut() {
            Some(last) if last.y == y && last.columns.end == x => last.columns.end += 1,
            _ => self.spans.push(Span {
                y,
                columns: x..x + 1,
            }),
        }
    }
}

/// The frame that turns one picture into the next.
fn change(before: Option<&Pixmap>, after: &Pixmap) -> gif::Frame<'static> {
    let Difference { spans, colours } = Difference::between(before, after);
    let (palette, indices) = palette::reduce(&colours);
    drop(colours);

    // If nothing changed, the frame is one transparent pixel, which only carries the delay.
    let top = spans.first().map_or(0, |span| span.y);
    let bottom = spans.last().map_or(0, |span| span.y);
    let starts = spans.iter().map(|span| span.columns.start);
    let ends = spans.iter().map(|span| span.columns.end);
    let left = starts.min().unwrap_or(0);
    let width = ends.max().unwrap_or(1) - left;
    let height = bottom - top + 1;

    let mut pixels = vec![TRANSPARENT; width * height];
    let mut indices = indices.into_iter();
    for Span { y, columns } in spans {
        for (x, index) in columns.zip(&mut indices) {
            pixels[(y - top) * width + x - left] = index;
        }
    }
    let mut frame = gif::Frame::from_palette_pixels(
        width as u16,
        height as u16,
        pixels,
        palette,
        Some(TRANSPARENT),
    );
    frame.left = left as u16;
    frame.top = top as u16;
    frame.dispose = gif::DisposalMethod::Keep;
    frame.make_lzw_pre_encoded();
    frame
}
