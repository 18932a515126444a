//! Finds the layout of some output, by trying each and keeping the one that explains the most.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::agreement::{Agreement, Appraisal, appraise, commonest_first};
use super::fields::{Field, FieldCutter, Gap, Grain};
use super::labels::{Labels, are_numbered};
use super::lists::{ItemForm, Layout, List, ListBuilder};
use crate::grading::builtin::shuffle::checker::deck::{is_hole, is_number};
use crate::labs::shuffle::array::{MAX_SIZE, SIZE_LIMITS};

/// Enough for several orders of the largest array.
const FIELDS_TRIED: usize = 4_000;
/// The separator is among so many of the commonest gaps.
const GAPS_TRIED: usize = 6;
/// Lists that are not plainly shuffled must hold this share of the fields, or they are stray ones.
const MIN_SHARE: f64 = 0.2;
/// Two guesses are as good as each other if their scores are within this factor.
const MARGIN: f64 = 1.05;

#[derive(Clone, Debug)]
pub(super) struct Guess {
    pub layout: Layout,
    pub labels: Labels,
    pub appraisal: Appraisal,
    /// From 0 to 1, which is when every field is part of a shuffled order.
    score: f64,
}

impl Guess {
    /// A later guess is less simple, so it must do better, or do as well with larger items.
    fn beats(&self, earlier: &Self) -> bool {
        let has_larger_items = self.appraisal.agreement == Agreement::Shuffled
            && self.appraisal.items.len() < earlier.appraisal.items.len();
        self.score > earlier.score * MARGIN
            || (has_larger_items && self.score * MARGIN > earlier.score)
    }

    /// Most output is plainly numbers being shuffled, and needs no further guesses.
    fn is_beyond_doubt(&self) -> bool {
        let items = &self.appraisal.items;
        self.appraisal.agreement == Agreement::Shuffled
            && self.score > 0.5
            && items.iter().all(|item| is_number(item))
            && items.windows(2).all(|pair| pair[0] != pair[1])
    }
}

/// `lines` are the first of the output, each with its number.
pub(super) fn best_guess(lines: &[(usize, String)], is_all: bool) -> Option<Guess> {
    let mut best: Option<Guess> = None;
    for grain in [Grain::Words, Grain::Characters] {
        let mut cutter = FieldCutter::new(grain);
        let mut fields = Vec::new();
        for (number, line) in lines {
            if fields.len() <= FIELDS_TRIED {
                cutter.cut(*number, line, |field| fields.push(field));
            }
        }
        let is_all = is_all && fields.len() <= FIELDS_TRIED;
        fields.truncate(FIELDS_TRIED);

        for layout in layouts(grain, &fields) {
            for guess in guesses(&layout, &fields, is_all) {
                if best.as_ref().is_none_or(|best| guess.beats(best)) {
                    best = Some(guess);
                }
            }
            if best.as_ref().is_some_and(Guess::is_beyond_doubt) {
                return best;
            }
        }
    }
    best
}

