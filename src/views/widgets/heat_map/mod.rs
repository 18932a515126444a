//! A heat map: a square table that shows each value as a colour.

mod scale;

use std::f32::consts::FRAC_PI_2;

use egui::epaint::TextShape;
use egui::text::LayoutJob;
use egui::{
    Align, Align2, Color32, Mesh, Painter, Pos2, Rect, Role, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};
use itertools::Itertools;

pub(crate) use self::scale::ColourScale;
use self::scale::FONT;
use super::fonts;
use super::theme::{GAP, MIN_TEXT_SIZE, Palette};

// Sizes are in points.
const TITLE_FONT_SIZE: f32 = 16.0;
const TITLE_HEIGHT: f32 = 34.0;
/// The space for the axes, on the left and below.
const GUTTER: Vec2 = vec2(48.0, 40.0);
const MIN_SIDE: f32 = 40.0;
/// Cells smaller than this do not show their value as text.
const MIN_CELL_WITH_TEXT: f32 = 42.0;
const MIN_INDEX_SPACING: f32 = 28.0;
const RING_RADIUS: f32 = 7.0;

/// Text is black on cells that are brighter than this, and white on the others.
const LIGHT_INTENSITY: f32 = 0.55;

#[derive(Clone, Copy)]
struct Grid {
    rect: Rect,
    cells_per_side: usize,
    cell_side: f32,
}

impl Grid {
    fn within(room: Rect, cells_per_side: usize) -> Self {
        let side = HeatMap::side_within(room.size());
        let centre = room.center() + vec2(GUTTER.x - GAP, TITLE_HEIGHT - GUTTER.y) / 2.0;
        Self {
            rect: Rect::from_center_size(centre.round(), Vec2::splat(side)),
            cells_per_side,
            cell_side: side / cells_per_side as f32,
        }
    }

    fn cell(self, row: usize, column: usize) -> Rect {
        let corner = self.rect.min + vec2(column as f32, row as f32) * self.cell_side;
        Rect::from_min_size(corner, Vec2::splat(self.cell_side))
    }

    /// Returns the row or column at this distance from the top or left edge.
    fn index_at(self, distance: f32) -> usize {
        ((distance / self.cell_side) as usize).min(self.cells_per_side - 1)
    }

    fn paint_note(self, painter: &Painter, note: &str) {
        let mut job = LayoutJob::simple(note.to_owned(), FONT, Color32::BLACK, self.rect.width());
        job.halign = Align::Center;
        let text = painter.layout_job(job);
        let top = self.rect.center() - vec2(0.0, text.size().y / 2.0);
        painter.galley(top, text, Color32::BLACK);
    }

    /// Numbers the rows and columns, or as many of them as there is room for.
    fn paint_indices(self, painter: &Painter, colour: Color32) {
        let step = [1, 2, 5, 10, 20, 50]
            .into_iter()
            .find(|&step| step as f32 * self.cell_side >= MIN_INDEX_SPACING)
            .unwrap_or(100);
        for index in (0..self.cells_per_side).step_by(step) {
            let middle = self.cell(index, index).center();
            let beside_row = pos2(self.rect.left() - 5.0, middle.y);
            painter.text(beside_row, Align2::RIGHT_CENTER, index, FONT, colour);
            let below_column = pos2(middle.x, self.rect.bottom() + 4.0);
            painter.text(below_column, Align2::CENTER_TOP, index, FONT, colour);
        }
    }
}

pub(crate) struct HeatMap<'a> {
    pub title: &'a str,
    /// Indexed by row and then by column. Row 0 is at the top.
    pub values: &'a [Vec<f64>],
    pub scale: ColourScale,
    pub row_label: &'a str,
    pub column_label: &'a str,
    pub cell_text: fn(f64) -> String,
    /// The row and column of a cell to draw a ring around.
    pub ringed: Option<[usize; 2]>,
    /// Written across a map of one colour, which would otherwise look empty. If the cells show
    /// their values, it follows the title.
    pub note: Option<&'a str>,
}

