//! The card game Memory.

mod cards;
mod explain;

use egui::Ui;

use super::LabView;
use crate::labs::memory::Action;
use crate::sim::Inspect;
use crate::views::View;
use crate::views::shortcuts::Shortcut;
use crate::views::widgets::{choose, move_button, sheet};
use crate::workbench::Workbench;

pub(crate) struct MemoryView;

const SIZES: [(usize, usize); 8] = [
    (2, 2),
    (2, 3),
    (3, 4),
    (4, 4),
    (4, 5),
    (4, 6),
    (6, 6),
    (8, 8),
];

impl LabView for MemoryView {
    fn title(&self) -> &'static str {
        "Memory"
    }

    fn hint(&self) -> &'static str {
        "Click two cards, or use Space and the arrow keys."
    }

    fn rules(&self) -> &'static [&'static str] {
        &[
            "A move turns up two cards. A pair stays up; a mismatch turns back after two seconds.",
            "Find every pair in as few moves as you can. Positions are (row; column).",
        ]
    }

    fn stage(&self, ui: &mut Ui, view: &mut View<'_>) {
        cards::show(ui, view);
    }

    fn own_move(&self, view: &mut View<'_>) {
        view.forms.wants_card_focus = true;
        view.act(Action::Flip(cards::cursor(view)));
    }

    fn moves(&self, ui: &mut Ui, view: &mut View<'_>) {
        move_button(ui, view, "New game", Shortcut::NewGame, Ok(()));
    }

    fn controls(&self, ui: &mut Ui, view: &mut View<'_>) {
        const FIXED: &str = "4 × 4, fixed";
        let memory = view.workbench.state::<crate::labs::memory::Memory>();
        let random = |rows, columns| format!("{rows} × {columns}, random");
        let shown = if memory.is_fixed {
            FIXED.to_owned()
        } else {
            random(memory.rows, memory.columns)
        };
        let sizes =
            SIZES.map(|(rows, columns)| (random(rows, columns), Action::Size { rows, columns }));
        if let Some(action) = choose(
            ui,
            "Table",
            &shown,
            [(FIXED.to_owned(), Action::Table { is_fixed: true })]
                .into_iter()
                .chain(sizes),
        ) {
            view.act(action);
        }
        ui.label(memory.summary());
    }

    fn debug(&self, ui: &mut Ui, view: &mut View<'_>) {
        ui.checkbox(
            &mut view.forms.choices.reveal_secrets,
            "List the secret cards",
        );
    }

    fn explain(&self, ui: &mut Ui, view: &mut View<'_>) {
        explain::panel(ui, view);
    }

    fn charts(&self, _bench: &Workbench) -> &'static [&'static str] {
        &["Moves", "Par"]
    }

    fn chart(&self, ui: &mut Ui, view: &mut View<'_>, name: &str) {
        sheet(ui, |ui| {
            if name == "Moves" {
                explain::moves(ui, view);
            } else {
                explain::par_by_size(ui, view);
            }
        });
    }
}
