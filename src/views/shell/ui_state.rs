//! What the user has chosen or half typed in the interface. None of it is in the history.

use std::collections::HashMap;

use super::check_state::CheckState;
use super::exercise_state::ExerciseState;
use super::panel_options::PanelOptions;
use super::zoom::Zoom;
use crate::grading::builtin::has_exercise;
use crate::labs::LabId;
use crate::sim::{Named, Result, Secrets};
use crate::trace::Language;
use crate::views::labs::{AnyLabView, LabViews, opens_exercises};
use crate::views::options::{Panel, Preferences};
use crate::views::widgets::ExtraLines;
use crate::workbench::Workbench;
use crate::workbench::lecture::{Showing, Shown, Slide};

#[derive(Default)]
pub(crate) struct UiState {
    pub preferences: Preferences,
    pub zoom: Zoom,
    /// If so, `preferences` has whichever theme the system has.
    pub follows_system_theme: bool,
    /// The address that links begin with. `None` until the user has been asked for one.
    pub course_page: Option<String>,
    pub(super) views: LabViews,
    /// The lab that the fields below belong to.
    lab: LabId,
    /// The panel that the user chose. [`UiState::panel`] returns the one that is shown.
    pub(super) panel: Panel,
    /// Whether Check was chosen in the tab that opens exercises. If it was chosen in another lab,
    /// that tab shows its program instead, which may be the replay of a broken rule.
    has_chosen_exercises: bool,
    pub exercise: ExerciseState,
    pub(super) secrets: Secrets,
    pub(super) extra_lines: ExtraLines,
    pub(super) compared_branch: Option<usize>,
    pub(super) lecture: LectureState,
    pub check: CheckState,
    #[cfg(not(target_arch = "wasm32"))]
    pub marking: super::marking_state::MarkingState,
    /// The state of the other labs' Check panels, kept for when the user returns to them.
    other_checks: HashMap<LabId, CheckState>,
    /// The last frame that showed the Recent list. After a gap, the list is reloaded.
    pub(super) recent_shown_in: Option<u64>,
    pub(super) dialog: Option<Dialog>,
    /// A slide can cover this screen. [`UiState::screen`] returns the one that is shown.
    pub chosen_screen: Screen,
    pub is_presenting: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Screen {
    Home,
    #[default]
    Lab,
    /// The list of slides.
    Editor,
    Slide,
    /// The marked classes, or one of them. Only on the desktop.
    Marking,
}

/// State that is reset each time a slide is shown.
#[derive(Default)]
pub(super) struct LectureState {
    /// The value of `Lecture::visits` when this state was created.
    visit: u64,
    /// Whether the slide's banner stays visible in the workbench, wherever the cursor moves.
    pub keeps_banner: bool,
    pub language: Option<Language>,
    pub typed_answer: String,
    pub is_blank: bool,
}

pub(super) enum Dialog {
    Help,
    #[cfg(not(target_arch = "wasm32"))]
    Tools(crate::platform::Memo<(), Vec<crate::runner::Requirement>>),
    Seed {
        typed: String,
    },
    CoursePage {
        typed: String,
        /// Whether a link is waiting to be copied.
        is_for_link: bool,
    },
    /// Asks for the title and note of the slide that has just been added.
    Note {
        index: usize,
    },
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

    /// The side panel that is shown. Falls back to Play if the lab has no Check panel.
    pub(crate) fn panel(&self) -> Panel {
        if self.panel == Panel::Check && !has_exercise(self.lab) && !self.shows_exercises() {
            Panel::Play
        } else {
            self.panel
        }
    }

    pub(crate) fn choose_panel(&mut self, panel: Panel) {
        self.panel = panel;
        if opens_exercises(self.lab) {
            self.has_chosen_exercises = panel == Panel::Check;
        }
    }

    /// Whether the Check panel that is shown is the one that opens any exercise.
    pub(crate) fn shows_exercises(&self) -> bool {
        self.panel == Panel::Check && opens_exercises(self.lab) && self.has_chosen_exercises
    }

    /// Uncovers the recorded program, if an exercise is in front of it.
    pub(crate) fn show_program(&mut self) {
        self.has_chosen_exercises = false;
    }

    pub(crate) fn shows_overlays(&self) -> bool {
        self.lab_view().about().size_with_overlays.is_some() || self.panel() != Panel::Play
    }

    pub(super) fn shows_chart(&self) -> bool {
        self.panel() == Panel::Explain && self.lab_view().shows_chart()
    }

    pub(crate) fn has_dialog(&self) -> bool {
        #[cfg(not(target_arch = "wasm32"))]
        if self.marking.question.is_some() {
            return true;
        }
        self.dialog.is_some()
    }

    pub(crate) fn screen(&self, workbench: &Workbench) -> Screen {
        if self.is_presenting || workbench.lecture.is_shown() {
            Screen::Slide
        } else {
            self.chosen_screen
        }
    }

    pub(crate) fn set_presenting(&mut self, is_presenting: bool) {
        self.is_presenting = is_presenting;
        self.lecture.is_blank = false;
    }

