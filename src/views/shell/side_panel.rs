//! The tabs Play, Debug, Explain and Check, then the lab's settings, and then the chosen panel.

use egui::{Frame, Margin, ScrollArea, Ui};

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
    let panel = if is_upright {
        egui::Panel::bottom("panel below").exact_size((free.y * 0.4).round())
    } else {
        egui::Panel::right("side panel").exact_size((free.x * 0.28).clamp(300.0, 460.0).round())
    };
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).panel)
        .inner_margin(Margin {
            top: 6,
            ..Margin::same(MARGIN)
        });
    panel.frame(frame).resizable(false).show(ui, |ui| {
        tabs(ui, view);
        ui.push_id(view.workbench.lab, |ui| {
            view.draw_lab(ui, Part::Controls);
            contents(ui, view);
        })
    });
}

fn contents(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let panel = view.state.panel();
    ScrollArea::vertical()
        .id_salt(panel.name())
        .auto_shrink(false)
        .show(ui, |ui| match panel {
            Panel::Play => view.draw_lab(ui, Part::PlayPanel),
            Panel::Debug => debug_panel::show(ui, view),
            Panel::Explain => {
                if view.state.lab_view().chart_names().len() > 1 {
                    view.draw_lab(ui, Part::ChartTabs);
                }
                view.draw_lab(ui, Part::ExplainPanel);
            }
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
    ui.add_space(GAP / 2.0);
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
