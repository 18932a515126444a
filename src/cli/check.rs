//! `steplab check`: one verdict for each input, and an exit code for them all.

use std::io::IsTerminal;
use std::path::Path;

use rayon::prelude::*;
use serde_json::json;

use super::BAD_INPUT;
use super::arguments::Subject;
use super::terminal::{Output, warn};
use crate::export::table::mark_sheet;
use crate::labs::verdict::Verdict;
use crate::sim::{Context, Result};
use crate::workbench::background::Progress;
use crate::workbench::checks::{Report, Task};

const FAULT: u8 = 1;
const UNSURE: u8 = 3;

fn check_input(task: Task, path: &Path) -> Report {
    if path != Path::new("-") {
        return task.check_file(path, &Progress::default());
    }
    if std::io::stdin().is_terminal() {
        warn("Paste the program's output, then press Ctrl+D.");
    }
    task.check_stream("standard input", std::io::stdin(), &Progress::default())
}

fn check_inputs(task: Task, files: &[std::path::PathBuf]) -> Vec<Report> {
    if files.is_empty() {
        vec![check_input(task, Path::new("-"))]
    } else {
        files
            .par_iter()
            .map(|file| check_input(task, file))
            .collect()
    }
}

pub(crate) fn judge(
    subject: Subject,
    as_json: bool,
    as_csv: bool,
    output: &mut Output,
) -> Result<u8> {
    let reports = match subject {
        Subject::Shuffle { files } => check_inputs(Task::Shuffle, &files),
        Subject::Cannon { angle, files } => check_inputs(Task::Cannon { degrees: angle }, &files),
        Subject::Exp { series, value } => {
            vec![
                Task::Exp {
                    x: series.x,
                    n: series.n,
                }
                .check_stream("VALUE", value.as_bytes(), &Progress::default()),
            ]
        }
    };
    if let ([only], false) = (&reports[..], as_csv) {
        only.outcome.as_ref().at(|| &only.name)?;
    }
    if as_csv {
        output.write(String::from_utf8_lossy(&mark_sheet(&reports)?));
    }
    for report in &reports {
        let (verdict, causes, explanation) =
            (report.verdict(), report.causes(), report.explanation());
        if as_json {
            let skipped = report
                .outcome
                .as_ref()
                .map_or(0, |(finding, _)| finding.skipped.count);
            output.line(json!({ "file": report.name, "verdict": verdict, "causes": causes, "explanation": explanation, "skipped": skipped }));
        } else if !as_csv {
            let name = if reports.len() > 1 {
                format!("{}: ", report.name)
            } else {
                String::new()
            };
            let causes = if causes.is_empty() {
                String::new()
            } else {
                format!(" ({})", causes.join(", "))
            };
            output.line(format_args!("{name}{verdict}{causes}: {explanation}"));
        }
    }
    let codes = reports.iter().map(|report| {
        match report.outcome.as_ref().map(|(finding, _)| finding.verdict) {
            Err(_) => BAD_INPUT,
            Ok(Verdict::Fault) => FAULT,
            Ok(Verdict::Unsure) => UNSURE,
            Ok(Verdict::Pass) => 0,
        }
    });
    Ok([BAD_INPUT, FAULT, UNSURE]
        .into_iter()
        .find(|&worst| codes.clone().any(|code| code == worst))
        .unwrap_or(0))
}
