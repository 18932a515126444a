//! The colours and spacing of the light and dark themes.

use std::num::NonZeroUsize;

use egui::style::{ScrollAnimation, ScrollStyle, WidgetVisuals};
use egui::{Color32, Context, CornerRadius, FontId, Stroke, Style, TextStyle, Visuals, vec2};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::fonts;
use crate::sim::Named;

// In points.
pub(crate) const GAP: f32 = 8.0;
pub(crate) const MARGIN: i8 = 12;
pub(crate) const ROUNDING: u8 = 6;
pub(crate) const CARD_ROUNDING: u8 = 10;
/// No text is shrunk below this to make it fit.
pub(crate) const MIN_TEXT_SIZE: f32 = 12.0;
const BODY_SIZE: f32 = 15.0;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "lowercase")]
pub(crate) enum Theme {
    #[default]
    Light,
    Dark,
}

impl Named for Theme {
    const KIND: &'static str = "theme";
}

#[derive(Debug)]
pub(crate) struct Palette {
    /// The colour behind the lab.
    pub background: Color32,
    pub panel: Color32,
    /// The background of canvases, charts and text fields.
    pub paper: Color32,
    pub control: Color32,
    pub line: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub blue: Color32,
    pub red: Color32,
    pub green: Color32,
    pub amber: Color32,
    pub purple: Color32,
}

pub(crate) const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// The colour of the main button and of the backs of cards. White text is readable on it.
pub(crate) const ACCENT: Color32 = rgb(0x25_5fe0);

const LIGHT: Palette = Palette {
    background: rgb(0xeb_eef3),
    panel: rgb(0xf9_fafc),
    paper: rgb(0xff_ffff),
    control: rgb(0xe5_e9f0),
    line: rgb(0xcd_d4df),
    text: rgb(0x17_2033),
    faint: rgb(0x59_6479),
    blue: ACCENT,
    red: rgb(0xdc_2626),
    green: rgb(0x15_9447),
    amber: rgb(0xc2_6a00),
    purple: rgb(0x93_33c9),
};

const DARK: Palette = Palette {
    background: rgb(0x0e_121a),
    panel: rgb(0x1a_202c),
    paper: rgb(0x14_1923),
    control: rgb(0x2c_3547),
    line: rgb(0x3a_455a),
    text: rgb(0xe8_ecf4),
    faint: rgb(0x9e_a9bd),
    blue: rgb(0x45_82f5),
    red: rgb(0xf0_4c4c),
    green: rgb(0x2f_b865),
    amber: rgb(0xf5_a524),
    purple: rgb(0xc0_84fc),
};

impl Palette {
    pub(crate) fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Light => &LIGHT,
            Theme::Dark => &DARK,
        }
    }

    pub(crate) fn of_ui(ui: &egui::Ui) -> &'static Self {
        if ui.visuals().dark_mode {
            &DARK
        } else {
            &LIGHT
        }
    }

    pub(crate) fn is_dark(&self) -> bool {
        self.paper == DARK.paper
    }

    /// Returns a faint version of `colour`, for use as a background for text.
    pub(crate) fn tint(&self, colour: Color32) -> Color32 {
        self.paper.lerp_to_gamma(colour, 0.16)
    }
}

/// Applies the palette to one of egui's built-in themes.
fn recoloured(mut visuals: Visuals, palette: &Palette) -> Visuals {
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.extreme_bg_color = palette.paper;
    visuals.faint_bg_color = palette.background;
    visuals.weak_text_color = Some(palette.faint);
    visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.blue, 0.3);
    visuals.selection.stroke = Stroke::new(1.5, palette.text);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would repaint an idle window.
    visuals.text_cursor.blink = false;

    let hovered = palette.control.lerp_to_gamma(palette.blue, 0.15);
    let look = |fill, border| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, border),
        fg_stroke: Stroke::new(1.5, palette.text),
        corner_radius: CornerRadius::same(ROUNDING - 1),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive = look(palette.panel, palette.line);
    visuals.widgets.inactive = look(palette.control, palette.line);
    visuals.widgets.hovered = look(hovered, palette.blue);
    visuals.widgets.active = look(hovered, palette.text);
    visuals.widgets.open = look(hovered, palette.line);
    visuals
}

fn style(palette: &Palette, base: Visuals) -> Style {
    let mut style = Style {
        visuals: recoloured(base, palette),
        animation_time: 0.0,
        ..Style::default()
    };
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(12.5)),
        (TextStyle::Body, FontId::proportional(BODY_SIZE)),
        (TextStyle::Button, FontId::proportional(15.0)),
        (TextStyle::Monospace, FontId::monospace(14.0)),
        (TextStyle::Heading, fonts::bold(19.0)),
    ]
    .into();
    style.spacing.item_spacing = vec2(GAP, GAP - 2.0);
    style.spacing.button_padding = vec2(GAP, GAP / 2.0);
    style.spacing.interact_size.y = 26.0;
    style.spacing.icon_width = 17.0;
    style.spacing.scroll = ScrollStyle::solid();
    style.spacing.scroll.fade.strength = 0.0;
    style.spacing.scroll.foreground_color = false;
    // With rubber-banding, a list that has just grown would bounce back and hide its last row.
    style.spacing.scroll.kinetic.rubber_band = false;
    style.scroll_animation = ScrollAnimation::none();
    style.interaction.selectable_labels = false;
    style
}

/// The size of the text in `ui` relative to the default. It is above 1 on slides.
pub(crate) fn text_scale(ui: &egui::Ui) -> f32 {
    TextStyle::Body.resolve(ui.style()).size / BODY_SIZE
}

/// Scales all the text in this part of the interface.
pub(crate) fn set_text_size(ui: &mut egui::Ui, body_size: f32) {
    let factor = body_size / TextStyle::Body.resolve(ui.style()).size;
    for font in ui.style_mut().text_styles.values_mut() {
        font.size = (font.size * factor * 2.0).round() / 2.0;
    }
}

/// The preferred font size for code in `ui`. A widget may use a smaller size to fit.
pub(crate) fn code_size(ui: &egui::Ui) -> f32 {
    TextStyle::Monospace.resolve(ui.style()).size
}

pub(crate) fn install(ctx: &Context) {
    // Text that is shrunk to fit takes a few passes to find its size.
    ctx.options_mut(|options| options.max_passes = NonZeroUsize::MIN.saturating_add(3));
    ctx.set_fonts(fonts::definitions());
    ctx.set_style_of(egui::Theme::Light, style(&LIGHT, Visuals::light()));
    ctx.set_style_of(egui::Theme::Dark, style(&DARK, Visuals::dark()));
}

pub(crate) fn of_system(ctx: &Context) -> Theme {
    match ctx.system_theme() {
        Some(egui::Theme::Dark) => Theme::Dark,
        Some(egui::Theme::Light) | None => Theme::Light,
    }
}

pub(crate) fn select(ctx: &Context, theme: Theme) {
    ctx.set_theme(match theme {
        Theme::Light => egui::Theme::Light,
        Theme::Dark => egui::Theme::Dark,
    });
}
