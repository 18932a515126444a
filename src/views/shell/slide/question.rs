//! A slide's question, and once it has been answered, the feedback.

use egui::{AtomExt, Button, Event, Label, RichText, Ui, vec2};

use super::feedback::{paragraph, verdict};
use super::task;
use crate::sim::number::{self, exact};
use crate::views::request::Request;
use crate::views::shell::context::ViewContext;
use crate::views::widgets::theme::GAP;
use crate::views::widgets::{fonts, line_field, primary_button, was_submitted};
use crate::workbench::SlideCommand;
use crate::workbench::lecture::{Answer, Choice, Expected, Question};

pub(super) fn show(
    ui: &mut Ui,
    view: &mut ViewContext<'_>,
    question: &Question,
    answer: Option<Answer>,
) {
    ui.add(Label::new(RichText::new(&question.text).font(fonts::bold(20.0))).wrap());
    ui.add_space(GAP / 4.0);
    let is_right = answer.is_some_and(|answer| question.accepts(answer));
    match (&question.expects, answer) {
        (Expected::Task { goals, hint }, _) => {
            if !is_right {
                return task::show(ui, view, goals, answer.is_some().then_some(hint));
            }
            verdict(ui, true, "Done.");
        }
        (Expected::Choice { choices, right }, Some(Answer::Choice(chosen))) => {
            let choice = |number: usize| &choices[number - 1];
            verdict(ui, is_right, &choice(chosen).text);
            paragraph(ui, &choice(chosen).feedback);
            if !is_right {
                verdict(ui, true, &choice(*right).text);
            }
        }
        (&Expected::Number { value, .. }, Some(Answer::Number(given))) => {
            if given != value {
                let remark = if is_right {
                    "close enough"
                } else if given < value {
                    "too low"
                } else {
                    "too high"
                };
                verdict(ui, is_right, &format!("{} is {remark}.", exact(given)));
            }
            if given == value || !is_right {
                verdict(ui, true, &format!("It is {}.", exact(value)));
            }
        }
        (Expected::Choice { choices, .. }, _) => return choice_buttons(ui, view, choices),
        (Expected::Number { .. }, _) => return ask_for_number(ui, view),
    }
    paragraph(ui, &question.explanation);
    if question.is_task() {
        task::controls(ui, view);
    }
}

fn choice_buttons(ui: &mut Ui, view: &mut ViewContext<'_>, choices: &[Choice]) {
    for (index, choice) in choices.iter().enumerate() {
        let number = RichText::new((index + 1).to_string()).weak();
        let button = Button::new((
            number,
            choice.text.as_str().atom_shrink(true),
            egui::Atom::grow(),
        ));
        let button = button
            .gap(GAP)
            .wrap()
            .min_size(vec2(ui.available_width(), 40.0));
        if ui.add(button).accessible_name(&choice.text).clicked() {
            view.choose_answer(index);
        }
    }
}

fn ask_for_number(ui: &mut Ui, view: &mut ViewContext<'_>) {
    // Focus the field only when a number is typed, because a clicker sends B or a full stop.
    let id = ui.scope_id().with("answer");
    let begins_number = |event: &Event| matches!(event, Event::Text(text) if text.starts_with(|sign: char| sign.is_ascii_digit() || sign == '-'));
    if !view.has_dialog() && ui.input(|input| input.events.iter().any(begins_number)) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let typed = &mut view.state.lecture.typed_answer;
    let field = line_field(typed)
        .id(id)
        .hint_text("Type a number")
        .margin(6.0);
    let field = ui
        .add(field.desired_width(f32::INFINITY))
        .accessible_name("Your answer");
    let (answer, is_typed) = (number::parse(typed), !typed.trim().is_empty());
    if view.is_export() {
        return;
    }
    if primary_button(ui, "Answer", is_typed).clicked() || (was_submitted(&field) && is_typed) {
        match answer {
            Ok(given) => view.send_to_slides(SlideCommand::Answer(Answer::Number(given))),
            Err(error) => {
                view.ask(Request::Warn(error));
                field.request_focus();
            }
        }
    }
}
