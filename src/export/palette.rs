//! Picks a GIF frame's colours.
//!
//! General quantisers average, which shifts the flat colours that these pictures are mostly made of
//! and makes them flicker between frames. This keeps real colours: each new entry is the one whose
//! pixels are, in total, worst served so far.

use std::collections::BTreeMap;

pub(crate) const TRANSPARENT: u8 = 0;
/// More than the squared distance between any two colours.
const UNSERVED: u64 = 1 << 20;

type Rgba = [u8; 4];

/// One of the colours in the frame.
struct Shade {
    colour: Rgba,
    pixels: u64,
    /// The nearest entry of the palette so far.
    entry: u8,
    /// The squared distance to that entry.
    error: u64,
}

/// A palette as RGB bytes, and each pixel's index in it.
pub(crate) fn reduce(pixels: &[Rgba]) -> (Vec<u8>, Vec<u8>) {
    let mut shades = sorted_shades(pixels);
    // The first entry is the transparent one.
    let mut palette = vec![0; 3];
    for entry in 1..=u8::MAX {
        let Some(chosen) = worst_served(&shades) else {
            break;
        };
        palette.extend_from_slice(&chosen[..3]);
        for shade in &mut shades {
            let error = squared_distance(shade.colour, chosen);
            if error < shade.error {
                shade.entry = entry;
                shade.error = error;
            }
        }
    }

    let mut indices = Vec::with_capacity(pixels.len());
    for run in runs_of_one_colour(pixels) {
        let place = shades.partition_point(|shade| shade.colour < run[0]);
        indices.resize(indices.len() + run.len(), shades[place].entry);
    }
    (palette, indices)
}

/// Most of a picture is flat, so it is far faster to go by runs than by pixels.
fn runs_of_one_colour(pixels: &[Rgba]) -> impl Iterator<Item = &[Rgba]> {
    pixels.chunk_by(|a, b| a == b)
}

fn sorted_shades(pixels: &[Rgba]) -> Vec<Shade> {
    let mut counts = BTreeMap::new();
    for run in runs_of_one_colour(pixels) {
        // A number sorts as its bytes do, and is quicker to compare.
        let key = u32::from_be_bytes(run[0]);
        *counts.entry(key).or_insert(0) += run.len() as u64;
    }
    let mut shades = Vec::with_capacity(counts.len());
    for (key, count) in counts {
        shades.push(Shade {
            colour: key.to_be_bytes(),
            pixels: count,
            entry: TRANSPARENT,
            error: UNSERVED,
        });
    }
    shades
}

/// `None` once every shade has an entry of its own.
fn worst_served(shades: &[Shade]) -> Option<Rgba> {
    let inexact = shades.iter().filter(|shade| shade.error > 0);
    let worst = inexact.max_by_key(|shade| shade.error * shade.pixels)?;
    Some(worst.colour)
}

/// Over red, green and blue.
fn squared_distance(a: Rgba, b: Rgba) -> u64 {
    let mut sum = 0;
    for channel in 0..3 {
        sum += u64::from(a[channel].abs_diff(b[channel])).pow(2);
    }
    sum
}
