//! Writes a comment, offering the remarks that are already in use, and draws the finished ones.

use egui::text_edit::TextEditState;
use egui::{Align, Button, Frame, Key, Label, Layout, Modifiers, Panel, RichText, Ui, vec2};

use super::action::Action;
use crate::grading::comment::{Comment, Place};
use crate::grading::gradebook::{Edit, Remark};
use crate::sim::number::{self, counted};
use crate::sim::{Result, refuse};
use crate::views::shell::marking_state::ClassView;
use crate::views::shell::marking_state::composer::{
    Composer, Subject, line_number_field, text_field,
};
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{
    Icon, fonts, for_screen, icon_button, line_field, primary_button, was_submitted,
};

const MAX_SUGGESTIONS: usize = 5;

/// Takes the bottom of `ui` while a comment is being written.
pub(super) fn show(
    ui: &mut Ui,
    class: &mut ClassView,
    has_dialog: bool,
    actions: &mut Vec<Action>,
) {
    let rule = class.selected_rule().map(|it| it.title).unwrap_or_default();
    let Some(composer) = &mut class.composer else {
        return;
    };
    let remarks = &class.remarks;
    if let Some(id) = composer.focus.take() {
        // Forget the cursor and the undo history of the last comment.
        TextEditState::default().store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    if !has_dialog && ui.input(|input| input.key_pressed(Key::Escape)) {
        actions.push(Action::Back);
    }
    let frame = Frame::new()
        .fill(Palette::of_ui(ui).panel)
        .corner_radius(ROUNDING)
        .inner_margin(GAP);
    Panel::bottom("composer")
        .frame(frame)
        .resizable(false)
        .show_separator_line(false)
        .show(ui, |ui| {
            ui.horizontal(|ui| composer.heading(ui, &rule, remarks));
            composer.choose_by_arrows(ui, remarks);
            let field = line_field(&mut composer.text)
                .id(text_field())
                .margin(6.0)
                .desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("Remark");
            if field.changed() {
                composer.chosen = None;
            }
            let mut is_done = was_submitted(&field);
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for remark in composer.suggestions(remarks) {
                    let entry = Button::selectable(
                        composer.chosen == Some(remark.id),
                        for_screen(&remark.text),
                    );
                    let entry = entry
                        .right_text(RichText::new(format!("{}×", remark.uses)).weak())
                        .truncate();
                    if ui
                        .add(entry.min_size(vec2(ui.available_width(), 0.0)))
                        .clicked()
                    {
                        (composer.chosen, is_done) = (Some(remark.id), true);
                    }
                }
            });
            ui.horizontal(|ui| {
                is_done |= primary_button(ui, "Save", true).clicked();
                actions.extend(ui.button("Cancel").clicked().then_some(Action::Back));
                if !composer.suggestions(remarks).is_empty() {
                    ui.add(
                        Label::new(RichText::new("↓ picks a remark to use again.").weak())
                            .truncate(),
                    );
                }
            });
            if is_done {
                // The field keeps the keyboard if the comment is refused.
                composer.focus = Some(text_field());
                actions.push(Action::SaveComment);
            }
        });
}

