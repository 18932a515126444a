//! Sliders, number fields and menus of choices.

use std::ops::RangeInclusive;

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Button, ComboBox, Id, Key, Layout, Response, Slider, SliderClamping, TextEdit, Ui, vec2,
};

use super::commit_first::must_commit;
use super::focus::{claim_arrows, focus_ring};
use super::menu::menu_entry;

use super::theme::{GAP, text_scale};
use crate::sim::{Error, Named, Result, number};

const LABEL_WIDTH: f32 = 82.0;
const FIELD_WIDTH: f32 = 62.0;
const MIN_NOTCH_WIDTH: f64 = 3.0;

/// Whether Enter was pressed in this text field.
pub(crate) fn was_submitted(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Shows a label of fixed width, so that the controls after it line up.
fn label(ui: &mut Ui, text: &str) -> Id {
    let width = if text.len() == 1 {
        14.0
    } else {
        LABEL_WIDTH * text_scale(ui)
    };
    let size = vec2(width, ui.spacing().interact_size.y);
    let cell = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.label(text).id
    });
    cell.inner
}

/// A single-line text field. Its limit allows any path, note or number, but stops a huge paste.
pub(crate) fn line_field(text: &mut String) -> TextEdit<'_> {
    const MAX_CHARS: usize = 5_000;
    TextEdit::singleline(text).char_limit(MAX_CHARS)
}

/// Shows `value` in a text field. Returns the new text when the user finishes editing.
fn number_field(ui: &mut Ui, name: &str, value: f64) -> Option<String> {
    let id = ui.scope_id().with(("field", name));
    let shown = number::exact(value);
    let half_typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut text = half_typed.unwrap_or_else(|| shown.clone());
    let mut output = line_field(&mut text)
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
        let everything = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        output.state.cursor.set_char_range(Some(everything));
        output.state.store(ui.ctx(), id);
    }
    if response.has_focus() {
        if !must_commit(ui.ctx(), text != shown) {
            ui.data_mut(|data| data.insert_temp(id, text));
            return None;
        }
        response.surrender_focus();
    }
    let is_abandoned = ui.input(|input| input.key_pressed(Key::Escape));
    (text != shown && !is_abandoned).then_some(text)
}

/// A field for any number. Returns the parsed value when the user finishes editing.
pub(crate) fn number_entry(ui: &mut Ui, name: &str, value: f64) -> Option<Result<f64>> {
    number_field(ui, name, value).map(|text| number::parse(&text))
}

/// A numeric setting, with a slider for common values and a text field for the full range.
pub(crate) struct Setting {
    name: &'static str,
    unit: &'static str,
    value: f64,
    slider: RangeInclusive<f64>,
    limits: RangeInclusive<f64>,
    /// 0 for a whole number.
    decimals: i32,
}

/// What the user did to a setting.
#[derive(Debug)]
pub(crate) enum Edit {
    Dragging(f64),
    Done(f64),
    /// The typed text is not a number, or is outside the limits.
    Refused(Error),
}

impl Setting {
    /// A real number. The slider moves in steps of 0.1.
    pub(crate) fn float(name: &'static str, value: f64, limits: RangeInclusive<f64>) -> Self {
        Self {
            name,
            unit: "",
            value,
            slider: limits.clone(),
            limits,
            decimals: 1,
        }
    }

    pub(crate) fn integer(name: &'static str, value: usize, limits: RangeInclusive<usize>) -> Self {
        let limits = *limits.start() as f64..=*limits.end() as f64;
        Self::float(name, value as f64, limits).decimals(0)
    }

    pub(crate) fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub(crate) fn slider(self, slider: RangeInclusive<f64>) -> Self {
        Self { slider, ..self }
    }

    pub(crate) fn decimals(self, decimals: i32) -> Self {
        Self { decimals, ..self }
    }

