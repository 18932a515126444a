//! The shuffle.

mod bars;
mod editor;
mod explain;
mod source;

use egui::{Ui, Vec2};

use super::LabView;
use crate::labs::checker::Judgement;
use crate::labs::shuffle::{Action, Algorithm, Program, SIZE_LIMITS};
use crate::sim::{Breakpoints, Named};
use crate::views::shortcuts::Shortcut;
use crate::views::widgets::{Setting, choose, move_button, sheet};
use crate::views::{View, debugger, side_panel};
use crate::workbench::Workbench;
use crate::workbench::checks::Task;

pub(crate) struct ShuffleView;

impl LabView for ShuffleView {
    fn title(&self) -> &'static str {
        "Shuffle"
    }

    fn hint(&self) -> &'static str {
        "Press Space to swap, or → to run one line."
    }

    fn rules(&self) -> &'static [&'static str] {
        &[
            "Each round swaps row i with row j. The classic, Fisher–Yates, draws j from row i on; the other algorithms draw differently.",
            "The rows about to be swapped are outlined, and the rows just swapped are red.",
        ]
    }

    fn canvas_size(&self, shows_marks: bool) -> Vec2 {
        bars::size(shows_marks)
    }

    fn shows_marks(&self, _view: &View<'_>) -> bool {
        true
    }

    fn stage(&self, ui: &mut Ui, view: &mut View<'_>) {
        bars::show(ui, view);
    }

    fn own_move(&self, view: &mut View<'_>) {
        view.act("swap");
    }

    fn moves(&self, ui: &mut Ui, view: &mut View<'_>) {
        move_button(
            ui,
            view,
            "Swap",
            Shortcut::OwnMove,
            view.workbench
                .state::<crate::labs::shuffle::Shuffle>()
                .may_step(),
        );
        move_button(ui, view, "New shuffle", Shortcut::NewGame, Ok(()));
    }

    fn controls(&self, ui: &mut Ui, view: &mut View<'_>) {
        let shuffle = view.shown::<crate::labs::shuffle::Shuffle>();
        let own = view.workbench.scripts.listings().cloned().map(Program::Own);
        let programs = Algorithm::ALL
            .iter()
            .copied()
            .map(Program::BuiltIn)
            .chain(own);
        if let Some(program) = choose(
            ui,
            "Algorithm",
            shuffle.program.name(),
            programs.map(|it| (it.name().to_owned(), it)),
        ) {
            view.act(Action::Load(program));
        }
        if !shuffle.program.is_trace() {
            Setting::whole("Items", shuffle.size, SIZE_LIMITS)
                .record(ui, view, |size| Action::Size(size as usize));
        }
    }

    fn overview(&self, ui: &mut Ui, view: &mut View<'_>) {
        self.debug(ui, view);
        debugger::inspector(ui, view);
        side_panel::rules(ui, view);
    }

    fn debug(&self, ui: &mut Ui, view: &mut View<'_>) {
        match view.workbench.scripts.draft() {
            Some(draft) => editor::show(ui, view, draft),
            None => source::show(ui, view),
        }
    }

    fn narrow_breakpoints(&self, ui: &mut Ui, view: &mut View<'_>, breakpoints: &mut Breakpoints) {
        if breakpoints.events.contains(crate::labs::shuffle::MOVE.name) {
            let name = |value: Option<i64>| {
                value.map_or("any value".to_owned(), |value| format!("only {value}"))
            };
            let mut values: Vec<_> = view
                .workbench
                .state::<crate::labs::shuffle::Shuffle>()
                .items
                .iter()
                .copied()
                .map(Some)
                .chain([None])
                .collect();
            values.sort_unstable();
            values.dedup();
            let picked = choose(
                ui,
                "Watch",
                &name(breakpoints.value),
                values.into_iter().map(|value| (name(value), value)),
            );
            breakpoints.value = picked.unwrap_or(breakpoints.value);
        }
    }

    fn explain(&self, ui: &mut Ui, view: &mut View<'_>) {
        self.debug(ui, view);
        explain::panel(ui, view);
    }

    fn charts(&self, workbench: &Workbench) -> &'static [&'static str] {
        // With few items, the orders themselves are the clearer picture.
        if workbench.state::<crate::labs::shuffle::Shuffle>().size <= 4 {
            &["Orders", "Positions"]
        } else {
            &["Positions", "Orders"]
        }
    }

    fn chart(&self, ui: &mut Ui, view: &mut View<'_>, name: &str) {
        sheet(ui, |ui| {
            if name == "Positions" {
                explain::positions(ui, view);
            } else {
                explain::orders(ui, view);
            }
        });
    }

    fn task(&self, _view: &View<'_>) -> Option<Task> {
        Some(std::sync::Arc::new(
            crate::labs::shuffle::check::OrderChecker::default(),
        ))
    }

    fn describe_task(&self, ui: &mut Ui, _view: &mut View<'_>) {
        ui.label("Shuffle a sorted array a few thousand times, starting from sorted order each time, and print one result a line.");
    }

    fn evidence(&self, ui: &mut Ui, _view: &mut View<'_>, picture: &Judgement) -> bool {
        let Some(tally) = picture.picture::<crate::labs::shuffle::analysis::Tally>() else {
            return false;
        };
        sheet(ui, |ui| {
            explain::maps(
                ui,
                &[("Where the program's items end", &tally.matrix())],
                Some(tally.trials),
            );
        });
        true
    }
}
