//! A drawing surface with its own units, which keeps its proportions and fills the room that it has.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo,
};

use crate::views::theme::Palette;
use crate::views::{View, fonts};

pub(crate) struct Canvas {
    pub painter: Painter,
    pub palette: &'static Palette,
    /// On the screen.
    pub rect: Rect,
    /// Screen points for each unit of the canvas.
    pub scale: f32,
    pub pointer: Option<Pos2>,
}

impl Canvas {
    pub(crate) fn new(ui: &mut Ui, view: &mut View<'_>, size: Vec2) -> Self {
        let room = ui.available_rect_before_wrap();
        let scale = (room.size() / size).min_elem().max(0.05);
        let rect = Rect::from_min_size((room.center() - size * scale / 2.0).round(), size * scale);
        let response = ui.allocate_rect(rect, Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Image, true, view.workbench.history().lab().summary())
        });
        view.lab_rect = rect;
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, view.palette().paper);
        let hovered = response
            .hover_pos()
            .map(|pointer| ((pointer - rect.min) / scale).to_pos2());
        Self {
            painter,
            palette: view.palette(),
            rect,
            scale,
            pointer: hovered,
        }
    }

    pub(crate) fn screen_from_canvas(&self, point: Pos2) -> Pos2 {
        self.rect.min + point.to_vec2() * self.scale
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

    pub(crate) fn line(&self, points: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        self.painter.line(
            points
                .into_iter()
                .map(|point| self.screen_from_canvas(point))
                .collect(),
            self.stroke(width, colour),
        );
    }

    /// A convex polygon.
    pub(crate) fn polygon(&self, corners: impl IntoIterator<Item = Pos2>, colour: Color32) {
        let corners = corners
            .into_iter()
            .map(|corner| self.screen_from_canvas(corner))
            .collect();
        self.painter
            .add(egui::Shape::convex_polygon(corners, colour, Stroke::NONE));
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

    /// Whole sizes keep the font atlas from growing while the window is resized.
    fn font_size(&self, size: f32) -> f32 {
        (size * self.scale).round().max(1.0)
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

    /// Text on a patch of paper, so that it can be read over anything. It stays on the canvas, and a headline gets a border.
    pub(crate) fn label(
        &self,
        at: Pos2,
        anchor: Align2,
        text: impl Into<String>,
        size: f32,
        colour: Color32,
    ) {
        let galley =
            self.painter
                .layout_no_wrap(text.into(), fonts::bold(self.font_size(size)), colour);
        let padding = egui::vec2(0.45, 0.2) * size * self.scale;
        let mut patch =
            anchor.anchor_size(self.screen_from_canvas(at), galley.size() + 2.0 * padding);
        patch = patch.translate(
            (self.rect.max - patch.max).min(Vec2::ZERO)
                + (self.rect.min - patch.min).max(Vec2::ZERO),
        );
        self.painter
            .rect_filled(patch, padding.x, self.palette.paper.gamma_multiply(0.9));
        if size > 24.0 {
            self.painter.rect_stroke(
                patch,
                padding.x,
                self.stroke(2.0, colour),
                StrokeKind::Inside,
            );
        }
        self.painter.galley(patch.min + padding, galley, colour);
    }
}
