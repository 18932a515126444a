//! The Explain panel for Pig, which uses the solved game to give hints and review decisions.

use egui::{Button, Ui};

use super::{Context, MIN_COST, PigView, STRATEGIES, StoredStrategy, rival_of};
use crate::labs::pig::analysis::{Advisor, Decision, duel};
use crate::labs::pig::{Seat, Strategy};
use crate::sim::number::{counted, percent};
use crate::views::widgets::{capitalised, choose, heading, pending_label};

impl PigView {
    pub(super) fn explain(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let Some(advisor) = self.advisor(context) else {
            return pending_label(ui);
        };
        let pig = context.lab;
        if let Some(winner) = pig.position.winner() {
            let outcome = if winner == Seat::You { "won" } else { "lost" };
            let [yours, theirs] = pig.position.scores;
            heading(ui, &format!("You {outcome}, {yours} to {theirs}"));
        } else {
            let chance = percent(advisor.solution.chance(pig.position));
            heading(ui, &format!("Your chance of winning is {chance}"));
            let rival = rival_of(pig);
            ui.weak(format!(
                "That is with your best play from here, against {rival}."
            ));
            self.hint(ui, context, &advisor);
        }
        costs(ui, &advisor.review(&context.history.this_game()).decisions);
        self.pairing(ui, context);
    }

    fn hint(&mut self, ui: &mut Ui, context: &Context<'_>, advisor: &Advisor) {
        let has_choice = context.lab.may_hold().is_ok();
        let step = context.history.step();
        if has_choice && self.hint_step == Some(step) {
            let chances = advisor.solution.choices(context.lab.position);
            let best = if chances.hold >= chances.roll {
                "Hold"
            } else {
                "Roll"
            };
            ui.label(format!(
                "{best}: rolling wins {} of the time, and holding {}.",
                percent(chances.roll),
                percent(chances.hold)
            ));
            return;
        }
        let button = ui
            .add_enabled(has_choice, Button::new("Give me a hint"))
            .on_disabled_hover_text("There is no choice to make just now");
        if button.clicked() {
            self.hint_step = Some(step);
        }
    }

    fn pairing(&mut self, ui: &mut Ui, context: &Context<'_>) {
        heading(ui, "The odds of any pairing");
        for (StoredStrategy(strategy), name) in
            self.options.duel.iter_mut().zip(["Goes first", "Second"])
        {
            if let Some(picked) = choose(ui, name, strategy, STRATEGIES, |it| {
                capitalised(&it.in_words())
            }) {
                *strategy = picked;
            }
        }
        let [first, second] = self.paired_strategies();
        let compute = |&[first, second]: &[Strategy; 2]| duel(first, second);
        let Some(chance) = self.odds.get(context.env.jobs, &[first, second], compute) else {
            return pending_label(ui);
        };
        let percent = 100.0 * *chance;
        ui.label(format!(
            "Going first, {} beats {} in {percent:.3}% of games.",
            first.in_words(),
            second.in_words()
        ));
    }
}

fn costs(ui: &mut Ui, decisions: &[Decision]) {
    heading(ui, "What your decisions cost");
    if decisions.is_empty() {
        ui.label("You have not made any decisions yet.");
        return;
    }
    let mistakes: Vec<_> = decisions
        .iter()
        .filter(|decision| decision.cost > MIN_COST)
        .collect();
    let free = decisions.len() - mistakes.len();
    ui.label(if mistakes.is_empty() {
        "Nothing: you have always made the best choice.".to_owned()
    } else {
        format!(
            "{free} of {} cost nothing. These lowered your chance of winning:",
            counted(decisions.len(), "decision")
        )
    });
    for mistake in mistakes {
        let [yours, theirs] = mistake.from.scores;
        let total = mistake.from.turn_total;
        let choice = if mistake.held {
            "Holding"
        } else {
            "Rolling on"
        };
        ui.weak(format!(
            "{choice} {total}, at {yours} to {theirs}: {:.2}%",
            100.0 * mistake.cost
        ));
    }
}
