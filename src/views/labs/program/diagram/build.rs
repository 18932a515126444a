//! Builds the scene of one step. It depends only on the recording, so rewinding and export agree.

use egui::{Rect, Vec2, pos2};

use super::camera::MARGIN;
use super::moment::Moment;
use super::objects::Objects;
use super::routing::Router;
use super::scene::{Arrow, ArrowStyle, Card, CardId, Look, Port, Scene};
use super::{layout, recursion, stack};
use crate::labs::program::call_tree::CallTree;
use crate::sim::History;
use crate::trace::Root;

/// The room for arrows between the call stack and the objects.
const STACK_GAP: f32 = 52.0;

/// The call stack is at least `stack_width` wide, so that the objects beside it need not move.
pub(super) fn scene(
    history: &History,
    moment: &Moment<'_>,
    calls: &CallTree,
    stack_width: f32,
) -> Scene {
    let stack = stack::cards(moment, stack_width);
    let stack_width = stack.first().map_or(0.0, |card| card.rect.width());
    let stack_length = stack.len();
    let mut objects = Objects::gather(moment, stack);
    let left = stack_width + STACK_GAP;
    let height = layout::place(&mut objects, pos2(left, 0.0));

    let card_of = |root: &Root| match *root {
        Root::Object(id) => objects.home_of(id),
        Root::Variable(scope, _) => {
            objects.cards[..stack_length]
                .iter()
                .position(|card| match card.id {
                    CardId::Call(_, depth) => scope == Some(depth),
                    CardId::FoldedCalls => {
                        scope.is_some_and(|it| moment.folded_calls.contains(&it))
                    }
                    _ => scope.is_none(),
                })
        }
    };
    let arrows = arrows(&objects.cards, stack_length, card_of);
    let changed = moment.changed_objects().find_map(|id| objects.home_of(id));
    let running = objects
        .cards
        .iter()
        .position(|card| card.look == Look::Running);
    let mut scene = Scene {
        focus: changed.or(running).map(|card| objects.cards[card].rect),
        cards: objects.cards,
        arrows,
        stack_width,
        ..Scene::default()
    };
    recursion::add(
        &mut scene,
        history,
        moment.program,
        calls,
        pos2(left, height),
    );
    let bounds = scene.cards.iter().fold(Rect::ZERO, |all, it| all | it.rect);
    // Most arrows that go round the outermost cards fit in the margin.
    let points = scene.arrows.iter().flat_map(|arrow| &arrow.points);
    let corner = points.fold(bounds.max, |all, &it| {
        all.max(it - Vec2::splat(MARGIN - 4.0))
    });
    scene.size = scene.size.max(corner.to_vec2());
    scene
}

/// The first `stack_length` cards are the call stack's.
fn arrows(
    cards: &[Card],
    stack_length: usize,
    card_of: impl Fn(&Root) -> Option<usize>,
) -> Vec<Arrow> {
    let ports = cards
        .iter()
        .enumerate()
        .flat_map(|(from, card)| card.ports.iter().map(move |port| (from, port)));
    let mut links: Vec<_> = ports
        .filter(|(_, port)| port.style != ArrowStyle::Invisible)
        .filter_map(|(from, port)| Some((from, port, card_of(&port.target.root)?)))
        .collect();
    // Short links between objects choose their ways first, so that the rest do not disturb them.
    links.sort_by_cached_key(|&(from, _, to)| match from.checked_sub(stack_length) {
        Some(_) => cards[from].rect.center().distance(cards[to].rect.center()) as u32,
        None => u32::MAX,
    });
    let mut router = Router::new(cards);
    let arrow = |(from, port, to): (usize, &Port, usize)| {
        Some(Arrow {
            id: (cards[from].id, port.source.clone()),
            points: router.route(from, port, to)?,
            style: port.style,
        })
    };
    links.into_iter().filter_map(arrow).collect()
}
