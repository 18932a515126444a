//! Discovers how a program takes x and n, by typing them in each way until the sum comes out right.

use itertools::iproduct;

use super::input_format::{InputFormat, Played};
use super::library::shows_unwatched_exp;
use super::prompts;
use super::rules::READS_INPUT;
use super::stated::{MeaningOfN, StatedInterface};
use super::sums::{Case, check, has_fraction, powers_that_fit, values};
use crate::grading::referee::opening::{begin_with, require_no_common_crash, search};
use crate::grading::referee::rule_result::{
    CheckError, RuleResult, after_typing, begin, fault, unsure,
};
use crate::grading::referee::text::typed_lines;
use crate::grading::verdict::Verdict;
use crate::runner::{Games, Log, OutputSegment, RunConfig, State};

/// Integers, which any program accepts. The second shows whether the first was right by chance.
const PROBES: [Case; 2] = [(3.0, 7), (5.0, 6)];
/// Every program must accept one of the first two, unless it wants both numbers on one line.
#[rustfmt::skip]
const TEMPLATES: [&str; 10] = [
    "{x}\n{n}", "{n}\n{x}", "{x}", "{x} {n}", "{n} {x}", "{x},{n}", "{n},{x}",
    "{x}\n{tolerance}", "{tolerance}\n{x}", "{n}",
];
/// Answers to one more question, which may come before, between or after x and n.
const EXTRA_ANSWERS: [&str; 3] = ["9", "y", "1e-30"];

/// The evidence that an input format is the right one, from weakest to strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    NoSum,
    PrintsANumber,
    FitsThePrompts,
    KnownMistake,
    RightSum,
}

type Guess = (Evidence, InputFormat);

pub(super) fn learn(stated: &StatedInterface, games: &mut Games) -> RuleResult<InputFormat> {
    let start = begin(games, RunConfig::default())?.into_log();
    if !start.wants_line() {
        let explanation = "It ends without asking for anything. It should read x and n.";
        return fault(READS_INPUT, &start, after_typing(&start), explanation);
    }
    let mut logs = Vec::new();
    let opening = stated.opening.as_deref().unwrap_or_default();
    let (mut evidence, mut format) = best_guess(stated, games, opening, &mut logs)?;
    if evidence < Evidence::RightSum && stated.opening.is_none() {
        // If the search answers a prompt for n as part of the opening, n wrongly looks hard-coded.
        let needs_n = evidence > Evidence::PrintsANumber && format.has("{n}");
        let to_beat = evidence.max(Evidence::PrintsANumber);
        let found = search(games, &RunConfig::default(), &[], |games, opening, _| {
            let guess =
                (!opening.is_empty()).then(|| best_guess(stated, games, opening, &mut logs));
            let is_better = |it: &Guess| it.0 > to_beat && (it.1.has("{n}") || !needs_n);
            Ok(guess.transpose()?.filter(is_better))
        });
        match found {
            Ok(Some(guess)) => (evidence, format) = guess,
            Err(error @ CheckError::Error(_)) => return Err(error),
            _ => {}
        }
    }
    logs.truncate(if stated.input.is_some() { 1 } else { 2 });
    let is_unclear = evidence == Evidence::PrintsANumber && format.has("{n}");
    if evidence == Evidence::NoSum || (is_unclear && stated.input.is_none()) {
        require_no_common_crash(&logs)?;
        if let (Some(_), [log]) = (&stated.input, &logs[..]) {
            return fault(READS_INPUT, log, after_typing(log), "It prints no sum.");
        }
        return unsure("The referee typed x and n in several ways, and recognised no sum.");
    }
    format.shows_unwatched_exp = shows_unwatched_exp(&format, games)?;
    Ok(format)
}

