//! The pairs of columns that may be the ball's x and y.

use super::shot::{Point, Shot};
use super::table::{Table, Tables};
use super::units::Units;
use crate::sim::number::{counted, grouped};
use crate::sim::{Result, refuse};

const X_NAMES: [&str; 6] = ["x", "posx", "xpos", "ballx", "distance", "range"];
const Y_NAMES: [&str; 6] = ["y", "posy", "ypos", "bally", "height", "altitude"];
const TIME_NAMES: [&str; 6] = ["t", "time", "tick", "step", "frame", "elapsed"];
/// Every pair has to be judged, so this limits the work.
const MAX_GUESSES: usize = 8;

pub(super) struct Columns<'a> {
    pub table: &'a Table,
    x: usize,
    y: usize,
    /// Whether the columns were picked from several numbers, with no names to identify them.
    pub is_guess: bool,
}

impl<'a> Columns<'a> {
    /// All possible pairs of columns, the likeliest first. Fails if there are none.
    pub(super) fn find_all(tables: &'a Tables) -> Result<Vec<Self>> {
        let most_rows = tables.all.iter().map(|table| table.rows.len()).max();
        let is_large = |table: &&Table| 2 * table.rows.len() >= most_rows.unwrap_or(0);
        let mut large: Vec<_> = tables.all.iter().filter(is_large).collect();
        large.sort_by_key(|table| std::cmp::Reverse(table.rows.len()));

        let mut pairs = Vec::new();
        for &table in &large {
            refuse_empty_column(table)?;
            pairs.extend(Self::of(table));
        }
        // Prefer named columns, then a start near the cannon, then x directly before y.
        pairs.sort_by_key(|pair| {
            (
                pair.is_guess,
                pair.metres_from_cannon(),
                !pair.is_in_order(),
            )
        });
        pairs.truncate(MAX_GUESSES);
        if pairs.is_empty() {
            if let Some(table) = large.first().filter(|table| table.rows.len() > 1) {
                refuse!(
                    "line {} and others have only one coordinate, so there is no y: print x and y \
                     on each line, such as `5.87 5.5`",
                    table.rows[0].line
                );
            }
            refuse!("no line holds a point: print x and y on each line, such as `5.87 5.5`");
        }
        Ok(pairs)
    }

    fn of(table: &'a Table) -> Vec<Self> {
        let pair = |x, y, is_guess| Self {
            table,
            x,
            y,
            is_guess,
        };
        let named = |known| table.names.iter().position(|name| is_among(name, known));
        if let (Some(x), Some(y)) = (named(X_NAMES), named(Y_NAMES)) {
            return vec![pair(x, y, false)];
        }
        let count = table.names.len();
        let mut pairs = Vec::new();
        // A word in front of several numbers, as in `tick 20 24`, may not be a column name.
        let is_time = |&column: &usize| {
            let are_all_named = table.names.iter().all(|name| !name.is_empty());
            are_all_named && is_among(&table.names[column], TIME_NAMES)
        };
        let places: Vec<_> = (0..count).filter(|column| !is_time(column)).collect();
        for &x in &places {
            for &y in places.iter().filter(|&&y| y != x) {
                pairs.push(pair(x, y, count > 2 || y < x));
            }
        }
        pairs
    }

    /// The first point's distance from the cannon, in whole metres.
    pub(super) fn metres_from_cannon(&self) -> u32 {
        let start = self.points().next().map(|point| point.position);
        let start = start.unwrap_or_default();
        Units::likeliest(start).distance_from_cannon(start) as u32
    }

    pub(super) fn is_in_order(&self) -> bool {
        self.y == self.x + 1
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        let rows = self.table.rows.iter();
        rows.map(|row| Point::new(row.line, row.numbers[self.x], row.numbers[self.y]))
    }

    pub(super) fn shots(&self) -> Vec<Shot> {
        Shot::find_all(self.points().collect())
    }

    /// Describes how the output was read, as in `2 shots of 180 points in metres`.
    pub(super) fn reading(&self, shots: &[Shot], units: Units, unread_lines: usize) -> String {
        let points = shots.iter().map(|shot| shot.points.len()).sum();
        let mut parts = vec![format!(
            "{} of {} in {}",
            counted(shots.len(), "shot"),
            counted(points, "point"),
            units.name()
        )];
        if self.table.names.len() > 2 || !self.is_in_order() {
            let (x, y) = (self.x + 1, self.y + 1);
            parts.push(format!("x and y are numbers {x} and {y} of each line"));
        }
        let resting = self.table.rows.len() - points;
        if resting > 0 {
            let resting = counted(resting, "point");
            parts.push(format!(
                "leaving out {resting} of a ball at rest or on the edge"
            ));
        }
        if unread_lines > 0 {
            parts.push(format!(
                "the last {} lines were not compared",
                grouped(unread_lines)
            ));
        }
        parts.join("; ")
    }
}

fn is_among(name: &str, known: [&str; 6]) -> bool {
    known.contains(&name.replace('_', "").as_str())
}

fn refuse_empty_column(table: &Table) -> Result {
    for (axis, known) in [("x", X_NAMES), ("y", Y_NAMES)] {
        if let Some(name) = table
            .empty_columns
            .iter()
            .find(|name| is_among(name, known))
        {
            refuse!(
                "the column `{name}` is empty from line {} on, so there is no {axis}: print both x \
                 and y on each line",
                table.rows[0].line
            );
        }
    }
    Ok(())
}
