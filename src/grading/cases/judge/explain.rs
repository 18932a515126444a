//! Words the verdict on a rule. The explanation of a hidden rule says nothing of its cases.

use std::sync::Arc;

use super::{Finding, Trial, excuse};
use crate::grading::cases::suite::RuleCases;
use crate::grading::failed_case::{Difference, FailedCase};
use crate::grading::marks::{Example, RuleMark};
use crate::grading::verdict::Verdict;
use crate::runner::{Problem, with_driver};
use crate::sim::number::{counted, grouped};
use crate::trace::{Input, Language, Milestone, Sources, TracePosition};

/// An output is stored up to this many bytes past its difference.
const MAX_BYTES_AFTER: usize = 4_000;

pub(super) fn does_not_compile(id: &str, problem: &Problem) -> RuleMark {
    match excuse(problem) {
        Some(reason) => RuleMark::new(id, Verdict::Unsure, reason),
        None => RuleMark {
            example: Some(Example {
                seed: 0,
                input: Input::default(),
                position: TracePosition::END,
                sources: None,
                was_stopped: false,
            }),
            ..RuleMark::new(id, Verdict::Fault, problem.to_string())
        },
    }
}

/// The program compiles by itself, but not for this rule. `is_foreign` means that the calls are
/// written for another language.
pub(super) fn cannot_be_built(rule: &RuleCases, problem: &Problem, is_foreign: bool) -> RuleMark {
    let verdict = if is_foreign || excuse(problem).is_some() {
        Verdict::Unsure
    } else {
        Verdict::Fault
    };
    let text = match rule.cases.first().filter(|_| rule.settings.is_call) {
        // The compiler's message may quote a call.
        Some(_) if rule.is_hidden => {
            "The function cannot be called as the exercise says. Check its name and its types."
                .to_owned()
        }
        Some(first) => format!(
            "It does not compile with {}. Check the function's name and its types. {problem}",
            first.case.in_words(true)
        ),
        None => problem.to_string(),
    };
    RuleMark::new(&rule.id, verdict, text)
}

pub(super) fn pass(rule: &RuleCases) -> RuleMark {
    let text = match rule.cases.len() {
        1 => "It is right on this case.".to_owned(),
        2 => "It is right on both cases.".to_owned(),
        count => format!("It is right on all {} cases.", grouped(count)),
    };
    RuleMark::new(&rule.id, Verdict::Pass, text)
}

pub(super) fn too_slow(rule: &RuleCases, tried: usize) -> RuleMark {
    let text = format!(
        "It is so slow that only {} of the {} could be tried.",
        grouped(tried),
        counted(rule.cases.len(), "case")
    );
    RuleMark::new(&rule.id, Verdict::Unsure, text)
}

pub(super) fn needs_layout(rule: &RuleCases, layout: &str) -> RuleMark {
    let text =
        format!("It fails on the input as the exercise lays it out, but works with {layout}.");
    RuleMark::new(&rule.id, Verdict::Unsure, text)
}

/// `wrong` is the number of cases that it fails, if all of them were run.
pub(super) fn mark_of(
    rule: &RuleCases,
    finding: &Finding,
    trial: &Trial,
    sources: &Sources,
    wrong: Option<usize>,
) -> RuleMark {
    let case = failed_case(rule, finding, trial);
    let with = format!("With {}", trial.solved.case.in_words(rule.settings.is_call));
    let differs = || {
        format!(
            "{with}, {}.",
            case.difference.in_words(&case.expected, &case.got)
        )
    };
    let (verdict, detail, hidden) = match finding {
        Finding::Wrong(_) | Finding::Buried(_) => (
            Verdict::Fault,
            differs(),
            "It gives a wrong answer on a hidden case.",
        ),
        Finding::Failed(problem) => (
            Verdict::Fault,
            format!("{with}, it fails. {problem}"),
            "It crashes or hangs on a hidden case.",
        ),
        Finding::Doubtful(doubt, _) => (
            Verdict::Unsure,
            format!("{} {}", doubt.sentence(), differs()),
            doubt.sentence(),
        ),
        Finding::Excused(reason) => (
            Verdict::Unsure,
            reason.clone(),
            "It could not be judged on a hidden case.",
        ),
        Finding::Right => return pass(rule),
    };
    let count = wrong.filter(|_| rule.cases.len() > 1).map(|wrong| {
        format!(
            " It fails {} of the {} cases.",
            grouped(wrong),
            grouped(rule.cases.len())
        )
    });
    let text = format!(
        "{}{}",
        if rule.is_hidden { hidden } else { &detail },
        count.unwrap_or_default()
    );
    RuleMark {
        example: (finding.is_fault() && !rule.is_hidden)
            .then(|| example(rule, finding, trial, sources)),
        case: Some(case),
        is_hidden: rule.is_hidden,
        ..RuleMark::new(&rule.id, verdict, text)
    }
}

fn failed_case(rule: &RuleCases, finding: &Finding, trial: &Trial) -> FailedCase {
    let difference = match finding {
        Finding::Wrong(difference)
        | Finding::Buried(difference)
        | Finding::Doubtful(_, difference) => difference.clone(),
        _ => Difference::default(),
    };
    let is_shown = rule.compares_answers() && !trial.is_too_long();
    let outputs = [
        (&trial.solved.output, &difference.expected),
        (&trial.result.output, &difference.got),
    ];
    let [expected, got] = outputs.map(|(output, part)| {
        let mut text = if is_shown {
            output.shown()
        } else {
            output.text()
        };
        text.truncate(text.floor_char_boundary(part.end + MAX_BYTES_AFTER));
        text
    });
    let case = &trial.solved.case;
    FailedCase {
        input: case.input.clone(),
        arguments: case.arguments.clone(),
        expected,
        got,
        difference,
    }
}

fn example(rule: &RuleCases, finding: &Finding, trial: &Trial, sources: &Sources) -> Example {
    let (result, log) = (&trial.result, &trial.result.log);
    let position = match finding {
        Finding::Wrong(_) if rule.settings.is_call => {
            TracePosition::after(log.text().trim_end().len(), Milestone::BytePrinted)
        }
        Finding::Wrong(Difference { got, .. }) | Finding::Buried(Difference { got, .. })
            if !got.is_empty() =>
        {
            let printed = if rule.compares_answers() {
                result.output.printed_before(got.start)
            } else {
                got.start
            };
            TracePosition::after(printed + 1, Milestone::BytePrinted)
        }
        _ => TracePosition::END,
    };
    let mut input = log.input.clone();
    let mut sources =
        (rule.settings.is_call || !result.environment.is_empty()).then(|| sources.clone());
    if let Some(sources) = &mut sources {
        if rule.settings.is_call {
            // The replay's driver holds only this call.
            *sources = with_driver(sources, &[&trial.solved.case.input]);
            if sources.language != Language::Python {
                input.lines = vec![Some("0".to_owned()), None];
            }
        }
        sources.environment = result.environment.clone();
    }
    Example {
        seed: log.seed,
        input,
        position,
        sources: sources.map(Arc::new),
        was_stopped: log.was_stopped(),
    }
}
