//! One student's marks as Gradescope's `results.json`.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::grading::marks::{Marks, RuleMark, points_text, to_hundredths};
use crate::grading::verdict::Verdict;
use crate::sim::{Error, Result, escape_controls, refuse};

/// A test can only pass or fail there, so an unsure rule has neither a status nor a score.
fn test_of(rule: &RuleMark, marks: &Marks) -> Value {
    let mut lines = vec![rule.explanation.clone()];
    lines.extend(rule.visible_case().iter().flat_map(|case| case.lines()));
    lines.extend(marks.cause_in_words(rule));
    let remarks = marks.comments.iter().filter(|it| it.is_on_rule(&rule.id));
    lines.extend(remarks.map(|it| it.text.clone()));
    let mut test = json!({ "name": rule.id, "output_format": "text", "visibility": "visible" });
    if rule.verdict != Verdict::Unsure {
        let has_passed = rule.verdict == Verdict::Pass && !rule.is_missing_bonus();
        test["status"] = json!(if has_passed { "passed" } else { "failed" });
        test["score"] = json!(to_hundredths(rule.awarded()));
        test["max_score"] = json!(to_hundredths(rule.points));
    } else if rule.points > 0.0 {
        lines.insert(
            0,
            format!(
                "Unsure: a person must decide these points ({}).",
                points_text(rule.points)
            ),
        );
    }
    let title = Some(&rule.title).filter(|it| **it != rule.id);
    test["output"] = json!(escape_controls(&title.into_iter().chain(&lines).join("\n")));
    test
}

fn encode(score: f64, output: &str, tests: &[Value]) -> Vec<u8> {
    let results = json!({ "score": score, "output": escape_controls(output.trim()), "output_format": "text", "tests": tests });
    format!("{results:#}\n").into_bytes()
}

pub(crate) fn gradescope_results(marks: &Marks) -> Result<Vec<u8>> {
    if marks.rules.is_empty() {
        refuse!(
            "there are no results, because nothing was marked. {}",
            marks.note
        );
    }
    let caveat = marks
        .why_not_final()
        .map(|reason| format!("This is not a final grade, because {reason}. "));
    let output = format!(
        "{}{}. {}",
        caveat.unwrap_or_default(),
        marks.score_in_words(),
        marks.note
    );
    let tests = marks.rules.iter().map(|rule| test_of(rule, marks));
    Ok(encode(marks.score(), &output, &tests.collect_vec()))
}

/// Tells a student why their files could not be marked, so that they can hand in others.
pub(crate) fn results_without_program(error: &Error) -> Vec<u8> {
    encode(0.0, &format!("Not marked: {error}."), &[])
}
