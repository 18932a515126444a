//! The one table of commands behind the keys, the menus, the tooltips and the help page.

use egui::{
    Button, Context, Event, FocusDirection, Key, KeyboardShortcut, Modifiers, Response, Ui,
};

use super::dialogs::{Dialog, ExportForm};
use super::widgets::keeps_arrows;
use super::{Panel, Purpose, Request, View};
use crate::labs::LabId;
use crate::labs::pig;
use crate::sim::{Bookmark, Named, NextStep};
use crate::workbench::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortcut {
    OwnMove,
    Roll,
    Hold,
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
    Tab(usize),
    Panel(Panel),
    Save,
    SaveAs,
    Open,
    Export,
    Screenshot,
    ScreenshotOfLab,
    Present,
    Help,
    Close,
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;

pub(crate) const TABLE: &[(Shortcut, Modifiers, Key, &str)] = &[
    (
        Shortcut::OwnMove,
        PLAIN,
        Key::Space,
        "Add a term, roll, flip, swap or fire",
    ),
    (Shortcut::Roll, PLAIN, Key::R, "Roll"),
    (Shortcut::Hold, PLAIN, Key::H, "Hold"),
    (Shortcut::NewGame, PLAIN, Key::N, "New game"),
    (Shortcut::Play, PLAIN, Key::P, "Play or pause"),
    (Shortcut::TakeOver, PLAIN, Key::T, "Take over"),
    (Shortcut::StepBack, PLAIN, Key::ArrowLeft, "Step back"),
    (
        Shortcut::StepForward,
        PLAIN,
        Key::ArrowRight,
        "Step forward",
    ),
    (
        Shortcut::ClickerBack,
        PLAIN,
        Key::PageUp,
        "Step back; presenting, last bookmark",
    ),
    (
        Shortcut::ClickerForward,
        PLAIN,
        Key::PageDown,
        "Step on; presenting, next bookmark",
    ),
    (
        Shortcut::PreviousEvent,
        SHIFT,
        Key::ArrowLeft,
        "Previous event",
    ),
    (Shortcut::NextEvent, SHIFT, Key::ArrowRight, "Next event"),
    (Shortcut::Start, PLAIN, Key::Home, "Go to the start"),
    (Shortcut::End, PLAIN, Key::End, "Go to the end"),
    (Shortcut::Slower, PLAIN, Key::S, "Slower"),
    (Shortcut::Faster, PLAIN, Key::F, "Faster"),
    (Shortcut::Bookmark, PLAIN, Key::B, "Add bookmark"),
    (Shortcut::Tab(0), PLAIN, Key::Num1, "The series for eˣ"),
    (Shortcut::Tab(1), PLAIN, Key::Num2, "The dice game Pig"),
    (Shortcut::Tab(2), PLAIN, Key::Num3, "The card game Memory"),
    (Shortcut::Tab(3), PLAIN, Key::Num4, "The shuffle"),
    (Shortcut::Tab(4), PLAIN, Key::Num5, "The cannonball game"),
    (Shortcut::Panel(Panel::Debug), PLAIN, Key::D, "Debug"),
    (Shortcut::Panel(Panel::Explain), PLAIN, Key::E, "Explain"),
    (Shortcut::Panel(Panel::Check), PLAIN, Key::C, "Check"),
    (Shortcut::Save, CTRL, Key::S, "Save"),
    (Shortcut::SaveAs, CTRL.plus(SHIFT), Key::S, "Save as…"),
    (Shortcut::Open, CTRL, Key::O, "Open…"),
    (Shortcut::Export, CTRL, Key::E, "Export…"),
    (Shortcut::Screenshot, PLAIN, Key::F12, "Screenshot"),
    (
        Shortcut::ScreenshotOfLab,
        SHIFT,
        Key::F12,
        "Screenshot of the lab alone",
    ),
    (Shortcut::Present, PLAIN, Key::F5, "Present"),
    (Shortcut::Help, PLAIN, Key::F1, "Rules and keys"),
    (Shortcut::Close, PLAIN, Key::Escape, "Close"),
];

impl Shortcut {
    fn entry(self) -> Option<&'static (Self, Modifiers, Key, &'static str)> {
        TABLE.iter().find(|entry| entry.0 == self)
    }

    pub(crate) fn label(self) -> &'static str {
        self.entry().map_or("", |entry| entry.3)
    }

    pub(crate) fn keys(self) -> String {
        let written = |&(_, modifiers, key, _)| {
            KeyboardShortcut::new(modifiers, key)
                .format(&egui::ModifierNames::NAMES, cfg!(target_os = "macos"))
        };
        self.entry()
            .map(written)
            .unwrap_or_default()
            .replace("Left", "←")
            .replace("Right", "→")
            .replace("Escape", "Esc")
    }

    /// Why it cannot be used just now.
    pub(crate) fn obstacle(self, view: &View<'_>) -> Option<&'static str> {
        let history = view.workbench.history();
        let at_end = history.step() == history.last_step();
        match self {
            Self::Play if history.loop_range().is_some() => None,
            Self::Play | Self::StepForward if history.next_step() == NextStep::Nothing => {
                Some("Only the player can go on from here: make a move, or start a new game")
            }
            Self::StepBack | Self::PreviousEvent | Self::Start if history.step() == 0 => {
                Some("This is the start")
            }
            Self::NextEvent | Self::End if at_end => Some("This is the end of the recording"),
            Self::TakeOver if at_end => {
                Some("Rewind first: taking over starts a new branch in the past")
            }
            _ => None,
        }
    }

    /// Gives a widget this command's tooltip, and carries the command out on a click.
    pub(crate) fn attach(self, response: Response, view: &mut View<'_>) {
        let response = response.on_disabled_hover_text(self.obstacle(view).unwrap_or(self.label()));
        if response
            .on_hover_text(format!("{} ({})", self.label(), self.keys()))
            .clicked()
        {
            self.carry_out(view);
        }
    }

    pub(crate) fn menu_item(self, ui: &mut Ui, view: &mut View<'_>) {
        if ui
            .add(Button::new(self.label()).shortcut_text(self.keys()))
            .clicked()
        {
            self.carry_out(view);
        }
    }

    pub(crate) fn carry_out(self, view: &mut View<'_>) {
        let (workbench, history) = (view.workbench, view.workbench.history());
        match self {
            Self::OwnMove => view.lab().own_move(view),
            Self::Roll | Self::Hold if workbench.lab != LabId::Pig => {}
            Self::Roll => view.act(pig::Action::Roll),
            Self::Hold => view.act(pig::Action::Hold),
            Self::NewGame => view.act("new"),
            Self::Play if self.obstacle(view).is_some() => view.send(Command::StepForward),
            Self::Play => view.send(Command::TogglePlay),
            Self::TakeOver => view.send(Command::TakeOver),
            Self::StepBack => view.send(Command::StepBack),
            Self::StepForward => view.send(Command::StepForward),
            Self::ClickerBack | Self::ClickerForward => {
                let is_back = self == Self::ClickerBack;
                match neighbouring_bookmarks(history)[usize::from(!is_back)]
                    .filter(|_| view.forms.is_presenting)
                {
                    Some(bookmark) => view.go_to_bookmark(bookmark),
                    None => view.send(if is_back {
                        Command::StepBack
                    } else {
                        Command::StepForward
                    }),
                }
            }
            Self::PreviousEvent => view.send(Command::PreviousEvent),
            Self::NextEvent => view.send(Command::NextEvent),
            Self::Start => view.send(Command::Seek(0)),
            Self::End => view.send(Command::Seek(history.last_step())),
            Self::Slower => view.send(Command::SetSpeed(workbench.playback.speed().shifted(-1))),
            Self::Faster => view.send(Command::SetSpeed(workbench.playback.speed().shifted(1))),
            Self::Bookmark => {
                let note = std::mem::take(&mut view.forms.note).trim().to_owned();
                // A stray B must not wipe out the note that is already there.
                if !note.is_empty() || history.bookmark_here().is_none() {
                    view.send(Command::AddBookmark(Bookmark {
                        step: history.step(),
                        note,
                        explain: view.panel() == Panel::Explain,
                    }));
                }
            }
            Self::Tab(index) => view.send(Command::ShowLab(LabId::ALL[index])),
            Self::Panel(panel) if view.forms.is_presenting => {
                view.forms.is_unfolded = view.is_folded() || view.panel() != panel;
                view.forms.choices.panel = panel;
            }
            Self::Panel(panel) => {
                view.forms.choices.panel = if view.panel() == panel {
                    Panel::Play
                } else {
                    panel
                }
            }
            Self::Save => view.ask(Request::Save),
            Self::SaveAs => view.ask(Request::Choose(Purpose::Save)),
            Self::Open => view.ask(Request::Choose(Purpose::Open)),
            Self::Export => view.ask(Request::Choose(Purpose::Export(ExportForm::new(view)))),
            Self::Screenshot => view.ask(Request::Screenshot { lab_alone: false }),
            Self::ScreenshotOfLab => view.ask(Request::Screenshot { lab_alone: true }),
            Self::Present => view.ask(Request::TogglePresenting),
            Self::Help => view.forms.dialog = Some(Dialog::Help),
            Self::Close => view.ask(if view.forms.is_presenting {
                Request::TogglePresenting
            } else {
                Request::Close
            }),
        }
    }
}

