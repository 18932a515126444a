//! Draws an array as bars or as a grid, with its latest writes and the variables that index it.

use egui::{Align2, Color32, Pos2, Rect, RichText, Sense, Ui, Vec2, pos2, vec2};
use itertools::Itertools;

use super::{Context, go_to_last_write};
use crate::labs::program::arrays::{Array, Highlight, Indexes, Layout, Pointer};
use crate::sim::number::{excerpt, rounded};
use crate::trace::Value;
use crate::views::widgets::theme::{Palette, text_scale};
use crate::views::widgets::{Canvas, chip};

const MAX_BARS: usize = 200;
const MAX_GRID_SIDE: usize = 32;
const MAX_BAR_HEIGHT: f32 = 30.0;
const MAX_CELL_SIZE: f32 = 54.0;
const MIN_FONT_SIZE: f32 = 7.5;
const ROW_NUMBER_WIDTH: f32 = 22.0;
const NAME_SIZE: f32 = 13.0;

/// `chosen` is the label of the array that the user selected, or is empty if there is none.
pub(super) fn show(
    ui: &mut Ui,
    context: &mut Context<'_>,
    arrays: &[Array<'_>],
    indexes: &Indexes,
    chosen: &mut String,
) {
    let latest = arrays.iter().rev().max_by_key(|array| array.last_written());
    let Some(array) = arrays
        .iter()
        .find(|array| array.label == *chosen)
        .or(latest)
    else {
        return;
    };
    let highlight = array.highlight();
    ui.horizontal_wrapped(|ui| {
        if arrays.len() > 1 && context.env.is_interactive {
            for other in arrays {
                if chip(ui, &excerpt(&other.label), other.label == array.label).clicked() {
                    chosen.clone_from(&other.label);
                }
            }
        } else {
            ui.monospace(excerpt(&array.label));
        }
        ui.small(caption_of(&highlight));
        // An index past the end has no row for an arrow to point at, so report it in words.
        if let Some(Pointer { name, index, .. }) = array.index_past_end(context.lab) {
            let text = RichText::new(format!("{} = {index} is past the end", excerpt(name)));
            ui.small(text.color(Palette::of_ui(ui).red));
        }
    });

    let size = (ui.available_size() / text_scale(ui)).max(Vec2::splat(1.0));
    let describe = || format!("The array {}", array.label);
    let (canvas, response) = Canvas::sensing(ui, size, Sense::CLICK, describe);
    let pointers = array.pointers(&context.lab.snapshot, indexes);
    let longest_name = (0..MAX_BARS)
        .map(|row| names_at(&pointers, 0, row).len())
        .max()
        .unwrap_or(0);
    // The margin has a minimum, so that the drawing does not shift as index variables come and go.
    let margin = ROW_NUMBER_WIDTH + 18.0 + longest_name.clamp(5, 14) as f32 * NAME_SIZE * 0.56;
    let mut drawing = Drawing {
        canvas: &canvas,
        highlight,
        pointers,
        area: Rect::from_min_max(pos2(margin, 0.0), size.to_pos2()),
        hovered: None,
    };
    match array.layout {
        Layout::Bars => drawing.bars(&array.items),
        Layout::Cells => drawing.cells(&array.items),
        Layout::Grid => drawing.grid(&array.items),
    }
    if let Some(position) = drawing.hovered {
        let place = array.route_to(&position);
        let label = context.lab.snapshot.full_name(&place);
        if response
            .on_hover_text_at_pointer(format!("Go to the line that set {}", excerpt(label)))
            .clicked()
        {
            go_to_last_write(context, &place);
        }
    }
}

/// Returns a caption that explains the highlighted items.
fn caption_of(highlight: &Highlight<'_>) -> String {
    let text = |position: &[usize]| {
        position
            .iter()
            .fold(String::new(), |text, index| format!("{text}[{index}]"))
    };
    match highlight {
        Highlight::Nothing => String::new(),
        Highlight::Set(position) => format!("{} was set last", text(position)),
        Highlight::Swapped([a, b]) => {
            format!("{} and {} were swapped", text(a.min(b)), text(a.max(b)))
        }
    }
}

fn names_at(pointers: &[Pointer], axis: usize, index: usize) -> String {
    let here = pointers
        .iter()
        .filter(|pointer| pointer.axis == axis && pointer.index == index);
    here.map(|pointer| &*pointer.name).join(", ")
}

/// Formats a value to fit in a cell: shortened, and without quotes.
fn text_of(value: &Value) -> String {
    match value {
        &Value::Float(float) => rounded(float, 4),
        Value::Char(letter) if !letter.is_control() => letter.to_string(),
        Value::Text(text) => text
            .chars()
            .filter(|letter| !letter.is_control())
            .take(24)
            .collect(),
        other => other.to_string().chars().take(24).collect(),
    }
}

struct Drawing<'a> {
    canvas: &'a Canvas,
    highlight: Highlight<'a>,
    pointers: Vec<Pointer>,
    area: Rect,
    /// The position of the item under the mouse.
    hovered: Option<Vec<usize>>,
}

