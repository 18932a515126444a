//! A classic's rules and their points, before anything is marked.

use egui::{Align, Label, Layout, Ui};

use crate::grading::Exercise;
use crate::grading::marks::points_text;
use crate::views::shell::context::ViewContext;
use crate::views::widgets::heading;

pub(super) fn show(ui: &mut Ui, view: &ViewContext<'_>) {
    let Some(exercise) = Exercise::for_lab(view.workbench.lab) else {
        return;
    };
    let title = format!(
        "What is marked, for {} points",
        points_text(exercise.total())
    );
    heading(ui, &title);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 16.0;
        for rule in &exercise.rules {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if rule.points > 0.0 {
                    ui.weak(format!(
                        "{}{}",
                        if rule.bonus { "+" } else { "" },
                        points_text(rule.points)
                    ));
                } else {
                    ui.weak("no points");
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.add(Label::new(&rule.title).wrap())
                });
            });
        }
    });
}
