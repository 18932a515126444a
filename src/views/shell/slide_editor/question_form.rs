//! The fields of a slide's question.

use egui::{Button, ComboBox, Ui};
use strum::{IntoStaticStr, VariantArray};

use super::fields::{line, lines, paragraph};
use crate::views::labs::AnyLabView;
use crate::views::request::{Request, Requests};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{Icon, chip, heading, icon_button, number_entry};
use crate::workbench::lecture::{
    Bound, CHOICE_LIMITS, Choice, Expected, GOAL_LIMITS, Goal, Question,
};

#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
enum Kind {
    #[strum(serialize = "Nothing")]
    None,
    #[strum(serialize = "A choice")]
    Choice,
    #[strum(serialize = "A number")]
    Number,
    #[strum(serialize = "A task")]
    Task,
}

impl Kind {
    fn of(question: Option<&Question>) -> Self {
        match question.map(|question| &question.expects) {
            None => Self::None,
            Some(Expected::Choice { .. }) => Self::Choice,
            Some(Expected::Number { .. }) => Self::Number,
            Some(Expected::Task { .. }) => Self::Task,
        }
    }

    fn blank(self, numbers: &[&str]) -> Option<Expected> {
        Some(match self {
            Self::None => return None,
            Self::Choice => blank_choice(),
            Self::Number => Expected::Number {
                value: 0.0,
                within: 0.0,
            },
            Self::Task => Expected::Task {
                goals: vec![blank_goal(numbers)],
                hint: String::new(),
            },
        })
    }
}

pub(super) fn blank_choice() -> Expected {
    Expected::Choice {
        choices: vec![Choice::default(); *CHOICE_LIMITS.start()],
        right: 1,
    }
}

pub(super) fn blank_goal(numbers: &[&str]) -> Goal {
    Goal {
        number: numbers.first().copied().unwrap_or_default().to_owned(),
        is: Bound::AtLeast,
        value: 1.0,
    }
}

pub(super) fn show(
    ui: &mut Ui,
    question: &mut Option<Question>,
    lab_view: &dyn AnyLabView,
    requests: &mut Requests,
) {
    heading(ui, "This slide asks for");
    ui.horizontal_wrapped(|ui| {
        let current = Kind::of(question.as_ref());
        for &kind in Kind::VARIANTS {
            if chip(ui, kind.into(), kind == current).clicked() && kind != current {
                let words = question.take().map(|old| (old.text, old.explanation));
                let (text, explanation) = words.unwrap_or_default();
                *question = kind
                    .blank(&lab_view.number_names())
                    .map(|expects| Question {
                        text,
                        expects,
                        explanation,
                    });
            }
        }
    });
    let Some(question) = question else { return };
    paragraph(ui, "Question", &mut question.text, 2);
    match &mut question.expects {
        Expected::Choice { choices, right } => choice_list(ui, choices, right),
        Expected::Number { value, within } => {
            ui.horizontal(|ui| {
                ui.label("The answer is");
                number(ui, "Answer", value, requests);
                ui.label("give or take");
                number(ui, "Leeway", within, requests);
            });
        }
        Expected::Task { goals, hint } => {
            goal_list(ui, goals, lab_view, requests);
            paragraph(ui, "Hint, for someone who is stuck", hint, 1);
        }
    }
    paragraph(
        ui,
        "Explanation, after the answer",
        &mut question.explanation,
        2,
    );
}

fn number(ui: &mut Ui, name: &str, value: &mut f64, requests: &mut Requests) {
    match number_entry(ui, name, *value) {
        Some(Ok(typed)) => *value = typed,
        Some(Err(error)) => requests.push(Request::Warn(error)),
        None => {}
    }
}

