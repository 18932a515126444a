//! Writes values on a card: a row for each variable or field, and a port for each reference.

use std::ops::Range;

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::moment::{Moment, own_object, target_of};
use super::scene::{ArrowStyle, Card, Exit, Fold, Ink, Look, Mark, Port, Subject, TextSize};
use crate::labs::program::arrays::Highlight;
use crate::trace::notation::{is_set, shortened};
use crate::trace::value::{DANGLING, Record, Shown};
use crate::trace::{Place, Value};

pub(super) const ROW_HEIGHT: f32 = 20.0;
pub(super) const PADDING: f32 = 7.0;
pub(super) const MAX_LABEL_CHARS: usize = 18;
const MAX_TEXT_CHARS: usize = 26;
const TITLE_HEIGHT: f32 = 19.0;
const DOT_WIDTH: f32 = 16.0;
/// A folded list or record shows one page of its rows.
pub(super) const ROWS_ON_PAGE: usize = 12;
/// A deeper value is written as text.
const MAX_NESTING: usize = 4;

pub(super) struct CardWriter<'a> {
    pub moment: &'a Moment<'a>,
    pub card: Card,
    /// What a click on this card's `… more` unfolds.
    pub fold: Fold,
    pub title_width: f32,
    nesting: usize,
}

/// A value and what is known about it.
#[derive(Clone)]
pub(super) struct Part<'a> {
    pub value: &'a Value,
    pub place: Place,
    /// The name of the field or the variable that leads to it.
    pub name: &'a str,
}

pub(super) struct Row<'a> {
    pub label: String,
    pub part: Part<'a>,
}

impl Part<'_> {
    pub(super) fn child(&self, index: usize) -> Option<Self> {
        Some(Self {
            value: self.value.child(index)?,
            place: self.place.child(index),
            name: self.value.key(index).and_then(Value::text).unwrap_or(""),
        })
    }
}

impl<'a> CardWriter<'a> {
    /// Where a card's contents begin.
    pub(super) const CORNER: Pos2 = pos2(PADDING, TITLE_HEIGHT + 2.0);

    pub(super) fn new(moment: &'a Moment<'a>, card: Card, fold: Fold) -> Self {
        Self {
            moment,
            card,
            fold,
            title_width: 0.0,
            nesting: 0,
        }
    }

    /// Adds a text to the card's title.
    pub(super) fn title(&mut self, text: String, size: TextSize, ink: Ink) {
        let at = pos2(PADDING + self.title_width, TITLE_HEIGHT / 2.0 + 2.0);
        self.title_width += self.card.write(at, text, size, ink) + PADDING;
    }

    /// Adds it only if the card, with contents of this width, need not grow for it.
    pub(super) fn caption(&mut self, text: String, width: f32) {
        if self.title_width + TextSize::Small.width_of(&text) <= width {
            self.title(text, TextSize::Small, Ink::Faint);
        }
    }

    pub(super) fn finish(mut self, contents: Vec2) -> Card {
        let width = (contents.x + PADDING).max(self.title_width) + PADDING;
        self.card.rect.max = pos2(width, Self::CORNER.y + contents.y + 4.0).ceil();
        self.card
    }

    /// The part of `count` items to draw: the page that holds `focus`, unless the card is unfolded.
    pub(super) fn page(&self, count: usize, length: usize, focus: usize) -> Range<usize> {
        if self.fold.is_in(self.moment.unfolded) || count <= length + length / 3 {
            return 0..count;
        }
        let start = (focus / length * length).min(count - length);
        start..start + length
    }

    /// Writes the link that unfolds the card, if any items are hidden. Returns its size.
    pub(super) fn more(&mut self, hidden: usize, corner: Pos2) -> Vec2 {
        if hidden == 0 {
            return Vec2::ZERO;
        }
        let at = corner + vec2(0.0, ROW_HEIGHT / 2.0);
        let text = format!("… {hidden} more");
        let width = self.card.write(at, text, TextSize::Small, Ink::Blue);
        let rect = Rect::from_min_size(corner, vec2(width, ROW_HEIGHT));
        self.card.spot(rect, Subject::Fold(self.fold));
        rect.size()
    }

    /// Returns the size that the rows take.
    pub(super) fn rows(&mut self, rows: Vec<Row<'a>>, hidden: usize, corner: Pos2) -> Vec2 {
        let widths = rows.iter().map(|row| TextSize::Normal.width_of(&row.label));
        let indent = widths.fold(0.0, f32::max) + 4.0;
        let mut size = Vec2::ZERO;
        for Row { label, part } in rows {
            let start = corner + vec2(0.0, size.y);
            let middle = start + vec2(0.0, ROW_HEIGHT / 2.0);
            self.card.write(middle, label, TextSize::Normal, Ink::Faint);
            let value = self.value(&part, start + vec2(indent, 0.0));
            size = vec2(size.x.max(indent + value.x), size.y + value.y);
        }
        let more = self.more(hidden, corner + vec2(0.0, size.y));
        vec2(size.x.max(more.x), size.y + more.y)
    }

    /// Writes a value inside a row. A struct or an array there gets a border.
    fn value(&mut self, part: &Part<'a>, corner: Pos2) -> Vec2 {
        const INSET: Vec2 = vec2(4.0, 2.0);
        if part.value.child_count() == 0 || self.nesting == MAX_NESTING {
            return self.leaf(part.value, Some(&part.place), corner);
        }
        self.nesting += 1;
        let size = self.contents(part, "", corner + 2.0 * INSET) + 3.0 * INSET;
        self.nesting -= 1;
        let border = Rect::from_min_max(corner + INSET, corner + size);
        self.card.marks.push(Mark::Cell(border));
        self.card.spot(border, Subject::Whole(part.place.clone()));
        size + Vec2::Y * INSET.y
    }

