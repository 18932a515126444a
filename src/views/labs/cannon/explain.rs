//! What was the best shot, where does Euler go wrong, and what if the physics were different?

use egui::{Button, Ui};

use crate::labs::cannon::analysis::par::{self, Puzzle};
use crate::labs::cannon::analysis::study::Question;
use crate::labs::cannon::{
    AIMS, Action, DRAG_LIMITS, GRAVITY_LIMITS, Integrator, Physics, SPEED_LIMITS,
};
use crate::sim::Named;
use crate::sim::number::counted;
use crate::views::View;
use crate::views::stage::GAME;
use crate::views::widgets::{Setting, choose, heading, working};
use crate::workbench::Command;

const STEP_MILLISECONDS: std::ops::RangeInclusive<usize> = 5..=500;

pub(crate) fn question(view: &View<'_>) -> Question {
    let (cannon, choices) = (
        view.shown::<crate::labs::cannon::Cannon>(),
        &view.forms.choices,
    );
    let aim = choices
        .study_aim
        .map(usize::from)
        .or(cannon.shot.map(|shot| shot.aim))
        .unwrap_or(60);
    let step =
        usize::from(choices.study_step).clamp(*STEP_MILLISECONDS.start(), *STEP_MILLISECONDS.end());
    Question {
        physics: cannon.physics,
        aim: aim.min(AIMS - 1),
        step: step as f64 / 1000.0,
    }
}

pub(crate) fn panel(ui: &mut Ui, view: &mut View<'_>) {
    heading(ui, "Where does Euler go wrong?");
    let question = question(view);
    let step = Setting {
        unit: "ms",
        ..Setting::whole(
            "Step size",
            (question.step * 1000.0).round() as usize,
            STEP_MILLISECONDS,
        )
    };
    if let Some((step, _)) = step.show(ui, view) {
        view.forms.choices.study_step = step as u16;
    }
    if let Some((aim, _)) = (Setting {
        unit: "°",
        ..Setting::whole("Angle", question.aim, 0..=AIMS - 1)
    })
    .show(ui, view)
    {
        view.forms.choices.study_aim = Some(aim as u8);
    }
    match view.analyses.study(question) {
        Some(study) => _ = ui.label(study.explanation()),
        None => working(ui),
    }
    par(ui, view);
    sandbox(ui, view, question.physics);
}

fn par(ui: &mut Ui, view: &mut View<'_>) {
    heading(ui, "What is the best shot?");
    let cannon = view.workbench.state::<crate::labs::cannon::Cannon>();
    let answer = view.analyses.par(Puzzle::new(cannon));
    let plan = answer
        .as_deref()
        .and_then(Option::as_deref)
        .filter(|plan| !plan.is_empty());
    ui.horizontal(|ui| {
        let button = ui
            .add_enabled(plan.is_some(), Button::new("Show me"))
            .on_hover_text("Play it on a new branch");
        if let Some(plan) = plan.filter(|_| button.clicked()) {
            let mut actions = par::steps(cannon, plan);
            actions.push(crate::sim::Steps::Wait {
                ticks: crate::labs::cannon::EXPLOSION_TICKS,
            });
            view.send(Command::Demonstrate(actions));
            GAME.clone_into(&mut view.forms.choices.chart);
        }
        let text = match answer.as_deref() {
            None => "Searching…".to_owned(),
            Some(None) => "No shots can win from here.".to_owned(),
            Some(Some(plan)) if plan.is_empty() => "No more balls are needed.".to_owned(),
            Some(Some(plan)) => format!("Par from here is {}.", counted(plan.len(), "ball")),
        };
        ui.add(egui::Label::new(text).wrap());
    });
}

fn sandbox(ui: &mut Ui, view: &mut View<'_>, physics: Physics) {
    heading(ui, "Sandbox, for the next ball");
    let setting = |name, unit, value, limits: std::ops::RangeInclusive<f64>, decimals| Setting {
        name,
        unit,
        value,
        slider: limits.clone(),
        limits,
        decimals,
    };
    setting("Gravity", "m/s²", physics.gravity, GRAVITY_LIMITS, 1).record(
        ui,
        view,
        Action::Gravity,
    );
    setting("Speed", "m/s", physics.speed, SPEED_LIMITS, 1).record(ui, view, Action::Speed);
    Setting {
        slider: 0.0..=0.1,
        ..setting("Drag", "1/m", physics.drag, DRAG_LIMITS, 3)
    }
    .record(ui, view, Action::Drag);
    if let Some(integrator) = choose(
        ui,
        "Integrator",
        physics.integrator.name(),
        Integrator::ALL.iter().map(|&it| (it.name().to_owned(), it)),
    ) {
        view.act(Action::Integrator(integrator));
    }
    if ui
        .add_enabled(physics != Physics::CLASSIC, Button::new("Reset to classic"))
        .clicked()
    {
        view.act(Action::Classic);
    }
}
