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

/// Whether Enter was pressed in this text field.
pub(crate) fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// A name in a column of its own, so that what follows lines up.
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

/// A field for one line. It takes more than any path, note or number, but not a pasted book.
pub(crate) fn line_field(text: &mut String) -> TextEdit<'_> {
    const MAX_LETTERS: usize = 5_000;
    TextEdit::singleline(text).char_limit(MAX_LETTERS)
}

/// A field that shows `value`, and gives what was typed once the user is done with it.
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

/// A field for any number. Gives what was typed, once the user is done with it.
pub(crate) fn number_entry(ui: &mut Ui, name: &str, value: f64) -> Option<Result<f64>> {
    number_field(ui, name, value).map(|text| number::parse(&text))
}

/// A number with a slider for its usual range, and a field that goes to its limits.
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
    /// What was typed is no number within the limits.
    Refused(Error),
}

impl Setting {
    /// A real number, which the slider moves by tenths.
    pub(crate) fn real(name: &'static str, value: f64, limits: RangeInclusive<f64>) -> Self {
        Self {
            name,
            unit: "",
            value,
            slider: limits.clone(),
            limits,
            decimals: 1,
        }
    }

    pub(crate) fn whole(name: &'static str, value: usize, limits: RangeInclusive<usize>) -> Self {
        let limits = *limits.start() as f64..=*limits.end() as f64;
        Self::real(name, value as f64, limits).decimals(0)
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
        if response.changed() {
            // Adding zero turns -0 into 0.
            *value = (*value * notches_per_unit).round() / notches_per_unit + 0.0;
        }
        response
    }

    fn parse(&self, text: &str) -> Result<f64> {
        if self.decimals > 0 {
            return number::real_in(text, self.name, self.limits.clone());
        }
        let limits = *self.limits.start() as usize..=*self.limits.end() as usize;
        Ok(number::whole_in(text, self.name, limits)? as f64)
    }
}

/// A labelled menu. Gives the option that was picked, if it is not the current one.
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

/// [`choose`], among all the choices of one kind.
pub(crate) fn choose_named<T: Named>(ui: &mut Ui, name: &str, current: T) -> Option<T> {
    choose(ui, name, &current, T::ALL.iter().copied(), |option| {
        option.name().to_owned()
    })
}
