//! The items that a program shuffles. They may be any words, and may include duplicates.

use rustc_hash::FxHashMap;

/// For each position, the row (index) where its item started. Duplicates share the first one's row.
pub(super) type Order = Vec<u8>;

/// A row fits in a byte, so arrays of this length hold any order and need no allocation.
pub(super) const ROWS: usize = 256;

pub(super) fn is_number(item: &str) -> bool {
    item.parse::<f64>().is_ok_and(f64::is_finite)
}

/// Whether the item looks like a letter or a playing card, rather than a word in a sentence.
pub(super) fn is_short(item: &str) -> bool {
    let is_lower_case_word = item.len() > 1 && item.chars().skip(1).all(char::is_lowercase);
    item.chars().count() <= 3 && !is_lower_case_word
}

/// Whether this is what JavaScript prints for an array element that does not exist.
pub(super) fn is_hole(item: &str) -> bool {
    matches!(item, "undefined" | "null" | "")
}

/// The number or the letter in each name, if the names have nothing else that differs, as in
/// `Card 3` and `Card 12`.
fn values_of(names: &[String]) -> Option<Vec<f64>> {
    let is_wrapper = |letter: char| !letter.is_ascii_digit() && letter != '-';
    let first = names.first()?;
    let without_suffix = first.trim_end_matches(is_wrapper);
    let prefix = without_suffix.trim_end_matches(|it| !is_wrapper(it) || it == '.');
    let suffix = &first[without_suffix.len()..];
    let value = |name: &String| match (name.parse::<f64>(), name.parse::<char>()) {
        (Ok(value), _) => Some(value),
        (_, Ok(letter)) => Some(u32::from(letter).into()),
        _ => name
            .strip_prefix(prefix)?
            .strip_suffix(suffix)?
            .parse()
            .ok(),
    };
    names.iter().map(value).collect()
}

#[derive(Clone, Debug)]
pub(super) struct Deck {
    /// Indexed by starting row. Duplicates are next to each other.
    names: Vec<String>,
    first_rows: FxHashMap<Box<str>, u8>,
    /// The number of copies of each item, stored at the item's first row. Other rows hold 0.
    copies: [u8; ROWS],
    is_numeric: bool,
    /// If false, the starting rows are a guess, so a bias that depends on them is harder to detect.
    pub is_start_known: bool,
}

impl Deck {
    /// Assumes that evenly spaced numbers and letters start in sorted order. Others were more likely
    /// typed by hand, in any order.
    pub(super) fn sorted(names: Vec<String>) -> Self {
        let values = values_of(&names).unwrap_or_else(|| vec![0.0; names.len()]);
        let mut pairs: Vec<_> = values.into_iter().zip(names).collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
        let mut deck = Self::new(pairs.into_iter().map(|(_, name)| name).collect());
        deck.is_start_known = deck.is_evenly_spaced();
        deck
    }

    /// Items that are known only by the index at which they start.
    pub(super) fn of_rows(size: usize) -> Self {
        Self::new((0..size).map(|row| format!("[{row}]")).collect())
    }

    /// The same items, for a program that starts from `start`.
    pub(super) fn starting_as(&self, start: &[u8]) -> Self {
        let names = start.iter().map(|&row| self.name(row.into()).to_owned());
        Self::new(names.collect())
    }

    fn new(names: Vec<String>) -> Self {
        let mut first_rows = FxHashMap::default();
        let mut copies = [0; ROWS];
        for (row, name) in names.iter().enumerate() {
            let first = *first_rows.entry(name.as_str().into()).or_insert(row as u8);
            copies[usize::from(first)] += 1;
        }
        Self {
            is_numeric: names.iter().all(|name| is_number(name)),
            names,
            first_rows,
            copies,
            is_start_known: true,
        }
    }

    pub(super) fn size(&self) -> usize {
        self.names.len()
    }

    /// How many different items there are.
    pub(super) fn kinds(&self) -> usize {
        self.first_rows.len()
    }

    pub(super) fn has_copies(&self) -> bool {
        self.kinds() < self.size()
    }

    pub(super) fn copies(&self, row: usize) -> usize {
        self.copies[row].into()
    }

    pub(super) fn name(&self, row: usize) -> &str {
        &self.names[row]
    }

    #[inline]
    pub(super) fn row_of(&self, item: &str) -> Option<usize> {
        self.first_rows.get(item).map(|&row| row.into())
    }

    pub(super) fn holds(&self, item: &str) -> bool {
        self.row_of(item).is_some()
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.is_numeric
    }

    /// Whether the items are evenly spaced, like `10 20 30` or `a b c`. If so, none is a label.
    pub(super) fn is_evenly_spaced(&self) -> bool {
        let Some(mut values) = values_of(&self.names) else {
            return false;
        };
        values.sort_by(f64::total_cmp);
        let step = values[1] - values[0];
        let is_one_step = |[a, b]: &[f64; 2]| (b - a - step).abs() < 1e-9 * step;
        step > 0.0 && values.array_windows().all(is_one_step)
    }

    /// The number of distinct orders. Overflows to infinity for the largest decks.
    pub(super) fn possible_orders(&self) -> f64 {
        let mut orders = 1.0;
        let mut placed = 0.0;
        for &copies in &self.copies {
            for copy in 1..=copies {
                placed += 1.0;
                orders = orders * placed / f64::from(copy);
            }
        }
        orders
    }

    /// Fills `order`. Returns false if an item is unknown or occurs too often.
    pub(super) fn read_order<'a>(
        &self,
        items: impl Iterator<Item = &'a str>,
        order: &mut Order,
    ) -> bool {
        let mut left = self.copies;
        order.clear();
        for item in items {
            match self.row_of(item) {
                Some(row) if left[row] > 0 => {
                    left[row] -= 1;
                    order.push(row as u8);
                }
                _ => return false,
            }
        }
        true
    }
}
