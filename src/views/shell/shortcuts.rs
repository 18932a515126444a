//! The one table behind the shell's keys, menus, tooltips and help page.

use egui::{Button, Key, Modifiers, Response, Ui};
use strum::VariantArray;

use super::check_state::Shown;
use super::context::ViewContext;
use super::ui_state::{Dialog, Screen};
use crate::platform::Host;
use crate::sim::{Error, History, NextStep};
use crate::views::options::Panel;
use crate::views::request::{FilePurpose, MarkRequest, Request, ScreenshotOf};
use crate::views::widgets::{key_text, menu_entry, sentence};
use crate::workbench::{Command, SlideCommand};

/// A keyboard command that is the same in every lab. The help page lists them in this order.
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
    Debug,
    Explain,
    Check,
    MarkAgain,
    Marking,
    Save,
    SaveAs,
    Open,
    CopyLink,
    Export,
    Screenshot,
    ScreenshotOfLab,
    AddSlide,
    Undo,
    Redo,
    Present,
    PresentFromHere,
    Blank,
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

    pub(super) fn tooltip(&self) -> String {
        format!("{} ({})", self.label, self.key_text())
    }
}

impl Shortcut {
    /// The shortcuts that work on this host.
    pub(super) fn available_on(host: Host) -> impl Iterator<Item = Self> {
        let all = Self::VARIANTS.iter().copied();
        all.filter(move |&shortcut| match shortcut {
            Self::Close => host.has_window(),
            Self::MarkAgain | Self::Marking => host.runs_programs(),
            _ => true,
        })
    }

    pub(super) fn binding(self, host: Host) -> Binding {
        let usual = self.usual_binding();
        match self.browser_key() {
            Some((modifiers, key)) if host.reserves_shortcuts() => Binding {
                modifiers,
                key,
                ..usual
            },
            _ => usual,
        }
    }

    /// An extra key that a presenter's clicker may send for this shortcut, on any host.
    pub(super) fn clicker_key(self, view: &ViewContext<'_>) -> Option<Key> {
        match self {
            Self::Present if !view.workbench.lecture.is_empty() => Some(Key::F5),
            // Someone who is working alone may be typing .5.
            Self::Blank if view.state.is_presenting || !view.awaits_number() => Some(Key::Period),
            _ => None,
        }
    }

    pub(super) fn works_on(self, screen: Screen) -> bool {
        match self {
            Self::Save | Self::SaveAs | Self::CopyLink | Self::Export => screen != Screen::Marking,
            Self::Marking => screen != Screen::Slide,
            Self::Open
            | Self::Screenshot
            | Self::Present
            | Self::PresentFromHere
            | Self::Help
            | Self::Close => true,
            Self::Undo | Self::Redo => screen == Screen::Editor,
            Self::AddSlide | Self::MarkAgain => screen == Screen::Lab,
            Self::Blank => screen == Screen::Slide,
            _ => matches!(screen, Screen::Lab | Screen::Slide),
        }
    }

