//! Learns how a program wants its input, by trying each way until the sum comes out right.

use super::sums::{check, has_fraction, numbers_in, powers_that_fit, with_plain_numbers};
use crate::grading::referee::opening::{begin_with, crash_if_alike, search};
use crate::grading::referee::rule_result::{
    CheckError, RuleResult, begin, fault, require_no_crash, unsure,
};
use crate::grading::referee::text::{mentions, prompt, wording};
use crate::grading::verdict::Verdict;
use crate::runner::{Games, Log, RunConfig, State};
use crate::trace::TracePosition;

pub(super) const READS_INPUT: &str = "reads-input";
/// Whole, so that any program takes both, and far apart, so that their order shows.
const TRIAL: Case = Case { x: 3.0, n: 7 };
/// What is typed: `x` and `n` stand for themselves, and `e` for a small tolerance.
const FORMS: [&str; 9] = [
    "x", "x\nn", "n\nx", "x n", "n x", "x,n", "x\ne", "e\nx", "n",
];
/// These answer one more question, for a number of decimals or a yes. Only a right sum speaks for one.
const LONGER_FORMS: [&str; 5] = ["x\nn\n8", "n\nx\n8", "x\nn\ny", "n\nx\ny", "x n\ny"];
/// In the question for n, in several languages.
const WORDS_FOR_TERMS: [&str; 5] = ["term", "términ", "glied", "summand", "член"];
const WORDS_FOR_POWER: [&str; 6] = ["power", "exponent", "degree", "order", "grad", "poten"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::grading) enum MeaningOfN {
    HighestPower,
    RuleInfo,
    /// It sums n terms, but asks in words that the referee does not know, such as "iterations".
    PerhapsTerms,
}

#[derive(Clone, Copy)]
pub(super) struct Case {
    pub x: f64,
    pub n: usize,
}

#[derive(Clone)]
pub(in crate::grading) struct Asking {
    /// What it asks for first, such as a name or a choice from a menu.
    opening: Vec<String>,
    form: &'static str,
    pub meaning_of_n: MeaningOfN,
    /// Its answer to the trial.
    pub usual_text: String,
}

/// How much speaks for a form, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    PrintsANumber,
    FitsTheQuestions,
    KnownMistake,
    RightSum,
}

type Guess = (Evidence, Asking);

impl Asking {
    pub(super) fn learn(games: &mut Games) -> RuleResult<Self> {
        let start = begin(games, RunConfig::default())?.into_log();
        if !start.wants_line() {
            return fault(
                READS_INPUT,
                &start,
                TracePosition::END,
                "It ends without asking for anything. It should read x and n.",
            );
        }
        let is_right =
            |(evidence, asking): Guess| (evidence == Evidence::RightSum).then_some(asking);
        let (best, logs) = Self::best_of(games, &[], &FORMS)?;
        if let Some(asking) = best.clone().and_then(is_right) {
            return Ok(asking);
        }
        // A program that asks for n first seems to have it built in, once that is answered.
        let asks_for_n = best.as_ref().is_some_and(|(evidence, asking)| {
            *evidence > Evidence::PrintsANumber && asking.has_n()
        });
        let further_on = search(games, &RunConfig::default(), &[], |games, opening, _| {
            let untried: &[&str] = if opening.is_empty() { &[] } else { &FORMS };
            let (best, _) = Self::best_of(games, opening, &[untried, &LONGER_FORMS].concat())?;
            Ok(best
                .and_then(is_right)
                .filter(|asking| asking.has_n() || !asks_for_n))
        });
        match (further_on, best) {
            (Ok(Some(asking)), _) => Ok(asking),
            (Err(error @ CheckError::Error(_)), _) => Err(error),
            (_, Some((evidence, asking)))
                if evidence > Evidence::PrintsANumber || !asking.has_n() =>
            {
                Ok(asking)
            }
            (_, Some(_)) => {
                unsure("It prints no sum that the referee knows, with x and n in either order.")
            }
            (_, None) => {
                // Whole numbers, one a line, are what any such program must take.
                crash_if_alike(&logs[1..3])?;
                unsure(
                    "The referee typed x alone, and x and n in each order, and found no sum in the output.",
                )
            }
        }
    }

