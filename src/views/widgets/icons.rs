//! Icons, painted so that no font has to have them.

use egui::{
    Color32, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo,
    vec2,
};

use super::focus::focus_ring;
use super::theme::{ACCENT, Palette, ROUNDING};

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
    fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let mirror = if matches!(self, Self::Start | Self::PreviousEvent | Self::StepBack) {
            -1.0
        } else {
            1.0
        };
        let at = |x: f32, y: f32| centre + vec2(mirror * x, y);
        let stroke = Stroke::new(1.8, colour);
        let bar = |x: f32, width: f32| {
            painter.rect_filled(
                Rect::from_two_pos(at(x, -6.0), at(x + width, 6.0)),
                0.5,
                colour,
            )
        };
        let arrow = |x: f32, length: f32, half_height: f32| {
            let corners = vec![
                at(x, -half_height * mirror),
                at(x + length, 0.0),
                at(x, half_height * mirror),
            ];
            painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE))
        };
        match self {
            Self::Play => _ = arrow(-5.0, 13.0, 7.5),
            Self::Pause => _ = [bar(-6.0, 4.0), bar(2.0, 4.0)],
            Self::StepBack | Self::StepForward => _ = [bar(-6.0, 2.5), arrow(-1.5, 9.0, 6.0)],
            Self::Start | Self::End => {
                _ = [arrow(-8.0, 7.0, 6.0), arrow(-1.5, 7.0, 6.0), bar(5.5, 2.5)];
            }
            Self::PreviousEvent | Self::NextEvent => {
                _ = [
                    arrow(-8.0, 9.0, 6.0),
                    painter.circle_filled(at(5.0, 0.0), 3.0, colour),
                ];
            }
            Self::Camera => {
                painter.rect_stroke(
                    Rect::from_two_pos(at(-9.0, -5.0), at(9.0, 7.0)),
                    2,
                    stroke,
                    StrokeKind::Middle,
                );
                painter.circle_stroke(at(0.0, 1.0), 3.0, stroke);
                painter.line_segment([at(-3.0, -7.0), at(3.0, -7.0)], stroke);
            }
            Self::Cross => {
                _ = [-4.0, 4.0].map(|y| painter.line_segment([at(-4.0, y), at(4.0, -y)], stroke));
            }
        }
    }
}

pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, label: &str, is_enabled: bool) -> Response {
    let is_main = matches!(icon, Icon::Play | Icon::Pause);
    let size = match icon {
        _ if is_main => vec2(42.0, 32.0),
        Icon::Cross => vec2(22.0, 22.0),
        _ => vec2(30.0, 30.0),
    };
    let button = |ui: &mut Ui| {
        let palette = Palette::of_ui(ui);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, label));
        if is_main || response.hovered() {
            ui.painter().rect_filled(
                rect,
                ROUNDING,
                if is_main { ACCENT } else { palette.control },
            );
        }
        icon.paint(
            ui.painter(),
            rect.center(),
            if is_main {
                Color32::WHITE
            } else {
                palette.text
            },
        );
        focus_ring(ui, &response);
        response
    };
    ui.add_enabled(is_enabled, button)
}
