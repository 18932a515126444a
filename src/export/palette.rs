//! Picks a GIF frame's colours.
//!
//! General-purpose quantisers average colours, which makes the flat areas of these pictures shift
//! and flicker between frames. This one uses only colours that are in the frame. It repeatedly adds
//! the colour with the largest total error: its pixel count times its error against the palette.

use std::collections::BTreeMap;

pub(crate) const TRANSPARENT: u8 = 0;
/// More than the squared distance between any two colours.
const MAX_ERROR: u64 = 1 << 20;

pub(super) type Rgba = [u8; 4];

struct ColourUse {
    colour: Rgba,
    pixels: u64,
    /// The nearest entry of the palette so far.
    entry: u8,
    /// The squared distance to that entry.
    error: u64,
}

/// Returns a palette as RGB bytes, and each pixel's index in that palette.
pub(crate) fn reduce(pixels: &[Rgba]) -> (Vec<u8>, Vec<u8>) {
    let mut usages = count_colours(pixels);
    // The first entry is the transparent one.
    let mut palette = vec![0; 3];
    for entry in 1..=u8::MAX {
        let Some(chosen) = worst_matched(&usages) else {
            break;
        };
        palette.extend_from_slice(&chosen[..3]);
        for usage in &mut usages {
            let error = squared_distance(usage.colour, chosen);
            if error < usage.error {
                usage.entry = entry;
                usage.error = error;
            }
        }
    }

    let mut indices = Vec::with_capacity(pixels.len());
    for run in runs_of_one_colour(pixels) {
        let place = usages.partition_point(|usage| usage.colour < run[0]);
        indices.resize(indices.len() + run.len(), usages[place].entry);
    }
    (palette, indices)
}

/// Most of a picture is flat colour, so working on runs is much faster than on single pixels.
fn runs_of_one_colour(pixels: &[Rgba]) -> impl Iterator<Item = &[Rgba]> {
    pixels.chunk_by(|a, b| a == b)
}

fn count_colours(pixels: &[Rgba]) -> Vec<ColourUse> {
    let mut counts = BTreeMap::new();
    for run in runs_of_one_colour(pixels) {
        // A big-endian integer sorts in the same order as its bytes, and is faster to compare.
        let key = u32::from_be_bytes(run[0]);
        *counts.entry(key).or_insert(0) += run.len() as u64;
    }
    let mut usages = Vec::with_capacity(counts.len());
    for (key, count) in counts {
        usages.push(ColourUse {
            colour: key.to_be_bytes(),
            pixels: count,
            entry: TRANSPARENT,
            error: MAX_ERROR,
        });
    }
    usages
}

/// Returns `None` once every colour is in the palette.
fn worst_matched(usages: &[ColourUse]) -> Option<Rgba> {
    let inexact = usages.iter().filter(|usage| usage.error > 0);
    let worst = inexact.max_by_key(|usage| usage.error * usage.pixels)?;
    Some(worst.colour)
}

fn squared_distance(a: Rgba, b: Rgba) -> u64 {
    let mut sum = 0;
    for channel in 0..3 {
        sum += u64::from(a[channel].abs_diff(b[channel])).pow(2);
    }
    sum
}
