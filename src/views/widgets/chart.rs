//! Charts on `egui_plot`, with log axes, a legend that hides nothing, and zoom that cannot run away.

use egui::{Color32, RichText, Sense, Shape, Stroke, Ui, Vec2, vec2};
use egui_plot::{
    Bar, BarChart, GridMark, HoverPosition, Line, LineStyle, Plot, PlotBounds, PlotUi, Points,
};

use super::clip::{self, Point, Window};
use super::fonts;
use super::theme::{GAP, Palette};
use crate::sim::number::rounded;

/// How far the user may zoom in and out, as factors of the natural range.
const ZOOM_LIMITS: [f64; 2] = [1e-4, 20.0];

#[derive(Clone, Debug, PartialEq)]
enum Ticks {
    Real,
    Whole,
    /// The values are powers of ten.
    Log,
    Percent,
    /// One name for each whole number from 0.
    Names(Vec<String>),
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    label: String,
    range: [f64; 2],
    ticks: Ticks,
}

impl Axis {
    /// An axis that shows all the finite `values`, with a little room around them.
    pub(crate) fn new(label: &str, values: impl IntoIterator<Item = f64>) -> Self {
        let usable = values.into_iter().filter(|value| value.abs() < 1e30);
        let [low, high] = usable.fold([f64::MAX, f64::MIN], |[low, high], value| {
            [low.min(value), high.max(value)]
        });
        let room = if high - low > 1e-9 * high.abs() {
            0.04 * (high - low)
        } else {
            0.5_f64.max(high.abs() / 100.0)
        };
        Self {
            label: label.to_owned(),
            range: if low <= high {
                [low - room, high + room]
            } else {
                [0.0, 1.0]
            },
            ticks: Ticks::Real,
        }
    }

    pub(crate) fn whole(self) -> Self {
        Self {
            ticks: Ticks::Whole,
            ..self
        }
    }

    pub(crate) fn log(self) -> Self {
        let missing = (2.0 - (self.range[1] - self.range[0])).max(0.0) / 2.0;
        Self {
            ticks: Ticks::Log,
            range: [self.range[0] - missing, self.range[1] + missing],
            ..self
        }
    }

    pub(crate) fn percent(self) -> Self {
        Self {
            ticks: Ticks::Percent,
            ..self
        }
    }

    pub(crate) fn named(self, names: Vec<String>) -> Self {
        Self {
            ticks: Ticks::Names(names),
            ..self
        }
    }

    fn text(&self, value: f64, digits: usize) -> String {
        match &self.ticks {
            Ticks::Real | Ticks::Whole => rounded(value + 0.0, digits),
            Ticks::Log if value.abs() < 3.5 => rounded(libm::exp10(value), digits),
            Ticks::Log => format!(
                "{}e{}",
                rounded(libm::exp10(value - value.floor()), digits),
                value.floor()
            ),
            Ticks::Percent => format!("{}%", rounded(100.0 * value + 0.0, digits)),
            Ticks::Names(names) => names
                .get(value.round() as usize)
                .filter(|_| value > -0.5)
                .cloned()
                .unwrap_or_default(),
        }
    }

    /// About `count` round values between the bounds.
    fn marks(&self, (low, high): (f64, f64), count: f32) -> Vec<GridMark> {
        let mut least = (high - low) / f64::from(count.max(2.0));
        if !matches!(self.ticks, Ticks::Real | Ticks::Percent) && high - low >= 1.0 {
            least = least.max(1.0);
        }
        let decade = libm::exp10(libm::log10(least).floor());
        let step_size = [1.0, 2.0, 5.0]
            .into_iter()
            .find(|factor| factor * decade >= least)
            .unwrap_or(10.0)
            * decade;
        let indices = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
        indices
            .take(200)
            .map(|index| GridMark {
                value: index as f64 * step_size,
                step_size,
            })
            .collect()
    }

