//! One program's marks, rule by rule. A click on a broken rule opens it in the debugger.

use egui::{
    Align, Color32, CursorIcon, Frame, Label, Layout, Rect, Response, RichText, Role, Sense, Ui,
    UiBuilder, WidgetInfo,
};

use super::failed_case;
use crate::grading::marks::{Marks, RuleMark, Submission, points_text};
use crate::grading::verdict::Verdict;
use crate::sim::Named;
use crate::views::request::{MarkRequest, Request, Requests};
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{focus_ring, fonts, for_screen, sentence};

const SIGN_WIDTH: f32 = 20.0;
/// With less room than this beside its title, a rule's id is left out.
const MIN_ID_WIDTH: f32 = 70.0;

/// Whether the rules that pass are explained too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Full,
    Brief,
}

pub(super) fn headline(ui: &mut Ui, marks: &Marks) {
    let (verdict, colour) = verdict_label_and_colour(marks.verdict(), Palette::of_ui(ui));
    ui.horizontal(|ui| {
        ui.label(RichText::new(verdict).font(fonts::bold(19.0)).color(colour));
        let copy = ui
            .button("Copy")
            .on_hover_text("Copy the checklist as text");
        if copy.clicked() {
            ui.ctx().copy_text(marks.feedback());
        }
        ui.add(Label::new(RichText::new(for_screen(short_name(marks))).weak()).truncate());
    });
    if !marks.is_output_only() {
        ui.label(format!("{}.", marks.score_in_words()));
    }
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
        ui.weak(sentence(&marks.note));
    }
}

/// Returns the rectangle of the first broken rule.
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
            && (detail == Detail::Full || rule.verdict != Verdict::Pass);
        last_explanation = &rule.explanation;
        // The id differs for each student, so that a hidden case that was unfolded does not stay so.
        let row = ui
            .push_id(&marks.student, |ui| row(ui, rule, detail, is_explained))
            .inner;
        if rule.verdict == Verdict::Fault {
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

pub(super) fn verdict_label_and_colour(verdict: Verdict, palette: &Palette) -> (String, Color32) {
    let colour = match verdict {
        Verdict::Pass => palette.green,
        Verdict::Fault => palette.red,
        Verdict::Unsure => palette.amber,
        Verdict::Error => palette.faint,
    };
    let name = sentence(verdict.name());
    (
        format!("{} {}", verdict.sign(), name.trim_end_matches('.')),
        colour,
    )
}

/// The student's name, or the name of a checked file without its folder.
pub(super) fn short_name(marks: &Marks) -> &str {
    let in_folder = marks.student.rsplit_once(['/', '\\']);
    in_folder
        .filter(|_| marks.is_output_only())
        .map_or(&marks.student, |(_, name)| name)
}

/// A rule can be clicked if there is a game that shows it being broken.
fn row(ui: &mut Ui, rule: &RuleMark, detail: Detail, is_explained: bool) -> Response {
    let palette = Palette::of_ui(ui);
    let is_broken = rule.verdict == Verdict::Fault;
    let has_replay = rule.example.is_some();
    let sense = if has_replay {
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
                let sign = RichText::new(rule.sign()).font(fonts::bold(15.0)).color(
                    if rule.is_missing_bonus() {
                        palette.faint
                    } else {
                        verdict_label_and_colour(rule.verdict, palette).1
                    },
                );
                ui.add_sized([SIGN_WIDTH, 18.0], Label::new(sign));
                ui.vertical(|ui| rule_text(ui, rule, detail, is_explained));
            });
        });
    });
    if !has_replay {
        return row.response.on_hover_text(for_screen(&rule.explanation));
    }
    row.response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("Show where {} breaks", rule.id))
    });
    focus_ring(ui, &row.response);
    row.response.on_hover_cursor(CursorIcon::PointingHand)
}

fn rule_text(ui: &mut Ui, rule: &RuleMark, detail: Detail, is_explained: bool) {
    let palette = Palette::of_ui(ui);
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if rule.points > 0.0 {
            let earned = match rule.verdict {
                Verdict::Unsure => "?".to_owned(),
                _ => points_text(if rule.earned { rule.points } else { 0.0 }),
            };
            ui.weak(format!("{earned} of {}", points_text(rule.points)));
        }
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.add(Label::new(RichText::new(&rule.title).font(fonts::bold(14.5))).truncate());
            if detail == Detail::Full && ui.available_width() >= MIN_ID_WIDTH {
                ui.add(Label::new(RichText::new(&rule.id).weak()).truncate());
            }
        });
    });
    if is_explained {
        let colour = if rule.verdict == Verdict::Pass {
            palette.faint
        } else {
            palette.text
        };
        ui.add(Label::new(RichText::new(for_screen(&rule.explanation)).color(colour)).wrap());
    }
    for cause in &rule.causes {
        ui.weak(format!("Known mistake: {}", for_screen(cause)));
    }
    match &rule.case {
        Some(case) if rule.is_hidden => {
            ui.collapsing("Show the hidden case", |ui| failed_case::show(ui, case));
        }
        Some(case) => failed_case::show(ui, case),
        None => {}
    }
    if rule.example.is_some() {
        ui.colored_label(palette.blue, "Show me where →");
    }
}
