//! Streams an animation to a GIF. Each frame holds only the pixels that differ from the one before.

use std::io::Write;

use rayon::prelude::*;
use tiny_skia::Pixmap;

use super::animation::{Frame, batch_size};
use super::palette::{self, TRANSPARENT};
use super::{HeadlessRenderer, raster};
use crate::sim::{Context, Result};
use crate::workbench::background::Progress;

pub(crate) fn write(
    renderer: &mut HeadlessRenderer,
    frames: &[Frame],
    file: &mut dyn Write,
    progress: &Progress,
) -> Result {
    progress.expect(frames.len());
    let [width, height] = renderer.draw()?.pixels();
    let mut encoder =
        gif::Encoder::new(file, width as u16, height as u16, &[]).at(|| "writing failed")?;
    encoder
        .set_repeat(gif::Repeat::Infinite)
        .at(|| "writing failed")?;
    let mut previous = None;
    let mut elapsed = 0;
    for batch in frames.chunks(batch_size()) {
        let drawings = batch
            .iter()
            .map(|frame| renderer.seek(frame.step).and_then(|()| renderer.draw()))
            .collect::<Result<Vec<_>>>()?;
        let mut pictures = drawings
            .par_iter()
            .map(raster::paint)
            .collect::<Result<Vec<_>>>()?;
        let before = |index: usize| {
            index
                .checked_sub(1)
                .map_or(previous.as_ref(), |index| pictures.get(index))
        };
        let changes: Vec<_> = pictures
            .par_iter()
            .enumerate()
            .map(|(index, picture)| change(before(index), picture))
            .collect();
        for (mut change, frame) in changes.into_iter().zip(batch) {
            // Rounding the running total keeps the whole length true.
            change.delay = ((elapsed + frame.milliseconds) / 10 - elapsed / 10) as u16;
            elapsed += frame.milliseconds;
            encoder
                .write_lzw_pre_encoded_frame(&change)
                .at(|| "writing failed")?;
        }
        previous = pictures.pop();
        progress.advance(batch.len())?;
    }
    encoder.into_inner().map(drop).at(|| "writing failed")
}

fn rows(picture: &Pixmap) -> Vec<&[[u8; 4]]> {
    picture
        .data()
        .as_chunks()
        .0
        .chunks(picture.width() as usize)
        .collect()
}

fn change(before: Option<&Pixmap>, after: &Pixmap) -> gif::Frame<'static> {
    let (old, new) = (before.map(rows), rows(after));
    let differs = |y: usize, x: usize| old.as_ref().is_none_or(|old| old[y][x] != new[y][x]);
    let changed_rows: Vec<_> = (0..new.len())
        .filter(|&y| old.as_ref().is_none_or(|old| old[y] != new[y]))
        .collect();
    let columns = 0..after.width() as usize;
    // With no change at all, one transparent pixel carries the delay.
    let (top, bottom) = (
        changed_rows.first().copied().unwrap_or(0),
        changed_rows.last().copied().unwrap_or(0),
    );
    let left = changed_rows
        .iter()
        .filter_map(|&y| columns.clone().find(|&x| differs(y, x)))
        .min()
        .unwrap_or(0);
    let right = changed_rows
        .iter()
        .filter_map(|&y| columns.clone().rfind(|&x| differs(y, x)))
        .max()
        .unwrap_or(0);

    let (width, height) = (right - left + 1, bottom - top + 1);
    let changed = changed_rows
        .iter()
        .flat_map(|&y| (left..=right).map(move |x| (y, x)))
        .filter(|&(y, x)| differs(y, x));
    let (places, colours): (Vec<_>, Vec<_>) = changed
        .map(|(y, x)| (((y - top) * width + x - left) as u32, new[y][x]))
        .unzip();
    let (palette, indices) = palette::reduce(&colours);
    let mut pixels = vec![TRANSPARENT; width * height];
    places
        .into_iter()
        .zip(indices)
        .for_each(|(place, index)| pixels[place as usize] = index);
    let mut frame = gif::Frame::from_palette_pixels(
        width as u16,
        height as u16,
        pixels,
        palette,
        Some(TRANSPARENT),
    );
    (frame.left, frame.top, frame.dispose) = (left as u16, top as u16, gif::DisposalMethod::Keep);
    frame.make_lzw_pre_encoded();
    frame
}
