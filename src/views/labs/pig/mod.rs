//! The dice game Pig.

mod charts;
mod cover;
mod die;
mod explain;
mod numbers;
mod picture;

use std::sync::Arc;

use egui::{Key, Ui};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::context::LabContext;
use super::measurement::Measurement;
use super::view::{Code, GalleryScene, LabKey, LabView, Move, ViewInfo};
use crate::labs::pig::analysis::Advisor;
use crate::labs::pig::{Action, Event, LISTINGS, Opponent, Pig, Strategy};
use crate::platform::Memo;
use crate::sim::{Error, Steps};
use crate::views::options::Panel;
use crate::views::widgets::{
    Canvas, capitalised, choose, line_field, pending_label, was_submitted,
};

type Context<'a> = LabContext<'a, Pig>;

/// The strategies in the menus.
const STRATEGIES: [Strategy; 8] = [
    Strategy::Optimal,
    Strategy::HoldAt(10),
    Strategy::HoldAt(15),
    Strategy::HoldAt(20),
    Strategy::HoldAt(21),
    Strategy::HoldAt(25),
    Strategy::HoldAt(30),
    Strategy::HoldAt(50),
];

/// A smaller difference in the chance of winning is treated as rounding error.
const MIN_COST: f64 = 1e-9;

#[derive(Default)]
pub(crate) struct PigView {
    options: Options,
    typed_dice: String,
    /// The step at which a hint was asked for.
    hint_step: Option<usize>,
    advisor: Memo<Opponent, Advisor>,
    odds: Memo<[Strategy; 2], f64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    /// The two strategies whose odds are shown, in the order in which they play.
    duel: [StoredStrategy; 2],
}

impl Default for Options {
    fn default() -> Self {
        Self {
            duel: [
                StoredStrategy(Strategy::Optimal),
                StoredStrategy(Strategy::CLASSIC),
            ],
        }
    }
}

/// A strategy that is stored by its name, as in `hold-20`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct StoredStrategy(Strategy);

impl TryFrom<String> for StoredStrategy {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        Strategy::parse(&name).map(Self)
    }
}

impl From<StoredStrategy> for String {
    fn from(StoredStrategy(strategy): StoredStrategy) -> Self {
        strategy.to_string()
    }
}

#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
pub(crate) enum PigChart {
    Chance,
    Thresholds,
    Turn,
}

impl LabView for PigView {
    type Lab = Pig;
    type Chart = PigChart;
    type Metric = numbers::Metric;
    type Options = Options;

    const ABOUT: ViewInfo = ViewInfo {
        title: "Pig",
        description: "The dice game Pig",
        topic: "Chance and strategy",
        hint: "Press R to roll and H to hold. The first to bank 100 wins.",
        rules: &[
            "Roll as often as you dare: each roll adds to your turn. Hold to bank the turn's \
             points.",
            "A 1 loses them, and ends your turn. The first to bank 100 wins.",
            "The classic computer holds at 20, or sooner if that wins.",
        ],
        new_game: ["New game", "Play again"],
        code: Code::Long,
        has_calls: false,
        has_overlays: false,
        default_number_count: 4,
        size: ViewInfo::DEFAULT_SIZE,
        size_with_overlays: None,
    };

