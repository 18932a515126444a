//! A drawing surface with its own units. It is scaled to fit, and keeps its aspect ratio.

use egui::{
    Align2, Color32, CornerRadius, FontId, Painter, Pos2, Rect, Role, Sense, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo,
};

use super::fonts;
use super::theme::{CARD_ROUNDING, MIN_TEXT_SIZE, Palette};

const MIN_SCALE: f32 = 0.05;
/// More room than this is spent on space, and not on still larger things.
const MAX_FILLING_SCALE: f32 = 1.4;

pub(crate) struct Canvas {
    pub painter: Painter,
    pub palette: &'static Palette,
    /// The canvas's area in screen coordinates.
    pub rect: Rect,
    /// Where it may draw, in screen coordinates.
    place: Rect,
    /// Screen points for each unit of the canvas.
    pub scale: f32,
    /// The position of the mouse pointer, in canvas units.
    pub pointer: Option<Pos2>,
}

impl Canvas {
    /// A canvas of exactly `size` units. `describe` returns the description for screen readers.
    pub(crate) fn new(ui: &mut Ui, size: Vec2, describe: impl Fn() -> String) -> Self {
        let canvas = Self::over(ui, ui.available_rect_before_wrap(), size);
        Self::allocate(ui, canvas.rect, canvas.scale, describe)
    }

    /// A canvas that takes all the room, and so has at least `least` units each way.
    pub(crate) fn filling(ui: &mut Ui, least: Vec2, describe: impl Fn() -> String) -> Self {
        let room = ui.available_rect_before_wrap();
        let scale = (room.size() / least)
            .min_elem()
            .clamp(MIN_SCALE, MAX_FILLING_SCALE);
        Self::allocate(ui, room, scale, describe)
    }

    /// A canvas of `size` units in the middle of `place`. It may draw anywhere in `place`.
    pub(crate) fn over(ui: &Ui, place: Rect, size: Vec2) -> Self {
        let scale = (place.size() / size).min_elem().max(MIN_SCALE);
        let corner = (place.center() - size * scale / 2.0).round();
        Self {
            painter: ui.painter_at(place),
            palette: Palette::of_ui(ui),
            rect: Rect::from_min_size(corner, size * scale),
            place,
            scale,
            pointer: None,
        }
    }

