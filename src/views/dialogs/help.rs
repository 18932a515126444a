//! The help page: every lab's rules, and every key.

use egui::{Align, Grid, Layout, RichText, ScrollArea, Ui};

use crate::labs::LabId;
use crate::sim::Named;
use crate::views::fonts;
use crate::views::labs::view_of;
use crate::views::shortcuts::TABLE;
use crate::views::widgets::heading;

pub(crate) fn show(ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.heading(concat!(
            "steplab ",
            env!("CARGO_PKG_VERSION"),
            ": rules and keys"
        ));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Done").clicked() {
                ui.close();
            }
        });
    });
    let height = (ui.ctx().content_rect().height() - 150.0).max(100.0);
    let by_keys = ui.input(|input| {
        let presses = |keys: [egui::Key; 2]| {
            keys.map(|key| input.num_presses(key)).iter().sum::<usize>() as f32
        };
        presses([egui::Key::ArrowUp, egui::Key::PageUp])
            - presses([egui::Key::ArrowDown, egui::Key::PageDown])
    });
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.scroll_with_delta(egui::vec2(0.0, 120.0 * by_keys));
        ui.columns(2, |columns| {
            columns[0].with_layout(Layout::top_down(Align::Min), |ui| {
                for lab in LabId::ALL.iter().map(|&lab| view_of(lab)) {
                    heading(ui, lab.title());
                    ui.label(lab.rules().join(" "));
                }
                heading(ui, "Charts");
                ui.label("Drag to move one, hold Ctrl and scroll to zoom, and double-click to see it whole again.");
            });
            heading(&mut columns[1], "Keys");
            Grid::new("keys").min_row_height(18.0).show(&mut columns[1], |ui| {
                for (shortcut, ..) in TABLE {
                    ui.label(RichText::new(shortcut.keys().replace('+', " + ")).font(fonts::bold(13.5)));
                    ui.label(RichText::new(shortcut.label()).size(13.5));
                    ui.end_row();
                }
            });
            columns[1]
                .small("Tab moves the focus, and Enter presses. A slider or card with the focus takes the arrows.");
        });
    });
}