impl HeatMap<'_> {
    /// Returns the side of the largest grid that fits in `room` along with its title and axes.
    pub(crate) fn side_within(room: Vec2) -> f32 {
        let for_cells = room - GUTTER - vec2(GAP, TITLE_HEIGHT);
        for_cells.min_elem().max(MIN_SIDE).floor()
    }

    /// Whether the cells of a map in this room are large enough to show their values.
    pub(crate) fn shows_values(room: Vec2, cells_per_side: usize) -> bool {
        Self::side_within(room) / cells_per_side as f32 >= MIN_CELL_WITH_TEXT
    }

    pub(crate) fn show(&self, ui: &mut Ui, room: Rect) {
        let grid = Grid::within(room, self.values.len());
        self.paint(ui.painter(), grid, room, Palette::of_ui(ui));

        let id = ui.scope_id().with(("map", room.left() as i32));
        let response = ui.interact(grid.rect, id, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, self.title_and_note()));
        if let Some(pointer) = response.hover_pos() {
            response.on_hover_text_at_pointer(self.hover_text(grid, pointer));
        }
    }

    fn title_and_note(&self) -> String {
        [self.title].into_iter().chain(self.note).join(": ")
    }

    fn paint(&self, painter: &Painter, grid: Grid, room: Rect, palette: &Palette) {
        self.paint_cells(painter, grid);
        let title = if Self::shows_values(room.size(), grid.cells_per_side) {
            self.paint_values(painter, grid);
            self.title_and_note()
        } else {
            if let Some(note) = self.note {
                grid.paint_note(painter, note);
            }
            self.title.to_owned()
        };
        painter.rect_stroke(grid.rect, 0, (1.0, palette.line), StrokeKind::Outside);
        if let Some([row, column]) = self.ringed {
            let centre = grid.cell(row, column).center();
            painter.circle_stroke(centre, RING_RADIUS, (2.5, palette.red));
        }
        grid.paint_indices(painter, palette.faint);
        self.paint_labels(painter, title, grid.rect, room, palette.text);
    }

    fn paint_cells(&self, painter: &Painter, grid: Grid) {
        let mut mesh = Mesh::default();
        mesh.reserve_vertices(4 * grid.cells_per_side * grid.cells_per_side);
        for (row, values) in self.values.iter().enumerate() {
            for (column, &value) in values.iter().enumerate() {
                mesh.add_colored_rect(grid.cell(row, column), self.scale.colour(value));
            }
        }
        painter.add(mesh);
    }

    fn paint_values(&self, painter: &Painter, grid: Grid) {
        for (row, values) in self.values.iter().enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let colour = if self.scale.colour(value).intensity() > LIGHT_INTENSITY {
                    Color32::BLACK
                } else {
                    Color32::WHITE
                };
                let centre = grid.cell(row, column).center();
                let text = (self.cell_text)(value);
                painter.text(centre, Align2::CENTER_CENTER, text, FONT, colour);
            }
        }
    }

    fn paint_labels(
        &self,
        painter: &Painter,
        title: String,
        map: Rect,
        room: Rect,
        colour: Color32,
    ) {
        let above = map.center_top() - vec2(0.0, GAP / 2.0);
        // Keep to its own room, so that the titles of neighbouring maps do not overlap.
        let mut job = LayoutJob::simple(
            title,
            fonts::bold(TITLE_FONT_SIZE),
            colour,
            room.width() - GAP,
        );
        job.halign = Align::Center;
        let mut title = painter.layout_job(job.clone());
        if title.rows.len() > 1 {
            job.sections[0].format.font_id.size = MIN_TEXT_SIZE;
            title = painter.layout_job(job);
        }
        let slack = (room.width() - title.size().x).max(0.0) / 2.0;
        let middle = above
            .x
            .clamp(room.center().x - slack, room.center().x + slack);
        painter.galley(pos2(middle, above.y - title.size().y), title, colour);

        let below = map.center_bottom() + vec2(0.0, 22.0);
        painter.text(below, Align2::CENTER_TOP, self.column_label, FONT, colour);

        // The rows' label reads upwards.
        let label = painter.layout_no_wrap(self.row_label.to_owned(), FONT, colour);
        let start = map.left_center() + vec2(-GUTTER.x, label.size().x / 2.0);
        painter.add(TextShape::new(start, label, colour).with_angle(-FRAC_PI_2));
    }

    fn hover_text(&self, grid: Grid, pointer: Pos2) -> String {
        let row = grid.index_at(pointer.y - grid.rect.top());
        let column = grid.index_at(pointer.x - grid.rect.left());
        let value = (self.cell_text)(self.values[row][column]);
        format!(
            "{} {row}, {} {column}: {value}",
            self.row_label, self.column_label
        )
    }
}
