//! One program's marks, rule by rule. A click on a broken rule opens it in the debugger.

use egui::{
    Align, CollapsingHeader, Color32, CursorIcon, Frame, Label, Layout, ProgressBar, Response,
    RichText, Role, Sense, Ui, UiBuilder, WidgetInfo,
};

use super::failed_case;
use crate::grading::marks::{Marks, RuleMark};
use crate::grading::verdict::Verdict;
use crate::sim::number::counted;
use crate::sim::{Named, label_for};
use crate::trace::{Cause, Sources};
use crate::views::request::{MarkRequest, Request, Requests};
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{focus_ring, fonts, for_screen, heading, line_edit, sentence};

const SIGN_WIDTH: f32 = 20.0;

/// The verdict on a checked output.
pub(super) fn headline(ui: &mut Ui, marks: &Marks) {
    let (verdict, colour) = verdict_label_and_colour(marks.verdict(), Palette::of_ui(ui));
    ui.horizontal(|ui| {
        ui.label(RichText::new(verdict).font(fonts::bold(19.0)).color(colour));
        copy_button(ui, marks);
        ui.add(Label::new(RichText::new(for_screen(short_name(marks))).weak()).truncate());
    });
    note(ui, marks);
}

fn copy_button(ui: &mut Ui, marks: &Marks) {
    if ui
        .button("Copy")
        .on_hover_text("Copy the checklist as text")
        .clicked()
    {
        ui.ctx().copy_text(marks.feedback());
    }
}

fn note(ui: &mut Ui, marks: &Marks) {
    if !marks.note.is_empty() {
        ui.weak(sentence(&marks.note));
    }
}

/// `fraction` is how far the search for causes has come.
pub(super) fn search_progress(ui: &mut Ui, fraction: f32, requests: &mut Requests) {
    const TITLE: &str = "Looking for the causes";
    ui.horizontal_wrapped(|ui| {
        let bar = ProgressBar::new(fraction)
            .desired_width(90.0)
            .desired_height(8.0);
        ui.add(bar).accessible_name(TITLE);
        ui.weak(TITLE);
        if ui
            .button("Cancel")
            .on_hover_text("The marks stay as they are")
            .clicked()
        {
            requests.push(Request::Mark(MarkRequest::StopSearch));
        }
    });
}

/// The line and the sentence, with the edit folded away. `shown` prepares the student's text.
pub(super) fn cause(
    ui: &mut Ui,
    cause: &Cause,
    sources: Option<&Sources>,
    shown: impl Fn(&str) -> String,
) {
    let text = RichText::new(for_screen(&shown(&cause.in_words(sources))));
    ui.add(
        Label::new(if cause.proven {
            text.font(fonts::bold(14.0))
        } else {
            text
        })
        .wrap(),
    );
    if let Some(edit) = &cause.edit {
        ui.collapsing("Show the edit", |ui| {
            line_edit(ui, &shown(&edit.before), &shown(&edit.after));
        });
    }
}

