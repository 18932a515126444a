//! The inputs that the shell needs to draw one frame, and the outputs that it collects.

use std::sync::Arc;

use egui::{Key, Rect, Ui};

use super::status::{Notice, WindowStatus};
use super::thumbnails::ThumbnailSubject;
use super::ui_state::{Screen, UiState};
use crate::labs::LabId;
use crate::platform::{Host, JobRunner};
use crate::sim::History;
use crate::views::labs::{
    AnyLabView, Code, Interaction, Measurement, Neighbour, Part, ViewEnvironment,
};
use crate::views::options::Panel;
use crate::views::request::{Request, Requests};
use crate::workbench::lecture::{Answer, Expected, Showing, Slide};
use crate::workbench::{Command, SlideCommand, Workbench};

/// In a narrower window, code and picture would both be too small side by side.
const WIDTH_FOR_CODE_ON_STAGE: f32 = 1030.0;

pub(crate) struct ViewContext<'a> {
    pub(super) workbench: &'a Workbench,
    pub(super) history: &'a History,
    pub(super) state: &'a mut UiState,
    pub(super) jobs: &'a JobRunner,
    /// `None` when drawing for export.
    pub(super) status: Option<&'a WindowStatus>,
    pub requests: Requests,
    /// The thumbnails that were visible in this frame, most important first.
    pub thumbnails: Vec<ThumbnailSubject>,
    pub lab_rect: Rect,
    pub(super) central_rect: Rect,
    pub(super) window_width: f32,
    pub(super) framing: Framing,
}

/// What is drawn around the lab.
#[derive(Clone, Copy)]
pub(super) enum Framing {
    Workbench,
    Nothing {
        shows_overlays: bool,
    },
    Slide {
        shows_overlays: bool,
        shows_code: bool,
        interaction: Interaction,
    },
}

impl<'a> ViewContext<'a> {
    pub(crate) fn new(
        workbench: &'a Workbench,
        state: &'a mut UiState,
        jobs: &'a JobRunner,
        status: Option<&'a WindowStatus>,
    ) -> Self {
        Self {
            workbench,
            history: workbench.history(),
            state,
            jobs,
            status,
            requests: Requests::default(),
            thumbnails: Vec::new(),
            lab_rect: Rect::ZERO,
            central_rect: Rect::ZERO,
            window_width: 0.0,
            framing: Framing::Workbench,
        }
    }

    pub(super) fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(super) fn send(&mut self, command: Command) {
        self.requests.send(command);
    }

    /// Exports always use `Host::Desktop`, so that they look the same wherever they are made.
    pub(super) fn host(&self) -> Host {
        self.status.map_or(Host::Desktop, |status| status.host)
    }

