//! Asks for a seed to start again from.

use egui::Ui;

use crate::sim::number;
use crate::views::request::{Request, Requests};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{main_field, primary_button, sentence};

pub(super) fn show(ui: &mut Ui, typed: &mut String, requests: &mut Requests) {
    ui.heading("Start again from a seed");
    ui.weak(
        "The same seed gives everyone the same dice, cards and obstacles. Your current work stays \
         under File → Recent.",
    );
    let was_submitted = main_field(ui, typed, "Seed");
    let seed = number::seed(typed);
    if let Err(error) = &seed {
        ui.colored_label(Palette::of_ui(ui).red, sentence(&error.to_string()));
    }
    ui.horizontal(|ui| {
        let start = primary_button(ui, "Start", seed.is_ok());
        if (start.clicked() || was_submitted)
            && let Ok(seed) = seed
        {
            requests.push(Request::NewWorkbench { seed: Some(seed) });
            ui.close();
        }
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
}
