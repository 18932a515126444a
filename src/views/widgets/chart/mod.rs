//! Charts built on `egui_plot`. They add log axes, a legend outside the plot, and zoom limits.

mod axis;
mod extra_lines;
mod series;

use egui::{FontId, Id, RichText, Role, TextStyle, Ui, Vec2, WidgetInfo, vec2};
use egui_plot::{AxisHints, HoverPosition, Plot, PlotBounds, PlotUi};

pub(crate) use self::axis::Axis;
use self::axis::Interval;
pub(crate) use self::extra_lines::ExtraLines;
use self::series::{LEGEND_FONT_SIZE, LEGEND_HEIGHT};
pub(crate) use self::series::{Series, Style};
use super::clip::ClipRect;
use super::fonts;
use super::theme::{GAP, Palette, text_scale};

// Sizes are in points.
const TITLE_FONT_SIZE: f32 = 16.0;
const AXIS_FONT_SIZE: f32 = 13.0;
const MIN_PLOT_SIDE: f32 = 64.0;
const Y_AXIS_WIDTH: f32 = 58.0;
const WIDTH_PER_NUMBER: f32 = 70.0;
const WIDTH_PER_NAME: f32 = 34.0;
const HEIGHT_PER_TICK: f32 = 42.0;

const DIGITS_ON_AXES: usize = 8;
const DIGITS_ON_HOVER: usize = 5;

pub(crate) struct Chart<'a> {
    pub title: &'a str,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    /// A message about data that cannot be drawn, for example because it overflowed.
    pub warning: Option<&'a str>,
}

pub(crate) fn chart_title(ui: &mut Ui, title: &str) {
    let font = fonts::bold(TITLE_FONT_SIZE * text_scale(ui));
    ui.add(egui::Label::new(RichText::new(title).font(font)).wrap());
}

/// The visible range of both axes.
#[derive(Clone, Copy, PartialEq)]
struct Bounds {
    x: Interval,
    y: Interval,
}

impl Bounds {
    fn for_plot(self) -> PlotBounds {
        PlotBounds::from_min_max([self.x.low, self.y.low], [self.x.high, self.y.high])
    }
}

impl Chart<'_> {
    /// `height` includes the title and the legend.
    pub(crate) fn show(&self, ui: &mut Ui, height: f32) {
        self.show_with_legend(ui, height, &mut ExtraLines::default());
    }

    /// Fills the available height. Clicking the legend toggles the optional lines.
    pub(crate) fn show_with_extras(&self, ui: &mut Ui, lines: &mut ExtraLines) {
        self.show_with_legend(ui, ui.available_height(), lines);
    }

    fn show_with_legend(&self, ui: &mut Ui, height: f32, lines: &mut ExtraLines) {
        let bottom = ui.cursor().top() + height;
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = LEGEND_HEIGHT;
            ui.horizontal_wrapped(|ui| self.title_and_legend(ui, lines));
        });
        let room = vec2(ui.available_width(), bottom - ui.cursor().top());
        ui.scope(|ui| {
            let font = FontId::proportional(AXIS_FONT_SIZE * text_scale(ui));
            ui.style_mut().text_styles.insert(TextStyle::Body, font);
            self.plot(ui, room.max(Vec2::splat(MIN_PLOT_SIDE)));
        });
    }

    fn title_and_legend(&self, ui: &mut Ui, lines: &mut ExtraLines) {
        chart_title(ui, self.title);
        ui.add_space(GAP);
        for series in &self.series {
            series.show_in_legend(ui, lines);
        }
        if let Some(warning) = self.warning {
            let text = RichText::new(warning).font(fonts::bold(LEGEND_FONT_SIZE));
            ui.label(text.color(Palette::of_ui(ui).red));
        }
    }

    fn plot(&self, ui: &mut Ui, size: Vec2) {
        let id = ui.scope_id().with(("chart", &self.x.label, &self.y.label));
        let default_range = Bounds {
            x: self.x.default_range,
            y: self.y.default_range,
        };
        let last_default_range = ui.data(|data| data.get_temp::<Bounds>(id));
        ui.data_mut(|data| data.insert_temp(id, default_range));
        let has_new_data = last_default_range != Some(default_range);

        let plot = self
            .empty_plot(id, size)
            .grid_color(Palette::of_ui(ui).line);
        let plot_response = plot.show(ui, |plot| {
            let bounds = if has_new_data || plot.response().double_clicked() {
                default_range
            } else {
                self.allowed_bounds(plot.plot_bounds())
            };
            self.draw_series(plot, bounds);
            bounds
        });
        // egui applies a pan or zoom after drawing, so another frame is needed to clamp it.
        if *plot_response.transform.bounds() != plot_response.inner.for_plot() {
            ui.ctx().request_repaint();
        }
        let response = plot_response.response;
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, self.title));
    }

    /// Sets up the axes, the grid and the hover text.
    fn empty_plot(&self, id: Id, size: Vec2) -> Plot<'_> {
        let x_axis = AxisHints::new_x()
            .label(&self.x.label)
            .label_spacing(10.0..=11.0)
            .formatter(|tick, _| self.x.text(tick.value, DIGITS_ON_AXES));
        let y_axis = AxisHints::new_y()
            .label(&self.y.label)
            .label_spacing(5.0..=6.0)
            .min_thickness(Y_AXIS_WIDTH)
            .formatter(|tick, _| self.y.text(tick.value, DIGITS_ON_AXES));
        let width_per_tick = if self.x.has_names() {
            WIDTH_PER_NAME
        } else {
            WIDTH_PER_NUMBER
        };
        Plot::new(id)
            .width(size.x)
            .height(size.y)
            .auto_bounds(false)
            .allow_double_click_reset(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .show_crosshair(false)
            .custom_x_axes(vec![x_axis])
            .custom_y_axes(vec![y_axis])
            .x_grid_spacer(move |input| self.x.ticks(input.bounds, size.x / width_per_tick))
            .y_grid_spacer(move |input| self.y.ticks(input.bounds, size.y / HEIGHT_PER_TICK))
            .label_formatter(|hover| self.hover_text(hover))
    }

    fn hover_text(&self, hover: &HoverPosition<'_>) -> Option<String> {
        let HoverPosition::NearDataPoint {
            plot_name,
            position,
            ..
        } = hover
        else {
            return None;
        };
        let x = self.x.text(position.x, DIGITS_ON_HOVER);
        let y = self.y.text(position.y, DIGITS_ON_HOVER);
        let text = format!("{plot_name}\n{}: {x}\n{}: {y}", self.x.label, self.y.label);
        Some(text.trim().to_owned())
    }

    /// Clamps `wanted` to the pan and zoom limits.
    fn allowed_bounds(&self, wanted: PlotBounds) -> Bounds {
        let [left, bottom] = wanted.min();
        let [right, top] = wanted.max();
        Bounds {
            x: self.x.allowed(Interval::new(left, right)),
            y: self.y.allowed(Interval::new(bottom, top)),
        }
    }

    fn draw_series(&self, plot: &mut PlotUi<'_>, bounds: Bounds) {
        plot.set_plot_bounds(bounds.for_plot());
        let Bounds { x, y } = bounds;
        // This frame's pan or zoom is applied later, so keep one extra view of data on each side.
        let clip_rect = ClipRect {
            low: [x.tripled().low, y.tripled().low],
            high: [x.tripled().high, y.tripled().high],
        };
        for series in &self.series {
            series.draw(plot, clip_rect);
        }
    }
}
