//! The help page: every lab's rules, and every key.

use egui::{Align, Grid, Key, Layout, Modifiers, RichText, ScrollArea, Ui, vec2};

use crate::labs::LabId;
use crate::platform::Host;
use crate::sim::{Named, one_of};
use crate::views::labs::LabViews;
use crate::views::shell::keyboard::tab_binding;
use crate::views::shell::shortcuts::Shortcut;
use crate::views::shell::width_class::WidthClass;
use crate::views::shell::zoom::ZOOMS;
use crate::views::widgets::{command_key, fonts, heading, key_text, sentence};

/// How far one press of a key scrolls the page.
const SCROLL_STEP: f32 = 120.0;

pub(super) fn show(ui: &mut Ui, views: &LabViews, host: Host) {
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
    let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
    let up = presses(Key::ArrowUp) + presses(Key::PageUp);
    let down = presses(Key::ArrowDown) + presses(Key::PageDown);
    let height = (ui.ctx().content_rect().height() - 150.0).max(100.0);
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| {
            ui.scroll_with_delta(vec2(0.0, SCROLL_STEP * (up - down)));
            if WidthClass::of(ui) == WidthClass::Narrow {
                rules(ui, views);
                keys(ui, views, host);
                return;
            }
            ui.columns_const(|[left, right]| {
                left.with_layout(Layout::top_down(Align::Min), |ui| rules(ui, views));
                keys(right, views, host);
            });
        });
}

fn rules(ui: &mut Ui, views: &LabViews) {
    for &lab in LabId::ALL {
        let about = views.get(lab).about();
        heading(ui, about.title);
        ui.label(about.rules.join(" "));
    }
    heading(ui, "Charts");
    ui.label(format!(
        "Drag to move one, pinch or hold {} and scroll to zoom, and double-click to see it whole \
         again.",
        command_key()
    ));
}

fn keys(ui: &mut Ui, views: &LabViews, host: Host) {
    heading(ui, "Keys");
    Grid::new("keys").min_row_height(18.0).show(ui, |ui| {
        for (key, verbs) in lab_keys(views) {
            let label = sentence(&one_of(verbs));
            key_row(
                ui,
                &key_text(Modifiers::NONE, key),
                label.trim_end_matches('.'),
            );
        }
        for shortcut in Shortcut::available_on(host) {
            // The tabs come before the panels.
            if shortcut == Shortcut::Debug {
                for binding in LabId::ALL.iter().filter_map(|&lab| tab_binding(lab, views)) {
                    key_row(ui, &binding.key_text(), binding.label);
                }
            }
            key_row(ui, &shortcut.key_text(host), shortcut.label());
        }
        for zoom in ZOOMS {
            key_row(ui, &zoom.key_text(), zoom.label);
        }
        let run = key_text(Modifiers::COMMAND, Key::Enter);
        key_row(ui, &run, "Run the script in the editor");
        let paste = key_text(Modifiers::COMMAND, Key::V);
        key_row(ui, &paste, "Paste a link; in Check, a program's output");
        key_row(ui, "↑ ↓", "Choose a card; scroll this page");
    });
    ui.small(
        "Tab moves the focus, and Enter presses. A slider or card with the focus takes the arrows.",
    );
}

/// Every key that a lab uses, with its action in each of those labs.
fn lab_keys(views: &LabViews) -> Vec<(Key, Vec<&'static str>)> {
    let mut keys: Vec<(Key, Vec<_>)> = Vec::new();
    for &lab in LabId::ALL {
        for (key, verb) in views.get(lab).keys() {
            match keys.iter_mut().find(|(known, _)| *known == key) {
                Some((_, verbs)) => verbs.push(verb),
                None => keys.push((key, vec![verb])),
            }
        }
    }
    keys
}

fn key_row(ui: &mut Ui, keys: &str, label: &str) {
    ui.label(RichText::new(keys.replace('+', " + ")).font(fonts::bold(13.5)));
    ui.label(RichText::new(label).size(13.5));
    ui.end_row();
}
