//! Routes each key press to the shell, a tab, the current lab or the focused widget.

use egui::{Context, Event, FocusDirection, Key, Modifiers};
use strum::VariantArray;

use super::context::ViewContext;
use super::shortcuts::{Binding, Shortcut};
use super::ui_state::Screen;
use crate::labs::LabId;
use crate::sim::Named;
use crate::views::labs::LabViews;
use crate::views::widgets::has_claimed_arrows;

#[rustfmt::skip]
const TAB_KEYS: [Key; 9] = [
    Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8,
    Key::Num9,
];

/// A key press that the shell handles itself and hides from the widgets.
#[derive(Clone, Copy, Debug)]
pub(crate) enum KeyPress {
    Shortcut(Shortcut),
    /// A digit key, as an index from 0. It selects a lab's tab, or an answer on a slide.
    Choice(usize),
    /// A key that the current lab uses.
    Lab(Key),
    #[cfg(not(target_arch = "wasm32"))]
    Marking(super::marking::Action),
}

impl KeyPress {
    /// Looks a key up by the character that it types, or else by its physical position.
    fn find(
        modifiers: Modifiers,
        key: Key,
        physical_key: Option<Key>,
        view: &ViewContext<'_>,
    ) -> Option<Self> {
        #[cfg(not(target_arch = "wasm32"))]
        if view.screen() == Screen::Marking {
            let own = super::marking::action_for(modifiers, key, physical_key, view);
            let shortcut = || {
                Self::find_by_character(modifiers, key, view)
                    .filter(|it| matches!(it, Self::Shortcut(_)))
            };
            return own.map(Self::Marking).or_else(shortcut);
        }
        Self::find_by_character(modifiers, key, view).or_else(|| {
            // The top row of a French or Czech keyboard types symbols such as " and +, not digits.
            // Without Num Lock the keypad's digits are arrows, which must stay arrows.
            let is_arrow = matches!(key, Key::ArrowUp | Key::ArrowDown);
            if is_arrow || modifiers.any() {
                return None;
            }
            digit_of(physical_key?).map(Self::Choice)
        })
    }

    fn find_by_character(modifiers: Modifiers, key: Key, view: &ViewContext<'_>) -> Option<Self> {
        for &shortcut in Shortcut::VARIANTS {
            let binding = shortcut.binding(view.host());
            let is_pressed = (binding.key == key && modifiers.matches_exact(binding.modifiers))
                || (shortcut.clicker_key(view) == Some(key) && modifiers.is_none());
            if is_pressed && shortcut.works_on(view.screen()) {
                return Some(Self::Shortcut(shortcut));
            }
        }
        // On some keyboards, typing a digit needs Shift.
        if let Some(index) = digit_of(key)
            && (modifiers.is_none() || modifiers.shift_only())
        {
            return Some(Self::Choice(index));
        }
        if !modifiers.matches_exact(Modifiers::NONE)
            || matches!(view.screen(), Screen::Home | Screen::Editor)
        {
            return None;
        }
        let lab_keys = view.state.lab_view().keys();
        lab_keys
            .iter()
            .any(|&(lab_key, _)| lab_key == key)
            .then_some(Self::Lab(key))
    }

    /// Whether the shell handles this key even while a text field, menu or dialog is active.
    fn works_while_typing(self, key: Key, modifiers: Modifiers, view: &ViewContext<'_>) -> bool {
        use Shortcut::{
            ClickerBack, ClickerForward, Export, Open, Present, PresentFromHere, Save, SaveAs,
            Screenshot, ScreenshotOfLab,
        };
        let is_a_letter = !modifiers.command && key.name().len() == 1;
        match self {
            _ if is_a_letter => false,
            Self::Shortcut(Screenshot | ScreenshotOfLab | Present | PresentFromHere) => true,
            Self::Shortcut(Save | SaveAs | Open | Export) => !view.has_dialog(),
            Self::Shortcut(ClickerBack | ClickerForward) => {
                view.screen() == Screen::Slide && !view.has_dialog()
            }
            _ => false,
        }
    }

