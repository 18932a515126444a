//! The rules of the series, one function each.

use super::input_format::{Case, InputFormat, MeaningOfN, READS_INPUT};
use super::sums::{
    LIKELY_POWERS, check, find_numbers, find_table, has_fraction, has_value, is_sum,
    matching_powers, powers_that_fit,
};
use crate::grading::builtin::exp::checker::causes::SINGLE_PRECISION;
use crate::grading::referee::rule_result::{
    CheckError, RuleResult, after_printing, after_typing, checker_fault, fault, quoted,
    require_of_each, unsure,
};
use crate::grading::referee::text::wording;
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::exp::sum_of_series;
use crate::runner::{Event, Games, Log, State};
use crate::sim::number::{exact, rounded};
use crate::trace::{Milestone, TracePosition};

pub(super) const SUM: &str = "sum";
pub(super) const NO_LIBRARY: &str = "no-library";

/// Ordered from the simplest. Together, these cases distinguish all the known mistakes.
const CASES: [Case; 7] = [
    Case { x: 3.0, n: 4 },
    Case { x: 1.5, n: 5 },
    Case { x: -2.5, n: 8 },
    Case { x: 10.5, n: 15 },
    Case { x: 10.5, n: 25 },
    Case { x: 0.5, n: 2 },
    Case { x: 5.5, n: 50 },
];
/// If a loop always stops at the same power below this one, its n is hard-coded.
const MIN_CONVERGED_POWER: usize = 30;
const X_VALUES_WITHOUT_N: [f64; 2] = [11.0, 16.0];

pub(super) fn reads_input(input_format: &InputFormat, games: &mut Games) -> RuleResult {
    let log = input_format.play(games, CASES[0], None)?;
    if !input_format.has_x() {
        return fault(
            READS_INPUT,
            &log,
            after_typing(&log),
            "It asks only for n. It should read x too.",
        );
    }
    if input_format.has_n() {
        return Ok("It reads x and n.".to_owned());
    }
    let mut powers = Vec::new();
    for x in X_VALUES_WITHOUT_N {
        let case = Case { x, n: 0 };
        let log = input_format.play_checked(games, case)?;
        let text = own_answer(input_format, games, case, &log)?;
        if !find_table(&text, x).is_empty() {
            return Ok("It reads x, and prints the sums for several n.".to_owned());
        }
        powers.push(powers_that_fit(&text, x).into_iter().max());
    }
    match powers[..] {
        [Some(n), Some(other)] if n == other && n < MIN_CONVERGED_POWER => fault(
            READS_INPUT,
            &log,
            after_typing(&log),
            format!("It never asks for n, and always sums up to n = {n}."),
        ),
        _ => Ok("It reads x, and chooses n by itself.".to_owned()),
    }
}

pub(super) fn sum(input_format: &InputFormat, games: &mut Games) -> RuleResult {
    if !input_format.has_x() {
        reads_input(input_format, games)?;
    }
    let fraction = input_format.play(games, CASES[1], None)?;
    let takes_fractions = !matches!(fraction.state, State::Broken(_));
    let mut sums = 0;
    let result = require_of_each(CASES, |case| {
        let case = Case {
            x: if takes_fractions {
                case.x
            } else {
                case.x.round()
            },
            ..case
        };
        let log = input_format.play_checked(games, case)?;
        let text = own_answer(input_format, games, case, &log)?;
        // The program may reject input outside its own limits, and ask again.
        if log.wants_line()
            && wording(&text) != wording(&input_format.probe_answer)
            && !text.contains('.')
        {
            return Ok(());
        }
        sums += 1;
        if input_format.has_n() {
            require_sum(&log, &text, case.x, input_format.power_of(case))
        } else {
            require_own_sums(input_format, games, &log, &text, case.x)
        }
    });
    if let (Some(reason), Ok(()) | Err(CheckError::Unsure(_))) =
        (failure_with_fraction(input_format, &fraction), &result)
    {
        return fault(
            SUM,
            &fraction,
            TracePosition::END,
            format!("It fails for x = 1.5. Read x into a double. {reason}"),
        );
    }
    result?;
    if sums < CASES.len() / 2 {
        return unsure("It rejected most of the numbers that the referee typed.");
    }
    let terms = match input_format.meaning_of_n {
        MeaningOfN::HighestPower => "",
        MeaningOfN::TermCount => " It treats n as the number of terms.",
        MeaningOfN::MaybeTermCount => {
            return unsure(
                "Its sums are right if n is the number of terms, and one term short if n is the \
                 highest power. Read its prompt, and decide which of the two it asks for.",
            );
        }
    };
    Ok(format!(
        "The sum is right in {sums} cases, with x small, large and negative.{terms}"
    ))
}

