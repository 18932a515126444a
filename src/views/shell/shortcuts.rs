//! The one table behind the shell's keys, menus, tooltips and help page.

use egui::{Button, Key, Modifiers, Response, Ui};
use strum::VariantArray;

use super::context::ViewContext;
use super::ui_state::{Dialog, Presenting};
use crate::platform::Host;
use crate::sim::{Bookmark, History, NextStep};
use crate::views::options::Panel;
use crate::views::request::{FilePurpose, Request, ScreenshotOf};
use crate::views::widgets::{key_text, menu_entry};
use crate::workbench::Command;

/// Something that a key does in every lab alike, in the order of the help page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(crate) enum Shortcut {
    NewGame,
    Play,
    TakeOver,
    StepBack,
    StepForward,
    ClickerBack,
    ClickerForward,
    PreviousEvent,
    NextEvent,
    Start,
    End,
    Slower,
    Faster,
    Bookmark,
    Debug,
    Explain,
    Check,
    Save,
    SaveAs,
    Open,
    CopyLink,
    Export,
    Screenshot,
    ScreenshotOfLab,
    Present,
    Help,
    Close,
}

pub(super) struct Binding {
    pub modifiers: Modifiers,
    pub key: Key,
    pub label: &'static str,
}

impl Binding {
    pub(super) fn key_text(&self) -> String {
        key_text(self.modifiers, self.key)
    }

    /// For a widget that does the same as the key.
    pub(super) fn tooltip(&self) -> String {
        format!("{} ({})", self.label, self.key_text())
    }
}

impl Shortcut {
    /// Those that do something here.
    pub(super) fn on_offer(host: Host) -> impl Iterator<Item = Self> {
        let all = Self::VARIANTS.iter().copied();
        all.filter(move |&shortcut| shortcut != Self::Close || host.has_window())
    }

    pub(super) fn binding(self, host: Host) -> Binding {
        let usual = self.usual_binding();
        match self.key_beside_a_browser() {
            Some((modifiers, key)) if host.has_own_keys() => Binding {
                modifiers,
                key,
                ..usual
            },
            _ => usual,
        }
    }

    /// For the shortcuts whose usual key is a browser's own.
    fn key_beside_a_browser(self) -> Option<(Modifiers, Key)> {
        Some(match self {
            Self::SaveAs => (Modifiers::SHIFT, Key::S),
            Self::Export => (Modifiers::SHIFT, Key::E),
            Self::Screenshot => (Modifiers::NONE, Key::I),
            Self::ScreenshotOfLab => (Modifiers::SHIFT, Key::I),
            Self::Present => (Modifiers::SHIFT, Key::P),
            Self::Help => (Modifiers::SHIFT, Key::H),
            _ => return None,
        })
    }

    fn usual_binding(self) -> Binding {
        const PLAIN: Modifiers = Modifiers::NONE;
        const SHIFT: Modifiers = Modifiers::SHIFT;
        const CTRL: Modifiers = Modifiers::COMMAND;
        let (modifiers, key, label) = match self {
            Self::NewGame => (PLAIN, Key::N, "New game"),
            Self::Play => (PLAIN, Key::P, "Play or pause"),
            Self::TakeOver => (PLAIN, Key::T, "Take over"),
            Self::StepBack => (PLAIN, Key::ArrowLeft, "Step back"),
            Self::StepForward => (PLAIN, Key::ArrowRight, "Step forward"),
            Self::ClickerBack => (PLAIN, Key::PageUp, "Step back; presenting, last bookmark"),
            Self::ClickerForward => (PLAIN, Key::PageDown, "Step on; presenting, next bookmark"),
            Self::PreviousEvent => (SHIFT, Key::ArrowLeft, "Previous event"),
            Self::NextEvent => (SHIFT, Key::ArrowRight, "Next event"),
            Self::Start => (PLAIN, Key::Home, "Go to the start"),
            Self::End => (PLAIN, Key::End, "Go to the end"),
            Self::Slower => (PLAIN, Key::S, "Slower"),
            Self::Faster => (PLAIN, Key::F, "Faster"),
            Self::Bookmark => (PLAIN, Key::B, "Add bookmark"),
            Self::Debug => (PLAIN, Key::D, "Debug"),
            Self::Explain => (PLAIN, Key::E, "Explain"),
            Self::Check => (PLAIN, Key::C, "Check"),
            Self::Save => (CTRL, Key::S, "Save"),
            Self::SaveAs => (CTRL.plus(SHIFT), Key::S, "Save as…"),
            Self::Open => (CTRL, Key::O, "Open…"),
            Self::CopyLink => (PLAIN, Key::L, "Copy link"),
            Self::Export => (CTRL, Key::E, "Export…"),
            Self::Screenshot => (PLAIN, Key::F12, "Screenshot"),
            Self::ScreenshotOfLab => (SHIFT, Key::F12, "Screenshot of the lab alone"),
            Self::Present => (PLAIN, Key::F5, "Present"),
            Self::Help => (PLAIN, Key::F1, "Rules and keys"),
            Self::Close => (PLAIN, Key::Escape, "Close"),
        };
        Binding {
            modifiers,
            key,
            label,
        }
    }

