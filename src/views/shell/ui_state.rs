//! What the user has chosen or half typed in the interface. None of it is in the history.

use std::collections::HashMap;

use super::panel_options::PanelOptions;
use crate::labs::LabId;
use crate::sim::{Bookmark, Named, Result, Secrets};
use crate::views::labs::{AnyLabView, LabViews};
use crate::views::options::{Panel, Preferences};
use crate::views::widgets::ExtraLines;
use crate::workbench::checks::Report;

#[derive(Default)]
pub(crate) struct UiState {
    pub preferences: Preferences,
    pub(super) views: LabViews,
    /// The lab that the fields below belong to.
    lab: LabId,
    /// As it was chosen. [`UiState::panel`] tells which is on show.
    pub(super) panel: Panel,
    pub(super) secrets: Secrets,
    pub(super) extra_lines: ExtraLines,
    pub(super) compared_branch: Option<usize>,
    /// The note that the next bookmark will get.
    pub(super) note: String,
    pub(super) check: CheckState,
    /// The Check panels of the other labs, which wait for their tab to come back.
    other_checks: HashMap<LabId, CheckState>,
    pub(super) is_file_menu_open: bool,
    pub(super) dialog: Option<Dialog>,
    pub(super) presenting: Option<Presenting>,
}

#[derive(Default)]
pub(super) struct CheckState {
    pub pasted: String,
    pub reports: Vec<Report>,
    /// The index of the report that is open.
    pub selected: usize,
}

impl CheckState {
    pub(super) fn selected_report(&self) -> Option<&Report> {
        self.reports.get(self.selected)
    }
}

pub(super) enum Dialog {
    Help,
    Seed { typed: String },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presenting {
    LabOnly,
    WithSidePanel,
}

impl UiState {
    pub(crate) fn new(preferences: Preferences, lab: LabId) -> Self {
        Self {
            preferences,
            lab,
            ..Self::default()
        }
    }

    pub(crate) fn lab_view(&self) -> &dyn AnyLabView {
        self.views.get(self.lab)
    }

    /// The side panel on show. Not every lab has a Check panel.
    pub(crate) fn panel(&self) -> Panel {
        if self.panel == Panel::Check && self.lab_view().check_input().is_none() {
            Panel::Play
        } else {
            self.panel
        }
    }

    /// Whether the window draws the debugger's marks on the lab.
    pub(crate) fn shows_marks(&self) -> bool {
        self.lab_view().about().size_with_marks.is_some() || self.panel() != Panel::Play
    }

    pub(super) fn shows_chart(&self) -> bool {
        self.panel() == Panel::Explain && self.lab_view().shows_chart()
    }

    pub(crate) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub(crate) fn is_presenting(&self) -> bool {
        self.presenting.is_some()
    }

    pub(crate) fn toggle_presenting(&mut self) {
        self.presenting = match self.presenting {
            Some(_) => None,
            None => Some(Presenting::LabOnly),
        };
    }

    pub(super) fn is_side_panel_folded(&self) -> bool {
        self.presenting == Some(Presenting::LabOnly)
    }

    pub(crate) fn reports(&self) -> &[Report] {
        &self.check.reports
    }

    /// Opens the Check panel on the first of these.
    pub(crate) fn show_reports(&mut self, reports: Vec<Report>) {
        self.check.reports = reports;
        self.check.selected = 0;
        self.panel = Panel::Check;
    }

    /// Shows the panel that a bookmark's note speaks of.
    pub(crate) fn follow_bookmark(&mut self, bookmark: &Bookmark) {
        if bookmark.explain {
            self.panel = Panel::Explain;
            self.views.get_mut(self.lab).choose_first_chart();
        } else if matches!(self.panel, Panel::Explain | Panel::Check) {
            self.panel = Panel::Play;
        }
    }

    /// Keeps up with the workbench, which may have another lab on show by now. That lab then
    /// shows its game, and not a chart.
    pub(crate) fn follow_lab(&mut self, lab: LabId) {
        if lab == self.lab {
            return;
        }
        self.start_over(lab);
        if self.panel == Panel::Explain {
            self.panel = Panel::Play;
        }
    }

    /// Drops what belonged to another lab or workbench. Reports belong to neither, and are kept.
    pub(crate) fn start_over(&mut self, lab: LabId) {
        self.other_checks
            .insert(self.lab, std::mem::take(&mut self.check));
        self.check = self.other_checks.remove(&lab).unwrap_or_default();
        self.lab = lab;
        self.secrets = Secrets::Hidden;
        self.compared_branch = None;
        self.note.clear();

        if self.is_presenting() {
            self.presenting = Some(Presenting::LabOnly);
        }
        for &lab in LabId::ALL {
            self.views.get_mut(lab).start_over();
        }
    }

    pub(crate) fn panel_options(&self) -> PanelOptions {
        PanelOptions {
            panel: self.panel,
            chart: self.lab_view().chosen_chart().to_owned(),
            lines: self.extra_lines.chosen.clone(),
            reveal_secrets: self.secrets == Secrets::Revealed,
            compared_branch: self.compared_branch,
            labs: self.views.options(),
        }
    }

    /// Fails if the lab has no such chart. The other options then still apply.
    pub(crate) fn set_panel_options(&mut self, options: &PanelOptions) -> Result {
        self.panel = options.panel;
        self.secrets = if options.reveal_secrets {
            Secrets::Revealed
        } else {
            Secrets::Hidden
        };
        self.compared_branch = options.compared_branch;
        self.extra_lines.chosen.clone_from(&options.lines);
        self.views = LabViews::new(options.labs.clone());
        self.views.get_mut(self.lab).choose_chart(&options.chart)
    }
}
