//! The "Your code" tab, which replays a recording of a student's own program.

mod analysis;
mod calls;
mod console;
mod cover;
mod diagram;
mod editor;
mod environment;
mod mended;
mod messages;
mod moves;
mod picture;
mod plot;
mod source;
mod toolbar;
mod transcript;
mod watches;
mod welcome;
mod why;
mod window;

use std::rc::Rc;
use std::sync::Arc;

use egui::{Key, Ui};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use self::analysis::RunAnalysis;
use self::calls::CallOutline;
use self::console::Console;
use self::diagram::{Diagram, Viewpoint};
use self::environment::EnvironmentRow;
use self::mended::MendedRun;
use self::messages::Revealed;
use self::plot::Plot;
use self::source::SourceView;
use self::why::{Inquiry, Why};
use super::context::{LabContext, Neighbour};
use super::measurement::Measurement;
use super::view::{Code, GalleryScene, LabKey, LabView, ViewInfo};
use crate::labs::program::Program;
use crate::labs::program::navigation::{Direction, StepKind};
use crate::views::options::Panel;
use crate::views::widgets::theme::Theme;
use crate::views::widgets::{Canvas, ListRow, heading};
use crate::workbench::{ProgramDraft, Workbench};

type Context<'a> = LabContext<'a, Program>;

/// The current recording and its first step, the branch, its length, and the history's revision.
type RunKey = (Option<(usize, usize)>, usize, usize, u64);

#[derive(Default)]
pub(crate) struct ProgramView {
    options: Options,
    run: Option<Rc<RunAnalysis>>,
    run_key: Option<RunKey>,
    source: SourceView,
    diagram: Option<Diagram>,
    mended: Option<MendedRun>,
    console: Console,
    why: Why,
    calls: Option<CallOutline>,
    plot: Plot,
    environment: EnvironmentRow,
    /// A key has no `Ui` to open the editor with, so it leaves that to the next drawing.
    is_asked_to_edit: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    /// The labels of the numbers to plot.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plotted: Vec<String>,
    #[serde(skip_serializing_if = "Viewpoint::is_default")]
    viewpoint: Viewpoint,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Inquiry>,
    #[serde(skip_serializing_if = "Revealed::is_default")]
    revealed: Revealed,
}

#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
pub(crate) enum ProgramChart {
    Values,
}

#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Metric {
    Line,
    Calls,
    Step,
    Frame,
}

impl ProgramView {
    fn run(&mut self, context: &Context<'_>) -> Option<Rc<RunAnalysis>> {
        // Each part of the window asks, and finding the run takes a seek.
        let (history, last) = (context.history, context.lab.recordings().last());
        let key = (
            last.map(|it| (Arc::as_ptr(&it.recording).addr(), it.first_step)),
            history.tree().current(),
            history.last_step(),
            history.revision(),
        );
        if self.run_key.replace(key) != Some(key) || last.is_none() {
            let run = RunAnalysis::of(history, context.lab, self.run.as_ref());
            let old = std::mem::replace(&mut self.run, run);
            if let Some(run) = &self.run
                && !old.as_ref().is_some_and(|old| Rc::ptr_eq(old, run))
            {
                // What a slide or an export has asked for comes before the first run, and stays.
                if old.is_some() {
                    self.options.revealed = Revealed::default();
                }
                self.mended = None;
                if !self.why.update(history, run) {
                    self.why = Why::new(Inquiry::about_cause(history, run));
                }
            }
        }
        self.run.clone()
    }
}

impl LabView for ProgramView {
    type Lab = Program;
    type Chart = ProgramChart;
    type Metric = Metric;
    type Options = Options;

    const ABOUT: ViewInfo = ViewInfo {
        title: "Your code",
        description: "Your own program",
        topic: "Java, C++ or Python",
        hint: "→ runs a line, and ← takes it back. Click a value or some output to ask why.",
        rules: &[
            "Your program is recorded as it is, with your own compiler. A step is one line, about to run.",
            "Go back and type different input to start a new branch with the same random numbers.",
        ],
        new_game: [""; 2],
        code: Code::Long,
        has_calls: true,
        has_overlays: false,
        default_number_count: 2,
        size: ViewInfo::DEFAULT_SIZE,
        size_with_overlays: None,
    };

