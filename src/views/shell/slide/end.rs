//! The page after the last slide, with how the questions went.

use egui::{Label, RichText, ScrollArea, Ui};

use super::feedback::{tinted, verdict};
use crate::sim::number::counted;
use crate::views::shell::context::ViewContext;
use crate::views::shell::ui_state::Screen;
use crate::views::widgets::fonts;
use crate::views::widgets::theme::{GAP, Palette};
use crate::workbench::SlideCommand;
use crate::workbench::lecture::Answer;

/// A longer list would be read by nobody.
const MOST_LISTED: usize = 50;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext<'_>) {
    let mut results = Vec::new();
    for (slide, number) in view.workbench.lecture.slides().iter().zip(1..) {
        if let Some(question) = &slide.question {
            let answer = slide.answer.filter(|&answer| answer != Answer::Done(false));
            let is_right = answer.map(|answer| question.accepts(answer));
            results.push((format!("Slide {number}: {}", question.text), is_right));
        }
    }
    let answered = results
        .iter()
        .filter(|(_, is_right)| is_right.is_some())
        .count();
    let right = results
        .iter()
        .filter(|(_, is_right)| *is_right == Some(true))
        .count();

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
                    for (text, is_right) in results.iter().take(MOST_LISTED) {
                        match *is_right {
                            Some(is_right) => verdict(ui, is_right, text),
                            None => {
                                tinted(ui, Palette::of_ui(ui).line, &format!("Left open. {text}"));
                            }
                        }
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

fn buttons(ui: &mut Ui, view: &mut ViewContext<'_>) {
    if ui.button("Start again, with no answers").clicked() {
        view.send_to_slides(SlideCommand::ClearAnswers);
        view.send_to_slides(SlideCommand::Show(0));
    }
    if ui.button("More labs and lessons").clicked() {
        view.go_to(Screen::Home);
    }
}