    pub(super) fn notice(&self) -> Option<&'a Notice> {
        self.status?.notice.as_ref()
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.state.has_dialog() || self.status.is_some_and(|status| status.has_dialog)
    }

    /// The branch to compare with the current one.
    pub(super) fn compared_branch(&self) -> Option<usize> {
        let tree = self.history.tree();
        let branch = self.state.compared_branch?;
        (branch != tree.current() && branch < tree.branches().len()).then_some(branch)
    }

    pub(super) fn has_code_on_stage(&self) -> bool {
        matches!(self.framing, Framing::Workbench)
            && matches!(self.state.panel(), Panel::Play | Panel::Debug)
            && self.state.lab_view().about().code == Code::Main
            && self.window_width >= WIDTH_FOR_CODE_ON_STAGE
    }

    /// Whether the shown slide is waiting for a number to be typed.
    pub(super) fn awaits_number(&self) -> bool {
        let question = self
            .shown_slide()
            .and(self.workbench.lecture.open_question());
        question.is_some_and(|it| matches!(it.expects, Expected::Number { .. }))
    }

    pub(super) fn screen(&self) -> Screen {
        self.state.screen(self.workbench)
    }

    pub(super) fn is_export(&self) -> bool {
        self.status.is_none()
    }

    pub(super) fn shown_slide(&self) -> Option<&'a Arc<Slide>> {
        let lecture = &self.workbench.lecture;
        lecture
            .current()
            .filter(|_| lecture.showing() == Showing::Slide)
    }

    pub(super) fn send_to_slides(&mut self, command: SlideCommand) {
        self.requests.send_to_slides(command);
    }

    /// Switches to another screen. This hides any slide and stops presenting.
    pub(super) fn go_to(&mut self, screen: Screen) {
        self.state.chosen_screen = screen;
        self.state.lecture.keeps_banner &= screen == Screen::Lab;
        if self.state.is_presenting {
            self.ask(Request::StopPresenting);
        }
        self.send_to_slides(SlideCommand::Hide);
    }

    pub(super) fn show_lab(&mut self, lab: LabId) {
        self.state.chosen_screen = Screen::Lab;
        self.send(Command::ShowLab(lab));
    }

    /// Answers the shown slide's multiple-choice question, if it is waiting for an answer.
    pub(super) fn choose_answer(&mut self, index: usize) {
        if let Some(slide) = self.shown_slide()
            && let Some(Expected::Choice { choices, .. }) =
                slide.question.as_ref().map(|question| &question.expects)
            && index < choices.len()
            && self.workbench.lecture.open_question().is_some()
            && !self.workbench.playback.is_travelling()
        {
            self.send_to_slides(SlideCommand::Answer(Answer::Choice(index + 1)));
        }
    }

    /// Call in every frame that shows the Recent list. Reloads the list when it reappears.
    pub(super) fn refresh_recent_if_stale(&mut self, ui: &Ui) {
        let frame = ui.ctx().cumulative_frame_nr();
        let last_shown = self.state.recent_shown_in.replace(frame);
        if last_shown.is_none_or(|last| last + 1 < frame) {
            self.ask(Request::RefreshRecent);
        }
    }

    /// Returns whether the slide holds more than fits on it.
    pub(super) fn paint_thumbnail(
        &mut self,
        ui: &Ui,
        subject: ThumbnailSubject,
        place: Rect,
    ) -> bool {
        let is_overfull = self
            .status
            .is_some_and(|it| it.thumbnails.paint(ui, &subject, place));
        self.thumbnails.push(subject);
        is_overfull
    }

    /// Reads one of the current lab's named numbers.
    pub(super) fn read_number(&mut self, name: &str) -> Option<Measurement> {
        let (lab_view, environment) = self.lab_view_and_environment();
        lab_view.number(name, environment)
    }

    pub(super) fn draw_lab(&mut self, ui: &mut Ui, part: Part) {
        let (lab_view, environment) = self.lab_view_and_environment();
        lab_view.draw(part, ui, environment);
    }

    pub(super) fn press_lab_key(&mut self, key: Key) {
        let (lab_view, environment) = self.lab_view_and_environment();
        lab_view.press(key, environment);
    }

    fn lab_view_and_environment(&mut self) -> (&mut dyn AnyLabView, ViewEnvironment<'_>) {
        let (shows_overlays, interaction) = match self.framing {
            Framing::Workbench => (self.state.shows_overlays(), Interaction::Play),
            Framing::Nothing { shows_overlays } => (shows_overlays, Interaction::Watch),
            Framing::Slide {
                shows_overlays,
                interaction,
                ..
            } => (shows_overlays, interaction),
        };
        let is_workbench = matches!(self.framing, Framing::Workbench);
        let is_read_alone = !self.is_export() && !self.state.is_presenting;
        self.state.extra_lines.can_toggle = is_workbench;
        let environment = ViewEnvironment {
            workbench: self.workbench,
            jobs: self.jobs,
            preferences: self.state.preferences,
            compared_branch: self.compared_branch(),
            shows_overlays,
            interaction,
            is_plain: matches!(self.framing, Framing::Nothing { .. }),
            has_code_on_stage: self.has_code_on_stage(),
            beside: match self.framing {
                Framing::Workbench => Neighbour::SidePanel,
                Framing::Slide {
                    shows_code: true, ..
                } => Neighbour::Code,
                Framing::Slide { .. } | Framing::Nothing { .. } => Neighbour::Nothing,
            },
            is_under_dialog: self.has_dialog(),
            host: self.host(),
            is_own_program: self.status.is_some_and(|status| status.is_own_program),
            has_unsaved_source: self.status.is_some_and(|status| status.has_unsaved_source),
            has_source_changed: self.status.is_some_and(|status| status.has_source_changed),
            has_checklist: self.status.is_some_and(|status| status.has_checklist),
            exercise_to_mark: self
                .status
                .and_then(|status| status.exercise_to_mark.as_deref()),
            requests: &mut self.requests,
            language: match &mut self.state.lecture.language {
                Some(slide_language) if !is_workbench => slide_language,
                _ => &mut self.state.preferences.language,
            },
            is_interactive: is_workbench || is_read_alone,
            secrets: &mut self.state.secrets,
            extra_lines: &mut self.state.extra_lines,
        };
        (self.state.views.get_mut(self.workbench.lab), environment)
    }
}
