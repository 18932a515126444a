//! A square table of values as colours, with a legend. Both scales suit colour-blind eyes.

use egui::{Align2, Color32, FontId, Mesh, Rect, RichText, Sense, Ui, Vec2, pos2, vec2};

use super::fonts;
use super::theme::{GAP, Palette};

/// Blue through near-white to orange.
const DIVERGING: [[u8; 3]; 5] = [
    [23, 80, 160],
    [120, 170, 215],
    [244, 244, 240],
    [245, 170, 90],
    [175, 75, 5],
];
/// Pale yellow through teal to deep blue, darker all the way.
const SEQUENTIAL: [[u8; 3]; 5] = [
    [250, 245, 190],
    [150, 212, 170],
    [55, 165, 180],
    [40, 95, 165],
    [25, 30, 95],
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    low: f64,
    high: f64,
    colours: &'static [[u8; 3]; 5],
}

impl Scale {
    pub(crate) fn around(middle: f64, reach: f64) -> Self {
        Self {
            low: middle - reach,
            high: middle + reach,
            colours: &DIVERGING,
        }
    }

    pub(crate) fn between(low: f64, high: f64) -> Self {
        Self {
            low,
            high,
            colours: &SEQUENTIAL,
        }
    }

    fn colour(self, value: f64) -> Color32 {
        let place = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0) as f32 * 4.0;
        let index = (place as usize).min(3);
        let [from, to] = [index, index + 1]
            .map(|stop| self.colours[stop])
            .map(|[r, g, b]| Color32::from_rgb(r, g, b));
        from.lerp_to_gamma(to, place - index as f32)
    }

    /// A bar of the colours, with three labels: its low end, its middle and its high end.
    pub(crate) fn legend(self, ui: &mut Ui, labels: [String; 3]) {
        const STRIPES: usize = 64;
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
        let bar = Rect::from_center_size(
            row.center_top() + vec2(0.0, 7.0),
            vec2(row.width().min(440.0), 12.0),
        );
        let mut mesh = Mesh::default();
        for stripe in 0..STRIPES {
            let [left, right] = [stripe, stripe + 1]
                .map(|edge| bar.left() + bar.width() * edge as f32 / STRIPES as f32);
            let value = self.low + (self.high - self.low) * stripe as f64 / (STRIPES - 1) as f64;
            mesh.add_colored_rect(
                Rect::from_x_y_ranges(left..=right, bar.y_range()),
                self.colour(value),
            );
        }
        ui.painter().add(mesh);
        for (label, anchor) in
            labels
                .into_iter()
                .zip([Align2::LEFT_TOP, Align2::CENTER_TOP, Align2::RIGHT_TOP])
        {
            let at = pos2(anchor.pos_in_rect(&bar).x, bar.bottom() + 3.0);
            ui.painter().text(
                at,
                anchor,
                label,
                FontId::proportional(13.0),
                ui.visuals().text_color(),
            );
        }
    }
}

pub(crate) struct HeatMap<'a> {
    pub title: &'a str,
    /// By row, from the top.
    pub values: &'a [Vec<f64>],
    pub scale: Scale,
    pub row_label: &'a str,
    pub column_label: &'a str,
    pub cell_text: fn(f64) -> String,
    /// A row and a column to ring.
    pub marked: Option<[usize; 2]>,
}

impl HeatMap<'_> {
    const GUTTER: Vec2 = vec2(48.0, 40.0);
    const TITLE_HEIGHT: f32 = 28.0;

    /// The side of the square that fits in `room`, with its title and axes.
    pub(crate) fn side_within(room: Vec2) -> f32 {
        (room - Self::GUTTER - vec2(GAP, Self::TITLE_HEIGHT))
            .min_elem()
            .max(40.0)
            .floor()
    }

    pub(crate) fn show(&self, ui: &mut Ui, room: Rect) {
        let palette = Palette::of_ui(ui);
        let side = Self::side_within(room.size());
        let centre =
            room.center() + vec2(Self::GUTTER.x - GAP, Self::TITLE_HEIGHT - Self::GUTTER.y) / 2.0;
        let map = Rect::from_center_size(centre.round(), Vec2::splat(side));
        let count = self.values.len();
        let cell = side / count as f32;
        let cell_rect = |row: usize, column: usize| {
            Rect::from_min_size(
                map.min + vec2(column as f32, row as f32) * cell,
                Vec2::splat(cell),
            )
        };
        let (painter, small) = (ui.painter(), FontId::proportional(13.0));

        let mut mesh = Mesh::default();
        mesh.reserve_vertices(4 * count * count);
        let cells = || {
            self.values.iter().enumerate().flat_map(|(row, values)| {
                values
                    .iter()
                    .enumerate()
                    .map(move |(column, &value)| (row, column, value))
            })
        };
        cells().for_each(|(row, column, value)| {
            mesh.add_colored_rect(cell_rect(row, column), self.scale.colour(value));
        });
        painter.add(mesh);
        for (row, column, value) in cells().take(if cell >= 42.0 { usize::MAX } else { 0 }) {
            let ink = if self.scale.colour(value).intensity() > 0.55 {
                Color32::BLACK
            } else {
                Color32::WHITE
            };
            painter.text(
                cell_rect(row, column).center(),
                Align2::CENTER_CENTER,
                (self.cell_text)(value),
                small.clone(),
                ink,
            );
        }
        painter.rect_stroke(map, 0, (1.0, palette.line), egui::StrokeKind::Outside);
        if let Some([row, column]) = self.marked {
            painter.circle_stroke(cell_rect(row, column).center(), 7.0, (2.5, palette.red));
        }

        let every = [1, 2, 5, 10, 20, 50]
            .into_iter()
            .find(|&every| every as f32 * cell >= 28.0)
            .unwrap_or(100);
        for index in (0..count).step_by(every) {
            let middle = cell_rect(index, index).center();
            painter.text(
                pos2(map.left() - 5.0, middle.y),
                Align2::RIGHT_CENTER,
                index,
                small.clone(),
                palette.faint,
            );
            painter.text(
                pos2(middle.x, map.bottom() + 4.0),
                Align2::CENTER_TOP,
                index,
                small.clone(),
                palette.faint,
            );
        }
        painter.text(
            map.center_top() - vec2(0.0, GAP),
            Align2::CENTER_BOTTOM,
            self.title,
            fonts::bold(16.0),
            palette.text,
        );
        painter.text(
            map.center_bottom() + vec2(0.0, 22.0),
            Align2::CENTER_TOP,
            self.column_label,
            small.clone(),
            palette.text,
        );
        let label = painter.layout_no_wrap(self.row_label.to_owned(), small, palette.text);
        let start = map.left_center() + vec2(-Self::GUTTER.x, label.size().x / 2.0);
        painter.add(
            egui::epaint::TextShape::new(start, label, palette.text)
                .with_angle(-std::f32::consts::FRAC_PI_2),
        );

        let response = ui.interact(
            map,
            ui.scope_id().with(("map", room.left() as i32)),
            Sense::hover(),
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, self.title));
        if let Some(pointer) = response.hover_pos() {
            let [row, column] = [pointer.y - map.top(), pointer.x - map.left()]
                .map(|offset| ((offset / cell) as usize).min(count - 1));
            let value = (self.cell_text)(self.values[row][column]);
            response.on_hover_text_at_pointer(RichText::new(format!(
                "{} {row}, {} {column}: {value}",
                self.row_label, self.column_label
            )));
        }
    }
}