/// The bookmarks before and after the cursor.
pub(crate) fn neighbouring_bookmarks(history: &crate::sim::History) -> [Option<&Bookmark>; 2] {
    let bookmarks: Vec<_> = history.tree().bookmarks().collect();
    [
        bookmarks
            .iter()
            .rfind(|it| it.step < history.step())
            .copied(),
        bookmarks
            .iter()
            .find(|it| it.step > history.step())
            .copied(),
    ]
}

/// Takes this frame's shortcuts out of the input, so that no widget acts on them as well.
///
/// `are_taken` says that a text field, a menu or a dialog had the keys in the last frame. It must come
/// from there because Esc has already cleared the focus by now.
pub(crate) fn read_keys(ctx: &Context, view: &mut View<'_>, are_taken: bool) {
    let arrows_are_taken = keeps_arrows(ctx);
    let mut pressed = Vec::new();
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let Event::Key {
                key,
                pressed: true,
                repeat,
                modifiers,
                ..
            } = *event
            else {
                return true;
            };
            let Some(&(shortcut, ..)) = TABLE
                .iter()
                .find(|entry| entry.2 == key && modifiers.matches_exact(entry.1))
            else {
                return true;
            };
            let is_arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight);
            if (are_taken && key != Key::F12)
                || (is_arrow && arrows_are_taken && modifiers.is_none())
            {
                return true;
            }
            if !repeat || is_arrow || matches!(key, Key::PageUp | Key::PageDown) {
                pressed.push(shortcut);
            }
            false
        });
    });
    if !pressed.is_empty() && !ctx.input(|input| input.key_pressed(Key::Tab)) {
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    for shortcut in pressed {
        shortcut.carry_out(view);
    }
}
