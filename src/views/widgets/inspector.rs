//! A list of a lab's variables, with the changes highlighted.

use egui::text::LayoutJob;
use egui::{FontId, Label, RichText, Role, TextFormat, Ui, WidgetInfo, vec2};

use super::text::for_screen;
use super::theme::{Palette, code_size};
use crate::sim::{History, Secrets, Variable};

/// The largest fraction of the width that the column of names may take.
const MAX_NAME_FRACTION: f32 = 0.42;
const MAX_FONT_SIZE: f32 = 18.0;
const ROW_HEIGHT: f32 = 18.0;

/// Shows the current variables that are `wanted`, and highlights what the last step changed.
pub(crate) fn inspector(
    ui: &mut Ui,
    history: &History,
    secrets: Secrets,
    wanted: impl Fn(&str) -> bool,
) {
    let before = history.tree().lab_at(history.step().saturating_sub(1));
    let mut variables = history.lab().variables(secrets);
    variables.retain(|variable| wanted(&variable.name));
    variable_list(ui, &variables, &before.variables(secrets));
}

/// Shows `variables`, and highlights each word of a value that differs from the value in `others`.
fn variable_list(ui: &mut Ui, variables: &[Variable], others: &[Variable]) {
    let palette = Palette::of_ui(ui);
    let size = code_size(ui).min(MAX_FONT_SIZE);
    let name_width =
        (widest_name(ui, variables, size) + 4.0).min(ui.available_width() * MAX_NAME_FRACTION);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().item_spacing.y = 3.0;
        for variable in variables {
            let other = others.iter().find(|other| other.name == variable.name);
            let value = highlighted_value(variable, other, size, palette);
            ui.horizontal_top(|ui| {
                ui.allocate_ui(vec2(name_width, ROW_HEIGHT), |ui| {
                    ui.set_min_width(name_width);
                    let name = RichText::new(for_screen(&variable.name)).size(size).weak();
                    ui.add(Label::new(name).truncate());
                });
                let shown = ui.vertical(|ui| ui.add(Label::new(value).wrap())).inner;
                shown.widget_info(|| WidgetInfo::labeled(Role::Label, true, variable));
            });
        }
    });
}

fn widest_name(ui: &Ui, variables: &[Variable], size: f32) -> f32 {
    let mut widest: f32 = 0.0;
    for variable in variables {
        let font = FontId::proportional(size);
        let colour = Palette::of_ui(ui).faint;
        let galley = ui
            .painter()
            .layout_no_wrap(for_screen(&variable.name), font, colour);
        widest = widest.max(galley.size().x);
    }
    widest
}

fn highlighted_value(
    variable: &Variable,
    other: Option<&Variable>,
    size: f32,
    palette: &Palette,
) -> LayoutJob {
    let plain = TextFormat::simple(FontId::monospace(size), palette.text);
    let highlighted = TextFormat {
        background: palette.paper.lerp_to_gamma(palette.amber, 0.35),
        ..plain.clone()
    };
    let mut other_words = other.into_iter().flat_map(|other| other.value.split(' '));
    let mut job = LayoutJob::default();
    for word in variable.value.split(' ') {
        let format = if other_words.next() == Some(word) {
            &plain
        } else {
            &highlighted
        };
        job.append(word, 0.0, format.clone());
        job.append(" ", 0.0, plain.clone());
    }
    job.append(
        variable.unit,
        0.0,
        TextFormat {
            color: palette.faint,
            ..plain
        },
    );
    job
}
