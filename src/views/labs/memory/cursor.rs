//! The keyboard cursor: the arrow keys select a card, and Space turns it over.

use egui::{FocusDirection, Id, Key, Popup, Ui};

use crate::labs::memory::{Memory, Place};

pub(super) fn card_id(place: Place) -> Id {
    Id::unique(("card", place.row, place.column))
}

pub(super) struct Cursor {
    /// This may be outside the table, for example after the table shrinks. `place` clamps it.
    wanted: Place,
    /// Whether the selected card should take the keyboard focus.
    pub wants_focus: bool,
}

impl Default for Cursor {
    fn default() -> Self {
        Self {
            wanted: Place { row: 1, column: 1 },
            wants_focus: false,
        }
    }
}

impl Cursor {
    pub(super) fn place(&self, memory: &Memory) -> Place {
        Place {
            row: self.wanted.row.clamp(1, memory.rows),
            column: self.wanted.column.clamp(1, memory.columns),
        }
    }

    pub(super) fn move_to(&mut self, place: Place) {
        self.wanted = place;
    }

    /// Handles the arrow keys. If nothing has the focus, Up or Down moves the focus to the cards.
    pub(super) fn handle_arrow_keys(&mut self, ui: &Ui, memory: &Memory) {
        let presses = |key| ui.input(|input| input.num_presses(key));
        let up = presses(Key::ArrowUp);
        let down = presses(Key::ArrowDown);
        let left = presses(Key::ArrowLeft);
        let right = presses(Key::ArrowRight);

        let place = self.place(memory);
        let focus = ui.memory(egui::Memory::focused);
        if focus == Some(card_id(place)) && up + down + left + right > 0 {
            self.move_to(Place {
                row: (place.row + down).saturating_sub(up),
                column: (place.column + right).saturating_sub(left),
            });
            self.wants_focus = true;
        } else if focus.is_none() && !Popup::is_any_open(ui.ctx()) && up + down > 0 {
            self.wants_focus = true;
        }

        if self.wants_focus {
            self.wants_focus = false;
            let card = card_id(self.place(memory));
            ui.memory_mut(|egui_memory| {
                egui_memory.request_focus(card);
                egui_memory.move_focus(FocusDirection::None);
            });
        }
    }
}
