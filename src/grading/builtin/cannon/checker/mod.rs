//! Judges a program from the flights that it printed.
//!
//! `table`, `columns` and `shot` find the flights. `suspects` tries the model in `program` on each,
//! with up to two `slips`, and `fit` finds its aim and start. `judge` and `fault` give the verdict.

mod account;
mod causes;
mod columns;
mod fault;
mod fit;
mod judge;
mod mutations;
mod outcome;
mod program;
mod shot;
mod suspects;
mod table;
#[cfg(test)]
mod tests;
mod units;

use self::columns::Columns;
use self::judge::{judge_shots, sound_shots};
pub(crate) use self::outcome::Overlay;
use self::shot::{MIN_POINTS, Shot};
use self::table::{Table, Tables};
use crate::grading::output::checker::{Checker, Judgement};
use crate::grading::verdict::{Finding, Verdict};
use crate::sim::{Result, refuse};

#[derive(Clone, Debug)]
pub(crate) struct FlightChecker {
    /// The angle at which the program was to fire, if that is known.
    degrees: Option<f64>,
    tables: Tables,
}

impl FlightChecker {
    pub(crate) fn new(degrees: Option<f64>) -> Self {
        let tables = Tables::default();
        Self { degrees, tables }
    }

    /// Columns whose first shot is sound, or else the likeliest that have x just before y.
    fn choose_columns(&self) -> Result<Columns<'_>> {
        let mut all = Columns::all_in(&self.tables)?;
        let starts_soundly = |columns: &Columns<'_>| {
            let shots = columns.shots();
            shots[0].points.len() >= MIN_POINTS && sound_shots(&shots[..1], None).is_ok()
        };
        let is_plain = |columns: &Columns<'_>| !columns.is_guess || columns.is_in_order();
        let chosen = all.iter().position(starts_soundly);
        let chosen = chosen.or_else(|| all.iter().position(is_plain));
        Ok(all.swap_remove(chosen.unwrap_or(0)))
    }

    /// A line within a shot that starts like a point but is none leaves a gap, which is no fault.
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
                    "line {line} is broken: `{text}` is not an x and a y. Mend or delete that line"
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

    fn read_line(&mut self, number: usize, line: &str) -> Result {
        self.tables.read_line(number, line);
        Ok(())
    }

    /// The picture is an [`Overlay`].
    fn finish(self: Box<Self>) -> Result<Judgement> {
        let columns = self.choose_columns()?;
        let shots = columns.shots();
        let Some(outcome) = judge_shots(&shots, self.degrees) else {
            refuse!("no line holds a point");
        };
        let mut finding = outcome.finding;
        if finding.verdict != Verdict::Pass {
            self.refuse_broken_line(columns.table, &shots)?;
        }
        if columns.is_guess {
            doubt_the_guess(&mut finding, &columns, &shots)?;
        }

        finding.reading = columns.reading(&shots, outcome.units, self.tables.unread_lines);
        finding.skipped = self.tables.skipped.clone();
        for other in self.other_tables(columns.table) {
            for row in &other.rows {
                finding.skipped.add(row.line);
            }
        }
        Ok(Judgement::new(finding, Some(outcome.overlay)))
    }
}

/// In columns that were only guessed, a fault must be a known one to count.
fn doubt_the_guess(finding: &mut Finding, columns: &Columns<'_>, shots: &[Shot]) -> Result {
    let advice = "print only those, or name the columns in a first line such as `t x y`";
    let is_unexplained = finding.verdict != Verdict::Pass && finding.causes.is_empty();
    if is_unexplained && shots.iter().all(|shot| shot.points.len() < MIN_POINTS) {
        let line = columns.table.rows[0].line;
        refuse!("line {line} has more than two numbers, so x and y cannot be told: {advice}");
    }
    if is_unexplained && finding.verdict == Verdict::Fault {
        finding.verdict = Verdict::Unsure;
        let doubt = format!("Which numbers are x and y is a guess: {advice}. ");
        finding.evidence.insert_str(0, &doubt);
    }
    Ok(())
}
