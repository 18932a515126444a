//! Reads orders however a program has set them out.
//!
//! The first lines are held back, to guess the layout and the items from. After that each line goes
//! from text to `fields`, to `lists`, through the `sieve` and past `starts` into the sample. A
//! line that fits a `template` goes straight to `starts`.

mod agreement;
mod fields;
mod guess;
mod labels;
mod lists;
mod short_cut;
mod sieve;
mod starts;
mod template;
#[cfg(test)]
mod tests;

use self::agreement::Agreement;
use self::fields::{FieldCutter, Grain};
use self::guess::{Guess, best_guess};
use self::lists::{List, ListBuilder};
use self::short_cut::ShortCut;
use self::sieve::Sieve;
use self::starts::{Starts, renumber};
use super::deck::{Deck, Order};
use super::flaws::Flaws;
use super::sample::Sample;
use crate::grading::verdict::Skipped;
use crate::labs::shuffle::array::MAX_SIZE;
use crate::sim::number::{counted, excerpt};
use crate::sim::{Result, refuse};

/// So much text is held back.
const HEAD_BYTES: usize = 48 << 10;

/// What some output held.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub sample: Sample,
    pub flaws: Flaws,
    pub skipped: Skipped,
    pub parting: Parting,
    /// False if the lists hold other items every time.
    pub has_common_items: bool,
    pub in_words: String,
}

/// What sets the items apart. The less there is, the more easily they are mistaken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Parting {
    Nothing,
    Space,
    Punctuation,
}

#[derive(Clone, Debug, Default)]
pub(super) struct OrderReader {
    /// The lines held back, each with its number.
    head: Vec<(usize, String)>,
    head_bytes: usize,
    stream: Option<Stream>,
}