    const KEYS: &'static [LabKey<Self>] = &[
        LabKey {
            key: Key::Space,
            label: "continue",
            press: |_, context| moves::press(context, "space", StepKind::Run, Direction::Forward),
        },
        LabKey {
            key: Key::Backspace,
            label: "continue backwards",
            press: |_, context| moves::stride(context, StepKind::Run, Direction::Back),
        },
        LabKey {
            key: Key::ArrowDown,
            label: "step over",
            press: |_, context| moves::press(context, "down", StepKind::Over, Direction::Forward),
        },
        LabKey {
            key: Key::ArrowUp,
            label: "step back over",
            press: |_, context| moves::press(context, "up", StepKind::Over, Direction::Back),
        },
        LabKey {
            key: Key::O,
            label: "step out",
            press: |_, context| moves::stride(context, StepKind::Out, Direction::Forward),
        },
        LabKey {
            key: Key::U,
            label: "step back out",
            press: |_, context| moves::stride(context, StepKind::Out, Direction::Back),
        },
        LabKey {
            key: Key::Z,
            label: "unfold or reset the diagram",
            press: |view, _| view.options.viewpoint.toggle(),
        },
        LabKey {
            key: Key::K,
            label: "type input",
            press: |view, context| view.console.focus(context.lab),
        },
        LabKey {
            key: Key::W,
            label: "write in the editor",
            press: |view, context| {
                view.is_asked_to_edit =
                    context.env.host.runs_programs() && context.env.beside == Neighbour::SidePanel;
            },
        },
        LabKey {
            key: Key::R,
            label: "record again",
            press: |_, context| moves::record_again(context),
        },
    ];

    fn set_options(&mut self, options: Options) {
        self.why = Why::new(options.why.clone());
        self.options = options;
    }

    fn options(&self) -> Options {
        Options {
            why: self.why.inquiry.clone(),
            ..self.options.clone()
        }
    }

    fn gallery() -> Vec<GalleryScene> {
        vec![
            GalleryScene::new("program-array.png", "example sort; line 75", Panel::Play),
            GalleryScene::new("program.png", "example reverse; line 38", Panel::Play),
            GalleryScene::new(
                "program-recursion.png",
                "example fibonacci; line 44",
                Panel::Play,
            ),
            GalleryScene {
                theme: Theme::Dark,
                ..GalleryScene::new("program-tree.png", "example tree; line 86", Panel::Play)
            },
            GalleryScene {
                theme: Theme::Dark,
                ..GalleryScene::new(
                    "explain-program.png",
                    "example factorial; line 105",
                    Panel::Explain,
                )
            },
        ]
    }

    fn hint(workbench: &Workbench) -> &'static str {
        let program: &Program = workbench.state();
        if workbench.is_editing_program() {
            "Run records your program, so that you can step through it. Your draft saves itself."
        } else if program.sources().is_none() && workbench.history().last_step() > 0 {
            "The program has not started yet. → goes to its first line."
        } else if program.sources().is_none() {
            "Write or open a program, and step through it forwards and backwards."
        } else if program.takes_key() {
            "Space, ↑, ↓ and Esc go to the program. ← goes back one frame."
        } else if program.wants_line() {
            "The program waits for a line: type it in the console."
        } else {
            Self::ABOUT.hint
        }
    }

    fn picture(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let run = self.run(context);
        if std::mem::take(&mut self.is_asked_to_edit) {
            match &run {
                Some(run) => editor::start_editing(ui.ctx(), context, &run.source.sources),
                None => editor::start_new(ui, context, String::new()),
            }
        }
        // A new program has nothing to do with the run that is behind it, unless that is its own.
        let is_beside = |draft: &ProgramDraft, run: &RunAnalysis| {
            draft.base.is_some()
                || (context.lab.has_failed_to_start()
                    && draft.sources.title() == run.source.sources.title())
        };
        match (editor::shown_draft(context), run) {
            (Some(draft), run) if run.as_ref().is_none_or(|run| !is_beside(draft, run)) => {
                editor::show(ui, context, draft);
            }
            (_, Some(run)) => picture::show(ui, self, context, &run),
            (_, None) => welcome::show(ui, context),
        }
    }

    fn cover(canvas: &Canvas) {
        cover::paint(canvas);
    }

    fn controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let run = self.run(context);
        if context.env.beside == Neighbour::SidePanel {
            ui.horizontal(|ui| {
                toolbar::show(ui, context, run.as_ref().map(|it| &it.source.sources));
            });
        }
        let Some(run) = run else { return };
        if run.source.draws && context.lab.running_call().is_none() {
            moves::keys(ui, context);
        }
        if context.env.is_own_program && context.env.beside == Neighbour::SidePanel {
            self.environment.show(ui, context, &run.source.sources);
        }
    }

    fn step_buttons(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        moves::step_buttons(ui, context);
    }

    fn play_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let is_new = editor::shown_draft(context).is_some_and(|draft| draft.base.is_none());
        let Some(run) = self.run(context).filter(|_| !is_new) else {
            return Self::ABOUT.show_rules(ui, true);
        };
        if self.why.update(context.history, &run) {
            return self.why.show(ui, context, &run);
        }
        let has_calls = run.calls.calls.len() > 1 && !context.lab.snapshot.calls.is_empty();
        heading(ui, if has_calls { "Calls" } else { "So far" });
        let height = (ui.available_height() - 4.0).max(3.0 * ListRow::HEIGHT);
        if has_calls {
            self.calls
                .take_if(|outline| !Rc::ptr_eq(&outline.run, &run));
            (self.calls.get_or_insert_with(|| CallOutline::new(&run))).show(ui, context, height);
        } else {
            context.event_list(ui, height);
        }
    }

    fn breakpoint_options(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        watches::show(ui, context);
    }

    fn explain_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        heading(ui, "Values over time");
        plot::show_variable_picker(ui, context, &mut self.plot, &mut self.options.plotted);
    }

    fn chart(&mut self, ui: &mut Ui, context: &mut Context<'_>, _: ProgramChart) {
        self.plot.show(ui, context, &self.options.plotted);
    }

    fn inputs(&self, context: &Context<'_>, _: ProgramChart) -> String {
        match context.lab.start() {
            Some((sources, seed)) => format!("{}, seed {seed}", sources.title()),
            None => "No program is open".to_owned(),
        }
    }

    fn number(&mut self, context: &Context<'_>, metric: Metric) -> Option<Measurement> {
        let program = context.lab;
        Some(Measurement::count(match metric {
            Metric::Line => program.running_call()?.line,
            Metric::Calls => program
                .running_call()
                .map_or(0, |_| program.snapshot.calls.len()),
            Metric::Step => context.history.step(),
            Metric::Frame => program.frames,
        }))
    }

    fn code(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        if let Some(run) = self.run(context) {
            // A slide scrolls, so its height is unbounded. Use the visible height instead.
            let size = egui::vec2(ui.available_width(), ui.clip_rect().height() - 8.0);
            ui.allocate_ui(size, |ui| self.source.show(ui, context, &run));
        }
    }

    fn task_controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        moves::task_buttons(ui, context);
        self.controls(ui, context);
    }

    fn start_over(&mut self) {
        self.console = Console::default();
    }
}
