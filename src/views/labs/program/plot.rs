//! Plots the values of the program's variables over time.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use egui::{Button, Ui};
use itertools::Itertools;

use super::Context;
use crate::labs::program::Program;
use crate::labs::program::navigation::values_over_time;
use crate::sim::number::excerpt;
use crate::trace::{Place, Recording, Snapshot};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Axis, Chart, Series, Style};

const MAX_SERIES: usize = 4;
const MAX_CHOICES: usize = 60;
/// A longer series is split into chunks, and only each chunk's minimum and maximum are plotted.
const MAX_POINTS: usize = 1_500;
/// How many variables are tried as the default one to plot. Each try reads the whole run.
const MAX_DEFAULT_CANDIDATES: usize = 8;

#[derive(Default)]
pub(super) struct Plot {
    /// The latest recording and its first step.
    cache_key: Option<(Arc<Recording>, usize)>,
    series_cache: HashMap<String, Vec<[f64; 2]>>,
}

pub(super) fn show_variable_picker(
    ui: &mut Ui,
    context: &Context<'_>,
    plot: &mut Plot,
    plotted: &mut Vec<String>,
) {
    let shown = plot.variables_to_plot(context.lab, plotted);
    ui.weak(format!(
        "Click a number to plot it, or to remove it. The plot holds {MAX_SERIES}."
    ));
    let choices = shown
        .iter()
        .cloned()
        .chain(numbers_in(&context.lab.snapshot));
    let mut toggled = None;
    ui.horizontal_wrapped(|ui| {
        for variable in choices
            .unique()
            .sorted_by_key(|it| (it.contains(['.', '[']), it.len(), it.clone()))
        {
            let is_shown = shown.contains(&variable);
            let button = Button::new(excerpt(&variable)).selected(is_shown);
            let response = ui
                .add_enabled(!is_shown || shown.len() > 1, button)
                .on_disabled_hover_text("This is the only one. Plot another before you remove it.");
            if response.clicked() {
                toggled = Some(variable);
            }
        }
    });
    if let Some(variable) = toggled {
        *plotted = shown;
        if plotted.contains(&variable) {
            plotted.retain(|other| *other != variable);
        } else {
            plotted.push(variable);
            plotted.drain(..plotted.len().saturating_sub(MAX_SERIES));
        }
        ui.ctx().request_repaint();
    }
}

/// The names of the numbers that the variables lead to, nearest first.
fn numbers_in(snapshot: &Snapshot) -> Vec<String> {
    let mut routes: VecDeque<_> = (snapshot.scopes())
        .flat_map(|scope| {
            snapshot
                .variables(scope)
                .iter()
                .map(move |slot| (scope, &slot.name))
        })
        .unique_by(|&(_, name)| name)
        .map(|(scope, name)| Place::variable(scope, name))
        .collect();
    let (mut names, mut seen) = (Vec::new(), HashSet::new());
    while let Some(route) = routes.pop_front().filter(|_| names.len() < MAX_CHOICES) {
        match snapshot.follow_route(&route) {
            Some(target) if target.value.number().is_some() => {
                names.push(snapshot.full_name(&route));
            }
            Some(target) if seen.len() < MAX_CHOICES && seen.insert(target.place.clone()) => {
                routes.extend(
                    target
                        .children()
                        .take(MAX_CHOICES)
                        .map(|(index, _)| route.child(index)),
                );
            }
            _ => {}
        }
    }
    names
}

impl Plot {
    fn points(&mut self, program: &Program, variable: &str) -> &[[f64; 2]] {
        let cache_key = program
            .recordings()
            .last()
            .map(|entry| (Arc::clone(&entry.recording), entry.first_step));
        let cache_is_valid = cache_key
            .as_ref()
            .zip(self.cache_key.as_ref())
            .is_some_and(|(new, old)| Arc::ptr_eq(&new.0, &old.0) && new.1 == old.1);
        if !cache_is_valid {
            self.cache_key = cache_key;
            self.series_cache.clear();
        }
        self.series_cache
            .entry(variable.to_owned())
            .or_insert_with(|| values_over_time(program, variable))
    }

    /// Returns the variables to plot. The default is the outermost variable whose value changes.
    fn variables_to_plot(&mut self, program: &Program, plotted: &[String]) -> Vec<String> {
        if !plotted.is_empty() {
            return plotted.iter().take(MAX_SERIES).cloned().collect();
        }
        let snapshot = &program.snapshot;
        let scopes = (0..snapshot.calls.len()).map(Some).chain([None]);
        let numbers: Vec<_> = scopes
            .flat_map(|scope| snapshot.variables(scope))
            .filter(|slot| slot.value.number().is_some())
            .map(|slot| slot.name.to_string())
            .take(MAX_DEFAULT_CANDIDATES)
            .collect();
        let changing = numbers
            .iter()
            .find(|name| self.points(program, name).len() > 1);
        changing.or(numbers.first()).cloned().into_iter().collect()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, context: &Context<'_>, plotted: &[String]) {
        let (program, palette) = (context.lab, Palette::of_ui(ui));
        let styles = [
            (palette.blue, Style::Line),
            (palette.amber, Style::Dashed),
            (palette.green, Style::Dotted),
            (palette.purple, Style::Line),
        ];
        let now = context.history.step() as f64;
        let mut series = Vec::new();
        let variables = self.variables_to_plot(program, plotted);
        for (variable, (colour, style)) in variables.into_iter().zip(styles) {
            let name = excerpt(&variable);
            let points = self.points(program, &variable);
            let visible = &points[..points.partition_point(|&[step, _]| step <= now)];
            series.push(Series::new(
                &name,
                colour,
                style,
                staircase(&downsampled(visible), now),
            ));
            series.push(Series::new(
                "",
                colour,
                Style::Dots,
                visible.last().map(|&[_, value]| [now, value]),
            ));
        }
        let chart = Chart {
            title: "Values over time",
            x: Axis::new("step", Series::xs(&series)).integer_ticks(),
            y: Axis::new("value", Series::ys(&series)),
            warning: series
                .is_empty()
                .then_some("No variable holds a number at this step"),
            series,
        };
        chart.show(ui, ui.available_height());
    }
}

fn downsampled(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    if points.len() <= MAX_POINTS {
        return points.to_vec();
    }
    let mut extremes = Vec::new();
    for chunk in points.chunks(points.len().div_ceil(MAX_POINTS / 2)) {
        let by_value = |a: &&[f64; 2], b: &&[f64; 2]| a[1].total_cmp(&b[1]);
        extremes.extend(
            chunk
                .iter()
                .min_by(by_value)
                .into_iter()
                .chain(chunk.iter().max_by(by_value)),
        );
    }
    extremes.extend(points.last());
    extremes.sort_by(|a: &[f64; 2], b| a[0].total_cmp(&b[0]));
    extremes
}

/// Turns the points into a step curve, because a variable keeps its value until it is set again.
fn staircase(points: &[[f64; 2]], now: f64) -> Vec<[f64; 2]> {
    let ends = points.iter().skip(1).map(|&[step, _]| step).chain([now]);
    points
        .iter()
        .zip(ends)
        .flat_map(|(&[step, value], end)| [[step, value], [end, value]])
        .collect()
}
