//! The export options in the file dialog.

use std::path::Path;

use egui::{Checkbox, Ui};

use super::folder_list::unquoted;
use super::preview::PreviewPane;
use crate::export::{Embedded, ExportOptions, Figure, Format, MAX_CAPTION_CHARS, SCALE_LIMITS};
use crate::platform::{File, JobRunner};
use crate::sim::Named;
use crate::sim::number::counted;
use crate::views::request::Requests;
use crate::views::shell::UiState;
use crate::views::widgets::theme::{Palette, Theme};
use crate::views::widgets::{Setting, chip, line_field};
use crate::workbench::{SaveOptions, Workbench};

/// Enough for any format's choices, so that the dialog does not move when another is picked.
const CHOICES_HEIGHT: f32 = 226.0;
const WIDTH_FOR_TWO_COLUMNS: f32 = 700.0;

pub(super) struct ExportForm {
    pub options: ExportOptions,
    /// The last valid format that the typed file name specified.
    pub format: Format,
    window_theme: Theme,
    /// A snapshot from when the dialog was opened.
    workbench: Workbench,
    /// Describes the replay that would be embedded in the picture.
    replay_contents: String,
    preview: PreviewPane,
}

/// What the next export starts from. A caption, or a replay in the picture, is chosen each time.
#[derive(Clone, Copy)]
pub(in crate::app) struct ExportChoices {
    pub format: Format,
    scale: f64,
    is_wide: bool,
    /// These are `None` where the user took what was offered.
    theme: Option<Theme>,
    canvas: Option<bool>,
}

fn format_label(format: Format) -> &'static str {
    match format {
        Format::Png => "PNG picture",
        Format::Svg => "SVG drawing",
        Format::Gif => "GIF animation",
        Format::Pdf => "PDF of the slides",
        Format::Csv => "CSV data",
    }
}

impl ExportForm {
    /// By default, exports the shown slide or the lab. Animations begin at the start of this game.
    pub(super) fn new(
        workbench: &Workbench,
        ui_state: &UiState,
        format: Format,
        last: Option<ExportChoices>,
    ) -> Self {
        let mut figure = Figure {
            canvas: !workbench.lecture.is_shown(),
            marks: ui_state.shows_overlays(),
            scale: 2.0,
            preferences: ui_state.preferences,
            panels: ui_state.panel_options(),
            ..Figure::default()
        };
        if let Some(last) = last {
            (figure.scale, figure.wide) = (last.scale, last.is_wide);
            figure.preferences.theme = last.theme.unwrap_or(figure.preferences.theme);
            figure.canvas = last.canvas.unwrap_or(figure.canvas);
        }
        let options = ExportOptions {
            figure,
            from: workbench.history().game_start(),
            frames: false,
            embeds: Embedded::Nothing,
        };
        let replay = workbench.copy_for_saving(&SaveOptions::default());
        Self {
            replay_contents: replay.map_or_else(|it| it.to_string(), |it| it.describe_contents()),
            options,
            format,
            window_theme: ui_state.preferences.theme,
            workbench: workbench.clone(),
            preview: PreviewPane::default(),
        }
    }

    pub(super) fn choices_to_keep(&self) -> ExportChoices {
        let figure = &self.options.figure;
        ExportChoices {
            format: self.format,
            scale: figure.scale,
            is_wide: figure.wide,
            theme: Some(figure.preferences.theme).filter(|&it| it != self.window_theme),
            canvas: Some(figure.canvas).filter(|&it| it == self.workbench.lecture.is_shown()),
        }
    }

