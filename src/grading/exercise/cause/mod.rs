//! Finds the line that causes each fault, by trying small edits on the same input and random numbers.

mod classic;
mod queue;
mod search;
mod suspects;
mod tally;

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::search::{Found, Search};
use self::suspects::{Suspects, cause_at, guess_at};
use super::Exercise;
use crate::grading::cases::forbidden_place;
use crate::grading::cases::screen::Outcome;
use crate::grading::marks::{Marks, RuleMark};
use crate::grading::referee::rule_result::{COMPILES, RUNS};
use crate::grading::verdict::Verdict;
use crate::platform::Progress;
use crate::runner::{Edit, Recorder, is_safe_to_edit};
use crate::sim::Result;
use crate::trace::{Cause, Sources};

/// For one program. Its further faults get only a guess.
const MAX_SEARCHES: usize = 3;

/// How much of a cause is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Hints {
    #[default]
    Edit,
    Line,
    None,
}

impl Exercise {
    /// Whether [`Self::find_causes`] has anything to do.
    pub(crate) fn lacks_causes(&self, marks: &Marks) -> bool {
        let mut faults = marks.rules_that_are(Verdict::Fault).peekable();
        self.hints != Hints::None && faults.peek().is_some() && faults.all(|it| it.cause.is_none())
    }

    /// Gives each faulted rule its cause, and changes nothing else. The exercise must be prepared.
    pub(crate) fn find_causes(&self, marks: &mut Marks, progress: &Progress) -> Result {
        let Some(sources) = marks.sources.clone().filter(|_| self.lacks_causes(marks)) else {
            return Ok(());
        };
        // An edit that a hidden case has suggested must not become the cause of another rule.
        let order = |rule: &&RuleMark| (rule.is_hidden, Reverse(self.case_count(&rule.id)));
        let faults = marks
            .rules_that_are(Verdict::Fault)
            .sorted_by_key(order)
            .cloned()
            .collect_vec();
        let (mut causes, mut searches) = (Vec::<(String, Cause)>::new(), 0);
        let mut recorder = Recorder::default();
        for rule in &faults {
            if causes.iter().any(|it| it.0 == rule.id && it.1.proven) {
                continue;
            }
            if let Some(cause) = self.forbidden_use(rule, &sources) {
                causes.push((rule.id.clone(), cause));
                continue;
            }
            let suspects = Suspects::of(marks, rule, &mut recorder, progress)?;
            let search = Search {
                exercise: self,
                marks,
                sources: &sources,
                rule,
                suspects: &suspects,
                progress,
            };
            let may_search = rule.id != COMPILES
                && is_safe_to_edit(&sources)
                && searches < MAX_SEARCHES
                && (searches == 0 || search.is_thorough());
            let found = match may_search.then(|| search.run()) {
                Some(Ok(found)) => found,
                Some(Err(error)) if error.is_cancellation() => return Err(error),
                // Whatever an edit has done, the marks stand.
                Some(Err(_)) | None => Found::Unsearched,
            };
            searches += usize::from(!matches!(found, Found::Unsearched));
            let guess = match found {
                Found::Proven(edit, mended) => {
                    causes.extend(
                        mended
                            .into_iter()
                            .map(|id| (id, self.proven_by(&edit, &sources))),
                    );
                    continue;
                }
                Found::Unproven(tries, Some((outcome, line))) => {
                    let reason = match outcome {
                        Outcome::Shifts => "What goes wrong depends on this line.",
                        Outcome::Trades(_) => {
                            "A change to this line mends the rule, but breaks another."
                        }
                        _ => "A change to this line puts a part of it right.",
                    };
                    Some(guess_at(line, &sources, tries, reason))
                }
                Found::Unproven(tries, None) => suspects.guess(&sources, tries),
                Found::Unsearched => suspects.guess(&sources, 0),
            };
            let cause = suspects.failure(&sources).or(guess);
            causes.extend(cause.map(|it| (rule.id.clone(), it)));
        }
        for rule in marks
            .rules
            .iter_mut()
            .filter(|it| it.verdict == Verdict::Fault)
        {
            // In an exercise with cases, `runs` only sums up the crashes in the other rules.
            let is_summary = rule.id == RUNS && rule.example.is_none();
            let is_visible = |id: &str| faults.iter().any(|it| it.id == id && !it.is_hidden);
            let own = causes
                .iter()
                .filter(|(id, _)| *id == rule.id || is_summary && is_visible(id));
            rule.cause = own.min_by_key(|it| !it.1.proven).map(|it| it.1.clone());
        }
        Ok(())
    }

    fn proven_by(&self, edit: &Edit, sources: &Sources) -> Cause {
        Cause {
            file: sources.name_of(edit.file).to_owned(),
            line: edit.line,
            explanation: edit.explanation(sources),
            proven: true,
            edit: (self.hints == Hints::Edit).then(|| edit.lines_in(sources)),
            kind: Some(edit.signature(sources)),
        }
    }

    fn forbidden_use(&self, rule: &RuleMark, sources: &Arc<Sources>) -> Option<Cause> {
        let place = forbidden_place(sources, &self.rule(&rule.id)?.forbid)
            .filter(|_| rule.case.is_none())?;
        let explanation = "This line uses something that the exercise does not allow.";
        Some(cause_at(
            (place.file, place.line),
            sources,
            explanation,
            true,
        ))
    }

    fn case_count(&self, id: &str) -> usize {
        self.suite.iter().flat_map(|it| it.cases_of(id)).count()
    }
}
