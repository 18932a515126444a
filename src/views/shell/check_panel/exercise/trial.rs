//! What came of running an exercise's solution: sample cases and missed changes, or a mistake.

use egui::style::ScrollAnimation;
use egui::{Align, Color32, Frame, Label, RichText, Ui};

use crate::sim::number::counted;
use crate::views::shell::exercise_state::{Changes, Outcome, RuleSamples, Trial};
use crate::views::widgets::theme::{GAP, Palette, ROUNDING};
use crate::views::widgets::{for_screen, heading, program_text};

/// A sample only has to show what kind of case the pattern gives.
const MAX_LINES: usize = 6;
const MAX_RULES: usize = 20;

pub(super) fn show(ui: &mut Ui, trial: &mut Trial) {
    let shown = ui.scope(|ui| match &trial.outcome {
        Outcome::Mistake { message, file } => mistake(ui, message, file),
        Outcome::Report { rules, changes } => {
            if let Some(changes) = changes {
                missed_changes(ui, changes);
            }
            for rule in rules.iter().take(MAX_RULES) {
                samples(ui, rule, rules.len() > 1);
            }
        }
    });
    let rect = shown.response.rect;
    if std::mem::take(&mut trial.is_new) && rect.top() > ui.clip_rect().center().y {
        ui.scroll_to_rect_animation(rect, Some(Align::TOP), ScrollAnimation::none());
    }
}

fn tinted(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(fill)
        .corner_radius(ROUNDING)
        .inner_margin(GAP * 0.75);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        contents(ui);
    });
}

fn code(text: &str) -> RichText {
    RichText::new(program_text(text)).monospace()
}

fn mistake(ui: &mut Ui, message: &str, file: &str) {
    let palette = Palette::of_ui(ui);
    heading(ui, "This needs fixing");
    tinted(ui, palette.tint(palette.red), |ui| {
        ui.add(Label::new(for_screen(message)).wrap());
    });
    tinted(ui, palette.panel, |ui| {
        for (line, number) in file.lines().zip(1..) {
            ui.horizontal_top(|ui| {
                ui.label(code(&format!("{number:2}")).weak());
                ui.add(Label::new(code(line)).wrap());
            });
        }
    });
}

fn missed_changes(ui: &mut Ui, Changes { tried, missed }: &Changes) {
    let palette = Palette::of_ui(ui);
    heading(ui, "Changes that no rule catches");
    let caught = format!(
        "The rules catch {} of {} to the solution.",
        tried.saturating_sub(missed.len()),
        counted(*tried, "small change")
    );
    ui.label(match (tried, missed.len()) {
        (0, _) => "The solution passes, but no change to it could be tried.".to_owned(),
        (_, 0) => format!("None. {caught}"),
        _ => format!("{caught} If one of these is a real mistake, add a case that shows it."),
    });
    for change in missed {
        tinted(ui, palette.panel, |ui| {
            ui.weak(for_screen(&change.place));
            ui.add(Label::new(code(&format!("- {}", change.before))).wrap());
            ui.add(Label::new(code(&format!("+ {}", change.after)).color(palette.amber)).wrap());
        });
    }
}

fn samples(ui: &mut Ui, rule: &RuleSamples, is_one_of_many: bool) {
    let of_rule = is_one_of_many.then(|| format!(" of {}", rule.id));
    heading(ui, &format!("Sample cases{}", of_rule.unwrap_or_default()));
    tinted(ui, Palette::of_ui(ui).panel, |ui| {
        row(ui, ["Given", "Expected"].map(|it| RichText::new(it).weak()));
        for sample in &rule.samples {
            ui.separator();
            row(ui, sample.each_ref().map(|it| first_lines(it)));
        }
    });
    let cases = counted(rule.case_count, "case");
    ui.weak(format!("Each program is tried on {cases}."));
}

fn row(ui: &mut Ui, cells: [RichText; 2]) {
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for (column, cell) in columns.iter_mut().zip(cells) {
            column.vertical(|ui| ui.add(Label::new(cell).wrap()));
        }
    });
}

fn first_lines(text: &str) -> RichText {
    let text = text.trim_end();
    match text.match_indices('\n').nth(MAX_LINES - 1) {
        Some((end, _)) => code(&format!("{}\n…", &text[..end])),
        None if text.is_empty() => RichText::new("(nothing)").weak(),
        None => code(text),
    }
}
