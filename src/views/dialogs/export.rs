//! The options of an export.

use std::path::Path;

use egui::Ui;
use strum::{IntoStaticStr, VariantArray};

use crate::sim::{Named, Result, refuse};
use crate::views::widgets::{Setting, chip};
use crate::views::{Figure, SCALE_LIMITS, Theme, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Format {
    Png,
    Svg,
    Gif,
    Csv,
}

impl Named for Format {
    const KIND: &'static str = "format";
}

impl Format {
    pub(crate) fn of(path: &Path) -> Result<Self> {
        match path
            .extension()
            .and_then(|extension| Self::from_name(&extension.to_string_lossy()).ok())
        {
            Some(format) => Ok(format),
            None => refuse!(
                "{}: end the name with .png, .svg, .gif or .csv, which chooses the format",
                path.display()
            ),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ExportForm {
    pub figure: Figure,
    /// Where an animation starts. It ends at the cursor.
    pub from: usize,
    /// Numbered pictures in place of one.
    pub frames: bool,
}

impl ExportForm {
    /// What is on show: the lab as the window draws it, from the start of this game.
    pub(crate) fn new(view: &View<'_>) -> Self {
        let (preferences, choices) = (view.forms.preferences, view.forms.choices.clone());
        let marks = view.lab().shows_marks(view);
        let figure = Figure {
            canvas: true,
            marks,
            scale: 2.0,
            preferences,
            choices,
        };
        Self {
            figure,
            from: view.workbench.history().game_start(),
            frames: false,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, path: &mut String) {
        let format = Format::of(Path::new(path.trim())).ok();
        ui.horizontal(|ui| {
            for (&option, label) in
                Format::ALL
                    .iter()
                    .zip(["PNG picture", "SVG drawing", "GIF animation", "CSV data"])
            {
                if chip(ui, label, format == Some(option)).clicked() {
                    *path = Path::new(path.trim())
                        .with_extension(option.name())
                        .display()
                        .to_string();
                }
            }
        });
        let figure = &mut self.figure;
        ui.add_enabled_ui(format != Some(Format::Csv), |ui| {
            ui.horizontal(|ui| {
                ui.radio_value(&mut figure.canvas, true, "The lab alone");
                ui.radio_value(&mut figure.canvas, false, "The whole workbench");
                ui.add_enabled(
                    figure.canvas,
                    egui::Checkbox::new(&mut figure.marks, "Debugger's marks"),
                );
            });
            ui.horizontal(|ui| {
                ui.radio_value(&mut figure.preferences.theme, Theme::Light, "Light");
                ui.radio_value(&mut figure.preferences.theme, Theme::Dark, "Dark");
                let can_number = matches!(format, Some(Format::Png | Format::Svg));
                self.frames &= can_number;
                ui.add_enabled(
                    can_number,
                    egui::Checkbox::new(&mut self.frames, "Numbered frames"),
                );
            });
            let scale = Setting {
                name: "Scale",
                unit: "",
                value: figure.scale,
                slider: 0.5..=4.0,
                limits: SCALE_LIMITS,
                decimals: 1,
            };
            figure.scale = scale.show(ui, view).map_or(figure.scale, |change| change.0);
        });
        let last = view.workbench.history().step();
        ui.add_enabled_ui(self.frames || format == Some(Format::Gif), |ui| {
            self.from = Setting::whole("From step", self.from, 0..=last)
                .show(ui, view)
                .map_or(self.from, |change| change.0 as usize);
            ui.weak(format!(
                "An animation runs from there to the step on show, {last}."
            ));
        });
    }
}
