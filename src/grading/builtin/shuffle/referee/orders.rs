//! Collects shuffle results until the checker is sure, and turns its finding into verdicts.

use itertools::Itertools;

use crate::grading::builtin::shuffle::checker::OrderChecker;
use crate::grading::builtin::shuffle::checker::read::runs::join_results;
use crate::grading::output::checker::judge_lines;
use crate::grading::referee::rule_result::{RuleResult, checker_fault, require_discovered, unsure};
use crate::grading::referee::text::tokens;
use crate::grading::verdict::{Finding, FindingKind, Verdict};
use crate::runner::{Games, Log, RunConfig};
use crate::sim::Rng;
use crate::sim::number::grouped;
use crate::trace::TracePosition;

pub(super) const KEEPS_ITEMS: &str = "keeps-items";
pub(super) const FAIR: &str = "fair";
const FIRST_RUNS: usize = 40;
/// A shuffle of three items needs the most runs.
const MAX_RUNS: usize = 7_000;
const MAX_QUOTED_BYTES: usize = 100;

/// One run, and its result as lines for the checker.
pub(super) struct Shuffled {
    pub log: Log,
    pub position: TracePosition,
    pub result: String,
}

pub(super) struct Judged {
    finding: Finding,
    runs: usize,
    /// The first run that repeats an item, or the first run of all if none does.
    example: Shuffled,
}

fn check(results: &[String]) -> Option<Finding> {
    let text = join_results(results);
    let judgement = judge_lines(Box::new(OrderChecker::default()), text.lines()).ok()?;
    Some(judgement.finding)
}

fn repeats_an_item(result: &str) -> bool {
    let items: Vec<_> = tokens(result).filter_map(|token| token.value()).collect();
    items.iter().array_combinations().any(|[a, b]| a == b)
}

/// A verdict is accepted only if it stays the same after 50% more runs. That makes both a false
/// alarm and a missed bias much rarer than judging once.
pub(super) fn judge(
    min_runs_to_pass: usize,
    mut shuffle: impl FnMut(u64) -> RuleResult<Shuffled>,
) -> RuleResult<Judged> {
    let mut next_seed = RunConfig::separate_seeds(Rng::new(0, FAIR));
    let mut example = shuffle(next_seed())?;
    let mut results = vec![example.result.clone()];
    let mut wanted = FIRST_RUNS;
    let mut last_verdict = None;
    loop {
        while results.len() < wanted {
            let run = shuffle(next_seed())?;
            results.push(run.result.clone());
            if repeats_an_item(&run.result) && !repeats_an_item(&example.result) {
                example = run;
            }
        }
        let runs = results.len();
        let Some(finding) = check(&results) else {
            return unsure("The referee found no list of items in the output.");
        };
        let needs_more = match finding.verdict {
            Verdict::Pass => runs < min_runs_to_pass,
            Verdict::Unsure => finding.kind == FindingKind::NeedsMoreData,
            _ => false,
        };
        if (last_verdict == Some(finding.verdict) && !needs_more) || runs >= MAX_RUNS {
            return Ok(Judged {
                finding,
                runs,
                example,
            });
        }
        last_verdict = Some(finding.verdict);
        wanted += wanted / 2;
    }
}

impl Judged {
    /// If the items themselves are random, a repeated item does not mean that another was lost.
    pub(super) fn may_have_drawn_its_items(&self) -> bool {
        let Shuffled { log, result, .. } = &self.example;
        let items = tokens(result).filter_map(|token| token.value()).count();
        let loses_items = matches!(self.finding.kind, FindingKind::WrongItems(_));
        loses_items && items > 0 && log.draws() + 1 >= 2 * items
    }

    fn fault<T>(&self, rule: &'static str, lead: &str) -> RuleResult<T> {
        let Shuffled { log, position, .. } = &self.example;
        checker_fault(rule, log, *position, lead, &self.finding)
    }

    fn require_verdict(&self) -> RuleResult<()> {
        if let FindingKind::WrongItems(flaw) = &self.finding.kind {
            let result = self.example.result.trim();
            let is_quotable = result.len() < MAX_QUOTED_BYTES && !result.contains('\n');
            let lead = if is_quotable && repeats_an_item(result) {
                format!("One run ends with “{result}”, which does not hold each item once.")
            } else {
                format!("One run's result is not an order of the same items: {flaw}.")
            };
            return self.fault(KEEPS_ITEMS, &lead);
        }
        if self.finding.verdict == Verdict::Unsure {
            return unsure(format!(
                "The referee ran it {} times, and could not judge the results. {}",
                grouped(self.runs),
                self.finding.evidence
            ));
        }
        Ok(())
    }
}

pub(super) fn keeps_items(orders: &RuleResult<Judged>) -> RuleResult {
    let judged = require_discovered(orders)?;
    judged.require_verdict()?;
    let runs = grouped(judged.runs);
    Ok(format!("Each of {runs} results holds the same items."))
}

pub(super) fn fair(orders: &RuleResult<Judged>, games: &mut Games) -> RuleResult {
    let judged = require_discovered(orders)?;
    judged.require_verdict()?;
    if judged.finding.verdict == Verdict::Fault {
        return judged.fault(FAIR, &judged.finding.evidence);
    }
    if games.never_seeds_rand() {
        return unsure(
            "Its method is fair, but it never calls srand, so outside steplab every run gives the same order. Decide whether that will do.",
        );
    }
    let evidence = &judged.finding.evidence;
    Ok(format!("{evidence} Any fair method is accepted."))
}
