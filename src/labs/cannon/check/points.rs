//! Reads a flight as programs print it: x and y on each line.

use crate::labs::cannon::Vector;
use crate::labs::verdict::Skipped;
use crate::sim::number::{self, excerpt};
use crate::sim::{Result, refuse};

/// Any flight has long left the field by then. Later lines are read, but not kept.
const POINTS_KEPT: usize = 20_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct PointReader {
    /// Each with its line number.
    pub points: Vec<(usize, Vector)>,
    pub skipped: Skipped,
    /// For each point, the size of the last digit of its more exact number.
    last_digits: Vec<f64>,
    /// A bad line after the data is a footer, unless more data follows it.
    doubtful: Option<(usize, String)>,
    /// The first line with too many numbers, which matters if there is no other kind.
    crowded: Option<usize>,
    header: Option<Header>,
}

/// The pieces of a line. A comma is a decimal comma if something else already parts two numbers.
fn fields(line: &str) -> Vec<&str> {
    let split = |commas_part: bool| {
        let parts = line.split(move |c: char| {
            c.is_whitespace() || ";|()[]{}\"'=:?".contains(c) || (commas_part && c == ',')
        });
        parts
            .map(|part| part.trim_matches(','))
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
    };
    let spaced = split(false);
    if spaced
        .iter()
        .filter(|part| number::parse_decimal(part).is_some())
        .count()
        >= 2
    {
        spaced
    } else {
        split(true)
    }
}

/// A line of column names above the data, such as `t (s), x (m), y (m)`.
#[derive(Clone, Copy, Debug)]
struct Header {
    columns: usize,
    x: usize,
    y: usize,
}

impl Header {
    fn read(fields: &[&str]) -> Option<Self> {
        let is_unit = |name: &str| matches!(name, "m" | "px" | "s" | "m/s");
        let names: Vec<_> = fields
            .iter()
            .map(|field| field.to_lowercase())
            .filter(|name| !is_unit(name))
            .collect();
        let column = |wanted: &str| names.iter().position(|name| name == wanted);
        let is_all_names = fields
            .iter()
            .all(|field| number::parse_decimal(field).is_none());
        Some(Self {
            columns: names.len(),
            x: column("x")?,
            y: column("y")?,
        })
        .filter(|_| is_all_names)
    }
}

impl PointReader {
    pub(crate) fn feed(&mut self, line_number: usize, line: &str) -> Result {
        let mut fields = fields(line);
        if self.points.is_empty() {
            self.header = Header::read(&fields).or(self.header);
        }
        if let Some(header) = self.header.filter(|header| header.columns == fields.len()) {
            fields = vec![fields[header.x], fields[header.y]];
        }
        let mut numbers: Vec<_> = fields
            .iter()
            .filter_map(|field| Some((number::parse_decimal(field)?, *field)))
            .collect();
        // A label such as `tick 3:` may hold a number of its own.
        if numbers.len() == 3 && line.contains([':', '=']) {
            numbers.remove(0);
        }
        let is_label = |field: &str| matches!(&*field.to_lowercase(), "x" | "y" | "m" | "px");
        let is_number = |field: &&str| number::parse_decimal(field).is_some();
        let words = fields
            .iter()
            .filter(|field| !is_number(field) && !is_label(field))
            .count();
        let is_labelled = line.contains([':', '=', '('])
            && fields
                .iter()
                .rev()
                .take(2)
                .all(|field| is_number(field) || is_label(field));
        match numbers[..] {
            [(x, x_text), (y, y_text)] if words == 0 || is_labelled => {
                if let Some((line, text)) = &self.doubtful {
                    refuse!(
                        "line {line} is broken: `{text}` is not an x and a y. Mend or delete that line"
                    );
                }
                if self.points.len() < POINTS_KEPT {
                    self.points.push((line_number, Vector { x, y }));
                    self.last_digits
                        .push(number::last_digit(x_text).min(number::last_digit(y_text)));
                }
            }
            _ if fields.is_empty() => {}
            _ => {
                self.skipped.add(line_number);
                if numbers.len() > 2 && words == 0 {
                    self.crowded.get_or_insert(line_number);
                }
                if !self.points.is_empty() && numbers.len() >= words.max(1) {
                    self.doubtful
                        .get_or_insert_with(|| (line_number, excerpt(line.trim())));
                }
            }
        }
        Ok(())
    }

    pub(crate) fn check_some_were_read(&self) -> Result {
        match (self.points.is_empty(), self.crowded) {
            (false, _) => Ok(()),
            (true, Some(line)) => refuse!(
                "line {line} has more than two numbers, so x and y cannot be told: print only those, or name the columns in a first line such as `t x y`"
            ),
            (true, None) => {
                refuse!("no line holds a point: print x and y on each line, such as `5.87 5.5`")
            }
        }
    }

    /// The size of the last digit printed. Many programs drop trailing zeros, so this is the median.
    pub(crate) fn resolution(&self) -> f64 {
        let mut sizes = self.last_digits.clone();
        sizes.sort_by(f64::total_cmp);
        sizes.get(sizes.len() / 2).copied().unwrap_or(0.0)
    }
}
