//! The list of branches: switch, compare and delete.

use egui::{Align, Button, Layout, ScrollArea, Ui};

use super::inspector;
use crate::views::View;
use crate::views::widgets::{heading, list_row};
use crate::workbench::Command;

const ROW_HEIGHT: f32 = 52.0;

/// The branch to set beside the current one.
pub(crate) fn compared_branch(view: &View<'_>) -> Option<usize> {
    let history = view.workbench.history();
    view.forms.choices.compared_branch.filter(|&branch| {
        branch != history.tree().current() && branch < history.tree().branches().len()
    })
}

pub(crate) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let history = view.workbench.history();
    let branches = history.tree().branches();
    if branches.len() == 1 {
        ui.weak("Rewind and do something else: the old future is kept here, as a branch.");
        return;
    }
    let list = ScrollArea::vertical()
        .id_salt("branches")
        .max_height(3.5 * ROW_HEIGHT)
        .min_scrolled_height(3.5 * ROW_HEIGHT);
    list.auto_shrink([false, true])
        .show_rows(ui, ROW_HEIGHT, branches.len(), |ui, rows| {
            for index in rows {
                let is_current = index == history.tree().current();
                let outcome = branches[index].lab_at_end().summary();
                if list_row(
                    ui,
                    (&format!("Branch {index}"), 76.0, view.palette().blue),
                    &outcome,
                    is_current,
                    true,
                )
                .clicked()
                {
                    view.send(Command::SwitchBranch(index));
                }
                ui.horizontal(|ui| {
                    ui.spacing_mut().interact_size.y = 20.0;
                    let is_compared = compared_branch(view) == Some(index);
                    let compare = ui.add_enabled(
                        !is_current,
                        Button::new("Compare").small().selected(is_compared),
                    );
                    if compare
                        .on_disabled_hover_text("This is the branch on show")
                        .clicked()
                    {
                        view.forms.choices.compared_branch = (!is_compared).then_some(index);
                    }
                    egui::containers::menu::MenuButton::from_button(Button::new("Delete").small())
                        .ui(ui, |ui| {
                            if ui
                                .button(format!("Delete branch {index} for good"))
                                .clicked()
                            {
                                view.forms.choices.compared_branch = None;
                                view.send(Command::DeleteBranch(index));
                            }
                        });
                    ui.small(format!(
                        "steps {}–{}",
                        branches[index].fork, branches[index].end
                    ));
                });
            }
        });
}

/// How the branch on show ends and how `other` does, in two columns.
pub(crate) fn comparison(ui: &mut Ui, view: &View<'_>, other: usize) {
    let history = view.workbench.history();
    let [ours, theirs] = [history.tree().current(), other].map(|branch| {
        let lab = history.tree().branches()[branch].lab_at_end();
        (lab.summary(), lab.variables(crate::sim::Secrets::Hidden))
    });
    ui.columns_const(|[left, right]| {
        for (column, branch, outcome, beside) in [
            (left, history.tree().current(), &ours, &theirs),
            (right, other, &theirs, &ours),
        ] {
            column.with_layout(Layout::top_down(Align::Min), |ui| {
                heading(ui, &format!("Branch {branch} ends"));
                inspector::list(ui, &outcome.1, &beside.1);
                ui.small(&outcome.0);
            });
        }
    });
}
