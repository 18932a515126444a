//! Writes a value as text, and tracks where each element starts so that elements can be clicked.

use std::collections::HashMap;

use egui::text::LayoutJob;
use egui::{FontId, TextFormat};

use crate::sim::number::excerpt;
use crate::trace::value::{Shown, labels};
use crate::trace::{Place, Snapshot, Value};
use crate::views::widgets::theme::Palette;

/// A longer value is truncated. The array pane shows more of an array.
const MAX_VALUE_BYTES: usize = 400;
/// No more fields than this can fit in that length.
const MAX_FIELDS: usize = 100;

/// The route by which each object was first written out. Later ones only name that route.
pub(super) type Written = HashMap<(Place, usize), Place>;

pub(super) struct ValueText<'a> {
    pub job: LayoutJob,
    /// Each element's byte offset in the text, and its route.
    pub routes: Vec<(usize, Place)>,
    now: &'a Snapshot,
    before: &'a Snapshot,
    written: &'a mut Written,
    plain: TextFormat,
    faint: TextFormat,
    changed: TextFormat,
}

impl<'a> ValueText<'a> {
    pub(super) fn new(
        [before, now]: [&'a Snapshot; 2],
        written: &'a mut Written,
        font: &FontId,
        palette: &Palette,
    ) -> Self {
        let plain = TextFormat::simple(font.clone(), palette.text);
        Self {
            job: LayoutJob::default(),
            routes: Vec::new(),
            now,
            before,
            written,
            faint: TextFormat {
                color: palette.faint,
                ..plain.clone()
            },
            changed: TextFormat {
                background: palette.paper.lerp_to_gamma(palette.amber, 0.35),
                ..plain.clone()
            },
            plain,
        }
    }

    /// `value` is stored at `place`, which the user reaches by `route`.
    pub(super) fn write(&mut self, value: &'a Value, place: Place, route: Place) {
        let is_new = self.before.stored(&place) != Some(value);
        if matches!(value, Value::Link(link) if link.shown == Shown::Pointee) {
            self.punctuation("→ ");
        }
        let target = self.now.follow(place, value);
        let (open, close) = match target.value {
            Value::List(_) => ("[".to_owned(), "]"),
            Value::Record(record) => (format!("{} {{", excerpt(&record.kind)), "}"),
            leaf => {
                let is_copy = self.now.stored(&target.place) != Some(leaf);
                let has_changed = !is_copy && self.before.stored(&target.place) != Some(leaf);
                return self.element(&leaf.to_string(), is_new || has_changed, route);
            }
        };
        let identity = (target.place.clone(), target.first);
        if let Some(first) = self.written.get(&identity) {
            let text = format!("same as {}", excerpt(self.now.full_name(first)));
            return self.element(&text.replace(' ', "\u{a0}"), is_new, route);
        }
        self.written.insert(identity, route.clone());
        if target.children().next().is_none() {
            return self.element(&format!("{open}{close}"), is_new, route);
        }
        let keys = (0..MAX_FIELDS).map_while(|index| target.value.key(index));
        let labels = labels(
            keys.map(|it| self.now.expanded(it))
                .collect::<Vec<_>>()
                .iter(),
        );
        self.punctuation(&open);
        for (index, child) in target.children() {
            let place = target.place.child(target.first + index);
            if index > 0 {
                let is_row = route.path.is_empty()
                    && self.now.follow(place.clone(), child).value.is_container();
                self.punctuation(if is_row { ",\n " } else { ", " });
            }
            if self.job.text.len() > MAX_VALUE_BYTES {
                self.punctuation("…");
                break;
            }
            if let Some(label) = labels.get(index) {
                self.punctuation(&format!("{}:\u{a0}", excerpt(label)));
            }
            self.write(child, place, route.child(index));
        }
        self.punctuation(close);
    }

    fn element(&mut self, text: &str, has_changed: bool, route: Place) {
        let format = if has_changed {
            &self.changed
        } else {
            &self.plain
        };
        self.routes.push((self.job.text.len(), route));
        let shown = &text[..text.floor_char_boundary(MAX_VALUE_BYTES)];
        self.job.append(shown, 0.0, format.clone());
        if shown.len() < text.len() {
            self.punctuation("…");
        }
    }

    fn punctuation(&mut self, text: &str) {
        self.job.append(text, 0.0, self.faint.clone());
    }
}
