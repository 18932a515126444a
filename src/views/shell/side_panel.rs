//! The lab's controls, and under them Play, Debug, Explain or Check.

use egui::{Frame, ScrollArea, Ui};

use super::context::ViewContext;
use super::shortcuts::Shortcut;
use super::width_class::WidthClass;
use super::{check_panel, debug_panel};
use crate::grading::builtin::has_exercise;
use crate::sim::Named;
use crate::views::labs::{Part, opens_exercises};
use crate::views::options::Panel;
use crate::views::widgets::tab;
use crate::views::widgets::theme::{GAP, MARGIN, Palette};

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let free = ui.available_size();
    let is_upright = WidthClass::of(ui) != WidthClass::Wide && free.y > free.x;
    let share = if view.state.lab_view().about().has_calls {
        0.24
    } else {
        0.3
    };
    let panel = if is_upright {
        egui::Panel::bottom("panel below").exact_size((free.y * 0.45).round())
    } else {
        egui::Panel::right("side panel").exact_size((free.x * share).clamp(300.0, 460.0).round())
    };
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).panel)
        .inner_margin(MARGIN);
    panel.frame(frame).resizable(false).show(ui, |ui| {
        ui.push_id(view.workbench.lab, |ui| {
            if is_upright {
                let usual_spacing = ui.spacing().item_spacing;
                ui.spacing_mut().item_spacing.x = 2.0 * GAP;
                ui.columns_const(|[left, right]| {
                    left.spacing_mut().item_spacing = usual_spacing;
                    right.spacing_mut().item_spacing = usual_spacing;
                    left.vertical(|ui| controls(ui, view));
                    right.vertical(|ui| panels(ui, view));
                });
            } else {
                controls(ui, view);
                ui.add_space(GAP / 2.0);
                panels(ui, view);
            }
        })
    });
}

fn controls(ui: &mut Ui, view: &mut ViewContext<'_>) {
    ui.horizontal(|ui| view.draw_lab(ui, Part::Moves));
    view.draw_lab(ui, Part::Controls);
}

fn panels(ui: &mut Ui, view: &mut ViewContext<'_>) {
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
        if has_exercise(view.workbench.lab) || opens_exercises(view.workbench.lab) {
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
        tab = tab.on_hover_text(format!("Key: {}", shortcut.key_text(view.host())));
    }
    if tab.clicked() {
        view.state.choose_panel(panel);
    }
}
