//! Chooses where each arrow leaves and meets its cards, and keeps it clear of cards and other arrows.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::detour::{CLEARANCE, End, Way, crosses, rounded};
use super::layout::GAP;
use super::scene::{Arrow, Card, CardId, Exit, Port, Scene, Subject};
use crate::trace::{Place, Root};

/// The lengths of an arrow's straight pieces at its exit and its entry, and its distance from the
/// corners that it goes round. An arrow takes the lane in which it runs along the fewest others.
const LANES: [[f32; 3]; 6] = [
    [12.0, 12.0, 12.0],
    [19.0, 19.0, 19.0],
    [26.0, 12.0, 26.0],
    [7.0, 26.0, 7.0],
    [31.0, 19.0, 12.0],
    [12.0, 31.0, 31.0],
];
/// In a scene with more cards or arrows, every arrow takes the first lane.
const MAX_CARDS_FOR_LANES: usize = 60;
/// Arrows run along each other where they share squares of this size. Each costs this much length.
const SQUARE: f32 = 5.0;
const SHARED_SQUARE_COST: f32 = 9.0;
/// Between the ends of two arrows on one card.
const END_SPACING: f32 = 10.0;
/// The cost of an end that is taken, or that lies in the gap between two other neighbours.
const CROWDED_COST: f32 = 90.0;
/// After this many tries to get round the cards that are in the way, an arrow crosses the rest.
const MAX_DETOURS: usize = 12;
const MAX_DETOURS_IN_LARGE_SCENE: usize = 4;
/// Neighbouring cards are tested in groups of this size first.
const GROUP_SIZE: usize = 32;
const DOT_INSET: f32 = 7.0;

/// Routes all the arrows together, so that they avoid each other. The first `stack_length` cards are
/// the call stack's.
pub(super) fn route_if_small(scene: &Scene, stack_length: usize) {
    let mut router = Router::new(scene);
    if !router.has_lanes {
        return;
    }
    // Short links between objects choose their ways first, so that the rest do not disturb them.
    let centre = |card: usize| scene.cards[card].rect.center();
    let order = |it: &&Arrow| match it.from.checked_sub(stack_length) {
        Some(_) => centre(it.from).distance(centre(it.to)) as u32,
        None => u32::MAX,
    };
    for arrow in scene.arrows.iter().sorted_by_cached_key(order) {
        router.points_of(arrow);
    }
}

pub(super) struct Router<'a> {
    cards: &'a [Card],
    group_bounds: Vec<Rect>,
    /// By card, the points on its border where arrows start or end.
    taken: FxHashMap<usize, Vec<Pos2>>,
    squares: FxHashSet<[i32; 2]>,
    pub has_lanes: bool,
}

/// The squares that a way passes through.
fn squares_of(way: &Way) -> impl Iterator<Item = [i32; 2]> {
    way.bends.windows(2).flat_map(|pair| {
        let count = (pair[0].distance(pair[1]) / SQUARE).ceil().max(1.0);
        (0..count as usize).map(move |index| {
            let point = pair[0].lerp(pair[1], index as f32 / count) / SQUARE;
            [point.x.floor() as i32, point.y.floor() as i32]
        })
    })
}

impl<'a> Router<'a> {
    pub(super) fn new(scene: &'a Scene) -> Self {
        let cards = &scene.cards;
        let bounds = |group: &[Card]| group.iter().fold(Rect::NOTHING, |all, it| all | it.rect);
        Self {
            cards,
            group_bounds: cards.chunks(GROUP_SIZE).map(bounds).collect(),
            taken: FxHashMap::default(),
            squares: FxHashSet::default(),
            has_lanes: cards.len() <= MAX_CARDS_FOR_LANES
                && scene.arrows.len() <= MAX_CARDS_FOR_LANES,
        }
    }