    fn allocate(ui: &mut Ui, rect: Rect, scale: f32, describe: impl Fn() -> String) -> Self {
        let response = ui.allocate_rect(rect, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, describe()));
        let canvas_from_screen = |point: Pos2| ((point - rect.min) / scale).to_pos2();
        Self {
            painter: ui.painter_at(rect),
            palette: Palette::of_ui(ui),
            rect,
            place: rect,
            scale,
            pointer: response.hover_pos().map(canvas_from_screen),
        }
    }

    /// A canvas with other units, of which `size` fit in `part`. It may draw outside that part.
    pub(crate) fn part(&self, part: Rect, size: Vec2) -> Self {
        let factor = (part.width() / size.x).max(MIN_SCALE);
        Self {
            painter: self.painter.clone(),
            rect: self.screen_rect(part),
            scale: self.scale * factor,
            pointer: self.pointer.map(|it| ((it - part.min) / factor).to_pos2()),
            ..*self
        }
    }

    /// All that it may draw on, in its own units.
    pub(crate) fn bounds(&self) -> Rect {
        self.place.translate(-self.rect.min.to_vec2()) / self.scale
    }

    /// Whether text of this size is drawn at that size, and is not enlarged to be legible.
    pub(crate) fn is_legible(&self, size: f32) -> bool {
        (size * self.scale).round() >= MIN_TEXT_SIZE
    }

    pub(crate) fn screen_from_canvas(&self, point: Pos2) -> Pos2 {
        self.rect.min + point.to_vec2() * self.scale
    }

    fn screen_points(&self, points: impl IntoIterator<Item = Pos2>) -> Vec<Pos2> {
        let to_screen = |point| self.screen_from_canvas(point);
        points.into_iter().map(to_screen).collect()
    }

    pub(crate) fn screen_rect(&self, rect: Rect) -> Rect {
        Rect::from_min_max(
            self.screen_from_canvas(rect.min),
            self.screen_from_canvas(rect.max),
        )
    }

    pub(crate) fn stroke(&self, width: f32, colour: Color32) -> Stroke {
        Stroke::new(width * self.scale, colour)
    }

    pub(crate) fn fill(&self, rect: Rect, rounding: f32, colour: Color32) {
        self.painter
            .rect_filled(self.screen_rect(rect), rounding * self.scale, colour);
    }

    /// Fills all of its place, as the top of a card.
    pub(crate) fn backdrop(&self, colour: Color32) {
        let corners = CornerRadius {
            sw: 0,
            se: 0,
            ..CornerRadius::same(CARD_ROUNDING)
        };
        self.painter.rect_filled(self.place, corners, colour);
    }

    pub(crate) fn outline(&self, rect: Rect, rounding: f32, width: f32, colour: Color32) {
        self.painter.rect_stroke(
            self.screen_rect(rect),
            rounding * self.scale,
            self.stroke(width, colour),
            StrokeKind::Inside,
        );
    }

    pub(crate) fn disc(&self, centre: Pos2, radius: f32, colour: Color32) {
        self.painter
            .circle_filled(self.screen_from_canvas(centre), radius * self.scale, colour);
    }

    pub(crate) fn ring(&self, centre: Pos2, radius: f32, width: f32, colour: Color32) {
        let centre = self.screen_from_canvas(centre);
        self.painter
            .circle_stroke(centre, radius * self.scale, self.stroke(width, colour));
    }

    pub(crate) fn line(&self, points: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        self.painter
            .line(self.screen_points(points), self.stroke(width, colour));
    }

    pub(crate) fn dashes(
        &self,
        points: impl IntoIterator<Item = Pos2>,
        width: f32,
        colour: Color32,
    ) {
        let (points, stroke) = (self.screen_points(points), self.stroke(width, colour));
        self.painter
            .extend(egui::Shape::dashed_line(&points, stroke, 8.0, 5.0));
    }

    /// Fills a polygon, which must be convex.
    pub(crate) fn polygon(&self, corners: impl IntoIterator<Item = Pos2>, colour: Color32) {
        let corners = self.screen_points(corners);
        self.painter
            .add(egui::Shape::convex_polygon(corners, colour, Stroke::NONE));
    }

    pub(crate) fn border(
        &self,
        corners: impl IntoIterator<Item = Pos2>,
        width: f32,
        colour: Color32,
    ) {
        let corners = self.screen_points(corners);
        let stroke = self.stroke(width, colour);
        self.painter.add(egui::Shape::closed_line(corners, stroke));
    }

    pub(crate) fn arrow(&self, from: Pos2, to: Pos2, width: f32, colour: Color32) {
        let back = (from - to).normalized() * width * 4.0;
        self.line([from, to + back], width, colour);
        self.polygon(
            [
                to,
                to + back - back.rot90() * 0.45,
                to + back + back.rot90() * 0.45,
            ],
            colour,
        );
    }

    /// Font sizes are rounded, so that the font atlas does not grow while the window is resized.
    fn font_size(&self, size: f32) -> f32 {
        (size * self.scale).round().max(MIN_TEXT_SIZE)
    }

    pub(crate) fn text(
        &self,
        at: Pos2,
        anchor: Align2,
        text: impl ToString,
        size: f32,
        colour: Color32,
    ) {
        self.painter.text(
            self.screen_from_canvas(at),
            anchor,
            text,
            FontId::proportional(self.font_size(size)),
            colour,
        );
    }

    pub(crate) fn bold_text(
        &self,
        at: Pos2,
        anchor: Align2,
        text: impl ToString,
        size: f32,
        colour: Color32,
    ) {
        self.painter.text(
            self.screen_from_canvas(at),
            anchor,
            text,
            fonts::bold(self.font_size(size)),
            colour,
        );
    }

    /// Draws text on a background that keeps it readable, and moves it to stay inside the canvas.
    pub(crate) fn label(
        &self,
        at: Pos2,
        anchor: Align2,
        text: impl Into<String>,
        size: f32,
        colour: Color32,
    ) {
        self.patch(at, anchor, text.into(), size, colour, Stroke::NONE);
    }

    /// A large label with a border.
    pub(crate) fn headline(&self, centre: Pos2, text: String) {
        let colour = self.palette.text;
        self.patch(
            centre,
            Align2::CENTER_CENTER,
            text,
            34.0,
            colour,
            self.stroke(2.0, colour),
        );
    }

    fn patch(
        &self,
        at: Pos2,
        anchor: Align2,
        text: String,
        size: f32,
        colour: Color32,
        border: Stroke,
    ) {
        let galley = self
            .painter
            .layout_no_wrap(text, fonts::bold(self.font_size(size)), colour);
        let padding = egui::vec2(0.45, 0.2) * self.font_size(size);
        let wanted = anchor.anchor_size(self.screen_from_canvas(at), galley.size() + 2.0 * padding);
        let back_inside = (self.place.max - wanted.max).min(Vec2::ZERO)
            + (self.place.min - wanted.min).max(Vec2::ZERO);
        let patch = wanted.translate(back_inside);
        let paper = self.palette.paper.gamma_multiply(0.9);
        self.painter
            .rect(patch, padding.x, paper, border, StrokeKind::Inside);
        self.painter.galley(patch.min + padding, galley, colour);
    }
}
