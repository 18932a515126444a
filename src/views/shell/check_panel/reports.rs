//! The verdicts: a list of them, and one in full.

use egui::{Color32, Label, RichText, ScrollArea, Ui};

use crate::grading::output::report::Report;
use crate::grading::verdict::Verdict;
use crate::sim::Named;
use crate::sim::number::counted;
use crate::views::request::{FilePurpose, Request};
use crate::views::shell::context::ViewContext;
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{ListRow, fonts, for_screen, heading, sentence};

/// Half a row shows that there are more.
const ROWS_SHOWN: f32 = 10.5;

/// A verdict is told by a sign as well as a colour.
pub(super) fn look_of(verdict: Verdict, palette: &Palette) -> (&'static str, Color32) {
    match verdict {
        Verdict::Pass => ("✓ Pass", palette.green),
        Verdict::Fault => ("✗ Fault", palette.red),
        Verdict::Unsure => ("? Unsure", palette.amber),
        Verdict::Error => ("! Error", palette.faint),
    }
}

/// The file's name without its folder.
fn short_name(report: &Report) -> &str {
    report
        .name
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or(&report.name)
}

/// As in `12 files: 9 pass, 3 fault`.
pub(super) fn totals(verdicts: impl Iterator<Item = Verdict> + Clone, noun: &str) -> String {
    let mut totals = Vec::new();
    for &verdict in Verdict::ALL {
        let count = verdicts.clone().filter(|&own| own == verdict).count();
        if count > 0 {
            totals.push(format!("{count} {}", verdict.name()));
        }
    }
    format!("{}: {}", counted(verdicts.count(), noun), totals.join(", "))
}

pub(super) fn list(ui: &mut Ui, view: &mut ViewContext<'_>) {
    heading(
        ui,
        &totals(view.state.check.reports.iter().map(Report::verdict), "file"),
    );
    ui.horizontal(|ui| {
        if ui.button("Save mark sheet…").clicked() {
            view.ask(Request::ChooseFile(FilePurpose::MarkSheet));
        }
        if ui.button("Other files…").clicked() {
            view.ask(Request::ChooseFile(FilePurpose::Check));
        }
    });

    let check = &mut view.state.check;
    let list = ScrollArea::vertical()
        .id_salt("reports")
        .max_height(ROWS_SHOWN * ListRow::HEIGHT)
        .auto_shrink([false, true]);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, ListRow::HEIGHT, check.reports.len(), |ui, rows| {
            for index in rows {
                if row(ui, &check.reports[index], index == check.selected) {
                    check.selected = index;
                }
            }
        });
    });
}

/// Tells whether it was clicked.
fn row(ui: &mut Ui, report: &Report, is_selected: bool) -> bool {
    let palette = Palette::of_ui(ui);
    let (verdict, colour) = look_of(report.verdict(), palette);
    let mut words = vec![short_name(report)];
    words.extend(report.causes());
    let row = ListRow {
        lead: verdict,
        lead_width: 72.0,
        lead_colour: colour,
        text: &words.join("  ·  "),
        text_colour: palette.text,
        is_selected,
    };
    row.show(ui).clicked()
}

/// The verdict, a button, and whose it is. Tells whether the button asks for a copy.
pub(super) fn verdict_row(ui: &mut Ui, verdict: Verdict, name: &str, tooltip: &str) -> bool {
    let (verdict, colour) = look_of(verdict, Palette::of_ui(ui));
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(verdict).font(fonts::bold(19.0)).color(colour));
        let is_clicked = ui.button("Copy").on_hover_text(tooltip).clicked();
        ui.add(Label::new(RichText::new(name).weak()).truncate());
        is_clicked
    });
    row.inner
}

pub(super) fn details(ui: &mut Ui, report: &Report) {
    let (name, verdict) = (short_name(report), report.verdict());
    if verdict_row(ui, verdict, name, "Copy the verdict and its reasons") {
        let text = format!("{name}: {}. {}", verdict.name(), report.explanation());
        ui.ctx().copy_text(text);
    }
    let finding = match &report.outcome {
        Ok(judgement) => &judgement.finding,
        Err(error) => {
            ui.label(sentence(&error.to_string()));
            return;
        }
    };
    ui.label(for_screen(&finding.evidence));
    for cause in &finding.causes {
        heading(ui, cause.name);
        ui.label(for_screen(cause.advice));
    }
    ui.weak(for_screen(&finding.reading_sentence()));
    if let Some(skipped) = finding.skipped.sentence() {
        ui.weak(for_screen(&skipped));
    }
}
