//! Places the blocks of objects. Variables have no say in it, so objects stay where they are while
//! calls come and go. The graph layout crates all start afresh for each graph, and would move them.

use egui::{Pos2, Vec2, vec2};

use super::objects::{Block, Objects, Shape};
use super::scene::Look;
use crate::trace::Root;

/// Wide enough for an arrow to pass between two cards.
pub(super) const GAP: Vec2 = vec2(36.0, 32.0);
/// Arrows to the items of an array, and those that skip nodes of a list, pass below it.
const BLOCK_GAP: f32 = 44.0;
/// Between two neighbours on one level of a tree, where no arrow passes.
const SIBLING_GAP: f32 = 14.0;

/// Which card each block hangs from.
struct Forest {
    roots: Vec<usize>,
    /// By card, its blocks. Each has the height at which the arrow to it leaves the card.
    children: Vec<Vec<(usize, f32)>>,
    /// Each block comes after the one that it hangs from.
    order: Vec<usize>,
}

/// Stacks the blocks from `corner` downwards.
pub(super) fn place(objects: &mut Objects<'_>, corner: Pos2) {
    let forest = Forest::of(objects);
    let Objects { cards, blocks, .. } = objects;
    // From the leaves up, each block's size, and the offsets of its cards and of its children.
    let mut sizes = vec![Vec2::ZERO; blocks.len()];
    let mut block_offsets = vec![Vec2::ZERO; blocks.len()];
    let mut card_offsets = vec![Vec2::ZERO; cards.len()];
    for &index in forest.order.iter().rev() {
        let block = &blocks[index];
        let cell_of = |&card: &usize| {
            let mut cell = cards[card].rect.size();
            let own = cell;
            let mut y = if matches!(block.shape, Shape::Row) {
                own.y + GAP.y
            } else {
                0.0
            };
            for &(child, level) in &forest.children[card] {
                block_offsets[child] = match block.shape {
                    Shape::Row => vec2(0.0, y),
                    Shape::Single | Shape::Tree(_) => vec2(own.x + GAP.x, y.max(level - 30.0)),
                };
                y = block_offsets[child].y + sizes[child].y + GAP.y * 0.75;
                cell = cell.max(block_offsets[child] + sizes[child]);
            }
            cell
        };
        let cells: Vec<_> = block.members.iter().map(cell_of).collect();
        for ((&card, cell), mut offset) in
            block.members.iter().zip(&cells).zip(offsets(block, &cells))
        {
            if matches!(block.shape, Shape::Row) && cards[card].look == Look::Folded {
                // In line with the links of the nodes around it.
                offset.y = (cards[block.members[0]].rect.height() - cell.y).max(0.0);
            }
            card_offsets[card] = offset;
            sizes[index] = sizes[index].max(offset + *cell);
        }
    }

    let mut corners = vec![corner; blocks.len()];
    let mut height = 0.0;
    for &root in &forest.roots {
        corners[root].y += height;
        height += sizes[root].y + BLOCK_GAP;
    }
    for &index in &forest.order {
        for &card in &blocks[index].members {
            cards[card].move_to((corners[index] + card_offsets[card]).round());
            for &(child, _) in &forest.children[card] {
                corners[child] = cards[card].rect.min + block_offsets[child];
            }
        }
    }
}

/// Where each member goes in its block. A cell is a member's card with all that hangs from it.
fn offsets(block: &Block, cells: &[Vec2]) -> Vec<Vec2> {
    match &block.shape {
        Shape::Single | Shape::Row => {
            let next = |x: &mut f32, cell: &Vec2| {
                Some(vec2(std::mem::replace(x, *x + cell.x + GAP.x), 0.0))
            };
            cells.iter().scan(0.0, next).collect()
        }
        Shape::Tree(depths) => {
            let largest = cells.iter().fold(Vec2::ZERO, |all, &cell| all.max(cell));
            // Two nodes on one level have an ancestor between them, unless it has many children.
            let are_neighbours = depths.windows(2).any(|pair| pair[0] == pair[1]);
            let pitch = (largest.x + SIBLING_GAP) * if are_neighbours { 1.0 } else { 0.5 };
            let offset_of = |(column, (&depth, cell)): (usize, (&usize, &Vec2))| {
                let x = pitch * column as f32 + (largest.x - cell.x) / 2.0;
                vec2(x, (largest.y + GAP.y) * depth as f32)
            };
            depths
                .iter()
                .zip(cells)
                .enumerate()
                .map(offset_of)
                .collect()
        }
    }
}

impl Forest {
    fn of(objects: &Objects<'_>) -> Self {
        let (cards, blocks) = (&objects.cards, &objects.blocks);
        let mut block_of = vec![None; cards.len()];
        for (index, block) in blocks.iter().enumerate() {
            block
                .members
                .iter()
                .for_each(|&card| block_of[card] = Some(index));
        }
        let block_of = &block_of;
        let targets = |card: usize| {
            cards[card].ports.iter().filter_map(move |port| {
                let Root::Object(id) = port.target.root else {
                    return None;
                };
                let home = objects.home_of(id)?;
                // Garbage must not drag a live object away from its place.
                let is_garbage = |card: usize| cards[card].is_unreachable();
                let may_hang =
                    block_of[home] != block_of[card] && (is_garbage(home) || !is_garbage(card));
                Some((block_of[home].filter(|_| may_hang)?, port.dot.y))
            })
        };
        let mut is_target = vec![false; blocks.len()];
        for card in blocks.iter().flat_map(|block| &block.members) {
            targets(*card).for_each(|(block, _)| is_target[block] = true);
        }
        let mut candidates: Vec<_> = (0..blocks.len()).collect();
        candidates.sort_by_key(|&block| (is_target[block], blocks[block].age));

        let mut forest = Self {
            roots: Vec::new(),
            children: vec![Vec::new(); cards.len()],
            order: Vec::new(),
        };
        let mut is_placed = vec![false; blocks.len()];
        let mut next = 0;
        for root in candidates {
            if std::mem::replace(&mut is_placed[root], true) {
                continue;
            }
            forest.roots.push(root);
            forest.order.push(root);
            while let Some(&block) = forest.order.get(next) {
                for &card in &blocks[block].members {
                    for (child, level) in targets(card) {
                        if !std::mem::replace(&mut is_placed[child], true) {
                            forest.children[card].push((child, level));
                            forest.order.push(child);
                        }
                    }
                }
                next += 1;
            }
        }
        forest.roots.sort_by_key(|&block| blocks[block].age);
        forest
    }
}
