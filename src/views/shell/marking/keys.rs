//! The one table behind this screen's keys, tooltips and help.

use egui::{Align, Grid, Key, Label, Layout, Modifiers, Response, RichText, Ui};

use super::action::{Action, Whom};
use crate::grading::gradebook::Award;
use crate::views::request::{ClassExport, FilePurpose};
use crate::views::shell::context::ViewContext;
use crate::views::shell::marking_state::ClassView;
use crate::views::shell::marking_state::composer::Subject;
use crate::views::widgets::{fonts, for_screen, key_text};

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
pub(super) const FILL_SHEET: Action = Action::Choose(FilePurpose::CourseSheet);

#[rustfmt::skip]
const KEYS: [(Modifiers, Key, Action, &str); 36] = [
    (PLAIN, Key::ArrowDown, Action::StepStudent(1), "Next student"),
    (PLAIN, Key::ArrowUp, Action::StepStudent(-1), "Previous student"),
    (PLAIN, Key::N, Action::NextUndecided, "Next undecided student"),
    (PLAIN, Key::ArrowRight, Action::StepRule(1), "Next rule"),
    (PLAIN, Key::ArrowLeft, Action::StepRule(-1), "Previous rule"),
    (PLAIN, Key::Enter, Action::Enter(Whom::Student), "Enter the typed points, and go on"),
    (PLAIN, Key::F, Action::Decide(Award::Full, Whom::Student), "Full points, and go on"),
    (PLAIN, Key::X, Action::Decide(Award::Nothing, Whom::Student), "No points, and go on"),
    (SHIFT, Key::Enter, Action::Enter(Whom::Group), "The typed points, for the group"),
    (SHIFT, Key::F, Action::Decide(Award::Full, Whom::Group), "Full points, for the group"),
    (SHIFT, Key::X, Action::Decide(Award::Nothing, Whom::Group), "No points, for the group"),
    (PLAIN, Key::Delete, Action::Decide(Award::AsFound, Whom::Student), "Go back to steplab's verdict"),
    (PLAIN, Key::K, Action::KeepDecisions, "Keep decisions on a changed program"),
    (PLAIN, Key::C, Action::Comment(Subject::Whole), "Comment on the whole"),
    (PLAIN, Key::L, Action::Comment(Subject::TypedLine), "Comment on a line"),
    (PLAIN, Key::R, Action::Comment(Subject::Rule), "Comment on the rule"),
    (CTRL, Key::Z, Action::Undo, "Undo"),
    (CTRL, Key::Y, Action::Redo, "Redo"),
    (PLAIN, Key::PageDown, Action::Scroll(1.0), "Scroll the source down"),
    (PLAIN, Key::PageUp, Action::Scroll(-1.0), "Scroll the source up"),
    (PLAIN, Key::D, Action::Replay, "Open the broken rule in the debugger"),
    (PLAIN, Key::P, Action::ViewNextProgram, "Show the student's next program"),
    (PLAIN, Key::M, Action::MarkViewedProgram, "Mark the program that is shown"),
    (PLAIN, Key::E, Action::Fix, "Edit a copy, to fix it"),
    (CTRL, Key::Enter, Action::MarkFix, "Mark that copy"),
    (CTRL, Key::F, Action::Search, "Search"),
    (PLAIN, Key::V, Action::NextFilter, "Next filter"),
    (PLAIN, Key::O, Action::NextOrder, "Next order"),
    (PLAIN, Key::G, Action::ToggleGroup, "List the group with this mistake"),
    (PLAIN, Key::H, Action::ToggleNames, "Hide or show the names"),
    (PLAIN, Key::S, Action::ToggleSummary, "Summary of the class"),
    (CTRL, Key::E, FILL_SHEET, "Fill in the course's sheet"),
    (CTRL.plus(SHIFT), Key::E, Action::Export(ClassExport::Feedback), "Save the feedback as a zip"),
    (CTRL, Key::S, Action::Choose(FilePurpose::SaveGradebook), "Save the gradebook in a folder"),
    (PLAIN, Key::F1, Action::Help, "These keys"),
    (PLAIN, Key::Escape, Action::Back, "Back"),
];

