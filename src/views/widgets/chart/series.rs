//! One series of a chart, in the plot and in the legend. Sizes are in points.

use egui::{
    Color32, FontId, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, Ui, Vec2,
    WidgetInfo, vec2,
};
use egui_plot::{Bar, BarChart, Line, LineStyle, PlotUi, Points};

use super::extra_lines::ExtraLines;
use crate::views::widgets::clip::{self, ClipRect, Point};
use crate::views::widgets::focus::focus_ring;
use crate::views::widgets::theme::{GAP, Palette, text_scale};

const LINE_WIDTH: f32 = 2.2;
const DASH_LENGTH: f32 = 9.0;
const DOT_LENGTH: f32 = 3.0;
const DOT_RADIUS: f32 = 5.5;
/// The dots on a `Joined` line are smaller, and are hidden if there are more than `MAX_JOINTS`.
const JOINT_RADIUS: f32 = 3.2;
const MAX_JOINTS: usize = 70;
/// In the units of the x axis.
const BAR_WIDTH: f64 = 0.8;

pub(super) const LEGEND_HEIGHT: f32 = 18.0;
pub(super) const LEGEND_FONT_SIZE: f32 = 13.5;
/// A legend entry shows a sample of the series' style, followed by its name.
const SAMPLE_WIDTH: f32 = 24.0;
const NAME_INDENT: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Line,
    Dashed,
    Dotted,
    /// A line with a dot on each point, while there is room for them.
    Joined,
    Dots,
    Bars,
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    name: String,
    colour: Color32,
    style: Style,
    points: Vec<Point>,
    visibility: Visibility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Visibility {
    Always,
    /// An optional line. `name` is its key in [`ExtraLines`].
    Extra {
        name: &'static str,
        is_chosen: bool,
    },
}

impl Series {
    /// A series with no name is left out of the legend.
    pub(crate) fn new(
        name: &str,
        colour: Color32,
        style: Style,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        Self {
            name: name.to_owned(),
            colour,
            style,
            points: points.into_iter().collect(),
            visibility: Visibility::Always,
        }
    }

    /// Makes the series optional: it is hidden unless the user has switched on the line `name`.
    pub(crate) fn extra(mut self, name: &'static str, lines: &ExtraLines) -> Self {
        let is_chosen = lines.chosen.contains(name);
        if !is_chosen {
            self.points.clear();
        }
        self.visibility = Visibility::Extra { name, is_chosen };
        self
    }

    pub(crate) fn xs(all: &[Self]) -> impl Iterator<Item = f64> {
        all.iter()
            .flat_map(|series| &series.points)
            .map(|&[x, _]| x)
    }

    pub(crate) fn ys(all: &[Self]) -> impl Iterator<Item = f64> {
        all.iter()
            .flat_map(|series| &series.points)
            .map(|&[_, y]| y)
    }

    pub(super) fn draw(&self, plot: &mut PlotUi<'_>, clip_rect: ClipRect) {
        let dashes = |length| LineStyle::Dashed { length };
        match self.style {
            Style::Line => self.draw_line(plot, clip_rect, LineStyle::Solid),
            Style::Dashed => self.draw_line(plot, clip_rect, dashes(DASH_LENGTH)),
            Style::Dotted => self.draw_line(plot, clip_rect, dashes(DOT_LENGTH)),
            Style::Joined => {
                self.draw_line(plot, clip_rect, LineStyle::Solid);
                let joints = self.points_within(clip_rect);
                if joints.len() <= MAX_JOINTS {
                    self.draw_dots(plot, joints, JOINT_RADIUS);
                }
            }
            Style::Dots => self.draw_dots(plot, self.points_within(clip_rect), DOT_RADIUS),
            Style::Bars => self.draw_bars(plot),
        }
    }

    fn points_within(&self, clip_rect: ClipRect) -> Vec<Point> {
        let points = self.points.iter().copied();
        points.filter(|&point| clip_rect.contains(point)).collect()
    }

