//! Picks a GIF frame's colours.
//!
//! General quantisers average, which shifts the flat colours that these pictures are mostly made of
//! and makes them flicker between frames. This keeps real colours: each new entry is the one whose
//! pixels are, in total, worst served so far.

use std::collections::BTreeMap;

pub(crate) const TRANSPARENT: u8 = 0;

struct Shade {
    colour: [u8; 4],
    pixels: u64,
    /// The nearest entry so far, and the squared distance to it.
    entry: u8,
    error: u64,
}

/// A palette as RGB bytes, and each pixel's index in it.
pub(crate) fn reduce(pixels: &[[u8; 4]]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts = BTreeMap::new();
    runs()
        .for_each(|run| *counts.entry(u32::from_be_bytes(run[0])).or_insert(0) += run.len() as u64);
    let unserved = |(key, pixels): (u32, u64)| Shade {
        colour: key.to_be_bytes(),
        pixels,
        entry: TRANSPARENT,
        error: 1 << 20,
    };
    let mut shades: Vec<_> = counts.into_iter().map(unserved).collect();

    let mut palette = vec![0; 3];
    for entry in 1..=u8::MAX {
        let worst = shades
            .iter()
            .filter(|shade| shade.error > 0)
            .max_by_key(|shade| shade.error * shade.pixels);
        let Some(chosen) = worst.map(|shade| shade.colour) else {
            break;
        };
        palette.extend(&chosen[..3]);
        for shade in &mut shades {
            let error = (0..3)
                .map(|channel| u64::from(shade.colour[channel].abs_diff(chosen[channel])).pow(2))
                .sum();
            if error < shade.error {
                (shade.entry, shade.error) = (entry, error);
            }
        }
    }
    let entry_of =
        |colour: [u8; 4]| shades[shades.partition_point(|shade| shade.colour < colour)].entry;
    (
        palette,
        runs()
            .flat_map(|run| std::iter::repeat_n(entry_of(run[0]), run.len()))
            .collect(),
    )
}
