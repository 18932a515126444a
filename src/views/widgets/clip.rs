//! Cuts curves to the part of a chart that is in view.
//!
//! The plot works in f32 on the screen, and allocates for every dash, so a curve that runs off to
//! 1e300 must be cut while it is still in f64.

/// Indexed by [`X`] and [`Y`].
pub(crate) type Point = [f64; 2];
const X: usize = 0;
const Y: usize = 1;

/// A rectangle, by its lowest and its highest corner.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub low: Point,
    pub high: Point,
}

impl Window {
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

    /// Where a segment crosses. It is measured from the inner end, whose digits matter most.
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

/// Whether differences from this point stay finite.
fn is_usable(point: Point) -> bool {
    point.iter().all(|value| value.abs() < f64::MAX / 2.0)
}

/// The part of a segment that lies in the window, if any does.
fn clip_segment(window: Window, mut from: Point, mut to: Point) -> Option<[Point; 2]> {
    if !is_usable(from) || !is_usable(to) {
        return None;
    }
    for edge in window.edges() {
        match (edge.cuts_off(from), edge.cuts_off(to)) {
            (true, true) => return None,
            (true, false) => from = edge.crossing(to, from),
            (false, true) => to = edge.crossing(from, to),
            (false, false) => {}
        }
    }
    Some([from, to])
}

/// The stretches of a curve that lie in the window. A point that is not finite is a gap.
pub(crate) fn stretches(window: Window, curve: &[Point]) -> Vec<Vec<Point>> {
    let mut stretches: Vec<Vec<Point>> = Vec::new();
    for pair in curve.windows(2) {
        let Some([from, to]) = clip_segment(window, pair[0], pair[1]) else {
            continue;
        };
        if let Some(stretch) = stretches.last_mut()
            && stretch.last() == Some(&from)
        {
            stretch.push(to);
        } else {
            stretches.push(vec![from, to]);
        }
    }
    stretches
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
        let window = Window {
            low: [0.0, 0.0],
            high: [8.0, 8.0],
        };
        assert_eq!(stretches(window, &curve), expected);
    }
}
