//! A diagram as plain geometry: cards, what is written on them, and arrows. It needs no fonts to
//! be measured, because all its text is monospaced.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use egui::{Pos2, Rect, Vec2};
use serde::{Deserialize, Serialize};

use crate::trace::{ObjectId, Place};

/// A character's width divided by the font size.
const CHAR_WIDTH_RATIO: f32 = 0.603;

#[derive(Default)]
pub(super) struct Scene {
    pub cards: Vec<Card>,
    pub arrows: Vec<Arrow>,
    /// The lines of a call tree.
    pub branches: Vec<[Pos2; 2]>,
    /// From the origin.
    pub size: Vec2,
    pub columns: Columns,
    /// What should be in view if the whole scene is not.
    pub focus: Option<Rect>,
}

/// The widths of the call stack and of the objects. The call tree comes after those.
#[derive(Clone, Copy, Default)]
pub(super) struct Columns {
    pub stack: f32,
    pub objects: f32,
}

/// Identifies a card from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum CardId {
    Globals,
    /// The step at which the call began, and its depth.
    Call(usize, usize),
    FoldedCalls,
    Object(ObjectId),
    /// The first of the objects that it stands for.
    FoldedObjects(ObjectId),
    /// An index into the run's call tree.
    TreeCall(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Object,
    /// It is a leak unless garbage is collected.
    Unreachable {
        is_leak: bool,
    },
    Waiting,
    Running,
    Folded,
}

/// The positions of its marks, spots and ports are relative to its corner.
pub(super) struct Card {
    pub id: CardId,
    pub look: Look,
    pub rect: Rect,
    /// For a screen reader.
    pub description: String,
    pub marks: Vec<Mark>,
    pub spots: Vec<Spot>,
    pub ports: Vec<Port>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Text,
    Faint,
    Blue,
    Amber,
    Red,
    Green,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextSize {
    Normal,
    Small,
}

pub(super) enum Mark {
    /// The point is the middle of the text's left side.
    Text(Pos2, String, TextSize, Ink),
    Bar(Rect, Ink),
    /// A pale background.
    Tint(Rect, Ink),
    Cell(Rect),
    /// A cell that is struck through, as textbooks draw null.
    Null(Rect),
    /// A small triangle with this tip, which points in this direction.
    Marker(Pos2, Vec2, Ink),
}

/// A part of a card that can be clicked, or that an arrow can point at.
pub(super) struct Spot {
    pub rect: Rect,
    pub subject: Subject,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    Value(Place),
    /// An item of an array. An arrow comes to it from below.
    Item(Place),
    /// A struct or an array inside another. Only its parts can be clicked.
    Whole(Place),
    Result,
    Unreachable(ObjectId),
    Fold(Fold),
    Step(usize),
}

/// Something large, which is drawn in part until the user unfolds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Fold {
    Calls,
    Variables,
    Items(ObjectId),
    /// The list with this oldest node, or the subtree with this root.
    Structure(ObjectId),
    /// The objects for which there was no room.
    Objects,
    Everything,
}

/// Where an arrow starts.
#[derive(Clone)]
pub(super) struct Port {
    /// The place that holds the reference. A returned value has none.
    pub source: Option<Place>,
    pub target: Place,
    pub dot: Pos2,
    pub exit: Exit,
    pub style: ArrowStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Right,
    /// Left or right, whichever is nearer to the target. The dot moves to that side.
    Either,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ArrowStyle {
    Plain,
    Changed,
    Faded,
    /// The variable is that object, and does not point at it. The object bears its name instead.
    Invisible,
}

pub(super) struct Arrow {
    /// The indexes of its card, of its port there, and of the card that it leads to.
    pub from: usize,
    pub port: usize,
    pub to: usize,
    /// In a large scene, these are found only once the arrow comes into view.
    pub points: OnceCell<Vec<Pos2>>,
}

impl Scene {
    pub(super) fn port_of(&self, arrow: &Arrow) -> &Port {
        &self.cards[arrow.from].ports[arrow.port]
    }
}

impl TextSize {
    pub(super) fn points(self) -> f32 {
        match self {
            Self::Normal => 13.0,
            Self::Small => 11.0,
        }
    }

    pub(super) fn width_of(self, text: &str) -> f32 {
        // From here on are the Asian scripts and emoji, which take two columns.
        let columns = |letter: char| if letter >= '\u{2e80}' { 2 } else { 1 };
        text.chars().map(columns).sum::<usize>() as f32 * self.points() * CHAR_WIDTH_RATIO
    }
}

impl Fold {
    pub(super) fn is_in(self, unfolded: &BTreeSet<Self>) -> bool {
        unfolded.contains(&self) || unfolded.contains(&Self::Everything)
    }
}

impl Subject {
    pub(super) fn place(&self) -> Option<&Place> {
        match self {
            Self::Value(place) | Self::Item(place) | Self::Whole(place) => Some(place),
            _ => None,
        }
    }
}

impl Card {
    pub(super) fn is_unreachable(&self) -> bool {
        matches!(self.look, Look::Unreachable { .. })
    }

    pub(super) fn new(id: CardId, look: Look, description: String) -> Self {
        Self {
            id,
            look,
            rect: Rect::ZERO,
            description,
            marks: Vec::new(),
            spots: Vec::new(),
            ports: Vec::new(),
        }
    }

    /// A card that stands for what is folded. A click unfolds that.
    pub(super) fn folded(id: CardId, text: String, fold: Fold) -> Self {
        let mut card = Self::new(id, Look::Folded, text.clone());
        let width = card.write(Pos2::new(8.0, 13.0), text, TextSize::Small, Ink::Blue);
        card.rect.max = Pos2::new(width + 16.0, 26.0);
        card.spot(card.rect, Subject::Fold(fold));
        card
    }

    /// Returns the text's width.
    pub(super) fn write(&mut self, at: Pos2, text: String, size: TextSize, ink: Ink) -> f32 {
        let width = size.width_of(&text);
        self.marks.push(Mark::Text(at, text, size, ink));
        width
    }

    pub(super) fn write_centred(&mut self, centre: Pos2, text: String, size: TextSize, ink: Ink) {
        let start = centre - Vec2::X * size.width_of(&text) / 2.0;
        self.write(start, text, size, ink);
    }

    pub(super) fn spot(&mut self, rect: Rect, subject: Subject) {
        self.spots.push(Spot { rect, subject });
    }

    pub(super) fn move_to(&mut self, corner: Pos2) {
        self.rect = Rect::from_min_size(corner, self.rect.size());
    }
}