    fn draw_line(&self, plot: &mut PlotUi<'_>, clip_rect: ClipRect, style: LineStyle) {
        for part in clip::visible_parts(clip_rect, &self.points) {
            let line = Line::new(&self.name, part)
                .color(self.colour)
                .width(LINE_WIDTH)
                .style(style)
                .allow_band(false);
            plot.line(line);
        }
    }

    fn draw_dots(&self, plot: &mut PlotUi<'_>, points: Vec<Point>, radius: f32) {
        let dots = Points::new(&self.name, points);
        plot.points(dots.color(self.colour).radius(radius));
    }

    fn draw_bars(&self, plot: &mut PlotUi<'_>) {
        let mut bars = Vec::with_capacity(self.points.len());
        for &[x, y] in &self.points {
            let bar = Bar::new(x, y).width(BAR_WIDTH);
            bars.push(bar.fill(self.colour).stroke(Stroke::NONE));
        }
        plot.bar_chart(BarChart::new(&self.name, bars).allow_hover(false));
    }

    pub(super) fn show_in_legend(&self, ui: &mut Ui, lines: &mut ExtraLines) {
        match self.visibility {
            Visibility::Extra { name, is_chosen } if lines.can_toggle => {
                let response = self.legend_entry(ui, Sense::click(), is_chosen);
                response.widget_info(|| {
                    WidgetInfo::selected(Role::CheckBox, true, is_chosen, &self.name)
                });
                focus_ring(ui, &response);
                let tooltip = if is_chosen { "Hide it" } else { "Show it" };
                if response.on_hover_text(tooltip).clicked() {
                    lines.toggle(name);
                    ui.ctx().request_repaint();
                }
            }
            Visibility::Extra {
                is_chosen: false, ..
            } => {}
            _ if self.name.is_empty() => {}
            _ => _ = self.legend_entry(ui, Sense::hover(), true),
        }
    }

    /// An entry that can be clicked looks like a small button.
    fn legend_entry(&self, ui: &mut Ui, sense: Sense, is_drawn: bool) -> Response {
        let palette = Palette::of_ui(ui);
        let font = FontId::proportional(LEGEND_FONT_SIZE * text_scale(ui));
        let (text, colour, indent) = if is_drawn {
            (self.name.clone(), palette.text, NAME_INDENT)
        } else {
            (format!("+ {}", self.name), palette.faint, 0.0)
        };
        let name = ui.painter().layout_no_wrap(text, font, colour);
        let size = vec2(indent + name.size().x + GAP, LEGEND_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, sense);
        if sense.senses_click() {
            let fill = ui.style().interact(&response).weak_bg_fill;
            ui.painter().rect_filled(rect.expand(1.0), 4, fill);
        }
        let left = rect.left_center() + vec2(GAP / 2.0, 0.0);
        if is_drawn {
            self.paint_sample(ui.painter(), left);
        }
        let name_corner = left + vec2(indent, -name.size().y / 2.0);
        ui.painter().galley(name_corner, name, colour);
        response
    }

    fn paint_sample(&self, painter: &Painter, left: Pos2) {
        let middle = left + vec2(SAMPLE_WIDTH / 2.0, 0.0);
        let ends = [left, left + vec2(SAMPLE_WIDTH, 0.0)];
        let stroke = Stroke::new(LINE_WIDTH, self.colour);
        let dashes = |length: f32| Shape::dashed_line(&ends, stroke, length, length * 0.6);
        match self.style {
            Style::Line => {
                painter.line_segment(ends, stroke);
            }
            Style::Dashed => painter.extend(dashes(DASH_LENGTH)),
            Style::Dotted => painter.extend(dashes(DOT_LENGTH)),
            Style::Joined => {
                painter.line_segment(ends, stroke);
                painter.circle_filled(middle, JOINT_RADIUS, self.colour);
            }
            Style::Dots => {
                painter.circle_filled(middle, DOT_RADIUS, self.colour);
            }
            Style::Bars => {
                let square = Rect::from_center_size(middle, Vec2::splat(SAMPLE_WIDTH / 2.0));
                painter.rect_filled(square, 2, self.colour);
            }
        }
    }
}
