//! The list of branches: switch, compare and delete.

use egui::containers::menu::MenuButton;
use egui::{Button, ScrollArea, Ui};

use crate::views::shell::context::ViewContext;
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{ListRow, follow, menu_entry};
use crate::workbench::Command;

/// With the gap below it.
const ROW_HEIGHT: f32 = 60.0;
/// The half-visible row shows that the list can be scrolled.
const LIST_HEIGHT: f32 = 3.5 * ROW_HEIGHT;

pub(super) fn list(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let count = view.history.tree().branches().len();
    if count == 1 {
        ui.weak("Rewind and do something else: the old future is kept here, as a branch.");
        return;
    }
    let list = ScrollArea::vertical()
        .id_salt("branches")
        .max_height(LIST_HEIGHT)
        .min_scrolled_height(LIST_HEIGHT)
        .auto_shrink([false, true]);
    let (current, id) = (
        view.history.tree().current(),
        ui.scope_id().with("followed"),
    );
    let offset = (current + 1) as f32 * ROW_HEIGHT - LIST_HEIGHT;
    let gap = ui.spacing().item_spacing.y;
    follow(ui, id, list, (current, count), offset).show_rows(
        ui,
        ROW_HEIGHT - gap,
        count,
        |ui, rows| {
            for number in rows {
                row(ui, view, number);
            }
        },
    );
}

fn row(ui: &mut Ui, view: &mut ViewContext<'_>, number: usize) {
    let palette = Palette::of_ui(ui);
    let tree = view.history.tree();
    let branch = &tree.branches()[number];
    let is_current = number == tree.current();
    let row = ListRow {
        lead: &format!("Branch {number}"),
        lead_width: 0.0,
        lead_colour: palette.blue,
        text: &branch.lab_at_end().summary(),
        text_colour: palette.text,
        is_selected: is_current,
    };
    if row.show(ui).clicked() {
        view.send(Command::SwitchBranch(number));
    }

    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        let is_compared = view.compared_branch() == Some(number);
        let compare = ui
            .add_enabled(
                !is_current,
                Button::new("Compare").small().selected(is_compared),
            )
            .on_disabled_hover_text("This is the current branch");
        if compare.clicked() {
            view.state.compared_branch = if is_compared { None } else { Some(number) };
        }
        MenuButton::from_button(Button::new("Delete").small()).ui(ui, |ui| {
            if menu_entry(ui, Button::new(format!("Delete branch {number} for good"))) {
                view.state.compared_branch = None;
                view.send(Command::DeleteBranch(number));
            }
        });
        ui.small(format!("Branch {number}"))
            .on_hover_text(format!("Steps {} to {}", branch.fork, branch.end));
    });
}
