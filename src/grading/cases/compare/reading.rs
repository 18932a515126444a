//! Finds where in its output a student's program gives its answers.
//!
//! A reading says which fields of the output are answers, and it must hold for all the cases at
//! once. So labels and echoes can be left out, but a program cannot pass by printing every value.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::habits::{Habits, Observed};
use super::items::{Item, Sort, Splitter, Transcript, Wording, hash};
use super::key::{AnswerKey, Expected, Style};
use super::numbers::{Agreement, agreement};
use super::{Difference, Doubt, Outcome, drawing};

/// The search for a reading tries leaving out this many fields, the commonest ones.
const MAX_FIELDS_TRIED: usize = 40;

pub(in crate::grading) struct Reading<'a> {
    key: &'a AnswerKey,
    splitter: Splitter,
    habits: Habits,
    left_out: FxHashSet<u64>,
    /// The program's words that change with the input, and that the solution never prints.
    own_words: BTreeSet<String>,
    /// For each thing that the program says, how often it says it for each of the right answers.
    meanings: BTreeMap<u64, BTreeMap<u64, usize>>,
}

/// An item of the student's output that may be an answer.
struct Candidate {
    item: Item,
    /// The items that are left out or kept together.
    group: u64,
    /// An echo, a prompt or a constant.
    is_unlikely: bool,
    may_be_left_out: bool,
}

struct Case {
    expected: Vec<Expected>,
    candidates: Vec<Candidate>,
    /// Its words and values without the prompts and the echoes, in lower case.
    said: Vec<String>,
    input_has_letters: bool,
    tolerance: Option<f64>,
}

impl<'a> Reading<'a> {
    /// Each case is its input, the solution's output and the student's.
    pub(in crate::grading) fn learn(
        key: &'a AnswerKey,
        tolerance: Option<f64>,
        wording: Wording,
        cases: &[(&str, &Transcript, &Transcript)],
    ) -> Self {
        let splitter = Splitter::learn(wording, cases.iter().map(|&(.., got)| got));
        let observe = |&(input, _, got)| Observed {
            input,
            items: splitter.items(got, input),
        };
        let observed = cases.iter().map(observe).collect_vec();
        let mut reading = Self {
            key,
            habits: Habits::learn(&observed),
            own_words: own_words(key, &observed),
            splitter,
            left_out: FxHashSet::default(),
            meanings: BTreeMap::new(),
        };
        let prepare = |(observed, &(_, expected, _))| reading.case(observed, expected, tolerance);
        let cases = observed.into_iter().zip(cases).map(prepare).collect_vec();
        reading.left_out = Self::best_fields_to_leave_out(&cases);
        for case in &cases {
            let meanings = reading.meanings.entry(hash(&case.said)).or_default();
            *meanings.entry(meaning_of(case)).or_default() += 1;
        }
        reading
    }

    fn case(&self, observed: Observed<'_>, expected: &Transcript, tolerance: Option<f64>) -> Case {
        let expected = self.key.answers(observed.input, expected);
        let echoes = self.habits.echoes(&observed);
        let expected_words: BTreeSet<_> = expected
            .iter()
            .map(|it| it.item.text.to_lowercase())
            .collect();
        let (mut candidates, mut said, mut previous) = (Vec::new(), Vec::new(), None);
        for (mut item, is_echo) in observed.items.into_iter().zip(echoes) {
            let field = self.habits.field(&item);
            let is_fixed = field.is_some_and(|it| it.is_constant && it.is_steady);
            said.extend((!is_echo && !item.is_in_prompt).then(|| item.text.to_lowercase()));
            let may_be_left_out = if item.sort == Sort::Wording {
                if !self.key.answer_words.contains_key(&item.text)
                    && !expected_words.contains(&item.text)
                {
                    continue;
                }
                is_fixed || item.is_beside_value || !self.key.answer_words.contains_key(&item.text)
            } else {
                is_echo || item.has_label || field.is_some_and(|it| it.is_in_every_case)
            };
            if self.key.name_by_group(&mut item, &mut previous) {
                candidates.push(Candidate {
                    group: hash((self.habits.field_of(&item), is_echo, item.is_in_prompt)),
                    is_unlikely: is_echo || is_fixed || item.is_in_prompt,
                    may_be_left_out: may_be_left_out || item.is_in_prompt,
                    item,
                });
            }
        }
        let input_has_letters = observed.input.contains(char::is_alphabetic);
        Case {
            expected,
            candidates,
            said,
            input_has_letters,
            tolerance,
        }
    }

