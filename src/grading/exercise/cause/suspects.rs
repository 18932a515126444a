//! Records the run that shows a fault, and ranks the lines by how the wrong answer depends on them.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grading::marks::{Marks, RuleMark};
use crate::grading::referee::rule::RULES_OF_CHANCE;
use crate::labs::program::call_tree::CallTree;
use crate::labs::program::history_of;
use crate::labs::program::navigation::program_at;
use crate::labs::program::slice::Slice;
use crate::labs::program::why::Question;
use crate::platform::{Progress, run_now};
use crate::runner::Recorder;
use crate::sim::Result;
use crate::sim::number::grouped;
use crate::trace::syntax::{Kind, Token, code_tokens};
use crate::trace::{Cause, Failure, Milestone, Snapshot, Sources};

/// A line may also be at fault for what it did not do, or be a declaration that is never a step.
const HAS_RUN: f32 = 0.4;
const HAS_NOT_RUN: f32 = 0.3;
const IS_NAMED: f32 = 0.6;
const DRAWS: f32 = 1.5;
const NAMES_OF_CHANCE: [&str; 4] = ["rand", "nextint", "distribution", "uniform"];
/// A shorter word says nothing about a name that contains it. The rest of a longer one may be an ending.
const STEM_LETTERS: usize = 4;

/// A file's index, and a line's number in it.
pub(super) type Line = (usize, usize);

/// Its lines are numbered as in the student's own files.
#[derive(Default)]
pub(super) struct Suspects {
    /// For each line that the fault depends on, the fewest links from the fault to it.
    distances: FxHashMap<Line, usize>,
    have_run: FxHashSet<Line>,
    failure: Option<(Line, Failure)>,
    /// Whether the line at which the fault shows is a better guess than those that it depends on.
    is_at_fault_itself: bool,
    /// The lines with a name that holds a word of the rule's title, as `targetTop` does.
    named: FxHashSet<Line>,
    /// The lines that draw random numbers, if the rule is about chance.
    drawing: FxHashSet<Line>,
}

