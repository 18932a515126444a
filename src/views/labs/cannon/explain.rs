//! The Explain panel for Cannon: integration errors, the best shot, and a physics sandbox.

use egui::{Button, Label, Ui};

use super::{CannonView, Context, MAX_STEP_MS, MIN_STEP_MS};
use crate::labs::cannon::analysis::par::{self, Puzzle};
use crate::labs::cannon::{
    AIMS, Action, DRAG_LIMITS, EXPLOSION_TICKS, GRAVITY_LIMITS, Physics, SPEED_LIMITS,
};
use crate::sim::Steps;
use crate::sim::number::counted;
use crate::views::widgets::{Setting, heading, pending_label};
use crate::workbench::Command;

impl CannonView {
    pub(super) fn explain(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        self.integrators(ui, context);
        self.best_shot(ui, context);
        sandbox(ui, context);
    }

    fn integrators(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        heading(ui, "Where does Euler go wrong?");
        let limits = MIN_STEP_MS..=MAX_STEP_MS;
        let step = Setting::integer("Step size", self.study_step_ms(), limits).unit("ms");
        if let Some(step) = context.view_setting(ui, step) {
            self.options.study_step = step as u16;
        }
        let aim = Setting::integer("Angle", self.study_aim(context.shown), 0..=AIMS - 1).unit("°");
        if let Some(aim) = context.view_setting(ui, aim) {
            self.options.study_aim = Some(aim as u8);
            self.aim_chosen_at = Some(context.lab.balls_fired);
        }
        // The next shot takes over from an angle that was chosen by hand.
        if self
            .aim_chosen_at
            .take_if(|it| *it != context.lab.balls_fired)
            .is_some()
        {
            self.options.study_aim = None;
        }
        let Some(study) = self.study(context) else {
            return pending_label(ui);
        };
        ui.label(study.explanation());
    }

    fn best_shot(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        heading(ui, "What is the best shot?");
        let solution = self
            .par
            .get(context.env.jobs, &Puzzle::new(context.lab), Puzzle::solve);
        let (text, plan) = match solution.as_deref() {
            None => ("Searching…".to_owned(), &[][..]),
            Some(None) => ("No shots can win from here.".to_owned(), &[][..]),
            Some(Some(plan)) if plan.is_empty() => {
                ("No more balls are needed.".to_owned(), &[][..])
            }
            Some(Some(plan)) => (
                format!("Par from here is {}.", counted(plan.len(), "ball")),
                plan.as_slice(),
            ),
        };
        ui.horizontal(|ui| {
            let button = ui
                .add_enabled(!plan.is_empty(), Button::new("Show me"))
                .on_hover_text("Play it on a new branch");
            if button.clicked() {
                let mut steps = par::steps(context.lab, plan);
                steps.push(Steps::Wait {
                    ticks: EXPLOSION_TICKS,
                });
                context.send(Command::Demonstrate(steps));
            }
            ui.add(Label::new(text).wrap());
        });
    }
}

fn sandbox(ui: &mut Ui, context: &mut Context<'_>) {
    heading(ui, "Sandbox, for the next ball");
    let physics = context.shown.physics;
    let gravity = Setting::float("Gravity", physics.gravity, GRAVITY_LIMITS).unit("m/s²");
    context.lab_setting(ui, gravity, Action::Gravity);
    let speed = Setting::float("Speed", physics.speed, SPEED_LIMITS).unit("m/s");
    context.lab_setting(ui, speed, Action::Speed);
    let drag = Setting::float("Drag", physics.drag, DRAG_LIMITS).unit("1/m");
    context.lab_setting(ui, drag.slider(0.0..=0.1).decimals(3), Action::Drag);
    let reset = ui.add_enabled(physics != Physics::CLASSIC, Button::new("Reset to classic"));
    if reset.clicked() {
        context.act(Action::Classic);
    }
}
