//! The part of the file dialog that fills in the options of an export.

use std::path::Path;

use egui::{Checkbox, Ui};

use super::folder_list::unquoted;
use crate::export::{ExportOptions, Figure, Format, SCALE_LIMITS};
use crate::platform::File;
use crate::sim::{History, Named};
use crate::views::request::Requests;
use crate::views::shell::UiState;
use crate::views::widgets::theme::Theme;
use crate::views::widgets::{Setting, chip};

pub(super) struct ExportForm {
    pub options: ExportOptions,
    /// The step on show, at which an animation ends.
    last_step: usize,
    /// The last that the name has asked for.
    pub format: Format,
}

fn label_of(format: Format) -> &'static str {
    match format {
        Format::Png => "PNG picture",
        Format::Svg => "SVG drawing",
        Format::Gif => "GIF animation",
        Format::Csv => "CSV data",
    }
}

impl ExportForm {
    /// What is on show: the lab as the window draws it, from the start of this game.
    pub(super) fn new(history: &History, ui_state: &UiState) -> Self {
        let figure = Figure {
            canvas: true,
            marks: ui_state.shows_marks(),
            scale: 2.0,
            preferences: ui_state.preferences,
            panels: ui_state.panel_options(),
        };
        let options = ExportOptions {
            figure,
            from: history.game_start(),
            frames: false,
        };
        Self {
            options,
            last_step: history.step(),
            format: Format::Png,
        }
    }

    /// The extension of the typed name is the choice of format.
    pub(super) fn show(&mut self, ui: &mut Ui, typed: &mut String, requests: &mut Requests) {
        let file = File::new(unquoted(typed)).or_with_extension(self.format.name());
        let format = Format::of(&file).ok();
        self.format = format.unwrap_or(self.format);
        ui.horizontal(|ui| {
            for &option in Format::ALL {
                if chip(ui, label_of(option), format == Some(option)).clicked() {
                    let renamed = Path::new(unquoted(typed)).with_extension(option.name());
                    *typed = renamed.display().to_string();
                }
            }
        });
        ui.add_enabled_ui(format != Some(Format::Csv), |ui| {
            self.looks(ui, format, requests);
        });

        let is_animation = self.options.frames || format == Some(Format::Gif);
        ui.add_enabled_ui(is_animation, |ui| {
            let last = self.last_step;
            let from = Setting::whole("From step", self.options.from, 0..=last);
            if let Some(from) = requests.accept(from.show(ui)) {
                self.options.from = from as usize;
            }
            ui.weak(format!(
                "An animation runs from there to the step on show, {last}."
            ));
        });
    }

    fn looks(&mut self, ui: &mut Ui, format: Option<Format>, requests: &mut Requests) {
        let ExportOptions { figure, frames, .. } = &mut self.options;
        ui.horizontal(|ui| {
            ui.radio_value(&mut figure.canvas, true, "The lab alone");
            ui.radio_value(&mut figure.canvas, false, "The whole workbench");
            ui.add_enabled(
                figure.canvas,
                Checkbox::new(&mut figure.marks, "Debugger's marks"),
            );
        });
        ui.horizontal(|ui| {
            ui.radio_value(&mut figure.preferences.theme, Theme::Light, "Light");
            ui.radio_value(&mut figure.preferences.theme, Theme::Dark, "Dark");
            let can_number = format.is_some_and(Format::is_picture);
            *frames &= can_number;
            ui.add_enabled(can_number, Checkbox::new(frames, "Numbered frames"));
        });
        let scale = Setting::real("Scale", figure.scale, SCALE_LIMITS).slider(0.5..=4.0);
        if let Some(scale) = requests.accept(scale.show(ui)) {
            figure.scale = scale;
        }
    }
}
