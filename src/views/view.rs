//! What a view is given, and what it may ask for.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use super::dialogs::ExportForm;
use super::labs::{self, LabView};
use super::theme::Palette;
use super::{Figure, Forms, Notice, Panel};
use crate::sim::{Bookmark, Error};
use crate::workbench::analyses::Analyses;
use crate::workbench::checks::{Report, Task};
use crate::workbench::lessons::Lesson;
use crate::workbench::{Command, Workbench};

/// Why a file is being chosen.
#[derive(Clone, Debug)]
pub(crate) enum Purpose {
    Open,
    Save,
    Export(ExportForm),
    /// A script or a trace for the shuffle.
    Program,
    /// A program's output, or a folder of them.
    Check(Task),
    MarkSheet,
}

#[derive(Clone, Debug)]
pub(crate) enum Request {
    Bench(Command),
    /// Something typed was not acceptable.
    Warn(Error),
    DismissNotice,
    /// Opens the dialog that chooses a file.
    Choose(Purpose),
    /// Offers the system's own chooser in that dialog.
    Browse,
    Chosen(Purpose, PathBuf),
    Save,
    NewWorkbench {
        seed: Option<u64>,
    },
    OpenLesson(&'static Lesson),
    RefreshRecent,
    Screenshot {
        lab_alone: bool,
    },
    CopyFigure(Figure),
    CheckText(Task, String),
    CancelWork,
    TogglePresenting,
    Close,
}

#[derive(Clone, Debug)]
pub(crate) struct Recent {
    pub path: PathBuf,
    pub label: String,
}

/// What only a window has.
#[derive(Debug, Default)]
pub(crate) struct Shell {
    pub notice: Option<Notice>,
    /// What is being done in the background, and how far it has come.
    pub work: Option<(&'static str, f32)>,
    pub recent: Vec<Recent>,
    /// The names in the file dialog's folder. Folders end with a separator.
    pub folder_entries: Arc<Vec<String>>,
    pub reports: Vec<Report>,
}

pub(crate) struct View<'a> {
    pub workbench: &'a Workbench,
    pub analyses: &'a Analyses,
    /// `None` when drawing for export.
    pub shell: Option<&'a Shell>,
    pub forms: &'a mut Forms,
    pub requests: Vec<Request>,
    /// Where the lab was drawn.
    pub lab_rect: egui::Rect,
    /// The whole main area.
    pub(super) stage_rect: egui::Rect,
    /// Whether the lab is being drawn with nothing around it.
    pub(super) is_alone: bool,
    pub(super) shows_marks: bool,
}

impl<'a> View<'a> {
    pub(crate) fn new(
        workbench: &'a Workbench,
        analyses: &'a Analyses,
        shell: Option<&'a Shell>,
        forms: &'a mut Forms,
    ) -> Self {
        Self {
            workbench,
            analyses,
            shell,
            forms,
            requests: Vec::new(),
            lab_rect: egui::Rect::ZERO,
            stage_rect: egui::Rect::ZERO,
            is_alone: false,
            shows_marks: true,
        }
    }

    pub(super) fn lab(&self) -> &'static dyn LabView {
        labs::view_of(self.workbench.lab)
    }

    pub(super) fn palette(&self) -> &'static Palette {
        Palette::of(self.forms.preferences.theme)
    }

    /// The side panel on show. Not every lab has a Check.
    pub(super) fn panel(&self) -> Panel {
        match self.forms.choices.panel {
            Panel::Check if self.lab().task(self).is_none() => Panel::Play,
            panel => panel,
        }
    }

    pub(super) fn is_folded(&self) -> bool {
        self.forms.is_presenting && !self.forms.is_unfolded
    }

    pub(super) fn reports(&self) -> &'a [Report] {
        self.shell.map_or(&[], |shell| &shell.reports)
    }

    pub(super) fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(super) fn send(&mut self, command: Command) {
        self.ask(Request::Bench(command));
    }

    pub(super) fn act(&mut self, action: impl Display) {
        match self
            .workbench
            .history()
            .lab()
            .read_steps(&action.to_string(), &self.workbench.scripts)
        {
            Ok(steps) => self.send(Command::Act(steps)),
            Err(error) => self.ask(Request::Warn(error)),
        }
    }

    pub(super) fn shown<L: crate::labs::Listed>(&self) -> L {
        let previewed = self.workbench.previewed_lab();
        previewed
            .as_ref()
            .and_then(|lab| lab.downcast())
            .unwrap_or(self.workbench.state::<L>())
            .clone()
    }

    pub(super) fn go_to_bookmark(&mut self, bookmark: &Bookmark) {
        self.send(Command::Seek(bookmark.step));
        self.forms.choices.follow(bookmark);
    }
}
