//! Lists that should be orders of the items, and are not.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::causes::{INDEX_OUT_OF_RANGE, LOSES_ITEMS};
use super::deck::{Deck, ROWS, is_hole};
use crate::grading::verdict::{Cause, Skipped};
use crate::sim::number::excerpt;

/// So many odd lines around the data may be a header, or a last line that was cut short.
const MAX_TITLES: usize = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Flaws {
    pub count: usize,
    /// The first few.
    pub examples: Vec<FlawedLine>,
    /// How many only put the items of the list before them in another order.
    pub reordered: usize,
    /// How many have a place with nothing in it, though no item is missing.
    pub with_spare_place: usize,
    pub has_undefined: bool,
    /// Whether any stands between two sound orders.
    pub is_within_data: bool,
    pub sound_orders: usize,
    with_stranger: usize,
    /// Of the last list, if that was flawed.
    last: Option<Fingerprint>,
}

#[derive(Clone, Debug)]
pub(super) struct FlawedLine {
    pub line: usize,
    pub flaw: String,
}

#[derive(Clone, Copy, Debug, Default)]
struct Fingerprint {
    of_items: u64,
    of_order: u64,
}

impl Flaws {
    pub(super) fn note_sound_order(&mut self) {
        self.is_within_data |= self.last.take().is_some() && self.sound_orders > 0;
        self.sound_orders += 1;
    }

    /// Whether the last list of the right length was flawed.
    pub(super) fn is_last_list(&self) -> bool {
        self.last.is_some()
    }

    pub(super) fn note<'a>(
        &mut self,
        line: usize,
        items: impl Iterator<Item = &'a str>,
        deck: &Deck,
    ) {
        let mut seen = [0; ROWS];
        let mut stranger = None;
        let mut strangers = 0;
        let mut print = Fingerprint::default();
        for item in items {
            if let Some(row) = deck.row_of(item) {
                seen[row] += 1;
            } else {
                stranger.get_or_insert(item);
                strangers += 1;
            }
            let hash = FxBuildHasher.hash_one(item);
            print.of_items = print.of_items.wrapping_add(hash);
            print.of_order = FxBuildHasher.hash_one((print.of_order, hash));
        }
        let repeated = (0..deck.size()).find(|&row| seen[row] > deck.copies(row));
        let lost = (0..deck.size()).find(|&row| seen[row] < deck.copies(row));

        self.count += 1;

        // Several strangers are more likely places of a new array that were never filled.
        let is_lone = strangers == 1 && repeated.is_none() && !deck.has_copies();
        self.with_stranger += usize::from(is_lone || (stranger.is_some() && lost.is_none()));
        self.has_undefined |= stranger == Some("undefined");
        self.with_spare_place += usize::from(lost.is_none());
        if let Some(last) = self.last.replace(print) {
            let is_reordered = last.of_items == print.of_items && last.of_order != print.of_order;
            self.reordered += usize::from(is_reordered);
        }
        if self.examples.len() < MAX_TITLES {
            let flaw = in_words(stranger, repeated, lost, deck);
            self.examples.push(FlawedLine { line, flaw });
        }
    }

    /// Counts an odd line or two, above or below the data, as skipped and no longer as flawed.
    pub(super) fn skip_titles(&mut self, skipped: &mut Skipped) {
        let is_few = self.count <= MAX_TITLES && self.sound_orders >= 10 * self.count;
        if is_few && !self.is_within_data && !self.has_undefined {
            for example in &self.examples {
                skipped.add(example.line);
            }
            *self = Self::default();
        }
    }

    pub(super) fn causes(&self) -> Vec<Cause> {
        let mut causes = Vec::new();
        if self.with_stranger > 0 || self.has_undefined {
            causes.push(INDEX_OUT_OF_RANGE);
        }
        if self.with_spare_place < self.count {
            causes.push(LOSES_ITEMS);
        }
        causes
    }
}

fn in_words(
    stranger: Option<&str>,
    repeated: Option<usize>,
    lost: Option<usize>,
    deck: &Deck,
) -> String {
    let name = |row| excerpt(deck.name(row));
    let mut clauses = Vec::new();
    match (stranger, repeated) {
        (_, Some(row)) if deck.copies(row) > 1 => {
            clauses.push(format!("{} is there too often", name(row)));
        }
        (_, Some(row)) => clauses.push(format!("{} is there more than once", name(row))),
        (Some(""), None) => clauses.push("one place is empty".to_owned()),
        (Some(hole), None) if is_hole(hole) => clauses.push(format!("one place holds `{hole}`")),
        (Some(item), None) => clauses.push(format!("{} has come in", excerpt(item))),
        (None, None) => {}
    }
    clauses.extend(lost.map(|row| format!("{} is lost", name(row))));
    clauses.join(" and ")
}
