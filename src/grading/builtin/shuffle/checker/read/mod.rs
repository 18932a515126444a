//! Parses shuffled orders, whatever layout a program prints them in.
//!
//! The first lines are buffered to guess the layout and the items. Each line is then split into
//! `fields`, grouped into `lists`, and filtered by `classifier` and `starts` into the sample. A
//! line that fits a `template` goes straight to `starts`. The output of separate runs
//! passes through `runs` first.

mod agreement;
mod classifier;
mod draws;
mod fast_path;
mod fields;
mod guess;
mod labels;
mod lists;
#[cfg(not(target_arch = "wasm32"))]
pub(in crate::grading) mod runs;
mod starts;
mod template;
#[cfg(test)]
mod tests;

use self::agreement::Agreement;
use self::classifier::Classifier;
use self::draws::DrawFilter;
use self::fast_path::FastPath;
use self::fields::{FieldSplitter, SplitBy};
use self::guess::{Guess, best_guess};
use self::lists::{Layout, List, ListBuilder};
use self::starts::{StartPattern, renumber};
use super::deck::{Deck, Order};
use super::flaws::Flaws;
use super::sample::Sample;
use crate::grading::verdict::Skipped;
use crate::labs::shuffle::array::MAX_SIZE;
use crate::sim::number::{counted, excerpt};
use crate::sim::{Result, refuse};

/// How much text is buffered before the layout is guessed.
const HEAD_BYTES: usize = 48 << 10;

#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub sample: Sample,
    pub flaws: Flaws,
    pub skipped: Skipped,
    pub separator_kind: SeparatorKind,
    /// False if every list has different items.
    pub has_common_items: bool,
    pub in_words: String,
}

/// What separates the items. The weaker the separator, the easier it is to misread the items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SeparatorKind {
    Nothing,
    Space,
    Punctuation,
}

#[derive(Clone, Debug, Default)]
pub(super) struct OrderReader {
    /// The buffered lines, each with its line number.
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
    splitter: FieldSplitter,
    builder: ListBuilder,
    collector: Collector,
    fast_path: Option<FastPath>,
}

/// Classifies each list, and adds the shuffle results to the sample.
#[derive(Clone, Debug)]
struct Collector {
    classifier: Classifier,
    results: Results,
}

#[derive(Clone, Debug)]
struct Results {
    starts: StartPattern,
    /// The order that every shuffle starts from, if it is printed and is not the sorted one.
    custom_start: Option<Order>,
    sample: Sample,
}

impl Collector {
    fn count(&mut self, list: &List) {
        if let Some(order) = self.classifier.classify(list) {
            self.results.add(order);
        }
    }
}

impl Results {
    fn add(&mut self, order: &mut [u8]) {
        if self.starts.is_result(order, &self.sample.deck) {
            if let Some(start) = &self.custom_start {
                renumber(order, start);
            }
            self.sample.add(order);
        }
    }
}

/// Whether the first line with an order lacks the words that the next two share, as in `Enter the
/// items: 5 9 7` above `Shuffled: 9 5 7`. A prompt in front of a result would leave them in place.
fn is_first_set_apart(head: &[(usize, String)], layout: &Layout, classifier: &Classifier) -> bool {
    /// An order that is on a line of its own comes within this many lines.
    const LINES_TRIED: usize = 40;
    let has_order = |line: &&(usize, String)| {
        let orders = classifier.first_orders(std::slice::from_ref(line), layout);
        !orders.is_empty()
    };
    let label = |(_, line): &(usize, String)| {
        let words = line.split(|letter: char| !letter.is_alphanumeric());
        let is_label =
            |word: &&str| word.starts_with(char::is_alphabetic) && !classifier.deck.holds(word);
        words.filter(is_label).collect::<String>()
    };
    let lines = head.iter().take(LINES_TRIED).filter(has_order);
    let labels: Vec<_> = lines.map(label).take(4).collect();
    matches!(&labels[..], [first, a, b, c] if a == b && b == c && !first.ends_with(a))
}

