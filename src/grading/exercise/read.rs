//! Turns an exercise's file into an `Exercise`. Each mistake gets its line and a remedy.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use toml::Spanned;

use super::folder::ExerciseFolder;
use super::schema::{ExerciseTable, RuleTable, Texts, line_at};
use super::{Exercise, FIRST_RULES, RuleInfo, classic_names};
use crate::grading::builtin::{EXERCISE_FILES, rulebook};
use crate::grading::cases::{Arguments, Compare, Plan, Settings, Syntax};
use crate::sim::number::{excerpt, grouped};
use crate::sim::{Context, Named, Result, one_of, refuse};
use crate::trace::{Input, Language};

const DEFAULT_COUNT: usize = 200;
const MAX_COUNT: usize = 2_000;
const MAX_RULES: usize = 500;
const MAX_POINTS: f64 = 1e6;
const MAX_ID_CHARS: usize = 60;

struct Reader<'a> {
    text: &'a str,
    table: &'a ExerciseTable,
    folder: &'a ExerciseFolder,
}

/// An id is also the name of a replay's file.
pub(super) fn check_id(id: &str) -> Result {
    let is_plain = id
        .chars()
        .all(|it| it.is_alphanumeric() || "-_".contains(it));
    if !is_plain || !(1..=MAX_ID_CHARS).contains(&id.chars().count()) {
        refuse!(
            "`{}` cannot be an id: use letters, digits and hyphens, and put a longer name in `title`",
            excerpt(id)
        );
    }
    Ok(())
}

impl Exercise {
    pub(super) fn parse(name: &str, text: &str, folder: &ExerciseFolder) -> Result<Self> {
        let text = text.replace("\r\n", "\n");
        let table = ExerciseTable::parse(&text)?;
        let reader = Reader {
            text: &text,
            table: &table,
            folder,
        };
        let mut exercise = Self {
            name: name.to_owned(),
            title: if table.title.is_empty() {
                name.to_owned()
            } else {
                table.title.clone()
            },
            statement: reader
                .optional(table.statement.as_ref(), |it| reader.statement(it))?
                .unwrap_or_default(),
            lab: table.lab,
            hints: table.hints,
            keywords: table.keywords.iter().map(|it| it.to_lowercase()).collect(),
            language: reader.optional(table.language.as_ref(), |it| language_named(it))?,
            classic: reader.optional(table.builtin.as_ref(), |it| classic_named(it))?,
            solution: reader
                .optional(table.solution.as_ref(), |it| folder.program(&it.to_vec()))?,
            text: text.as_str().into(),
            ..Self::default()
        };
        if !(1..=MAX_RULES).contains(&table.rule.len()) {
            refuse!(
                "it must have 1 to {MAX_RULES} rules: add one that starts with the line [[rule]]"
            );
        }
        for rule in &table.rule {
            let info = reader.rule(rule, &mut exercise)?;
            exercise.rules.push(info);
        }
        reader.check_needs(&exercise)?;
        match (
            exercise.classic.as_deref().and_then(rulebook),
            &table.interface,
        ) {
            (Some(rulebook), _) => rulebook.check_interface(&text)?,
            (None, Some(interface)) => reader.at(interface.span(), || -> Result {
                refuse!("only the rules of a classic use [interface]: remove it")
            })?,
            (None, None) => {}
        }
        if exercise.classic.is_none() {
            let solution = exercise
                .solution
                .iter()
                .filter_map(|it| it.title().split('.').next());
            let names = solution.chain([name]).map(str::to_lowercase).collect_vec();
            exercise.keywords = exercise
                .keywords
                .into_iter()
                .chain(names)
                .unique()
                .collect();
        }
        exercise.named_files = folder.used_files();
        Ok(exercise.with_first_rules())
    }

