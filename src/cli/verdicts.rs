//! Prints the results of `check` and `mark` as text, JSON or CSV.

use itertools::Itertools;
use serde_json::{Value, json};

use super::terminal::{Exit, Output};
use crate::grading::comment::{Comment, Place};
use crate::grading::marks::{Marks, RuleMark, as_one_line, to_hundredths};
use crate::grading::sheets::sheet_of_marks;
use crate::grading::verdict::Verdict;
use crate::sim::{Named, Result};
use crate::trace::Cause;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Json,
    Csv,
}

impl Format {
    pub(super) fn from_flags(json: bool, csv: bool) -> Self {
        match (json, csv) {
            (true, _) => Self::Json,
            (_, true) => Self::Csv,
            _ => Self::Text,
        }
    }
}

/// Returns the exit code for the worst verdict. With `is_list`, the text has one line per row.
pub(super) fn print(
    rows: &[Marks],
    is_list: bool,
    format: Format,
    output: &mut Output,
) -> Result<Exit> {
    match format {
        Format::Csv => output.write(String::from_utf8_lossy(&sheet_of_marks(rows.iter())?)),
        Format::Json => rows.iter().for_each(|marks| output.line(json_of(marks))),
        Format::Text => rows
            .iter()
            .for_each(|it| output.write(text_of(it, is_list))),
    }
    Ok(match Verdict::worst_of(&rows.iter().map(Marks::verdict)) {
        Verdict::Pass => Exit::Done,
        Verdict::Fault => Exit::Fault,
        Verdict::Unsure => Exit::Unsure,
        Verdict::Error => Exit::BadInput,
    })
}

fn text_of(marks: &Marks, is_list: bool) -> String {
    if !marks.is_output_only() {
        return if is_list {
            marks.summary() + "\n"
        } else {
            marks.feedback()
        };
    }
    let name = is_list.then(|| format!("{}: ", marks.student));
    let causes = marks.causes().join(", ");
    let causes = (!causes.is_empty()).then(|| format!(" ({causes})"));
    let (name, causes) = (name.unwrap_or_default(), causes.unwrap_or_default());
    format!(
        "{name}{}{causes}: {}\n",
        marks.verdict().name(),
        marks.explanation()
    )
}

/// The lines that follow one program's checklist. Rules with the same cause share them.
pub(super) fn lines_of_causes(marks: &Marks, shows_edit: bool) -> Vec<String> {
    let mut lines = Vec::new();
    let causes = marks.rules.iter().filter_map(RuleMark::visible_cause);
    for cause in causes.unique_by(|it| (&it.file, it.line, &it.explanation)) {
        let rules = marks
            .rules
            .iter()
            .filter(|it| it.visible_cause() == Some(cause));
        let text = cause.in_words(marks.sources.as_deref());
        lines.extend([
            String::new(),
            format!("{}: {text}", rules.map(|it| &it.id).join(", ")),
        ]);
        let file = marks
            .sources
            .as_ref()
            .and_then(|it| it.file_named(&cause.file));
        match &cause.edit {
            Some(edit) if shows_edit => {
                lines.extend(edit.before.lines().map(|it| format!("  - {it}")));
                lines.extend(
                    edit.after
                        .lines()
                        .filter(|it| !it.trim().is_empty())
                        .map(|it| format!("  + {it}")),
                );
            }
            edit => {
                lines.extend(
                    file.and_then(|it| it.line(cause.line))
                        .map(|it| format!("    {}", it.trim())),
                );
                lines.extend(
                    edit.iter()
                        .map(|_| "Add --show-edit to see a change that mends it.".to_owned()),
                );
            }
        }
    }
    lines.iter().map(|it| as_one_line(it)).collect()
}

fn json_of_cause(cause: &Cause) -> Value {
    json!({
        "file": cause.file,
        "line": cause.line,
        "explanation": cause.explanation,
        "proven": cause.proven,
        "edit": cause.edit.as_ref().map(|it| json!({ "before": it.before, "after": it.after })),
    })
}

fn json_of_comment(comment: &Comment) -> Value {
    match &comment.place {
        Place::Whole => json!({ "text": comment.text }),
        Place::Rule(id) => json!({ "text": comment.text, "rule": id }),
        Place::Line { file, line, .. } => {
            json!({ "text": comment.text, "file": file, "line": line })
        }
    }
}

fn json_of(marks: &Marks) -> Value {
    if marks.is_output_only() {
        let finding = marks.judgement().map(|judgement| &judgement.finding);
        return json!({
            "file": marks.student,
            "verdict": marks.verdict(),
            "causes": marks.causes(),
            "explanation": marks.explanation(),
            "reading": finding.map_or("", |finding| &finding.reading),
            "skipped": finding.map_or(0, |finding| finding.skipped.count),
        });
    }
    let rule = |rule: &RuleMark| {
        let mut json = json!({
            "id": rule.id,
            "verdict": rule.verdict,
            "explanation": rule.explanation,
            "points": to_hundredths(rule.points),
            "earned": rule.earned,
            "awarded": to_hundredths(rule.awarded()),
        });
        if rule.verdict == Verdict::Fault {
            json["cause"] = json!(rule.cause.as_ref().map(json_of_cause));
        }
        if let Some(ruling) = rule.ruling {
            json["decision"] = json!({ "found": ruling.found, "changed": ruling.is_outdated });
        }
        if let Some(case) = &rule.case {
            json["example"] =
                json!({ "input": case.input, "expected": case.expected, "got": case.got });
            if !case.arguments.is_empty() {
                json["example"]["args"] = json!(case.arguments);
            }
        }
        json
    };
    json!({
        "student": marks.student,
        "verdict": marks.verdict(),
        "score": marks.score(),
        "out_of": marks.out_of,
        "undecided": marks.undecided(),
        "causes": marks.causes(),
        "note": marks.flagged_note(),
        "final": marks.why_not_final().is_none(),
        "changed": marks.has_outdated_decision,
        "comments": marks.comments.iter().map(json_of_comment).collect::<Vec<_>>(),
        "system": marks.submission.system,
        "id": marks.submission.id,
        "other_ids": marks.submission.other_ids,
        "late": marks.submission.is_late,
        "time": marks.submission.time,
        "files": marks.submission.files,
        "rules": marks.rules.iter().map(rule).collect::<Vec<_>>(),
    })
}
