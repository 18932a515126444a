//! What a lab's view is given to draw with.

use egui::{Button, Key, Modifiers, Rect, Response, Ui, Vec2, vec2};

use super::movement::Movement;
use crate::labs::listings::Programs;
use crate::platform::{Host, JobRunner};
use crate::sim::{AnyAction, History, Lab, Named, Result, Secrets, Steps};
use crate::trace::Language;
use crate::views::options::Preferences;
use crate::views::request::{Request, Requests};
use crate::views::widgets::{
    Canvas, Edit, ExtraLines, Setting, chip, event_list, inspector, key_text, primary_button,
    sentence,
};
use crate::workbench::{Command, Workbench};

const MOVE_BUTTON_HEIGHT: f32 = 36.0;

/// What the user is asked to do with the lab.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Invitation {
    /// As in a picture, or on most slides.
    Watch,
    Play,
    DoTask,
}

/// What is on show beside the lab's picture, which the picture then need not show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Beside {
    SidePanel,
    Code,
    Nothing,
}

/// What the shell gives to the view of any lab.
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct ViewEnvironment<'a> {
    pub workbench: &'a Workbench,
    pub jobs: &'a JobRunner,
    pub requests: &'a mut Requests,
    pub preferences: Preferences,
    pub secrets: &'a mut Secrets,
    pub language: &'a mut Language,
    /// Whether what is drawn can be clicked, unlike a picture or a presented slide.
    pub offers_choices: bool,
    pub extra_lines: &'a mut ExtraLines,
    /// The branch to set beside the current one.
    pub compared_branch: Option<usize>,
    /// Whether to draw the debugger's marks on the lab.
    pub shows_overlays: bool,
    pub invites: Invitation,
    /// Whether the lab's own picture is on show, and not only a chart.
    pub shows_picture: bool,
    pub beside: Beside,
    pub is_under_dialog: bool,
    pub host: Host,
    /// Whether a source file that the user opened has been changed since.
    pub has_source_changed: bool,
    /// Whether there is a checklist for Your code to lead back to.
    pub has_checklist: bool,
    /// Where the lab is drawn, which is what a screenshot of the lab shows.
    pub lab_rect: &'a mut Rect,
}

pub(crate) struct LabContext<'a, L> {
    /// The lab at the cursor.
    pub lab: &'a L,
    /// The lab to draw: as a slider that is being dragged would leave it.
    pub shown: &'a L,
    pub history: &'a History,
    pub around: ViewEnvironment<'a>,
    /// Set to put the lab itself in the place of a chart.
    pub wants_lab_on_show: bool,
}

impl<L: Lab> LabContext<'_, L> {
    pub(super) fn act(&mut self, action: L::Action) {
        self.send(Command::Act(Steps::once(action)));
    }

    /// Sends steps that had to be worked out or read, or else says why they could not be.
    pub(super) fn try_to_act(&mut self, steps: Result<Steps>) {
        match steps {
            Ok(steps) => self.send(Command::Act(steps)),
            Err(error) => self.around.requests.push(Request::Warn(error)),
        }
    }

    pub(super) fn send(&mut self, command: Command) {
        self.around.requests.send(command);
    }

    /// `None` while the picture is at rest, as it always is with reduced motion.
    pub(super) fn movement(&self) -> Option<Movement<L>> {
        if self.around.preferences.reduced_motion {
            return None;
        }
        Movement::new(self.history, self.around.workbench.playback.motion?)
    }

    /// A surface with its own units that fills the central panel.
    pub(super) fn canvas(&mut self, ui: &mut Ui, size: Vec2) -> Canvas {
        let canvas = Canvas::new(ui, size, || self.lab.summary());
        *self.around.lab_rect = canvas.rect;
        canvas
    }

    /// A setting of the lab: a drag previews, and letting go records one action.
    pub(super) fn lab_setting(
        &mut self,
        ui: &mut Ui,
        setting: Setting,
        action: impl Fn(f64) -> L::Action,
    ) {
        match setting.show(ui) {
            Some(Edit::Dragging(value)) => {
                self.send(Command::Preview(AnyAction::new(action(value))));
            }
            Some(Edit::Done(value)) => self.act(action(value)),
            Some(Edit::Refused(error)) => self.around.requests.push(Request::Warn(error)),
            None => {}
        }
    }

    /// A setting of the view, which is not recorded. Gives its new value.
    pub(super) fn view_setting(&mut self, ui: &mut Ui, setting: Setting) -> Option<f64> {
        self.around.requests.accept(setting.show(ui))
    }

    pub(super) fn new_game_button(&mut self, ui: &mut Ui, label: &str) {
        if move_button(ui, label, Key::N, Ok(())) {
            self.act(L::NEW_GAME);
        }
    }

    /// One of the lab's own listings, in the language that the user chooses here.
    pub(super) fn listing(&mut self, ui: &mut Ui, programs: &Programs, name: &str) -> String {
        let chosen = &mut *self.around.language;
        if self.around.offers_choices {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for &language in Language::ALL {
                    if chip(ui, language.title(), language == *chosen).clicked() {
                        *chosen = language;
                    }
                }
            });
        }
        programs.listing(*chosen, name)
    }

    /// The variables of these names, as they are at the cursor.
    pub(super) fn live_values(&self, ui: &mut Ui, names: &[&str]) {
        let is_wanted = |name: &str| names.contains(&name);
        inspector(ui, self.history, Secrets::Hidden, is_wanted);
    }

    /// The events so far. A click goes to that step.
    pub(super) fn event_list(&mut self, ui: &mut Ui, height: f32) {
        if let Some(step) = event_list(ui, self.history, height) {
            self.send(Command::Seek(step));
        }
    }
}

/// The button of a lab's main move. Tells whether it was clicked.
pub(super) fn main_move_button(ui: &mut Ui, label: &str, key: Key, allowed: Result) -> bool {
    ui.spacing_mut().interact_size.y = MOVE_BUTTON_HEIGHT;
    let button = primary_button(ui, label, allowed.is_ok());
    with_tooltip(button, key, allowed).clicked()
}

/// The button of any other move. Tells whether it was clicked.
pub(super) fn move_button(ui: &mut Ui, label: &str, key: Key, allowed: Result) -> bool {
    ui.spacing_mut().interact_size.y = MOVE_BUTTON_HEIGHT;
    let button = ui.add_enabled(
        allowed.is_ok(),
        Button::new(label).min_size(vec2(72.0, 0.0)),
    );
    with_tooltip(button, key, allowed).clicked()
}

/// Names the key, or says why the move is not allowed.
pub(super) fn with_tooltip(button: Response, key: Key, allowed: Result) -> Response {
    match allowed {
        Ok(()) => button.on_hover_text(format!("Key: {}", key_text(Modifiers::NONE, key))),
        Err(reason) => button.on_disabled_hover_text(sentence(&reason.to_string())),
    }
}
