//! Guesses the layout of some output: tries each layout, and keeps the one that explains the most.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::agreement::{Agreement, Assessment, assess, commonest_first};
use super::fields::{Field, FieldSplitter, Gap, SplitBy};
use super::labels::{Labels, are_numbered};
use super::lists::{ItemForm, Layout, List, ListBuilder};
use crate::grading::builtin::shuffle::checker::deck::{is_hole, is_number};
use crate::labs::shuffle::array::{MAX_SIZE, SIZE_LIMITS};

/// Enough for several orders of the largest array.
const FIELDS_TRIED: usize = 4_000;
/// How many of the most common gaps are tried as the separator.
const GAPS_TRIED: usize = 6;
/// Lists that are not clearly shuffled are ignored unless they contain this share of the fields.
const MIN_SHARE: f64 = 0.2;
/// Two guesses are as good as each other if their scores are within this factor.
const MARGIN: f64 = 1.05;
const CERTAIN_SCORE: f64 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Guess {
    pub layout: Layout,
    pub labels: Labels,
    pub assessment: Assessment,
    /// From 0 to 1. The score is 1 when every field is part of a shuffled order.
    score: f64,
}

impl Guess {
    /// Later guesses are more complex, so they must score better, or as well with larger items.
    fn beats(&self, earlier: &Self) -> bool {
        let has_larger_items = self.assessment.agreement == Agreement::Shuffled
            && self.assessment.items.len() < earlier.assessment.items.len();
        // The numbers in `np.int64(3)` are better items than the whole phrases.
        let has_plainer_items = self.assessment.agreement == earlier.assessment.agreement
            && self.assessment.items.len() == earlier.assessment.items.len()
            && self.has_numbers()
            && !earlier.has_numbers();
        self.score > earlier.score * MARGIN
            || ((has_larger_items || has_plainer_items) && self.score * MARGIN > earlier.score)
    }

    fn has_numbers(&self) -> bool {
        self.assessment.items.iter().all(|item| is_number(item))
    }

    /// Most output is clearly a shuffle of numbers, and then no more guesses are needed.
    fn is_certain(&self) -> bool {
        let items = &self.assessment.items;
        self.assessment.agreement == Agreement::Shuffled
            && self.score > CERTAIN_SCORE
            && self.has_numbers()
            && items.array_windows().all(|[a, b]| a != b)
    }
}

/// `lines` are the first numbered lines of the output. `is_complete` means that no more follow.
pub(super) fn best_guess(lines: &[(usize, String)], is_complete: bool) -> Option<Guess> {
    let mut best: Option<Guess> = None;
    for split_by in [SplitBy::Words, SplitBy::Characters] {
        let mut splitter = FieldSplitter::new(split_by);
        let mut fields = Vec::new();
        for (number, line) in lines {
            if fields.len() <= FIELDS_TRIED {
                splitter.split(*number, line, |field| fields.push(field));
            }
        }
        let is_complete = is_complete && fields.len() <= FIELDS_TRIED;
        fields.truncate(FIELDS_TRIED);

        for layout in layouts(split_by, &fields) {
            for guess in guesses(&layout, &fields, is_complete) {
                if best.as_ref().is_none_or(|best| guess.beats(best)) {
                    best = Some(guess);
                }
            }
            if best.as_ref().is_some_and(Guess::is_certain) {
                return best;
            }
        }
    }
    best
}

/// The layouts that these fields suggest, the simplest first.
fn layouts(split_by: SplitBy, fields: &[Field<'_>]) -> Vec<Layout> {
    let mut layouts = Vec::new();
    for wraps in [false, true] {
        let gaps = commonest_gaps(fields, wraps);
        for &(separator, count) in &gaps {
            let mut forms: Vec<_> = (1..=3).map(ItemForm::Fields).collect();
            // A gap that is inside every item occurs at least as often as the gap between items.
            let common_gaps = gaps.iter().filter(|&&(_, other)| other + 1 >= count);
            let mut inner_gaps: Vec<_> = common_gaps.map(|&(gap, _)| gap).collect();
            inner_gaps.push(Gap::SPACE);
            inner_gaps.retain(|&gap| gap != separator);
            if split_by == SplitBy::Words && !inner_gaps.is_empty() {
                forms.extend((0..=2).map(|numbering| ItemForm::Phrase {
                    inner_gaps: inner_gaps.clone(),
                    numbering,
                }));
            }
            layouts.extend(forms.into_iter().map(|item| Layout {
                split_by,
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

/// Guesses from a layout's lists as they are, and from splitting a list that repeats its items.
fn guesses(layout: &Layout, fields: &[Field<'_>], is_complete: bool) -> Vec<Guess> {
    let (lists, open_list) = extract_lists(layout, fields, is_complete);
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
        let (lists, _) = extract_lists(&layout, fields, is_complete);
        found.extend(guesses_by_length(&layout, &lists, fields.len()));
    }
    found
}

/// Returns the complete lists, and the last list if it may have been cut short.
fn extract_lists(layout: &Layout, fields: &[Field<'_>], is_complete: bool) -> (Vec<List>, List) {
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
    if is_complete {
        builder.end_list(keep);
    } else {
        builder.end_list(|list| open_list = list.clone());
    }
    (lists, open_list)
}

/// Tries each group of lists of the same length and kind as the orders. The rest are then text.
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
            // In the first few lines, a line number looks like a repeated item.
            let has_line_numbers = labels.before == 0 && are_numbered(rows);
            let rows: Vec<_> = rows
                .iter()
                .map(|row| &row[labels.within(*length)])
                .collect();
            if let Some(assessment) = assess(&rows, layout)
                && (assessment.agreement == Agreement::Shuffled
                    || (share >= MIN_SHARE && !has_line_numbers))
            {
                // A list that wraps can pick up a label or a menu choice from the lines around it.
                // Those never move, and must not make it look better than a list on one line.
                let moves = |&index: &usize| rows.iter().any(|row| row[index] != rows[0][index]);
                let share = match (0..rows[0].len()).filter(moves).count() {
                    moving @ 1.. if layout.wraps => share * moving as f64 / *length as f64,
                    _ => share,
                };
                found.push(Guess {
                    layout: layout.clone(),
                    labels,
                    score: assessment.mean_weight * share,
                    assessment,
                });
            }
        }
    }
    found
}
