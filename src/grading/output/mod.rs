//! Judges a program by its output alone, which the user pastes or gives as a file.

pub(crate) mod checker;
mod source_code;
pub(crate) mod tokens;

use std::io::Read;

use self::checker::Checker;
use self::source_code::SourceCodeDetector;
use super::marks::{Evidence, Marks, RuleMark};
use crate::grading::verdict::Judgement;
use crate::platform::{File, Progress, for_each_line};
use crate::sim::Result;

const MAX_BYTES: usize = 256 << 20;

pub(crate) async fn check_file(checker: &dyn Checker, file: &File, progress: &Progress) -> Marks {
    match file.open(MAX_BYTES) {
        Ok((stream, length)) => {
            progress.expect(length);
            check_stream(checker, &file.to_string(), stream, progress).await
        }
        Err(error) => mark_output(&file.to_string(), Err(error)),
    }
}

pub(crate) async fn check_stream(
    checker: &dyn Checker,
    name: &str,
    stream: impl Read,
    progress: &Progress,
) -> Marks {
    let mut checker = checker.clone_checker();
    let mut detector = SourceCodeDetector::default();
    let on_line = |number, line: &str| {
        detector.read_line(number, line);
        checker.read_line(number, line)
    };
    let read = for_each_line(stream, MAX_BYTES, progress, on_line).await;
    mark_output(
        name,
        detector
            .refuse_source_code()
            .and(read)
            .and_then(|()| checker.finish()),
    )
}

/// Treats the output as a submission whose checklist has one rule, worth no points.
fn mark_output(name: &str, judgement: Result<Judgement>) -> Marks {
    let rule = judgement
        .as_ref()
        .ok()
        .map(|Judgement { finding, .. }| RuleMark {
            title: "What it prints".to_owned(),
            causes: finding.causes.iter().map(|it| it.name.to_owned()).collect(),
            ..RuleMark::new("output", finding.verdict, finding.explanation())
        });
    Marks {
        student: name.to_owned(),
        rules: rule.into_iter().collect(),
        note: judgement
            .as_ref()
            .err()
            .map(ToString::to_string)
            .unwrap_or_default(),
        evidence: Evidence::Output(judgement.ok()),
        ..Marks::default()
    }
}
