//! The menu that adds a slide after the current one, in one of the layouts.

use std::collections::BTreeSet;

use egui::{Button, Ui};

use super::question_form::blank_choice;
use crate::views::shell::context::ViewContext;
use crate::views::widgets::menu_entry;
use crate::workbench::SlideCommand;
use crate::workbench::lecture::{Question, Slide};

pub(super) fn menu(ui: &mut Ui, view: &mut ViewContext<'_>) {
    ui.menu_button("New slide", |ui| {
        let lecture = &view.workbench.lecture;
        let of_lab = view.state.current_view_as_slide(view.workbench);
        // A slide of words stays at its neighbour's moment, so that no steps are played for it.
        let beside = lecture.current().map_or(&of_lab, |it| it);
        let words = |title: &str, note: &str| Slide {
            title: title.to_owned(),
            note: note.to_owned(),
            show: BTreeSet::new(),
            ..Slide::new(beside.lab, beside.branch, beside.step)
        };
        let question = Question {
            text: String::new(),
            expects: blank_choice(),
            explanation: String::new(),
        };
        let layouts = [
            ("A title", words("Title", "")),
            ("Bullet points", words("Heading", "- One point\n- Another")),
            (
                "A question",
                Slide {
                    question: Some(question),
                    ..words("", "")
                },
            ),
            ("The lab as it is now", of_lab.clone()),
        ];
        for (label, slide) in layouts {
            if menu_entry(ui, Button::new(label)) {
                view.send_to_slides(SlideCommand::Insert(lecture.index() + 1, Box::new(slide)));
            }
        }
    });
}
