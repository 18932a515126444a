//! `steplab check`: one verdict for each input, and an exit code for them all.

use std::io::IsTerminal;
use std::path::Path;

use rayon::prelude::*;
use serde_json::json;

use super::BAD_INPUT;
use super::arguments::Subject;
use super::terminal::{Output, warn};
use crate::export::table::mark_sheet;
use crate::labs::cannon::check::FlightChecker;
use crate::labs::checker::Checker;
use crate::labs::exp::check::SumChecker;
use crate::labs::shuffle::check::OrderChecker;
use crate::labs::verdict::Verdict;
use crate::sim::{Context, Named, Result};
use crate::workbench::background::Progress;
use crate::workbench::checks::{Report, check_file, check_stream};

const FAULT: u8 = 1;
const UNSURE: u8 = 3;

fn check_input(checker: &dyn Checker, path: &Path) -> Report {
    if path != Path::new("-") {
        return check_file(checker, path, &Progress::default());
    }
    if std::io::stdin().is_terminal() {
        warn("Paste the program's output, then press Ctrl+D.");
    }
    check_stream(
        checker,
        "standard input",
        std::io::stdin(),
        &Progress::default(),
    )
}

fn check_inputs(checker: &dyn Checker, files: &[std::path::PathBuf]) -> Vec<Report> {
    if files.is_empty() {
        vec![check_input(checker, Path::new("-"))]
    } else {
        files
            .par_iter()
            .map(|file| check_input(checker, file))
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
        Subject::Shuffle { files } => check_inputs(&OrderChecker::default(), &files),
        Subject::Cannon { angle, files } => check_inputs(&FlightChecker::new(angle), &files),
        Subject::Exp { series, value } => {
            vec![check_stream(
                &SumChecker::new(series.x, series.n),
                "VALUE",
                value.as_bytes(),
                &Progress::default(),
            )]
        }
    };
    if let ([only], false) = (&reports[..], as_csv) {
        only.outcome.clone().at(|| &only.name)?;
    }
    if as_csv {
        output.write(String::from_utf8_lossy(&mark_sheet(&reports)?));
    }
    for report in &reports {
        let (verdict, causes, explanation) = (
            report.verdict().name(),
            report.causes(),
            report.explanation(),
        );
        if as_json {
            let skipped = report
                .outcome
                .as_ref()
                .map_or(0, |judgement| judgement.finding.skipped.count);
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
    let is_there = |verdict| reports.iter().any(|report| report.verdict() == verdict);
    Ok(if is_there(Verdict::Error) {
        BAD_INPUT
    } else if is_there(Verdict::Fault) {
        FAULT
    } else if is_there(Verdict::Unsure) {
        UNSURE
    } else {
        0
    })
}
