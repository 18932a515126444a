//! The lab's controls, and under them Play, Debug, Explain or Check.

use egui::{Frame, ScrollArea, Ui};

use super::context::ViewContext;
use super::shortcuts::Shortcut;
use super::{check_panel, debug_panel};
use crate::sim::Named;
use crate::views::labs::Part;
use crate::views::options::Panel;
use crate::views::widgets::tab;
use crate::views::widgets::theme::{GAP, MARGIN, Palette};

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let width = (ui.available_width() * 0.3).clamp(300.0, 460.0).round();
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).panel)
        .inner_margin(MARGIN);
    let side = egui::Panel::right("side panel")
        .frame(frame)
        .resizable(false)
        .exact_size(width);
    side.show(ui, |ui| {
        ui.push_id(view.workbench.lab, |ui| contents(ui, view))
    });
}

fn contents(ui: &mut Ui, view: &mut ViewContext<'_>) {
    ui.horizontal(|ui| view.draw_lab(ui, Part::Moves));
    view.draw_lab(ui, Part::Controls);
    ui.add_space(GAP / 2.0);
    tabs(ui, view);
    let panel = view.state.panel();
    ScrollArea::vertical()
        .id_salt(panel.name())
        .auto_shrink(false)
        .show(ui, |ui| match panel {
            Panel::Play => view.draw_lab(ui, Part::PlayPanel),
            Panel::Debug => debug_panel::show(ui, view),
            Panel::Explain => view.draw_lab(ui, Part::ExplainPanel),
            Panel::Check => check_panel::show(ui, view),
        });
}

fn tabs(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        panel_tab(ui, view, Panel::Play, None);
        panel_tab(ui, view, Panel::Debug, Some(Shortcut::Debug));
        panel_tab(ui, view, Panel::Explain, Some(Shortcut::Explain));
        if view.state.lab_view().check_input().is_some() {
            panel_tab(ui, view, Panel::Check, Some(Shortcut::Check));
        }
    });
    let stroke = (1.0, Palette::of_ui(ui).line);
    ui.painter()
        .hline(ui.max_rect().x_range(), row.response.rect.bottom(), stroke);
}

fn panel_tab(ui: &mut Ui, view: &mut ViewContext<'_>, panel: Panel, shortcut: Option<Shortcut>) {
    let label = shortcut.map_or("Play", Shortcut::label);
    let mut tab = tab(ui, label, view.state.panel() == panel, 14.5);
    if let Some(shortcut) = shortcut {
        tab = tab.on_hover_text(format!("Key: {}", shortcut.key_text()));
    }
    if tab.clicked() {
        view.state.panel = panel;
    }
}