    /// Whether the lab is visible. Its clock only runs while it is.
    pub(crate) fn shows_lab(&self, workbench: &Workbench) -> bool {
        match self.screen(workbench) {
            Screen::Lab if self.shows_exercises() => false,
            Screen::Lab => !(self.panel() == Panel::Check && self.check.shows_marking()),
            Screen::Slide => !self.lecture.is_blank && workbench.lecture.showing() != Showing::End,
            Screen::Home | Screen::Editor | Screen::Marking => false,
        }
    }

    pub(crate) fn check_of(&mut self, lab: LabId) -> &mut CheckState {
        if lab == self.lab {
            &mut self.check
        } else {
            self.other_checks.entry(lab).or_default()
        }
    }

    pub(crate) fn open_check_panel(&mut self) {
        self.choose_panel(Panel::Check);
        self.chosen_screen = Screen::Lab;
    }

    /// Updates this state after the workbench may have switched to another lab or slide.
    pub(crate) fn follow(&mut self, workbench: &Workbench) {
        if workbench.lab != self.lab {
            self.start_over(workbench.lab);
            // After a switch of lab, show the game rather than a chart.
            if self.panel == Panel::Explain {
                self.panel = Panel::Play;
            }
        }
        if self.panel() != Panel::Check || self.screen(workbench) != Screen::Lab {
            self.check.hide_students();
        }
        #[cfg(not(target_arch = "wasm32"))]
        if self.screen(workbench) != Screen::Marking {
            self.marking.hide_class();
        }
        let lecture = &workbench.lecture;
        if let Some(slide) = lecture.current()
            && lecture.is_shown()
            && lecture.visits() != self.lecture.visit
        {
            self.apply_slide_view(slide);
            self.lecture = LectureState {
                visit: lecture.visits(),
                keeps_banner: true,
                language: slide.language,
                ..LectureState::default()
            };
        }
    }

    /// Resets this state for a workbench that has just been opened, and shows its lab.
    pub(crate) fn reset_for(&mut self, workbench: &Workbench) {
        self.start_over(workbench.lab);
        self.show_program();
        // The program that was marked last may have been a student's.
        for check in self.other_checks.values_mut().chain([&mut self.check]) {
            check.shown = super::check_state::Shown::Nothing;
        }
        self.lecture = LectureState::default();
        self.chosen_screen = Screen::Lab;
        if let Some(index) = workbench.slide_at_cursor() {
            self.apply_slide_view(&workbench.lecture.slides()[index]);
        }
    }

    /// The default options, or the options of the slide at the cursor if there is one.
    pub(crate) fn options_at_cursor(workbench: &Workbench) -> PanelOptions {
        let mut state = Self::default();
        state.reset_for(workbench);
        state.panel_options()
    }

    fn apply_slide_view(&mut self, slide: &Slide) {
        self.panel = if slide.shows(Shown::Chart) {
            Panel::Explain
        } else if slide.marks {
            Panel::Debug
        } else {
            Panel::Play
        };
        self.secrets = Secrets::Hidden;
        self.compared_branch = slide.compare;
        self.extra_lines.chosen.clone_from(&slide.lines);
        let view = self.views.get_mut(slide.lab);
        view.apply_slide_options(&slide.options);
        if view.choose_chart(&slide.chart).is_err() {
            view.choose_first_chart();
        }
    }

    /// Captures the current view as a slide with no title or note.
    pub(super) fn current_view_as_slide(&self, workbench: &Workbench) -> Slide {
        let (history, view) = (workbench.history(), self.lab_view());
        let tree = history.tree();
        let mut slide = Slide::new(self.lab, tree.current(), history.step());
        slide.show = [Shown::Numbers].into();
        if self.shows_chart() {
            slide.show.insert(Shown::Chart);
            view.chosen_chart().clone_into(&mut slide.chart);
            slide.lines.clone_from(&self.extra_lines.chosen);
        } else {
            slide.show.insert(Shown::Game);
            slide.marks = view.about().has_overlays && self.panel() != Panel::Play;
            slide.show.insert(Shown::Code);
            slide.language = Some(self.preferences.language);
        }
        slide.compare = self
            .compared_branch
            .filter(|&branch| branch < tree.branches().len());
        slide.options = view.options_for_slide();
        slide
    }

    /// Clears the state of the previous lab or workbench, but keeps the Check panels' reports.
    fn start_over(&mut self, lab: LabId) {
        self.check.hide_students();
        self.other_checks
            .insert(self.lab, std::mem::take(&mut self.check));
        self.check = self.other_checks.remove(&lab).unwrap_or_default();
        self.lab = lab;
        self.secrets = Secrets::Hidden;
        self.compared_branch = None;
        for &lab in LabId::ALL {
            self.views.get_mut(lab).start_over();
        }
    }

    pub(crate) fn panel_options(&self) -> PanelOptions {
        PanelOptions {
            panel: self.panel(),
            chart: self.lab_view().chosen_chart().to_owned(),
            lines: self.extra_lines.chosen.clone(),
            reveal_secrets: self.secrets == Secrets::Revealed,
            compared_branch: self.compared_branch,
            labs: self.views.options(),
        }
    }

    /// Fails if the lab has no such chart. The other options then still apply.
    pub(crate) fn set_panel_options(&mut self, options: &PanelOptions) -> Result {
        self.choose_panel(options.panel);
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
