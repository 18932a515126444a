//! The result of checking one rule, and helpers that every referee uses to reach one.

use itertools::Itertools;

use crate::grading::marks::Example;
use crate::grading::verdict::Finding;
use crate::runner::{Game, Games, Log, Problem, ProblemKind, RunConfig, State};
use crate::sim::Error;
use crate::sim::number::excerpt;
use crate::trace::{Milestone, TracePosition};

pub(crate) const COMPILES: &str = "compiles";
pub(in crate::grading) const RUNS: &str = "runs";
/// A message quotes up to this many typed lines. If there are more, it only says how many.
const MAX_LINES_QUOTED: usize = 8;

/// `Ok` holds the sentences that tell the student what was seen.
pub(in crate::grading) type RuleResult<T = String> = Result<T, CheckError>;

#[derive(Clone, Debug)]
pub(in crate::grading) enum CheckError {
    Fault(Box<Violation>),
    Unsure(String),
    NoBonus(String),
    /// The marking itself cannot go on.
    Error(Error),
}

#[derive(Clone, Debug)]
pub(in crate::grading) struct Violation {
    /// The rule that is broken, which may not be the one that was being checked.
    pub rule: &'static str,
    pub explanation: String,
    pub causes: Vec<&'static str>,
    pub example: Example,
}

impl From<Error> for CheckError {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// Borrows something that the referee has discovered, or passes on the reason why it could not.
pub(in crate::grading) fn require_discovered<T>(part: &RuleResult<T>) -> RuleResult<&T> {
    part.as_ref().map_err(Clone::clone)
}

/// Checks each item, and continues after an unsure result, since a later item may show a fault.
pub(in crate::grading) fn require_of_each<T>(
    items: impl IntoIterator<Item = T>,
    mut require: impl FnMut(T) -> RuleResult<()>,
) -> RuleResult<()> {
    let mut first_unsure = Ok(());
    for item in items {
        match require(item) {
            Ok(()) => {}
            unsure @ Err(CheckError::Unsure(_)) => first_unsure = first_unsure.and(unsure),
            error => return error,
        }
    }
    first_unsure
}

pub(in crate::grading) fn unsure<T>(explanation: impl Into<String>) -> RuleResult<T> {
    Err(CheckError::Unsure(explanation.into()))
}

pub(in crate::grading) fn no_bonus(problem: &str) -> RuleResult {
    let explanation = format!("{problem}, so there is no bonus. This does not lose any marks.");
    Err(CheckError::NoBonus(explanation))
}

/// `log` is the game that shows the fault, and `position` is where its replay opens.
pub(in crate::grading) fn fault<T>(
    rule: &'static str,
    log: &Log,
    position: TracePosition,
    explanation: impl Into<String>,
) -> RuleResult<T> {
    Err(CheckError::Fault(Box::new(Violation {
        rule,
        explanation: explanation.into(),
        causes: Vec::new(),
        example: Example {
            seed: log.seed,
            input: log.input.clone(),
            position,
            sources: None,
            was_stopped: log.was_stopped(),
        },
    })))
}

/// A fault that an output checker found. The explanation is `lead`, then the checker's advice.
pub(in crate::grading) fn checker_fault<T>(
    rule: &'static str,
    log: &Log,
    position: TracePosition,
    lead: &str,
    finding: &Finding,
) -> RuleResult<T> {
    let advice = finding.causes.iter().map(|cause| cause.advice);
    let explanation = [lead].into_iter().chain(advice).join(" ");
    let mut result = fault(rule, log, position, explanation);
    if let Err(CheckError::Fault(violation)) = &mut result {
        violation.causes = finding.cause_names();
    }
    result
}

pub(in crate::grading) fn begin(games: &mut Games, config: RunConfig) -> RuleResult<Game<'_>> {
    if games.are_too_slow() {
        return unsure("The program hangs or is too slow, so the referee has stopped playing it.");
    }
    let game = games.begin(config)?;
    match &game.state {
        State::DoesNotCompile(reason) => check_dependencies(reason)
            .and_then(|()| fault(COMPILES, &game, TracePosition::END, reason.to_string())),
        _ => Ok(game),
    }
}

/// Call this only for a game in which the program was given valid input.
pub(in crate::grading) fn require_no_crash(log: &Log) -> RuleResult<()> {
    let State::Broken(reason) = &log.state else {
        return Ok(());
    };
    check_dependencies(reason)?;
    let lines = &log.input.lines;
    let when = match lines.last() {
        Some(_) if lines.len() <= MAX_LINES_QUOTED => {
            format!("after you type {}", quoted_list(lines.iter().flatten()))
        }
        Some(_) => format!("after {} answers", lines.len()),
        None if log.input.frames > 0 => format!("after frame {}", log.input.frames),
        None => "as it starts".to_owned(),
    };
    fault(
        RUNS,
        log,
        TracePosition::END,
        format!("It fails {when}. {reason}"),
    )
}

/// A program may be correct, and still need something that steplab does not provide.
pub(in crate::grading) fn check_dependencies(problem: &Problem) -> RuleResult<()> {
    match problem.kind {
        ProblemKind::InProgram | ProblemKind::Stopped => Ok(()),
        ProblemKind::MissingDependency => unsure(format!(
            "It needs something that steplab does not give it, so try it by hand. {problem}"
        )),
        ProblemKind::NeedsTools(tools) => unsure(format!(
            "It needs {tools}, so mark it again with that, or try it by hand. {problem}"
        )),
        ProblemKind::Stalled => unsure(format!("{problem} Try it by hand.")),
        ProblemKind::IncompleteHeader(header) => unsure(format!(
            "{problem} steplab has only a part of {header}, so try it by hand."
        )),
    }
}

pub(in crate::grading) fn quoted_list(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines
        .into_iter()
        .map(|line| quoted(line.as_ref()))
        .join(", ")
}

pub(in crate::grading) fn quoted(line: &str) -> String {
    match line {
        "" => "Enter".to_owned(),
        _ => format!("“{}”", excerpt(line)),
    }
}

/// The position just after the last line that was typed.
pub(in crate::grading) fn after_typing(log: &Log) -> TracePosition {
    TracePosition::after(log.input.lines.len(), Milestone::LineTyped)
}

/// The position of the last thing that the program printed.
pub(in crate::grading) fn after_printing(log: &Log) -> TracePosition {
    TracePosition::after(log.text().trim_end().len(), Milestone::BytePrinted)
}
