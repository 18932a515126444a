//! The rules about the program's input and its sum.

use super::input_format::{InputFormat, Played};
use super::library::{functions_called, own_sums};
use super::prompts::{named_in, question_for_n};
use super::sums::{
    Case, LIKELY_POWERS, check, find_numbers, find_table, has_fraction, is_sum, powers_that_fit,
    values,
};
use crate::grading::builtin::exp::checker::causes::SINGLE_PRECISION;
use crate::grading::referee::rule_result::{
    CheckError, RuleResult, after_printing, after_typing, checker_fault, fault, require_no_crash,
    require_of_each, unsure,
};
use crate::grading::referee::text::wording;
use crate::grading::verdict::Verdict;
use crate::labs::exp::sum_of_series;
use crate::runner::{Games, Log, State};
use crate::sim::number::{exact, rounded};
use crate::trace::{Milestone, TracePosition};

pub(super) const READS_INPUT: &str = "reads-input";
pub(super) const SUM: &str = "sum";

/// Ordered from the simplest. Together, these cases distinguish all the known mistakes.
#[rustfmt::skip]
const CASES: [Case; 11] = [
    (3.0, 4), (1.5, 5), (-2.5, 8), (10.5, 15), (10.5, 25), (0.5, 2), (5.5, 50),
    // The sum is negative, and then come the edges.
    (-3.5, 5), (2.5, 1), (0.0, 3), (2.5, 0),
];
/// If a loop always stops at the same power below this one, its n is hard-coded.
const MIN_CONVERGED_POWER: usize = 30;

pub(super) fn reads_input(format: &InputFormat, games: &mut Games) -> RuleResult {
    // A crash is looked for here, because `sum` stops at its first wrong sum.
    for (x, n) in CASES.into_iter().filter(|_| format.has("{x}")) {
        let played = format.play(games, (x.round(), n + format.offset()), None)?;
        require_no_crash(&played.log)?;
    }
    if format.has("{x}") && (format.has("{n}") || format.stated.input.is_some()) {
        return Ok("It reads its input, whatever x and n are.".to_owned());
    }
    let Played { log, answer } = own_sums(format, games, (11.0, 11))?;
    let other = own_sums(format, games, (16.0, 16))?.answer;
    let last_power = |text, x| powers_that_fit(text, x).into_iter().max();
    let is_fixed = |n| last_power(&other, 16.0) == Some(n) && find_table(&answer, 11.0).is_empty();
    let explanation = match last_power(&answer, 11.0) {
        _ if !format.has("{x}") => "It asks only for n. It should read x too.".to_owned(),
        Some(n) if n < MIN_CONVERGED_POWER && is_fixed(n) => {
            format!("It never asks for n, and always sums up to n = {n}.")
        }
        _ => return Ok("It reads x, and chooses n by itself, which is accepted.".to_owned()),
    };
    fault(READS_INPUT, &log, after_typing(&log), explanation)
}

pub(super) fn sum(format: &InputFormat, games: &mut Games) -> RuleResult {
    if !format.has("{x}") {
        return reads_input(format, games);
    }
    let fraction = format.play(games, CASES[1], None)?;
    // Given 1.5 for an `int`, Java and Python crash. C and C++ read the 1, and fail to read n.
    let wants_integer = matches!(fraction.log.state, State::Broken(_))
        || (has_fraction(&format.usual_answer, 0.0) && !has_fraction(&fraction.answer, 1.5));
    let mut refused = Vec::new();
    let mut result = require_of_each(CASES, |(x, power)| {
        let x = if wants_integer { x.round() } else { x };
        let n = power + format.offset();
        let Played { log, answer } = own_sums(format, games, (x, n))?;
        require_no_crash(&log)?;
        let is_a_message = wording(&answer) != wording(&format.usual_answer)
            && !has_fraction(&answer, x)
            && !values(&answer).contains(&sum_of_series(x, power));
        if answer.is_empty() || is_a_message {
            refused.push((x, n));
            Ok(())
        } else if format.has("{n}") {
            require_sum(format, &log, &answer, (x, power))
        } else {
            require_any_sum(format, &log, &answer, x)
        }
    });
    if wants_integer {
        let advice = "It fails for x = 1.5. Read x into a double.";
        match &mut result {
            Err(CheckError::Fault(it)) => it.explanation = format!("{} {advice}", it.explanation),
            Err(CheckError::Error(_)) => {}
            _ => return fault(SUM, &fraction.log, TracePosition::END, advice),
        }
    }
    result?;
    let sums = CASES.len() - refused.len();
    let describe = |(x, n): &Case| format!(" It refuses x = {x} with n = {n}.");
    let limits = refused.first().map(describe).unwrap_or_default();
    if sums <= refused.len() || refused.iter().any(|&(x, _)| x < 0.0) {
        return unsure(format!("Decide whether its limits are too narrow.{limits}"));
    }
    if !has_fraction(&format.usual_answer, 0.0) {
        return unsure("It prints its sums with no decimals. Decide whether that will do.");
    }
    if format.meaning_of_n.is_none() {
        return unsure(
            "Its sums are right if n is the number of terms, and one term short if n is the \
             highest power. Read its prompt, and decide which of the two it asks for.",
        );
    }
    let terms = ["", " It treats n as the number of terms."][format.offset()];
    Ok(format!(
        "The sum is right in {sums} cases, with x small, large and negative.{terms}{limits}"
    ))
}

