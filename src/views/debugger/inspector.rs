//! The lab's live variables, with what the last step changed picked out.

use egui::text::LayoutJob;
use egui::{FontId, TextFormat, Ui, vec2};

use crate::sim::{Secrets, Variable};
use crate::views::View;
use crate::views::theme::Palette;

/// The share of the width that names may take from the values.
const WIDEST_NAMES: f32 = 0.42;

pub(crate) fn show(ui: &mut Ui, view: &View<'_>) {
    let (history, reveal) = (view.workbench.history(), view.forms.choices.reveal_secrets);
    let secrets = if reveal {
        Secrets::Revealed
    } else {
        Secrets::Hidden
    };
    list(
        ui,
        &history.lab().variables(secrets),
        &history
            .tree()
            .lab_at(history.step().saturating_sub(1))
            .variables(secrets),
    );
}

/// Shows `variables`, marking each word of a value that differs in `others`.
pub(crate) fn list(ui: &mut Ui, variables: &[Variable], others: &[Variable]) {
    let palette = Palette::of_ui(ui);
    let plain = TextFormat::simple(FontId::monospace(14.0), palette.text);
    let changed = TextFormat {
        background: palette.paper.lerp_to_gamma(palette.amber, 0.35),
        ..plain.clone()
    };
    let width_of = |variable: &Variable| {
        ui.painter()
            .layout_no_wrap(
                variable.name.clone(),
                FontId::proportional(14.0),
                palette.faint,
            )
            .size()
            .x
    };
    let name_width = (variables.iter().map(width_of).fold(0.0, f32::max) + 4.0)
        .min(ui.available_width() * WIDEST_NAMES);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().item_spacing.y = 3.0;
        for variable in variables {
            let other = others.iter().find(|other| other.name == variable.name);
            let mut other_words = other.into_iter().flat_map(|other| other.value.split(' '));
            let mut value = LayoutJob::default();
            for word in variable.value.split(' ') {
                value.append(
                    word,
                    0.0,
                    if other_words.next() == Some(word) {
                        plain.clone()
                    } else {
                        changed.clone()
                    },
                );
                value.append(" ", 0.0, plain.clone());
            }
            value.append(
                variable.unit,
                0.0,
                TextFormat {
                    color: palette.faint,
                    ..plain.clone()
                },
            );
            ui.horizontal_top(|ui| {
                ui.allocate_ui(vec2(name_width, 18.0), |ui| {
                    ui.set_min_width(name_width);
                    ui.add(
                        egui::Label::new(egui::RichText::new(&variable.name).size(14.0).weak())
                            .truncate(),
                    );
                });
                let spoken = format!("{} = {} {}", variable.name, variable.value, variable.unit);
                let shown = ui
                    .vertical(|ui| ui.add(egui::Label::new(value).wrap()))
                    .inner;
                shown.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::Role::Label, true, spoken.trim_end())
                });
            });
        }
    });
}
