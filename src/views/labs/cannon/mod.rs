//! The cannonball game.

mod charts;
mod check;
mod explain;
mod explosion;
mod numbers;
mod overlays;
mod picture;
mod scale;
mod scenery;

use std::sync::Arc;

use egui::{Key, Ui};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::context::LabContext;
use super::measurement::Measurement;
use super::view::{CheckView, Code, GalleryScene, LabKey, LabView, Move, ViewInfo};
use crate::labs::cannon::analysis::par::{PlannedShot, Puzzle};
use crate::labs::cannon::analysis::study::{Study, StudyInput};
use crate::labs::cannon::{AIMS, Action, Cannon, Ending, Integrator, LISTINGS, MAX_OBSTACLES};
use crate::platform::Memo;
use crate::sim::TICK_SECONDS;
use crate::views::options::Panel;
use crate::views::widgets::theme::Theme;
use crate::views::widgets::{Canvas, Setting, choose_named, pending_label};

type Context<'a> = LabContext<'a, Cannon>;

const MIN_STEP_MS: usize = 5;
const MAX_STEP_MS: usize = 500;
/// The angle at which the integrators are compared until the first ball is fired.
const DEFAULT_STUDY_AIM: usize = 60;

#[derive(Default)]
pub(crate) struct CannonView {
    options: Options,
    /// How many balls had been fired when the user last chose the angle to study.
    aim_chosen_at: Option<usize>,
    study: Memo<StudyInput, Study>,
    par: Memo<Puzzle, Option<Vec<PlannedShot>>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    /// The time step at which the integrators are compared, in milliseconds.
    study_step: u16,
    /// The angle at which they are compared. `None` means the angle of the latest shot.
    study_aim: Option<u8>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            study_step: 200,
            study_aim: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
pub(crate) enum CannonChart {
    Flights,
    Error,
    Energy,
}

impl LabView for CannonView {
    type Lab = Cannon;
    type Chart = CannonChart;
    type Metric = numbers::Metric;
    type Options = Options;

    const ABOUT: ViewInfo = ViewInfo {
        title: "Cannon",
        description: "The cannonball game",
        topic: "Simulating a flight",
        hint: "Press Space to fire. Hit the red target with as few balls as you can.",
        rules: &[
            "The barrel turns by itself, and the red target falls. One ball flies at a time, at \
             40 m/s, under a gravity of 9.8 m/s².",
            "A ball that hits a green obstacle destroys it, and is spent. Hit the target to win.",
        ],
        new_game: ["New game", "Play again"],
        code: Code::Short,
        has_calls: false,
        has_overlays: true,
        default_number_count: 5,
        size: ViewInfo::DEFAULT_SIZE,
        size_with_overlays: None,
    };

