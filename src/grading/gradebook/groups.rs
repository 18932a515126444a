//! Groups the students of a class by their mistakes.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::grading::exercise::Exercise;
use crate::grading::marks::{Marks, RuleMark};
use crate::grading::verdict::Verdict;
use crate::trace::Cause;

/// Students who break the same rules by the same cause or with the same wrong answers, or whose answers are in doubt in
/// the same words. One student may be in a group of each kind.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// Indexes of students.
    pub members: Vec<usize>,
    pub rules: Vec<String>,
    /// Whether it is their wording that is in doubt. Accepting that settles all its rules at once.
    pub is_of_wording: bool,
    /// The explanation of its first rule, for one of the members.
    pub explanation: String,
}

/// A cause that an edit has proven.
fn proven_cause(rule: &RuleMark) -> Option<&Cause> {
    rule.cause.as_ref().filter(|it| it.kind.is_some())
}

/// What two students' marks for a rule must share.
fn signature(rule: &RuleMark) -> (&str, &str, String) {
    let detail = match (proven_cause(rule), rule.fingerprint) {
        (Some(cause), _) => cause.kind.clone().unwrap_or_default(),
        (None, Some(fingerprint)) => fingerprint.to_string(),
        (None, None) if !rule.causes.is_empty() => rule.causes.join(" "),
        (None, None) => rule.explanation.clone(),
    };
    (&rule.id, rule.verdict.sign(), detail)
}

/// `students` has the referee's marks, or `None` for a student who is left out.
pub(super) fn of<'a>(
    students: impl Iterator<Item = Option<&'a Marks>>,
    exercise: &Exercise,
) -> Vec<Group> {
    let mut mistakes = Vec::new();
    for (index, marks) in students.enumerate() {
        // With no program, the explanations say nothing of what the student did.
        let rules = marks
            .filter(|it| it.sources.is_some())
            .into_iter()
            .flat_map(|it| &it.rules);
        let own_marks = rules.map(|rule| rule.withheld.as_deref().unwrap_or(rule));
        let is_by_person = |rule: &RuleMark| exercise.rule(&rule.id).is_some_and(|it| it.by_person);
        let (of_wording, others): (Vec<_>, Vec<_>) = own_marks
            .filter(|rule| rule.verdict != Verdict::Pass && !is_by_person(rule))
            .partition(|rule| rule.verdict == Verdict::Unsure && rule.case.is_some());
        for (is_of_wording, rules) in [(true, of_wording), (false, others)] {
            let key = (
                is_of_wording,
                rules.iter().map(|rule| signature(rule)).collect_vec(),
            );
            mistakes.extend((!rules.is_empty()).then_some((key, (index, rules))));
        }
    }
    let groups =
        mistakes
            .into_iter()
            .into_group_map()
            .into_iter()
            .map(|((is_of_wording, _), members)| {
                let rules = &members[0].1;
                let first = rules
                    .iter()
                    .find(|it| it.verdict == Verdict::Fault)
                    .unwrap_or(&rules[0]);
                Group {
                    members: members.iter().map(|&(index, _)| index).collect(),
                    rules: rules.iter().map(|rule| rule.id.clone()).collect(),
                    is_of_wording,
                    explanation: format!(
                        "{}: {}",
                        first.id,
                        proven_cause(first).map_or(&first.explanation, |it| &it.explanation)
                    ),
                }
            });
    groups
        .sorted_by_key(|it| (Reverse(it.members.len()), it.members[0], it.is_of_wording))
        .collect()
}
