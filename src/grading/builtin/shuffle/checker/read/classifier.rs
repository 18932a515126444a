//! Classifies lists as valid orders, flawed orders, broken lines or plain text.

use std::ops::RangeInclusive;

use super::draws::DrawFilter;
use super::fields::SplitBy;
use super::labels::Labels;
use super::lists::{Layout, List, ListBuilder};
use crate::grading::builtin::shuffle::checker::deck::{Deck, Order, is_hole, is_number};
use crate::grading::builtin::shuffle::checker::flaws::Flaws;
use crate::grading::verdict::Skipped;
use crate::sim::number::counted;
use crate::sim::{Error, Result};

/// A list that is only part of an order, or longer than one order.
#[derive(Clone, Copy, Debug)]
struct BrokenList {
    line: usize,
    length: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Classifier {
    pub deck: Deck,
    pub draws: Option<DrawFilter>,
    labels: Labels,
    split_by: SplitBy,
    /// A flawed list of characters. It is a label if an order follows on the same line: `112: 312`.
    possible_label: Option<List>,
    pub flaws: Flaws,
    pub skipped: Skipped,
    /// The first line that is not yet known to hold data, nor counted as skipped.
    next_line: usize,
    /// A line of text, which is skipped unless an order follows on it.
    text_line: Option<usize>,
    has_data: bool,
    /// A broken list after the data is a footer, unless more data follows it.
    broken: Option<BrokenList>,
    failure: Option<Error>,
    order: Order,
}

impl Classifier {
    pub(super) fn new(deck: Deck, labels: Labels, split_by: SplitBy) -> Self {
        Self {
            deck,
            draws: None,
            labels,
            split_by,
            possible_label: None,
            flaws: Flaws::default(),
            skipped: Skipped::default(),
            next_line: 0,
            text_line: None,
            has_data: false,
            broken: None,
            failure: None,
            order: Vec::new(),
        }
    }

    /// Returns the order in `list` if it is valid. Otherwise records what kind of list it is.
    pub(super) fn classify(&mut self, list: &List) -> Option<&mut [u8]> {
        let places = self.labels.within(list.len());
        let items = places.clone().map(|index| list.item(index));
        let lines = list.first_line..=list.last_line;
        let size = self.deck.size();
        if 2 * places.len() <= size || self.draws.as_mut().is_some_and(DrawFilter::skips_next) {
            self.note_text(lines);
            return None;
        }
        if places.len() == size && self.deck.read_order(items.clone(), &mut self.order) {
            self.note_valid_order(lines);
            return Some(&mut self.order);
        }

        let in_deck = items.clone().filter(|item| self.deck.holds(item)).count();
        let holes = items.clone().filter(|item| is_hole(item)).count();
        let is_full = places.len() == size || places.len() - holes == size;
        // After a program has lost items, a flawed order may contain very few of the original ones.
        let is_like_the_last = self.flaws.is_last_list() && items.clone().all(is_number);
        let is_related = 2 * (in_deck + holes) > size;
        // No mistake in a shuffle puts a word into an array of numbers.
        let is_garbled =
            self.deck.is_numeric() && items.clone().any(|item| !is_number(item) && !is_hole(item));
        if is_full && !is_garbled && (is_related || is_like_the_last) {
            self.note_data(lines);
            self.note_possible_label_as_flawed();
            match self.split_by {
                SplitBy::Words => self.flaws.note(list.first_line, items, &self.deck),
                SplitBy::Characters => self.possible_label = Some(list.clone()),
            }
            return None;
        }

        let first = list.item(0);
        let is_sentence = !self.deck.holds(first) && !is_number(first);
        if is_related && !is_sentence && self.has_data && list.first_line >= self.next_line {
            self.broken.get_or_insert(BrokenList {
                line: list.first_line,
                length: in_deck.max(items.filter(|item| is_number(item)).count()),
            });
        }
        self.note_text(lines);
        None
    }

    pub(super) fn note_valid_order(&mut self, lines: RangeInclusive<usize>) {
        self.possible_label
            .take_if(|label| label.last_line == *lines.start());
        self.note_data(lines);
        self.note_possible_label_as_flawed();
        self.flaws.note_valid_order();
    }

    /// The first valid orders in some numbered lines. Does not change the classifier's state.
    pub(super) fn first_orders(&self, lines: &[(usize, String)], layout: &Layout) -> Vec<Order> {
        /// `StartPattern` tries every period up to the number of orders, so this limits the work.
        const MAX_ORDERS: usize = 400;
        let mut classifier = self.clone();
        let lists = ListBuilder::lists_in(lines, layout);
        let order_in = |list| classifier.classify(list).map(|order| order.to_vec());
        lists.iter().filter_map(order_in).take(MAX_ORDERS).collect()
    }

    /// Fails once a broken line has turned out to be within the data.
    pub(super) fn check(&mut self) -> Result {
        self.failure.take().map_or(Ok(()), Err)
    }

    pub(super) fn finish(&mut self) {
        self.note_possible_label_as_flawed();
        self.skip_text_before(usize::MAX);
    }

    fn note_possible_label_as_flawed(&mut self) {
        if let Some(list) = self.possible_label.take() {
            let items = self.labels.within(list.len()).map(|index| list.item(index));
            self.flaws.note(list.first_line, items, &self.deck);
        }
    }

    fn note_text(&mut self, lines: RangeInclusive<usize>) {
        for line in lines {
            if line >= self.next_line {
                self.skip_text_before(line);
                self.text_line = Some(line);
            }
        }
    }

    fn note_data(&mut self, lines: RangeInclusive<usize>) {
        self.skip_text_before(*lines.start());
        self.text_line = None;
        self.next_line = lines.end() + 1;
        self.has_data = true;
        if let Some(BrokenList { line, length }) = self.broken.take()
            && line < *lines.start()
        {
            self.failure.get_or_insert(Error::new(format_args!(
                "line {line} is broken: it has {} where the other lines have {}. Fix or delete \
                 that line",
                counted(length, "item"),
                self.deck.size()
            )));
        }
    }

    fn skip_text_before(&mut self, line: usize) {
        if let Some(earlier) = self.text_line.take_if(|earlier| *earlier < line) {
            self.skipped.add(earlier);
        }
    }
}