    /// Whether it gives the keyboard to a text field, so that the keys after it are text.
    #[cfg_attr(
        target_arch = "wasm32",
        expect(clippy::unused_self, reason = "only the marking screen has such keys")
    )]
    fn starts_typing(self) -> bool {
        #[cfg(not(target_arch = "wasm32"))]
        if let Self::Marking(action) = self {
            return action.starts_typing();
        }
        false
    }

    fn may_repeat(self, key: Key) -> bool {
        use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, PageDown, PageUp};
        matches!(key, ArrowLeft | ArrowRight | PageUp | PageDown)
            || (matches!(key, ArrowUp | ArrowDown) && !matches!(self, Self::Lab(_)))
    }

    pub(crate) fn carry_out(self, view: &mut ViewContext<'_>) {
        // While the slide is blanked, any key restores it and does nothing else.
        if std::mem::take(&mut view.state.lecture.is_blank) {
            // A full stop and then a digit were the start of a number, and not a clicker's key.
            let typed = &mut view.state.lecture.typed_answer;
            if typed == "." && !matches!(self, Self::Choice(_)) {
                typed.clear();
            }
            return;
        }
        match self {
            Self::Shortcut(shortcut) => shortcut.carry_out(view),
            Self::Choice(index) if view.workbench.lecture.is_shown() => {
                view.choose_answer(index);
            }
            Self::Choice(index) => {
                if let Some(&lab) = LabId::ALL.get(index) {
                    view.show_lab(lab);
                }
            }
            Self::Lab(key) if view.state.shows_lab(view.workbench) => view.press_lab_key(key),
            Self::Lab(_) => {}
            #[cfg(not(target_arch = "wasm32"))]
            Self::Marking(action) => action.carry_out(view),
        }
    }
}

fn digit_of(key: Key) -> Option<usize> {
    TAB_KEYS.iter().position(|&tab_key| tab_key == key)
}

/// The key of a lab's tab. Only the first nine have one.
pub(super) fn tab_binding(lab: LabId, views: &LabViews) -> Option<Binding> {
    Some(Binding {
        modifiers: Modifiers::NONE,
        key: *TAB_KEYS.get(lab as usize)?,
        label: views.get(lab).about().description,
    })
}

/// Removes the shell's key presses from this frame's input, so that no widget also acts on them.
///
/// `is_keyboard_taken` says that a text field, a menu or a dialog had the keyboard in the last
/// frame. This frame's focus cannot be used, because Esc has already cleared it.
pub(crate) fn take_key_presses(
    ctx: &Context,
    view: &ViewContext<'_>,
    mut is_keyboard_taken: bool,
) -> Vec<KeyPress> {
    let are_arrows_taken = has_claimed_arrows(ctx);
    let mut presses = Vec::new();
    let mut left_for_widgets = Vec::new();
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    let mut skips_text = false;
    for event in ctx.input_mut(|input| std::mem::take(&mut input.events)) {
        // The letter that opens a text field must not also be typed into it.
        if std::mem::take(&mut skips_text) && matches!(event, Event::Text(_)) {
            continue;
        }
        let Event::Key {
            key,
            physical_key,
            pressed: true,
            repeat,
            modifiers,
        } = event
        else {
            left_for_widgets.push(event);
            continue;
        };
        let is_arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight);
        let is_for_widget = |press: KeyPress| {
            (is_keyboard_taken && !press.works_while_typing(key, modifiers, view))
                || (is_arrow && are_arrows_taken && modifiers.is_none())
                || (key == Key::Enter && has_focus && view.screen() == Screen::Marking)
        };
        match KeyPress::find(modifiers, key, physical_key, view) {
            Some(press) if !is_for_widget(press) => {
                if press.may_repeat(key) || !repeat {
                    presses.push(press);
                }
                skips_text = press.starts_typing();
                is_keyboard_taken |= skips_text;
            }
            _ => left_for_widgets.push(event),
        }
    }
    ctx.input_mut(|input| input.events = left_for_widgets);

    // Cancel the focus movement that egui has already queued for an arrow key.
    if !presses.is_empty() && !ctx.input(|input| input.key_pressed(Key::Tab)) {
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    presses
}
