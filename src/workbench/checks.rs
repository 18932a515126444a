//! Feeds files and pasted text to the labs' checkers.

use std::io::Read;
use std::path::Path;

use super::background::Progress;
use super::files;
use crate::labs::checker::{Checker, Judgement};
use crate::labs::verdict::Verdict;
use crate::sim::Result;

const MAX_BYTES: usize = 256 << 20;

/// A checker that has read nothing yet.
pub(crate) type Task = std::sync::Arc<dyn Checker>;

/// What came of checking one program's output.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub name: String,
    pub outcome: Result<Judgement>,
}

impl Report {
    pub(crate) fn verdict(&self) -> Verdict {
        match &self.outcome {
            Ok(judgement) => judgement.finding.verdict,
            Err(_) => Verdict::Error,
        }
    }

    pub(crate) fn causes(&self) -> Vec<&'static str> {
        match &self.outcome {
            Ok(judgement) => judgement.finding.cause_names(),
            Err(_) => Vec::new(),
        }
    }

    pub(crate) fn explanation(&self) -> String {
        match &self.outcome {
            Ok(judgement) => judgement.finding.explanation(),
            Err(error) => error.to_string(),
        }
    }
}

pub(crate) fn check_file(checker: &dyn Checker, path: &Path, progress: &Progress) -> Report {
    let outcome = files::open(path, MAX_BYTES).and_then(|(file, length)| {
        progress.expect(length);
        judge(checker, file, progress)
    });
    Report {
        name: path.display().to_string(),
        outcome,
    }
}

pub(crate) fn check_stream(
    checker: &dyn Checker,
    name: &str,
    stream: impl Read,
    progress: &Progress,
) -> Report {
    Report {
        name: name.to_owned(),
        outcome: judge(checker, stream, progress),
    }
}

fn judge(checker: &dyn Checker, stream: impl Read, progress: &Progress) -> Result<Judgement> {
    let mut checker = checker.clone_checker();
    files::for_each_line(stream, MAX_BYTES, progress, |number, line| {
        checker.read_line(number, line)
    })?;
    checker.finish()
}
