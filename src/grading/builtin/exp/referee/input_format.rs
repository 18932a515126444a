//! Discovers a program's input format by trying each format until the sum comes out right.

use super::sums::{check, find_numbers, has_fraction, powers_that_fit, with_plain_numbers};
use crate::grading::referee::opening::{begin_with, require_no_common_crash, search};
use crate::grading::referee::rule_result::{
    CheckError, RuleResult, begin, fault, require_no_crash, unsure,
};
use crate::grading::referee::text::{mentions, prompt, wording};
use crate::grading::verdict::Verdict;
use crate::runner::{Games, Log, RunConfig, State};
use crate::trace::TracePosition;

pub(super) const READS_INPUT: &str = "reads-input";
/// Both are integers, so any program accepts them. They differ enough to show which is read first.
const PROBE: Case = Case { x: 3.0, n: 7 };
/// The input to type. `x` and `n` are replaced by their values, and `e` by a small tolerance.
const FORMATS: [&str; 9] = [
    "x", "x\nn", "n\nx", "x n", "n x", "x,n", "x\ne", "e\nx", "n",
];
/// These answer an extra prompt (a number of decimals, or yes), and count only if the sum is right.
const LONGER_FORMATS: [&str; 5] = ["x\nn\n8", "n\nx\n8", "x\nn\ny", "n\nx\ny", "x n\ny"];
/// Words to look for in the prompt for n, in several languages.
const WORDS_FOR_TERMS: [&str; 5] = ["term", "términ", "glied", "summand", "член"];
const WORDS_FOR_POWER: [&str; 6] = ["power", "exponent", "degree", "order", "grad", "poten"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::grading) enum MeaningOfN {
    HighestPower,
    TermCount,
    /// The program sums n terms, but its prompt uses an unknown word, such as "iterations".
    MaybeTermCount,
}

#[derive(Clone, Copy)]
pub(super) struct Case {
    pub x: f64,
    pub n: usize,
}

#[derive(Clone)]
pub(in crate::grading) struct InputFormat {
    /// The lines to type before x and n, such as a name or a menu choice.
    opening: Vec<String>,
    format: &'static str,
    pub meaning_of_n: MeaningOfN,
    /// What the program printed for `PROBE`.
    pub probe_answer: String,
}

/// The evidence that an input format is the right one, from weakest to strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    PrintsANumber,
    FitsTheQuestions,
    KnownMistake,
    RightSum,
}

type Guess = (Evidence, InputFormat);