fn choice_list(ui: &mut Ui, choices: &mut Vec<Choice>, right: &mut usize) {
    ui.small("Choices, and under each the feedback for whoever picks it:");
    let may_remove = choices.len() > *CHOICE_LIMITS.start();
    let mut removed = None;
    for (choice, number) in choices.iter_mut().zip(1..) {
        ui.horizontal(|ui| {
            ui.radio_value(right, number, "Right")
                .accessible_name(format!("Choice {number} is right"));
            if icon_button(
                ui,
                Icon::Cross,
                &format!("Remove choice {number}"),
                may_remove,
            )
            .clicked()
            {
                removed = Some(number);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                line(ui, &format!("Choice {number}"), &mut choice.text);
                lines(
                    ui,
                    &format!("Feedback on choice {number}"),
                    &mut choice.feedback,
                );
            });
        });
    }
    // Before removing the right choice, ask the user which choice becomes the right one.
    let id = ui.scope_id().with("removing the right choice");
    let was_asking = ui.data_mut(|data| data.remove_temp::<usize>(id)) == Some(*right);
    if may_remove && (removed == Some(*right) || (was_asking && removed.is_none())) {
        removed = None;
        match ask_which_is_right(ui, choices.len(), *right) {
            Some(Reply::Choice(other)) => removed = Some(std::mem::replace(right, other)),
            Some(Reply::Cancel) => {}
            None => _ = ui.data_mut(|data| data.insert_temp(id, *right)),
        }
    }
    if let Some(number) = removed {
        choices.remove(number - 1);
        *right -= usize::from(*right > number);
    }
    if ui
        .add_enabled(
            choices.len() < *CHOICE_LIMITS.end(),
            Button::new("Add a choice"),
        )
        .clicked()
    {
        choices.push(Choice::default());
    }
}

enum Reply {
    Choice(usize),
    Cancel,
}

fn ask_which_is_right(ui: &mut Ui, count: usize, right: usize) -> Option<Reply> {
    let mut reply = None;
    let question = format!("Choice {right} is the right one. Which is right without it?");
    ui.colored_label(Palette::of_ui(ui).amber, question);
    ui.horizontal_wrapped(|ui| {
        for number in (1..=count).filter(|&number| number != right) {
            if ui.button(format!("Make choice {number} right")).clicked() {
                reply = Some(Reply::Choice(number));
            }
        }
        if ui.button("Keep it").clicked() {
            reply = Some(Reply::Cancel);
        }
    });
    reply
}

fn goal_list(
    ui: &mut Ui,
    goals: &mut Vec<Goal>,
    lab_view: &dyn AnyLabView,
    requests: &mut Requests,
) {
    let numbers = &lab_view.number_names();
    ui.small("It is done once all these hold:");
    let may_remove = goals.len() > *GOAL_LIMITS.start();
    let mut removed = None;
    for (index, goal) in goals.iter_mut().enumerate() {
        let name = format!("Goal {}", index + 1);
        ui.horizontal(|ui| {
            let menu = ComboBox::from_id_salt((index, "number")).selected_text(&goal.number);
            let menu = menu.show_ui(ui, |ui| {
                for &number in numbers {
                    ui.selectable_value(&mut goal.number, number.to_owned(), number);
                }
            });
            menu.response.accessible_name(format!("{name} number"));
            let menu =
                ComboBox::from_id_salt((index, "bound")).selected_text(<&str>::from(goal.is));
            let menu = menu.show_ui(ui, |ui| {
                for &bound in Bound::VARIANTS {
                    ui.selectable_value(&mut goal.is, bound, <&str>::from(bound));
                }
            });
            menu.response.accessible_name(format!("{name} bound"));
            number(ui, &name, &mut goal.value, requests);
            ui.weak(lab_view.unit_of(&goal.number).trim());
            if icon_button(
                ui,
                Icon::Cross,
                &format!("Remove goal {}", index + 1),
                may_remove,
            )
            .clicked()
            {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        goals.remove(index);
    }
    if ui
        .add_enabled(goals.len() < *GOAL_LIMITS.end(), Button::new("Add a goal"))
        .clicked()
    {
        goals.push(blank_goal(numbers));
    }
}
