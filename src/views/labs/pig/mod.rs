//! The dice game Pig.

mod explain;
mod table;

use egui::{Key, TextEdit, Ui};

use super::LabView;
use crate::labs::pig::{Action, Opponent, Strategy};
use crate::sim::Inspect;
use crate::views::View;
use crate::views::shortcuts::Shortcut;
use crate::views::widgets::{choose, move_button, sheet};
use crate::workbench::Workbench;

pub(crate) struct PigView;

fn strategies() -> impl Iterator<Item = Strategy> {
    [Strategy::Optimal]
        .into_iter()
        .chain([10, 15, 20, 21, 25, 30, 50].map(Strategy::HoldAt))
}

impl LabView for PigView {
    fn title(&self) -> &'static str {
        "Pig"
    }

    fn hint(&self) -> &'static str {
        "Press R to roll and H to hold. The first to bank 100 wins."
    }

    fn rules(&self) -> &'static [&'static str] {
        &[
            "Roll as often as you dare: each roll adds to your turn. Hold to bank the turn's points.",
            "A 1 loses them, and ends your turn. The first to bank 100 wins.",
            "The classic computer holds at 20, or sooner if that wins.",
        ]
    }

    fn stage(&self, ui: &mut Ui, view: &mut View<'_>) {
        table::show(ui, view);
    }

    fn own_move(&self, view: &mut View<'_>) {
        view.act(Action::Roll);
    }

    fn moves(&self, ui: &mut Ui, view: &mut View<'_>) {
        let pig = view.workbench.state::<crate::labs::pig::Pig>();
        move_button(ui, view, "Roll", Shortcut::Roll, pig.may_roll());
        move_button(ui, view, "Hold", Shortcut::Hold, pig.may_hold());
        move_button(ui, view, "New game", Shortcut::NewGame, Ok(()));
    }

    fn controls(&self, ui: &mut Ui, view: &mut View<'_>) {
        let pig = view.workbench.state::<crate::labs::pig::Pig>();
        let opponents = strategies()
            .map(Opponent::Computer)
            .chain([Opponent::Person]);
        if let Some(opponent) = choose(
            ui,
            "Opponent",
            &pig.opponent.to_string(),
            opponents.map(|it| (it.to_string(), it)),
        ) {
            view.act(Action::Opponent(opponent));
        }
        ui.label(pig.summary());
    }

    fn debug(&self, ui: &mut Ui, view: &mut View<'_>) {
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut view.forms.loaded_dice)
                .hint_text("Next rolls, as in 6 6 1")
                .margin(4.0);
            let is_entered = ui
                .add(field.desired_width(ui.available_width() - 98.0))
                .lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter));
            if ui
                .button("Load dice")
                .on_hover_text("Set the next rolls, whoever makes them")
                .clicked()
                || is_entered
            {
                view.act(format!("dice {}", view.forms.loaded_dice));
            }
        });
    }

    fn explain(&self, ui: &mut Ui, view: &mut View<'_>) {
        explain::panel(ui, view);
    }

    fn charts(&self, _bench: &Workbench) -> &'static [&'static str] {
        &["Chance", "Thresholds", "Turn"]
    }

    fn chart(&self, ui: &mut Ui, view: &mut View<'_>, name: &str) {
        sheet(ui, |ui| match name {
            "Chance" => explain::chance(ui, view),
            "Thresholds" => explain::thresholds(ui, view),
            _ => explain::turn(ui, view),
        });
    }
}