impl OrderReader {
    pub(super) fn feed(&mut self, number: usize, line: &str) -> Result {
        if let Some(stream) = &mut self.stream {
            return stream.feed(number, line);
        }
        if !line.trim().is_empty() {
            self.head.push((number, line.to_owned()));
            self.head_bytes += line.len();
        }
        if self.head_bytes >= HEAD_BYTES {
            self.stream = Some(Stream::starting_with(&self.head, false)?);
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Reading> {
        match self.stream {
            Some(stream) => stream.finish(),
            None => Stream::starting_with(&self.head, true)?.finish(),
        }
    }
}

/// Reads lines whose layout is known.
#[derive(Clone, Debug)]
struct Stream {
    guess: Guess,
    cutter: FieldCutter,
    builder: ListBuilder,
    counter: Counter,
    short_cut: Option<ShortCut>,
}

/// The way from a list into the sample.
#[derive(Clone, Debug)]
struct Counter {
    sieve: Sieve,
    results: Results,
}

#[derive(Clone, Debug)]
struct Results {
    starts: Starts,
    /// The order that every shuffle starts from, if it is printed and is not the sorted one.
    own_start: Option<Order>,
    sample: Sample,
}

impl Counter {
    fn count(&mut self, list: &List) {
        if let Some(order) = self.sieve.sift(list) {
            self.results.add(order);
        }
    }
}

impl Results {
    fn add(&mut self, order: &mut [u8]) {
        if self.starts.is_result(order, &self.sample.deck) {
            if let Some(start) = &self.own_start {
                renumber(order, start);
            }
            self.sample.add(order);
        }
    }
}

impl Stream {
    fn starting_with(head: &[(usize, String)], is_all: bool) -> Result<Self> {
        let Some(guess) = best_guess(head, is_all) else {
            refuse!(
                "no line holds an array of 2 to {MAX_SIZE} items: print one after each shuffle, \
                 such as `3 1 2`"
            );
        };
        let size = guess.appraisal.items.len();
        if size > MAX_SIZE {
            refuse!("the lines hold {size} items, and the limit is {MAX_SIZE}: shuffle fewer");
        }
        let deck = Deck::sorted(guess.appraisal.items.clone());
        let sieve = Sieve::new(deck.clone(), guess.labels, guess.layout.grain);
        let starts = Starts::among(&sieve.first_orders(head, &guess.layout), &deck);
        let (deck, own_start) = match &starts {
            Starts::Regular { start, .. } if !deck.has_copies() => {
                (deck.starting_as(start), Some(start.clone()))
            }
            Starts::Chained { .. } if !deck.has_copies() => (Deck::of_rows(size), None),
            _ => (deck, None),
        };
        let mut stream = Self {
            cutter: FieldCutter::new(guess.layout.grain),
            builder: ListBuilder::new(guess.layout.clone()),
            counter: Counter {
                sieve: sieve.clone(),
                results: Results {
                    starts,
                    own_start,
                    sample: Sample::new(deck),
                },
            },
            short_cut: None,
            guess,
        };
        for (number, line) in head {
            stream.feed(*number, line)?;
        }
        if !is_all {
            stream.short_cut = ShortCut::learn(head, &stream.guess.layout, &sieve);
        }
        Ok(stream)
    }

    fn feed(&mut self, number: usize, line: &str) -> Result {
        let counter = &mut self.counter;
        if let Some(orders) = self
            .short_cut
            .as_mut()
            .and_then(|short_cut| short_cut.read(line))
        {
            self.builder.end_list(|list| counter.count(list));
            for order in orders.chunks_mut(counter.sieve.deck.size()) {
                counter.sieve.note_sound_order(number..=number);
                counter.results.add(order);
            }
        } else {
            self.cutter.cut(number, line, |field| {
                self.builder.add(field, |list| counter.count(list));
            });
        }
        self.check()
    }

    /// Among unrelated lists, none is broken for being unlike the first.
    fn check(&mut self) -> Result {
        match self.guess.appraisal.agreement {
            Agreement::Unrelated => Ok(()),
            _ => self.counter.sieve.check(),
        }
    }

    fn finish(mut self) -> Result<Reading> {
        self.builder.end_list(|list| self.counter.count(list));
        self.check()?;
        self.counter.sieve.finish();
        self.counter
            .sieve
            .flaws
            .skip_titles(&mut self.counter.sieve.skipped);
        let has_common_items = self.guess.appraisal.agreement != Agreement::Unrelated;
        let parting = if self.guess.layout.separator.has_overlays() {
            Parting::Punctuation
        } else if self.guess.layout.grain == Grain::Characters {
            Parting::Nothing
        } else {
            Parting::Space
        };
        let (in_words, skipped) = if has_common_items {
            (self.in_words(parting), self.counter.sieve.skipped)
        } else {
            let size = self.counter.results.sample.size();
            (format!("lists of {size} items"), Skipped::default())
        };
        Ok(Reading {
            sample: self.counter.results.sample,
            flaws: self.counter.sieve.flaws,
            skipped,
            parting,
            has_common_items,
            in_words,
        })
    }

    fn in_words(&self, parting: Parting) -> String {
        let Counter { sieve, results } = &self.counter;
        let Results { starts, sample, .. } = results;
        let orders = counted(sample.lines() as usize + sieve.flaws.count, "order");
        let mut clauses = vec![format!("{orders} of {} items", sample.size())];
        if !sieve.deck.is_numeric() {
            clauses.push(format!("one item is `{}`", excerpt(sieve.deck.name(0))));
        }
        if sieve.deck.has_copies() {
            clauses.push(format!("only {} of the items differ", sieve.deck.kinds()));
        }
        if parting == Parting::Nothing {
            clauses.push("each character is an item".to_owned());
        }
        for (count, end) in [
            (self.guess.labels.before, "before"),
            (self.guess.labels.after, "after"),
        ] {
            if count > 0 {
                clauses.push(format!(
                    "a label of {} {end} each was left out",
                    counted(count, "word")
                ));
            }
        }
        clauses.extend(starts.in_words());
        if !sample.deck.is_start_known {
            clauses.push("the starting order is not known".to_owned());
        }
        clauses.join("; ")
    }
}