    pub(crate) fn show(self, ui: &mut Ui) -> Option<Edit> {
        ui.horizontal(|ui| self.show_row(ui)).inner
    }

    fn show_row(&self, ui: &mut Ui) -> Option<Edit> {
        label(ui, self.name);
        let id = ui.scope_id().with(("dragged", self.name));
        let dragged_to = ui.data_mut(|data| data.remove_temp::<f64>(id));
        let mut value = dragged_to.unwrap_or(self.value);
        let slider = self.show_slider(ui, &mut value);
        let typed = number_field(ui, self.name, value);
        if !self.unit.is_empty() {
            ui.small(self.unit);
        }

        if slider.dragged() {
            slider.request_focus();
            ui.data_mut(|data| data.insert_temp(id, value));
            Some(Edit::Dragging(value))
        } else if let Some(text) = typed {
            Some(self.parse(&text).map_or_else(Edit::Refused, Edit::Done))
        } else if dragged_to.is_some() || value != self.value {
            Some(Edit::Done(value))
        } else {
            None
        }
    }

    fn show_slider(&self, ui: &mut Ui, value: &mut f64) -> Response {
        let notches_per_unit = 10_f64.powi(self.decimals);
        let unit_width = if self.unit.is_empty() {
            0.0
        } else {
            30.0 + GAP
        };
        let room = ui.available_width() - FIELD_WIDTH - unit_width - GAP;
        ui.spacing_mut().slider_width = room.max(30.0);
        let slider = Slider::new(value, self.slider.clone())
            .show_value(false)
            .smart_aim(false)
            .clamping(SliderClamping::Edits)
            .step_by(notches_per_unit.recip());
        let response = ui.add(slider).accessible_name(self.name);
        claim_arrows(&response);
        focus_ring(ui, &response);
        if response.dragged() && self.decimals > 0 {
            // A finger cannot choose between notches that are under a few points apart.
            let notches = (self.slider.end() - self.slider.start()) * notches_per_unit;
            let is_wide = |stride: &f64| stride * f64::from(room) / notches >= MIN_NOTCH_WIDTH;
            let stride = [1.0, 2.0, 5.0].into_iter().find(is_wide).unwrap_or(10.0);
            let rounded = (*value * notches_per_unit / stride).round() * stride / notches_per_unit;
            *value = rounded.clamp(*self.slider.start(), *self.slider.end()) + 0.0;
        } else if response.changed() {
            // Adding zero turns -0 into 0.
            *value = (*value * notches_per_unit).round() / notches_per_unit + 0.0;
        }
        response
    }

    fn parse(&self, text: &str) -> Result<f64> {
        if self.decimals > 0 {
            return number::parse_float(text, self.name, self.limits.clone());
        }
        let limits = *self.limits.start() as usize..=*self.limits.end() as usize;
        Ok(number::parse_integer(text, self.name, limits)? as f64)
    }
}

/// A labelled drop-down menu. Returns the picked option if it differs from the current one.
pub(crate) fn choose<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    current: &T,
    options: impl IntoIterator<Item = T>,
    text_of: impl Fn(&T) -> String,
) -> Option<T> {
    let mut picked = None;
    ui.horizontal(|ui| {
        let label = label(ui, name);
        let menu = ComboBox::from_id_salt(name)
            .width(ui.available_width())
            .height(340.0)
            .truncate()
            .selected_text(text_of(current));
        let shown = menu.show_ui(ui, |ui| {
            for option in options {
                if menu_entry(ui, Button::selectable(option == *current, text_of(&option))) {
                    picked = Some(option);
                }
            }
        });
        focus_ring(ui, &shown.response.labelled_by(label));
    });
    picked.filter(|option| option != current)
}

/// Like [`choose`], with every value of `T` as an option.
pub(crate) fn choose_named<T: Named>(ui: &mut Ui, name: &str, current: T) -> Option<T> {
    choose(ui, name, &current, T::ALL.iter().copied(), |option| {
        option.label()
    })
}