impl Suspects {
    /// Suspects every line alike if the rule has no run to show, or that cannot be recorded.
    pub(super) fn of(
        marks: &Marks,
        rule: &RuleMark,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Self> {
        let mut suspects = match Self::recorded(marks, rule, recorder, progress) {
            Err(error) if error.is_cancellation() => return Err(error),
            suspects => suspects.ok().flatten().unwrap_or_default(),
        };
        if let Some(sources) = &marks.sources {
            let title = rule.title.to_lowercase();
            let words = title.split(|it: char| !it.is_alphabetic());
            // A window's lines are not recorded, so their names are all that is known of them.
            let words = words.filter(|_| suspects.have_run.is_empty());
            let stems = words.filter_map(|it| it.get(..STEM_LETTERS)).collect_vec();
            // The line before may set a colour, or make a test.
            let lines =
                lines_with(&stems, sources).flat_map(|(file, it)| [(file, it - 1), (file, it)]);
            suspects.named = lines.collect();
            if rule.case.is_none() && RULES_OF_CHANCE.contains(&&*rule.id) {
                suspects.drawing = lines_with(&NAMES_OF_CHANCE, sources).collect();
            }
        }
        Ok(suspects)
    }

    fn recorded(
        marks: &Marks,
        rule: &RuleMark,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        let task = marks.replay_of(rule)?;
        let history = history_of(run_now(recorder.record(&task, &progress.part()))?)?;
        let as_run = task.program()?.0;
        let (Some(own), Some(program)) =
            (&marks.sources, program_at(&history, history.last_step()))
        else {
            return Ok(None);
        };
        // A driver adds lines, and in Python a file.
        let own_line = |(file, line): Line| {
            let file = as_run.files.get(file)?;
            let index = own.files.iter().position(|it| it.name == file.name)?;
            (own.files[index].line(line)? == file.line(line)?).then_some((index, line))
        };
        let steps = program.steps_until(usize::MAX).map(|it| it.value);
        let lines_run: FxHashSet<Line> = Snapshot::lines_of(steps).flatten().collect();
        let is_library_call =
            (rule.example.iter()).any(|it| it.position.after.0 == Milestone::LibraryCall);
        let mut suspects = Self {
            have_run: lines_run.into_iter().filter_map(own_line).collect(),
            failure: (program.failure())
                .filter(|_| rule.example.as_ref().is_some_and(|it| !it.was_stopped))
                .and_then(|it| Some((own_line((it.file, it.line?))?, it.clone()))),
            is_at_fault_itself: is_library_call
                || rule.case.as_ref().is_some_and(|case| {
                    let has_digit = |text: &str, part| {
                        text.get(part)
                            .is_some_and(|it: &str| it.contains(char::is_numeric))
                    };
                    let parts = case.difference.clone();
                    !has_digit(&case.expected, parts.expected) || !has_digit(&case.got, parts.got)
                }),
            ..Self::default()
        };
        // In Python a function's heading is a step, but it works nothing out.
        let does_work = |&(file, line): &Line| {
            !own.files[file]
                .line(line)
                .is_some_and(|it| it.trim_start().starts_with("def "))
        };
        if let Some(remark) = program.remark() {
            let question = Question::about_step(&history, remark.step);
            for link in Slice::of(&question, &history, &CallTree::of(&program)).0 {
                if let Some(line) = own_line((link.file, link.line)).filter(does_work) {
                    suspects
                        .distances
                        .entry(line)
                        .or_insert(link.followed.len());
                }
            }
        }
        Ok(Some(suspects))
    }

    /// About 1 for a line that is very suspect.
    pub(super) fn suspicion_of(&self, line: Line) -> f32 {
        match self.distances.get(&line) {
            _ if self.drawing.contains(&line) => DRAWS,
            Some(&distance) => 0.5 + 1.0 / (2 + distance) as f32,
            None if self.have_run.contains(&line) => HAS_RUN,
            None if self.named.contains(&line) => IS_NAMED,
            None => HAS_NOT_RUN,
        }
    }

    /// The line at which the program does not compile, or crashes.
    pub(super) fn failure(&self, sources: &Sources) -> Option<Cause> {
        let (line, failure) = self.failure.as_ref()?;
        Some(cause_at(*line, sources, &failure.message, true))
    }

    /// Wrong words are most often the fault of the line that prints them, and a wrong number of the
    /// line that worked it out.
    pub(super) fn guess(&self, sources: &Sources, tries: usize) -> Option<Cause> {
        let nearest = self.distances.values().min()? + usize::from(!self.is_at_fault_itself);
        let (&line, &distance) =
            (self.distances.iter()).min_by_key(|&(&line, it)| (it.abs_diff(nearest), line))?;
        let reason = match distance {
            0 => "This is where the run goes wrong.",
            _ => "What goes wrong depends on this line.",
        };
        Some(guess_at(line, sources, tries, reason))
    }
}

/// The lines with a name that contains one of these stems, in any letter case.
fn lines_with<'a>(stems: &'a [&str], sources: &'a Sources) -> impl Iterator<Item = Line> + 'a {
    let has_stem = |token: &Token<'_>| {
        let name = token.text.to_lowercase();
        token.kind == Kind::Name && stems.iter().any(|it| name.contains(it))
    };
    (sources.files.iter().enumerate()).flat_map(move |(index, file)| {
        let lines = file.text.lines().zip(1..);
        lines
            .filter(move |(text, _)| code_tokens(text, sources.language).iter().any(has_stem))
            .map(move |(_, line)| (index, line))
    })
}

/// `tries` is how many edits have failed to mend the rule.
pub(super) fn guess_at(line: Line, sources: &Sources, tries: usize, reason: &str) -> Cause {
    let effort =
        (tries > 1).then(|| format!(" None of {} small changes mends the rule.", grouped(tries)));
    cause_at(
        line,
        sources,
        &format!("{reason}{}", effort.unwrap_or_default()),
        false,
    )
}

pub(super) fn cause_at(
    (file, line): Line,
    sources: &Sources,
    explanation: &str,
    proven: bool,
) -> Cause {
    Cause {
        file: sources.name_of(file).to_owned(),
        line,
        explanation: explanation.to_owned(),
        proven,
        edit: None,
        kind: None,
    }
}