    pub(super) fn points_of<'r>(&mut self, arrow: &'r Arrow) -> &'r [Pos2] {
        let port = &self.cards[arrow.from].ports[arrow.port];
        (arrow.points).get_or_init(|| self.route(arrow.from, port, arrow.to).unwrap_or_default())
    }

    /// The points of the arrow from a port of the card `from` to its target on the card `to`.
    fn route(&mut self, from: usize, port: &Port, to: usize) -> Option<Vec<Pos2>> {
        let [source, target] = [from, to].map(|card| self.cards[card].rect);
        let dot = source.min + port.dot.to_vec2();
        let way = self.best_way(
            &self.exits(from, port, dot),
            &self.entries(from, port, dot, to),
        )?;
        let Way { exit, entry, .. } = way;
        // Otherwise an arrow's way would depend on which others have been in view.
        if self.has_lanes {
            self.taken.entry(from).or_default().push(exit.point);
            self.taken.entry(to).or_default().push(entry.point);
        }
        let start = match port.exit {
            Exit::Either => pos2(
                source.x_range().shrink(DOT_INSET).clamp(exit.point.x),
                dot.y,
            ),
            Exit::Right | Exit::Down => dot,
        };
        // A tree's edge is one straight line, unless it has to go round something.
        let is_edge =
            port.exit == Exit::Down && entry.outward.y < 0.0 && entry.point.y > exit.point.y;
        if is_edge
            && self
                .cards_across(start, entry.point)
                .all(|it| it == source || it == target)
        {
            return Some(rounded(&[start, exit.point + vec2(0.0, 3.0), entry.point]));
        }
        let corners = [start].into_iter().chain(way.bends).chain([entry.point]);
        Some(rounded(&corners.collect::<Vec<_>>()))
    }

    fn is_taken(&self, card: usize, point: Pos2) -> bool {
        let mut others = self.taken.get(&card).into_iter().flatten();
        others.any(|other| other.distance(point) < END_SPACING - 1.0)
    }

    fn exits(&self, card: usize, port: &Port, dot: Pos2) -> Vec<End> {
        let rect = self.cards[card].rect;
        let end = |point, outward| End {
            point,
            outward,
            penalty: if self.is_taken(card, point) {
                CROWDED_COST
            } else {
                0.0
            },
        };
        let right = end(pos2(rect.right(), dot.y), Vec2::RIGHT);
        let down = |x| end(pos2(x, rect.bottom()), Vec2::DOWN);
        match port.exit {
            Exit::Right => vec![right],
            Exit::Down => vec![down(dot.x)],
            Exit::Either => {
                let mut exits = vec![right, end(pos2(rect.left(), dot.y), Vec2::LEFT)];
                if rect.bottom() - dot.y < 20.0 {
                    exits.extend([rect.left() + DOT_INSET, rect.right() - DOT_INSET].map(down));
                }
                exits
            }
        }
    }

    fn entries(&self, from: usize, port: &Port, dot: Pos2, to: usize) -> Vec<End> {
        let Card {
            id, rect, spots, ..
        } = &self.cards[to];
        let is_whole = matches!(*id, CardId::Object(id) if port.target == Place::object(id));
        let is_target = |subject: &Subject| !is_whole && subject.place() == Some(&port.target);
        let spot = spots.iter().rfind(|it| is_target(&it.subject));
        let inner = spot.map(|it| (it.rect.translate(rect.min.to_vec2()), &it.subject));
        let (x, y) = match inner {
            Some((area, _)) => (area.center().x, area.top() + area.height().min(20.0) / 2.0),
            None => (rect.center().x, rect.y_range().shrink(9.0).clamp(dot.y)),
        };
        let left = (pos2(rect.left(), y), Vec2::LEFT);
        let right = (pos2(rect.right(), y), Vec2::RIGHT);
        let above = (pos2(x, rect.top()), Vec2::UP);
        let below = (pos2(x, rect.bottom()), Vec2::DOWN);
        let sides = match inner {
            Some((_, Subject::Item(_))) => &[below][..],
            Some(_) if matches!(port.target.root, Root::Variable(..)) => &[right],
            Some(_) => &[left, right],
            None if from == to || (port.exit == Exit::Down && rect.top() > dot.y) => &[above],
            None => &[left, above, below, right],
        };
        // An arrow to a part must stay in line with that part.
        let shifts = &[0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0][..if inner.is_some() { 1 } else { 7 }];
        let entry = |&(wanted, outward): &(Pos2, Vec2)| {
            let along = outward.rot90().abs();
            let side = rect.expand(1.0).shrink2(along * 5.0);
            let mut places = shifts.iter().map(|&it| wanted + along * END_SPACING * it);
            let free = places.find(|&it| side.contains(it) && !self.is_taken(to, it));
            let is_in_gap = outward.y == 0.0 && self.has_lanes && {
                let mut across =
                    self.cards_across(wanted + outward * 2.0 * CLEARANCE, wanted + outward * GAP.x);
                across.any(|it| it != self.cards[from].rect && it.top() == rect.top())
            };
            let penalty = free.map_or(CROWDED_COST, |it| it.distance(wanted));
            End {
                point: free.unwrap_or(wanted),
                outward,
                penalty: penalty + if is_in_gap { CROWDED_COST } else { 0.0 },
            }
        };
        sides.iter().map(entry).collect()
    }

    fn best_way(&mut self, exits: &[End], entries: &[End]) -> Option<Way> {
        let mut best: Option<Way> = None;
        for [exit_length, entry_length, lane] in LANES {
            let stretched = |ends: &[End], length: f32| -> Vec<_> {
                ends.iter()
                    .map(|it| End {
                        outward: it.outward * length,
                        ..*it
                    })
                    .collect()
            };
            let mut way = self.way(
                &stretched(exits, exit_length),
                &stretched(entries, entry_length),
                lane,
            )?;
            let is_clear = way.cost.is_finite();
            let shared = if self.has_lanes {
                squares_of(&way)
                    .filter(|it| self.squares.contains(it))
                    .count()
            } else {
                0
            };
            way.cost += exit_length + entry_length + SHARED_SQUARE_COST * shared as f32;
            best = Some(best.filter(|best| best.cost <= way.cost).unwrap_or(way));
            if !self.has_lanes || (is_clear && shared == 0) {
                break;
            }
        }
        if self.has_lanes {
            self.squares.extend(best.iter().flat_map(squares_of));
        }
        best
    }

    /// Most arrows are straight. So it plans with no cards in the way, and then again with each that
    /// the plan has run into. A way that still crosses a card has an infinite cost.
    fn way(&self, exits: &[End], entries: &[End], lane: f32) -> Option<Way> {
        let mut way = Way::direct(exits, entries)?;
        let mut obstacles = Vec::new();
        let tries = if self.has_lanes {
            MAX_DETOURS
        } else {
            MAX_DETOURS_IN_LARGE_SCENE
        };
        for _ in 0..tries {
            let known = obstacles.len();
            for pair in way.bends.windows(2) {
                let mut blockers = self.cards_across(pair[0], pair[1]);
                // The first and the last are enough to get round a whole row of them.
                obstacles.extend(
                    [blockers.next(), blockers.next_back()]
                        .into_iter()
                        .flatten(),
                );
            }
            if obstacles.len() == known {
                return Some(way);
            }
            match Way::round(exits, entries, &obstacles, lane) {
                Some(found) => way = found,
                None => break,
            }
        }
        way.cost = f32::INFINITY;
        Some(way)
    }

    fn cards_across(&self, from: Pos2, to: Pos2) -> impl DoubleEndedIterator<Item = Rect> {
        let is_crossed = move |rect: &Rect| crosses(rect.expand(CLEARANCE), from, to);
        let groups = self.group_bounds.iter().zip(self.cards.chunks(GROUP_SIZE));
        (groups.filter(move |(bounds, _)| is_crossed(bounds)))
            .flat_map(|(_, group)| group.iter().map(|card| card.rect))
            .filter(is_crossed)
    }
}
