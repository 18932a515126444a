//! The run of the mended program, drawn beside the student's own at the same step.

use std::rc::Rc;

use egui::{Label, RichText, Ui};

use super::analysis::RunAnalysis;
use super::diagram::Diagram;
use super::window;
use crate::labs::program::history_of;
use crate::sim::History;
use crate::views::widgets::theme::{GAP, Palette};
use crate::views::widgets::{fonts, program_text};

pub(super) struct MendedRun {
    history: History,
    run: Rc<RunAnalysis>,
    diagram: Diagram,
}

impl MendedRun {
    /// `None` unless the run's cause has an edit.
    pub(super) fn of(own: &RunAnalysis) -> Option<Self> {
        let history = history_of(own.cause.as_ref()?.1.mended.clone()).ok()?;
        let run = RunAnalysis::of(&history, history.lab().downcast()?, None)?;
        let diagram = Diagram::new(&history, &run);
        Some(Self {
            history,
            run,
            diagram,
        })
    }

    /// Where the student's own run ends, this one is shown at its end too.
    pub(super) fn show(&mut self, ui: &mut Ui, own: &RunAnalysis, own_step: usize) {
        let last = self.history.last_step();
        let step = if own_step + 1 >= own.steps.end {
            last
        } else {
            (own_step + 1).saturating_sub(own.steps.start).min(last)
        };
        let program = self.run.program_at(&self.history, step);
        let sources = &self.run.source.sources;
        let line = program.running_call().and_then(|call| {
            let text = sources.files.get(call.file)?.line(call.line)?;
            Some(format!("Line {}: {}", call.line, text.trim()))
        });
        let output = program.output();
        let printed = output
            .trim_end()
            .lines()
            .next_back()
            .map(|it| format!("Printed: {it}"));
        egui::Frame::new().inner_margin(GAP * 0.75).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(
                RichText::new("Mended")
                    .font(fonts::bold(14.0))
                    .color(Palette::of_ui(ui).green),
            );
            for text in [
                line.or(program.has_ended().then(|| "It has ended.".to_owned())),
                printed,
            ] {
                // A row is kept even when it is empty, so that the diagram stays put.
                let text = program_text(&text.unwrap_or_else(|| " ".to_owned()));
                ui.add(Label::new(RichText::new(text).monospace().size(12.5)).truncate());
            }
        });
        if self.run.source.draws {
            window::show(ui, &program);
        } else {
            self.diagram.show_still(ui, &self.history, step);
        }
    }
}
