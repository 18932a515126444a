//! The context that a lab's view receives when it draws.

use egui::{Key, Modifiers, Response, Ui, Vec2};

use super::animation::Animation;
use crate::labs::listings::{Listing, Listings};
use crate::platform::{Host, JobRunner};
use crate::sim::{AnyAction, History, Lab, Motion, Named, Result, Secrets, Steps};
use crate::trace::Language;
use crate::views::options::Preferences;
use crate::views::request::{Request, Requests};
use crate::views::widgets::{
    Canvas, Edit, ExtraLines, ListRow, Setting, SourcePane, chip, event_list, heading, inspector,
    key_text, sentence,
};
use crate::workbench::{Command, Workbench};

/// What the user is asked to do with the lab.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Interaction {
    /// The user only watches, as in an exported picture and on most slides.
    Watch,
    Play,
    DoTask,
}

/// What is shown next to the lab's picture, so that the picture does not repeat it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Neighbour {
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
    /// Whether the user can click. This is false in exported pictures and on presented slides.
    pub is_interactive: bool,
    pub extra_lines: &'a mut ExtraLines,
    /// The branch that the user is comparing with the current branch.
    pub compared_branch: Option<usize>,
    pub shows_overlays: bool,
    pub interaction: Interaction,
    /// Whether the lab is exported alone. It is then drawn plainly, at the size that its rules give.
    pub is_plain: bool,
    pub has_code_on_stage: bool,
    pub beside: Neighbour,
    pub is_under_dialog: bool,
    pub host: Host,
    /// Whether a source file has changed on disk since the user opened it.
    pub has_source_changed: bool,
    /// Whether the program on screen was opened or written here, so that it can be recorded again.
    pub is_own_program: bool,
    /// Whether it was changed in the editor, and no file holds that version.
    pub has_unsaved_source: bool,
    /// Whether the "Your code" tab can offer a link back to a marking checklist.
    pub has_checklist: bool,
    /// The title of the open exercise, if the program in "Your code" can be marked against it.
    pub exercise_to_mark: Option<&'a str>,
}

pub(crate) struct LabContext<'a, L> {
    /// The lab's state at the current step of the timeline.
    pub lab: &'a L,
    /// The state to draw. It is the same as `lab`, except that it previews a slider's drag.
    pub shown: &'a L,
    pub history: &'a History,
    pub env: ViewEnvironment<'a>,
}

impl<L: Lab> LabContext<'_, L> {
    pub(super) fn act(&mut self, action: L::Action) {
        self.send(Command::Act(Steps::once(action)));
    }

    /// Sends the steps to the lab, or shows the error as a warning.
    pub(super) fn try_to_act(&mut self, steps: Result<Steps>) {
        match steps {
            Ok(steps) => self.send(Command::Act(steps)),
            Err(error) => self.request(Request::Warn(error)),
        }
    }

    pub(super) fn request(&mut self, request: Request) {
        self.env.requests.push(request);
    }

    pub(super) fn send(&mut self, command: Command) {
        self.env.requests.send(command);
    }

    /// Returns `None` if no step is being animated, or if the user prefers reduced motion.
    pub(super) fn motion(&self) -> Option<Motion> {
        let motion = self.env.workbench.playback.motion;
        motion.filter(|_| !self.env.preferences.reduced_motion)
    }

    pub(super) fn animation(&self) -> Option<Animation<L>> {
        Animation::new(self.history, self.motion()?)
    }

    /// Creates a canvas of exactly `size` units, scaled to fit.
    pub(super) fn canvas(&self, ui: &mut Ui, size: Vec2) -> Canvas {
        Canvas::new(ui, size, || self.lab.summary())
    }

    /// Creates a canvas that fills the stage, and has at least `least` units each way.
    pub(super) fn stage(&self, ui: &mut Ui, least: Vec2) -> Canvas {
        Canvas::filling(ui, least, || self.lab.summary())
    }

    /// Shows a setting of the lab. Dragging previews the value, and releasing records one action.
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
            Some(Edit::Refused(error)) => self.request(Request::Warn(error)),
            None => {}
        }
    }

    /// Shows a setting of the view, which the history does not record. Returns any new value.
    pub(super) fn view_setting(&mut self, ui: &mut Ui, setting: Setting) -> Option<f64> {
        self.env.requests.accept(setting.show(ui))
    }

    /// Shows the language selector, and returns a built-in listing in the selected language.
    pub(super) fn listing(&mut self, ui: &mut Ui, listings: &Listings, name: &str) -> Listing {
        let chosen = &mut *self.env.language;
        if self.env.is_interactive {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for &language in Language::ALL {
                    if chip(ui, language.title(), language == *chosen).clicked() {
                        *chosen = language;
                    }
                }
            });
        }
        listings.listing(*chosen, name)
    }

    /// Shows a built-in listing, with the lines lit that have just run at this moment.
    pub(super) fn code_at(&mut self, ui: &mut Ui, listings: &Listings, name: &str, moment: &str) {
        let listing = self.listing(ui, listings, name);
        let pane = SourcePane {
            source: &listing.text,
            lines_run: Some(&listing.lines_at(moment)),
            ..SourcePane::default()
        };
        pane.show(ui);
    }

    /// The events up to the current step, latest first.
    pub(super) fn latest_events(&self) -> impl Iterator<Item = &L::Event> {
        let events = self.history.tree().events_until(self.history.step());
        events.rev().filter_map(|event| event.value.downcast())
    }

    /// Shows the event log under a heading, in `height` or as little more as it can.
    pub(super) fn log(&mut self, ui: &mut Ui, height: f32) {
        let bottom = ui.cursor().top() + height;
        heading(ui, "So far");
        self.event_list(
            ui,
            (bottom - ui.cursor().top() - 4.0).max(3.0 * ListRow::HEIGHT),
        );
    }

    /// Shows the current values of the named variables.
    pub(super) fn live_values(&self, ui: &mut Ui, names: &[&str]) {
        let is_wanted = |name: &str| names.contains(&name);
        inspector(ui, self.history, Secrets::Hidden, is_wanted);
    }

    /// Shows the event log. Clicking an event jumps to its step.
    pub(super) fn event_list(&mut self, ui: &mut Ui, height: f32) {
        if let Some(step) = event_list(ui, self.history, height, false) {
            self.send(Command::Seek(step));
        }
    }
}

/// Adds a tooltip that names the shortcut key, or that says why the move is not allowed.
pub(crate) fn with_tooltip(button: Response, key: Key, allowed: Result) -> Response {
    match allowed {
        Ok(()) => button.on_hover_text(format!("Key: {}", key_text(Modifiers::NONE, key))),
        Err(reason) => button.on_disabled_hover_text(sentence(&reason.to_string())),
    }
}