    /// A folder of `.in` and `.out` files is an exercise with a point for each case.
    pub(super) fn of_cases(name: &str, folder: &ExerciseFolder) -> Result<Self> {
        let mut rules: Vec<RuleInfo> = Vec::new();
        for case in folder.cases(".")? {
            if case.output.is_none() {
                refuse!(
                    "{0}.in has no {0}.out or {0}.ans: add the right output",
                    case.name
                );
            }
            let mut id: String = case
                .name
                .replace(|it: char| !it.is_alphanumeric() && it != '_', "-")
                .chars()
                .take(MAX_ID_CHARS)
                .collect();
            while FIRST_RULES.iter().any(|it| it.0 == id) || rules.iter().any(|it| it.id == id) {
                id.push('_');
            }
            let settings = Settings {
                compare: Compare::Words,
                tolerance: None,
                is_call: false,
                files: Arc::default(),
            };
            let plan = Plan {
                settings,
                arguments: Arguments::default(),
                inputs: Vec::new(),
                patterns: Vec::new(),
                generator: None,
                given: vec![(case.input, case.output)],
                count: 1,
            };
            rules.push(RuleInfo {
                id,
                title: format!("Case {}", case.name),
                points: 1.0,
                plan: Some(plan),
                ..RuleInfo::default()
            });
        }
        let exercise = Self {
            name: name.to_owned(),
            title: name.to_owned(),
            rules,
            named_files: folder.used_files(),
            ..Self::default()
        };
        Ok(exercise.with_first_rules())
    }

    fn with_first_rules(mut self) -> Self {
        for (position, (id, title)) in FIRST_RULES.into_iter().enumerate() {
            let listed = self.rules.iter().position(|rule| rule.id == id);
            let mut rule = listed.map_or_else(RuleInfo::default, |it| self.rules.remove(it));
            let title = if id == FIRST_RULES[1].0 && self.classic.is_none() {
                "It runs"
            } else {
                title
            };
            (rule.id, rule.title) = (id.to_owned(), title.to_owned());
            self.rules.insert(position, rule);
        }
        self
    }
}

fn language_named(name: &str) -> Result<Language> {
    match name.to_lowercase().as_str() {
        "c" | "cpp" => Ok(Language::Cpp),
        _ => Language::from_name(name),
    }
}

fn classic_named(name: &str) -> Result<String> {
    let name = name.to_lowercase();
    if rulebook(&name).is_none() {
        refuse!(
            "`{}` is not built in: choose {}",
            excerpt(name),
            classic_names()
        );
    }
    Ok(name)
}

/// Takes `pig/fair-die`, or only the classic or only the rule. Returns the classic and the rule.
fn builtin_rule(name: &str, id: &str, classic: Option<&str>) -> Result<(String, String)> {
    let has_rule = |classic: &&str| rulebook(classic).is_some_and(|it| it.has_rule(name));
    let owners = EXERCISE_FILES
        .iter()
        .map(|it| it.0)
        .filter(has_rule)
        .collect_vec();
    let (classic, rule) = match (name.split_once(['/', '.', ':']), classic, &owners[..]) {
        (Some(parts), ..) => parts,
        _ if rulebook(name).is_some() => (name, id),
        (None, Some(classic), _) | (None, None, &[classic]) => (classic, name),
        (None, None, _) => refuse!(
            "`{}` does not name one classic's rule: write it as in \"pig/fair-die\"",
            excerpt(name)
        ),
    };
    let classic = classic_named(classic)?;
    if !rulebook(&classic).is_some_and(|it| it.has_rule(rule)) {
        refuse!(
            "{classic} has no rule `{}`: `steplab exercise new DIR --from {classic}` writes out its rules",
            excerpt(rule)
        );
    }
    Ok((classic, rule.to_owned()))
}