fn digit_of(key: Key) -> Option<char> {
    let mut letters = key.name().chars();
    letters
        .next()
        .filter(|it| it.is_ascii_digit() && letters.next().is_none())
}

pub(in crate::views::shell) fn action_for(
    modifiers: Modifiers,
    key: Key,
    physical_key: Option<Key>,
    view: &ViewContext<'_>,
) -> Option<Action> {
    view.state.marking.shown_class()?;
    let mut bindings = KEYS.iter();
    let listed = bindings.find(|it| it.1 == key && modifiers.matches_exact(it.0));
    // On some keyboards a digit needs Shift, and its key has the name of a symbol.
    let is_typing = modifiers.is_none() || modifiers.shift_only();
    listed.map(|it| it.2).or(match key {
        _ if !is_typing => None,
        Key::Period | Key::Comma => Some(Action::Type('.')),
        Key::Backspace => Some(Action::Erase),
        _ => digit_of(key)
            .or(physical_key.and_then(digit_of))
            .map(Action::Type),
    })
}

fn text_of(modifiers: Modifiers, key: Key) -> String {
    match key {
        Key::ArrowUp => "↑".to_owned(),
        Key::ArrowDown => "↓".to_owned(),
        _ => key_text(modifiers, key),
    }
}

/// Empty if the action has no key.
pub(super) fn key_of(action: Action) -> String {
    let binding = KEYS.iter().find(|it| it.2 == action);
    binding.map(|it| text_of(it.0, it.1)).unwrap_or_default()
}

/// Gives a widget its action's tooltip, and adds the action on a click.
pub(super) fn attach(widget: Response, action: Action, actions: &mut Vec<Action>) {
    let widget = match KEYS.iter().find(|it| it.2 == action) {
        Some(&(modifiers, key, _, label)) => {
            widget.on_hover_text(format!("{label} ({})", text_of(modifiers, key)))
        }
        None => widget,
    };
    actions.extend(widget.clicked().then_some(action));
}

pub(super) fn button(ui: &mut Ui, label: &str, action: Action, actions: &mut Vec<Action>) {
    attach(ui.button(label), action, actions);
}

/// Says what was saved last, and names the keys that matter most.
pub(super) fn footer(ui: &mut Ui, class: &ClassView, actions: &mut Vec<Action>) {
    const HINT: &str = "↑ ↓ students  ·  ← → rules  ·  N next undecided";
    const ROOM_FOR_HINT: f32 = 700.0;
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        attach(ui.small_button("All keys"), Action::Help, actions);
        if ui.available_width() > ROOM_FOR_HINT {
            ui.label(RichText::new(HINT).size(13.5).weak());
        }
        let text = class
            .last_edit
            .as_deref()
            .unwrap_or("Every decision is saved at once.");
        let label = Label::new(RichText::new(for_screen(text)).size(13.5)).truncate();
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| ui.add(label));
    });
}

pub(in crate::views::shell) fn help(ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.heading("Keys for marking");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Done").clicked() {
                ui.close();
            }
        });
    });
    ui.label("Type a number to give points to the selected rule. A group is everyone with the same mistake.");
    let columns = if ui.available_width() > 740.0 { 2 } else { 1 };
    ui.columns(columns, |columns| {
        let length = KEYS.len().div_ceil(columns.len());
        for (index, (ui, keys)) in columns.iter_mut().zip(KEYS.chunks(length)).enumerate() {
            Grid::new(("marking keys", index))
                .min_row_height(18.0)
                .show(ui, |ui| {
                    for &(modifiers, key, _, label) in keys {
                        ui.label(
                            RichText::new(text_of(modifiers, key).replace('+', " + "))
                                .font(fonts::bold(13.5)),
                        );
                        ui.label(RichText::new(label).size(13.5));
                        ui.end_row();
                    }
                });
        }
    });
}