/// Leads with the file, the score and what to fix, and folds away the rules that pass.
pub(super) fn own_program(ui: &mut Ui, marks: &Marks, requests: &mut Requests) {
    let file = marks
        .sources
        .as_ref()
        .map_or(marks.student.as_str(), |it| it.title());
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        copy_button(ui, marks);
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            let text = for_screen(&format!("{file}: {}", marks.score_in_words()));
            ui.add(Label::new(RichText::new(text).font(fonts::bold(19.0))).wrap());
        });
    });
    note(ui, marks);
    let is_kept = |rule: &&RuleMark| rule.verdict == Verdict::Pass && !rule.is_missing_bonus();
    let mut section = |ui: &mut Ui, ending: &str, is_in: &dyn Fn(&&RuleMark) -> bool| {
        let count = marks.rules.iter().filter(is_in).count();
        if count > 0 {
            heading(ui, &format!("{} {ending}", counted(count, "rule")));
            ui.scope(|ui| rules(ui, marks, marks.rules.iter().filter(is_in), requests));
        }
    };
    section(ui, "to fix", &|it| it.verdict == Verdict::Fault);
    section(ui, "not decided yet", &|it| it.verdict == Verdict::Unsure);
    section(ui, "for a bonus", &|it| it.is_missing_bonus());
    let count = marks.rules.iter().filter(is_kept).count();
    let is_all = count == marks.rules.len();
    let text = match count {
        0 => return,
        1 => "1 rule passes".to_owned(),
        _ if is_all => format!("All {count} rules pass"),
        _ => format!("{count} rules pass"),
    };
    let title = RichText::new(text)
        .font(fonts::bold(15.0))
        .color(Palette::of_ui(ui).green);
    // With nothing to fix, a folded list would leave an empty page.
    let folded = CollapsingHeader::new(title)
        .id_salt(("passed", is_all))
        .default_open(is_all);
    folded.show_unindented(ui, |ui| {
        rules(ui, marks, marks.rules.iter().filter(is_kept), requests);
    });
}

pub(super) fn rules<'a>(
    ui: &mut Ui,
    marks: &Marks,
    rules: impl Iterator<Item = &'a RuleMark>,
    requests: &mut Requests,
) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut last_explanation = "";
    for rule in rules {
        let is_explained =
            std::mem::replace(&mut last_explanation, &rule.explanation) != rule.explanation;
        // The id differs for each program, so that a hidden case that was unfolded does not stay so.
        let row = ui.push_id(&marks.student, |ui| row(ui, marks, rule, is_explained));
        if row.inner.clicked() {
            requests.push(match marks.replay_of(rule) {
                Ok(task) => Request::Mark(MarkRequest::Replay(Box::new(task))),
                Err(error) => Request::Warn(error),
            });
        }
    }
}

/// A rule's verdict, as a symbol in its colour.
pub(super) fn sign(ui: &mut Ui, rule: &RuleMark) {
    let palette = Palette::of_ui(ui);
    let colour = if rule.is_missing_bonus() {
        palette.faint
    } else {
        verdict_label_and_colour(rule.verdict, palette).1
    };
    let sign = RichText::new(rule.sign())
        .font(fonts::bold(15.0))
        .color(colour);
    ui.add_sized([SIGN_WIDTH, 18.0], Label::new(sign));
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
fn row(ui: &mut Ui, marks: &Marks, rule: &RuleMark, is_explained: bool) -> Response {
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
                sign(ui, rule);
                ui.vertical(|ui| rule_text(ui, marks, rule, is_explained));
            });
        });
    });
    if !has_replay {
        return row.response.on_hover_text(for_screen(&rule.explanation));
    }
    row.response.widget_info(|| {
        WidgetInfo::labeled(
            Role::Button,
            true,
            format!("Show where it breaks: {}", rule.title),
        )
    });
    focus_ring(ui, &row.response);
    row.response.on_hover_cursor(CursorIcon::PointingHand)
}

fn rule_text(ui: &mut Ui, marks: &Marks, rule: &RuleMark, is_explained: bool) {
    let palette = Palette::of_ui(ui);
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if let Some(points) = rule.points_in_words() {
            ui.weak(points);
        }
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.add(Label::new(RichText::new(&rule.title).font(fonts::bold(14.5))).wrap());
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
        ui.weak(format!("Known mistake: {}", for_screen(&label_for(cause))));
    }
    match &rule.case {
        Some(case) if rule.is_hidden => {
            ui.collapsing("Show the hidden case", |ui| {
                failed_case::show(ui, case, str::to_owned);
            });
        }
        Some(case) => failed_case::show(ui, case, str::to_owned),
        None => {}
    }
    if let Some(it) = rule.visible_cause() {
        cause(ui, it, marks.sources.as_deref(), str::to_owned);
    }
    if rule.example.is_some() {
        ui.colored_label(palette.blue, "Show me where →");
    }
}