impl Stream {
    fn starting_with(head: &[(usize, String)], is_complete: bool) -> Result<Self> {
        let Some(guess) = best_guess(head, is_complete) else {
            refuse!(
                "no line holds an array of 2 to {MAX_SIZE} items: print one after each shuffle, \
                 such as `3 1 2`"
            );
        };
        let size = guess.assessment.items.len();
        if size > MAX_SIZE {
            refuse!("the lines hold {size} items, and the limit is {MAX_SIZE}: shuffle fewer");
        }
        let deck = Deck::sorted(guess.assessment.items.clone());
        let mut classifier = Classifier::new(deck.clone(), guess.labels, guess.layout.split_by);
        let lists = ListBuilder::lists_in(head, &guess.layout);
        classifier.draws = DrawFilter::learn(&lists, &deck, guess.labels);
        let orders = classifier.first_orders(head, &guess.layout);
        let is_first_set_apart = is_first_set_apart(head, &guess.layout, &classifier);
        let starts = StartPattern::detect(&orders, &deck, is_first_set_apart);
        let (deck, custom_start) = match &starts {
            StartPattern::Regular { start, .. } | StartPattern::AtTheTop { start, .. }
                if !deck.has_copies() =>
            {
                (deck.starting_as(start), Some(start.clone()))
            }
            StartPattern::Chained { .. } if !deck.has_copies() => (Deck::of_rows(size), None),
            _ => (deck, None),
        };
        let mut stream = Self {
            splitter: FieldSplitter::new(guess.layout.split_by),
            builder: ListBuilder::new(guess.layout.clone()),
            collector: Collector {
                classifier: classifier.clone(),
                results: Results {
                    starts,
                    custom_start,
                    sample: Sample::new(deck),
                },
            },
            fast_path: None,
            guess,
        };
        for (number, line) in head {
            stream.feed(*number, line)?;
        }
        if !is_complete && classifier.draws.is_none() {
            stream.fast_path = FastPath::learn(head, &stream.guess.layout, &classifier);
        }
        Ok(stream)
    }

    fn feed(&mut self, number: usize, line: &str) -> Result {
        let collector = &mut self.collector;
        if let Some(orders) = self
            .fast_path
            .as_mut()
            .and_then(|fast_path| fast_path.read(line))
        {
            self.builder.end_list(|list| collector.count(list));
            for order in orders.chunks_mut(collector.classifier.deck.size()) {
                collector.classifier.note_valid_order(number..=number);
                collector.results.add(order);
            }
        } else {
            self.splitter.split(number, line, |field| {
                self.builder.add(field, |list| collector.count(list));
            });
        }
        self.check()
    }

    /// If the lists are unrelated, a list that differs from the first is not an error.
    fn check(&mut self) -> Result {
        match self.guess.assessment.agreement {
            Agreement::Unrelated => Ok(()),
            _ => self.collector.classifier.check(),
        }
    }

    fn finish(mut self) -> Result<Reading> {
        self.builder.end_list(|list| self.collector.count(list));
        self.check()?;
        let Collector { classifier, .. } = &mut self.collector;
        classifier.finish();
        classifier.flaws.skip_headers(&mut classifier.skipped);
        let has_common_items = self.guess.assessment.agreement != Agreement::Unrelated;
        let separator_kind = if self.guess.layout.separator.has_punctuation() {
            SeparatorKind::Punctuation
        } else if self.guess.layout.split_by == SplitBy::Characters {
            SeparatorKind::Nothing
        } else {
            SeparatorKind::Space
        };
        let (in_words, skipped) = if has_common_items {
            (
                self.in_words(separator_kind),
                self.collector.classifier.skipped,
            )
        } else {
            let size = self.collector.results.sample.size();
            (format!("lists of {size} items"), Skipped::default())
        };
        Ok(Reading {
            sample: self.collector.results.sample,
            flaws: self.collector.classifier.flaws,
            skipped,
            separator_kind,
            has_common_items,
            in_words,
        })
    }

    fn in_words(&self, separator_kind: SeparatorKind) -> String {
        let Classifier { deck, flaws, .. } = &self.collector.classifier;
        let Results { starts, sample, .. } = &self.collector.results;
        let orders = counted(sample.lines() as usize + flaws.count, "order");
        let mut clauses = vec![format!("{orders} of {} items", sample.size())];
        if !deck.is_numeric() {
            clauses.push(format!("one item is `{}`", excerpt(deck.name(0))));
        }
        if deck.has_copies() {
            clauses.push(format!("only {} of the items differ", deck.kinds()));
        }
        if separator_kind == SeparatorKind::Nothing {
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
        if self.collector.classifier.draws.is_some() {
            clauses.push("the random draws beside each were left out".to_owned());
        }
        clauses.extend(starts.in_words());
        if !sample.deck.is_start_known {
            clauses.push("the starting order is not known".to_owned());
        }
        clauses.join("; ")
    }
}
