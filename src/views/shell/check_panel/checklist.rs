//! One program's marks, rule by rule. A click on a broken rule opens it in the debugger.

use egui::{
    Align, Color32, CursorIcon, Frame, Label, Layout, Rect, Response, RichText, Role, Sense, Ui,
    UiBuilder, WidgetInfo,
};

use super::reports::verdict_row;
use crate::grading::marks::{Marks, Outcome, RuleMark, Submission, points_text};
use crate::views::request::{MarkRequest, Request, Requests};
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{focus_ring, fonts, for_screen};

const SIGN_WIDTH: f32 = 20.0;

/// How much is said of the rules that are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Full,
    Brief,
}

pub(super) fn headline(ui: &mut Ui, marks: &Marks) {
    let name = for_screen(&marks.student);
    if verdict_row(ui, marks.verdict(), &name, "Copy the checklist as text") {
        ui.ctx().copy_text(marks.feedback());
    }
    ui.label(format!("{}.", marks.score_in_words()));
    let Submission {
        id, time, is_late, ..
    } = &marks.submission;
    let facts = [
        id.as_ref().map(|id| format!("Id {id}")),
        time.clone(),
        is_late.then(|| "Late".to_owned()),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    if !facts.is_empty() {
        ui.weak(for_screen(&facts.join("  ·  ")));
    }
    if !marks.note.is_empty() {
        ui.weak(for_screen(&marks.note));
    }
}

/// Gives the place of the first rule that is broken.
pub(super) fn show(
    ui: &mut Ui,
    marks: &Marks,
    detail: Detail,
    requests: &mut Requests,
) -> Option<Rect> {
    let mut first_broken = None;
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut last_explanation = "";
    for rule in &marks.rules {
        let is_explained = rule.explanation != last_explanation
            && (detail == Detail::Full || rule.outcome.needs_attention());
        last_explanation = &rule.explanation;
        let row = row(ui, rule, detail, is_explained);
        if rule.outcome == Outcome::Broken {
            first_broken.get_or_insert(row.rect);
        }
        if row.clicked() {
            requests.push(match marks.replay_of(rule) {
                Ok(task) => Request::Mark(MarkRequest::Replay(Box::new(task))),
                Err(error) => Request::Warn(error),
            });
        }
    }
    first_broken
}

fn colour_of(outcome: Outcome, palette: &Palette) -> Color32 {
    match outcome {
        Outcome::Kept => palette.green,
        Outcome::Broken => palette.red,
        Outcome::Unsure => palette.amber,
        Outcome::NoBonus => palette.faint,
    }
}

/// Only a broken rule can be clicked.
fn row(ui: &mut Ui, rule: &RuleMark, detail: Detail, is_explained: bool) -> Response {
    let palette = Palette::of_ui(ui);
    let is_broken = rule.outcome == Outcome::Broken;
    let sense = if is_broken {
        Sense::click()
    } else {
        Sense::hover()
    };
    let frame = Frame::new()
        .corner_radius(ROUNDING)
        .inner_margin(egui::vec2(GAP / 2.0, 3.0));
    let frame = if is_broken {
        frame.fill(palette.tint(palette.red))
    } else {
        frame
    };
    let row = ui.scope_builder(UiBuilder::new().id_salt(&rule.id).sense(sense), |ui| {
        ui.style_mut().interaction.selectable_labels = false;
        ui.spacing_mut().interact_size.y = 18.0;
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                let sign = RichText::new(rule.outcome.sign())
                    .font(fonts::bold(15.0))
                    .color(colour_of(rule.outcome, palette));
                ui.add_sized([SIGN_WIDTH, 18.0], Label::new(sign));
                ui.vertical(|ui| words(ui, rule, detail, is_explained));
            });
        });
    });
    if !is_broken {
        return row.response.on_hover_text(for_screen(&rule.explanation));
    }
    row.response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("Show where {} breaks", rule.id))
    });
    focus_ring(ui, &row.response);
    row.response.on_hover_cursor(CursorIcon::PointingHand)
}

fn words(ui: &mut Ui, rule: &RuleMark, detail: Detail, is_explained: bool) {
    let palette = Palette::of_ui(ui);
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if rule.points > 0.0 {
            let earned = match rule.outcome {
                Outcome::Kept => points_text(rule.points),
                Outcome::Unsure => "?".to_owned(),
                Outcome::Broken | Outcome::NoBonus => "0".to_owned(),
            };
            ui.weak(format!("{earned} of {}", points_text(rule.points)));
        }
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.add(Label::new(RichText::new(&rule.title).font(fonts::bold(14.5))).truncate());
            if detail == Detail::Full {
                ui.weak(&rule.id);
            }
        });
    });
    if is_explained {
        let colour = if rule.outcome.needs_attention() {
            palette.text
        } else {
            palette.faint
        };
        ui.add(Label::new(RichText::new(for_screen(&rule.explanation)).color(colour)).wrap());
    }
    if rule.outcome == Outcome::Broken {
        ui.colored_label(palette.blue, "Show me where →");
    }
}
