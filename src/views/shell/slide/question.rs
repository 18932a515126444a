//! A slide's question, and once it has been answered, the feedback.

use egui::{AtomExt, Button, Event, Label, RichText, Sense, Ui, vec2};

use super::feedback::{paragraph, tinted, verdict};
use super::task;
use crate::sim::number::{self, exact};
use crate::views::request::Request;
use crate::views::shell::context::ViewContext;
use crate::views::widgets::theme::{GAP, Palette, text_scale};
use crate::views::widgets::{fonts, line_field, primary_button, was_submitted};
use crate::workbench::SlideCommand;
use crate::workbench::lecture::{Answer, Choice, Expected, Question, Slide};

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>, question: &Question, slide: &Slide) {
    // Hide the question until playback reaches the step that it asks about.
    if view.workbench.playback.is_travelling() {
        ui.weak("Watch closely…");
        return;
    }
    let (answer, font) = (slide.answer, fonts::bold((16.5 * text_scale(ui)).round()));
    ui.add(Label::new(RichText::new(&question.text).font(font)).wrap());
    ui.add_space(GAP / 4.0);
    let is_right = answer.is_some_and(|answer| question.accepts(answer));
    match (&question.expects, answer) {
        (expected, _) if view.workbench.lecture.is_revealed() => revealed(ui, expected),
        (Expected::Task { goals, hint }, _) => {
            if !is_right {
                return task::show(ui, view, slide, goals, answer.is_some().then_some(hint));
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
        task::controls(ui, view, slide);
    }
}

/// The answer, for a class that has been asked and has not used the computer to reply.
fn revealed(ui: &mut Ui, expected: &Expected) {
    match expected {
        Expected::Choice { choices, right } => {
            let palette = Palette::of_ui(ui);
            for (choice, number) in choices.iter().zip(1..) {
                // These keep the places of the buttons, so that nothing jumps.
                let row = if number == *right {
                    choice_button(ui, RichText::new("✓"), RichText::new(&choice.text))
                        .fill(palette.tint(palette.green))
                        .stroke((1.0, palette.green))
                } else {
                    let weak = |text: String| RichText::new(text).weak();
                    choice_button(ui, weak(number.to_string()), weak(choice.text.clone()))
                        .fill(palette.paper)
                };
                ui.add(row.sense(Sense::hover()));
            }
            ui.add_space(GAP / 2.0);
        }
        Expected::Number { value, .. } => verdict(ui, true, &format!("It is {}.", exact(*value))),
        Expected::Task { hint, .. } if hint.is_empty() => {}
        Expected::Task { hint, .. } => tinted(ui, Palette::of_ui(ui).blue, hint),
    }
}

fn choice_button(ui: &Ui, mark: RichText, text: RichText) -> Button<'static> {
    let scale = text_scale(ui);
    let mark = mark.atom_size(vec2(14.0, 18.0) * scale);
    Button::new((mark, text.atom_shrink(true), egui::Atom::grow()))
        .gap(GAP)
        .wrap()
        .min_size(vec2(ui.available_width(), 30.0 * scale))
}

fn choice_buttons(ui: &mut Ui, view: &mut ViewContext<'_>, choices: &[Choice]) {
    for (index, choice) in choices.iter().enumerate() {
        let number = RichText::new((index + 1).to_string()).weak();
        let button = choice_button(ui, number, RichText::new(&choice.text));
        if ui.add(button).accessible_name(&choice.text).clicked() {
            view.choose_answer(index);
        }
    }
}

fn ask_for_number(ui: &mut Ui, view: &mut ViewContext<'_>) {
    // Focus the field only when a number is typed, because a presenter's clicker sends B or a full stop.
    let id = ui.scope_id().with("answer");
    let signs = if view.state.is_presenting {
        "-,"
    } else {
        "-,."
    };
    let is_of_number = |sign: char| sign.is_ascii_digit() || signs.contains(sign);
    let begins_number =
        |event: &Event| matches!(event, Event::Text(text) if text.starts_with(is_of_number));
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
