//! Answers "Why?": the line behind a value, what that line read, and what led the program to it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::assignments::{
    changes_inside, holder_of, repeated_assignment, step_that_lost, step_that_showed,
};
use super::call_tree::{CallTree, title_of};
use super::conditions::{Outcome, condition_of};
use super::navigation::{program_at, step_that_caused};
use super::reads::{accesses_of, statement_at};
use super::rules::Program;
use crate::sim::History;
use crate::sim::number::excerpt;
use crate::trace::{Answer, Change, ObjectId, Place, Root, Value};

const MAX_READS: usize = 12;
const MAX_CHANGES: usize = 6;
const MAX_VALUE_CHARS: usize = 48;
const MAX_ARGUMENT_CHARS: usize = 16;

/// What the user clicked. A slide stores it, so it holds nothing of what the program computed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Question {
    pub step: usize,
    pub about: About,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum About {
    Value(Place),
    /// What the innermost call returns at that step.
    Result,
    /// What the step printed.
    Output,
    /// Why no variable leads to this object.
    Unreachable(ObjectId),
    /// How the program came to this step.
    Step,
}

/// Something that was so at some step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub text: String,
    /// The step at which the line that brought it about was about to run.
    pub caused_at: usize,
    /// The step at which it first showed. The line's calls lie between the two.
    shown_at: usize,
    /// The list or object that the value is, and the step at which it was looked at.
    container: Option<(Place, usize)>,
}

#[derive(Debug)]
pub(crate) struct Explanation {
    pub file: usize,
    pub line: usize,
    pub statement: String,
    /// The variables that the line read, what its calls returned, and what was typed for it.
    pub reads: Vec<Fact>,
    /// The condition, or else the call, that led to the line.
    pub reason: Option<Fact>,
    /// If the fact is about a list or an object, the latest changes inside that.
    pub changes: Vec<Fact>,
}

impl Question {
    /// Asks about what a step printed, or else about the line that led to it.
    pub(crate) fn about_step(history: &History, step: usize) -> Self {
        let program = program_at(history, step).unwrap_or_default();
        let mut changes = program.last_changes().iter();
        let about = if changes.any(|it| matches!(it, Change::Print(_))) {
            About::Output
        } else {
            About::Step
        };
        Self { step, about }
    }

    pub(crate) fn fact(&self, history: &History) -> Option<Fact> {
        let program = program_at(history, self.step.min(history.last_step()))?;
        let text = match &self.about {
            About::Value(place) => {
                let name = program.snapshot.full_name(place);
                return Fact::of_value(history, &program, &name, place);
            }
            &About::Unreachable(id) => {
                let kind = excerpt(&program.snapshot.objects.get(id)?.name);
                let text = format!("The last way to this {kind} was lost");
                return Some(Fact::shown_at(
                    history,
                    text,
                    step_that_lost(history, &program, id)?,
                ));
            }
            About::Step if program.failure().is_some() => {
                let text = "The program failed".to_owned();
                let earlier = program.step.saturating_sub(1);
                let (caused_at, shown_at) = (earlier, program.step);
                return Some(Fact {
                    text,
                    caused_at,
                    shown_at,
                    container: None,
                });
            }
            About::Step => "The fault showed".to_owned(),
            About::Result => {
                let function = title_of(&program.snapshot.calls.last()?.function);
                let value = program.written(program.returned()?, MAX_VALUE_CHARS);
                format!("{function} returned {value}")
            }
            About::Output => {
                let mut pieces = program
                    .last_changes()
                    .iter()
                    .filter_map(|change| match change {
                        Change::Print(text) | Change::Stderr(text) => text.trim().lines().next(),
                        _ => None,
                    });
                format!(
                    "It printed “{}”",
                    excerpt(pieces.next().unwrap_or_default())
                )
            }
        };
        Some(Fact::shown_at(history, text, program.step))
    }
}

impl Explanation {
    /// The facts that can be asked about in turn.
    pub(crate) fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.reads.iter().chain(&self.reason).chain(&self.changes)
    }
}

impl Fact {
    fn shown_at(history: &History, text: String, shown_at: usize) -> Self {
        Self {
            text,
            caused_at: step_that_caused(history, shown_at),
            shown_at,
            container: None,
        }
    }

    /// The value at the end of a route, under this name.
    fn of_value(history: &History, program: &Program, name: &str, route: &Place) -> Option<Self> {
        let snapshot = &program.snapshot;
        let value = snapshot.stored(&snapshot.end_of_route(route)?)?;
        let text = format!(
            "{} = {}",
            excerpt(name),
            program.written(value, MAX_VALUE_CHARS)
        );
        let place = holder_of(program, route)?;
        let shown_at = step_that_showed(history, program, &place)?;
        let mut fact = Self::shown_at(history, text, shown_at);
        if let Some(step) = repeated_assignment(history, program, &place, shown_at) {
            (fact.caused_at, fact.shown_at) = (step, step + 1);
        }
        let target = snapshot.follow_route(route)?;
        fact.container = target
            .value
            .is_container()
            .then_some((target.place, program.step));
        Some(fact)
    }