impl InputFormat {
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
        let is_right = |(evidence, input_format): Guess| {
            (evidence == Evidence::RightSum).then_some(input_format)
        };
        let (best, logs) = Self::choose_best(games, &[], &FORMATS)?;
        if let Some(input_format) = best.clone().and_then(is_right) {
            return Ok(input_format);
        }
        // If the search answers a prompt for n as part of the opening, n wrongly looks hard-coded.
        let asks_for_n = best.as_ref().is_some_and(|(evidence, input_format)| {
            *evidence > Evidence::PrintsANumber && input_format.has_n()
        });
        let after_opening = search(games, &RunConfig::default(), &[], |games, opening, _| {
            let untried: &[&str] = if opening.is_empty() { &[] } else { &FORMATS };
            let (best, _) =
                Self::choose_best(games, opening, &[untried, &LONGER_FORMATS].concat())?;
            Ok(best
                .and_then(is_right)
                .filter(|input_format| input_format.has_n() || !asks_for_n))
        });
        match (after_opening, best) {
            (Ok(Some(input_format)), _) => Ok(input_format),
            (Err(error @ CheckError::Error(_)), _) => Err(error),
            (_, Some((evidence, input_format)))
                if evidence > Evidence::PrintsANumber || !input_format.has_n() =>
            {
                Ok(input_format)
            }
            (_, Some(_)) => {
                unsure("The referee tried x and n in both orders, and did not recognise any sum.")
            }
            (_, None) => {
                // Every such program must accept integers on separate lines.
                require_no_common_crash(&logs[1..3])?;
                unsure(
                    "The referee typed x alone, then x and n in both orders, but found no sum in \
                     the output.",
                )
            }
        }
    }

    /// Returns the first format with the strongest evidence, and the log of every format tried.
    fn choose_best(
        games: &mut Games,
        opening: &[String],
        formats: &[&'static str],
    ) -> RuleResult<(Option<Guess>, Vec<Log>)> {
        let mut best: Option<Guess> = None;
        let mut logs = Vec::new();
        for &format in formats {
            let mut input_format = Self {
                opening: opening.to_vec(),
                format,
                meaning_of_n: MeaningOfN::HighestPower,
                probe_answer: String::new(),
            };
            let log = input_format.play(games, PROBE, None)?;
            input_format.probe_answer = input_format.extract_answer(&log);
            if let Some(evidence) = input_format.evaluate(&log)
                && best
                    .as_ref()
                    .is_none_or(|(strongest, _)| evidence > *strongest)
            {
                best = Some((evidence, input_format));
            }
            logs.push(log);
        }
        Ok((best, logs))
    }

    pub(super) fn has_x(&self) -> bool {
        self.format.contains('x')
    }

    pub(super) fn has_n(&self) -> bool {
        self.format.contains('n')
    }

    pub(super) fn has_tolerance(&self) -> bool {
        self.format.contains('e')
    }

    fn lines(&self, case: Case) -> Vec<String> {
        let text = self
            .format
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
        let config = RunConfig {
            skewed: skewed.map(str::to_owned),
            ..RunConfig::default()
        };
        Ok(begin_with(games, config, &self.lines(case))?.into_log())
    }

    /// What the program printed after the last input line. Empty if it did not read every line.
    pub(super) fn extract_answer(&self, log: &Log) -> String {
        let took_all = log.input.lines.len() == self.lines(PROBE).len();
        if took_all {
            with_plain_numbers(&log.last_text())
        } else {
            String::new()
        }
    }

    /// Runs a test case that every such program should accept, so a crash is a fault.
    pub(super) fn play_checked(&self, games: &mut Games, case: Case) -> RuleResult<Log> {
        let log = self.play(games, case, None)?;
        require_no_crash(&log)?;
        Ok(log)
    }

    /// The highest power that the program should sum to in this test case.
    pub(super) fn power_of(&self, case: Case) -> usize {
        case.n - usize::from(self.meaning_of_n != MeaningOfN::HighestPower)
    }

    /// Rates how well this format worked in `log`. Also sets `meaning_of_n`.
    fn evaluate(&mut self, log: &Log) -> Option<Evidence> {
        let text = &self.probe_answer;
        let is_a_result = |value: f64| value != PROBE.x && value != PROBE.n as f64;
        let has_result = find_numbers(text).any(|token| token.value().is_some_and(is_a_result));
        // The numbers may be part of another prompt, and not a result.
        let asks_for_more = log.wants_line()
            && !has_fraction(text)
            && (!self.format.contains('\n') || text.trim().lines().count() == 1);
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
                if self.has_x() && !powers_that_fit(text, PROBE.x).is_empty() {
                    Evidence::RightSum
                } else if self.fits_prompts(&questions) {
                    Evidence::FitsTheQuestions
                } else {
                    Evidence::PrintsANumber
                },
            );
        }
        let evidence_for = |n| match check(text, PROBE.x, n) {
            Some((finding, _)) if finding.verdict == Verdict::Pass => Evidence::RightSum,
            Some((finding, _)) if !finding.causes.is_empty() => Evidence::KnownMistake,
            _ if self.fits_prompts(&questions) => Evidence::FitsTheQuestions,
            _ => Evidence::PrintsANumber,
        };
        let (as_power, as_terms) = (evidence_for(PROBE.n), evidence_for(PROBE.n - 1));
        let mentions_terms = mentions(&wording(&log.text()), &WORDS_FOR_TERMS);
        let (meaning, evidence) = if as_power == Evidence::RightSum {
            (MeaningOfN::HighestPower, as_power)
        } else if mentions_terms && as_terms >= as_power {
            (MeaningOfN::TermCount, as_terms)
        } else if as_terms == Evidence::RightSum && !self.asks_for_power(&questions) {
            (MeaningOfN::MaybeTermCount, as_terms)
        } else {
            (MeaningOfN::HighestPower, as_power)
        };
        self.meaning_of_n = meaning;
        Some(evidence)
    }

    /// Whether the prompt for n matches the exercise: it says "n", mentions a power, or is empty.
    fn asks_for_power(&self, questions: &[String]) -> bool {
        let lines_before_n = self.format.lines().take_while(|line| !line.contains('n'));
        let prompts_up_to_n = questions
            .iter()
            .skip(self.opening.len())
            .take(lines_before_n.count() + 1);
        prompts_up_to_n
            .rev()
            .find(|question| !question.is_empty())
            .is_none_or(|question| has_word(question, "n") || mentions(question, &WORDS_FOR_POWER))
    }

    /// Whether the prompt for x mentions x and not n, or the prompt for n mentions n.
    fn fits_prompts(&self, questions: &[String]) -> bool {
        let mut pairs = self.format.lines().zip(questions);
        pairs.any(|(line, question)| {
            let is_for_n = has_word(question, "n") || mentions(question, &WORDS_FOR_TERMS);
            match line {
                "x" => has_word(question, "x") && !is_for_n && !self.has_tolerance(),
                "n" => is_for_n,
                _ => false,
            }
        })
    }
}

fn has_word(question: &str, word: &str) -> bool {
    question.split(' ').any(|other| other == word)
}
