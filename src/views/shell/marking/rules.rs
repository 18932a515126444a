//! The selected student's score and rules. The selected rule has the controls that decide it.

use egui::{
    Align, Frame, Label, Layout, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::action::{Action, Whom};
use super::composer::comment;
use super::keys::{attach, button};
use crate::grading::gradebook::Award;
use crate::grading::marks::{RuleMark, points_text};
use crate::grading::verdict::Verdict;
use crate::sim::Named;
use crate::sim::number::counted;
use crate::views::shell::marking_state::composer::Subject;
use crate::views::shell::marking_state::{ClassView, is_open};
use crate::views::shell::{checklist, failed_case};
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{fonts, for_screen};

pub(super) fn show(ui: &mut Ui, class: &mut ClassView, actions: &mut Vec<Action>) {
    let scrolls = std::mem::take(&mut class.pending.rule);
    let class = &*class;
    let Some((student, _)) = class.selected() else {
        return;
    };
    headline(ui, class, student);
    let list = ScrollArea::vertical()
        .id_salt(("rules", student))
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    list.show(ui, |ui| {
        notes(ui, class, student, actions);
        ui.spacing_mut().item_spacing.y = 2.0;
        let rules = class.review.rules_of(student);
        let mut last_explanation = "";
        for (index, rule) in rules.iter().enumerate() {
            let row = RuleRow {
                class,
                student,
                rule,
                most: class.review.exercise.most_points(rule, &rules),
                is_selected: index == class.rule,
                is_repeat: std::mem::replace(&mut last_explanation, &rule.explanation)
                    == rule.explanation,
            };
            let scope = UiBuilder::new().id_salt(&rule.id).sense(Sense::CLICK);
            let response = ui.scope_builder(scope, |ui| row.show(ui, actions)).response;
            response.widget_info(|| {
                WidgetInfo::selected(
                    Role::Button,
                    true,
                    row.is_selected,
                    format!("Rule {}", rule.id),
                )
            });
            actions.extend(response.clicked().then_some(Action::SelectRule(index)));
            if row.is_selected && scrolls {
                ui.scroll_to_rect(response.rect, None);
            }
        }
    });
}

fn headline(ui: &mut Ui, class: &ClassView, student: usize) {
    let marks = &class.review.students[student].marks;
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        let score = format!(
            "{} of {}",
            points_text(marks.score()),
            points_text(marks.out_of)
        );
        ui.label(RichText::new(score).font(fonts::bold(19.0)));
        let name = RichText::new(for_screen(&class.name_of(student))).font(fonts::bold(19.0));
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.add(Label::new(name).truncate())
        });
    });
    let submission = &marks.submission;
    let facts = [
        (marks.undecided() > 0.0).then(|| format!("{} to decide", points_text(marks.undecided()))),
        submission
            .id
            .as_ref()
            .filter(|_| !class.hides_names)
            .map(|id| format!("Id {id}")),
        submission.time.clone(),
        submission.is_late.then(|| "Late".to_owned()),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    if !facts.is_empty() {
        ui.add(Label::new(RichText::new(for_screen(&facts.join("  ·  "))).weak()).truncate());
    }
}

fn notes(ui: &mut Ui, class: &ClassView, student: usize, actions: &mut Vec<Action>) {
    let marks = &class.review.students[student].marks;
    let note = for_screen(&class.names(student).text(&marks.flagged_note()));
    if marks.has_outdated_decision {
        ui.colored_label(Palette::of_ui(ui).amber, note);
        button(ui, "Keep the decisions", Action::KeepDecisions, actions);
    } else if !note.is_empty() {
        ui.weak(note);
    }
}

struct RuleRow<'a> {
    class: &'a ClassView,
    student: usize,
    rule: &'a RuleMark,
    /// The most points that the marker can give.
    most: f64,
    is_selected: bool,
    /// Whether the rule above has the same explanation.
    is_repeat: bool,
}

