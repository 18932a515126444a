//! Writes an array as bars and cells, or as a grid, with its latest writes and its index variables.

use std::ops::Range;

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use itertools::Itertools;

use super::moment::{Moment, target_of};
use super::scene::{Ink, Mark, Subject, TextSize};
use super::writer::{CardWriter, MAX_LABEL_CHARS, Part, ink_of};
use crate::labs::program::arrays::{Highlight, Indexes, Pointer};
use crate::labs::program::heap::Referrers;
use crate::sim::number::rounded;
use crate::trace::notation::{is_set, shortened};
use crate::trace::{ObjectId, Place, Root, Value};

const CELL_HEIGHT: f32 = 22.0;
const MIN_CELL_WIDTH: f32 = 24.0;
const MAX_CELL_CHARS: usize = 12;
const INDEX_HEIGHT: f32 = 14.0;
const POINTER_HEIGHT: f32 = 21.0;
const BAR_HEIGHT: f32 = 72.0;
/// Fewer numbers than this have no shape worth drawing.
const MIN_BARS: usize = 6;
/// A folded array shows one page of its cells, and a folded grid one in each direction.
const CELLS_ON_PAGE: usize = 12;
/// Cells wrap at this width.
const MAX_LINE_WIDTH: f32 = 480.0;
const MAX_GRID_SIDE: usize = 64;

impl<'a> Moment<'a> {
    fn indexes_of(&self, indexes: &Indexes, array: &Part<'a>) -> Vec<Pointer> {
        let names = self.names.get(&array.place).map_or(&[][..], Vec::as_slice);
        // The name of a variable is among those already, with its scope.
        let is_variable =
            matches!(array.place.root, Root::Variable(..)) && array.place.path.is_empty();
        indexes.pointers(self.now, names, if is_variable { "" } else { array.name })
    }

    /// An array keeps its bars while it grows or shrinks.
    fn has_bars(&self, array: &Part<'_>) -> bool {
        let items = array.value.items().unwrap_or_default();
        let longest = match array.place.root {
            Root::Object(id) if array.place.path.is_empty() => {
                self.structures.most_items(id).max(items.len())
            }
            _ => items.len(),
        };
        let may_be_number =
            |it: &Value| matches!(it, Value::Unset | Value::Word(_)) || it.number().is_some();
        matches!(
            items.first(),
            Some(Value::Int(_) | Value::Float(_) | Value::Unset)
        ) && longest >= MIN_BARS
            && items.iter().all(may_be_number)
    }

    pub(super) fn pointers_into(&self, array: &Part<'a>) -> Vec<Pointer> {
        if array.value.items().is_none() {
            return Vec::new();
        }
        let mut pointers = self.indexes_of(self.indexes, array);
        pointers.extend(
            self.pointers
                .get(&array.place)
                .into_iter()
                .flatten()
                .cloned(),
        );
        pointers
    }