impl Composer {
    pub(super) fn suggestions<'a>(&self, remarks: &'a [Remark]) -> Vec<&'a Remark> {
        let typed = self.text.to_lowercase();
        let fits = |remark: &&Remark| {
            let text = remark.text.to_lowercase();
            typed.split_whitespace().all(|word| text.contains(word))
        };
        let count = if matches!(self.subject, Subject::Remark(_)) {
            0
        } else {
            MAX_SUGGESTIONS
        };
        remarks.iter().filter(fits).take(count).collect()
    }

    /// `None` if there is nothing to save.
    pub(super) fn edit(&self, class: &ClassView) -> Result<Option<Edit>> {
        let chosen = class.remarks.iter().find(|it| Some(it.id) == self.chosen);
        let text = chosen.map_or(&self.text, |it| &it.text).clone();
        let place = match self.subject {
            _ if text.trim().is_empty() => return Ok(None),
            Subject::Remark(id) => return Ok(Some(Edit::Reword(id, text))),
            Subject::Whole => Place::Whole,
            Subject::Rule => class
                .selected_rule()
                .map_or(Place::Whole, |it| Place::Rule(it.id)),
            Subject::Line(..) | Subject::TypedLine => self.place_of_line(class)?,
        };
        Ok(class.selected().map(|(student, _)| Edit::Comment {
            student,
            place,
            text,
        }))
    }

    pub(super) fn place_of_line(&self, class: &ClassView) -> Result<Place> {
        let Some(sources) = class.shown_program().filter(|_| class.viewed.is_none()) else {
            refuse!("only the lines of the program that is marked can have comments");
        };
        let (file, line) = self.line().unwrap_or_default();
        let Some(file) = sources.files.get(file) else {
            refuse!("that file is no longer there");
        };
        let line =
            number::parse_integer(&line.to_string(), "the line", 1..=file.text.lines().count())?;
        let text = file.line(line).unwrap_or_default().to_owned();
        Ok(Place::Line {
            file: file.name.clone(),
            line,
            text,
        })
    }

    fn heading(&mut self, ui: &mut Ui, rule: &str, remarks: &[Remark]) {
        let text = match self.subject {
            Subject::Whole => "Comment on the whole".to_owned(),
            Subject::Rule => format!("Comment on “{}”", for_screen(rule)),
            Subject::Line(_, line) => format!("Comment on line {line}"),
            Subject::TypedLine => "Comment on line".to_owned(),
            Subject::Remark(id) => {
                let uses = remarks
                    .iter()
                    .find(|it| it.id == id)
                    .map_or(0, |it| it.uses);
                format!("Reword this remark, in {}", counted(uses, "comment"))
            }
        };
        ui.add(Label::new(RichText::new(text).font(fonts::bold(15.0))).truncate());
        if self.subject == Subject::TypedLine {
            let field = line_field(&mut self.line)
                .id(line_number_field())
                .desired_width(50.0)
                .margin(4.0);
            let field = ui.add(field).accessible_name("Line");
            self.has_new_line |= field.changed();
            if was_submitted(&field) {
                self.focus = Some(text_field());
                ui.ctx().request_repaint();
            }
        }
    }

    fn choose_by_arrows(&mut self, ui: &mut Ui, remarks: &[Remark]) {
        let presses = |key| {
            ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key))
                .cast_signed()
        };
        let (down, up) = (presses(Key::ArrowDown), presses(Key::ArrowUp));
        let suggestions = self.suggestions(remarks);
        // Place 0 is the typed text.
        let place = suggestions
            .iter()
            .position(|it| Some(it.id) == self.chosen)
            .map_or(0, |it| it + 1);
        let place = place
            .saturating_add_signed(down - up)
            .min(suggestions.len());
        self.chosen = place.checked_sub(1).map(|it| suggestions[it].id);
    }
}

/// `index` is its place among the student's comments.
pub(super) fn comment(ui: &mut Ui, index: usize, comment: &Comment, actions: &mut Vec<Action>) {
    let palette = Palette::of_ui(ui);
    let colour = if comment.is_outdated {
        palette.amber
    } else {
        palette.blue
    };
    let frame = Frame::new()
        .fill(palette.tint(colour))
        .corner_radius(ROUNDING)
        .inner_margin(vec2(GAP, 2.0))
        .outer_margin(vec2(0.0, 2.0));
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            actions.extend(
                icon_button(ui, Icon::Cross, "Remove this comment", true)
                    .clicked()
                    .then_some(Action::RemoveComment(index)),
            );
            let reword =
                ui.add(Button::new(RichText::new("Reword").size(13.0)).frame_when_inactive(false));
            actions.extend(
                reword
                    .on_hover_text("For everyone who has this remark")
                    .clicked()
                    .then_some(Action::Reword(comment.remark)),
            );
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add_space(3.0);
                ui.add(Label::new(for_screen(&comment.text)).wrap());
            });
        });
    });
}
