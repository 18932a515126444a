//! Sums up how a program goes wrong, so that students with the same mistake can be grouped.

use itertools::Itertools;

use super::{Finding, Trial};
use crate::grading::cases::compare::Transcript;
use crate::grading::cases::suite::RuleCases;
use crate::platform::ContentHash;

/// `findings` are all those that are wrong, or else all those that are in doubt.
pub(super) fn of(rule: &RuleCases, findings: &[(Finding, Trial)]) -> ContentHash {
    let line = |(finding, trial): &(Finding, Trial)| {
        let output = &trial.result.output;
        let answer = match finding {
            Finding::Wrong(difference) | Finding::Buried(difference) => {
                let text = if rule.compares_answers() {
                    output.shown()
                } else {
                    output.text()
                };
                text.get(difference.got.clone())
                    .unwrap_or_default()
                    .to_owned()
            }
            // Which of its words is the answer is just what is not known.
            Finding::Doubtful(..) => without_prompts(output),
            Finding::Excused(reason) => reason.clone(),
            Finding::Failed(_) | Finding::Right => "\0".to_owned(),
        };
        let case = &trial.solved.case;
        format!(
            "{:?} {:?} {}",
            case.arguments,
            case.input,
            answer.to_lowercase()
        )
    };
    ContentHash::of_bytes(findings.iter().map(line).join("\n").as_bytes())
}

/// A prompt is the unfinished line before a read. The last line is kept if nothing follows it,
/// because a program may read to the end of its input after it has answered.
fn without_prompts(output: &Transcript) -> String {
    let last = output.0.iter().rposition(|part| !part.trim().is_empty());
    let parts = output.0.iter().enumerate().map(|(index, part)| {
        let end = part.rfind('\n').unwrap_or(0);
        if Some(index) == last {
            part
        } else {
            &part[..end]
        }
    });
    parts.flat_map(str::split_whitespace).join(" ")
}
