//! The save options in the file dialog, with a description of what the replay will contain.

use egui::Ui;

use crate::sim::number::{counted, first_few};
use crate::workbench::{SaveOptions, Workbench};

pub(super) struct SaveForm {
    pub options: SaveOptions,
    /// A snapshot from when the dialog was opened.
    workbench: Workbench,
    /// The options that would save everything, including the unused programs.
    everything: SaveOptions,
    pub contents_sentence: String,
}

impl SaveForm {
    pub(super) fn new(workbench: &Workbench, options: SaveOptions) -> Self {
        let mut form = Self {
            options,
            workbench: workbench.clone(),
            everything: SaveOptions {
                keeps_answers: true,
                programs: workbench.unused_programs(),
            },
            contents_sentence: String::new(),
        };
        form.describe();
        form
    }

    fn describe(&mut self) {
        self.contents_sentence = contents_sentence(self.workbench.copy_for_saving(&self.options));
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let mut has_changed = false;
        let answers = self.workbench.lecture.answer_count();
        if answers > 0 {
            let label = format!("Keep my {}", counted(answers, "answer"));
            has_changed |= ui
                .checkbox(&mut self.options.keeps_answers, label)
                .on_hover_text("Turn this off to hand the file out")
                .changed();
        }
        let unused = &self.everything.programs;
        if !unused.is_empty() {
            let titles: Vec<_> = unused.iter().map(|program| program.title()).collect();
            let label = format!(
                "Keep the other programs opened here: {}",
                first_few(&titles)
            );
            let mut keeps_all = unused.iter().all(|it| self.options.programs.contains(it));
            if ui.checkbox(&mut keeps_all, label).changed() {
                self.options.programs = if keeps_all {
                    unused.clone()
                } else {
                    Vec::new()
                };
                has_changed = true;
            }
        }
        if has_changed {
            self.describe();
        }
    }
}

pub(super) fn contents_sentence(copy: crate::sim::Result<Workbench>) -> String {
    match copy {
        Ok(copy) => format!("It holds {}.", copy.describe_contents()),
        Err(error) => error.to_string(),
    }
}
