//! An exercise's statement and its rules.

use egui::{Align, Label, Layout, RichText, Ui};

use super::{page_title, trial};
use crate::grading::marks::points_text;
use crate::views::shell::exercise_state::{OpenedExercise, RuleSummary};
use crate::views::widgets::theme::GAP;
use crate::views::widgets::{for_screen, heading};

/// Longer lines are hard to read.
const MAX_WIDTH: f32 = 720.0;
/// A longer text could take seconds to lay out.
const MAX_STATEMENT_BYTES: usize = 30_000;

pub(super) fn show(ui: &mut Ui, exercise: &mut OpenedExercise) {
    ui.set_max_width(ui.available_width().min(MAX_WIDTH));
    page_title(ui, &for_screen(&exercise.title));
    ui.add(Label::new(RichText::new(exercise.path.to_string()).small().weak()).truncate());
    if !exercise.statement.is_empty() {
        statement(ui, &exercise.statement);
    }
    let required = exercise.rules.iter().filter(|rule| !rule.is_bonus);
    let total = required.map(|rule| rule.points).sum();
    heading(ui, &format!("Rules, for {}", points(total)));
    for rule in &exercise.rules {
        ui.scope(|ui| rule_row(ui, rule));
    }
    if let Some(trial) = &mut exercise.trial {
        ui.add_space(GAP);
        trial::show(ui, trial);
    }
}

/// The text is shown as it is. Only Markdown's fenced blocks are set apart, so that the columns of
/// a sample run stay in line.
fn statement(ui: &mut Ui, text: &str) {
    let end = text.floor_char_boundary(MAX_STATEMENT_BYTES);
    for (index, block) in text[..end].split("```").enumerate() {
        let text = if index % 2 == 0 {
            RichText::new(block.trim_matches('\n'))
        } else {
            let code = block.split_once('\n').map_or(block, |(_, code)| code);
            RichText::new(code.trim_end()).monospace()
        };
        if !text.is_empty() {
            ui.add(Label::new(text).wrap());
        }
    }
    if end < text.len() {
        ui.weak("The rest of the statement is too long to show here.");
    }
}

fn points(points: f64) -> String {
    let ending = if points == 1.0 { "" } else { "s" };
    format!("{} point{ending}", points_text(points))
}

fn rule_row(ui: &mut Ui, rule: &RuleSummary) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.separator();
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if rule.points > 0.0 {
            let kind = if rule.is_bonus { "Bonus: " } else { "" };
            ui.weak(format!("{kind}{}", points(rule.points)));
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.add(Label::new(for_screen(&rule.title)).wrap());
            if !rule.details.is_empty() {
                ui.add(Label::new(RichText::new(for_screen(&rule.details)).weak()).wrap());
            }
        });
    });
}
