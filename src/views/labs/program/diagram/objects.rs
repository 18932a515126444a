//! Chooses which objects get cards, and gathers those into blocks: single objects, lists and trees.
//! What is too large is folded, but for the parts that the program is working on.

use std::collections::VecDeque;

use egui::{Pos2, Vec2};
use rustc_hash::FxHashMap;

use super::moment::Moment;
use super::scene::{Card, CardId, Exit, Fold, Ink, Look, Port, Subject, TextSize};
use super::writer::{CardWriter, MAX_LABEL_CHARS, Part};
use crate::labs::program::heap::{Referrers, Status};
use crate::labs::program::structures::Linkage;
use crate::sim::number::grouped;
use crate::trace::notation::shortened;
use crate::trace::{Notation, ObjectId, Place, Root, Value};

/// How many cards are drawn at first, and how many once the user has unfolded something.
const USUAL_CARDS: usize = 120;
const MAX_CARDS: usize = 1_200;
const MAX_STRAY_BLOCKS: usize = 12;

pub(super) struct Block {
    pub shape: Shape,
    /// Indexes into the cards, from left to right.
    pub members: Vec<usize>,
    /// Its oldest object. Blocks are stacked in this order.
    pub age: ObjectId,
}

pub(super) enum Shape {
    Single,
    Row,
    /// The depth of each member.
    Tree(Vec<usize>),
}

pub(super) struct Objects<'a> {
    pub moment: &'a Moment<'a>,
    pub cards: Vec<Card>,
    pub blocks: Vec<Block>,
    /// By id, the index of the card that shows the object or stands for it.
    homes: Vec<Option<u32>>,
    /// Each object that an arrow leads to, with the name of the field that it comes from.
    queue: VecDeque<(ObjectId, &'a str)>,
    max_cards: usize,
    /// The nodes of each list, by its row.
    pub lists: FxHashMap<ObjectId, Vec<ObjectId>>,
    /// The parent of each node of a tree, by id.
    pub parents: Vec<Option<ObjectId>>,
}

impl<'a> Objects<'a> {
    /// Adds the objects' cards to those of the call stack.
    pub(super) fn gather(moment: &'a Moment<'a>, stack: Vec<Card>) -> Self {
        let is_folded = moment.unfolded.is_empty();
        let mut objects = Self {
            moment,
            max_cards: stack.len() + if is_folded { USUAL_CARDS } else { MAX_CARDS },
            cards: Vec::new(),
            blocks: Vec::new(),
            homes: vec![None; moment.now.objects.len()],
            queue: VecDeque::new(),
            lists: FxHashMap::default(),
            parents: vec![None; moment.now.objects.len()],
        };
        objects.find_structures();
        for card in stack {
            objects.add(card);
        }
        objects.open_queued();
        let limit = objects.blocks.len() + MAX_STRAY_BLOCKS;
        // A stray that another refers to is drawn through that one, unless they form a cycle.
        let strays = moment.heap.strays().iter().rev();
        let (inner, outer): (Vec<_>, Vec<_>) =
            strays.partition(|&&id| moment.heap.referrers(id) != Referrers::None);
        for id in outer.into_iter().chain(inner) {
            if objects.blocks.len() < limit {
                objects.queue.push_back((id, ""));
                objects.open_queued();
            }
        }
        objects.cut_ports_to_nowhere();
        objects
    }

    pub(super) fn home_of(&self, id: ObjectId) -> Option<usize> {
        Some((*self.homes.get(id)?)? as usize)
    }

    fn find_structures(&mut self) {
        let moment = self.moment;
        for &id in &moment.heap.objects {
            match moment.structures.linkage_of(moment.now, id) {
                Some(linkage) if linkage.is_tree() => {
                    for child in self.links_of(id, linkage).flatten() {
                        if moment.heap.status(child) == moment.heap.status(id) {
                            self.parents[child].get_or_insert(id);
                        }
                    }
                }
                Some(_) => (self
                    .lists
                    .entry(moment.structures.seat(id).row)
                    .or_default())
                .push(id),
                None => {}
            }
        }
    }