/// Given 1.5 for an `int`, Java and Python crash. C and C++ read the 1, fail to read n, and go on.
fn failure_with_fraction(input_format: &InputFormat, log: &Log) -> Option<String> {
    if let State::Broken(reason) = &log.state {
        return Some(reason.to_string());
    }
    let text = log.last_text();
    let is_cut_short = log.state == State::Ended
        && wording(&text).ends_with(&wording(&input_format.probe_answer))
        && has_fraction(&input_format.probe_answer)
        && find_numbers(&text).next().is_some()
        && !has_fraction(&text);
    is_cut_short.then(|| format!("It prints {}.", quoted(text.trim())))
}

/// The program's answer, without the lines that only show the library's exp for comparison.
fn own_answer(
    input_format: &InputFormat,
    games: &mut Games,
    case: Case,
    log: &Log,
) -> RuleResult<String> {
    let text = input_format.extract_answer(log);
    let Some(exp) = functions_called(log).find(|name| name.contains("exp")) else {
        return Ok(text);
    };
    let skewed = input_format.extract_answer(&input_format.play(games, case, Some(exp))?);
    let unaffected: String = text
        .split_inclusive('\n')
        .filter(|line| skewed.contains(line))
        .collect();
    let has_sum = find_numbers(&unaffected)
        .any(|token| token.last_digit() < 1.0 && token.value() != Some(case.x));
    Ok(if has_sum { unaffected } else { text })
}

fn functions_called(log: &Log) -> impl Iterator<Item = &str> {
    log.events().filter_map(|event| match event {
        Event::Called(name) => Some(name.as_str()),
        _ => None,
    })
}

/// The trace position at which the sum is printed. From there, a click leads back to its cause.
fn locate_sum(log: &Log, sum: f64) -> TracePosition {
    let text = log.text();
    let printed = find_numbers(&text)
        .filter(|token| has_value(token, sum))
        .last();
    printed.map_or(TracePosition::END, |token| {
        TracePosition::after(token.end(), Milestone::BytePrinted)
    })
}

fn require_sum(log: &Log, text: &str, x: f64, n: usize) -> RuleResult<()> {
    let case = format!("x = {x}, up to the power {n},");
    let Some((finding, printed)) = check(text, x, n) else {
        return unsure(format!(
            "For {case} the referee found no sum in the output."
        ));
    };
    let summary = format!(
        "For {case} it prints {}. The sum is {}.",
        exact(printed),
        rounded(sum_of_series(x, n), 10)
    );
    match finding.verdict {
        Verdict::Pass => Ok(()),
        _ if is_only_single_precision(&finding) => unsure(format!(
            "{summary} This error is typical of a float. Decide whether a double is required."
        )),
        // No printed number is the right sum, so it does not matter which one was meant.
        Verdict::Unsure
            if !(n.saturating_sub(1)..=n + 1)
                .any(|n| find_numbers(text).any(|token| is_sum(&token, x, n))) =>
        {
            let explanation = format!(
                "For {case} the sum is {}, but the program does not print that number.",
                rounded(sum_of_series(x, n), 10)
            );
            fault(SUM, log, after_printing(log), explanation)
        }
        // The sum has too few digits to say more. The test cases with a large x have enough.
        Verdict::Unsure
            if find_numbers(text)
                .any(|token| token.value() == Some(printed) && is_sum(&token, x, n)) =>
        {
            Ok(())
        }
        Verdict::Fault => checker_fault(SUM, log, locate_sum(log, printed), &summary, &finding),
        _ => unsure(format!(
            "For {case} the checker is unsure. {}",
            finding.evidence
        )),
    }
}

fn is_only_single_precision(finding: &Finding) -> bool {
    finding.causes == [SINGLE_PRECISION]
}