    /// The latest changes inside the list or object that the fact is about, oldest first.
    fn changes(&self, history: &History) -> Vec<Self> {
        let Some((place, step)) = &self.container else {
            return Vec::new();
        };
        let program = program_at(history, *step).unwrap_or_default();
        let change_at = |step: usize| {
            let mut fact = Self::shown_at(history, String::new(), step);
            let line = program_at(history, fact.caused_at)?
                .snapshot
                .calls
                .last()?
                .line;
            let after = program_at(history, step)?;
            let value = match place.root {
                Root::Object(id) if place.path.is_empty() => &Value::Ref(id),
                _ => after.snapshot.stored(place)?,
            };
            fact.text = format!(
                "Line {line} made it {}",
                after.written(value, MAX_VALUE_CHARS)
            );
            Some(fact)
        };
        let steps = changes_inside(&program, place).filter(|&it| it != self.shown_at);
        let mut changes: Vec<_> = steps.take(MAX_CHANGES).filter_map(change_at).collect();
        changes.reverse();
        changes
    }

    pub(crate) fn explanation(&self, history: &History, calls: &CallTree) -> Option<Explanation> {
        let program = program_at(history, self.caused_at)?;
        let (call, sources) = (program.snapshot.calls.last()?, program.sources()?);
        let statement = statement_at(sources.files.get(call.file)?, sources.language, call.line);
        let named = accesses_of(&statement, sources.language, &program.snapshot).reads;
        let named = (named.iter().take(MAX_READS))
            .filter(|read| program.snapshot.value_at(&read.route) != Some(&Value::Unset))
            .filter_map(|read| Self::of_value(history, &program, &read.name, &read.route));
        let reads = named
            .chain(self.results(history, &program, calls))
            .chain(self.input(history, &program));
        Some(Explanation {
            file: call.file,
            line: call.line,
            statement,
            changes: self.changes(history),
            reads: reads.take(MAX_READS).collect(),
            reason: condition(&program).or_else(|| caller(history, &program)),
        })
    }

    /// What the line's own calls had returned when the fact showed.
    fn results(&self, history: &History, program: &Program, tree: &CallTree) -> Vec<Self> {
        let depth = program.snapshot.calls.len();
        let mut results = Vec::new();
        let mut next = tree.count_until(self.caused_at);
        while let Some(call) = tree.calls.get(next)
            && let Some(returned) = call.returned.filter(|&it| it < self.shown_at)
            && call.depth == depth
            && results.len() < MAX_READS
        {
            if let Some(result) = call.result(history, returned, MAX_VALUE_CHARS) {
                let call = call.text(history, MAX_ARGUMENT_CHARS);
                let text = format!("{call} returned {result}");
                results.push(Self::shown_at(history, text, returned));
            }
            next = call.end;
        }
        results
    }

    fn input(&self, history: &History, program: &Program) -> Option<Self> {
        let next = program_at(history, self.caused_at + 1)?;
        let next = Some(next).filter(|it| program.wants_line() && it.step > program.step)?;
        let Answer::Line(Some(line)) = &next.recordings().last()?.recording.answer else {
            return None;
        };
        Some(Self {
            text: format!("You typed “{}”", excerpt(line)),
            ..self.clone()
        })
    }
}

fn condition(program: &Program) -> Option<Fact> {
    let (call, sources) = (program.snapshot.calls.last()?, program.sources()?);
    let source = &sources.files.get(call.file)?.text;
    let (line, outcome) = condition_of(source, sources.language, call.line)?;
    let depth = program.snapshot.calls.len() - 1;
    // The steps at which this call reached a line, latest first.
    let arrivals = (program.steps_so_far().rev())
        .take_while(|step| step.step >= call.began)
        .filter_map(|step| {
            step.value.iter().rev().find_map(|change| match *change {
                Change::Line(call, line) if call == depth => Some((step.step, line)),
                _ => None,
            })
        });
    let ((shown_at, _), (caused_at, _)) = arrivals
        .tuple_windows()
        .find(|&(_, (_, earlier))| earlier == line)?;
    let text = match outcome {
        Outcome::True => format!("The condition on line {line} was true"),
        Outcome::False => format!("The condition on line {line} was false"),
        Outcome::Repeats => format!("The loop on line {line} went on"),
        Outcome::Chooses => format!("Line {line} chose this case"),
    };
    Some(Fact {
        text,
        caused_at,
        shown_at,
        container: None,
    })
}

fn caller(history: &History, program: &Program) -> Option<Fact> {
    let [.., caller, call] = &program.snapshot.calls[..] else {
        return None;
    };
    let text = format!("Line {} called {}", caller.line, title_of(&call.function));
    Some(Fact::shown_at(history, text, call.began))
}
