//! The Check panel: a program's output goes in, and a verdict with its evidence comes out.

use egui::{Button, Color32, RichText, ScrollArea, TextEdit, Ui};

use super::theme::Palette;
use super::widgets::{LIST_ROW_HEIGHT, heading, list_row, primary_button, sentence};
use super::{Purpose, Request, View, fonts};
use crate::labs::verdict::Verdict;
use crate::sim::Named;
use crate::workbench::checks::{Report, Task};

/// A longer paste is checked whole, but laying it out would slow every frame.
const LONGEST_SHOWN: usize = 4_000;
/// Half a row shows that there are more.
const ROWS_SHOWN: f32 = 10.5;

fn look(report: &Report, palette: &Palette) -> (&'static str, Color32) {
    match report.verdict() {
        Verdict::Pass => ("✓ Pass", palette.green),
        Verdict::Fault => ("✗ Fault", palette.red),
        Verdict::Unsure => ("? Unsure", palette.amber),
        Verdict::Error => ("! Error", palette.faint),
    }
}

fn selected<'a>(view: &View<'a>) -> Option<&'a Report> {
    view.reports()
        .get(view.forms.report)
        .or(view.reports().first())
}

pub(crate) fn panel(ui: &mut Ui, view: &mut View<'_>) {
    let Some(task) = view.lab().task(view) else {
        return;
    };
    if view.reports().len() > 1 {
        report_list(ui, view, task.clone());
    }
    if let Some(report) = selected(view) {
        details(ui, view, report);
        ui.separator();
    }
    let paste = ui.input(|input| {
        input.events.iter().find_map(|event| {
            if let egui::Event::Paste(text) = event {
                Some(text.clone())
            } else {
                None
            }
        })
    });
    if view.reports().len() > 1 && paste.is_none() {
        return;
    }
    view.lab().describe_task(ui, view);
    let pasted = &mut view.forms.pasted;
    let mut is_ready = false;
    if pasted.len() > LONGEST_SHOWN {
        ui.label(format!("{} KB of text are pasted.", pasted.len() >> 10));
    } else {
        let is_one_number = view.workbench.lab == crate::labs::LabId::Exp;
        let field = if is_one_number {
            TextEdit::singleline(pasted)
        } else {
            TextEdit::multiline(pasted).desired_rows(4)
        };
        let field = field
            .font(egui::TextStyle::Monospace)
            .hint_text("Paste the output here")
            .desired_width(f32::INFINITY);
        let response = ScrollArea::vertical()
            .id_salt("pasted")
            .max_height(90.0)
            .min_scrolled_height(0.0)
            .show(ui, |ui| ui.add(field))
            .inner;
        is_ready = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    }
    // A paste is checked at once, wherever the focus is.
    if let Some(text) = paste.filter(|text| {
        view.forms.dialog.is_none()
            && (!ui.ctx().text_edit_focused() || view.forms.pasted.contains(text))
    }) {
        if !ui.ctx().text_edit_focused() {
            view.forms.pasted = text;
        }
        is_ready = true;
    }
    ui.horizontal(|ui| {
        let has_text = !view.forms.pasted.trim().is_empty();
        if primary_button(ui, "Check it", has_text)
            .on_disabled_hover_text("Paste some output first")
            .clicked()
            || (is_ready && has_text)
        {
            view.ask(Request::CheckText(task.clone(), view.forms.pasted.clone()));
        }
        if ui.add_enabled(has_text, Button::new("Clear")).clicked() {
            view.forms.pasted.clear();
        }
        if ui
            .button("Files…")
            .on_hover_text("Check one file, or every file in a folder")
            .clicked()
        {
            view.ask(Request::Choose(Purpose::Check(task)));
        }
    });
}

fn short_name(report: &Report) -> &str {
    report
        .name
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or(&report.name)
}

fn report_list(ui: &mut Ui, view: &mut View<'_>, task: Task) {
    let reports = view.reports();
    let totals = Verdict::ALL.iter().map(|&verdict| {
        (
            reports.iter().filter(|it| it.verdict() == verdict).count(),
            verdict,
        )
    });
    let totals: Vec<_> = totals
        .filter(|total| total.0 > 0)
        .map(|(count, verdict)| format!("{count} {}", verdict.name()))
        .collect();
    heading(
        ui,
        &format!("{} files: {}", reports.len(), totals.join(", ")),
    );
    ui.horizontal(|ui| {
        for (label, purpose) in [
            ("Save mark sheet…", Purpose::MarkSheet),
            ("Other files…", Purpose::Check(task)),
        ] {
            if ui.button(label).clicked() {
                view.ask(Request::Choose(purpose));
            }
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical()
            .id_salt("reports")
            .max_height(ROWS_SHOWN * LIST_ROW_HEIGHT)
            .auto_shrink([false, true]);
        list.show_rows(ui, LIST_ROW_HEIGHT, reports.len(), |ui, rows| {
            for index in rows {
                let (verdict, colour) = look(&reports[index], view.palette());
                let text = [vec![short_name(&reports[index])], reports[index].causes()]
                    .concat()
                    .join("  ·  ");
                if list_row(
                    ui,
                    (verdict, 72.0, colour),
                    &text,
                    index == view.forms.report,
                    true,
                )
                .clicked()
                {
                    view.forms.report = index;
                }
            }
        });
    });
}

fn details(ui: &mut Ui, view: &View<'_>, report: &Report) {
    let (verdict, colour) = look(report, view.palette());
    ui.horizontal(|ui| {
        ui.label(RichText::new(verdict).font(fonts::bold(19.0)).color(colour));
        if ui
            .button("Copy")
            .on_hover_text("Copy the verdict and its reasons")
            .clicked()
        {
            ui.ctx().copy_text(format!(
                "{}: {}. {}",
                short_name(report),
                report.verdict().name(),
                report.explanation()
            ));
        }
        ui.add(egui::Label::new(RichText::new(short_name(report)).weak()).truncate());
    });
    match &report.outcome {
        Ok(crate::labs::checker::Judgement { finding, .. }) => {
            ui.label(&finding.evidence);
            for cause in &finding.causes {
                heading(ui, cause.name);
                ui.label(cause.advice);
            }
            finding
                .skipped
                .sentence()
                .into_iter()
                .for_each(|skipped| _ = ui.weak(skipped));
        }
        Err(error) => _ = ui.label(sentence(&error.to_string())),
    }
}

/// Draws the open report's evidence in the main area, if it has any.
pub(crate) fn picture(ui: &mut Ui, view: &mut View<'_>) -> bool {
    selected(view)
        .and_then(|report| report.outcome.as_ref().ok())
        .is_some_and(|picture| view.lab().evidence(ui, view, picture))
}
