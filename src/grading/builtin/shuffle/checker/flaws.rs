//! Records flawed lists: those in which an item is missing, repeated or unknown.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::causes::{INDEX_OUT_OF_RANGE, LOSES_ITEMS};
use super::deck::{Deck, ROWS, is_hole};
use crate::grading::verdict::{Cause, Skipped};
use crate::sim::number::excerpt;

/// Up to this many flawed lines around the data may be a header, or a truncated last line.
const MAX_HEADER_LINES: usize = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Flaws {
    pub count: usize,
    /// The first few flawed lines.
    pub examples: Vec<FlawedLine>,
    /// How many flawed lists are a reordering of the flawed list just before them.
    pub reordered: usize,
    /// How many flawed lists contain every item, and also an empty slot.
    pub with_empty_slot: usize,
    pub has_undefined: bool,
    /// Whether a flawed list comes between two valid orders.
    pub is_within_data: bool,
    pub valid_orders: usize,
    /// The greatest common divisor of the distances between flawed lists, counted in lists.
    pub period: usize,
    /// How many lists came before the latest flawed one.
    last_index: Option<usize>,
    with_unknown_item: usize,
    /// The fingerprint of the most recent list, if that list was flawed.
    last: Option<Fingerprint>,
}

#[derive(Clone, Debug)]
pub(super) struct FlawedLine {
    pub line: usize,
    pub flaw: String,
}

#[derive(Clone, Copy, Debug, Default)]
struct Fingerprint {
    items: u64,
    order: u64,
}

impl Flaws {
    pub(super) fn note_valid_order(&mut self) {
        self.is_within_data |= self.last.take().is_some() && self.valid_orders > 0;
        self.valid_orders += 1;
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
        let mut unknown = None;
        let mut unknown_count = 0;
        let mut fingerprint = Fingerprint::default();
        for item in items {
            if let Some(row) = deck.row_of(item) {
                seen[row] += 1;
            } else {
                unknown.get_or_insert(item);
                unknown_count += 1;
            }
            let hash = FxBuildHasher.hash_one(item);
            fingerprint.items = fingerprint.items.wrapping_add(hash);
            fingerprint.order = FxBuildHasher.hash_one((fingerprint.order, hash));
        }
        let repeated = (0..deck.size()).find(|&row| seen[row] > deck.copies(row));
        let lost = (0..deck.size()).find(|&row| seen[row] < deck.copies(row));

        let index = self.count + self.valid_orders;
        let mut distance = self.last_index.replace(index).map_or(0, |it| index - it);
        while distance > 0 {
            (self.period, distance) = (distance, self.period % distance);
        }
        self.count += 1;
        // Several unknown items more likely mean a new array whose slots were never filled.
        let is_only_one = unknown_count == 1 && repeated.is_none() && !deck.has_copies();
        self.with_unknown_item += usize::from(is_only_one || (unknown.is_some() && lost.is_none()));
        self.has_undefined |= unknown == Some("undefined");
        self.with_empty_slot += usize::from(lost.is_none());
        if let Some(last) = self.last.replace(fingerprint) {
            let is_reordered = last.items == fingerprint.items && last.order != fingerprint.order;
            self.reordered += usize::from(is_reordered);
        }
        if self.examples.len() < MAX_HEADER_LINES {
            let flaw = describe_flaw(unknown, repeated, lost, deck);
            self.examples.push(FlawedLine { line, flaw });
        }
    }

    /// Treats one or two flawed lines above or below the data as skipped text instead.
    pub(super) fn skip_headers(&mut self, skipped: &mut Skipped) {
        let is_few = self.count <= MAX_HEADER_LINES && self.valid_orders >= 10 * self.count;
        if is_few && !self.is_within_data && !self.has_undefined {
            for example in &self.examples {
                skipped.add(example.line);
            }
            *self = Self::default();
        }
    }

    pub(super) fn causes(&self) -> Vec<Cause> {
        let mut causes = Vec::new();
        if self.with_unknown_item > 0 || self.has_undefined {
            causes.push(INDEX_OUT_OF_RANGE);
        }
        if self.with_empty_slot < self.count {
            causes.push(LOSES_ITEMS);
        }
        causes
    }
}

fn describe_flaw(
    unknown: Option<&str>,
    repeated: Option<usize>,
    lost: Option<usize>,
    deck: &Deck,
) -> String {
    let name = |row| excerpt(deck.name(row));
    let mut clauses = Vec::new();
    match (unknown, repeated) {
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