    const KEYS: &'static [LabKey<Self>] = &[LabKey {
        key: Key::Space,
        label: "fire",
        press: |_, context| context.act(Action::Fire),
    }];

    fn set_options(&mut self, options: Options) {
        (self.options, self.aim_chosen_at) = (options, None);
    }

    fn options(&self) -> Options {
        self.options
    }

    fn gallery() -> Vec<GalleryScene> {
        vec![
            GalleryScene::new(
                "cannon.png",
                "wait 2; fire; wait 77; fire; wait 60",
                Panel::Play,
            ),
            GalleryScene {
                theme: Theme::Dark,
                ..GalleryScene::new(
                    "explain-cannon.png",
                    "aim 65; fire; wait 60",
                    Panel::Explain,
                )
            },
            GalleryScene::new(
                "cannon.gif",
                "wait 2; fire; wait 77; fire; wait 200",
                Panel::Play,
            ),
        ]
    }

    fn picture(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        picture::show(ui, context);
    }

    fn cover(canvas: &Canvas) {
        picture::cover(canvas);
    }

    fn moves(cannon: &Cannon) -> Option<Vec<Move>> {
        (!cannon.is_won()).then(|| vec![Move::new("Fire", Key::Space, cannon.may_fire())])
    }

    fn controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        choose_integrator(ui, context);
    }

    fn debug_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        listing(ui, context);
        let cannon = context.shown;
        let aim = Setting::integer("Aim", cannon.aim, 0..=AIMS - 1);
        context.lab_setting(ui, aim, |aim| Action::Aim(aim as usize));
        let obstacles = Setting::integer("Obstacles", cannon.obstacles.len(), 0..=MAX_OBSTACLES);
        context.lab_setting(ui, obstacles, |count| Action::Obstacles(count as usize));
    }

    fn explain_panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        self.explain(ui, context);
    }

    fn chart(&mut self, ui: &mut Ui, context: &mut Context<'_>, chart: CannonChart) {
        let Some(study) = self.study(context) else {
            return pending_label(ui);
        };
        match chart {
            CannonChart::Flights => charts::flights(ui, &study, context.env.extra_lines),
            CannonChart::Error => charts::error(ui, &study),
            CannonChart::Energy => charts::energy(ui, &study, context.env.extra_lines),
        }
    }

    fn number(&mut self, context: &Context<'_>, metric: Self::Metric) -> Option<Measurement> {
        numbers::measure(context, metric)
    }

    fn unit(metric: Self::Metric) -> &'static str {
        metric.unit()
    }

    fn code(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        code(ui, context);
    }

    fn task_controls(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        choose_integrator(ui, context);
    }

    fn inputs(&self, context: &Context<'_>, chart: CannonChart) -> String {
        let StudyInput { physics, aim, step } = self.input(context);
        let mut inputs = format!(
            "Fired at {aim}° and {} m/s, with g = {} m/s²",
            physics.speed, physics.gravity
        );
        if physics.drag > 0.0 {
            inputs = format!("{inputs} and a drag of {} per metre", physics.drag);
        }
        if chart != CannonChart::Error {
            inputs = format!("{inputs}, in steps of {step} s");
        }
        inputs
    }

    fn check_view() -> Option<Box<dyn CheckView<Cannon>>> {
        Some(Box::new(check::FlightCheckView::default()))
    }
}

impl CannonView {
    fn study_step_ms(&self) -> usize {
        usize::from(self.options.study_step).clamp(MIN_STEP_MS, MAX_STEP_MS)
    }

    fn study_aim(&self, cannon: &Cannon) -> usize {
        match (self.options.study_aim, cannon.shot) {
            (Some(aim), _) => usize::from(aim).min(AIMS - 1),
            (None, Some(shot)) => shot.aim,
            (None, None) => DEFAULT_STUDY_AIM,
        }
    }

    fn input(&self, context: &Context<'_>) -> StudyInput {
        StudyInput {
            physics: context.shown.physics,
            aim: self.study_aim(context.shown),
            step: self.study_step_ms() as f64 / 1000.0,
        }
    }

    /// While a slider is being dragged, this may return the result for an earlier value.
    fn study(&mut self, context: &Context<'_>) -> Option<Arc<Study>> {
        let input = self.input(context);
        self.study
            .get(context.env.jobs, &input, |&input| Study::new(input));
        self.study.latest()
    }
}

fn choose_integrator(ui: &mut Ui, context: &mut Context<'_>) {
    if let Some(integrator) = choose_named(ui, "Integrator", context.lab.physics.integrator) {
        context.act(Action::Integrator(integrator));
    }
}

/// Shows the integration code for the ball in flight, or for the next ball if none is flying.
fn listing(ui: &mut Ui, context: &mut Context<'_>) {
    let flying = context.lab.shot.filter(|shot| shot.ending.is_none());
    let physics = flying.map_or(context.lab.physics, |shot| shot.physics);
    let moment = match context.lab.shot.map(|shot| (shot.ending, shot.ticks_flown)) {
        None | Some((None, 0) | (Some(Ending::Ground | Ending::RightEdge), _)) => "test",
        Some(_) => "tick",
    };
    context.code_at(ui, &LISTINGS, &physics.listing_name(), moment);
    let mut constants = format!(
        "Each round is a tick, with dt = {TICK_SECONDS} and g = {}",
        physics.gravity
    );
    if physics.drag > 0.0 {
        constants = format!("{constants}, and drag = {}", physics.drag);
    }
    if physics.integrator == Integrator::Rk4 {
        constants += ". p is (x, y), and v is (vx, vy)";
    }
    ui.small(format!("{constants}."));
}

fn code(ui: &mut Ui, context: &mut Context<'_>) {
    listing(ui, context);
    context.live_values(ui, &["x", "y", "vx", "vy"]);
}