    /// For each forward field, the node of the same type that it leads to.
    pub(super) fn links_of(
        &self,
        id: ObjectId,
        linkage: &'a Linkage,
    ) -> impl Iterator<Item = Option<ObjectId>> + use<'a> {
        let objects = &self.moment.now.objects;
        let record = objects.get(id).and_then(|it| it.value.as_record());
        linkage.forward.iter().map(move |field| {
            let record = record?;
            let Value::Ref(child) = record.fields[record.position(field)?].1 else {
                return None;
            };
            (objects.get(child)?.value.as_record()?.kind == record.kind).then_some(child)
        })
    }

    fn open_queued(&mut self) {
        let moment = self.moment;
        while let Some((id, name)) = self.queue.pop_front() {
            if self.home_of(id).is_some() || moment.is_inline(id) || self.room() == 0 {
                continue;
            }
            // A row is drawn in its grid, so that comes first.
            if let Some(grid) = moment
                .grid_of(id)
                .filter(|&grid| grid != id && self.home_of(grid).is_none())
            {
                self.queue.push_front((id, name));
                self.queue.push_front((grid, ""));
                continue;
            }
            let block = match moment.structures.linkage_of(moment.now, id) {
                Some(linkage) if linkage.is_tree() => self.tree(id, linkage),
                Some(linkage) => self.list(id, linkage),
                None => Block {
                    shape: Shape::Single,
                    members: vec![self.add_object(id, name, None)],
                    age: id,
                },
            };
            self.blocks.push(block);
        }
    }

    pub(super) fn room(&self) -> usize {
        self.max_cards.saturating_sub(self.cards.len())
    }

    /// Returns the card's index.
    fn add(&mut self, card: Card) -> usize {
        let now = self.moment.now;
        for port in &card.ports {
            if let Root::Object(id) = port.target.root {
                let field = port.source.as_ref().and_then(|source| {
                    let (&index, parent) = source.path.split_last()?;
                    now.slot(&source.root)?.value.at(parent)?.key(index)?.text()
                });
                self.queue.push_back((id, field.unwrap_or("")));
            }
        }
        self.cards.push(card);
        self.cards.len() - 1
    }

    pub(super) fn add_object(
        &mut self,
        id: ObjectId,
        name: &'a str,
        linkage: Option<&Linkage>,
    ) -> usize {
        let moment = self.moment;
        let object = &moment.now.objects[id];
        let kind = shortened(object.name.to_string(), MAX_LABEL_CHARS);
        let is_live = moment.heap.status(id) == Status::Live;
        let (look, title, ink) = if is_live {
            (Look::Object, kind.clone(), Ink::Faint)
        } else {
            let is_leak = matches!(moment.notation, Notation::C | Notation::Cpp);
            let ink = if is_leak { Ink::Red } else { Ink::Faint };
            (Look::Unreachable { is_leak }, "unreachable".to_owned(), ink)
        };
        let description = if is_live {
            kind
        } else {
            format!("{kind}, unreachable")
        };
        let card = Card::new(CardId::Object(id), look, description);
        let mut writer = CardWriter::new(moment, card, Fold::Items(id));
        if let Some(&owner) = moment.owners.get(&id) {
            writer.title(
                shortened(owner.to_owned(), MAX_LABEL_CHARS),
                TextSize::Normal,
                Ink::Text,
            );
        }
        writer.title(title, TextSize::Small, ink);
        let (value, place) = (&object.value, Place::object(id));
        let part = Part { value, place, name };
        let size = match linkage {
            Some(linkage) => writer.node(&part, linkage),
            None => writer.contents(&part, &object.name, CardWriter::CORNER),
        };
        let mut card = writer.finish(size);
        if !is_live {
            card.spot(
                card.rect.with_max_y(CardWriter::CORNER.y),
                Subject::Unreachable(id),
            );
        }
        let home = Some(self.cards.len() as u32);
        self.homes[id] = home;
        // The rows of a grid are objects too.
        for spot in &card.spots {
            if let Subject::Whole(Place {
                root: Root::Object(row),
                ..
            }) = spot.subject
            {
                self.homes[row] = home;
            }
        }
        self.add(card)
    }

    pub(super) fn add_folded(&mut self, hidden: &[ObjectId], fold: Fold) -> usize {
        let text = format!("… {} more", grouped(hidden.len()));
        let card = Card::folded(CardId::FoldedObjects(hidden[0]), text, fold);
        for &id in hidden {
            self.homes[id] = Some(self.cards.len() as u32);
        }
        self.add(card)
    }

    /// Where there was no room for an object, a link that makes room takes the place of its arrow.
    fn cut_ports_to_nowhere(&mut self) {
        for card in &mut self.cards {
            let is_cut = |port: &mut Port| matches!(port.target.root, Root::Object(id) if self.homes.get(id).is_none_or(Option::is_none));
            for port in card.ports.extract_if(.., is_cut).collect::<Vec<_>>() {
                let x = if port.exit == Exit::Either {
                    card.rect.width() - 9.0
                } else {
                    port.dot.x
                };
                let centre = Pos2::new(x, port.dot.y);
                card.write_centred(centre, "…".to_owned(), TextSize::Normal, Ink::Blue);
                let area = egui::Rect::from_center_size(centre, Vec2::splat(16.0));
                card.spot(area, Subject::Fold(Fold::Objects));
            }
        }
    }
}
