//! The lab's controls, and under them Play, Debug, Explain or Check.

use egui::{Frame, ScrollArea, Ui};

use super::shortcuts::Shortcut;
use super::theme::{GAP, MARGIN};
use super::widgets::{heading, tab};
use super::{Panel, View, check, debugger};
use crate::sim::Named;

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let width = (ui.available_width() * 0.3).clamp(300.0, 460.0).round();
    let frame = Frame::new().fill(view.palette().panel).inner_margin(MARGIN);
    egui::Panel::right("side panel")
        .frame(frame)
        .resizable(false)
        .exact_size(width)
        .show(ui, |ui| {
            let lab = view.lab();
            ui.push_id(view.workbench.lab, |ui| {
                ui.horizontal(|ui| lab.moves(ui, view));
                lab.controls(ui, view);
                ui.add_space(GAP / 2.0);
                tabs(ui, view);
                let panel = view.panel();
                ScrollArea::vertical()
                    .id_salt(panel.name())
                    .auto_shrink(false)
                    .show(ui, |ui| match panel {
                        Panel::Play => lab.overview(ui, view),
                        Panel::Debug => debugger::show(ui, view),
                        Panel::Explain => lab.explain(ui, view),
                        Panel::Check => check::panel(ui, view),
                    });
            });
        });
}

fn tabs(ui: &mut Ui, view: &mut View<'_>) {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if tab(ui, "Play", view.panel() == Panel::Play, 14.5).clicked() {
            view.forms.choices.panel = Panel::Play;
        }
        let has_check = view.lab().task(view).is_some();
        for &panel in Panel::ALL[1..]
            .iter()
            .filter(|&&panel| has_check || panel != Panel::Check)
        {
            let shortcut = Shortcut::Panel(panel);
            if tab(ui, shortcut.label(), view.panel() == panel, 14.5)
                .on_hover_text(format!("Key: {}", shortcut.keys()))
                .clicked()
            {
                view.forms.choices.panel = panel;
            }
        }
    });
    ui.painter().hline(
        ui.max_rect().x_range(),
        row.response.rect.bottom(),
        (1.0, view.palette().line),
    );
}

/// The lab's rules, as they also stand on the help page.
pub(crate) fn rules(ui: &mut Ui, view: &View<'_>) {
    heading(ui, "Rules");
    view.lab()
        .rules()
        .iter()
        .for_each(|&rule| _ = ui.weak(rule));
}
