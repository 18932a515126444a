//! Writes a node of a list or a tree, so that its links can leave on the side that suits them.

use egui::{Rect, Vec2, vec2};

use super::moment::target_of;
use super::scene::{Exit, Ink, Mark, Subject, TextSize};
use super::writer::{
    CardWriter, MAX_LABEL_CHARS, PADDING, Part, ROW_HEIGHT, ROWS_ON_PAGE, Row, ink_of,
};
use crate::labs::program::structures::Linkage;
use crate::trace::Value;
use crate::trace::notation::shortened;

impl<'a> CardWriter<'a> {
    /// Writes a node of a list or a tree: its data, and below that its links.
    pub(super) fn node(&mut self, part: &Part<'a>, linkage: &Linkage) -> Vec2 {
        let fields = (0..part.value.child_count()).filter_map(|index| part.child(index));
        let (links, data): (Vec<_>, Vec<_>) = fields.partition(|it| linkage.has(it.name));
        let (children, sideways): (Vec<_>, Vec<_>) = links
            .into_iter()
            .partition(|link| linkage.is_tree() && linkage.backward.as_deref() != Some(link.name));
        let (count, page) = (data.len(), self.page(data.len(), ROWS_ON_PAGE, 0));
        let rows = data.into_iter().take(page.end).map(|part| Row {
            label: shortened(part.name.to_owned(), MAX_LABEL_CHARS),
            part,
        });
        let mut size = self.rows(rows.collect(), count - page.len(), Self::CORNER);

        // The width leaves room for null, so that the card keeps its size when a link changes.
        let small = |text: &str| TextSize::Small.width_of(text);
        let widest = |links: &[Part<'_>]| links.iter().map(|it| small(it.name)).fold(0.0, f32::max);
        let null = small(self.moment.notation.null());
        let sideways_width = widest(&sideways) + null + 3.0 * PADDING;
        size.x = size
            .x
            .max((widest(&children) + 4.0) * children.len() as f32);
        size.x = size.x.max(if sideways.is_empty() {
            0.0
        } else {
            sideways_width
        });
        size.x = size.x.max(self.title_width - PADDING);
        for link in &sideways {
            let corner = Self::CORNER + vec2(0.0, size.y);
            self.sideways_link(link, Rect::from_min_size(corner, vec2(size.x, ROW_HEIGHT)));
            size.y += ROW_HEIGHT;
        }
        let cell = vec2(size.x / children.len().max(1) as f32, 27.0);
        for (index, link) in children.iter().enumerate() {
            let corner = Self::CORNER + vec2(cell.x * index as f32, size.y);
            self.child_link(link, Rect::from_min_size(corner, cell));
        }
        size + Vec2::Y * if children.is_empty() { 0.0 } else { cell.y }
    }

    fn sideways_link(&mut self, link: &Part<'_>, row: Rect) {
        let (name, small) = (link.name.to_owned(), TextSize::Small);
        if self.moment.has_changed(&link.place, link.value) {
            self.card
                .marks
                .push(Mark::Tint(row.expand2(vec2(3.0, -1.0)), Ink::Amber));
        }
        if let Some(target) = target_of(link.value) {
            self.card
                .write_centred(row.center(), name, small, Ink::Faint);
            self.port(
                link.value,
                Some(&link.place),
                target,
                row.center(),
                Exit::Either,
            );
        } else {
            let room = row.width() - self.card.write(row.left_center(), name, small, Ink::Faint);
            let max_chars = ((room - 4.0) / small.width_of("m")) as usize;
            let text = self.moment.program.written(link.value, max_chars);
            let at = row.right_center() - Vec2::X * small.width_of(&text);
            self.card.write(at, text, small, ink_of(link.value));
        }
        self.card.spot(row, Subject::Value(link.place.clone()));
    }

    fn child_link(&mut self, link: &Part<'_>, area: Rect) {
        let label = area.center_top() + vec2(0.0, 6.0);
        (self.card).write_centred(label, link.name.to_owned(), TextSize::Small, Ink::Faint);
        let cell = Rect::from_center_size(area.center_bottom() - vec2(0.0, 7.0), vec2(22.0, 13.0));
        if self.moment.has_changed(&link.place, link.value) {
            self.card.marks.push(Mark::Tint(cell, Ink::Amber));
        }
        self.card.marks.push(Mark::Cell(cell));
        match (target_of(link.value), link.value) {
            (Some(to), value) => self.port(value, Some(&link.place), to, cell.center(), Exit::Down),
            (None, Value::Nothing) => self.card.marks.push(Mark::Null(cell)),
            (None, value) => {
                let sign = if ink_of(value) == Ink::Red { "×" } else { "?" };
                (self.card).write_centred(
                    cell.center(),
                    sign.into(),
                    TextSize::Small,
                    ink_of(value),
                );
            }
        }
        self.card.spot(area, Subject::Value(link.place.clone()));
    }
}