    /// The extension of the typed file name selects the format.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        typed: &mut String,
        runner: &JobRunner,
        requests: &mut Requests,
    ) {
        let file = File::new(unquoted(typed)).or_with_extension(self.format.name());
        let format = Format::of(&file).ok();
        self.format = format.unwrap_or(self.format);
        ui.horizontal_wrapped(|ui| {
            for &option in Format::ALL {
                if chip(ui, format_label(option), format == Some(option)).clicked() {
                    // A dot in `week 1.2 figure` begins no extension, so `file` has been given one.
                    let renamed = Path::new(&file.to_string()).with_extension(option.name());
                    *typed = renamed.display().to_string();
                }
            }
        });
        self.options.frames &= self.format.is_picture();
        ui.add_enabled_ui(self.format != Format::Csv, |ui| {
            if ui.available_width() < WIDTH_FOR_TWO_COLUMNS {
                self.choices(ui, requests);
                return self.preview(ui, runner);
            }
            ui.columns_const(|[left, right]| {
                left.vertical(|ui| self.choices(ui, requests));
                right.vertical(|ui| self.preview(ui, runner));
            });
        });
    }

    fn choices(&mut self, ui: &mut Ui, requests: &mut Requests) {
        ui.set_min_height(CHOICES_HEIGHT);
        let is_handout = self.format == Format::Pdf && !self.workbench.lecture.is_empty();
        ui.add_enabled_ui(!is_handout, |ui| self.subject(ui));
        self.looks(ui, requests);
        if self.format.is_picture() {
            self.picture_choices(ui);
        }
        if self.options.frames || self.format == Format::Gif {
            let last = self.workbench.history().step();
            let from = Setting::integer("From step", self.options.from, 0..=last);
            if let Some(from) = requests.accept(from.show(ui)) {
                self.options.from = from as usize;
            }
            ui.small(format!(
                "An animation runs from there to the current step, {last}."
            ));
        }
    }

    fn picture_choices(&mut self, ui: &mut Ui) {
        let mut holds_replay = self.options.embeds == Embedded::Replay;
        ui.checkbox(&mut holds_replay, "Put the replay in the picture")
            .on_hover_text("Then steplab can open the picture");
        self.options.embeds = if holds_replay {
            Embedded::Replay
        } else {
            Embedded::Nothing
        };
        ui.checkbox(&mut self.options.frames, "Numbered frames")
            .on_hover_text("Writes a picture for each frame of an animation");
    }

    pub(super) fn contents_sentence(&self) -> String {
        match (self.format, self.options.embeds) {
            (Format::Csv, _) => {
                "It holds this lab's data up to the current step, and the notes of the slides \
                 along the way."
                    .to_owned()
            }
            (Format::Png | Format::Svg, Embedded::Replay) => format!(
                "It also holds the replay, which anyone can read: {}.",
                self.replay_contents
            ),
            _ => "The file holds what you see here, and none of your other work.".to_owned(),
        }
    }

    fn subject(&mut self, ui: &mut Ui) {
        let figure = &mut self.options.figure;
        let is_slide = self.workbench.lecture.is_shown();
        ui.horizontal(|ui| {
            ui.radio_value(&mut figure.canvas, true, "The lab alone");
            ui.radio_value(
                &mut figure.canvas,
                false,
                if is_slide {
                    "The slide"
                } else {
                    "The whole workbench"
                },
            );
        });
        ui.horizontal(|ui| {
            ui.add_enabled(
                figure.canvas,
                Checkbox::new(&mut figure.marks, "Debugger's marks"),
            )
            .on_hover_text("Adds what the debugger draws on the lab, such as arrows and outlines");
            ui.add_enabled(
                figure.canvas || !is_slide,
                Checkbox::new(&mut figure.wide, "16:9"),
            );
        });
    }

    fn looks(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let figure = &mut self.options.figure;
        ui.horizontal(|ui| {
            ui.radio_value(&mut figure.preferences.theme, Theme::Light, "Light");
            ui.radio_value(&mut figure.preferences.theme, Theme::Dark, "Dark");
        });
        let caption = line_field(&mut figure.caption)
            .char_limit(MAX_CAPTION_CHARS)
            .hint_text("A caption");
        ui.add(caption.margin(4.0).desired_width(f32::INFINITY))
            .accessible_name("Caption");
        let scale = Setting::float("Scale", figure.scale, SCALE_LIMITS).slider(0.5..=4.0);
        if let Some(scale) = requests.accept(scale.show(ui)) {
            figure.scale = scale;
        }
    }

    fn preview(&mut self, ui: &mut Ui, runner: &JobRunner) {
        if self.format == Format::Csv {
            ui.label("A table of the lab's numbers, up to the current step.");
            return;
        }
        if self
            .preview
            .show(ui, runner, &self.workbench, &self.options, self.format)
        {
            let warning = "Nothing would move: it looks the same at its first step and its last. \
                           Start earlier, or export a still picture.";
            ui.colored_label(Palette::of_ui(ui).amber, warning);
        }
        if self.format == Format::Pdf {
            ui.weak(match self.workbench.lecture.slides().len() {
                0 => "There are no slides, so this is its one page.".to_owned(),
                count => format!("{}, with the questions left open.", counted(count, "page")),
            });
        }
    }
}
