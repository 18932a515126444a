//! Turns verdicts into points, before and after a marker's decisions.

use itertools::Itertools;

use super::{Exercise, RuleInfo};
use crate::grading::marks::{Marks, RuleMark, to_hundredths};
use crate::grading::referee::rule_result::COMPILES;
use crate::grading::verdict::Verdict;

impl Exercise {
    pub(crate) fn rule(&self, id: &str) -> Option<&RuleInfo> {
        self.rules.iter().find(|rule| rule.id == id)
    }

    /// The rules that this one needs, and those that they need.
    pub(super) fn all_needs<'a>(&'a self, rule: &'a RuleInfo) -> Vec<&'a str> {
        let mut needs = rule.needs.iter().map(String::as_str).collect_vec();
        let mut next = 0;
        while let Some(&id) = needs.get(next) {
            let further = self
                .rules
                .iter()
                .filter(|it| it.id == id)
                .flat_map(|it| &it.needs);
            let new = further
                .map(String::as_str)
                .filter(|it| !needs.contains(it))
                .collect_vec();
            needs.extend(new);
            next += 1;
        }
        needs
    }

    /// The mark of the worst of the rules that this one needs, unless they all hold.
    fn unmet_need<'a>(&self, rule: &RuleInfo, marks: &'a [RuleMark]) -> Option<&'a RuleMark> {
        let needs = self.all_needs(rule);
        let unmet = marks
            .iter()
            .filter(|it| it.verdict != Verdict::Pass && needs.contains(&it.id.as_str()));
        unmet.min_by_key(|it| it.verdict != Verdict::Fault)
    }

    /// A rule that a marker has decided is never withheld.
    pub(super) fn withhold_for_needs(&self, marks: &mut Marks) {
        let tested = marks.rules.clone();
        for mark in marks.rules.iter_mut().filter(|it| it.ruling.is_none()) {
            let text = match self
                .rule(&mark.id)
                .and_then(|rule| self.unmet_need(rule, &tested))
            {
                Some(need) if need.verdict == Verdict::Fault => {
                    format!("This earns nothing until {} is fixed.", need.id)
                }
                Some(need) if mark.verdict == Verdict::Pass => format!(
                    "This counts only if {} holds. {}",
                    need.id, mark.explanation
                ),
                _ => continue,
            };
            *mark = RuleMark {
                title: mark.title.clone(),
                points: mark.points,
                withheld: Some(Box::new(mark.clone())),
                ..RuleMark::new(&mark.id, Verdict::Unsure, text)
            };
        }
    }

    /// The points of rules that do not apply to the program are shared among the others in proportion.
    fn worth(&self, id: &str, marks: &[RuleMark]) -> f64 {
        let applies = |rule: &&RuleInfo| !rule.bonus && marks.iter().any(|mark| mark.id == rule.id);
        let applying: f64 = self
            .rules
            .iter()
            .filter(applies)
            .map(|rule| rule.points)
            .sum();
        match self.rule(id) {
            Some(rule) if rule.bonus => rule.points,
            Some(rule) if applying > 0.0 => rule.points * self.total() / applying,
            _ => 0.0,
        }
    }

    pub(crate) fn total(&self) -> f64 {
        let required = self.rules.iter().filter(|rule| !rule.bonus);
        required.map(|rule| rule.points).sum()
    }

    /// A program that does not compile gets no points, and nor does a rule that needs a broken one.
    fn is_blocked(&self, id: &str, marks: &[RuleMark]) -> bool {
        let need = self.rule(id).and_then(|rule| self.unmet_need(rule, marks));
        let compiles = marks.iter().find(|it| it.id == COMPILES);
        need.into_iter()
            .chain(compiles)
            .any(|it| it.verdict == Verdict::Fault)
    }

    /// Fills in each rule's title and points.
    pub(in crate::grading) fn score(&self, marks: &mut Marks) {
        let points = |mark: &RuleMark| {
            let is_blocked = self.is_blocked(&mark.id, &marks.rules);
            if is_blocked {
                0.0
            } else {
                self.worth(&mark.id, &marks.rules)
            }
        };
        let points = marks.rules.iter().map(points).collect_vec();
        for (mark, points) in marks.rules.iter_mut().zip(points) {
            mark.points = points;
            mark.title = self
                .rule(&mark.id)
                .map(|it| it.title.clone())
                .unwrap_or_default();
        }
        marks.out_of = to_hundredths(self.total());
    }

    /// The most that a marker can give for a rule, even if it is blocked.
    pub(crate) fn most_points(&self, mark: &RuleMark, marks: &[RuleMark]) -> f64 {
        to_hundredths(if mark.points > 0.0 {
            mark.points
        } else {
            self.worth(&mark.id, marks)
        })
    }

    /// Every rule as unsure, for a submission that could not be marked.
    pub(in crate::grading) fn untested_rules(&self) -> Vec<RuleMark> {
        let untested = |rule: &RuleInfo| RuleMark {
            title: rule.title.clone(),
            points: rule.points,
            ..RuleMark::new(
                &rule.id,
                Verdict::Unsure,
                "This could not be tested.".to_owned(),
            )
        };
        self.rules.iter().map(untested).collect()
    }

    /// Calls `decide` on each rule's own mark, with all its points. Then the rules that are still
    /// the referee's follow the rules that they need, whose verdicts may have changed.
    pub(in crate::grading) fn score_with(&self, marks: &mut Marks, decide: impl Fn(&mut RuleMark)) {
        if marks.rules.is_empty() {
            marks.rules = self.untested_rules();
        }
        let before = marks.rules.clone();
        for mark in &mut marks.rules {
            let (title, points) = (mark.title.clone(), mark.points);
            if let Some(own) = mark.withheld.take() {
                *mark = RuleMark {
                    title,
                    points,
                    ..*own
                };
            }
            if mark.points == 0.0 {
                mark.points = self.worth(&mark.id, &before);
            }
            decide(mark);
        }
        self.withhold_for_needs(marks);
        let decided = marks.rules.clone();
        for mark in &mut marks.rules {
            if mark.ruling.is_none() && self.is_blocked(&mark.id, &decided) {
                mark.points = 0.0;
            }
        }
    }
}
