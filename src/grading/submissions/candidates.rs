//! Finds an exercise's program among a student's files. If several fit, a person must choose.

use std::sync::Arc;

use itertools::Itertools;

use crate::grading::exercise::Exercise;
use crate::grading::marks::{Marks, NamedProgram, RuleMark, points_text};
use crate::grading::referee::rule_result::{COMPILES, RUNS};
use crate::grading::verdict::Verdict;
use crate::platform::{File, Folder, Progress};
use crate::runner::{Outline, Recorder, load_within, split_entry_points};
use crate::sim::number::first_few;
use crate::sim::{Result, refuse};
use crate::trace::Sources;

/// A keyword in a file's name counts as much as this many in its text.
const WEIGHT_OF_NAME: usize = 3;
/// A program is for another exercise if its relevance to that exercise is at least this, and is
/// more than twice its relevance to the one being marked.
const MIN_OTHER_RELEVANCE: usize = 4;
/// At most this many of one student's programs are run.
const MAX_TRIED: usize = 6;
/// At most this many are kept for a marker to choose from.
const MAX_KEPT: usize = 20;

/// A student's programs, the likeliest to be for the exercise first. There is at least one.
pub(super) struct Candidates {
    pub programs: Vec<Candidate>,
    /// Whether the user named the program, so that it is marked whatever it looks like.
    is_named: bool,
    /// Sentences that say what was left out.
    pub notes: Vec<String>,
}

pub(super) struct Candidate {
    /// The main file, with enough of its path to distinguish it from the other candidates.
    pub name: String,
    /// The main file and the files that it refers to.
    pub sources: Arc<Sources>,
    /// Its strings and the names of its functions and classes, in lower case.
    subject: String,
    /// A fallback that adds the other files in the same language, in case the program needs them.
    with_all_files: Option<Arc<Sources>>,
}

fn works(marks: &Marks) -> bool {
    2.0 * marks.score() > marks.out_of
}

/// Whether the program runs without failing, and follows none of the exercise's own rules.
fn does_something_else(marks: &Marks) -> bool {
    marks.rules.iter().all(|rule| match rule.id.as_str() {
        COMPILES => rule.verdict == Verdict::Pass,
        RUNS => rule.verdict != Verdict::Fault,
        _ => !rule.earned,
    })
}

fn is_a_test(path: &str) -> bool {
    let stem = File::new(path).stem();
    stem.to_lowercase().starts_with("test") || stem.contains("Test") || stem.ends_with("_test")
}

impl Candidates {
    pub(super) fn only(sources: Arc<Sources>) -> Self {
        let only = Candidate {
            name: sources.title().to_owned(),
            subject: String::new(),
            sources,
            with_all_files: None,
        };
        Self {
            programs: vec![only],
            is_named: true,
            notes: Vec::new(),
        }
    }

    /// Nothing outside `root` is read, whatever a source includes.
    pub(super) fn among(files: &[File], root: &Folder, exercise: &Exercise) -> Result<Self> {
        // A Python file that only a test imports may well be the program.
        let (mains, parts) = split_entry_points(files, |file| !is_a_test(&file.name()));
        // If no file has a main function, let the compiler report that.
        let starts = if mains.is_empty() { &parts } else { &mains };
        let mut programs: Vec<Candidate> = Vec::new();
        let mut problems = Vec::new();
        for (start, name) in starts.iter().zip(Folder::relative_names(starts)) {
            match Candidate::starting_at(start, name, &parts, root) {
                Ok(new) if programs.iter().any(|existing| existing.is_a_copy_of(&new)) => {}
                Ok(new) => programs.push(new),
                Err(error) => problems.push(error),
            }
        }
        programs.sort_by_cached_key(|it| {
            let relevance = std::cmp::Reverse(it.relevance(exercise));
            (it.looks_like_another_exercise(exercise), relevance)
        });
        if mains.is_empty() {
            programs.truncate(1);
        }
        match (programs.is_empty(), problems.first()) {
            (true, Some(problem)) => Err(problem.clone()),
            (true, None) => refuse!("there is no program for {}", exercise.name),
            (false, problem) => Ok(Self {
                programs,
                is_named: false,
                notes: Vec::from_iter(problem.map(|it| format!("A file was left out: {it}."))),
            }),
        }
    }