    /// The rows, if the list is a grid. A row that is also stored elsewhere is drawn apart, with
    /// arrows to it, because that sharing is what a student needs to see.
    pub(super) fn rows_of_grid(&self, list: &Part<'a>) -> Option<Vec<Part<'a>>> {
        let row_of = |(index, item): (usize, &'a Value)| {
            let place = match target_of(item) {
                None => list.place.child(index),
                Some(Place {
                    root: Root::Object(id),
                    path,
                }) if path.is_empty()
                    && self.is_only_in(id, &list.place)
                    && !self.is_inline(id) =>
                {
                    (!is_set(&self.now.objects.get(id)?.name)).then(|| Place::object(id))?
                }
                Some(_) => return None,
            };
            let value = self.now.stored(&place)?;
            let is_flat = value.items()?.iter().all(Value::is_plain);
            let name = "";
            is_flat.then_some(Part { value, place, name })
        };
        list.value.items()?.iter().enumerate().map(row_of).collect()
    }

    fn is_only_in(&self, row: ObjectId, list: &Place) -> bool {
        matches!(self.heap.referrers(row), Referrers::One(owner) if *list == Place::object(owner))
    }

    /// The grid that this object is a row of, if any.
    pub(super) fn grid_of(&self, row: ObjectId) -> Option<ObjectId> {
        let Referrers::One(grid) = self.heap.referrers(row) else {
            return None;
        };
        self.now.objects.get(row)?.value.items()?;
        let (value, place) = (&self.now.objects.get(grid)?.value, Place::object(grid));
        self.rows_of_grid(&Part {
            value,
            place,
            name: "",
        })
        .map(|_| grid)
    }

    fn cell_text(&self, value: &Value) -> String {
        match value {
            &Value::Float(real) if value.to_string().len() > 7 => rounded(real, 4),
            _ => self.notation.write(self.now, value, MAX_CELL_CHARS),
        }
    }
}

fn names_at(pointers: &[Pointer], axis: usize, index: usize) -> String {
    let here = pointers
        .iter()
        .filter(|it| (it.axis, it.index) == (axis, index));
    shortened(here.map(|it| &it.name).unique().join(", "), MAX_LABEL_CHARS)
}

impl<'a> CardWriter<'a> {
    /// Writes a list of plain values. Those of a set have no indexes.
    pub(super) fn array(&mut self, array: &Part<'a>, is_ordered: bool, corner: Pos2) -> Vec2 {
        let moment = self.moment;
        let items = array.value.items().unwrap_or_default();
        let highlight = Highlight::of(moment.now, is_ordered.then_some(&array.place).into_iter());
        let pointers = moment.pointers_into(array);
        let written = highlight.latest().and_then(|it| it.path.last().copied());
        let focus = pointers.first().map(|it| it.index).or(written);
        let page = self.page(items.len(), CELLS_ON_PAGE, focus.unwrap_or(0));
        let width = self.cell_width(items[page.clone()].iter(), page.end);
        let line_length = ((MAX_LINE_WIDTH / width) as usize).clamp(1, page.len().max(1));
        // Once there is room for pointers it stays, so that the card does not change its size.
        let may_have_pointers = is_ordered && !(moment.indexes.is_empty() && pointers.is_empty());

        let mut area = Rect::from_min_size(corner, vec2(width * line_length as f32, 0.0));
        let is_one_line = line_length == items.len();
        let has_bars = is_ordered && moment.has_bars(array);
        if has_bars {
            area.max.y += BAR_HEIGHT;
            self.bars(array, &highlight, area);
            area.max.y += 2.0;
        }
        // Where the cells are only a part, the pointers go under the bars, which show everything.
        let has_overview = has_bars && !is_one_line;
        if has_overview && may_have_pointers {
            let overview = Rect::from_min_size(area.left_bottom(), vec2(area.width(), 0.0));
            area |= self.pointers_below(&pointers, 0, 0..items.len(), overview);
        }
        let cells_width = width * line_length as f32;
        for start in page.clone().step_by(line_length) {
            let line = start..(start + line_length).min(page.end);
            let mut cells = self.cells(array, line.clone(), &highlight, area.left_bottom(), width);
            if is_ordered {
                cells.max.y += self.indexes(line.clone(), cells.left_bottom(), width);
            }
            area |= cells;
            if may_have_pointers && !has_overview {
                let is_last = line.end == items.len();
                area |= self.pointers_below_cells(array, &pointers, line, is_last, cells);
            }
        }
        let more = self.more(items.len() - page.len(), area.left_bottom());
        self.captions(array, &highlight, &[items.len()], cells_width);
        vec2(area.width().max(more.x), area.height() + more.y)
    }

