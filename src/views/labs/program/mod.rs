//! The "Your code" tab, which replays a recording of a student's own program.

mod array;
mod console;
mod environment;
mod messages;
mod moves;
mod picture;
mod plot;
mod source;
mod stack;
mod transcript;
mod value_text;
mod welcome;
mod window;

use std::sync::Arc;

use egui::{Key, Ui};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use self::console::Console;
use self::environment::EnvironmentRow;
use self::plot::Plot;
use self::source::SourceView;
use super::context::{LabContext, Neighbour};
use super::measurement::Measurement;
use super::view::{GalleryScene, LabKey, LabView, ViewInfo};
use crate::labs::program::Program;
use crate::labs::program::arrays::Indexes;
use crate::labs::program::navigation::{Direction, StepKind, program_at, step_that_set};
use crate::trace::{Place, Sources};
use crate::views::options::Panel;
use crate::views::widgets::theme::Theme;
use crate::views::widgets::{Highlighting, heading};
use crate::workbench::Command;

type Context<'a> = LabContext<'a, Program>;

#[derive(Default)]
pub(crate) struct ProgramView {
    options: Options,
    analysis: Option<Arc<SourceAnalysis>>,
    source: SourceView,
    console: Console,
    plot: Plot,
    environment: EnvironmentRow,
}

/// The cached results of analysing the current source files.
struct SourceAnalysis {
    sources: Arc<Sources>,
    /// One for each file.
    highlightings: Vec<Highlighting>,
    indexes: Indexes,
    draws: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    /// The label of the array to draw. If it is empty, the most recently written array is drawn.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub array: String,
    /// The labels of the numbers to plot.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plotted: Vec<String>,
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
    fn analysis(&mut self, program: &Program) -> Option<Arc<SourceAnalysis>> {
        let sources = program.sources()?;
        self.analysis
            .take_if(|analysis| !Arc::ptr_eq(&analysis.sources, sources));
        let analyse = || {
            let files = sources.files.iter();
            Arc::new(SourceAnalysis {
                sources: Arc::clone(sources),
                highlightings: files
                    .map(|file| Highlighting::of(&file.text, sources.language))
                    .collect(),
                indexes: Indexes::of(sources),
                draws: sources.draws(),
            })
        };
        Some(Arc::clone(self.analysis.get_or_insert_with(analyse)))
    }
}

/// The program one step earlier.
fn program_before(context: &Context<'_>) -> Program {
    program_at(context.history, context.history.step().saturating_sub(1)).unwrap_or_default()
}

fn go_to_last_write(context: &mut Context<'_>, place: &Place) {
    if let Some(step) = step_that_set(context.history, place) {
        context.send(Command::Seek(step));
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
        hint: "→ runs a line, and ← takes it back. Click a value or some output to see its cause.",
        rules: &[
            "Your program is recorded as it is, with your own compiler. A step is one line, about to run.",
            "Go back and type different input to start a new branch with the same random numbers.",
        ],
        has_code: true,
        has_overlays: false,
        default_number_count: 2,
        size: ViewInfo::DEFAULT_SIZE,
        size_with_overlays: None,
    };

    const KEYS: &'static [LabKey<Self>] = &[
        LabKey {
            key: Key::Space,
            label: "run",
            press: |_, context| moves::press(context, "space", StepKind::Run, Direction::Forward),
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
            key: Key::K,
            label: "type input",
            press: |view, context| view.console.focus(context.lab),
        },
        LabKey {
            key: Key::R,
            label: "record again",
            press: |_, context| moves::record_again(context),
        },
    ];

    fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    fn options(&self) -> Options {
        self.options.clone()
    }

    fn gallery() -> Vec<GalleryScene> {
        vec![
            GalleryScene::new("program.png", "example sort; line 75", Panel::Play),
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

    fn hint(program: &Program) -> &'static str {
        if program.sources().is_none() {
            "Open a program, and step through it forwards and backwards."
        } else if program.takes_key() {
            "Space, ↑, ↓ and Esc go to the program. ← goes back one frame."
        } else if program.wants_line() {
            "The program waits for a line: type it in the console."
        } else {
            Self::ABOUT.hint
        }
    }

    fn picture(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        *context.env.lab_rect = ui.available_rect_before_wrap();
        match self.analysis(context.lab) {
            Some(analysis) => picture::show(ui, self, context, &analysis),
            None => welcome::show(ui, context),
        }
    }

    fn moves(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        moves::main_row(ui, context);
    }

    fn controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        if let Some(analysis) = self.analysis(context.lab) {
            moves::steps_and_keys(ui, context, analysis.draws);
            if context.env.is_opened_program && context.env.beside == Neighbour::SidePanel {
                self.environment.show(ui, context, &analysis.sources);
            }
        }
    }

    fn play_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        if context.lab.sources().is_none() {
            Self::ABOUT.show_rules(ui);
        } else if context.lab.snapshot.calls.is_empty() {
            heading(ui, "So far");
            context.event_list(ui, ui.available_height().max(66.0) - 4.0);
        } else {
            ui.weak("Click a value to go to the line that set it.");
            stack::show_with_links(ui, context);
        }
    }

    fn breakpoint_options(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        stack::breakpoints(ui, context);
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
        if let Some(analysis) = self.analysis(context.lab) {
            // A slide scrolls, so its height is unbounded. Use the visible height instead.
            let size = egui::vec2(ui.available_width(), ui.clip_rect().height() - 8.0);
            ui.allocate_ui(size, |ui| self.source.show(ui, context, &analysis));
        }
    }

    fn task_controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        self.controls(ui, context);
    }

    fn start_over(&mut self) {
        self.console = Console::default();
    }
}
