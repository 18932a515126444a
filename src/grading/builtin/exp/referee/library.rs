//! Finds out which of the printed numbers come from the maths library.

use std::f64::consts::E;
use std::iter::zip;

use super::input_format::{InputFormat, Played};
use super::sums::{Case, LIKELY_POWERS, check, find_numbers, has_fraction, values};
use crate::grading::referee::rule_result::{RuleResult, after_printing, fault, unsure};
use crate::runner::{Event, Games, Log};
use crate::trace::{Milestone, TracePosition};

pub(super) const NO_LIBRARY: &str = "no-library";
const ADVICE: &str = "Compute each term from the previous term, in a plain loop: `term *= x / k`.";
/// Doubling a function that only sets a tolerance, as in `pow(10, -6)`, changes the sum by less.
const MIN_RELATIVE_CHANGE: f64 = 0.01;
const UNWATCHED: [&str; 6] = ["numpy", "scipy", "sympy", "mpmath", "StrictMath", "expm1"];

pub(super) fn functions_called(log: &Log) -> impl Iterator<Item = &str> {
    log.events().filter_map(|event| match event {
        Event::Called(name) => Some(name.as_str()),
        _ => None,
    })
}

/// Whether the source calls one of `functions`, and uses a library that the harness cannot watch.
fn may_call_unwatched(Games { outline, .. }: &Games, functions: &[&str]) -> bool {
    let is_used = |&name: &&str| outline.uses(name) || outline.imports.contains(name);
    UNWATCHED.iter().any(is_used) && functions.iter().any(|name| outline.calls(name))
}

/// Looks for an eˣ that no watched function gave, as from `math.e ** x`. For a large x, that
/// differs from a series in its last digits, which even a fixed number of decimals shows.
pub(super) fn shows_unwatched_exp(format: &InputFormat, games: &mut Games) -> RuleResult<bool> {
    let may_call_exp = may_call_unwatched(games, &["exp", "expm1"]);
    for x in [40.5, 41.5, 42.5] {
        let printed = values(&format.play(games, (x, 9), None)?.answer);
        let shows = |value: f64| {
            printed
                .iter()
                .any(|it| (it / value - 1.0).abs() <= f64::EPSILON)
        };
        // A program may spell e out, to any number of decimals.
        let mut bases = (2..=15).map(|decimals| format!("{E:.decimals$}").parse().unwrap_or(E));
        if !(bases.any(|e| shows(libm::pow(e, x))) || (may_call_exp && shows(libm::exp(x)))) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Plays a case, and leaves out the numbers that only show the library's exp for comparison.
pub(super) fn own_sums(format: &InputFormat, games: &mut Games, case: Case) -> RuleResult<Played> {
    let Played { log, answer } = format.play(games, case, None)?;
    let mut numbers: Vec<_> = find_numbers(&answer).collect();
    if let Some(exp) = functions_called(&log).find(|name| name.contains("exp")) {
        let skewed = format.play(games, case, Some(exp))?.answer;
        let mut others = find_numbers(&skewed);
        numbers.retain(|number| others.next().is_some_and(|other| other.text != number.text));
    } else {
        let distance = |value: Option<f64>| (value.unwrap_or_default() - libm::exp(case.0)).abs();
        numbers.sort_by(|a, b| distance(a.value()).total_cmp(&distance(b.value())));
        numbers.truncate(format.shows_unwatched_exp.into());
    }
    let mut own = answer.clone();
    for number in numbers.iter().rev() {
        own.replace_range(number.start..number.end(), "");
    }
    // A program that prints nothing but the library's number offers that as its sum.
    let offered = check(&answer, case.0, *LIKELY_POWERS.end()).map(|(_, sum)| sum);
    let has_own_sum = has_fraction(&own, case.0)
        || offered.is_some_and(|sum| numbers.iter().all(|it| it.value() != Some(sum)));
    let answer = if has_own_sum { own } else { answer };
    Ok(Played { log, answer })
}

/// Makes each library function return twice its value, to see whether the printed sum changes.
pub(super) fn no_library(format: &InputFormat, games: &mut Games) -> RuleResult {
    for case @ (x, n) in [(3.0, 5), (-2.0, 6)] {
        let Played { log, answer } = format.play(games, case, None)?;
        let own = own_sums(format, games, case)?.answer;
        if format.shows_unwatched_exp && own == answer && has_fraction(&answer, x) {
            let explanation = format!("It prints only the library's eˣ. {ADVICE}");
            return fault(NO_LIBRARY, &log, after_printing(&log), explanation);
        }
        let power = format.has("{n}").then(|| n - format.offset());
        let checked = check(&own, x, power.unwrap_or(*LIKELY_POWERS.end()));
        for (name, number) in functions_called(&log).zip(1..) {
            let skewed = values(&format.play(games, case, Some(name))?.answer);
            let Some(&(_, sum)) = checked.as_ref().filter(|_| !skewed.is_empty()) else {
                return unsure(format!("It calls {name}, and it is not clear what for."));
            };
            // A table may change its length, so the numbers are paired from the end.
            let changes: Vec<_> = zip(values(&answer).iter().rev(), skewed.iter().rev())
                .filter(|&(&value, _)| value == sum)
                .map(|(_, skewed)| (skewed - sum).abs() > MIN_RELATIVE_CHANGE * sum.abs())
                .collect();
            // The result of exp may be printed beside a sum that has the same digits.
            if changes.contains(&true) && !(name.contains("exp") && changes.contains(&false)) {
                let position = TracePosition::after(number, Milestone::LibraryCall);
                let explanation = format!("The sum comes from the library's {name}. {ADVICE}");
                return fault(NO_LIBRARY, &log, position, explanation);
            }
        }
    }
    if may_call_unwatched(games, &["pow", "power", "factorial", "gamma", "cumprod"]) {
        return unsure("Its terms may come from a library that steplab cannot watch.");
    }
    let accepted = "Printing exp for comparison is accepted, and so is Python's `x ** k`.";
    Ok(format!(
        "The sum does not use the library's exp, pow or factorial. {accepted}"
    ))
}