    pub(super) fn grid(&mut self, grid: &Part<'a>, rows: &[Part<'a>], corner: Pos2) -> Vec2 {
        let moment = self.moment;
        let highlight = Highlight::of(moment.now, rows.iter().map(|row| &row.place));
        let pointers = moment.pointers_into(grid);
        let written = highlight.latest().and_then(|place| {
            let row = rows.iter().position(|row| row.place.overlaps(place))?;
            Some([row, *place.path.last()?])
        });
        let longest = rows.iter().map(|row| row.value.child_count()).max();
        let counts = [rows.len(), longest.unwrap_or(0)];
        let [down, across] = [0, 1].map(|axis| {
            let pointer = pointers.iter().find(|it| it.axis == axis);
            let focus = pointer.map(|it| it.index).or(written.map(|it| it[axis]));
            let page = self.page(counts[axis], CELLS_ON_PAGE, focus.unwrap_or(0));
            page.start..page.end.min(page.start + MAX_GRID_SIDE)
        });
        let columns_of = |row: &Part<'_>| across.start..across.end.min(row.value.child_count());
        let values = (rows[down.clone()].iter())
            .flat_map(|row| columns_of(row).filter_map(|index| row.value.child(index)));
        let width = self.cell_width(values, across.end);
        let indent = TextSize::Small.width_of(&down.end.to_string()) + 5.0;

        let top_left = corner + vec2(indent, 0.0);
        let header = self.indexes(across.clone(), top_left, width);
        let mut cells = Rect::from_min_size(top_left, vec2(width * across.len() as f32, header));
        let mut area = Rect::from_min_max(corner, cells.max);
        for index in down.clone() {
            let (row, start) = (&rows[index], cells.left_bottom());
            let middle = pos2(corner.x, start.y + CELL_HEIGHT / 2.0);
            (self.card).write(middle, index.to_string(), TextSize::Small, Ink::Faint);
            self.cells(row, columns_of(row), &highlight, start, width);
            cells.max.y += CELL_HEIGHT;
            let whole = Rect::from_min_max(start, cells.max);
            self.card.spot(whole, Subject::Whole(row.place.clone()));
            let names = names_at(&pointers, 0, index);
            if !names.is_empty() {
                let tip = whole.right_center() + vec2(2.0, 0.0);
                self.card
                    .marks
                    .push(Mark::Marker(tip, Vec2::LEFT, Ink::Text));
                let at = tip + vec2(9.0, 0.0);
                area.extend_with_x(at.x + self.card.write(at, names, TextSize::Small, Ink::Text));
            }
        }
        area |= cells;
        if !moment.indexes.is_empty() {
            area.extend_with_x(cells.right() + 34.0);
            area |= self.pointers_below(&pointers, 1, across.clone(), cells);
        }
        let hidden = counts[0] * counts[1] - down.len() * across.len();
        let more = self.more(hidden, area.left_bottom());
        self.captions(grid, &highlight, &counts, area.width());
        vec2(area.width().max(more.x), area.height() + more.y)
    }

