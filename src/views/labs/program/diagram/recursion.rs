//! The call tree of a recursion that branches. A click on a call goes to it.

use egui::{Pos2, Rect, pos2, vec2};

use super::scene::{Card, CardId, Ink, Look, Scene, Subject, TextSize};
use crate::labs::program::Program;
use crate::labs::program::call_tree::CallTree;
use crate::sim::History;
use crate::sim::number::grouped;
use crate::trace::notation::shortened;

/// Of a larger tree, only the calls on the stack and their children are drawn.
const MAX_WHOLE_TREE: usize = 40;
const MAX_LEVELS: usize = 8;
const MAX_CHILDREN: usize = 6;
const MAX_ARGUMENT_CHARS: usize = 12;
const MAX_CALL_CHARS: usize = 20;
const CARD_HEIGHT: f32 = 34.0;
const LEVEL_HEIGHT: f32 = CARD_HEIGHT + 18.0;
const SIBLING_GAP: f32 = 6.0;

/// How much of the tree there is room for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Whole,
    /// The calls on the stack and their children.
    Path,
    Nothing,
}

struct Drawing<'a> {
    history: &'a History,
    tree: &'a CallTree,
    step: usize,
    /// The calls on the stack, from the root of the drawing on.
    path: &'a [usize],
    is_whole: bool,
    scene: &'a mut Scene,
}

/// Adds the tree of the outermost such recursion that is under way, if there is one.
pub(super) fn add(
    scene: &mut Scene,
    history: &History,
    program: &Program,
    (tree, detail): (&CallTree, Detail),
    corner: Pos2,
) {
    let calls = &program.snapshot.calls;
    let Some(depth) = calls
        .iter()
        .position(|call| detail != Detail::Nothing && tree.is_branching(&call.function))
    else {
        return;
    };
    let Some(root) = tree.find(&program.snapshot, depth) else {
        return;
    };
    let is_whole = detail == Detail::Whole && tree.calls[root].end - root <= MAX_WHOLE_TREE;
    let top = if is_whole {
        depth
    } else {
        depth.max(calls.len().saturating_sub(MAX_LEVELS))
    };
    let path: Vec<_> = (top..calls.len())
        .filter_map(|it| tree.find(&program.snapshot, it))
        .collect();
    let mut drawing = Drawing {
        history,
        tree,
        step: program.step,
        path: &path,
        is_whole,
        scene,
    };
    drawing.subtree(path.first().copied().unwrap_or(root), corner);
}

impl Drawing<'_> {
    /// Returns the call's rectangle, and the right side of all that is below it. Calls that are still
    /// to come get room but no card, so that nothing moves when they begin.
    fn subtree(&mut self, index: usize, corner: Pos2) -> (Rect, f32) {
        let call = &self.tree.calls[index];
        let is_open = self.is_whole || self.path.contains(&index);
        let own = self
            .tree
            .children(index)
            .filter(|&it| is_open && self.tree.is_branching(&self.tree.calls[it].function));
        let mut children: Vec<_> = own.collect();
        if !self.is_whole {
            let begun = children.partition_point(|&it| self.tree.calls[it].began <= self.step);
            children.drain(..begun.saturating_sub(MAX_CHILDREN));
            children.truncate(MAX_CHILDREN);
        }
        let text = shortened(call.text(self.history, MAX_ARGUMENT_CHARS), MAX_CALL_CHARS);
        let mut result =
            (call.result(self.history, usize::MAX, MAX_CALL_CHARS - 2)).map(|it| format!("→ {it}"));
        if result.is_none() && !is_open && call.end > index + 1 {
            result = Some(format!("{} calls", grouped(call.end - index - 1)));
        }
        let widths = [Some(&text), result.as_ref()].into_iter().flatten();
        let width = widths
            .map(|it| TextSize::Small.width_of(it))
            .fold(0.0, f32::max)
            + 10.0;

        let mut next = corner + vec2(0.0, LEVEL_HEIGHT);
        let mut below = Vec::new();
        for child in children {
            let (rect, right) = self.subtree(child, next);
            next.x = right + SIBLING_GAP;
            below.push((child, rect));
        }
        let ends = below.first().zip(below.last());
        let centre = ends.map_or(0.0, |(first, last)| {
            first.1.center().x.midpoint(last.1.center().x)
        });
        let left = corner.x.max(centre - width / 2.0).round();
        let rect = Rect::from_min_size(pos2(left, corner.y), vec2(width, CARD_HEIGHT));
        if call.began <= self.step {
            let has_returned = call.returned.is_some_and(|it| it <= self.step);
            self.add_card(index, rect, text, result.filter(|_| has_returned));
        }
        for (child, lower) in below {
            if self.tree.calls[child].began <= self.step {
                let ends = [rect.center_bottom(), lower.center_top()];
                self.scene.branches.push(ends);
            }
        }
        // The scene has its final size from the start, for the same reason.
        self.scene.size = self.scene.size.max(rect.max.to_vec2());
        (rect, rect.right().max(next.x - SIBLING_GAP))
    }

    fn add_card(&mut self, index: usize, rect: Rect, text: String, result: Option<String>) {
        let look = match self.path.last() {
            Some(&innermost) if innermost == index => Look::Running,
            _ if self.path.contains(&index) => Look::Waiting,
            _ => Look::Object,
        };
        let description = format!("{text} {}", result.as_deref().unwrap_or_default());
        let mut card = Card::new(CardId::TreeCall(index), look, description);
        let middle = rect.width() / 2.0;
        card.write_centred(pos2(middle, 10.0), text, TextSize::Small, Ink::Text);
        if let Some(result) = result {
            card.write_centred(pos2(middle, 24.0), result, TextSize::Small, Ink::Green);
        }
        let whole = Rect::from_min_size(Pos2::ZERO, rect.size());
        card.spot(whole, Subject::Step(self.tree.calls[index].began));
        card.rect = rect;
        self.scene.cards.push(card);
    }
}