fn require_sum(format: &InputFormat, log: &Log, text: &str, (x, n): Case) -> RuleResult<()> {
    let prints_sum = find_numbers(text).any(|token| is_sum(&token, x, n));
    let right = rounded(sum_of_series(x, n), 10);
    let lead = format!("For x = {x}, up to the power {n}, the sum is {right}");
    let Some((finding, printed)) = check(text, x, n) else {
        return unsure(format!("{lead}, and the referee found no number."));
    };
    let summary = format!("{lead}, but it prints {}.", exact(printed));
    let missing = format!("{lead}, but it does not print that number.");
    let prints_limit = find_numbers(text).any(|token| is_sum(&token, x, *LIKELY_POWERS.end()));
    let may_mean_precision = (prints_limit
        || powers_that_fit(text, x).first() > Some(&(n + 1).max(3)))
        && named_in(question_for_n(format)) != Some("{n}")
        && format.stated.input.is_none()
        && functions_called(log).next().is_none();
    match (finding.verdict, format.stated.accepts_float) {
        (Verdict::Pass, _) => Ok(()),
        (_, Some(true)) if finding.causes == [SINGLE_PRECISION] => Ok(()),
        (_, None) if finding.causes == [SINGLE_PRECISION] => unsure(format!(
            "{summary} This error is typical of a float. Decide whether a double is required."
        )),
        // A sum of few digits is hard to tell from other numbers. The other cases have enough.
        (verdict, _) if prints_sum && (verdict == Verdict::Unsure || n < 2 || x == 0.0) => Ok(()),
        _ if may_mean_precision => unsure(format!("{summary} Its n may mean a precision.")),
        (Verdict::Fault, _) => checker_fault(SUM, log, locate(log, printed), &summary, &finding),
        // No printed number is the right sum, so it does not matter which one was meant.
        _ => fault(SUM, log, after_printing(log), missing),
    }
}

/// For a program that chooses n itself: checks each row of its table of sums, and its final sum.
fn require_any_sum(format: &InputFormat, log: &Log, text: &str, x: f64) -> RuleResult<()> {
    let mut rows = find_table(text, x);
    rows.retain(|&(n, _)| n > 1);
    let is_right = |&(n, row): &(usize, &str)| {
        find_numbers(row).any(|token| is_sum(&token, x, n) || is_sum(&token, x, n - 1))
    };
    if rows.first().is_some_and(is_right) {
        let wrong_row = rows.iter().find(|row| !is_right(row));
        return wrong_row.map_or(Ok(()), |&(n, row)| require_sum(format, log, row, (x, n)));
    }
    let Some((mut finding, printed)) = check(text, x, *LIKELY_POWERS.end()) else {
        return unsure(format!("For x = {x} it prints no number."));
    };
    let is_a_short_sum = find_numbers(text)
        .filter(|token| token.value() == Some(printed) && (token.last_digit() < 1.0 || x == 0.0))
        .any(|token| LIKELY_POWERS.clone().any(|n| is_sum(&token, x, n)));
    if is_a_short_sum || !powers_that_fit(text, x).is_empty() {
        return Ok(());
    }
    let (value, limit) = (exact(printed), rounded(libm::exp(x), 10));
    let mut summary = format!(
        "For x = {x} it prints {value}, which is not a partial sum of four or more terms. The \
         series converges to {limit}."
    );
    if x < 0.0 && [1.0, 1.0 + x].contains(&printed) {
        summary += " The loop stops at the first negative term: test the term's absolute value.";
        finding.causes.clear();
    }
    checker_fault(SUM, log, locate(log, printed), &summary, &finding)
}

/// The trace position at which the sum is printed. From there, a click leads back to its cause.
fn locate(log: &Log, sum: f64) -> TracePosition {
    let text = log.text();
    let printed = find_numbers(&text).filter(|it| it.value() == Some(sum));
    let end = printed.last().map_or(text.trim_end().len(), |it| it.end());
    TracePosition::after(end, Milestone::BytePrinted)
}
