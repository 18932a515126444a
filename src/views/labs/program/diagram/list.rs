//! Gathers the nodes of a linked list into a row, and folds the stretches that are far from any variable.

use egui::Pos2;

use super::objects::{Block, Objects, Shape};
use super::scene::{ArrowStyle, Exit, Fold, Port};
use crate::labs::program::structures::Linkage;
use crate::trace::{ObjectId, Place, Value};

/// A list with more nodes than this is folded.
const MAX_WHOLE_LIST: usize = 12;
/// How many nodes at each end of a folded list stay in view.
const ENDS_OF_LIST: usize = 2;

impl<'a> Objects<'a> {
    pub(super) fn list(&mut self, node: ObjectId, linkage: &'a Linkage) -> Block {
        let moment = self.moment;
        let row = moment.structures.seat(node).row;
        let mut nodes = self.lists.remove(&row).unwrap_or_else(|| vec![node]);
        nodes.sort_by_key(|&id| moment.structures.seat(id));
        let fold = Fold::Structure(row);
        let is_whole = nodes.len() <= MAX_WHOLE_LIST || fold.is_in(moment.unfolded);
        let mut room = self.room();
        let mut is_shown = |index: usize| {
            let around = &nodes[index.saturating_sub(1)..nodes.len().min(index + 2)];
            let is_near_focus = around.iter().any(|id| moment.focus.contains(id));
            let is_at_end = index < ENDS_OF_LIST || index + ENDS_OF_LIST >= nodes.len();
            let is_shown = is_at_end || ((is_whole || is_near_focus) && room > 0);
            room = room.saturating_sub(usize::from(is_shown));
            is_shown
        };
        let marked: Vec<_> = (0..nodes.len())
            .map(|it| (nodes[it], is_shown(it)))
            .collect();

        let mut members = Vec::new();
        for run in marked.chunk_by(|a, b| !a.1 && !b.1) {
            members.push(if let &[(id, _)] = run {
                self.add_object(id, "", Some(linkage))
            } else {
                let hidden: Vec<_> = run.iter().map(|it| it.0).collect();
                let card = self.add_folded(&hidden, fold);
                self.add_links_out_of(card, [hidden[0], hidden[hidden.len() - 1]], linkage);
                card
            });
        }
        Block {
            shape: Shape::Row,
            members,
            age: row,
        }
    }

    /// Gives a folded part of a list the links that lead out of its two ends.
    fn add_links_out_of(&mut self, card: usize, ends: [ObjectId; 2], linkage: &Linkage) {
        for id in ends {
            let value = &self.moment.now.objects[id].value;
            for index in 0..value.child_count() {
                let is_link = value
                    .key(index)
                    .and_then(Value::text)
                    .is_some_and(|it| linkage.has(it));
                if let Some(&Value::Ref(to)) = value.child(index).filter(|_| is_link)
                    && self.home_of(to) != Some(card)
                {
                    let dot = Pos2::new(0.0, self.cards[card].rect.height() / 2.0);
                    self.cards[card].ports.push(Port {
                        source: Some(Place::object(id).child(index)),
                        target: Place::object(to),
                        dot,
                        exit: Exit::Either,
                        style: ArrowStyle::Plain,
                    });
                }
            }
        }
    }
}
