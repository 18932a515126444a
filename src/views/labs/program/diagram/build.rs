//! Builds the scene of one step. It depends only on the recording, so rewinding and export agree.

use std::cell::OnceCell;

use egui::{Rect, Vec2, pos2};

use super::camera::MARGIN;
use super::moment::Moment;
use super::objects::Objects;
use super::recursion::Detail;
use super::scene::{Arrow, ArrowStyle, Card, CardId, Columns, Look, Port, Scene};
use super::{layout, recursion, routing, stack};
use crate::labs::program::call_tree::CallTree;
use crate::sim::History;
use crate::trace::Root;

/// The room for arrows between the call stack and the objects.
const STACK_GAP: f32 = 52.0;

/// The columns are at least as wide as `least`, so that what is beside them need not move.
pub(super) fn scene(
    history: &History,
    moment: &Moment<'_>,
    calls: (&CallTree, Detail),
    least: Columns,
) -> Scene {
    let stack = stack::cards(moment, least.stack);
    let stack_width = stack.first().map_or(least.stack, |card| card.rect.width());
    let stack_length = stack.len();
    let mut objects = Objects::gather(moment, stack);
    let left = stack_width + STACK_GAP;
    layout::place(&mut objects, pos2(left, 0.0));
    let rights = objects
        .cards
        .iter()
        .map(|card| card.rect.right() - stack_width);
    let columns = Columns {
        stack: stack_width,
        objects: rights.fold(least.objects, f32::max),
    };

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
    let arrows = arrows(&objects.cards, card_of);
    let changed = moment.changed_objects().find_map(|id| objects.home_of(id));
    let running = objects
        .cards
        .iter()
        .position(|card| card.look == Look::Running);
    let mut scene = Scene {
        focus: changed.or(running).map(|card| objects.cards[card].rect),
        cards: objects.cards,
        arrows,
        columns,
        ..Scene::default()
    };
    routing::route_if_small(&scene, stack_length);
    recursion::add(
        &mut scene,
        history,
        moment.program,
        calls,
        pos2(left + columns.objects, 0.0),
    );
    let bounds = scene.cards.iter().fold(Rect::ZERO, |all, it| all | it.rect);
    // Most arrows that go round the outermost cards fit in the margin.
    let points = scene
        .arrows
        .iter()
        .filter_map(|arrow| arrow.points.get())
        .flatten();
    let corner = points.fold(bounds.max, |all, &it| {
        all.max(it - Vec2::splat(MARGIN - 4.0))
    });
    scene.size = scene.size.max(corner.to_vec2());
    scene
}

fn arrows(cards: &[Card], card_of: impl Fn(&Root) -> Option<usize>) -> Vec<Arrow> {
    let mut arrows = Vec::new();
    for (from, card) in cards.iter().enumerate() {
        for (port, Port { target, style, .. }) in card.ports.iter().enumerate() {
            let to = card_of(&target.root).filter(|_| *style != ArrowStyle::Invisible);
            let points = OnceCell::new();
            arrows.extend(to.map(|to| Arrow {
                from,
                port,
                to,
                points,
            }));
        }
    }
    arrows
}