impl Reader<'_> {
    /// Adds the line of `span` to an error.
    fn at<T>(&self, span: Range<usize>, read: impl FnOnce() -> Result<T>) -> Result<T> {
        read().at(|| format!("line {}", line_at(self.text, span.start)))
    }

    fn optional<V, T>(
        &self,
        value: Option<&Spanned<V>>,
        read: impl FnOnce(&V) -> Result<T>,
    ) -> Result<Option<T>> {
        value
            .map(|value| self.at(value.span(), || read(value.get_ref())))
            .transpose()
    }

    /// It is the text itself, or the name of a file that holds it.
    fn statement(&self, text: &str) -> Result<String> {
        let is_a_name = !text.contains('\n')
            && text
                .rsplit_once('.')
                .is_some_and(|(_, it)| matches!(it, "md" | "txt"));
        Ok(if is_a_name {
            self.folder.text(text)?
        } else {
            text.to_owned()
        }
        .trim()
        .to_owned())
    }

    /// The names in `forbid` or `require`. One that no call can have would silently never be found.
    fn code_names(&self, names: Option<&Spanned<Texts>>) -> Result<Vec<String>> {
        let check = |name: String| {
            let is_name = |it: char| it.is_alphanumeric() || "_.:$".contains(it);
            if matches!(name.as_str(), "for" | "while" | "do" | "loops") {
                refuse!(
                    "`{name}` is not a function: write \"loop\", which covers every kind of loop"
                );
            } else if name.is_empty() || !name.chars().all(is_name) {
                refuse!(
                    "`{}` is not a function's name: write bare names, as in [\"sorted\", \"Math.max\", \"loop\"]",
                    excerpt(name)
                );
            }
            Ok(name)
        };
        let names = self.optional(names, |it| it.to_vec().into_iter().map(check).collect())?;
        Ok(names.unwrap_or_default())
    }

    fn rule(&self, spanned: &Spanned<RuleTable>, exercise: &mut Exercise) -> Result<RuleInfo> {
        let rule = spanned.get_ref();
        let Some(id) = &rule.id else {
            return self.at(spanned.span(), || {
                refuse!("this rule has no id: add one, as in id = \"examples\"")
            });
        };
        let (place, id) = (id.span(), id.get_ref().clone());
        let points = self.optional(rule.points.as_ref(), |&points| {
            if !(0.0..=MAX_POINTS).contains(&points) {
                refuse!("points must be from 0 to {}", grouped(MAX_POINTS));
            }
            Ok(points)
        })?;
        let mut info = RuleInfo {
            title: if rule.title.is_empty() {
                title_for(&id)
            } else {
                rule.title.clone()
            },
            points: points.unwrap_or(if rule.bonus { 0.0 } else { 1.0 }),
            bonus: rule.bonus,
            hidden: rule.hidden,
            needs: rule
                .needs
                .iter()
                .flat_map(|it| it.get_ref().to_vec())
                .collect(),
            by_person: rule.by.is_some(),
            forbid: self.code_names(rule.forbid.as_ref())?,
            require: self.code_names(rule.require.as_ref())?,
            plan: self.plan(rule, exercise)?,
            builtin: None,
            id,
        };
        let is_first = FIRST_RULES.iter().any(|it| it.0 == info.id);
        let tests = info.plan.is_some() || !info.forbid.is_empty() || !info.require.is_empty();
        let classic = exercise.classic.clone();
        let builtin = match (&rule.builtin, &classic) {
            (Some(name), _) => self.optional(Some(name), |name| {
                builtin_rule(name, &info.id, classic.as_deref())
            })?,
            (None, Some(name)) if !(is_first || tests || info.by_person) => {
                Some(self.at(place.clone(), || builtin_rule(name, &info.id, None))?)
            }
            (None, _) => None,
        };
        self.at(place, || {
            check_id(&info.id)?;
            if exercise.rules.iter().any(|it| it.id.to_lowercase() == info.id.to_lowercase()) {
                refuse!("another rule has the id `{}`: give each rule its own", info.id);
            }
            match [is_first, tests, info.by_person, builtin.is_some()].iter().filter(|&&it| it).count() {
                1 => {}
                0 => refuse!(
                    "`{}` tests nothing: give it inputs, pattern, generator, cases, call, args, forbid, require, builtin or by = \"person\"",
                    info.id
                ),
                _ if is_first => refuse!("every exercise has a rule `{}`, which can only be given points: choose another id", info.id),
                _ => refuse!("`{}` is judged in two ways: give `by` or `builtin` a rule of its own", info.id),
            }
            if let Some((classic, rule)) = builtin {
                if *exercise.classic.get_or_insert_with(|| classic.clone()) != classic {
                    refuse!("the rules of two classics cannot be mixed: make two exercises");
                }
                info.builtin = Some(rule);
            }
            Ok(())
        })?;
        Ok(info)
    }

    fn plan(&self, rule: &RuleTable, exercise: &Exercise) -> Result<Option<Plan>> {
        let of_input = [&rule.inputs, &rule.pattern, &rule.generator]
            .into_iter()
            .flatten();
        let of_input = of_input
            .map(Spanned::span)
            .chain(rule.cases.as_ref().map(Spanned::span))
            .collect_vec();
        let others = [&rule.call, &rule.args, &rule.files]
            .into_iter()
            .flatten()
            .map(Spanned::span);
        let Some(place) = of_input.iter().cloned().chain(others).next() else {
            return Ok(None);
        };
        let table = self.table;
        let args = rule.args.as_ref().or(table.args.as_ref());
        let arguments = self.optional(args, |words| {
            let arguments = Arguments {
                words: words.to_vec(),
                is_one_line: matches!(words, Texts::One(_)),
            };
            arguments.with_input("", Syntax::Input).map(|_| arguments)
        })?;
        let arguments = arguments.unwrap_or_default();
        let syntax = if rule.call.is_some() {
            Syntax::Call
        } else {
            Syntax::Input
        };
        let patterns = self.optional(rule.call.as_ref().or(rule.pattern.as_ref()), |texts| {
            texts
                .to_vec()
                .iter()
                .map(|text| arguments.with_input(text, syntax))
                .collect()
        })?;
        let inputs = self.optional(rule.inputs.as_ref(), |texts| {
            let inputs = texts.to_vec();
            inputs
                .iter()
                .try_for_each(|it| Input::of_exact_text(it).map(drop))
                .map(|()| inputs)
        })?;
        let given = self
            .optional(rule.cases.as_ref(), |name| self.folder.cases(name))?
            .into_iter()
            .flatten();
        let files = self.optional(rule.files.as_ref().or(table.files.as_ref()), |it| {
            self.folder.data_files(&it.to_vec())
        })?;
        let tolerance = self.optional(
            rule.tolerance.as_ref().or(table.tolerance.as_ref()),
            |&it| {
                if !(0.0..f64::INFINITY).contains(&it) {
                    refuse!("the tolerance is how far a number may be off: write one such as 0.01");
                }
                Ok(it)
            },
        )?;
        let count = self.optional(rule.count.as_ref().or(table.count.as_ref()), |&count| {
            if !(1..=MAX_COUNT).contains(&count) {
                refuse!("count must be from 1 to {}", grouped(MAX_COUNT));
            }
            Ok(count)
        })?;
        let usual = if exercise.solution.is_some() {
            Compare::Answers
        } else {
            Compare::Words
        };
        let mut plan = Plan {
            settings: Settings {
                compare: rule.compare.or(table.compare).unwrap_or(usual),
                tolerance,
                is_call: rule.call.is_some(),
                files: files.unwrap_or_default(),
            },
            inputs: inputs.unwrap_or_default(),
            patterns: patterns.unwrap_or_default(),
            generator: self.optional(rule.generator.as_ref(), |it| {
                self.folder.program(&it.to_vec())
            })?,
            given: given.map(|it| (it.input, it.output)).collect(),
            count: count.unwrap_or(DEFAULT_COUNT),
            arguments,
        };
        self.at(place, || {
            if of_input.is_empty() && rule.call.is_none() {
                plan.patterns.push(plan.arguments.with_input("", syntax)?);
            }
            let is_made = !plan.inputs.is_empty() || !plan.patterns.is_empty() || plan.generator.is_some();
            if rule.call.is_some() && !of_input.is_empty() {
                refuse!("a rule either calls a function or types input: make it two rules");
            } else if !is_made && plan.given.is_empty() {
                refuse!("this list is empty: add a case to it");
            } else if exercise.solution.is_none() && (is_made || plan.given.iter().any(|it| it.1.is_none())) {
                refuse!("nothing gives the right answers: add a line such as solution = \"solution.py\" at the top, or a .out for each .in");
            }
            Ok(Some(plan))
        })
    }

    /// A rule may need any other, but not itself by way of others.
    fn check_needs(&self, exercise: &Exercise) -> Result {
        let ids = exercise
            .rules
            .iter()
            .map(|it| it.id.as_str())
            .chain(FIRST_RULES.map(|it| it.0))
            .unique()
            .collect_vec();
        for (rule, table) in exercise.rules.iter().zip(&self.table.rule) {
            self.optional(table.get_ref().needs.as_ref(), |_| {
                if let Some(unknown) = rule.needs.iter().find(|it| !ids.contains(&it.as_str())) {
                    refuse!(
                        "there is no rule `{}`: choose {}",
                        excerpt(unknown),
                        one_of(ids.iter().copied())
                    );
                }
                if exercise.all_needs(rule).contains(&rule.id.as_str()) {
                    refuse!("`{}` would need itself: remove one of the needs", rule.id);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// `any-amount` becomes `Any amount`.
fn title_for(id: &str) -> String {
    crate::sim::label_for(&id.replace('_', "-"))
}