    /// The caller fills in the student's name.
    pub(super) fn mark(
        &self,
        exercise: &Exercise,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Marks> {
        let (others, likely): (Vec<_>, Vec<_>) = (self.programs.iter())
            .partition(|it| !self.is_named && it.looks_like_another_exercise(exercise));
        let mut tried = Vec::new();
        for &program in likely.iter().take(MAX_TRIED) {
            tried.push((program, program.mark(exercise, recorder, progress)?));
        }
        if !tried.iter().any(|(_, marks)| works(marks)) {
            for &program in others.iter().take(MAX_TRIED - tried.len()) {
                let marks = program.mark(exercise, recorder, progress)?;
                if works(&marks) {
                    tried.push((program, marks));
                }
            }
        }
        if tried.is_empty() {
            let names = others.iter().map(|it| it.name.clone()).collect_vec();
            refuse!(
                "there is no program for {}: {} looks like another exercise",
                exercise.name,
                first_few(&names)
            );
        }
        let keywords = |program: &Candidate| program.keywords_in_text(exercise);
        let most_keywords = likely.iter().map(|it| keywords(it)).max().unwrap_or(0);
        let is_off_topic = |program: &Candidate| 2 * keywords(program) < most_keywords;
        // Scratch files and unit tests are not attempts at the exercise, but old versions are.
        let is_an_attempt = |(program, marks): &&(&Candidate, Marks)| {
            let tests_another = (tried.iter())
                .any(|(other, marks)| works(marks) && program.shares_main_with(other));
            let is_scratch = keywords(program) == 0
                && does_something_else(marks)
                && tried.iter().any(|(_, marks)| works(marks));
            let is_irrelevant = is_off_topic(program) || is_scratch || tests_another;
            !(tests_another && is_a_test(&program.name)) && (works(marks) || !is_irrelevant)
        };
        let attempts: Vec<_> = tried.iter().filter(is_an_attempt).collect();
        let untried = likely.iter().skip(MAX_TRIED);
        let untried: Vec<_> = untried.filter(|it| !is_off_topic(it)).collect();

        let mut notes = self.notes.clone();
        let mut marks = if let ([(program, marks)], []) = (&attempts[..], &untried[..]) {
            if self.programs.len() > 1 {
                let (total, name, exercise) = (self.programs.len(), &program.name, &exercise.name);
                notes.insert(
                    0,
                    format!("Of {total} programs, {name} was taken for {exercise}."),
                );
            }
            marks.clone()
        } else {
            let scored = attempts.iter().map(|(program, marks)| {
                format!("{} ({} points)", program.name, points_text(marks.score()))
            });
            let names: Vec<_> = scored
                .chain(untried.iter().map(|it| it.name.clone()))
                .collect();
            notes.insert(0, format!(
                "A person must choose between {}. Choose one in the window, or mark the right one by itself.",
                first_few(&names)
            ));
            undecided(&tried[0].1, exercise)
        };
        marks.note = notes.join(" ");
        Ok(marks)
    }

    /// Keeps the programs that a marker could choose, unless the only one is the one that was marked.
    pub(super) fn add_choices(&self, marks: &mut Marks) {
        if self.programs.len() > 1 || marks.sources.is_none() {
            let programs = self.programs.iter().take(MAX_KEPT).map(|it| NamedProgram {
                name: it.name.clone(),
                sources: Arc::clone(&it.sources),
            });
            marks.programs = programs.collect();
        }
    }
}

/// Marks with the same rules, all unsure, so that a person must decide them.
fn undecided(marks: &Marks, exercise: &Exercise) -> Marks {
    const REASON: &str = "It depends on which of the programs is chosen.";
    let unsure = |rule: &RuleMark| RuleMark::new(&rule.id, Verdict::Unsure, REASON.to_owned());
    let mut marks = Marks {
        rules: marks.rules.iter().map(unsure).collect(),
        ..Marks::default()
    };
    exercise.score(&mut marks);
    marks
}

impl Candidate {
    fn starting_at(start: &File, name: String, parts: &[File], root: &Folder) -> Result<Self> {
        let sources = load_within(std::slice::from_ref(start), root)?;
        let is_same_language = |file: &&File| {
            file.extension().and_then(Sources::language_of) == Some(sources.language)
        };
        let parts = parts.iter().filter(is_same_language);
        let all: Vec<_> = [start].into_iter().chain(parts).cloned().collect();
        let with_all_files = load_within(&all, root).ok();
        Ok(Self {
            name,
            subject: Outline::of(&sources)
                .subject_matter()
                .join("\n")
                .to_lowercase(),
            with_all_files: with_all_files.filter(|all| all.files.len() > sources.files.len()),
            sources,
        })
    }

    fn keywords_in_text(&self, exercise: &Exercise) -> usize {
        let keywords = exercise.keywords.iter();
        keywords.filter(|&word| self.subject.contains(word)).count()
    }

    fn relevance(&self, exercise: &Exercise) -> usize {
        let name = self.sources.title().to_lowercase();
        let in_name = exercise.keywords.iter().filter(|&word| name.contains(word));
        WEIGHT_OF_NAME * in_name.count() + self.keywords_in_text(exercise)
    }

    /// Only a guess from its words. A program that works is for this exercise, whatever they are.
    pub(super) fn looks_like_another_exercise(&self, exercise: &Exercise) -> bool {
        let least = MIN_OTHER_RELEVANCE.max(2 * self.relevance(exercise) + 1);
        exercise.is_a_classic()
            && (Exercise::classics().iter()).any(|other| self.relevance(other) >= least)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.sources.files.iter().map(|file| file.text.as_str())
    }

    /// For example, `exp copy.py` or `backup/exp.py` may be a copy of `exp.py`. Identical files
    /// with unrelated paths do not count as copies, since they may come from two students.
    fn is_a_copy_of(&self, other: &Self) -> bool {
        let extends = |a: &Self, b: &Self| {
            let (stem, _) = b.name.rsplit_once('.').unwrap_or((&b.name, ""));
            a.name.starts_with(stem) || a.name.ends_with(&format!("/{}", b.name))
        };
        (extends(self, other) || extends(other, self)) && self.texts().eq(other.texts())
    }

    /// Whether either program uses the other's main file.
    fn shares_main_with(&self, other: &Self) -> bool {
        let uses = |a: &Self, b: &Self| a.texts().skip(1).any(|it| Some(it) == b.texts().next());
        uses(self, other) || uses(other, self)
    }

    fn mark(
        &self,
        exercise: &Exercise,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Marks> {
        let mut mark = |sources| exercise.mark(sources, recorder, progress);
        let compiles = |marks: &Marks| {
            marks
                .rules_that_are(Verdict::Pass)
                .any(|it| it.id == COMPILES)
        };
        let marks = mark(&self.sources)?;
        match &self.with_all_files {
            Some(sources) if !compiles(&marks) => {
                Ok(Some(mark(sources)?).filter(compiles).unwrap_or(marks))
            }
            _ => Ok(marks),
        }
    }
}
