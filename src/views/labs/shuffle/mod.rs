//! The shuffle.

mod check;
mod code;
mod explain;
mod fairness;
mod maps;
mod numbers;
mod orders;
mod paths;
mod picture;

use egui::{Key, Ui};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use self::fairness::Fairness;
use super::context::{Interaction, LabContext, Neighbour};
use super::measurement::Measurement;
use super::view::{CheckView, Code, GalleryScene, LabKey, LabView, Move, ViewInfo};
use crate::labs::shuffle::{Action, Algorithm, MOVE_TRIGGER, SIZE_LIMITS, Shuffle, Shuffler};
use crate::sim::number::excerpt;
use crate::sim::{Breakpoints, Named, Steps};
use crate::views::options::Panel;
use crate::views::widgets::{Canvas, Setting, choose};
use crate::workbench::Command;

type Context<'a> = LabContext<'a, Shuffle>;

#[derive(Default)]
pub(crate) struct ShuffleView {
    options: Options,
    fairness: Fairness,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    /// The number of trials, as a power of ten.
    pub trial_digits: u8,
}

impl Default for Options {
    fn default() -> Self {
        Self { trial_digits: 6 }
    }
}

#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
pub(crate) enum ShuffleChart {
    Positions,
    Orders,
    Comparison,
}

impl LabView for ShuffleView {
    type Lab = Shuffle;
    type Chart = ShuffleChart;
    type Metric = numbers::Metric;
    type Options = Options;

    const ABOUT: ViewInfo = ViewInfo {
        title: "Shuffle",
        description: "The shuffle",
        topic: "Fairness and bias",
        hint: "Press Space to swap, or → to run one line.",
        rules: &[
            "Each round swaps row i with row j. The classic, Fisher–Yates, draws j from row i on; \
             the other algorithms draw differently.",
            "The rows about to be swapped are outlined, and the rows just swapped are red.",
        ],
        new_game: ["New shuffle", "Shuffle again"],
        code: Code::Main,
        has_calls: false,
        has_overlays: true,
        default_number_count: 3,
        size: picture::SIZE,
        size_with_overlays: Some(picture::SIZE_WITH_OVERLAYS),
    };

    const KEYS: &'static [LabKey<Self>] = &[LabKey {
        key: Key::Space,
        label: "swap",
        press: |_, context| swap(context),
    }];

    fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    fn options(&self) -> Options {
        self.options
    }

    fn gallery() -> Vec<GalleryScene> {
        vec![
            GalleryScene::new("shuffle.png", "swap 8; line", Panel::Play),
            GalleryScene::new(
                "explain-shuffle.png",
                "algorithm naive; swap 3",
                Panel::Explain,
            ),
        ]
    }

    fn picture(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        picture::show(ui, context);
    }

    fn cover(canvas: &Canvas) {
        picture::cover(canvas);
    }

    fn moves(shuffle: &Shuffle) -> Option<Vec<Move>> {
        (!shuffle.is_done).then(|| vec![Move::new("Swap", Key::Space, shuffle.may_step())])
    }

    fn controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let shuffle = context.shown;
        let built_in = Algorithm::ALL.iter().copied().map(Shuffler::BuiltIn);
        let user_scripts = context
            .env
            .workbench
            .scripts
            .listings()
            .cloned()
            .map(Shuffler::User);

        let picked = choose(
            ui,
            "Algorithm",
            &shuffle.program,
            built_in.chain(user_scripts),
            menu_label,
        );
        if let Some(program) = picked {
            context.act(Action::Load(program));
        }
        if !shuffle.program.is_trace() {
            let size = Setting::integer("Items", shuffle.size, SIZE_LIMITS);
            context.lab_setting(ui, size, |size| Action::Size(size as usize));
        }
    }

    fn debug_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        if !context.env.has_code_on_stage {
            code::show(ui, context);
        }
    }

    fn breakpoint_options(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let breakpoints = context.history.breakpoints();
        if !breakpoints.events.contains(MOVE_TRIGGER.name) {
            return;
        }
        let mut values = vec![None];
        values.extend(context.lab.items.iter().copied().map(Some));
        values.sort_unstable();
        values.dedup();
        let name_of = |value: &Option<i64>| match value {
            Some(value) => format!("only {value}"),
            None => "any value".to_owned(),
        };
        if let Some(value) = choose(ui, "Watch", &breakpoints.value, values, name_of) {
            context.send(Command::SetBreakpoints(Breakpoints {
                value,
                ..breakpoints.clone()
            }));
        }
    }

    fn explain_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        code::show(ui, context);
        let results = self.fairness.results(context, self.options);
        explain::show(ui, &results, &context.lab.program, &mut self.options);
    }

    fn first_chart(shuffle: &Shuffle) -> ShuffleChart {
        // With only a few items, the chart of orders is the clearest.
        if shuffle.size <= 4 {
            ShuffleChart::Orders
        } else {
            ShuffleChart::Positions
        }
    }

    fn chart(&mut self, ui: &mut Ui, context: &mut Context<'_>, chart: ShuffleChart) {
        let results = self.fairness.results(context, self.options);
        match chart {
            ShuffleChart::Positions => maps::positions(ui, &results),
            ShuffleChart::Comparison => {
                maps::beside_fair(ui, &results, menu_label(&context.shown.program));
            }
            ShuffleChart::Orders => orders::show(ui, context, &results),
        }
    }

    fn number(&mut self, context: &Context<'_>, metric: Self::Metric) -> Option<Measurement> {
        self.measure(context, metric)
    }

    fn unit(metric: Self::Metric) -> &'static str {
        match metric {
            numbers::Metric::Rarest | numbers::Metric::Likeliest => "%",
            _ => "",
        }
    }

    fn code(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let is_task = context.env.interaction == Interaction::DoTask;
        if is_task || context.env.beside == Neighbour::SidePanel {
            code::show(ui, context);
        } else {
            code::running(ui, context);
        }
        if !is_task {
            context.live_values(ui, &["n", "i", "j"]);
        }
    }

    fn inputs(&self, context: &Context<'_>, _: ShuffleChart) -> String {
        let shuffle = context.shown;
        let name = menu_label(&shuffle.program);
        format!("{name}, on {} items", shuffle.size)
    }

    fn check_view() -> Option<Box<dyn CheckView<Shuffle>>> {
        Some(Box::new(check::OrderCheckView))
    }
}

/// A user's script may have the same name as a built-in algorithm, so the menu adds "(yours)".
fn menu_label(program: &Shuffler) -> String {
    let name = excerpt(program.display_name());
    match program {
        Shuffler::BuiltIn(algorithm) => algorithm.label(),
        Shuffler::User(_) if Algorithm::from_name(&name).is_ok() => format!("{name} (yours)"),
        Shuffler::User(_) => name,
    }
}

/// Runs the lines up to the end of the next swap.
fn swap(context: &mut Context<'_>) {
    let lines = context.lab.lines_for_swaps(1);
    context.try_to_act(lines.map(|lines| Steps::repeat(Action::Line, lines)));
}
