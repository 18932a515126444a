//! Checks the flights that a student's program printed.
//!
//! `table`, `columns` and `shot` find the flights. `diagnosis` tries the model in `program` with up
//! to two `mutations`, and `fit` finds the aim and start. `judge` and `fault` give the verdict.

pub(super) mod causes;
mod columns;
mod diagnosis;
mod fault;
mod fit;
mod hypothesis;
mod judge;
mod mutations;
mod program;
mod shot;
mod table;
#[cfg(test)]
mod tests;
mod units;

use self::columns::Columns;
use self::judge::{correct_shots, judge_shots};
use self::shot::{MIN_POINTS, Shot};
use self::table::{Table, Tables};
use self::units::Units;
use crate::grading::output::checker::Checker;
use crate::grading::verdict::Judgement;
use crate::grading::verdict::{Finding, Verdict};
use crate::labs::cannon::Vector;
use crate::sim::{Result, refuse};

struct FlightResult {
    finding: Finding,
    units: Units,
    overlay: Overlay,
}

/// The printed flight and the closest correct flight, in metres.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Overlay {
    pub printed: Vec<Vector>,
    pub expected: Vec<Vector>,
    pub first_stray: Option<Vector>,
}

#[derive(Clone, Debug)]
pub(crate) struct FlightChecker {
    /// The angle at which the program was meant to fire, if known.
    degrees: Option<f64>,
    tables: Tables,
}

impl FlightChecker {
    pub(crate) fn new(degrees: Option<f64>) -> Self {
        let tables = Tables::default();
        Self { degrees, tables }
    }

    /// Prefers columns whose first shot is correct, then the likeliest with x directly before y.
    fn choose_columns(&self) -> Result<Columns<'_>> {
        let mut all = Columns::find_all(&self.tables)?;
        let starts_correctly = |columns: &Columns<'_>| {
            let shots = columns.shots();
            shots[0].points.len() >= MIN_POINTS && correct_shots(&shots[..1], None).is_ok()
        };
        let is_plain = |columns: &Columns<'_>| !columns.is_guess || columns.is_in_order();
        let chosen = all.iter().position(starts_correctly);
        let chosen = chosen.or_else(|| all.iter().position(is_plain));
        Ok(all.swap_remove(chosen.unwrap_or(0)))
    }

    /// A malformed line inside a shot leaves a gap, which must not be reported as a fault.
    fn refuse_broken_line(&self, data: &Table, shots: &[Shot]) -> Result {
        let is_within = |shot: &Shot, line| {
            (shot.points[0].line..shot.points[shot.points.len() - 1].line).contains(&line)
        };
        for other in self.other_tables(data) {
            let line = other.rows[0].line;
            let is_stray = other.rows.len() == 1 || 4 * other.rows.len() < data.rows.len();
            if other.first_word == data.first_word
                && is_stray
                && shots.iter().any(|shot| is_within(shot, line))
            {
                let text = &other.excerpt;
                refuse!(
                    "line {line} is broken: `{text}` is not an x and a y. Fix or delete that line"
                );
            }
        }
        Ok(())
    }

    fn other_tables(&self, data: &Table) -> impl Iterator<Item = &Table> {
        let tables = self.tables.all.iter();
        tables.filter(move |table| !std::ptr::eq(*table, data))
    }
}

impl Checker for FlightChecker {
    fn clone_checker(&self) -> Box<dyn Checker> {
        Box::new(self.clone())
    }

    fn settings(&self) -> String {
        (self.degrees).map_or_else(String::new, |degrees| format!("{degrees}°"))
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result {
        self.tables.read_line(number, line);
        Ok(())
    }

    /// The picture is an [`Overlay`].
    fn finish(self: Box<Self>) -> Result<Judgement> {
        let columns = self.choose_columns()?;
        let shots = columns.shots();
        let Some(result) = judge_shots(&shots, self.degrees) else {
            refuse!("no line holds a point");
        };
        let mut finding = result.finding;
        if finding.verdict != Verdict::Pass {
            self.refuse_broken_line(columns.table, &shots)?;
        }
        if columns.is_guess {
            doubt_the_guess(&mut finding, &columns, &shots)?;
        }

        finding.reading = columns.reading(&shots, result.units, self.tables.unread_lines);
        finding.skipped = self.tables.skipped.clone();
        for other in self.other_tables(columns.table) {
            for row in &other.rows {
                finding.skipped.add(row.line);
            }
        }
        Ok(Judgement::new(finding, Some(result.overlay)))
    }
}

/// If the columns were guessed, only a fault with a known cause counts.
fn doubt_the_guess(finding: &mut Finding, columns: &Columns<'_>, shots: &[Shot]) -> Result {
    let advice = "print only x and y, or name the columns in a first line such as `t x y`";
    let is_unexplained = finding.verdict != Verdict::Pass && finding.causes.is_empty();
    if is_unexplained && shots.iter().all(|shot| shot.points.len() < MIN_POINTS) {
        let line = columns.table.rows[0].line;
        refuse!(
            "line {line} has more than two numbers, so it is unclear which are x and y: {advice}"
        );
    }
    if is_unexplained && finding.verdict == Verdict::Fault {
        finding.verdict = Verdict::Unsure;
        let doubt = format!("The checker had to guess which numbers are x and y: {advice}. ");
        finding.evidence.insert_str(0, &doubt);
    }
    Ok(())
}