    /// The nearest range to `[low, high]` that the user may look at.
    fn allowed(&self, [low, high]: [f64; 2]) -> [f64; 2] {
        let natural = self.range[1] - self.range[0];
        let span = (high - low).clamp(natural * ZOOM_LIMITS[0], natural * ZOOM_LIMITS[1]);
        let centre = f64::midpoint(low, high).clamp(
            self.range[0] - span / 2.0 - natural,
            self.range[1] + span / 2.0 + natural,
        );
        if centre.is_finite() {
            [centre - span / 2.0, centre + span / 2.0]
        } else {
            self.range
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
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
    mark: Mark,
    points: Vec<Point>,
}

impl Series {
    /// A series with no name is left out of the legend.
    pub(crate) fn new(
        name: &str,
        colour: Color32,
        mark: Mark,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        Self {
            name: name.to_owned(),
            colour,
            mark,
            points: points.into_iter().collect(),
        }
    }

    /// The x of every point of all these series.
    pub(crate) fn xs(all: &[Self]) -> impl Iterator<Item = f64> {
        all.iter()
            .flat_map(|series| &series.points)
            .map(|&[x, _]| x)
    }

    /// The y of every point of all these series.
    pub(crate) fn ys(all: &[Self]) -> impl Iterator<Item = f64> {
        all.iter()
            .flat_map(|series| &series.points)
            .map(|&[_, y]| y)
    }

    /// The length of a dash.
    fn dashes(&self) -> Option<f32> {
        match self.mark {
            Mark::Dashed => Some(9.0),
            Mark::Dotted => Some(3.0),
            _ => None,
        }
    }

    fn draw(&self, plot: &mut PlotUi<'_>, window: Window) {
        let inside: Vec<_> = self
            .points
            .iter()
            .copied()
            .filter(|&point| clip::contains(window, point))
            .collect();
        if self.mark == Mark::Bars {
            let bar = |&[x, y]: &Point| {
                Bar::new(x, y)
                    .width(0.8)
                    .fill(self.colour)
                    .stroke(Stroke::NONE)
            };
            let chart = BarChart::new(&self.name, self.points.iter().map(bar).collect());
            plot.bar_chart(chart.allow_hover(false));
        } else if self.mark != Mark::Dots {
            let style = self
                .dashes()
                .map_or(LineStyle::Solid, |length| LineStyle::Dashed { length });
            for stretch in clip::stretches(window, &self.points) {
                plot.line(
                    Line::new(&self.name, stretch)
                        .color(self.colour)
                        .width(2.2)
                        .style(style)
                        .allow_band(false),
                );
            }
        }
        if self.mark == Mark::Dots || (self.mark == Mark::Joined && inside.len() <= 70) {
            plot.points(
                Points::new(&self.name, inside)
                    .color(self.colour)
                    .radius(if self.mark == Mark::Dots { 5.5 } else { 3.2 }),
            );
        }
    }

    fn legend_entry(&self, ui: &mut Ui) {
        let galley = ui.painter().layout_no_wrap(
            self.name.clone(),
            egui::FontId::proportional(13.5),
            ui.visuals().text_color(),
        );
        let (rect, _) =
            ui.allocate_exact_size(vec2(30.0 + galley.size().x + GAP, 18.0), Sense::hover());
        let (painter, stroke) = (ui.painter(), Stroke::new(2.2, self.colour));
        let [left, middle, right] = [0.0, 12.0, 24.0].map(|x| rect.left_center() + vec2(x, 0.0));
        match (self.mark, self.dashes()) {
            (_, Some(length)) => painter.extend(Shape::dashed_line(
                &[left, right],
                stroke,
                length,
                length * 0.6,
            )),
            (Mark::Bars, _) => {
                _ = painter.rect_filled(
                    egui::Rect::from_center_size(middle, Vec2::splat(12.0)),
                    2,
                    self.colour,
                );
            }
            (Mark::Dots, _) => _ = painter.circle_filled(middle, 5.5, self.colour),
            _ => _ = painter.line_segment([left, right], stroke),
        }
        if self.mark == Mark::Joined {
            painter.circle_filled(middle, 3.2, self.colour);
        }
        painter.galley(
            rect.left_center() + vec2(30.0, -galley.size().y / 2.0),
            galley,
            self.colour,
        );
    }
}

pub(crate) struct Chart<'a> {
    pub title: &'a str,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    /// Says what cannot be drawn, such as an overflow.
    pub warning: Option<&'a str>,
}

impl Chart<'_> {
    /// Fills `height`, title and legend included.
    pub(crate) fn show(&self, ui: &mut Ui, height: f32) {
        let bottom = ui.cursor().top() + height;
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(self.title).font(fonts::bold(16.0)));
                ui.add_space(GAP);
                self.series
                    .iter()
                    .filter(|series| !series.name.is_empty())
                    .for_each(|series| series.legend_entry(ui));
                if let Some(warning) = self.warning {
                    ui.label(
                        RichText::new(warning)
                            .font(fonts::bold(13.5))
                            .color(Palette::of_ui(ui).red),
                    );
                }
            });
        });
        let size = vec2(ui.available_width(), bottom - ui.cursor().top()).max(Vec2::splat(64.0));
        ui.scope(|ui| {
            ui.style_mut()
                .text_styles
                .insert(egui::TextStyle::Body, egui::FontId::proportional(13.0));
            self.plot(ui, size);
        });
    }

    fn plot(&self, ui: &mut Ui, size: Vec2) {
        let id = ui.scope_id().with(("chart", &self.x.label, &self.y.label));
        let natural = [self.x.range, self.y.range];
        // New data brings the natural view back.
        let is_new = ui
            .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), natural))
            != natural;
        let x_spacing = if matches!(self.x.ticks, Ticks::Names(_)) {
            34.0
        } else {
            70.0
        };
        let x_axis = egui_plot::AxisHints::new_x()
            .label(&self.x.label)
            .label_spacing(10.0..=11.0);
        let y_axis = egui_plot::AxisHints::new_y()
            .label(&self.y.label)
            .label_spacing(5.0..=6.0)
            .min_thickness(58.0);
        let plot = Plot::new(id)
            .width(size.x)
            .height(size.y)
            .auto_bounds(false)
            .allow_double_click_reset(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .show_crosshair(false)
            .grid_color(Palette::of_ui(ui).line)
            .custom_x_axes(vec![x_axis.formatter(|mark, _| self.x.text(mark.value, 8))])
            .custom_y_axes(vec![y_axis.formatter(|mark, _| self.y.text(mark.value, 8))])
            .x_grid_spacer(|input| self.x.marks(input.bounds, size.x / x_spacing))
            .y_grid_spacer(|input| self.y.marks(input.bounds, size.y / 42.0))
            .label_formatter(|hover| {
                let HoverPosition::NearDataPoint {
                    plot_name,
                    position,
                    ..
                } = hover
                else {
                    return None;
                };
                let (x, y) = (self.x.text(position.x, 5), self.y.text(position.y, 5));
                Some(
                    format!("{plot_name}\n{}: {x}\n{}: {y}", self.x.label, self.y.label)
                        .trim()
                        .to_owned(),
                )
            });
        let shown = plot.show(ui, |plot| {
            let (low, high) = (plot.plot_bounds().min(), plot.plot_bounds().max());
            let [x, y] = if is_new || plot.response().double_clicked() {
                natural
            } else {
                [
                    self.x.allowed([low[0], high[0]]),
                    self.y.allowed([low[1], high[1]]),
                ]
            };
            plot.set_plot_bounds(PlotBounds::from_min_max([x[0], y[0]], [x[1], y[1]]));
            // This frame's drag or zoom is applied afterwards, so keep a view's worth on every side.
            let window = [
                [2.0 * x[0] - x[1], 2.0 * y[0] - y[1]],
                [2.0 * x[1] - x[0], 2.0 * y[1] - y[0]],
            ];
            self.series
                .iter()
                .for_each(|series| series.draw(plot, window));
        });
        shown
            .response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, self.title));
    }
}
