//! Cuts curves to the part of a chart that is in view.
//!
//! The plot works in f32 on the screen, and allocates for every dash, so a curve that runs off to
//! 1e300 must be cut while it is still in f64.

pub(crate) type Point = [f64; 2];
/// The lowest and the highest corner.
pub(crate) type Window = [Point; 2];

pub(crate) fn contains([low, high]: Window, point: Point) -> bool {
    (0..2).all(|axis| (low[axis]..=high[axis]).contains(&point[axis]))
}

fn clip_segment(window: Window, mut ends: [Point; 2]) -> Option<[Point; 2]> {
    if !ends
        .as_flattened()
        .iter()
        .all(|value| value.abs() < f64::MAX / 2.0)
    {
        return None;
    }
    for (axis, corner, outwards) in [(0, 0, -1.0), (0, 1, 1.0), (1, 0, -1.0), (1, 1, 1.0)] {
        let edge = window[corner][axis];
        let (outer, inner) = match ends.map(|end| (end[axis] - edge) * outwards > 0.0) {
            [true, true] => return None,
            [true, false] => (0, 1),
            [false, true] => (1, 0),
            [false, false] => continue,
        };
        // Measured from the inner end, whose digits are the ones that matter.
        let share = (edge - ends[inner][axis]) / (ends[outer][axis] - ends[inner][axis]);
        ends[outer][1 - axis] =
            ends[inner][1 - axis] + share * (ends[outer][1 - axis] - ends[inner][1 - axis]);
        ends[outer][axis] = edge;
    }
    Some(ends)
}

/// The stretches of a curve that lie in the window. A point that is not finite is a gap.
pub(crate) fn stretches(window: Window, curve: &[Point]) -> Vec<Vec<Point>> {
    let mut stretches: Vec<Vec<Point>> = Vec::new();
    for [from, to] in curve
        .windows(2)
        .filter_map(|pair| clip_segment(window, [pair[0], pair[1]]))
    {
        match stretches
            .last_mut()
            .filter(|stretch| stretch.last() == Some(&from))
        {
            Some(stretch) => stretch.push(to),
            None => stretches.push(vec![from, to]),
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
        assert_eq!(stretches([[0.0, 0.0], [8.0, 8.0]], &curve), expected);
    }
}
