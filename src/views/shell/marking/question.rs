//! Asks which column of a sheet takes the grades, or what to do about another total.

use egui::{Context, Ui};

use crate::grading::lms::{FillOptions, Scaling, SheetQuestion};
use crate::views::request::{ClassRequest, Request};
use crate::views::shell::context::ViewContext;
use crate::views::shell::marking_state::OpenQuestion;
use crate::views::shell::page::row_button;
use crate::views::widgets::{for_screen, modal};

pub(super) fn show(ctx: &Context, view: &mut ViewContext<'_>) {
    let Some(open) = &view.state.marking.question else {
        return;
    };
    let mut answer = None;
    let is_closed = modal(ctx, "sheet", 520.0, |ui| answer = contents(ui, open));
    if let Some(open) = view
        .state
        .marking
        .question
        .take_if(|_| is_closed || answer.is_some())
        && let Some(options) = answer
    {
        view.ask(Request::Class(ClassRequest::FillSheet(open.sheet, options)));
    }
}

fn contents(ui: &mut Ui, open: &OpenQuestion) -> Option<FillOptions> {
    let earlier = || open.options.clone();
    let choices: Vec<_> = match &open.question {
        SheetQuestion::Column(headings) => {
            ui.heading("Which column takes the grades?");
            headings
                .iter()
                .map(|it| {
                    (
                        for_screen(it),
                        FillOptions {
                            column: Some(it.clone()),
                            ..earlier()
                        },
                    )
                })
                .collect()
        }
        SheetQuestion::Scaling(sentence) => {
            ui.heading("The totals differ");
            ui.label(format!("{}.", for_screen(sentence)));
            let choices = [
                ("Scale the scores to the column", Scaling::Scaled),
                ("Enter the scores as they are", Scaling::AsIs),
            ];
            choices
                .map(|(label, it)| {
                    (
                        label.to_owned(),
                        FillOptions {
                            scaling: Some(it),
                            ..earlier()
                        },
                    )
                })
                .into()
        }
    };
    let mut chosen = None;
    for (label, options) in choices {
        let row = row_button(ui, &label, "");
        if ui.memory(|memory| memory.focused().is_none()) {
            row.request_focus();
        }
        chosen = chosen.or(row.clicked().then_some(options));
    }
    if ui.button("Cancel").clicked() {
        ui.close();
    }
    chosen
}
