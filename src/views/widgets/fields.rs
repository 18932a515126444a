//! Sliders, number fields and menus of choices.

use std::ops::RangeInclusive;

use egui::{Align, ComboBox, Key, Layout, Slider, SliderClamping, TextEdit, Ui, vec2};

use super::{claim_arrows, focus_ring};
use crate::sim::number;
use crate::views::theme::GAP;
use crate::views::{Request, View};
use crate::workbench::Command;

const LABEL_WIDTH: f32 = 82.0;
const FIELD_WIDTH: f32 = 62.0;

fn label(ui: &mut Ui, text: &str) -> egui::Id {
    let size = vec2(
        if text.len() == 1 { 14.0 } else { LABEL_WIDTH },
        ui.spacing().interact_size.y,
    );
    let cell = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.label(text).id
    });
    cell.inner
}

/// A field that shows `value`, and gives what was typed once the user is done with it.
fn number_field(ui: &mut Ui, name: &str, value: f64) -> Option<String> {
    let id = ui.scope_id().with(("field", name));
    let shown = number::exact(value);
    let mut text = ui
        .data_mut(|data| data.remove_temp::<String>(id))
        .unwrap_or_else(|| shown.clone());
    let mut output = TextEdit::singleline(&mut text)
        .id(id)
        .desired_width(FIELD_WIDTH)
        .margin(vec2(4.0, 4.0))
        .show(ui);
    let response = output
        .response
        .response
        .clone()
        .accessible_name(format!("{name} value"));
    if response.gained_focus() {
        let everything = egui::text::CCursorRange::two(
            egui::text::CCursor::new(0),
            egui::text::CCursor::new(text.chars().count()),
        );
        output.state.cursor.set_char_range(Some(everything));
        output.state.store(ui.ctx(), id);
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    (text != shown && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
}

/// A number with a slider for its usual range, and a field that goes to its limits.
pub(crate) struct Setting {
    pub name: &'static str,
    pub unit: &'static str,
    pub value: f64,
    pub slider: RangeInclusive<f64>,
    pub limits: RangeInclusive<f64>,
    /// 0 for a whole number.
    pub decimals: i32,
}

impl Setting {
    pub(crate) fn whole(name: &'static str, value: usize, limits: RangeInclusive<usize>) -> Self {
        let limits = *limits.start() as f64..=*limits.end() as f64;
        Self {
            name,
            unit: "",
            value: value as f64,
            slider: limits.clone(),
            limits,
            decimals: 0,
        }
    }

    /// The new value, and whether the slider is still being dragged.
    pub(crate) fn show(self, ui: &mut Ui, view: &mut View<'_>) -> Option<(f64, bool)> {
        let per_unit = 10_f64.powi(self.decimals);
        let row = ui.horizontal(|ui| {
            label(ui, self.name);
            let id = ui.scope_id().with(("dragged", self.name));
            let dragged = ui.data_mut(|data| data.remove_temp::<f64>(id));
            let mut value = dragged.unwrap_or(self.value);
            let unit_width = if self.unit.is_empty() {
                0.0
            } else {
                30.0 + GAP
            };
            ui.spacing_mut().slider_width =
                (ui.available_width() - FIELD_WIDTH - unit_width - GAP).max(30.0);
            let slider = Slider::new(&mut value, self.slider.clone())
                .show_value(false)
                .smart_aim(false);
            let response = ui
                .add(
                    slider
                        .clamping(SliderClamping::Edits)
                        .step_by(per_unit.recip()),
                )
                .accessible_name(self.name);
            claim_arrows(&response);
            focus_ring(ui, &response);
            if response.changed() {
                value = (value * per_unit).round() / per_unit + 0.0;
            }
            let typed = number_field(ui, self.name, value);
            if !self.unit.is_empty() {
                ui.small(self.unit);
            }
            if response.dragged() {
                response.request_focus();
                ui.data_mut(|data| data.insert_temp(id, value));
                return Some((value, true));
            }
            match typed.map(|text| self.parse(&text)) {
                Some(Ok(value)) => return Some((value, false)),
                Some(Err(error)) => view.ask(Request::Warn(error)),
                None => {}
            }
            (dragged.is_some() || value != self.value).then_some((value, false))
        });
        row.inner
    }

    fn parse(&self, text: &str) -> crate::sim::Result<f64> {
        if self.decimals == 0 {
            number::whole_in(
                text,
                self.name,
                *self.limits.start() as usize..=*self.limits.end() as usize,
            )
            .map(|whole| whole as f64)
        } else {
            number::real_in(text, self.name, self.limits.clone())
        }
    }

    /// For a setting of the lab: a drag previews, and letting go records one action.
    pub(crate) fn record<A: crate::sim::Action>(
        self,
        ui: &mut Ui,
        view: &mut View<'_>,
        action: impl Fn(f64) -> A,
    ) {
        match self.show(ui, view) {
            Some((value, true)) => {
                view.send(Command::Preview(crate::sim::AnyAction::new(action(value))))
            }
            Some((value, false)) => view.act(action(value)),
            None => {}
        }
    }
}

/// A labelled menu. Gives the option that was picked, if it is not the one on show.
pub(crate) fn choose<T>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    options: impl IntoIterator<Item = (String, T)>,
) -> Option<T> {
    let mut picked = None;
    ui.horizontal(|ui| {
        let label = label(ui, name);
        let menu = ComboBox::from_id_salt(name)
            .width(ui.available_width())
            .height(340.0)
            .truncate()
            .selected_text(shown);
        let menu = menu.show_ui(ui, |ui| {
            for (text, option) in options {
                if ui.selectable_label(text == shown, &text).clicked() {
                    picked = (text != shown).then_some(option);
                    ui.close();
                }
            }
        });
        focus_ring(ui, &menu.response.labelled_by(label));
    });
    picked
}