    const KEYS: &'static [LabKey<Self>] = &[
        LabKey {
            key: Key::Space,
            label: "roll",
            press: |_, context| context.act(Action::Roll),
        },
        LabKey {
            key: Key::R,
            label: "roll",
            press: |_, context| context.act(Action::Roll),
        },
        LabKey {
            key: Key::H,
            label: "hold",
            press: |_, context| context.act(Action::Hold),
        },
    ];

    fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    fn options(&self) -> Options {
        self.options
    }

    fn gallery() -> Vec<GalleryScene> {
        const GAME: &str = "dice 5 6 4 3 6; roll; roll; roll; roll; roll; hold; wait 999; \
                            dice 4 3; roll; roll; hold; wait 999; \
                            dice 6 2 5 6; roll; roll; roll; roll; hold; wait 999; \
                            dice 3 6 2 5; roll; roll; roll; roll";
        vec![
            GalleryScene::new("pig.png", GAME, Panel::Play),
            GalleryScene {
                chart: Some(PigChart::Thresholds.into()),
                ..GalleryScene::new("explain-pig.png", GAME, Panel::Explain)
            },
        ]
    }

    fn picture(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        picture::show(ui, context);
    }

    fn cover(canvas: &Canvas) {
        cover::paint(canvas);
    }

    fn moves(pig: &Pig) -> Option<Vec<Move>> {
        pig.position.winner().is_none().then(|| {
            vec![
                Move::new("Roll", Key::R, pig.may_roll()),
                Move::new("Hold", Key::H, pig.may_hold()),
            ]
        })
    }

    fn controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let pig = context.lab;
        let opponents = STRATEGIES
            .map(Opponent::Computer)
            .into_iter()
            .chain([Opponent::Person]);
        let picked = choose(ui, "Opponent", &pig.opponent, opponents, |it| {
            capitalised(&it.in_words())
        });
        if let Some(opponent) = picked {
            context.act(Action::Opponent(opponent));
        }
    }

    fn debug_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        self.code(ui, context);
        ui.horizontal(|ui| {
            let field = line_field(&mut self.typed_dice)
                .hint_text("Next rolls, as in 6 6 1")
                .margin(4.0)
                .desired_width(ui.available_width() - 98.0);
            let field = ui.add(field).accessible_name("Next rolls");
            let button = ui
                .button("Load dice")
                .on_hover_text("Set the next rolls, whoever makes them");
            if button.clicked() || was_submitted(&field) {
                context.try_to_act(Action::load_dice(&self.typed_dice).map(Steps::once));
            }
        });
    }

    fn explain_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        self.explain(ui, context);
    }

    fn chart(&mut self, ui: &mut Ui, context: &mut Context<'_>, chart: PigChart) {
        match (chart, self.advisor(context)) {
            (PigChart::Turn, _) => charts::turn(ui, self.paired_strategies()[0]),
            (PigChart::Chance, Some(advisor)) => {
                charts::chance(ui, &advisor.review(&context.history.this_game()));
            }
            (PigChart::Thresholds, Some(advisor)) => {
                charts::thresholds(ui, &advisor, context.lab.position);
            }
            (PigChart::Chance | PigChart::Thresholds, None) => pending_label(ui),
        }
    }

    fn number(&mut self, context: &Context<'_>, metric: Self::Metric) -> Option<Measurement> {
        self.measure(context, metric)
    }

    fn unit(metric: Self::Metric) -> &'static str {
        metric.unit()
    }

    fn code(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let moment = context.latest_events().find_map(|event| match event {
            Event::Rolled { face: 1, .. } => Some("one"),
            Event::Rolled { .. } => Some("roll"),
            Event::Held { .. } => Some("hold"),
            Event::Won { .. } => Some("win"),
            Event::NewGame => Some("start"),
            Event::DiceLoaded(_) | Event::OpponentChosen(_) => None,
        });
        context.code_at(ui, &LISTINGS, "game", moment.unwrap_or("start"));
    }

    fn inputs(&self, context: &Context<'_>, chart: PigChart) -> String {
        match chart {
            PigChart::Turn => format!(
                "Pig, from 0–0, with {}",
                self.paired_strategies()[0].in_words()
            ),
            PigChart::Chance | PigChart::Thresholds => {
                format!("Pig, with your best play against {}", rival_of(context.lab))
            }
        }
    }

    fn start_over(&mut self) {
        self.typed_dice.clear();
        self.hint_step = None;
    }
}

impl PigView {
    fn advisor(&mut self, context: &Context<'_>) -> Option<Arc<Advisor>> {
        let opponent = &context.lab.opponent;
        self.advisor.get(context.env.jobs, opponent, |&opponent| {
            Advisor::new(opponent)
        })
    }

    fn paired_strategies(&self) -> [Strategy; 2] {
        self.options.duel.map(|StoredStrategy(strategy)| strategy)
    }
}

/// Names the opponent that the advice assumes.
fn rival_of(pig: &Pig) -> String {
    match pig.opponent {
        Opponent::Person => "a perfect rival".to_owned(),
        Opponent::Computer(strategy) => strategy.in_words(),
    }
}