    /// The key to use in a browser, if the browser reserves the usual key for itself.
    fn browser_key(self) -> Option<(Modifiers, Key)> {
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
            Self::ClickerBack => (PLAIN, Key::PageUp, "Last slide, or step back"),
            Self::ClickerForward => (PLAIN, Key::PageDown, "Show the answer, or go on"),
            Self::PreviousEvent => (SHIFT, Key::ArrowLeft, "Previous event"),
            Self::NextEvent => (SHIFT, Key::ArrowRight, "Next event"),
            Self::Start => (PLAIN, Key::Home, "Go to the start"),
            Self::End => (PLAIN, Key::End, "Go to the end"),
            Self::Slower => (PLAIN, Key::S, "Slower"),
            Self::Faster => (PLAIN, Key::F, "Faster"),
            Self::Debug => (PLAIN, Key::D, "Debug"),
            Self::Explain => (PLAIN, Key::E, "Explain"),
            Self::Check => (PLAIN, Key::C, "Check"),
            Self::MarkAgain => (PLAIN, Key::M, "Mark again"),
            Self::Marking => (SHIFT, Key::M, "Mark a class"),
            Self::Save => (CTRL, Key::S, "Save"),
            Self::SaveAs => (CTRL.plus(SHIFT), Key::S, "Save as…"),
            Self::Open => (CTRL, Key::O, "Open…"),
            Self::CopyLink => (PLAIN, Key::L, "Copy link"),
            Self::Export => (CTRL, Key::E, "Export…"),
            Self::Screenshot => (PLAIN, Key::F12, "Screenshot"),
            Self::ScreenshotOfLab => (SHIFT, Key::F12, "Screenshot of the lab alone"),
            Self::AddSlide => (PLAIN, Key::A, "Add slide"),
            Self::Undo => (CTRL, Key::Z, "Undo, in Slides"),
            Self::Redo => (CTRL, Key::Y, "Redo, in Slides"),
            Self::Present => (PLAIN, Key::F5, "Present"),
            Self::PresentFromHere => (SHIFT, Key::F5, "Present from this slide"),
            Self::Blank => (PLAIN, Key::B, "Blank the slide"),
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

    pub(super) fn disabled_reason(self, history: &History) -> Option<String> {
        let is_at_start = history.step() == 0;
        let is_at_end = history.step() == history.last_step();
        match self {
            Self::Play if history.loop_range().is_some() => None,
            Self::Play | Self::StepForward if history.next_step() == NextStep::Nothing => {
                Some(sentence(&history.lab().reason_to_wait()))
            }
            Self::StepBack | Self::PreviousEvent | Self::Start if is_at_start => {
                Some("This is the start".to_owned())
            }
            Self::NextEvent | Self::End if is_at_end => {
                Some("This is the end of the recording".to_owned())
            }
            _ => None,
        }
    }

    /// Gives a widget this shortcut's tooltip, and carries the shortcut out on a click.
    pub(super) fn attach(self, widget: Response, view: &mut ViewContext<'_>) {
        let widget = widget
            .on_disabled_hover_text(
                self.disabled_reason(view.history)
                    .unwrap_or_else(|| self.label().to_owned()),
            )
            .on_hover_text(self.binding(view.host()).tooltip());
        if widget.clicked() {
            self.carry_out(view);
        }
    }

    pub(super) fn menu_item(self, ui: &mut Ui, view: &mut ViewContext<'_>) {
        let entry = Button::new(self.label()).shortcut_text(self.key_text(view.host()));
        let shown = ui.add_enabled_ui(self.works_on(view.screen()), |ui| menu_entry(ui, entry));
        if shown.inner {
            self.carry_out(view);
        }
    }

    /// During a lecture, some shortcuts move between slides instead of between steps.
    fn slide_command(self, view: &ViewContext<'_>) -> Option<SlideCommand> {
        let lecture = &view.workbench.lecture;
        let last = lecture.slides().len().checked_sub(1)?;
        // A clicker still moves through the lecture after the user has switched to the workbench.
        let is_under_way = view.screen() == Screen::Slide || view.state.lecture.keeps_banner;
        match self {
            Self::ClickerBack if is_under_way => Some(SlideCommand::Back),
            Self::ClickerForward if is_under_way => Some(SlideCommand::Next),
            _ if !lecture.is_shown() => None,
            Self::StepBack => Some(SlideCommand::Back),
            Self::StepForward => Some(SlideCommand::Next),
            Self::Start => Some(SlideCommand::Show(0)),
            Self::End => Some(SlideCommand::Show(last)),
            _ => None,
        }
    }

    pub(super) fn carry_out(self, view: &mut ViewContext<'_>) {
        if let Some(command) = self.slide_command(view) {
            return view.send_to_slides(command);
        }
        let history = view.history;
        let speed = view.workbench.playback.speed();
        match self {
            Self::NewGame => view.send(Command::Act(history.lab().new_game_action().into())),
            // Try a step instead: it fails with a message that explains why nothing can play.
            Self::Play if self.disabled_reason(history).is_some() => {
                view.send(Command::StepForward);
            }
            Self::Play => view.send(Command::TogglePlay),
            Self::TakeOver => view.send(Command::TakeOver),
            Self::StepBack | Self::ClickerBack => view.send(Command::StepBack),
            Self::StepForward | Self::ClickerForward => view.send(Command::StepForward),
            Self::PreviousEvent => view.send(Command::PreviousEvent),
            Self::NextEvent => view.send(Command::NextEvent),
            Self::Start => view.send(Command::Seek(0)),
            Self::End => view.send(Command::Seek(history.last_step())),
            Self::Slower => view.send(Command::SetSpeed(speed.shifted(-1))),
            Self::Faster => view.send(Command::SetSpeed(speed.shifted(1))),
            Self::Debug => toggle_panel(view, Panel::Debug),
            Self::Explain => toggle_panel(view, Panel::Explain),
            Self::Check => toggle_panel(view, Panel::Check),
            Self::Marking if view.host().runs_programs() => view.go_to(Screen::Marking),
            // In a browser, the answer says that marking takes the desktop.
            Self::MarkAgain | Self::Marking => view.ask(Request::Mark(MarkRequest::Again)),
            Self::Save => view.ask(Request::Save),
            Self::SaveAs => view.ask(Request::ChooseFile(FilePurpose::Save)),
            Self::Open => view.ask(Request::ChooseFile(FilePurpose::Open)),
            Self::CopyLink if view.host().has_window() && view.state.course_page.is_none() => {
                view.state.dialog = Some(Dialog::CoursePage {
                    typed: String::new(),
                    is_for_link: true,
                });
            }
            Self::CopyLink => view.ask(Request::CopyLink),
            Self::Export => view.ask(Request::ChooseFile(FilePurpose::Export)),
            Self::Screenshot => view.ask(Request::Screenshot(ScreenshotOf::Window)),
            Self::ScreenshotOfLab => view.ask(Request::Screenshot(ScreenshotOf::Lab)),
            Self::AddSlide => add_slide(view),
            Self::Undo => view.send_to_slides(SlideCommand::Undo),
            Self::Redo => view.send_to_slides(SlideCommand::Redo),
            Self::Present => present_from(view, 0),
            Self::PresentFromHere => present_from(view, view.workbench.lecture.index()),
            Self::Blank => view.state.lecture.is_blank = true,
            Self::Help => view.state.dialog = Some(Dialog::Help),
            Self::Close if view.state.is_presenting => view.ask(Request::StopPresenting),
            Self::Close if view.screen() == Screen::Editor => view.go_to(Screen::Lab),
            Self::Close if view.host().has_window() && view.screen() != Screen::Slide => {
                view.ask(Request::Close);
            }
            Self::Close => view.ask(Request::DismissNotice),
        }
    }
}

/// Starts at slide `index`, unless a lecture is under way: a clicker may send this key repeatedly.
fn present_from(view: &mut ViewContext<'_>, index: usize) {
    if view.state.has_dialog() {
        return;
    }
    view.ask(Request::StartPresenting);
    let lecture = &view.workbench.lecture;
    if !lecture.is_empty() && view.screen() != Screen::Slide {
        let index = if view.state.lecture.keeps_banner {
            lecture.index()
        } else {
            index
        };
        view.send_to_slides(SlideCommand::Show(index));
    }
}

fn add_slide(view: &mut ViewContext<'_>) {
    let has_verdict = view.state.check.shown != Shown::Nothing || view.state.shows_exercises();
    if view.state.panel() == Panel::Check && has_verdict {
        let advice =
            "a slide cannot hold what Check shows: take a screenshot, or choose another panel";
        return view.ask(Request::Warn(Error::new(advice)));
    }
    let slide = view.state.current_view_as_slide(view.workbench);
    let index = view.workbench.lecture.slides().len();
    view.send_to_slides(SlideCommand::Insert(index, Box::new(slide)));
    view.state.lecture.keeps_banner = false;
    view.state.dialog = Some(Dialog::Note { index });
}

/// Toggles a side panel. On a slide, opens it in the workbench, or does nothing while presenting.
fn toggle_panel(view: &mut ViewContext<'_>, panel: Panel) {
    if !view.workbench.lecture.is_shown() {
        let is_shown = view.state.panel() == panel;
        view.state
            .choose_panel(if is_shown { Panel::Play } else { panel });
    } else if !view.state.is_presenting {
        view.state.choose_panel(panel);
        view.go_to(Screen::Lab);
    }
}