    /// Writes what an object, or a struct or an array inside one, holds. `kind` is its type.
    pub(super) fn contents(&mut self, part: &Part<'a>, kind: &str, corner: Pos2) -> Vec2 {
        match part.value {
            Value::List(items) if items.is_empty() => self.empty(corner),
            Value::Record(record) if record.fields.is_empty() => self.empty(corner),
            Value::List(items) if items.iter().all(Value::is_plain) => {
                self.array(part, !is_set(kind), corner)
            }
            Value::List(_) | Value::Record(_) => match self.moment.rows_of_grid(part) {
                Some(rows) => self.grid(part, &rows, corner),
                None => self.children(part, kind, corner),
            },
            value => self.leaf(value, Some(&part.place), corner),
        }
    }

    fn empty(&mut self, corner: Pos2) -> Vec2 {
        let middle = corner + vec2(0.0, ROW_HEIGHT / 2.0);
        let width = (self.card).write(middle, "empty".to_owned(), TextSize::Small, Ink::Faint);
        vec2(width, ROW_HEIGHT)
    }

    fn children(&mut self, part: &Part<'a>, kind: &str, corner: Pos2) -> Vec2 {
        let moment = self.moment;
        let pointers = moment.pointers_into(part);
        let written = Highlight::of(moment.now, [&part.place].into_iter()).latest();
        let written = written.and_then(|place| place.path.last().copied());
        let focus = pointers.first().map(|it| it.index).or(written);
        let count = part.value.child_count();
        let page = self.page(count, ROWS_ON_PAGE, focus.unwrap_or(0));
        let is_map = part.value.as_record().is_some_and(Record::is_map);
        let label_of = |index: usize| match part.value.key(index) {
            Some(key) if is_map => moment.notation.write(moment.now, key, MAX_LABEL_CHARS),
            Some(key) => shortened(key.label(), MAX_LABEL_CHARS),
            None if is_set(kind) => String::new(),
            None => {
                let here = pointers
                    .iter()
                    .filter(|it| (it.axis, it.index) == (0, index));
                let names: String = here.flat_map(|it| [" = ", &it.name]).collect();
                shortened(format!("{index}{names}"), MAX_LABEL_CHARS)
            }
        };
        let rows = page.clone().filter_map(|index| {
            let (label, part) = (label_of(index), part.child(index)?);
            Some(Row { label, part })
        });
        self.rows(rows.collect(), count - page.len(), corner)
    }

    /// Writes a value that takes one row. A returned value has no place.
    pub(super) fn leaf(&mut self, value: &Value, place: Option<&Place>, corner: Pos2) -> Vec2 {
        let moment = self.moment;
        let has_changed = place.is_some_and(|place| moment.has_changed(place, value));
        let is_inline = matches!(*value, Value::Ref(id) if moment.is_inline(id));
        let target = target_of(value).filter(|_| !is_inline);
        let shown = match value {
            Value::Link(link) if let Shown::Copy(copy) = &link.shown => Some(copy),
            _ => Some(value).filter(|_| target.is_none()),
        };
        let own = own_object(value).and_then(|id| moment.now.objects.get(id));
        let text = match own {
            Some(object) => Some(shortened(object.name.to_string(), MAX_LABEL_CHARS)),
            None => shown.map(|it| moment.notation.write(moment.now, it, MAX_TEXT_CHARS)),
        };
        let text_width = text
            .as_ref()
            .map_or(0.0, |it| TextSize::Normal.width_of(it) + 8.0);
        let dot_width = if target.is_some() && own.is_none() {
            DOT_WIDTH
        } else {
            0.0
        };
        let rect = Rect::from_min_size(corner, vec2(text_width + dot_width, ROW_HEIGHT));
        if has_changed {
            let tint = rect.shrink2(vec2(0.0, 1.0));
            self.card.marks.push(Mark::Tint(tint, Ink::Amber));
        }
        if let Some(text) = text {
            let at = rect.left_center() + vec2(4.0, 0.0);
            self.card.write(at, text, TextSize::Normal, ink_of(value));
        }
        if let Some(target) = target {
            let dot = rect.right_center() - vec2(DOT_WIDTH / 2.0, 0.0);
            self.port(value, place, target, dot, Exit::Right);
        }
        let subject = place.cloned().map_or(Subject::Result, Subject::Value);
        self.card.spot(rect, subject);
        rect.size()
    }

    pub(super) fn port(
        &mut self,
        value: &Value,
        place: Option<&Place>,
        target: Place,
        dot: Pos2,
        exit: Exit,
    ) {
        let style = match value {
            _ if own_object(value).is_some() => ArrowStyle::Invisible,
            _ if self.card.is_unreachable() => ArrowStyle::Faded,
            _ if place.is_none_or(|it| self.moment.has_changed(it, value)) => ArrowStyle::Changed,
            _ if self.card.look == Look::Waiting => ArrowStyle::Faded,
            _ => ArrowStyle::Plain,
        };
        self.card.ports.push(Port {
            source: place.cloned(),
            target,
            dot,
            exit,
            style,
        });
    }
}

pub(super) fn ink_of(value: &Value) -> Ink {
    match value {
        Value::Word(word) if &**word == DANGLING => Ink::Red,
        Value::Nothing => Ink::Blue,
        Value::Unset => Ink::Faint,
        _ if own_object(value).is_some() => Ink::Faint,
        _ => Ink::Text,
    }
}
