//! Judges the sum that someone's program printed.

mod causes;
pub(super) mod judge;
pub(super) mod printed;

use self::judge::judge_sum;
use self::printed::Printed;
use crate::labs::checker::{Checker, Judgement};
use crate::sim::{Result, refuse};

/// Takes the one line on which a program printed its sum for x and n.
#[derive(Clone, Debug)]
pub(crate) struct SumChecker {
    x: f64,
    n: usize,
    line: Option<String>,
}

/// What a program was asked, and what it answered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PrintedSum {
    pub x: f64,
    pub n: usize,
    pub sum: f64,
}

impl SumChecker {
    pub(crate) fn new(x: f64, n: usize) -> Self {
        Self { x, n, line: None }
    }
}

impl Checker for SumChecker {
    fn clone_checker(&self) -> Box<dyn Checker> {
        Box::new(self.clone())
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result {
        if line.trim().is_empty() {
            return Ok(());
        }
        if self.line.is_some() {
            refuse!("line {number} is one too many: give only the sum that the program printed");
        }
        self.line = Some(line.to_owned());
        Ok(())
    }

    /// The picture is a [`PrintedSum`].
    fn finish(self: Box<Self>) -> Result<Judgement> {
        let Self { x, n, line } = *self;
        let printed = Printed::parse(&line.unwrap_or_default())?;
        let picture = PrintedSum {
            x,
            n,
            sum: printed.value,
        };
        let mut finding = judge_sum(x, n, printed);
        finding.reading = format!("the sum {}", crate::sim::number::exact(printed.value));
        Ok(Judgement::new(finding, Some(picture)))
    }
}