    pub(super) fn label(self) -> &'static str {
        self.usual_binding().label
    }

    pub(super) fn key_text(self, host: Host) -> String {
        self.binding(host).key_text()
    }

    /// Why it cannot be used just now.
    pub(super) fn obstacle(self, history: &History) -> Option<&'static str> {
        let is_at_start = history.step() == 0;
        let is_at_end = history.step() == history.last_step();
        match self {
            Self::Play if history.loop_range().is_some() => None,
            Self::Play | Self::StepForward if history.next_step() == NextStep::Nothing => {
                Some("Only the player can go on from here: make a move, or start a new game")
            }
            Self::StepBack | Self::PreviousEvent | Self::Start if is_at_start => {
                Some("This is the start")
            }
            Self::NextEvent | Self::End if is_at_end => Some("This is the end of the recording"),
            Self::TakeOver if is_at_end => {
                Some("Rewind first: taking over starts a new branch in the past")
            }
            _ => None,
        }
    }

    /// Gives a widget this shortcut's tooltip, and carries the shortcut out on a click.
    pub(super) fn attach(self, widget: Response, view: &mut ViewContext<'_>) {
        let widget = widget
            .on_disabled_hover_text(self.obstacle(view.history).unwrap_or(self.label()))
            .on_hover_text(self.binding(view.host()).tooltip());
        if widget.clicked() {
            self.carry_out(view);
        }
    }

    pub(super) fn menu_item(self, ui: &mut Ui, view: &mut ViewContext<'_>) {
        if menu_entry(
            ui,
            Button::new(self.label()).shortcut_text(self.key_text(view.host())),
        ) {
            self.carry_out(view);
        }
    }

    pub(super) fn carry_out(self, view: &mut ViewContext<'_>) {
        let history = view.history;
        let speed = view.workbench.playback.speed();
        match self {
            Self::NewGame => view.send(Command::Act(history.lab().new_game_action().into())),
            // A step that is refused says why nothing can play.
            Self::Play if self.obstacle(history).is_some() => view.send(Command::StepForward),
            Self::Play => view.send(Command::TogglePlay),
            Self::TakeOver => view.send(Command::TakeOver),
            Self::StepBack => view.send(Command::StepBack),
            Self::StepForward => view.send(Command::StepForward),
            Self::ClickerBack => click_to(view, view.previous_bookmark(), Command::StepBack),
            Self::ClickerForward => click_to(view, view.next_bookmark(), Command::StepForward),
            Self::PreviousEvent => view.send(Command::PreviousEvent),
            Self::NextEvent => view.send(Command::NextEvent),
            Self::Start => view.send(Command::Seek(0)),
            Self::End => view.send(Command::Seek(history.last_step())),
            Self::Slower => view.send(Command::SetSpeed(speed.shifted(-1))),
            Self::Faster => view.send(Command::SetSpeed(speed.shifted(1))),
            Self::Bookmark => add_bookmark(view),
            Self::Debug => toggle_panel(view, Panel::Debug),
            Self::Explain => toggle_panel(view, Panel::Explain),
            Self::Check => toggle_panel(view, Panel::Check),
            Self::Save => view.ask(Request::Save),
            Self::SaveAs => view.ask(Request::ChooseFile(FilePurpose::Save)),
            Self::Open => view.ask(Request::ChooseFile(FilePurpose::Open)),
            Self::CopyLink => view.ask(Request::CopyLink),
            Self::Export => view.ask(Request::ChooseFile(FilePurpose::Export)),
            Self::Screenshot => view.ask(Request::Screenshot(ScreenshotOf::Window)),
            Self::ScreenshotOfLab => view.ask(Request::Screenshot(ScreenshotOf::Lab)),
            Self::Present => view.ask(Request::TogglePresenting),
            Self::Help => view.state.dialog = Some(Dialog::Help),
            Self::Close if view.state.is_presenting() => view.ask(Request::TogglePresenting),
            Self::Close if view.host().has_window() => view.ask(Request::Close),
            Self::Close => view.ask(Request::DismissNotice),
        }
    }
}

/// A presenter's clicker goes from bookmark to bookmark, and otherwise takes one step.
fn click_to(view: &mut ViewContext<'_>, bookmark: Option<&Bookmark>, step: Command) {
    match bookmark {
        Some(bookmark) if view.state.is_presenting() => view.go_to_bookmark(bookmark),
        _ => view.send(step),
    }
}

fn add_bookmark(view: &mut ViewContext<'_>) {
    let note = view.state.note.trim().to_owned();
    view.state.note.clear();
    // A stray B must not wipe out the note that is already there.
    if note.is_empty() && view.history.bookmark_here().is_some() {
        return;
    }
    let explain = view.state.panel() == Panel::Explain;
    view.send(Command::AddBookmark(Bookmark {
        step: view.history.step(),
        note,
        explain,
    }));
}

/// Shows a panel, or puts it away if it is on show.
fn toggle_panel(view: &mut ViewContext<'_>, panel: Panel) {
    let state = &mut *view.state;
    let is_on_show = state.panel() == panel && !state.is_side_panel_folded();
    if state.is_presenting() {
        state.panel = panel;
        state.presenting = Some(if is_on_show {
            Presenting::LabOnly
        } else {
            Presenting::WithSidePanel
        });
    } else {
        state.panel = if is_on_show { Panel::Play } else { panel };
    }
}
