//! Formats keyboard shortcuts for menus and tooltips.

use egui::{Key, KeyboardShortcut, ModifierNames, Modifiers};

use crate::platform::is_mac;

pub(crate) fn key_text(modifiers: Modifiers, key: Key) -> String {
    KeyboardShortcut::new(modifiers, key)
        .format(&ModifierNames::NAMES, is_mac())
        .replace("Left", "←")
        .replace("Right", "→")
        .replace("Escape", "Esc")
}

/// Returns "Ctrl", or "Cmd" on a Mac.
pub(crate) fn command_key() -> String {
    ModifierNames::NAMES.format(&Modifiers::COMMAND, is_mac())
}