/// For a program that chooses n itself: checks each row of its table, or else its final sum.
fn require_own_sums(
    input_format: &InputFormat,
    games: &mut Games,
    log: &Log,
    text: &str,
    x: f64,
) -> RuleResult<()> {
    let rows = find_table(text, x);
    if let Some(&(n, row)) = rows.iter().find(|(n, _)| *n > 1) {
        let passes =
            |n| check(row, x, n).is_some_and(|(finding, _)| finding.verdict == Verdict::Pass);
        let offset = usize::from(!passes(n) && passes(n - 1));
        let later_rows = rows.iter().filter(|(n, _)| *n > 1);
        let mut right = false;
        let doubt = require_of_each(later_rows, |&(n, row)| {
            require_sum(log, row, x, n - offset).inspect(|()| right = true)
        });
        // Some rows have too few digits to be judged.
        return if right && matches!(doubt, Err(CheckError::Unsure(_))) {
            Ok(())
        } else {
            doubt
        };
    }
    if !powers_that_fit(text, x).is_empty() {
        return Ok(());
    }
    // Find which of the printed numbers is the sum for an easy x, and use the same one for this x.
    let easy = input_format.play(games, CASES[0], None)?;
    let easy_text = own_answer(input_format, games, CASES[0], &easy)?;
    let index =
        find_numbers(&easy_text).position(|token| !matching_powers(&token, CASES[0].x).is_empty());
    let Some(printed) = index.and_then(|index| find_numbers(text).nth(index)?.value()) else {
        return match check(text, x, *LIKELY_POWERS.end()).filter(|_| !input_format.has_tolerance())
        {
            Some((finding, printed)) if finding.verdict == Verdict::Fault => checker_fault(
                SUM,
                log,
                locate_sum(log, printed),
                &no_partial_sum(x, printed),
                &finding,
            ),
            _ => unsure(format!(
                "For x = {x} the referee found no partial sum in the output."
            )),
        };
    };
    if find_numbers(text).any(|token| {
        token.value() == Some(printed)
            && LIKELY_POWERS.clone().any(|n| is_sum(&token, x, n))
            && token.last_digit() < 1.0
    }) {
        return Ok(());
    }
    let summary = no_partial_sum(x, printed);
    if x < 0.0 && [1.0, 1.0 + x].contains(&printed) {
        let explanation = format!(
            "{summary} The loop stops at the first negative term: test the term's absolute value."
        );
        return fault(SUM, log, locate_sum(log, printed), explanation);
    }
    match check(&exact(printed), x, *LIKELY_POWERS.end()) {
        Some((finding, _)) => checker_fault(SUM, log, locate_sum(log, printed), &summary, &finding),
        None => fault(SUM, log, locate_sum(log, printed), summary),
    }
}

fn no_partial_sum(x: f64, printed: f64) -> String {
    format!(
        "For x = {x} it prints {}, which is not a partial sum of four or more terms. The series \
         converges to {}.",
        exact(printed),
        rounded(libm::exp(x), 10)
    )
}

/// Makes each library function return twice its value, to see whether the printed sum changes.
pub(super) fn no_library(input_format: &InputFormat, games: &mut Games) -> RuleResult {
    let case = CASES[0];
    let log = input_format.play_checked(games, case)?;
    let text = own_answer(input_format, games, case, &log)?;
    for (name, number) in functions_called(&log).zip(1..) {
        let n = if input_format.has_n() {
            input_format.power_of(case)
        } else {
            *LIKELY_POWERS.end()
        };
        let (n, text) = find_table(&text, case.x)
            .get(2)
            .copied()
            .unwrap_or((n, &text));
        let Some((_, sum)) = check(text, case.x, n) else {
            return unsure(format!(
                "It calls {name}, and the referee cannot tell what the result is used for."
            ));
        };
        let skewed = input_format.extract_answer(&input_format.play(games, case, Some(name))?);
        if !find_numbers(&skewed).any(|token| has_value(&token, sum)) {
            let explanation = format!(
                "The sum comes from the library's {name}. Compute each term from the previous \
                 term, in a plain loop: `term *= x / k`."
            );
            return fault(
                NO_LIBRARY,
                &log,
                TracePosition::after(number, Milestone::LibraryCall),
                explanation,
            );
        }
    }
    if let Some(module) = ["numpy", "scipy", "sympy", "mpmath"]
        .into_iter()
        .find(|&module| games.outline.imports.contains(module))
    {
        return unsure(format!(
            "It uses {module}, whose calls the referee cannot see."
        ));
    }
    Ok("The sum does not depend on the library's exp, pow or factorial.".to_owned())
}