impl Drawing<'_> {
    /// Returns the item's highlight colour, if any. Also records the item if the mouse is over it.
    fn colour_of(&mut self, position: &[usize], place: Rect) -> Option<Color32> {
        if self
            .canvas
            .pointer
            .is_some_and(|pointer| place.contains(pointer))
        {
            self.hovered = Some(position.to_vec());
        }
        match self.highlight {
            Highlight::Swapped(both) if both.contains(&position) => Some(self.canvas.palette.red),
            Highlight::Set(set) if set == position => Some(self.canvas.palette.amber),
            _ => None,
        }
    }

    /// Draws a row's number, and the index variables that point at the row, to the left of `edge`.
    fn row_labels(&self, index: usize, edge: Pos2, height: f32) {
        let palette = self.canvas.palette;
        let size = (height * 0.6).min(12.0);
        if size >= MIN_FONT_SIZE || index.is_multiple_of(10) {
            self.canvas.text(
                edge - vec2(4.0, 0.0),
                Align2::RIGHT_CENTER,
                index,
                size.max(MIN_FONT_SIZE),
                palette.faint,
            );
        }
        let names = names_at(&self.pointers, 0, index);
        if !names.is_empty() {
            let tip = edge - vec2(ROW_NUMBER_WIDTH, 0.0);
            self.canvas
                .arrow(tip - vec2(13.0, 0.0), tip, 1.6, palette.text);
            self.canvas.bold_text(
                tip - vec2(16.0, 0.0),
                Align2::RIGHT_CENTER,
                names,
                NAME_SIZE,
                palette.text,
            );
        }
    }

    fn bars(&mut self, items: &[Value]) {
        let (canvas, area) = (self.canvas, self.area);
        let items = &items[..items.len().min(MAX_BARS)];
        let numbers = || items.iter().filter_map(Value::number);
        let (low, high) = (numbers().fold(0.0, f64::min), numbers().fold(0.0, f64::max));
        let x_of = |number: f64| {
            area.left()
                + area.width()
                    * ((number / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0).max(f64::MIN_POSITIVE))
                        as f32
        };
        let height = (area.height() / items.len() as f32).min(MAX_BAR_HEIGHT);
        let size = (height * 0.62).min(15.0);
        for (index, item) in items.iter().enumerate() {
            let row = Rect::from_min_size(
                area.min + vec2(0.0, height * index as f32),
                vec2(area.width(), height),
            );
            let ends = [x_of(0.0), x_of(item.number().unwrap_or(0.0))];
            let across =
                ends[0].min(ends[1])..=ends[0].max(ends[1]).max(ends[0].min(ends[1]) + 1.5);
            let bar = Rect::from_x_y_ranges(across, row.y_range())
                .shrink2(vec2(0.0, (height * 0.06).min(1.0)));
            let colour = self.colour_of(&[index], row).unwrap_or(canvas.palette.blue);
            canvas.fill(bar, 0.0, colour);
            self.row_labels(index, row.left_center(), height);
            if size >= MIN_FONT_SIZE {
                let text = text_of(item);
                let width = size * 0.68 * text.len() as f32 + 6.0;
                let (at, anchor, colour) = if bar.width() > width {
                    (
                        bar.right_center() - vec2(4.0, 0.0),
                        Align2::RIGHT_CENTER,
                        Color32::WHITE,
                    )
                } else if bar.right() + width < area.right() {
                    (
                        bar.right_center() + vec2(3.0, 0.0),
                        Align2::LEFT_CENTER,
                        canvas.palette.text,
                    )
                } else {
                    (
                        bar.left_center() - vec2(3.0, 0.0),
                        Align2::RIGHT_CENTER,
                        canvas.palette.text,
                    )
                };
                canvas.bold_text(at, anchor, text, size, colour);
            }
        }
    }

    /// Draws the items in one column, in the same layout as bars.
    fn cells(&mut self, items: &[Value]) {
        let items = &items[..items.len().min(MAX_BARS)];
        let size = vec2(
            self.area.width().min(4.0 * MAX_CELL_SIZE),
            (self.area.height() / items.len() as f32).min(MAX_BAR_HEIGHT),
        );
        for (index, item) in items.iter().enumerate() {
            let place = Rect::from_min_size(self.area.min + vec2(0.0, size.y * index as f32), size);
            self.cell(item, &[index], place);
            self.row_labels(index, place.left_center(), size.y);
        }
    }

    fn grid(&mut self, rows: &[Value]) {
        const HEADER: f32 = 44.0;
        let rows = &rows[..rows.len().min(MAX_GRID_SIDE)];
        let cells_of = |row| Value::items(row).unwrap_or(std::slice::from_ref(row));
        let columns = rows
            .iter()
            .map(|row| cells_of(row).len())
            .max()
            .unwrap_or(0)
            .clamp(1, MAX_GRID_SIDE);
        let area = self.area.with_min_y(HEADER);
        let size = (area.size() / vec2(columns as f32, rows.len() as f32))
            .clamp(Vec2::splat(1.0), vec2(1.4, 1.0) * MAX_CELL_SIZE);
        for (y, row) in rows.iter().enumerate() {
            let corner = area.min + vec2(0.0, size.y * y as f32);
            for (x, item) in cells_of(row).iter().take(columns).enumerate() {
                self.cell(
                    item,
                    &[y, x],
                    Rect::from_min_size(corner + vec2(size.x * x as f32, 0.0), size),
                );
            }
            self.row_labels(y, corner + vec2(0.0, size.y / 2.0), size.y);
        }
        let palette = self.canvas.palette;
        for x in 0..columns {
            let top = area.min + vec2(size.x * (x as f32 + 0.5), -1.0);
            if size.x > 14.0 || x.is_multiple_of(5) {
                self.canvas
                    .text(top, Align2::CENTER_BOTTOM, x, 11.0, palette.faint);
            }
            let names = names_at(&self.pointers, 1, x);
            if !names.is_empty() {
                self.canvas.arrow(
                    top - vec2(0.0, 27.0),
                    top - vec2(0.0, 14.0),
                    1.6,
                    palette.text,
                );
                self.canvas.bold_text(
                    top - vec2(0.0, 27.0),
                    Align2::CENTER_BOTTOM,
                    names,
                    NAME_SIZE,
                    palette.text,
                );
            }
        }
    }

    fn cell(&mut self, item: &Value, position: &[usize], place: Rect) {
        let palette = self.canvas.palette;
        let background = if *item == Value::Bool(true) {
            palette.tint(palette.green)
        } else {
            palette.control
        };
        let highlight = self.colour_of(position, place);
        self.canvas.fill(
            place.shrink(place.height().min(16.0) / 16.0),
            2.0,
            highlight.unwrap_or(background),
        );
        let text = text_of(item);
        let size = (place.height() * 0.6)
            .min(1.5 * place.width() / text.chars().count().max(1) as f32)
            .min(17.0);
        if size >= MIN_FONT_SIZE {
            let colour = if highlight.is_some() {
                Color32::WHITE
            } else {
                palette.text
            };
            self.canvas
                .bold_text(place.center(), Align2::CENTER_CENTER, text, size, colour);
        }
    }
}