/// The layouts that these fields suggest, the simplest first.
fn layouts(grain: Grain, fields: &[Field<'_>]) -> Vec<Layout> {
    let mut layouts = Vec::new();
    for wraps in [false, true] {
        let gaps = commonest_gaps(fields, wraps);
        for &(separator, count) in &gaps {
            let mut forms: Vec<_> = (1..=3).map(ItemForm::Fields).collect();
            // A gap within every item is there at least as often as the gap between them.
            let common_gaps = gaps.iter().filter(|&&(_, other)| other + 1 >= count);
            let mut inner_gaps: Vec<_> = common_gaps.map(|&(gap, _)| gap).collect();
            inner_gaps.push(Gap::SPACE);
            inner_gaps.retain(|&gap| gap != separator);
            if grain == Grain::Words && !inner_gaps.is_empty() {
                forms.extend((0..=2).map(|numbering| ItemForm::Phrase {
                    inner_gaps: inner_gaps.clone(),
                    numbering,
                }));
            }
            layouts.extend(forms.into_iter().map(|item| Layout {
                grain,
                separator,
                wraps,
                item,
                length: None,
            }));
        }
    }
    layouts.sort_by_key(|layout| layout.item != ItemForm::Fields(1));
    layouts
}

fn commonest_gaps(fields: &[Field<'_>], wraps: bool) -> Vec<(Gap, usize)> {
    let mut counts = BTreeMap::new();
    for field in fields.iter().skip(1) {
        let gap = field.gap_before;
        let gap = if wraps { gap.unwrapped() } else { gap };
        *counts.entry(gap).or_default() += 1;
    }
    let mut gaps: Vec<_> = counts.into_iter().collect();
    gaps.sort_by_key(|&(_, count)| Reverse(count));
    gaps.truncate(GAPS_TRIED);
    gaps
}

/// What the lists of a layout could be: whole, or cut up if they hold their items many times over.
fn guesses(layout: &Layout, fields: &[Field<'_>], is_all: bool) -> Vec<Guess> {
    let (lists, open_list) = lists_of(layout, fields, is_all);
    let mut found = guesses_by_length(layout, &lists, fields.len());

    let longest = lists
        .iter()
        .chain([&open_list])
        .max_by_key(|list| list.len());
    let longest = longest.unwrap_or(&open_list);
    let counts = commonest_first(longest.items());
    let is_regular = |&&(_, count): &&(&str, usize)| 3 * count > counts[0].1;
    let length = counts.iter().filter(is_regular).count();
    if SIZE_LIMITS.contains(&length) && longest.len() >= 2 * length {
        let layout = Layout {
            length: Some(length),
            ..layout.clone()
        };
        let (lists, _) = lists_of(&layout, fields, is_all);
        found.extend(guesses_by_length(&layout, &lists, fields.len()));
    }
    found
}

/// The whole lists, and the one that the end of the fields may have cut short.
fn lists_of(layout: &Layout, fields: &[Field<'_>], is_all: bool) -> (Vec<List>, List) {
    let mut lists = Vec::new();
    let mut keep = |list: &List| {
        if list.len() > 1 {
            lists.push(list.clone());
        }
    };
    let mut builder = ListBuilder::new(layout.clone());
    for &field in fields {
        builder.add(field, &mut keep);
    }
    let mut open_list = List::default();
    if is_all {
        builder.end_list(keep);
    } else {
        builder.end_list(|list| open_list = list.clone());
    }
    (lists, open_list)
}

/// Lists of one length and kind may be the orders. The others are then titles and labels.
fn guesses_by_length(layout: &Layout, lists: &[List], all_fields: usize) -> Vec<Guess> {
    let mut groups: BTreeMap<_, (Vec<Vec<&str>>, usize)> = BTreeMap::new();
    for list in lists {
        let row: Vec<_> = list.items().filter(|item| !is_hole(item)).collect();
        let is_numeric = row.iter().all(|item| is_number(item));
        let (rows, fields) = groups.entry((Reverse(row.len()), is_numeric)).or_default();
        rows.push(row);
        *fields += list.fields;
    }

    let mut found = Vec::new();
    for ((Reverse(length), _), (rows, fields)) in &groups {
        if *length < 2 || (*length > MAX_SIZE && rows.len() == 1) {
            continue;
        }
        let share = *fields as f64 / all_fields as f64;
        for labels in Labels::possible_around(rows) {
            // In the first few lines, a line number looks like an item that is there twice.
            let has_line_numbers = labels.before == 0 && are_numbered(rows);
            let rows: Vec<_> = rows
                .iter()
                .map(|row| &row[labels.within(*length)])
                .collect();
            if let Some(appraisal) = appraise(&rows, layout)
                && (appraisal.agreement == Agreement::Shuffled
                    || (share >= MIN_SHARE && !has_line_numbers))
            {
                found.push(Guess {
                    layout: layout.clone(),
                    labels,
                    score: appraisal.merit * share,
                    appraisal,
                });
            }
        }
    }
    found
}
