//! The page after the last slide, with the results of the questions.

use egui::{Label, RichText, ScrollArea, Sense, Ui};

use super::feedback::{tinted, verdict};
use crate::sim::number::counted;
use crate::views::shell::context::ViewContext;
use crate::views::shell::ui_state::Screen;
use crate::views::widgets::theme::{GAP, Palette};
use crate::views::widgets::{focus_ring, fonts};
use crate::workbench::SlideCommand;
use crate::workbench::lecture::Answer;

const MAX_LISTED: usize = 50;

struct QuestionResult<'a> {
    /// The index of the question's slide.
    index: usize,
    question: &'a str,
    /// `None` if the question was not answered.
    is_right: Option<bool>,
}

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let mut results = Vec::new();
    for (index, slide) in view.workbench.lecture.slides().iter().enumerate() {
        if let Some(question) = &slide.question {
            let answer = slide.answer.filter(|&answer| answer != Answer::Done(false));
            let is_right = answer.map(|answer| question.accepts(answer));
            results.push(QuestionResult {
                index,
                question: &question.text,
                is_right,
            });
        }
    }
    let answered = results.iter().filter_map(|result| result.is_right);
    let (right, answered) = (
        answered.clone().filter(|&is_right| is_right).count(),
        answered.count(),
    );

    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(720.0));
        ui.add_space(ui.available_height() * if answered == 0 { 0.35 } else { 0.05 });
        ui.add(Label::new(
            RichText::new("That was the last slide").font(fonts::bold(34.0)),
        ));
        if answered > 0 {
            ui.label(format!(
                "Right: {right} of {}.",
                counted(results.len(), "question")
            ));
            ui.add_space(GAP);
            let list = ScrollArea::vertical().max_height(ui.available_height() - 11.0 * GAP);
            list.show(ui, |ui| {
                ui.vertical(|ui| {
                    for result in results.iter().take(MAX_LISTED) {
                        row(ui, view, result);
                    }
                });
            });
        }
        ui.add_space(GAP);
        if !view.state.is_presenting && !view.is_export() {
            buttons(ui, view);
        }
    });
}

/// Clicking the row goes back to its slide.
fn row(ui: &mut Ui, view: &mut ViewContext<'_>, result: &QuestionResult<'_>) {
    let text = format!("Slide {}: {}", result.index + 1, result.question);
    let shown = ui.scope(|ui| match result.is_right {
        Some(is_right) => verdict(ui, is_right, &text),
        None => tinted(ui, Palette::of_ui(ui).line, &format!("Left open. {text}")),
    });
    let row = ui.interact(
        shown.response.rect,
        ui.scope_id().with(result.index),
        Sense::click(),
    );
    focus_ring(ui, &row);
    if row
        .accessible_name(format!("Back to slide {}", result.index + 1))
        .clicked()
    {
        view.send_to_slides(SlideCommand::Show(result.index));
    }
}

fn buttons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if ui.button("Start again, with no answers").clicked() {
        view.send_to_slides(SlideCommand::ClearAnswers);
        view.send_to_slides(SlideCommand::Show(0));
    }
    if ui.button("More labs and lessons").clicked() {
        view.go_to(Screen::Home);
    }
}
