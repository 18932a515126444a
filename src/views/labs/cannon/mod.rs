//! The cannonball game.

mod charts;
mod explain;
mod explosion;
mod field;

use egui::Ui;

use super::LabView;
use crate::labs::cannon::{AIMS, Action, MAX_OBSTACLES, Physics};
use crate::labs::checker::Judgement;
use crate::sim::Inspect;
use crate::views::View;
use crate::views::shortcuts::Shortcut;
use crate::views::widgets::{Setting, move_button, sheet};
use crate::workbench::Workbench;
use crate::workbench::checks::Task;

pub(crate) struct CannonView;

fn checked_degrees(view: &View<'_>) -> f64 {
    view.forms.checked_degrees.unwrap_or(45.0)
}

impl LabView for CannonView {
    fn title(&self) -> &'static str {
        "Cannon"
    }

    fn hint(&self) -> &'static str {
        "Press Space to fire. Hit the red target with as few balls as you can."
    }

    fn rules(&self) -> &'static [&'static str] {
        &[
            "The barrel turns by itself, and the red target falls. One ball flies at a time, at 40 m/s, under a gravity of 9.8 m/s².",
            "A ball that hits a green obstacle destroys it, and is spent. Hit the target to win.",
        ]
    }

    fn stage(&self, ui: &mut Ui, view: &mut View<'_>) {
        field::show(ui, view);
    }

    fn own_move(&self, view: &mut View<'_>) {
        view.act(Action::Fire);
    }

    fn moves(&self, ui: &mut Ui, view: &mut View<'_>) {
        move_button(
            ui,
            view,
            "Fire",
            Shortcut::OwnMove,
            view.workbench
                .state::<crate::labs::cannon::Cannon>()
                .may_fire(),
        );
        move_button(ui, view, "New game", Shortcut::NewGame, Ok(()));
    }

    fn controls(&self, ui: &mut Ui, view: &mut View<'_>) {
        let cannon = view.workbench.state::<crate::labs::cannon::Cannon>();
        let sandbox = if cannon.physics == Physics::CLASSIC {
            ""
        } else {
            "Sandbox physics. "
        };
        ui.add(egui::Label::new(format!("{sandbox}{}", cannon.summary())).truncate());
    }

    fn debug(&self, ui: &mut Ui, view: &mut View<'_>) {
        let cannon = view.shown::<crate::labs::cannon::Cannon>();
        Setting::whole("Aim", cannon.aim, 0..=AIMS - 1)
            .record(ui, view, |aim| Action::Aim(aim as usize));
        Setting::whole("Obstacles", cannon.obstacles.len(), 0..=MAX_OBSTACLES).record(
            ui,
            view,
            |count| Action::Obstacles(count as usize),
        );
    }

    fn explain(&self, ui: &mut Ui, view: &mut View<'_>) {
        explain::panel(ui, view);
    }

    fn charts(&self, _bench: &Workbench) -> &'static [&'static str] {
        &["Flights", "Error", "Energy"]
    }

    fn chart(&self, ui: &mut Ui, view: &mut View<'_>, name: &str) {
        sheet(ui, |ui| charts::show(ui, view, name));
    }

    fn task(&self, view: &View<'_>) -> Option<Task> {
        Some(std::sync::Arc::new(
            crate::labs::cannon::check::FlightChecker::new(checked_degrees(view)),
        ))
    }

    fn describe_task(&self, ui: &mut Ui, view: &mut View<'_>) {
        ui.label("Fire one ball in your program at this angle, and print its x and y on each tick, in metres or in window pixels.");
        let angle = Setting {
            name: "Angle",
            unit: "°",
            value: checked_degrees(view),
            slider: 0.0..=89.0,
            limits: 0.0..=89.0,
            decimals: 1,
        };
        view.forms.checked_degrees = angle
            .show(ui, view)
            .map(|change| change.0)
            .or(view.forms.checked_degrees);
    }

    fn evidence(&self, ui: &mut Ui, view: &mut View<'_>, picture: &Judgement) -> bool {
        let Some(overlay) = picture.picture() else {
            return false;
        };
        sheet(ui, |ui| charts::evidence(ui, overlay, view.palette()));
        true
    }
}
