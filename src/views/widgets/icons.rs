//! Icons. They are drawn as shapes, so they do not depend on any font.

use egui::{
    Color32, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::focus::focus_ring;
use super::theme::{ACCENT, Palette, ROUNDING};

// Sizes are in points.
const LINE_WIDTH: f32 = 1.8;
/// Bars and most arrows extend this far above and below the centre.
const HALF_HEIGHT: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Icon {
    Start,
    PreviousEvent,
    StepBack,
    Play,
    Pause,
    StepForward,
    NextEvent,
    End,
    Camera,
    Cross,
}

impl Icon {
    /// The main button is larger than the others, and always filled.
    fn is_main(self) -> bool {
        matches!(self, Self::Play | Self::Pause)
    }

    fn button_size(self) -> Vec2 {
        if self.is_main() {
            vec2(42.0, 32.0)
        } else if self == Self::Cross {
            vec2(22.0, 22.0)
        } else {
            vec2(30.0, 30.0)
        }
    }

    fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let points_back = matches!(self, Self::Start | Self::PreviousEvent | Self::StepBack);
        let pen = Pen {
            painter,
            centre,
            colour,
            mirror: if points_back { -1.0 } else { 1.0 },
        };
        match self {
            Self::Play => pen.arrow(-5.0, 13.0, 7.5),
            Self::Pause => {
                pen.bar(-6.0, 4.0);
                pen.bar(2.0, 4.0);
            }
            Self::StepBack | Self::StepForward => {
                pen.bar(-6.0, 2.5);
                pen.arrow(-1.5, 9.0, HALF_HEIGHT);
            }
            Self::Start | Self::End => {
                pen.arrow(-8.0, 7.0, HALF_HEIGHT);
                pen.arrow(-1.5, 7.0, HALF_HEIGHT);
                pen.bar(5.5, 2.5);
            }
            Self::PreviousEvent | Self::NextEvent => {
                pen.arrow(-8.0, 9.0, HALF_HEIGHT);
                painter.circle_filled(pen.at(5.0, 0.0), 3.0, colour);
            }
            Self::Camera => pen.camera(),
            Self::Cross => pen.cross(),
        }
    }
}

/// Paints the parts of an icon, in coordinates relative to its centre.
struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    colour: Color32,
    /// 1, or -1 to swap left and right.
    mirror: f32,
}

impl Pen<'_> {
    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.centre + vec2(self.mirror * x, y)
    }

    fn stroke(&self) -> Stroke {
        Stroke::new(LINE_WIDTH, self.colour)
    }

    fn line(&self, from: Pos2, to: Pos2) {
        self.painter.line_segment([from, to], self.stroke());
    }

    fn bar(&self, x: f32, width: f32) {
        let rect = Rect::from_two_pos(self.at(x, -HALF_HEIGHT), self.at(x + width, HALF_HEIGHT));
        self.painter.rect_filled(rect, 0.5, self.colour);
    }

    fn arrow(&self, x: f32, length: f32, half_height: f32) {
        // egui needs the corners in clockwise order, even when the icon is mirrored.
        let corners = vec![
            self.at(x, -half_height * self.mirror),
            self.at(x + length, 0.0),
            self.at(x, half_height * self.mirror),
        ];
        let triangle = Shape::convex_polygon(corners, self.colour, Stroke::NONE);
        self.painter.add(triangle);
    }

    fn camera(&self) {
        let stroke = self.stroke();
        let body = Rect::from_two_pos(self.at(-9.0, -5.0), self.at(9.0, 7.0));
        self.painter
            .rect_stroke(body, 2, stroke, StrokeKind::Middle);
        self.painter.circle_stroke(self.at(0.0, 1.0), 3.0, stroke);
        self.line(self.at(-3.0, -7.0), self.at(3.0, -7.0));
    }

    fn cross(&self) {
        self.line(self.at(-4.0, -4.0), self.at(4.0, 4.0));
        self.line(self.at(-4.0, 4.0), self.at(4.0, -4.0));
    }
}

pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, label: &str, is_enabled: bool) -> Response {
    ui.add_enabled(is_enabled, |ui: &mut Ui| {
        let (rect, response) = ui.allocate_exact_size(icon.button_size(), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, label));
        paint_button(ui, icon, rect, &response);
        focus_ring(ui, &response);
        response
    })
}

fn paint_button(ui: &Ui, icon: Icon, rect: Rect, response: &Response) {
    let palette = Palette::of_ui(ui);
    let painter = ui.painter();
    if icon.is_main() {
        painter.rect_filled(rect, ROUNDING, ACCENT);
        icon.paint(painter, rect.center(), Color32::WHITE);
    } else {
        if response.hovered() {
            painter.rect_filled(rect, ROUNDING, palette.control);
        }
        icon.paint(painter, rect.center(), palette.text);
    }
}
