//! The least that eframe can show in a page: one plot. It is the baseline for the first frame.

#[cfg(target_arch = "wasm32")]
mod page {
    use std::sync::Arc;

    use egui::{FontData, FontDefinitions};
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = page)]
    extern "C" {
        fn canvas() -> web_sys::HtmlCanvasElement;
    }

    struct Bare;

    impl eframe::App for Bare {
        fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
            let line = egui_plot::Line::new("line", vec![[0.0, 0.0], [1.0, 1.0]]);
            egui_plot::Plot::new("plot").show(ui, |plot| plot.line(line));
        }
    }

    fn one_font() -> FontDefinitions {
        let mut fonts = FontDefinitions::empty();
        let font = FontData::from_static(epaint_default_fonts::HACK_REGULAR);
        fonts.font_data.insert("Hack".to_owned(), Arc::new(font));
        for names in fonts.families.values_mut() {
            names.push("Hack".to_owned());
        }
        fonts
    }

    pub(crate) async fn open() {
        let creator: eframe::AppCreator<'_> = Box::new(|context| {
            context.egui_ctx.set_fonts(one_font());
            Ok(Box::new(Bare))
        });
        let runner = eframe::WebRunner::new();
        let started = runner.start(canvas(), eframe::WebOptions::default(), creator);
        started.await.expect("WebGL");
    }
}

fn main() {
    #[cfg(target_arch = "wasm32")]
    js_sys::futures::spawn_local(page::open());
}
