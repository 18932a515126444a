//! Reads a flight as programs print it: x and y on each line.

use super::line::{self, Contents, Header, PrintedNumber};
use crate::labs::cannon::Vector;
use crate::labs::verdict::Skipped;
use crate::sim::number::{self, excerpt};
use crate::sim::{Result, refuse};

/// Any flight has long left the field by then. Later lines are read, but not kept.
const POINTS_KEPT: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct PrintedPoint {
    pub line_number: usize,
    /// In the program's own units.
    pub position: Vector,
    /// The size of the last digit of its more exact number.
    last_digit: f64,
}

/// All that was read.
pub(super) struct PrintedFlight<'a> {
    /// At least one.
    pub points: &'a [PrintedPoint],
    /// The size of the last digit that the program prints, in its own units.
    pub resolution: f64,
}

/// A line that looks like data, but is no point.
#[derive(Clone, Debug)]
struct BrokenLine {
    number: usize,
    excerpt: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PointReader {
    points: Vec<PrintedPoint>,
    pub skipped: Skipped,
    /// A bad line after the data is a footer, unless more data follows it.
    first_broken_line: Option<BrokenLine>,
    /// The first line with too many numbers, which matters if there is no other kind.
    first_crowded_line: Option<usize>,
    header: Option<Header>,
}

impl PointReader {
    pub(super) fn feed(&mut self, line_number: usize, line: &str) -> Result {
        let mut fields = line::fields(line);
        if fields.is_empty() {
            return Ok(());
        }
        if self.points.is_empty()
            && let Some(header) = Header::read(&fields)
        {
            self.header = Some(header);
        }
        if let Some(header) = self.header
            && header.columns == fields.len()
        {
            fields = vec![fields[header.x_column], fields[header.y_column]];
        }
        let contents = Contents::read(line, &fields);
        if let Some([x, y]) = contents.point() {
            self.add_point(line_number, x, y)?;
        } else {
            self.skip(line_number, line, &contents);
        }
        Ok(())
    }

    fn add_point(
        &mut self,
        line_number: usize,
        x: PrintedNumber<'_>,
        y: PrintedNumber<'_>,
    ) -> Result {
        if let Some(broken) = &self.first_broken_line {
            refuse!(
                "line {} is broken: `{}` is not an x and a y. Mend or delete that line",
                broken.number,
                broken.excerpt
            );
        }
        if self.points.len() < POINTS_KEPT {
            self.points.push(PrintedPoint {
                line_number,
                position: Vector {
                    x: x.value,
                    y: y.value,
                },
                last_digit: number::last_digit(x.text).min(number::last_digit(y.text)),
            });
        }
        Ok(())
    }

    fn skip(&mut self, line_number: usize, line: &str, contents: &Contents<'_>) {
        self.skipped.add(line_number);
        let numbers = contents.numbers.len();
        let is_crowded = numbers > 2 && contents.words == 0;
        if is_crowded && self.first_crowded_line.is_none() {
            self.first_crowded_line = Some(line_number);
        }
        let looks_like_data = numbers > 0 && numbers >= contents.words;
        if looks_like_data && !self.points.is_empty() && self.first_broken_line.is_none() {
            self.first_broken_line = Some(BrokenLine {
                number: line_number,
                excerpt: excerpt(line.trim()),
            });
        }
    }

    /// Refuses if no line held a point.
    pub(super) fn printed_flight(&self) -> Result<PrintedFlight<'_>> {
        if self.points.is_empty() {
            if let Some(line) = self.first_crowded_line {
                refuse!(
                    "line {line} has more than two numbers, so x and y cannot be told: print only \
                     those, or name the columns in a first line such as `t x y`"
                );
            }
            refuse!("no line holds a point: print x and y on each line, such as `5.87 5.5`");
        }
        // Many programs drop trailing zeros, so the median is the best guide.
        let mut last_digits: Vec<_> = self.points.iter().map(|point| point.last_digit).collect();
        last_digits.sort_by(f64::total_cmp);
        Ok(PrintedFlight {
            points: &self.points,
            resolution: last_digits[last_digits.len() / 2],
        })
    }
}
