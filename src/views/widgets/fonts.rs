//! The bundled fonts. No system font is ever used, so every machine draws the same.

use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily, FontId};

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub(crate) fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.retain(|name, _| name == "Hack");
    fonts.font_data.insert(
        "Inter".into(),
        Arc::new(FontData::from_static(include_bytes!(
            "fonts/Inter-Regular.otf"
        ))),
    );
    fonts.font_data.insert(
        "Inter bold".into(),
        Arc::new(FontData::from_static(include_bytes!(
            "fonts/Inter-SemiBold.otf"
        ))),
    );
    let families = [
        (FontFamily::Proportional, ["Inter", "Hack"]),
        (FontFamily::Monospace, ["Hack", "Inter"]),
        (bold(0.0).family, ["Inter bold", "Hack"]),
    ];
    fonts.families = families
        .into_iter()
        .map(|(family, names)| (family, names.map(str::to_owned).into()))
        .collect();
    fonts
}
