//! Feeds files and pasted text to the labs' checkers.

use std::io::Read;

use super::checker::{Checker, Judgement};
use super::source_code::SourceWatch;
use crate::grading::verdict::Verdict;
use crate::platform::{File, Progress, for_each_line};
use crate::sim::{Result, ScriptKind, UserScript};

const MAX_BYTES: usize = 256 << 20;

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

    /// Empty if the output could not be read.
    pub(crate) fn reading(&self) -> &str {
        match &self.outcome {
            Ok(judgement) => &judgement.finding.reading,
            Err(_) => "",
        }
    }

    /// The run to step through, if the output was one run printed step by step.
    pub(crate) fn trace(&self) -> Option<UserScript> {
        Some(UserScript {
            name: "checked".to_owned(),
            kind: ScriptKind::Trace,
            text: self.outcome.as_ref().ok()?.trace.clone()?,
        })
    }

    pub(crate) fn explanation(&self) -> String {
        match &self.outcome {
            Ok(judgement) => judgement.finding.explanation(),
            Err(error) => error.to_string(),
        }
    }
}

pub(crate) async fn check_file(checker: &dyn Checker, file: &File, progress: &Progress) -> Report {
    let name = file.to_string();
    match file.open(MAX_BYTES) {
        Ok((stream, length)) => {
            progress.expect(length);
            check_stream(checker, &name, stream, progress).await
        }
        Err(error) => Report {
            name,
            outcome: Err(error),
        },
    }
}

pub(crate) async fn check_stream(
    checker: &dyn Checker,
    name: &str,
    stream: impl Read,
    progress: &Progress,
) -> Report {
    let mut checker = checker.clone_checker();
    let mut watch = SourceWatch::default();
    let take_line = |number, line: &str| {
        watch.read_line(number, line);
        checker.read_line(number, line)
    };
    let read = for_each_line(stream, MAX_BYTES, progress, take_line).await;
    Report {
        name: name.to_owned(),
        outcome: watch
            .refuse_source_code()
            .and(read)
            .and_then(|()| checker.finish()),
    }
}
