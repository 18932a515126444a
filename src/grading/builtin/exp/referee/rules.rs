//! The rules of the series, one function each.

use super::asking::{Asking, Case, MeaningOfN, READS_INPUT};
use super::sums::{
    LIKELY_POWERS, check, has_fraction, is_sum, numbers_in, powers_of, powers_that_fit, table_in,
};
use crate::grading::referee::rule_result::{
    CheckError, RuleResult, after_printing, after_typing, checkers_fault, fault, quoted,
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

/// The simplest first. Between them they tell every known mistake from the others.
const CASES: [Case; 7] = [
    Case { x: 3.0, n: 4 },
    Case { x: 1.5, n: 5 },
    Case { x: -2.5, n: 8 },
    Case { x: 10.5, n: 15 },
    Case { x: 10.5, n: 25 },
    Case { x: 0.5, n: 2 },
    Case { x: 5.5, n: 50 },
];
/// A loop that always stops before this power has its n built in.
const ENOUGH_FOR_ANY_X: usize = 30;

pub(super) fn reads_input(asking: &Asking, games: &mut Games) -> RuleResult {
    let log = asking.play(games, CASES[0], None)?;
    if !asking.has_x() {
        return fault(
            READS_INPUT,
            &log,
            after_typing(&log),
            "It asks only for n. It should read x too.",
        );
    }
    if asking.has_n() {
        return Ok("It reads x and n.".to_owned());
    }
    let mut powers = Vec::new();
    for x in [11.0, 16.0] {
        let case = Case { x, n: 0 };
        let log = asking.play_fairly(games, case)?;
        let text = own_text(asking, games, case, &log)?;
        if !table_in(&text, x).is_empty() {
            return Ok("It reads x, and prints the sums for several n.".to_owned());
        }
        powers.push(powers_that_fit(&text, x).into_iter().max());
    }
    match powers[..] {
        [Some(n), Some(other)] if n == other && n < ENOUGH_FOR_ANY_X => fault(
            READS_INPUT,
            &log,
            after_typing(&log),
            format!("It never asks for n, and always sums up to n = {n}."),
        ),
        _ => Ok("It reads x, and chooses n by itself.".to_owned()),
    }
}

pub(super) fn sum(asking: &Asking, games: &mut Games) -> RuleResult {
    if !asking.has_x() {
        reads_input(asking, games)?;
    }
    let fraction = asking.play(games, CASES[1], None)?;
    let takes_fractions = !matches!(fraction.state, State::Broken(_));
    let mut sums = 0;
    let of_cases = require_of_each(CASES, |case| {
        let case = Case {
            x: if takes_fractions {
                case.x
            } else {
                case.x.round()
            },
            ..case
        };
        let log = asking.play_fairly(games, case)?;
        let text = own_text(asking, games, case, &log)?;
        // It may have limits of its own, and ask again.
        if log.wants_line() && wording(&text) != wording(&asking.usual_text) && !text.contains('.')
        {
            return Ok(());
        }
        sums += 1;
        if asking.has_n() {
            require_sum(&log, &text, case.x, asking.power_of(case))
        } else {
            require_own_sums(asking, games, &log, &text, case.x)
        }
    });
    if let (Some(reason), Ok(()) | Err(CheckError::Unsure(_))) =
        (failure_with_fraction(asking, &fraction), &of_cases)
    {
        return fault(
            SUM,
            &fraction,
            TracePosition::END,
            format!("It fails for x = 1.5. Read x into a double. {reason}"),
        );
    }
    of_cases?;
    if sums < CASES.len() / 2 {
        return unsure("It refused most of the numbers that the referee typed.");
    }
    let terms = match asking.meaning_of_n {
        MeaningOfN::HighestPower => "",
        MeaningOfN::RuleInfo => " It takes n for the number of terms.",
        MeaningOfN::PerhapsTerms => {
            return unsure(
                "Its sums are right if n is the number of terms, and one term short if n is the highest power. Read its question, and decide which it asks for.",
            );
        }
    };
    Ok(format!(
        "The sum is right in {sums} cases, with x small, large and negative.{terms}"
    ))
}

/// Given 1.5 for an `int`, Java and Python crash. C and C++ read the 1, fail on n, and carry on.
fn failure_with_fraction(asking: &Asking, log: &Log) -> Option<String> {
    if let State::Broken(reason) = &log.state {
        return Some(reason.clone());
    }
    let text = log.last_text();
    let is_cut_short = log.state == State::Ended
        && wording(&text).ends_with(&wording(&asking.usual_text))
        && has_fraction(&asking.usual_text)
        && numbers_in(&text).next().is_some()
        && !has_fraction(&text);
    is_cut_short.then(|| format!("It prints {}.", quoted(text.trim())))
}

/// Its answer, without any lines that only show the library's exp for comparison.
fn own_text(asking: &Asking, games: &mut Games, case: Case, log: &Log) -> RuleResult<String> {
    let text = asking.answer_in(log);
    let Some(exp) = functions_called(log).find(|name| name.contains("exp")) else {
        return Ok(text);
    };
    let skewed = asking.answer_in(&asking.play(games, case, Some(exp))?);
    let own: String = text
        .split_inclusive('\n')
        .filter(|line| skewed.contains(line))
        .collect();
    let has_sum =
        numbers_in(&own).any(|token| token.last_digit() < 1.0 && token.value() != Some(case.x));
    Ok(if has_sum { own } else { text })
}

fn functions_called(log: &Log) -> impl Iterator<Item = &str> {
    log.events().filter_map(|event| match event {
        Event::Called(name) => Some(name.as_str()),
        _ => None,
    })
}

/// Where the sum is printed. From there a click on it leads back to its cause.
fn spot_of(log: &Log, sum: f64) -> TracePosition {
    let text = log.text();
    let printed = numbers_in(&text)
        .filter(|token| {
            token
                .value()
                .is_some_and(|value| value.total_cmp(&sum).is_eq())
        })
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
    let lead = format!(
        "For {case} it prints {}. The sum is {}.",
        exact(printed),
        rounded(sum_of_series(x, n), 10)
    );
    match finding.verdict {
        Verdict::Pass => Ok(()),
        _ if is_only_single_precision(&finding) => unsure(format!(
            "{lead} That is the error of a float. Decide whether it needs a double."
        )),
        // Whichever number is meant for the sum, it is wrong.
        Verdict::Unsure
            if !(n.saturating_sub(1)..=n + 1)
                .any(|n| numbers_in(text).any(|token| is_sum(&token, x, n))) =>
        {
            let explanation = format!(
                "For {case} the sum is {}, and nothing that it prints is that.",
                rounded(sum_of_series(x, n), 10)
            );
            fault(SUM, log, after_printing(log), explanation)
        }
        // It has too few digits to tell more, and the cases with a large x have enough.
        Verdict::Unsure
            if numbers_in(text)
                .any(|token| token.value() == Some(printed) && is_sum(&token, x, n)) =>
        {
            Ok(())
        }
        Verdict::Fault => checkers_fault(SUM, log, spot_of(log, printed), &lead, &finding),
        _ => unsure(format!(
            "For {case} the checker is unsure. {}",
            finding.evidence
        )),
    }
}

fn is_only_single_precision(finding: &Finding) -> bool {
    finding.cause_names() == ["single-precision"]
}

/// For a program that chooses n: each row of its table, or a sum that has come near e^x.
fn require_own_sums(
    asking: &Asking,
    games: &mut Games,
    log: &Log,
    text: &str,
    x: f64,
) -> RuleResult<()> {
    let rows = table_in(text, x);
    if let Some(&(n, row)) = rows.iter().find(|(n, _)| *n > 1) {
        let passes =
            |n| check(row, x, n).is_some_and(|(finding, _)| finding.verdict == Verdict::Pass);
        let offset = usize::from(!passes(n) && passes(n - 1));
        let telling = rows.iter().filter(|(n, _)| *n > 1);
        let mut right = false;
        let doubt = require_of_each(telling, |&(n, row)| {
            require_sum(log, row, x, n - offset).inspect(|()| right = true)
        });
        // Some rows have too few digits to tell.
        return if right && matches!(doubt, Err(CheckError::Unsure(_))) {
            Ok(())
        } else {
            doubt
        };
    }
    if !powers_that_fit(text, x).is_empty() {
        return Ok(());
    }
    // The number that is the sum for an easy x is the sum for this one too.
    let easy = asking.play(games, CASES[0], None)?;
    let easy_text = own_text(asking, games, CASES[0], &easy)?;
    let place = numbers_in(&easy_text).position(|token| !powers_of(&token, CASES[0].x).is_empty());
    let Some(printed) = place.and_then(|place| numbers_in(text).nth(place)?.value()) else {
        return match check(text, x, *LIKELY_POWERS.end()).filter(|_| !asking.has_tolerance()) {
            Some((finding, printed)) if finding.verdict == Verdict::Fault => checkers_fault(
                SUM,
                log,
                spot_of(log, printed),
                &no_partial_sum(x, printed),
                &finding,
            ),
            _ => unsure(format!(
                "For x = {x} the referee found no partial sum in the output."
            )),
        };
    };
    if numbers_in(text).any(|token| {
        token.value() == Some(printed)
            && LIKELY_POWERS.clone().any(|n| is_sum(&token, x, n))
            && token.last_digit() < 1.0
    }) {
        return Ok(());
    }
    let lead = no_partial_sum(x, printed);
    if x < 0.0 && [1.0, 1.0 + x].contains(&printed) {
        let explanation = format!(
            "{lead} The loop stops at the first negative term: test the term's absolute value."
        );
        return fault(SUM, log, spot_of(log, printed), explanation);
    }
    match check(&exact(printed), x, *LIKELY_POWERS.end()) {
        Some((finding, _)) => checkers_fault(SUM, log, spot_of(log, printed), &lead, &finding),
        None => fault(SUM, log, spot_of(log, printed), lead),
    }
}

fn no_partial_sum(x: f64, printed: f64) -> String {
    format!(
        "For x = {x} it prints {}, which is no sum of four terms or more. The series comes to {}.",
        exact(printed),
        rounded(libm::exp(x), 10)
    )
}

/// Each function that it calls is made to give twice its value, to see whether the sum goes with it.
pub(super) fn no_library(asking: &Asking, games: &mut Games) -> RuleResult {
    let case = CASES[0];
    let log = asking.play_fairly(games, case)?;
    let text = own_text(asking, games, case, &log)?;
    for (name, number) in functions_called(&log).zip(1..) {
        let n = if asking.has_n() {
            asking.power_of(case)
        } else {
            *LIKELY_POWERS.end()
        };
        let (n, text) = table_in(&text, case.x)
            .get(2)
            .copied()
            .unwrap_or((n, &text));
        let Some((_, sum)) = check(text, case.x, n) else {
            return unsure(format!(
                "It calls {name}, and the referee cannot tell what for."
            ));
        };
        let skewed = asking.answer_in(&asking.play(games, case, Some(name))?);
        if !numbers_in(&skewed).any(|token| {
            token
                .value()
                .is_some_and(|value| value.total_cmp(&sum).is_eq())
        }) {
            let explanation = format!(
                "The sum comes from the library's {name}. Work out each term from the one before, in a plain loop: `term *= x / k`."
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
        .find(|module| games.sources.mentions(module))
    {
        return unsure(format!("It uses {module}, which the referee cannot watch."));
    }
    Ok("The sum owes nothing to the library's exp, pow or factorial.".to_owned())
}
