//! `steplab check`: one verdict for each input, and an exit code for them all.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::arguments::Subject;
use super::terminal::{Exit, Output, warn};
use crate::export::table::mark_sheet;
use crate::labs::cannon::check::FlightChecker;
use crate::labs::checker::Checker;
use crate::labs::exp::check::SumChecker;
use crate::labs::shuffle::check::OrderChecker;
use crate::labs::verdict::Verdict;
use crate::platform::{File, Progress, map_in_parallel, run_now};
use crate::sim::{Context, Named, Result};
use crate::workbench::checks::{Report, check_file, check_stream};

/// How the verdicts are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Words,
    Json,
    MarkSheet,
}

pub(crate) fn judge(subject: Subject, layout: Layout, output: &mut Output) -> Result<Exit> {
    let reports = match subject {
        Subject::Shuffle { files } => check_inputs(&OrderChecker::default(), files)?,
        Subject::Cannon { angle, files } => check_inputs(&FlightChecker::new(angle), files)?,
        Subject::Exp { series, value } => {
            let checker = SumChecker::new(series.x, series.n);
            vec![run_now(check_stream(
                &checker,
                "VALUE",
                value.as_bytes(),
                &Progress::default(),
            ))]
        }
    };
    // With nothing else to report, input that cannot be read is an ordinary error.
    if let [only] = &reports[..]
        && layout != Layout::MarkSheet
    {
        only.outcome.clone().at(|| &only.name)?;
    }
    match layout {
        Layout::MarkSheet => output.write(String::from_utf8_lossy(&mark_sheet(&reports)?)),
        Layout::Json => {
            for report in &reports {
                output.line(json_of(report));
            }
        }
        Layout::Words => {
            for report in &reports {
                if reports.len() > 1 {
                    output.write(format_args!("{}: ", report.name));
                }
                output.line(words_of(report));
            }
        }
    }
    Ok(worst_exit(&reports))
}

fn check_inputs(checker: &dyn Checker, mut paths: Vec<PathBuf>) -> Result<Vec<Report>> {
    if paths.is_empty() {
        paths.push("-".into());
    }
    map_in_parallel(paths, |path| Ok(run_now(check_input(checker, &path))))
}

/// The name `-` stands for standard input.
async fn check_input(checker: &dyn Checker, path: &Path) -> Report {
    if path != Path::new("-") {
        return check_file(checker, &File::new(path), &Progress::default()).await;
    }
    if io::stdin().is_terminal() {
        warn("Paste the program's output, then press Ctrl+D.");
    }
    check_stream(checker, "standard input", io::stdin(), &Progress::default()).await
}

fn json_of(report: &Report) -> serde_json::Value {
    let skipped = report
        .outcome
        .as_ref()
        .map_or(0, |judgement| judgement.finding.skipped.count);
    json!({
        "file": report.name,
        "verdict": report.verdict().name(),
        "causes": report.causes(),
        "explanation": report.explanation(),
        "reading": report.reading(),
        "skipped": skipped,
    })
}

fn words_of(report: &Report) -> String {
    let verdict = report.verdict().name();
    let causes = report.causes().join(", ");
    if causes.is_empty() {
        format!("{verdict}: {}", report.explanation())
    } else {
        format!("{verdict} ({causes}): {}", report.explanation())
    }
}

fn worst_exit(reports: &[Report]) -> Exit {
    let any_is = |verdict| reports.iter().any(|report| report.verdict() == verdict);
    if any_is(Verdict::Error) {
        Exit::BadInput
    } else if any_is(Verdict::Fault) {
        Exit::Fault
    } else if any_is(Verdict::Unsure) {
        Exit::Unsure
    } else {
        Exit::Done
    }
}
