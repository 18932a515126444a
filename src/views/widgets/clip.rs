//! Clips curves to the visible part of a chart.
//!
//! `egui_plot` uses f32 screen coordinates and allocates memory for every dash. A curve that
//! reaches 1e300 must therefore be clipped while it is still in f64.

/// Indexed by [`X`] and [`Y`].
pub(crate) type Point = [f64; 2];
const X: usize = 0;
const Y: usize = 1;

#[derive(Clone, Copy)]
pub(crate) struct ClipRect {
    pub low: Point,
    pub high: Point,
}

impl ClipRect {
    pub(crate) fn contains(self, [x, y]: Point) -> bool {
        (self.low[X]..=self.high[X]).contains(&x) && (self.low[Y]..=self.high[Y]).contains(&y)
    }

    fn edges(self) -> [Edge; 4] {
        [
            Edge::new(X, self.low[X], Outside::Below),
            Edge::new(X, self.high[X], Outside::Above),
            Edge::new(Y, self.low[Y], Outside::Below),
            Edge::new(Y, self.high[Y], Outside::Above),
        ]
    }
}

/// The line on which one coordinate equals `limit`.
struct Edge {
    axis: usize,
    limit: f64,
    outside: Outside,
}

enum Outside {
    Below,
    Above,
}

impl Edge {
    fn new(axis: usize, limit: f64, outside: Outside) -> Self {
        Self {
            axis,
            limit,
            outside,
        }
    }

    fn cuts_off(&self, point: Point) -> bool {
        match self.outside {
            Outside::Below => point[self.axis] < self.limit,
            Outside::Above => point[self.axis] > self.limit,
        }
    }

    /// Returns where a segment crosses this edge. Measuring from the inner end keeps the precision.
    fn crossing(&self, inner: Point, outer: Point) -> Point {
        let across = self.axis;
        let along = if across == X { Y } else { X };
        let share = (self.limit - inner[across]) / (outer[across] - inner[across]);
        let mut crossing = inner;
        crossing[across] = self.limit;
        crossing[along] += share * (outer[along] - inner[along]);
        crossing
    }
}

/// Whether the point is small enough that subtracting two such points cannot overflow.
fn is_usable(point: Point) -> bool {
    point.iter().all(|value| value.abs() < f64::MAX / 2.0)
}

/// Returns the part of a segment that is inside `clip_rect`, if any.
fn clip_segment(clip_rect: ClipRect, mut from: Point, mut to: Point) -> Option<[Point; 2]> {
    if !is_usable(from) || !is_usable(to) {
        return None;
    }
    for edge in clip_rect.edges() {
        match (edge.cuts_off(from), edge.cuts_off(to)) {
            (true, true) => return None,
            (true, false) => from = edge.crossing(to, from),
            (false, true) => to = edge.crossing(from, to),
            (false, false) => {}
        }
    }
    Some([from, to])
}

/// Returns the parts of a curve that are inside `clip_rect`. A non-finite point breaks the curve.
pub(crate) fn visible_parts(clip_rect: ClipRect, curve: &[Point]) -> Vec<Vec<Point>> {
    let mut visible_parts: Vec<Vec<Point>> = Vec::new();
    for &[start, end] in curve.array_windows() {
        let Some([from, to]) = clip_segment(clip_rect, start, end) else {
            continue;
        };
        if let Some(part) = visible_parts.last_mut()
            && part.last() == Some(&from)
        {
            part.push(to);
        } else {
            visible_parts.push(vec![from, to]);
        }
    }
    visible_parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curves_are_cut_at_the_edge_and_broken_at_gaps() {
        let curve = [
            [0.0, 0.0],
            [1.0, 1.0],
            [2.0, 1e300],
            [3.0, f64::NAN],
            [4.0, 1.0],
            [12.0, 5.0],
        ];
        let expected = [
            vec![[0.0, 0.0], [1.0, 1.0], [1.0, 8.0]],
            vec![[4.0, 1.0], [8.0, 3.0]],
        ];
        let clip_rect = ClipRect {
            low: [0.0, 0.0],
            high: [8.0, 8.0],
        };
        assert_eq!(visible_parts(clip_rect, &curve), expected);
    }
}
