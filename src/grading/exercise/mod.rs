//! An exercise: its rules and their points, read from a TOML file.

mod cause;
mod check;
mod draft;
mod examples;
mod folder;
mod pack;
mod probe;
mod read;
mod rubric;
mod schema;
mod scoring;

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::cause::Hints;
pub(crate) use self::check::ExerciseReport;
pub(crate) use self::draft::{Draft, write_exercise};
pub(crate) use self::examples::copy_of_built_in;
use self::folder::{ExerciseFolder, MAX_FILE_BYTES};
pub(crate) use self::rubric::Rubric;
use super::builtin::{EXERCISE_FILES, rulebook};
use super::cases::{Effort, Plan, Suite, judge, judge_source};
use super::marks::{Marks, RuleMark};
use super::referee::rule_result::{COMPILES, RUNS};
use super::verdict::Verdict;
use crate::labs::LabId;
use crate::platform::{File, Folder, Progress};
use crate::runner::Recorder;
use crate::sim::number::excerpt;
use crate::sim::{Context, Result, is_name, one_of, refuse};
use crate::trace::{Language, Sources};

/// Every exercise begins with these rules. They are worth nothing unless its file lists them.
const FIRST_RULES: [(&str, &str); 2] = [(COMPILES, "It compiles"), (RUNS, "No crash or hang")];
const FILE_NAME: &str = "exercise.toml";

/// Opening an exercise runs nothing. Its solution and generators run when it is prepared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exercise {
    /// The name used on the command line and in gradebooks.
    pub name: String,
    pub title: String,
    pub statement: String,
    /// Words that a solution is likely to have in its file name or its source code.
    pub keywords: Vec<String>,
    /// In the order of the checklist.
    pub rules: Vec<RuleInfo>,
    /// Where it can be opened again. `None` for a classic.
    pub path: Option<File>,
    hints: Hints,
    /// The lab that simulates this exercise, if there is one.
    lab: Option<LabId>,
    /// The language in which calls are written.
    language: Option<Language>,
    /// The name of the rulebook that checks the `builtin` rules.
    classic: Option<String>,
    /// The file, from which that rulebook reads `[interface]`.
    text: Arc<str>,
    solution: Option<Arc<Sources>>,
    /// The files that it names, each with its path in the exercise's folder.
    named_files: Vec<(String, File)>,
    /// Set once the exercise has been prepared.
    suite: Option<Arc<Suite>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RuleInfo {
    pub id: String,
    pub title: String,
    pub points: f64,
    /// A bonus rule's points are not counted in the maximum score.
    pub bonus: bool,
    #[serde(skip)]
    pub hidden: bool,
    pub by_person: bool,
    /// The ids of the rules that must hold before this one can earn points.
    needs: Vec<String>,
    forbid: Vec<String>,
    require: Vec<String>,
    /// The rule's id in the classic's rulebook.
    builtin: Option<String>,
    #[serde(skip)]
    plan: Option<Plan>,
}

static CLASSICS: LazyLock<Vec<Exercise>> = LazyLock::new(|| {
    let folder = ExerciseFolder::new(&Folder::new("."));
    let parse = |(name, text)| Exercise::parse(name, text, &folder).expect("a valid file");
    EXERCISE_FILES.into_iter().map(parse).collect()
});

fn classic_names() -> String {
    one_of(EXERCISE_FILES.iter().map(|&(name, _)| name))
}

impl Exercise {
    pub(crate) const FILE_NAME: &str = FILE_NAME;

