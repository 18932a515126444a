//! Gathers the nodes of a tree, and folds the subtrees that no variable leads into.

use rustc_hash::FxHashSet;

use super::objects::{Block, Objects, Shape};
use super::scene::Fold;
use crate::labs::program::structures::Linkage;
use crate::trace::ObjectId;

/// A tree with more nodes than this is folded.
const MAX_WHOLE_TREE: usize = 31;
/// How many levels at the top of a folded tree stay in view, and how many a click unfolds.
const LEVELS_OF_TREE: usize = 3;

impl<'a> Objects<'a> {
    /// The node and its ancestors. In the middle of a rotation they may form a cycle.
    fn ancestors(&self, node: ObjectId) -> impl Iterator<Item = ObjectId> {
        let mut seen = FxHashSet::default();
        std::iter::successors(Some(node), |&id| *self.parents.get(id)?)
            .take_while(move |&id| seen.insert(id))
    }

    /// Each child with whether it belongs to the left of its parent.
    fn children(
        &self,
        node: ObjectId,
        root: ObjectId,
        linkage: &'a Linkage,
    ) -> Vec<(ObjectId, bool)> {
        let mut children = Vec::new();
        for (index, child) in self.links_of(node, linkage).enumerate() {
            let is_own = |&it: &ObjectId| it != root && self.parents[it] == Some(node);
            if let Some(child) = child.filter(is_own)
                && children.iter().all(|&(other, _)| other != child)
            {
                children.push((child, index < linkage.forward.len() / 2));
            }
        }
        children
    }

    fn subtree(&self, top: ObjectId, root: ObjectId, linkage: &'a Linkage) -> Vec<ObjectId> {
        let mut nodes = vec![top];
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            nodes.extend(
                self.children(node, root, linkage)
                    .into_iter()
                    .map(|it| it.0),
            );
            next += 1;
        }
        nodes
    }

    /// The nodes come in order, so a search tree's keys rise from left to right, and a rotation
    /// moves no node sideways.
    pub(super) fn tree(&mut self, node: ObjectId, linkage: &'a Linkage) -> Block {
        enum Task {
            /// With how many more levels are shown from here.
            Open(ObjectId, usize),
            Add(ObjectId),
        }
        let moment = self.moment;
        let root = self.ancestors(node).last().unwrap_or(node);
        let all = self.subtree(root, root, linkage);
        let mut to_focus = FxHashSet::default();
        for &id in &moment.focus {
            for ancestor in self.ancestors(id) {
                if !to_focus.insert(ancestor) {
                    break;
                }
            }
        }
        let levels = if all.len() <= MAX_WHOLE_TREE {
            all.len()
        } else {
            LEVELS_OF_TREE
        };
        let (mut members, mut depths, mut cards_left) = (Vec::new(), Vec::new(), self.room());
        let mut tasks = vec![(Task::Open(root, levels), 0)];
        while let Some((task, depth)) = tasks.pop() {
            match task {
                Task::Add(id) => members.push(self.add_object(id, "", Some(linkage))),
                Task::Open(id, mut levels) => {
                    if Fold::Structure(id).is_in(moment.unfolded) {
                        levels = levels.max(LEVELS_OF_TREE);
                    }
                    let children = self.children(id, root, linkage);
                    let is_wanted = levels > 0 || to_focus.contains(&id);
                    if children.is_empty() || (is_wanted && cards_left > 0) {
                        cards_left = cards_left.saturating_sub(1);
                        let on_side = |is_left: bool| {
                            let side = children.iter().rev().filter(move |it| it.1 == is_left);
                            side.map(move |it| {
                                (Task::Open(it.0, levels.saturating_sub(1)), depth + 1)
                            })
                        };
                        tasks.extend(
                            on_side(false)
                                .chain([(Task::Add(id), depth)])
                                .chain(on_side(true)),
                        );
                        continue;
                    }
                    let hidden = self.subtree(id, root, linkage);
                    members.push(self.add_folded(&hidden, Fold::Structure(id)));
                }
            }
            depths.push(depth);
        }
        Block {
            shape: Shape::Tree(depths),
            members,
            age: all.into_iter().min().unwrap_or(root),
        }
    }
}
