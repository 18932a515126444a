//! Keys, as menus and tooltips write them.

use egui::{Key, KeyboardShortcut, ModifierNames, Modifiers};

use crate::platform::IS_MAC;

pub(crate) fn key_text(modifiers: Modifiers, key: Key) -> String {
    KeyboardShortcut::new(modifiers, key)
        .format(&ModifierNames::NAMES, IS_MAC)
        .replace("Left", "←")
        .replace("Right", "→")
        .replace("Escape", "Esc")
}