    fn cell_width<'v>(&self, values: impl Iterator<Item = &'v Value>, end: usize) -> f32 {
        let widths = values.map(|it| TextSize::Normal.width_of(&self.moment.cell_text(it)) + 8.0);
        let index = TextSize::Small.width_of(&end.to_string()) + 4.0;
        widths.fold(MIN_CELL_WIDTH.max(index), f32::max).ceil()
    }

    /// The colour of an item that was written last or just now.
    fn highlight_of(&self, item: &Part<'_>, highlight: &Highlight<'_>) -> Option<Ink> {
        let was_different = || {
            let before = self.moment.before.stored(&item.place);
            before.is_some_and(|before| before != item.value)
        };
        match *highlight {
            Highlight::Swapped(both) if both.contains(&&item.place) => Some(Ink::Red),
            Highlight::Set(place) if *place == item.place => Some(Ink::Amber),
            _ => was_different().then_some(Ink::Amber),
        }
    }

    /// Returns the area of the line of cells.
    fn cells(
        &mut self,
        list: &Part<'_>,
        range: Range<usize>,
        highlight: &Highlight<'_>,
        corner: Pos2,
        width: f32,
    ) -> Rect {
        let mut line = Rect::from_min_size(corner, vec2(0.0, CELL_HEIGHT));
        for item in range.filter_map(|index| list.child(index)) {
            let cell = Rect::from_min_size(line.right_top(), vec2(width, CELL_HEIGHT));
            let truth = (*item.value == Value::Bool(true)).then_some(Ink::Green);
            let tint = self.highlight_of(&item, highlight).or(truth);
            self.card
                .marks
                .extend(tint.map(|ink| Mark::Tint(cell, ink)));
            self.card.marks.push(Mark::Cell(cell));
            let text = self.moment.cell_text(item.value);
            (self.card).write_centred(cell.center(), text, TextSize::Normal, ink_of(item.value));
            self.card.spot(cell, Subject::Item(item.place));
            line |= cell;
        }
        line
    }

    /// Returns their height.
    fn indexes(&mut self, range: Range<usize>, corner: Pos2, width: f32) -> f32 {
        for (column, index) in range.enumerate() {
            let centre = corner + vec2(width * (column as f32 + 0.5), INDEX_HEIGHT / 2.0);
            (self.card).write_centred(centre, index.to_string(), TextSize::Small, Ink::Faint);
        }
        INDEX_HEIGHT
    }

    fn bars(&mut self, array: &Part<'_>, highlight: &Highlight<'_>, area: Rect) {
        // Halves, so that the difference of two huge numbers stays finite.
        let halves = || (array.value.children()).map(|it| it.number().unwrap_or(0.0) / 2.0);
        let (low, high) = (halves().fold(0.0, f64::min), halves().fold(0.0, f64::max));
        let y_of = |half: f64| {
            let share = (half - low) / (high - low).max(f64::MIN_POSITIVE);
            area.bottom() - (area.height() - 1.0) * share as f32
        };
        let width = area.width() / array.value.child_count() as f32;
        for (index, half) in halves().enumerate() {
            let Some(item) = array.child(index) else {
                break;
            };
            let column = Rect::from_min_size(
                area.min + vec2(width * index as f32, 0.0),
                vec2(width, area.height()),
            );
            let ends = (y_of(half).min(y_of(0.0)) - 1.0)..=y_of(half).max(y_of(0.0));
            let bar = Rect::from_x_y_ranges(column.x_range().shrink(width / 10.0), ends);
            let ink = self.highlight_of(&item, highlight).unwrap_or(Ink::Blue);
            self.card.marks.push(Mark::Bar(bar, ink));
            self.card.spot(column, Subject::Item(item.place));
        }
    }

    /// After the last item there is room for one more, where a finished loop leaves its pointer.
    fn pointers_below_cells(
        &mut self,
        array: &Part<'_>,
        pointers: &[Pointer],
        mut line: Range<usize>,
        is_last: bool,
        mut cells: Rect,
    ) -> Rect {
        if is_last {
            let beyond = cells.with_min_x(cells.right());
            let beyond = beyond.with_max_x(cells.right() + cells.width() / line.len() as f32);
            self.card
                .spot(beyond, Subject::Item(array.place.child(line.end)));
            cells |= beyond;
            line.end += 1;
        }
        self.pointers_below(pointers, 0, line, cells)
    }

    /// Labels the items of `range`, which share the width of `above`. Returns the labels' area.
    fn pointers_below(
        &mut self,
        pointers: &[Pointer],
        axis: usize,
        range: Range<usize>,
        above: Rect,
    ) -> Rect {
        let width = above.width() / range.len().max(1) as f32;
        let mut area =
            Rect::from_min_size(above.left_bottom(), vec2(above.width(), POINTER_HEIGHT));
        let indexes = pointers
            .iter()
            .filter(|it| it.axis == axis)
            .map(|it| it.index);
        let mut free_from = area.left();
        for index in indexes.filter(|it| range.contains(it)).sorted().dedup() {
            let x = above.left() + width * ((index - range.start) as f32 + 0.5);
            (self.card.marks).push(Mark::Marker(pos2(x, area.top() + 1.0), Vec2::UP, Ink::Text));
            let names = names_at(pointers, axis, index);
            let length = TextSize::Small.width_of(&names);
            let start = (x - length / 2.0)
                .min(above.right() - length)
                .max(free_from);
            let at = pos2(start, area.bottom() - 7.0);
            self.card.write(at, names, TextSize::Small, Ink::Text);
            area.extend_with_x(start + length);
            free_from = start + length + 7.0;
        }
        area
    }

    /// Explains the highlight, and names an index that is out of bounds where the program failed.
    fn captions(
        &mut self,
        array: &Part<'a>,
        highlight: &Highlight<'_>,
        counts: &[usize],
        width: f32,
    ) {
        let moment = self.moment;
        let failed = Indexes::of_failure(moment.program).unwrap_or_default();
        // A final `Word` stands for items that were not recorded, so the real length is unknown.
        let is_cut = matches!(array.value.children().last(), Some(Value::Word(_)));
        let pointers = moment.indexes_of(&failed, array);
        let is_outside =
            |it: &&Pointer| counts.get(it.axis).is_some_and(|&count| it.index >= count);
        if let Some(Pointer { name, index, .. }) =
            pointers.iter().rfind(is_outside).filter(|_| !is_cut)
        {
            let name = shortened(name.to_string(), MAX_LABEL_CHARS);
            let text = format!("{name} = {index} is past the end");
            self.card.description = format!("{}: {text}", self.card.description);
            return self.title(text, TextSize::Small, Ink::Red);
        }
        let index_of = |place: &Place| place.path.last().copied().unwrap_or(0);
        let text = match *highlight {
            _ if counts.len() > 1 || !array.place.path.is_empty() => return,
            Highlight::Nothing => return,
            Highlight::Set(place) => format!("[{}] was set last", index_of(place)),
            Highlight::Swapped(both) => {
                let [a, b] = both.map(index_of);
                format!("[{}] and [{}] were swapped", a.min(b), a.max(b))
            }
        };
        self.card.description = format!("{}: {text}", self.card.description);
        self.caption(text, width);
    }
}