    /// Starts from a few likely readings, and changes one field or one block at a time while that helps.
    fn best_fields_to_leave_out(cases: &[Case]) -> FxHashSet<u64> {
        let all = || {
            cases
                .iter()
                .flat_map(|case| case.candidates.iter().map(move |it| (case, it)))
        };
        let optional = || all().filter(|(_, it)| it.may_be_left_out);
        let counts = optional().counts_by(|(_, it)| it.group);
        let is_foreign = |&(case, it): &(&Case, &Candidate)| {
            !case.expected.iter().any(|expected| {
                Self::agreement(case, &expected.item, &it.item) != Agreement::Different
            })
        };
        let unlikely = optional()
            .filter(|(_, it)| it.is_unlikely)
            .map(|(_, it)| it.group);
        let unlikely: FxHashSet<_> = unlikely.collect();
        let score = |left_out: &FxHashSet<u64>| {
            let scores = cases.iter().map(|case| {
                let kept = kept(case, left_out);
                let required = case.expected.iter().filter(|it| it.is_required).count();
                (
                    usize::from(Self::align(case, &kept, true).is_err()),
                    kept.len().abs_diff(required),
                )
            });
            scores.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1))
        };
        let mut starts = vec![unlikely.clone(), FxHashSet::default()];
        if starts.iter().all(|start| score(start).0 > 0) {
            let foreign = optional().filter(is_foreign).counts_by(|(_, it)| it.group);
            let foreign = foreign
                .into_iter()
                .filter(|(group, count)| 2 * count > counts[group]);
            let foreign: FxHashSet<_> = foreign.map(|(group, _)| group).collect();
            starts.extend([&foreign | &unlikely, foreign]);
        }
        let scored = starts.into_iter().map(|start| (score(&start), start));
        let (mut best_score, mut best) = scored.min_by_key(|it| it.0).unwrap_or_default();
        let commonest = counts
            .iter()
            .sorted_by_key(|&(group, count)| (usize::MAX - count, group));
        let groups = commonest
            .map(|(&group, _)| group)
            .take(MAX_FIELDS_TRIED)
            .collect_vec();
        let blocks = optional().into_grouping_map_by(|(_, it)| it.item.block);
        let blocks = blocks.fold(FxHashSet::default(), |mut groups, _, (_, it)| {
            groups.insert(it.group);
            groups
        });
        let blocks = blocks
            .into_iter()
            .sorted_by_key(|&(block, _)| block)
            .take(MAX_FIELDS_TRIED)
            .collect_vec();
        while best_score.0 > 0 {
            let of_fields = groups
                .iter()
                .map(|&group| &best ^ &FxHashSet::from_iter([group]));
            let of_blocks = blocks
                .iter()
                .flat_map(|(_, block)| [&best | block, &best - block]);
            let neighbours = of_fields.chain(of_blocks);
            match neighbours.map(|it| (score(&it), it)).min_by_key(|it| it.0) {
                Some(better) if better.0 < best_score => (best_score, best) = better,
                _ => break,
            }
        }
        best
    }

    fn agreement(case: &Case, expected: &Item, got: &Item) -> Agreement {
        // Case counts only in text that is made from the input.
        let ignores_case =
            !case.input_has_letters || [expected.sort, got.sort].contains(&Sort::Wording);
        if expected.text == got.text
            || (ignores_case && expected.text.to_lowercase() == got.text.to_lowercase())
        {
            Agreement::Same
        } else {
            agreement(&expected.token(), &got.token(), case.tolerance)
        }
    }

    /// Checks that `got` holds each required answer in order, and otherwise only optional ones. The
    /// error holds the index of the first answer and the first item that do not fit.
    fn align(case: &Case, got: &[&Item], accepts_close: bool) -> Result<(), (usize, usize)> {
        let expected = &case.expected;
        let next_required =
            |from: usize| (from..expected.len()).find(|&it| expected[it].is_required);
        // Each state is a number of expected items that may have been passed.
        let mut states = vec![0];
        for (index, item) in got.iter().enumerate() {
            let (first, last) = (states[0], states[states.len() - 1]);
            let blocked = next_required(last).unwrap_or(expected.len());
            let is_reachable = |&at: &usize| {
                let state = states[states.partition_point(|&it| it <= at) - 1];
                next_required(state).is_none_or(|required| at <= required)
            };
            let fits = |&at: &usize| match Self::agreement(case, &expected[at].item, item) {
                Agreement::Same => true,
                Agreement::Close(_) => accepts_close,
                Agreement::Different => false,
            };
            let reachable = (first..expected.len().min(blocked + 1))
                .filter(fits)
                .filter(is_reachable);
            states = reachable.map(|at| at + 1).collect();
            if states.is_empty() {
                return Err((blocked, index));
            }
        }
        next_required(states[states.len() - 1]).map_or(Ok(()), |missing| Err((missing, got.len())))
    }

    pub(in crate::grading) fn compare(
        &self,
        input: &str,
        expected: &Transcript,
        got: &Transcript,
        tolerance: Option<f64>,
    ) -> Outcome {
        let texts = [expected.shown(), got.shown()];
        if self.key.style == Style::Drawing {
            return drawing::compare(&texts[0], &texts[1]);
        }
        let case = self.case(
            Observed {
                input,
                items: self.splitter.items(got, input),
            },
            expected,
            tolerance,
        );
        let everything = case
            .candidates
            .iter()
            .map(|it| &it.item)
            .filter(|it| !it.is_in_prompt)
            .collect_vec();
        // The reading of a program that is often wrong may be poor, so its whole output is tried too.
        let progress = |items: &Vec<_>| {
            Self::align(&case, items, true)
                .err()
                .map_or(usize::MAX, |it| it.0)
        };
        let kept = std::cmp::max_by_key(everything.clone(), kept(&case, &self.left_out), progress);
        let at = |(answer, item): (usize, usize)| {
            (
                case.expected.get(answer).map(|it| &it.item),
                kept.get(item).copied(),
            )
        };
        let difference = |(a, b): (Option<&Item>, Option<&Item>)| {
            Difference::between(
                a.map(|it| it.range.clone()),
                b.map(|it| it.range.clone()),
                [&texts[0], &texts[1]],
            )
        };
        let Err(strict) = Self::align(&case, &kept, false) else {
            return Self::other_value_at_label(&case).map_or(Outcome::Right, |(a, b)| {
                Outcome::Unsure(Doubt::UntestedValue, difference((Some(a), Some(b))))
            });
        };
        let Err(place) = Self::align(&case, &kept, true) else {
            let found =
                Option::zip(at(strict).0, at(strict).1).map(|(a, b)| Self::agreement(&case, a, b));
            let doubt = match found {
                Some(Agreement::Close(doubt)) => doubt,
                _ => Doubt::LastDigit,
            };
            return Outcome::Unsure(doubt, difference(at(strict)));
        };
        let mut rest = everything.iter();
        let holds_answers = (case.expected.iter().filter(|it| it.is_required))
            .all(|it| rest.any(|item| Self::agreement(&case, &it.item, item) == Agreement::Same));
        match self.doubt_about(&case, &kept, &everything) {
            Some(doubt) => Outcome::Unsure(doubt, difference(at(place))),
            None if holds_answers => Outcome::Buried(difference(at(place))),
            None => Outcome::Wrong(difference(at(place))),
        }
    }

    /// With few cases, an answer can look like a constant or an echo. Finds such a number of the
    /// solution's for which the program, in the very same words, gives another.
    fn other_value_at_label(case: &Case) -> Option<(&Item, &Item)> {
        let place = |item: &Item| (item.block, item.label, item.occurrence, item.column);
        let is_a_result = |it: &&Item| {
            it.sort == Sort::Number && it.is_beside_wording && it.lines_read > 0 && !it.is_in_prompt
        };
        let printed = case
            .candidates
            .iter()
            .map(|it| &it.item)
            .filter(is_a_result);
        let printed: BTreeMap<_, _> = printed.map(|item| (place(item), item)).collect();
        let optional = case
            .expected
            .iter()
            .filter(|it| !it.is_required)
            .map(|it| &it.item);
        let mut pairs = optional
            .filter(is_a_result)
            .filter_map(|it| Some((it, *printed.get(&place(it))?)));
        pairs.find(|(a, b)| Self::agreement(case, a, b) == Agreement::Different)
    }

    /// Looks for a second reading of this case, under which the program would be right.
    fn doubt_about(&self, case: &Case, kept: &[&Item], everything: &[&Item]) -> Option<Doubt> {
        let required = case
            .expected
            .iter()
            .filter(|it| it.is_required)
            .map(|it| &it.item)
            .collect_vec();
        let all_expected = case
            .expected
            .iter()
            .map(|it| &it.item)
            .filter(|it| !it.is_in_prompt)
            .collect_vec();
        // In `1-2`, the minus sign is read as a dash.
        let joined = |items: &[&Item]| {
            items
                .iter()
                .map(|it| it.text.trim_start_matches('-').to_lowercase())
                .join("")
        };
        let mut pairs = [required, all_expected]
            .into_iter()
            .cartesian_product([kept, everything]);
        if pairs
            .any(|(expected, got)| expected.len() != got.len() && joined(&expected) == joined(got))
        {
            return Some(Doubt::Layout);
        }
        // A field that other cases do not have may be a remark, and no answer.
        let labelled = case
            .candidates
            .iter()
            .filter(|it| it.item.is_beside_wording && it.item.sort != Sort::Wording);
        let is_remark = |group| {
            let left_out = &self.left_out | &FxHashSet::from_iter([group]);
            let rest = self::kept(case, &left_out);
            !rest.is_empty() && Self::align(case, &rest, true).is_ok()
        };
        if labelled
            .map(|it| it.group)
            .unique()
            .take(MAX_FIELDS_TRIED)
            .any(is_remark)
        {
            return Some(Doubt::MoreValues);
        }
        self.may_be_own_words(case, kept).then_some(Doubt::OwnWords)
    }

    fn may_be_own_words(&self, case: &Case, kept: &[&Item]) -> bool {
        let has_own_word = case.said.iter().any(|word| self.own_words.contains(word));
        // "No coins" may stand for 0, and "one coin" for 1.
        let may_be_a_word =
            |item: &Item| has_own_word && matches!(item.token().value(), Some(0.0 | 1.0));
        let numbers = Case {
            expected: (case
                .expected
                .iter()
                .filter(|it| it.item.sort == Sort::Number))
            .map(|it| Expected {
                is_required: it.is_required && !may_be_a_word(&it.item),
                ..it.clone()
            })
            .collect(),
            candidates: Vec::new(),
            said: Vec::new(),
            ..*case
        };
        let kept_numbers = kept
            .iter()
            .copied()
            .filter(|it| it.sort == Sort::Number)
            .collect_vec();
        let expects_numbers = numbers.expected.iter().any(|it| it.is_required);
        if expects_numbers && Self::align(&numbers, &kept_numbers, true).is_err() {
            return false;
        }
        if has_own_word {
            return true;
        }
        // What it says must always mean the same, and be no other answer in the solution's words.
        let Some(meanings) = self.meanings.get(&hash(&case.said)) else {
            return false;
        };
        let mut expected = case.expected.iter().map(|it| &it.item.text);
        // A line that is left out altogether is no rewording.
        let worded_lines = |items: Vec<&Item>| {
            let wording = items.into_iter().filter(|it| it.sort == Sort::Wording);
            wording.dedup_by(|a, b| a.line == b.line).count()
        };
        let required = case
            .expected
            .iter()
            .filter(|it| it.is_required)
            .map(|it| &it.item);
        let only_omits = worded_lines(kept.to_vec()) >= worded_lines(required.collect())
            && kept.iter().all(|item| expected.contains(&item.text));
        let has_other_words = case
            .said
            .iter()
            .any(|word| !self.key.vocabulary.contains(word));
        let expects_only_wording = case
            .expected
            .iter()
            .all(|it| !it.is_required || it.item.sort != Sort::Computed);
        let is_consistent =
            self.meanings.len() > 1 && self.meanings.values().all(|it| it.len() == 1);
        let is_a_code = meanings.values().sum::<usize>() > 1 || self.meanings.len() <= 2;
        let says_it_in_words = case.expected.iter().any(|it| it.item.sort == Sort::Wording)
            || !self.key.answer_words.is_empty();
        let is_reworded =
            is_consistent && ((only_omits && !kept.is_empty()) || (has_other_words && is_a_code));
        expects_only_wording && says_it_in_words && is_reworded
            || (self.key.style == Style::Words && has_other_words)
    }
}

fn kept<'a>(case: &'a Case, left_out: &FxHashSet<u64>) -> Vec<&'a Item> {
    let is_kept = |it: &&Candidate| !(it.may_be_left_out && left_out.contains(&it.group));
    case.candidates
        .iter()
        .filter(is_kept)
        .map(|it| &it.item)
        .collect()
}

fn meaning_of(case: &Case) -> u64 {
    let required = case.expected.iter().filter(|it| it.is_required);
    hash(required.map(|it| &it.item.text).collect_vec())
}

fn own_words(key: &AnswerKey, cases: &[Observed<'_>]) -> BTreeSet<String> {
    let words = super::key::changing_words(cases).into_keys();
    words
        .filter(|word| !key.vocabulary.contains(word))
        .collect()
}
