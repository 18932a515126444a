//! Feeds files and pasted text to the labs' checkers.

use std::io::Read;
use std::path::Path;

use super::background::Progress;
use super::files;
use crate::labs::shuffle::trials::Tally;
use crate::labs::verdict::Finding;
use crate::labs::{cannon, exp, shuffle};
use crate::sim::{Result, refuse};

const MAX_BYTES: usize = 256 << 20;

/// What the program was meant to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Task {
    Exp { x: f64, n: usize },
    Shuffle,
    Cannon { degrees: f64 },
}

/// The evidence, to draw.
#[derive(Clone, Debug)]
pub(crate) enum Picture {
    Sum { x: f64, n: usize, printed: f64 },
    Positions(Option<Tally>),
    Flights(cannon::check::Overlay),
}

#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub name: String,
    pub outcome: Result<(Finding, Picture)>,
}

impl Report {
    /// `pass`, `fault`, `unsure`, or `error` for input that could not be read.
    pub(crate) fn verdict(&self) -> &'static str {
        self.outcome
            .as_ref()
            .map_or("error", |(finding, _)| finding.verdict.name())
    }

    pub(crate) fn causes(&self) -> Vec<&'static str> {
        self.outcome
            .as_ref()
            .map(|(finding, _)| finding.cause_names())
            .unwrap_or_default()
    }

    pub(crate) fn explanation(&self) -> String {
        self.outcome
            .as_ref()
            .map_or_else(ToString::to_string, |(finding, _)| finding.explanation())
    }
}

impl Task {
    pub(crate) fn check_file(self, path: &Path, progress: &Progress) -> Report {
        let outcome = files::open(path, MAX_BYTES).and_then(|(file, length)| {
            progress.expect(length);
            self.judge(file, progress)
        });
        Report {
            name: path.display().to_string(),
            outcome,
        }
    }

    pub(crate) fn check_stream(self, name: &str, stream: impl Read, progress: &Progress) -> Report {
        Report {
            name: name.to_owned(),
            outcome: self.judge(stream, progress),
        }
    }

    fn judge(self, stream: impl Read, progress: &Progress) -> Result<(Finding, Picture)> {
        match self {
            Self::Shuffle => {
                let mut checker = shuffle::check::Checker::default();
                files::for_each_line(stream, MAX_BYTES, progress, |number, line| {
                    checker.feed(number, line)
                })?;
                checker
                    .finish()
                    .map(|(finding, tally)| (finding, Picture::Positions(tally)))
            }
            Self::Cannon { degrees } => {
                let mut checker = cannon::check::Checker::new(degrees);
                files::for_each_line(stream, MAX_BYTES, progress, |number, line| {
                    checker.feed(number, line)
                })?;
                checker
                    .finish()
                    .map(|(finding, overlay)| (finding, Picture::Flights(overlay)))
            }
            Self::Exp { x, n } => {
                let mut printed = None;
                files::for_each_line(stream, MAX_BYTES, progress, |number, line| {
                    if !line.trim().is_empty() && printed.replace(line.to_owned()).is_some() {
                        refuse!(
                            "line {number} is one too many: give only the sum that the program printed"
                        );
                    }
                    Ok(())
                })?;
                let printed = exp::check::Printed::parse(&printed.unwrap_or_default())?;
                Ok((
                    exp::check::check(x, n, printed),
                    Picture::Sum {
                        x,
                        n,
                        printed: printed.value,
                    },
                ))
            }
        }
    }
}
