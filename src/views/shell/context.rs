//! What the shell is given to draw one frame, and what it hands back.

use egui::{Key, Rect, Ui};

use super::status::{Notice, WindowStatus};
use super::ui_state::UiState;
use crate::platform::{Host, JobRunner};
use crate::sim::{Bookmark, History};
use crate::views::labs::{AnyLabView, Part, Surroundings};
use crate::views::request::{Request, Requests};
use crate::workbench::{Command, Workbench};

pub(crate) struct ViewContext<'a> {
    pub(super) workbench: &'a Workbench,
    pub(super) history: &'a History,
    pub(super) state: &'a mut UiState,
    jobs: &'a JobRunner,
    /// `None` when drawing for export.
    pub(super) status: Option<&'a WindowStatus>,
    pub requests: Requests,
    /// Where the lab was drawn.
    pub lab_rect: Rect,
    /// Where the central panel was drawn.
    pub(super) central_rect: Rect,
    pub(super) framing: Framing,
}

/// What stands round the lab.
#[derive(Clone, Copy)]
pub(super) enum Framing {
    Workbench,
    Nothing { shows_marks: bool },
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
            lab_rect: Rect::ZERO,
            central_rect: Rect::ZERO,
            framing: Framing::Workbench,
        }
    }

    pub(super) fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(super) fn send(&mut self, command: Command) {
        self.requests.send(command);
    }

    /// An exported picture is the same wherever it is made.
    pub(super) fn host(&self) -> Host {
        self.status.map_or(Host::Desktop, |status| status.host)
    }

    pub(super) fn notice(&self) -> Option<&'a Notice> {
        self.status?.notice.as_ref()
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.state.has_dialog() || self.status.is_some_and(|status| status.has_dialog)
    }

    /// The branch to set beside the current one.
    pub(super) fn compared_branch(&self) -> Option<usize> {
        let tree = self.history.tree();
        let branch = self.state.compared_branch?;
        (branch != tree.current() && branch < tree.branches().len()).then_some(branch)
    }

    pub(super) fn previous_bookmark(&self) -> Option<&'a Bookmark> {
        self.history
            .tree()
            .bookmarks()
            .rfind(|bookmark| bookmark.step < self.history.step())
    }

    pub(super) fn next_bookmark(&self) -> Option<&'a Bookmark> {
        self.history
            .tree()
            .bookmarks()
            .find(|bookmark| bookmark.step > self.history.step())
    }

    pub(super) fn go_to_bookmark(&mut self, bookmark: &Bookmark) {
        self.send(Command::Seek(bookmark.step));
        self.state.follow_bookmark(bookmark);
    }

    /// Lets the view of the lab on show fill one of its places.
    pub(super) fn draw_lab(&mut self, ui: &mut Ui, part: Part) {
        let (lab_view, around) = self.lab_view_and_surroundings();
        lab_view.draw(part, ui, around);
    }

    pub(super) fn press_lab_key(&mut self, key: Key) {
        let (lab_view, around) = self.lab_view_and_surroundings();
        lab_view.press(key, around);
    }

    fn lab_view_and_surroundings(&mut self) -> (&mut dyn AnyLabView, Surroundings<'_>) {
        self.state.extra_lines.are_offered = matches!(self.framing, Framing::Workbench);
        let around = Surroundings {
            workbench: self.workbench,
            jobs: self.jobs,
            preferences: self.state.preferences,
            compared_branch: self.compared_branch(),
            shows_marks: match self.framing {
                Framing::Workbench => self.state.shows_marks(),
                Framing::Nothing { shows_marks } => shows_marks,
            },
            is_alone: matches!(self.framing, Framing::Nothing { .. }),
            shows_picture: !self.state.shows_chart(),
            is_under_dialog: self.has_dialog(),
            requests: &mut self.requests,
            language: &mut self.state.preferences.language,
            offers_choices: matches!(self.framing, Framing::Workbench),
            secrets: &mut self.state.secrets,
            extra_lines: &mut self.state.extra_lines,
            lab_rect: &mut self.lab_rect,
        };
        (self.state.views.get_mut(self.workbench.lab), around)
    }
}
