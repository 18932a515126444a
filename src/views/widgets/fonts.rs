//! The bundled fonts, which make steplab's own text look the same everywhere. On the desktop,
//! eframe falls back to system fonts for other characters, such as those in a student's name.

use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily, FontId};

const REGULAR: &str = "Inter";
const BOLD: &str = "Inter bold";
const MONOSPACE: &str = "Hack";

fn bold_family() -> FontFamily {
    FontFamily::Name("bold".into())
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, bold_family())
}

pub(crate) fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    add_font(&mut fonts, MONOSPACE, epaint_default_fonts::HACK_REGULAR);
    add_font(
        &mut fonts,
        REGULAR,
        include_bytes!("fonts/Inter-Regular.otf"),
    );
    add_font(&mut fonts, BOLD, include_bytes!("fonts/Inter-SemiBold.otf"));

    fonts.families.clear();
    add_family(&mut fonts, FontFamily::Proportional, REGULAR, MONOSPACE);
    add_family(&mut fonts, FontFamily::Monospace, MONOSPACE, REGULAR);
    add_family(&mut fonts, bold_family(), BOLD, MONOSPACE);
    fonts
}

fn add_font(fonts: &mut FontDefinitions, name: &str, file: &'static [u8]) {
    let data = Arc::new(FontData::from_static(file));
    fonts.font_data.insert(name.to_owned(), data);
}

/// Characters that are missing from `font` are taken from `fallback`.
fn add_family(fonts: &mut FontDefinitions, family: FontFamily, font: &str, fallback: &str) {
    let names = vec![font.to_owned(), fallback.to_owned()];
    fonts.families.insert(family, names);
}