/// Returns the format with the strongest evidence and the fewest lines. Adds each game to `logs`.
fn best_guess(
    stated: &StatedInterface,
    games: &mut Games,
    opening: &[String],
    logs: &mut Vec<Log>,
) -> RuleResult<Guess> {
    let mut templates = Vec::from(TEMPLATES.map(str::to_owned));
    for (extra, pair, at) in iproduct!(EXTRA_ANSWERS, [["{x}", "{n}"], ["{n}", "{x}"]], 0..=2) {
        templates.push([&pair[..at], &[extra], &pair[at..]].concat().join("\n"));
    }
    let templates = stated.input.clone().map_or(templates, |it| vec![it]);
    let mut best = (Evidence::NoSum, InputFormat::default());
    for (index, template) in templates.into_iter().enumerate() {
        let mut format = InputFormat {
            stated: stated.clone(),
            opening: opening.to_vec(),
            template,
            ..InputFormat::default()
        };
        let evidence = try_format(&mut format, games, logs)?;
        // An extra answer is a guess, which only a recognised sum can confirm.
        let is_credible = index < TEMPLATES.len() || evidence >= Evidence::KnownMistake;
        if is_credible && (evidence, best.1.prompts.len()) > (best.0, format.prompts.len()) {
            best = (evidence, format);
        }
        if best.0 == Evidence::RightSum || games.are_too_slow() {
            break;
        }
    }
    Ok(best)
}

/// Plays the probes, and fills in what they show about the program.
fn try_format(
    it: &mut InputFormat,
    games: &mut Games,
    logs: &mut Vec<Log>,
) -> RuleResult<Evidence> {
    let mut played = it.play(games, PROBES[0], None)?;
    if played.log.wants_line() && played.answer.is_empty() && reads_on(games, &played.log)? {
        it.reads_to_the_end = true;
        played = it.play(games, PROBES[0], None)?;
    }
    let texts = played.log.segments.iter().map(OutputSegment::text);
    let line_count = it.template.lines().count();
    it.prompts = texts.skip(it.opening.len()).take(line_count).collect();
    it.usual_answer.clone_from(&played.answer);

    let [as_power, as_terms] = [0, 1].map(|offset| rate(it, &played, PROBES[0], offset));
    logs.push(played.log);
    let said = prompts::meaning_of_n(it, PROBES[0].1);
    it.meaning_of_n = it.stated.n_means.or(match said {
        _ if as_power == Evidence::RightSum => Some(MeaningOfN::HighestPower),
        Some(MeaningOfN::NumberOfTerms) if as_terms >= as_power => said,
        None if as_terms == Evidence::RightSum => None,
        _ => Some(MeaningOfN::HighestPower),
    });
    let (evidence, offset) = (as_power.max(as_terms), usize::from(as_terms > as_power));
    if evidence < Evidence::KnownMistake {
        return Ok(evidence);
    }
    let second = it.play(games, PROBES[1], None)?;
    let confirmation = rate(it, &second, PROBES[1], offset);
    Ok(evidence.min(confirmation.max(Evidence::PrintsANumber)))
}

/// Whether the program takes any number of further lines in silence, as `sys.stdin.read()` does.
fn reads_on(games: &mut Games, log: &Log) -> RuleResult<bool> {
    let lines = [typed_lines(log), vec!["1".to_owned(); 4]].concat();
    let game = begin_with(games, RunConfig::default(), &lines)?;
    Ok(game.wants_line() && game.text() == log.text())
}

/// Rates the answer to a probe, supposing that the highest power is `n - offset`.
fn rate(format: &InputFormat, played: &Played, (x, n): Case, offset: usize) -> Evidence {
    let Played { log, answer } = played;
    let has_result = values(answer).iter().any(|&it| it != x && it != n as f64);
    // The numbers may be part of another prompt, and not a result.
    let asks_for_more = log.wants_line()
        && !has_fraction(answer, x)
        && (format.prompts.len() == 1 || answer.trim().lines().count() == 1);
    if !has_result || asks_for_more || matches!(log.state, State::Broken(_)) {
        return Evidence::NoSum;
    }
    let (has_x, has_n) = (format.has("{x}"), format.has("{n}"));
    let powers = powers_that_fit(answer, x);
    // The checker is unsure if it takes another number for the sum, and sees the right one too.
    let is_right = |verdict| verdict == Verdict::Unsure && powers.contains(&(n - offset));
    match check(answer, x, n - offset).filter(|_| has_x && has_n) {
        Some((finding, _)) if finding.verdict == Verdict::Pass => Evidence::RightSum,
        Some((finding, _)) if is_right(finding.verdict) => Evidence::RightSum,
        Some((finding, _)) if !finding.causes.is_empty() => Evidence::KnownMistake,
        _ if !has_n && !powers.is_empty() => Evidence::RightSum,
        _ if prompts::fit(format) && !format.has("{tolerance}") => Evidence::FitsThePrompts,
        _ => Evidence::PrintsANumber,
    }
}