impl RuleRow<'_> {
    fn show(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let palette = Palette::of_ui(ui);
        let frame = Frame::new()
            .corner_radius(ROUNDING)
            .inner_margin(vec2(GAP / 2.0, 3.0))
            .stroke((1.5, egui::Color32::TRANSPARENT));
        let frame = if self.is_selected {
            frame.fill(palette.paper).stroke((1.5, palette.blue))
        } else {
            frame
        };
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().interact_size.y = 18.0;
            ui.horizontal_top(|ui| {
                checklist::sign(ui, self.rule);
                ui.vertical(|ui| {
                    self.title(ui);
                    self.details(ui, actions);
                    if self.is_selected {
                        ui.spacing_mut().item_spacing = vec2(GAP / 2.0, GAP / 2.0);
                        ui.add_space(2.0);
                        self.controls(ui, actions);
                    }
                });
            });
        });
    }

    fn title(&self, ui: &mut Ui) {
        let (palette, rule) = (Palette::of_ui(ui), self.rule);
        let blocked = (self.most > 0.0).then(|| format!("0 of {}", points_text(self.most)));
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if self.is_selected && !self.class.typed.is_empty() {
                let text = format!("{}_ of {}", self.class.typed, points_text(self.most));
                ui.label(
                    RichText::new(text)
                        .font(fonts::bold(15.0))
                        .color(palette.blue),
                );
            } else if let Some(points) = rule.points_in_words().or(blocked) {
                let colour = match rule.ruling {
                    _ if is_open(rule) => palette.amber,
                    Some(_) => palette.blue,
                    None => palette.faint,
                };
                ui.colored_label(colour, points);
            }
            let title = RichText::new(for_screen(&rule.title)).font(fonts::bold(14.5));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(title).wrap())
            });
        });
    }

    fn details(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let (rule, names) = (self.rule, self.class.names(self.student));
        let is_by_person = self
            .class
            .review
            .exercise
            .rule(&rule.id)
            .is_some_and(|it| it.by_person);
        if let Some(ruling) = rule.ruling.filter(|it| !is_by_person || it.is_outdated) {
            let when = if ruling.is_outdated {
                " on an earlier program"
            } else {
                ""
            };
            let found = if is_by_person {
                String::new()
            } else {
                format!(" steplab's verdict: {}.", ruling.found.name())
            };
            ui.colored_label(
                Palette::of_ui(ui).blue,
                format!("Decided by the marker{when}.{found}"),
            );
        }
        let needs_look = rule.verdict != Verdict::Pass && rule.ruling.is_none() && !self.is_repeat;
        if (self.is_selected || needs_look) && !is_by_person {
            ui.add(Label::new(for_screen(&names.text(&rule.explanation))).wrap());
        }
        if self.is_selected {
            for cause in &rule.causes {
                ui.weak(format!("Known mistake: {}", for_screen(cause)));
            }
            rule.case
                .iter()
                .for_each(|case| failed_case::show(ui, case, |text| names.text(text)));
            if let Some(cause) = &rule.cause {
                let sources = self.class.shown_program();
                checklist::cause(ui, cause, sources.as_deref(), |text| names.text(text));
            }
            if rule.is_hidden && rule.case.is_some() {
                ui.weak("The student is not shown this case.");
            }
        }
        let comments = names.marks.comments.iter().enumerate();
        for (index, it) in comments.filter(|(_, it)| it.is_on_rule(&rule.id)) {
            comment(ui, index, it, actions);
        }
    }

    fn controls(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let [full, nothing] = if self.most > 0.0 {
            ["Full (F)", "None (X)"]
        } else {
            ["Pass (F)", "Fault (X)"]
        };
        ui.horizontal_wrapped(|ui| {
            button(
                ui,
                full,
                Action::Decide(Award::Full, Whom::Student),
                actions,
            );
            button(
                ui,
                nothing,
                Action::Decide(Award::Nothing, Whom::Student),
                actions,
            );
            button(ui, "Comment", Action::Comment(Subject::Rule), actions);
            if self.rule.ruling.is_some() {
                button(
                    ui,
                    "Clear",
                    Action::Decide(Award::AsFound, Whom::Student),
                    actions,
                );
            }
            if self.rule.example.is_some() {
                let replay = ui
                    .button("Debug")
                    .accessible_name(format!("Show where it breaks: {}", self.rule.title));
                attach(replay, Action::Replay, actions);
            }
        });
        if self.most > 0.0 {
            ui.weak(format!(
                "Or type 0 to {}, then Enter.",
                points_text(self.most)
            ));
        }
        if let Some(group) = self.class.review.group_of(self.student, &self.rule.id) {
            let what = if group.is_of_wording {
                "wording"
            } else {
                "mistake"
            };
            ui.separator();
            ui.label(format!(
                "{} have this {what}.",
                counted(group.members.len(), "student")
            ));
            ui.horizontal_wrapped(|ui| {
                button(
                    ui,
                    "Full for all",
                    Action::Decide(Award::Full, Whom::Group),
                    actions,
                );
                button(
                    ui,
                    "None for all",
                    Action::Decide(Award::Nothing, Whom::Group),
                    actions,
                );
                button(ui, "List them", Action::ToggleGroup, actions);
            });
        }
    }
}