    pub(crate) fn classics() -> &'static [Self] {
        &CLASSICS
    }

    pub(crate) fn classic(name: &str) -> Result<Self> {
        match CLASSICS.iter().find(|it| it.name == name) {
            Some(classic) => Ok(classic.clone()),
            None => refuse!(
                "the exercise `{}` is not built in, and its file is not known",
                excerpt(name)
            ),
        }
    }

    /// Takes the name of a classic, or a path.
    pub(crate) fn named(name: &str) -> Result<Self> {
        let path = File::new(name);
        match CLASSICS.iter().find(|it| is_name(name, &it.name)) {
            Some(_) if Folder::named(path.clone()).file(FILE_NAME).exists() => refuse!(
                "`{name}` is both a built-in exercise and a folder here: write ./{name} for the folder, or run this somewhere else"
            ),
            Some(classic) => Ok(classic.clone()),
            None if path.exists() => Self::open(&path),
            None => refuse!(
                "there is no exercise called `{}`: choose {}, or give the path of an exercise",
                excerpt(name),
                classic_names()
            ),
        }
    }

    /// Takes an exercise's file or its folder, a packed exercise, or a folder of cases.
    pub(crate) fn open(path: &File) -> Result<Self> {
        let inner = Folder::at(path).map(|folder| folder.file(FILE_NAME));
        let file = inner.filter(File::exists).unwrap_or_else(|| path.clone());
        Ok(Self {
            path: Some(file.resolved()),
            ..Self::read(path)?
        })
    }

    /// Enough of an exercise to score marks with, but not to mark a program.
    pub(super) fn of_rules(name: &str, title: &str, rules: &[RuleInfo]) -> Self {
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            rules: rules.to_vec(),
            ..Self::default()
        }
    }

    fn read(path: &File) -> Result<Self> {
        let folder_name = |folder: &Folder| folder.file("").resolved().name();
        let file = match Folder::at(path) {
            Some(folder) if folder.file(FILE_NAME).exists() => folder.file(FILE_NAME),
            Some(folder) if folder.files().iter().any(|it| it.has_extension("in")) => {
                return Self::of_cases(&folder_name(&folder), &ExerciseFolder::new(&folder))
                    .at(|| path);
            }
            Some(_) => refuse!(
                "{path} holds no {FILE_NAME} and no .in files: start one with `steplab exercise new`"
            ),
            None if path.has_extension("toml") => path.clone(),
            None => return Self::unpack(&path.read_text(pack::MAX_BYTES)?).at(|| path),
        };
        let folder = Folder::of(&file);
        let name = if file.name() == FILE_NAME {
            folder_name(&folder)
        } else {
            file.stem()
        };
        Self::parse(
            &name,
            &file.read_text(MAX_FILE_BYTES)?,
            &ExerciseFolder::new(&folder),
        )
        .at(|| &file)
    }

    pub(crate) fn for_lab(lab: LabId) -> Option<Self> {
        CLASSICS.iter().find(|it| it.lab == Some(lab)).cloned()
    }

    pub(super) fn is_a_classic(&self) -> bool {
        self.classic.is_some()
    }

    /// Whether marking runs code of the exercise's own.
    pub(crate) fn has_programs(&self) -> bool {
        self.solution.is_some()
    }

    /// Makes the cases and runs the solution on them, so that a mistake in the exercise is found
    /// before any student is marked. The result is for one job, because it keeps `progress`.
    pub(crate) fn prepared(&self, progress: &Progress) -> Result<Self> {
        let suite = Some(self.suite(progress).at(|| &self.name)?);
        Ok(Self {
            suite,
            ..self.clone()
        })
    }

    fn suite(&self, progress: &Progress) -> Result<Arc<Suite>> {
        if let Some(suite) = &self.suite {
            return Ok(Arc::clone(suite));
        }
        let plans = self
            .rules
            .iter()
            .filter_map(|it| Some((it.id.as_str(), it.hidden, it.plan.as_ref()?)));
        Suite::of(&plans.collect_vec(), self.solution.as_ref(), progress).map(Arc::new)
    }

    /// Sentences that tell a student what a rule asks for, besides its title.
    pub(crate) fn conditions_of(&self, rule: &RuleInfo) -> Vec<String> {
        let needs = self.rules.iter().filter(|it| rule.needs.contains(&it.id));
        let needs = needs.map(|it| it.title.clone()).collect_vec();
        let lists = [
            ("Must not use", &rule.forbid),
            ("Must use", &rule.require),
            ("Counts only with", &needs),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let facts = [
            (rule.hidden, "Its cases are hidden."),
            (rule.by_person, "A person gives these points."),
        ];
        let facts = facts.into_iter().filter(|it| it.0);
        lists
            .map(|(lead, names)| format!("{lead}: {}.", names.join(", ")))
            .chain(facts.map(|it| it.1.to_owned()))
            .collect()
    }

    /// Replaces the points with the rubric's. A rule that the rubric omits is worth nothing.
    pub(crate) fn with_rubric(mut self, rubric: Option<&Rubric>) -> Self {
        for rule in &mut self.rules {
            rule.points = rubric.map_or(rule.points, |rubric| rubric.points_for(&rule.id));
        }
        self
    }

    /// Builds one program and tests it. The caller fills in the student's name.
    pub(crate) fn mark(
        &self,
        sources: &Arc<Sources>,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Marks> {
        self.mark_with(sources, Effort::Full, recorder, progress)
    }

    fn mark_with(
        &self,
        sources: &Arc<Sources>,
        effort: Effort,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Marks> {
        let mut of_classic = Vec::new();
        if let Some(rulebook) = self.classic.as_deref().and_then(rulebook) {
            let ids = self
                .rules
                .iter()
                .filter_map(|rule| rule.builtin.as_deref())
                .collect_vec();
            of_classic = rulebook.judge(
                &self.text,
                &ids,
                sources,
                recorder
                    .games(sources, progress)?
                    .as_mut()
                    .map_err(|it| &*it),
                progress,
            )?;
        }
        let suite = self.suite(progress)?;
        let mut of_cases = Vec::new();
        if of_classic.is_empty() || !suite.is_empty() {
            of_cases = judge(&suite, self.language, sources, effort, recorder, progress)?;
        }
        let find = |marks: &[RuleMark], id: &str| marks.iter().find(|it| it.id == id).cloned();
        let compiles = find(&of_classic, COMPILES).or_else(|| find(&of_cases, COMPILES));
        let mark_of = |rule: &RuleInfo| {
            let tested = match &rule.builtin {
                Some(id) => Some(find(&of_classic, id)?),
                None if FIRST_RULES.iter().any(|it| it.0 == rule.id) => {
                    find(&of_classic, &rule.id).or_else(|| find(&of_cases, &rule.id))
                }
                None => find(&of_cases, &rule.id),
            };
            Some(rule.mark(tested, compiles.as_ref(), sources))
        };
        let mut marks = Marks {
            rules: self.rules.iter().filter_map(mark_of).collect(),
            sources: Some(Arc::clone(sources)),
            ..Marks::default()
        };
        self.withhold_for_needs(&mut marks);
        self.score(&mut marks);
        Ok(marks)
    }
}

impl RuleInfo {
    /// `tested` is the mark from running the program, if this rule did that.
    fn mark(
        &self,
        tested: Option<RuleMark>,
        compiles: Option<&RuleMark>,
        sources: &Sources,
    ) -> RuleMark {
        let unsure = |text: &str| RuleMark::new(&self.id, Verdict::Unsure, text.to_owned());
        let of_source = (!self.forbid.is_empty() || !self.require.is_empty()).then(|| {
            let (verdict, text) = judge_source(sources, &self.forbid, &self.require);
            RuleMark::new(&self.id, verdict, text)
        });
        let mut mark = match (tested, compiles.filter(|it| it.verdict != Verdict::Pass)) {
            (None, Some(compiles)) if compiles.verdict == Verdict::Fault => {
                unsure("This could not be tested. Fix compiles first.")
            }
            _ if self.by_person => unsure("A person gives these points."),
            (None, Some(compiles)) => unsure(&compiles.explanation),
            (tested, _) => {
                let severity = |it: &RuleMark| {
                    [Verdict::Fault, Verdict::Unsure].map(|worse| it.verdict != worse)
                };
                let worst = tested.into_iter().chain(of_source).min_by_key(severity);
                worst.unwrap_or_else(|| unsure("This rule tests nothing."))
            }
        };
        mark.id.clone_from(&self.id);
        if self.hidden {
            mark.example = None;
        }
        if self.bonus && self.builtin.is_none() && mark.verdict == Verdict::Fault {
            (mark.verdict, mark.example) = (Verdict::Pass, None);
        }
        mark
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Exercise> {
        Exercise::parse("dice", text, &ExerciseFolder::new(&Folder::new(".")))
    }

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
        let exercise = parse(&file("fair-die")).expect("an exercise");
        let ids: Vec<_> = exercise.rules.iter().map(|rule| rule.id.as_str()).collect();
        assert_eq!(ids, ["compiles", "runs", "fair-die"]);
        assert_eq!(
            points(&exercise, &[("fair-die", Verdict::Pass)]),
            [7.0, 0.0, 7.0]
        );
        let error = parse(&file("sum")).expect_err("an unknown rule");
        assert!(
            error
                .to_string()
                .starts_with("line 3: pig has no rule `sum`")
        );
    }
}
