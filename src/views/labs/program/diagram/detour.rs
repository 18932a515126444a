//! The shortest way from one card's border to another's, round the rectangles in between.

use egui::{Pos2, Rect, Vec2};
use pathfinding::directed::astar::astar;

/// A way stays this far from the rectangles that it passes.
pub(super) const CLEARANCE: f32 = 4.0;
/// A right angle at either end of a way counts as this much more length.
const TURN_COST: f32 = 30.0;
/// And so does any bend, so that a way does not bend for nothing.
const BEND_COST: f32 = 4.0;
const BEND_RADIUS: f32 = 14.0;

/// A point on a card's border where a way could start or end.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub point: Pos2,
    /// The way leaves the border at a right angle, and goes straight on for this far.
    pub outward: Vec2,
    /// How much longer a way may be, if it avoids this end.
    pub penalty: f32,
}

pub(super) struct Way {
    pub exit: End,
    /// From the end of the exit's straight piece to the start of the entry's.
    pub bends: Vec<Pos2>,
    pub entry: End,
    pub cost: f32,
}

impl End {
    fn stub(&self) -> Pos2 {
        self.point + self.outward
    }

    /// The cost of using this end, and of the turn towards `next`.
    fn cost_towards(&self, next: Pos2) -> f32 {
        let straightness = self
            .outward
            .normalized()
            .dot((next - self.stub()).normalized());
        self.penalty + TURN_COST * (1.0 - straightness)
    }
}

pub(super) fn crosses(rect: Rect, from: Pos2, to: Pos2) -> bool {
    if !rect.intersects(Rect::from_two_pos(from, to)) {
        return false;
    }
    let normal = (to - from).rot90();
    let reach = normal.abs().dot(rect.size() / 2.0);
    normal.dot(rect.center() - from).abs() <= reach
}

impl Way {
    /// The best way if nothing is in between.
    pub(super) fn direct(exits: &[End], entries: &[End]) -> Option<Self> {
        let cost = |(exit, entry): (&End, &End)| {
            let (from, to) = (exit.stub(), entry.stub());
            from.distance(to) + exit.cost_towards(to) + entry.cost_towards(from)
        };
        let pairs = exits
            .iter()
            .flat_map(|exit| entries.iter().map(move |entry| (exit, entry)));
        let (exit, entry) = pairs.min_by(|&a, &b| cost(a).total_cmp(&cost(b)))?;
        Some(Self {
            exit: *exit,
            bends: vec![exit.stub(), entry.stub()],
            entry: *entry,
            cost: cost((exit, entry)),
        })
    }

    /// The best way over the obstacles' corners, at a distance of `lane` from them.
    pub(super) fn round(
        exits: &[End],
        entries: &[End],
        obstacles: &[Rect],
        lane: f32,
    ) -> Option<Self> {
        let corners = obstacles.iter().flat_map(|rect| {
            let it = rect.expand(lane);
            [
                it.left_top(),
                it.right_top(),
                it.right_bottom(),
                it.left_bottom(),
            ]
        });
        // The search visits these by their index. It starts at `None`.
        let points: Vec<_> = exits
            .iter()
            .chain(entries)
            .map(End::stub)
            .chain(corners)
            .collect();
        let entry_at = |index: usize| entries.get(index.checked_sub(exits.len())?);
        let is_clear = |a, b| {
            obstacles
                .iter()
                .all(|it| !crosses(it.expand(CLEARANCE), a, b))
        };
        let cost = |from: usize, to: usize| {
            let leaving = exits
                .get(from)
                .map_or(0.0, |it| it.cost_towards(points[to]));
            let arriving = entry_at(to).map_or(0.0, |it| it.cost_towards(points[from]));
            (points[from].distance(points[to]) + leaving + arriving + BEND_COST) as u32
        };
        let successors = |node: &Option<usize>| -> Vec<_> {
            match *node {
                None => (0..exits.len()).map(|exit| (Some(exit), 0)).collect(),
                Some(from) => (exits.len()..points.len())
                    .filter(|&to| to != from && is_clear(points[from], points[to]))
                    .map(|to| (Some(to), cost(from, to)))
                    .collect(),
            }
        };
        let estimate = |node: &Option<usize>| {
            let distances = node
                .iter()
                .flat_map(|&at| entries.iter().map(move |it| (at, it.stub())));
            distances
                .map(|(at, goal)| points[at].distance(goal) as u32)
                .min()
                .unwrap_or(0)
        };
        let is_goal = |node: &Option<usize>| node.and_then(entry_at).is_some();
        let (path, cost) = astar(&None, successors, estimate, is_goal)?;
        let path: Vec<_> = path.into_iter().flatten().collect();
        Some(Self {
            exit: *exits.get(*path.first()?)?,
            bends: path.iter().map(|&it| points[it]).collect(),
            entry: *entry_at(*path.last()?)?,
            cost: cost as f32,
        })
    }
}

/// Replaces each corner by a curve.
pub(super) fn rounded(corners: &[Pos2]) -> Vec<Pos2> {
    const SEGMENTS: usize = 5;
    let mut points = corners[..1].to_vec();
    for (index, triple) in corners.windows(3).enumerate() {
        let (corner, back, on) = (triple[1], triple[0] - triple[1], triple[2] - triple[1]);
        if back.normalized().dot(on.normalized()) < -0.999_99 {
            continue;
        }
        // The last piece stays straight for the arrow's head.
        let share = if index + 3 == corners.len() { 0.4 } else { 0.5 };
        let along =
            |to: Vec2, share: f32| corner + to.normalized() * BEND_RADIUS.min(to.length() * share);
        let (start, end) = (along(back, 0.5), along(on, share));
        points.extend((0..=SEGMENTS).map(|step| {
            let time = step as f32 / SEGMENTS as f32;
            start.lerp(corner, time).lerp(corner.lerp(end, time), time)
        }));
    }
    points.extend(corners.last());
    points
}
