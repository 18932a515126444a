//! An exercise: its rules and their points, read from a TOML file.

mod rubric;

use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use serde::de::IgnoredAny;

pub(crate) use self::rubric::Rubric;
use super::builtin::{EXERCISE_FILES, rulebook};
use super::marks::{Marks, RuleMark, to_hundredths};
use super::referee::rule::{AnyRulebook, parse_toml};
use super::referee::rule_result::{COMPILES, RUNS};
use super::verdict::Verdict;
use crate::labs::LabId;
use crate::platform::{File, Folder, Progress};
use crate::runner::Recorder;
use crate::sim::number::excerpt;
use crate::sim::{Context, Result, is_name, one_of, refuse};
use crate::trace::Sources;

/// Every exercise begins with these rules. They are worth nothing unless its file lists them.
const FIRST_RULES: [(&str, &str); 2] = [(COMPILES, "It compiles"), (RUNS, "No crash or hang")];

const FILE_NAME: &str = "exercise.toml";
const MAX_FILE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Exercise {
    /// The name used on the command line and in gradebooks.
    #[serde(skip)]
    pub name: String,
    /// The lab that simulates this exercise, if there is one.
    lab: Option<LabId>,
    /// The name of the built-in rulebook that checks these rules.
    builtin: String,
    /// Words that a solution is likely to have in its file name or its source code.
    #[serde(default)]
    pub keywords: Vec<String>,
    /// The rulebook reads this table from `text`, because each rulebook has its own keys.
    #[serde(default, rename = "interface")]
    _interface: IgnoredAny,
    #[serde(skip)]
    text: Arc<str>,
    /// In the order of the checklist.
    #[serde(rename = "rule")]
    rules: Vec<RuleInfo>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RuleInfo {
    id: String,
    title: String,
    points: f64,
    /// A bonus rule's points are not counted in the maximum score.
    bonus: bool,
}

static CLASSICS: LazyLock<Vec<Exercise>> = LazyLock::new(|| {
    let parse = |(name, text)| Exercise::parse(name, text).expect("a valid file");
    EXERCISE_FILES.into_iter().map(parse).collect()
});

fn classic_names() -> String {
    one_of(EXERCISE_FILES.iter().map(|&(name, _)| name))
}

impl Exercise {
    pub(super) fn classics() -> &'static [Self] {
        &CLASSICS
    }

    /// Takes the name of a classic, or the path of an exercise's file or of its folder.
    pub(crate) fn named(name: &str) -> Result<Self> {
        if let Some(classic) = CLASSICS.iter().find(|it| is_name(name, &it.name)) {
            return Ok(classic.clone());
        }
        let path = File::new(name);
        let file = Folder::at(&path).map_or(path, |folder| folder.file(FILE_NAME));
        if !file.has_extension("toml") || !file.exists() {
            refuse!(
                "there is no exercise called `{}`: choose {}, or give the path of an {FILE_NAME}",
                excerpt(name),
                classic_names()
            );
        }
        let name = match file.name().as_str() {
            FILE_NAME => Folder::of(&file.resolved()).file("").name(),
            _ => file.stem(),
        };
        Self::parse(&name, &file.read_text(MAX_FILE_BYTES)?).at(|| &file)
    }

    pub(crate) fn for_lab(lab: LabId) -> Option<Self> {
        CLASSICS.iter().find(|it| it.lab == Some(lab)).cloned()
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        let mut exercise: Self = parse_toml(text)?;
        exercise.text = text.into();
        name.clone_into(&mut exercise.name);
        for (position, (id, title)) in FIRST_RULES.into_iter().enumerate() {
            let listed = exercise.rules.iter().position(|rule| rule.id == id);
            let mut rule = listed.map_or_else(RuleInfo::default, |it| exercise.rules.remove(it));
            (rule.id, rule.title) = (id.to_owned(), title.to_owned());
            exercise.rules.insert(position, rule);
        }
        let rulebook = exercise.rulebook()?;
        rulebook.check_interface(text)?;
        let mut own_rules = exercise.rules[FIRST_RULES.len()..].iter();
        if let Some(unknown) = own_rules.find(|rule| !rulebook.has_rule(&rule.id)) {
            refuse!("{} has no rule `{}`", exercise.builtin, unknown.id);
        }
        Ok(exercise)
    }

    fn rulebook(&self) -> Result<&'static dyn AnyRulebook> {
        match rulebook(&self.builtin) {
            Some(rulebook) => Ok(rulebook),
            None => refuse!(
                "`{}` is not built in: choose {}",
                excerpt(&self.builtin),
                classic_names()
            ),
        }
    }

    /// Replaces the points with the rubric's. A rule that the rubric omits is worth nothing.
    pub(crate) fn with_rubric(mut self, rubric: Option<&Rubric>) -> Self {
        for rule in &mut self.rules {
            rule.points = rubric.map_or(rule.points, |rubric| rubric.points_for(&rule.id));
        }
        self
    }

    /// Builds one program and tests it. The caller fills in the student's name.
    pub(super) fn mark(
        &self,
        sources: &Arc<Sources>,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Marks> {
        let ids: Vec<_> = self.rules.iter().map(|rule| rule.id.as_str()).collect();
        let games = recorder.games(sources, progress)?;
        let mut marks = Marks {
            rules: self
                .rulebook()?
                .judge(&self.text, &ids, sources, games, progress)?,
            sources: Some(Arc::clone(sources)),
            ..Marks::default()
        };
        self.score(&mut marks);
        Ok(marks)
    }

    /// Fills in each rule's title and points. The points of rules that do not apply to the program
    /// are shared among the others in proportion. A program that does not compile gets no points.
    pub(super) fn score(&self, marks: &mut Marks) {
        let required = || self.rules.iter().filter(|rule| !rule.bonus);
        let applies = |rule: &&RuleInfo| marks.rules.iter().any(|mark| mark.id == rule.id);
        let total: f64 = required().map(|rule| rule.points).sum();
        let applying: f64 = required().filter(applies).map(|rule| rule.points).sum();
        let fails_to_compile =
            |mark: &RuleMark| mark.id == COMPILES && mark.verdict == Verdict::Fault;
        let compiles = !marks.rules.iter().any(fails_to_compile);
        for mark in &mut marks.rules {
            let rule = self.rules.iter().find(|rule| rule.id == mark.id);
            mark.points = match rule.filter(|_| compiles) {
                Some(rule) if rule.bonus => rule.points,
                Some(rule) if applying > 0.0 => rule.points * total / applying,
                _ => 0.0,
            };
            mark.title = rule.map(|rule| rule.title.clone()).unwrap_or_default();
        }
        marks.out_of = to_hundredths(total);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The score, the undecided points and the total.
    fn points(exercise: &Exercise, verdicts: &[(&str, Verdict)]) -> [f64; 3] {
        let rule = |&(id, verdict): &(&str, Verdict)| RuleMark::new(id, verdict, String::new());
        let mut marks = Marks {
            rules: verdicts.iter().map(rule).collect(),
            ..Marks::default()
        };
        exercise.score(&mut marks);
        [marks.score(), marks.undecided(), marks.out_of]
    }

    #[test]
    fn the_classics_have_their_usual_totals() {
        let totals: Vec<_> = CLASSICS.iter().map(|it| points(it, &[])[2]).collect();
        assert_eq!(totals, [10.0, 30.0, 60.0, 30.0, 70.0]);
    }

    #[test]
    fn a_console_shuffle_is_out_of_the_same_total_and_an_unsure_rule_is_not_scored() {
        let verdicts = [
            ("runs", Verdict::Pass),
            ("keeps-items", Verdict::Pass),
            ("fair", Verdict::Unsure),
        ];
        assert_eq!(points(&CLASSICS[3], &verdicts), [15.0, 15.0, 30.0]);
    }

    #[test]
    fn a_program_that_does_not_compile_has_no_undecided_points() {
        let verdicts = [("compiles", Verdict::Fault), ("sum", Verdict::Unsure)];
        assert_eq!(points(&CLASSICS[0], &verdicts), [0.0, 0.0, 10.0]);
    }

    #[test]
    fn the_rules_and_their_points_come_from_the_file() {
        let file = |id| format!("builtin = 'pig'\n[[rule]]\nid = '{id}'\npoints = 7");
        let exercise = Exercise::parse("dice", &file("fair-die")).expect("an exercise");
        let ids: Vec<_> = exercise.rules.iter().map(|rule| rule.id.as_str()).collect();
        assert_eq!(ids, ["compiles", "runs", "fair-die"]);
        assert_eq!(
            points(&exercise, &[("fair-die", Verdict::Pass)]),
            [7.0, 0.0, 7.0]
        );
        let error = Exercise::parse("dice", &file("sum")).expect_err("an unknown rule");
        assert_eq!(error.to_string(), "pig has no rule `sum`");
    }
}