    /// The first form with the strongest evidence, and the game of each that was tried.
    fn best_of(
        games: &mut Games,
        opening: &[String],
        forms: &[&'static str],
    ) -> RuleResult<(Option<Guess>, Vec<Log>)> {
        let mut best: Option<Guess> = None;
        let mut logs = Vec::new();
        for &form in forms {
            let mut asking = Self {
                opening: opening.to_vec(),
                form,
                meaning_of_n: MeaningOfN::HighestPower,
                usual_text: String::new(),
            };
            let log = asking.play(games, TRIAL, None)?;
            asking.usual_text = asking.answer_in(&log);
            if let Some(evidence) = asking.weigh(&log)
                && best
                    .as_ref()
                    .is_none_or(|(strongest, _)| evidence > *strongest)
            {
                best = Some((evidence, asking));
            }
            logs.push(log);
        }
        Ok((best, logs))
    }

    pub(super) fn has_x(&self) -> bool {
        self.form.contains('x')
    }

    pub(super) fn has_n(&self) -> bool {
        self.form.contains('n')
    }

    pub(super) fn has_tolerance(&self) -> bool {
        self.form.contains('e')
    }

    fn lines(&self, case: Case) -> Vec<String> {
        let text = self
            .form
            .replace('x', &case.x.to_string())
            .replace('n', &case.n.to_string());
        let text = text.replace('e', "0.000000001");
        self.opening
            .iter()
            .cloned()
            .chain(text.lines().map(str::to_owned))
            .collect()
    }

    pub(super) fn play(
        &self,
        games: &mut Games,
        case: Case,
        skewed: Option<&str>,
    ) -> RuleResult<Log> {
        let deal = RunConfig {
            skewed: skewed.map(str::to_owned),
            ..RunConfig::default()
        };
        Ok(begin_with(games, deal, &self.lines(case))?.into_log())
    }

    /// What it printed after the last line of input. Nothing, if it took fewer.
    pub(super) fn answer_in(&self, log: &Log) -> String {
        let took_all = log.input.lines.len() == self.lines(TRIAL).len();
        if took_all {
            with_plain_numbers(&log.last_text())
        } else {
            String::new()
        }
    }

    /// Plays a case that any such program should take.
    pub(super) fn play_fairly(&self, games: &mut Games, case: Case) -> RuleResult<Log> {
        let log = self.play(games, case, None)?;
        require_no_crash(&log)?;
        Ok(log)
    }

    /// The highest power that the program means by a case.
    pub(super) fn power_of(&self, case: Case) -> usize {
        case.n - usize::from(self.meaning_of_n != MeaningOfN::HighestPower)
    }

    /// Also settles what it means by n.
    fn weigh(&mut self, log: &Log) -> Option<Evidence> {
        let text = &self.usual_text;
        let is_a_result = |value: f64| value != TRIAL.x && value != TRIAL.n as f64;
        let has_result = numbers_in(text).any(|token| token.value().is_some_and(is_a_result));
        // A further question may hold numbers too.
        let asks_for_more = log.wants_line()
            && !has_fraction(text)
            && (!self.form.contains('\n') || text.trim().lines().count() == 1);
        if !has_result || asks_for_more || matches!(log.state, State::Broken(_)) {
            return None;
        }
        let questions: Vec<_> = log
            .segments
            .iter()
            .map(|segment| prompt(&segment.text()))
            .collect();
        if !(self.has_x() && self.has_n()) {
            return Some(
                if self.has_x() && !powers_that_fit(text, TRIAL.x).is_empty() {
                    Evidence::RightSum
                } else if self.fits(&questions) {
                    Evidence::FitsTheQuestions
                } else {
                    Evidence::PrintsANumber
                },
            );
        }
        let evidence_for = |n| match check(text, TRIAL.x, n) {
            Some((finding, _)) if finding.verdict == Verdict::Pass => Evidence::RightSum,
            Some((finding, _)) if !finding.causes.is_empty() => Evidence::KnownMistake,
            _ if self.fits(&questions) => Evidence::FitsTheQuestions,
            _ => Evidence::PrintsANumber,
        };
        let (as_power, as_terms) = (evidence_for(TRIAL.n), evidence_for(TRIAL.n - 1));
        let speaks_of_terms = mentions(&wording(&log.text()), &WORDS_FOR_TERMS);
        let (meaning, evidence) = if as_power == Evidence::RightSum {
            (MeaningOfN::HighestPower, as_power)
        } else if speaks_of_terms && as_terms >= as_power {
            (MeaningOfN::RuleInfo, as_terms)
        } else if as_terms == Evidence::RightSum && !self.asks_for_power(&questions) {
            (MeaningOfN::PerhapsTerms, as_terms)
        } else {
            (MeaningOfN::HighestPower, as_power)
        };
        self.meaning_of_n = meaning;
        Some(evidence)
    }

    /// Whether it asks for n as the exercise has it: by that name, as a power, or with no words.
    fn asks_for_power(&self, questions: &[String]) -> bool {
        let lines_before_n = self.form.lines().take_while(|line| !line.contains('n'));
        let so_far = questions
            .iter()
            .skip(self.opening.len())
            .take(lines_before_n.count() + 1);
        so_far
            .rev()
            .find(|question| !question.is_empty())
            .is_none_or(|question| names(question, "n") || mentions(question, &WORDS_FOR_POWER))
    }

    /// Whether the question for x names x and not n, or that for n names n.
    fn fits(&self, questions: &[String]) -> bool {
        let mut pairs = self.form.lines().zip(questions);
        pairs.any(|(line, question)| {
            let is_for_n = names(question, "n") || mentions(question, &WORDS_FOR_TERMS);
            match line {
                "x" => names(question, "x") && !is_for_n && !self.has_tolerance(),
                "n" => is_for_n,
                _ => false,
            }
        })
    }
}

fn names(question: &str, word: &str) -> bool {
    question.split(' ').any(|own| own == word)
}
