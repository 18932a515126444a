//! The state of one lab's Check panel.

use std::cmp::Ordering;

use strum::{IntoStaticStr, VariantArray};

use crate::grading::marks::Marks;
use crate::grading::verdict::Verdict;

#[derive(Default)]
pub(crate) struct CheckState {
    pub(super) pasted: String,
    /// The results for the pasted output, or for the output files that were checked.
    pub(super) outputs: Option<OutputTable>,
    /// The checker's settings when `outputs` was first shown.
    checked_with: Option<String>,
    /// The marks for the user's own program.
    pub own: Option<Marks>,
    /// Set until the checklist has been scrolled back to its top.
    pub(super) has_new_marks: bool,
    pub(super) shown: Shown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Shown {
    #[default]
    Nothing,
    Outputs,
    Own,
}

pub(super) struct OutputTable {
    pub outputs: Vec<Marks>,
    /// Indexes of the outputs, from the top row down.
    pub rows: Vec<usize>,
    pub sorted_by: Column,
    pub is_reversed: bool,
    pub selected: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub(super) enum Column {
    File,
    Verdict,
    #[strum(serialize = "Known mistakes")]
    Mistakes,
}

impl CheckState {
    /// Whether the central panel shows a checklist or a table instead of the lab.
    pub(super) fn shows_marking(&self) -> bool {
        self.shown == Shown::Own || self.current_table().is_some()
    }

    fn current_list(&self) -> Option<&OutputTable> {
        self.outputs
            .as_ref()
            .filter(|_| self.shown == Shown::Outputs)
    }

    /// A single output needs no table.
    pub(super) fn current_table(&self) -> Option<&OutputTable> {
        self.current_list().filter(|table| table.rows.len() > 1)
    }

    pub(super) fn current_table_mut(&mut self) -> Option<&mut OutputTable> {
        self.current_table()?;
        self.outputs.as_mut()
    }

    pub(crate) fn current_rows(&self) -> &[Marks] {
        self.current_list().map_or(&[], |it| &it.outputs)
    }

    /// The output whose checklist is in the side panel.
    pub(super) fn selected(&self) -> Option<&Marks> {
        self.current_rows().get(self.current_list()?.selected)
    }

    pub(super) fn current_own(&self) -> Option<&Marks> {
        self.own.as_ref().filter(|_| self.shown == Shown::Own)
    }

    pub(crate) fn show_outputs(&mut self, outputs: Vec<Marks>) {
        self.outputs = Some(OutputTable {
            rows: (0..outputs.len()).collect(),
            outputs,
            sorted_by: Column::File,
            is_reversed: false,
            selected: 0,
        });
        self.checked_with = None;
        self.shown = Shown::Outputs;
    }

    /// Drops the verdict on a single output. A table of files stays, as each row names its settings.
    pub(super) fn forget_verdict(&mut self) {
        let forgotten = self.outputs.take_if(|table| table.rows.len() == 1);
        if forgotten.is_some() && self.shown == Shown::Outputs {
            self.shown = Shown::Nothing;
        }
    }

    /// Drops a verdict that was reached with other settings, such as another x.
    pub(super) fn follow_settings(&mut self, settings: &str) {
        if self.checked_with.get_or_insert_with(|| settings.to_owned()) != settings {
            self.forget_verdict();
        }
    }

    pub(crate) fn show_own(&mut self, marks: Marks) {
        self.own = Some(marks);
        self.has_new_marks = true;
        self.shown = Shown::Own;
    }

    /// Shows the user's own checklist again, after the replay of a broken rule.
    pub(crate) fn return_to_marks(&mut self) {
        if self.own.is_some() {
            self.shown = Shown::Own;
        }
    }

    pub(crate) fn hide_marks(&mut self) {
        self.shown = Shown::Nothing;
    }

    /// Hides the table behind a button when the user leaves it, so that students' names and marks
    /// do not appear on a projector by accident.
    pub(super) fn hide_students(&mut self) {
        if self.current_table().is_some() {
            self.shown = Shown::Nothing;
        }
    }
}

impl OutputTable {
    /// Sorting by the same column again reverses the order.
    pub(super) fn sort_by(&mut self, column: Column) {
        self.is_reversed = self.sorted_by == column && !self.is_reversed;
        self.sorted_by = column;
        self.rows.sort_by(|&a, &b| {
            let order = column.compare(&self.outputs[a], &self.outputs[b]);
            if self.is_reversed {
                order.reverse()
            } else {
                order
            }
            .then(a.cmp(&b))
        });
    }
}

impl Column {
    /// Puts first the rows that most need a marker's attention.
    fn compare(self, a: &Marks, b: &Marks) -> Ordering {
        let urgency = |marks: &Marks| {
            [Verdict::Error, Verdict::Unsure, Verdict::Fault].map(|it| it != marks.verdict())
        };
        let mistakes = |marks: &Marks| (marks.causes().is_empty(), marks.causes().join(", "));
        match self {
            Self::File => a.student.to_lowercase().cmp(&b.student.to_lowercase()),
            Self::Verdict => urgency(a).cmp(&urgency(b)),
            Self::Mistakes => mistakes(a).cmp(&mistakes(b)),
        }
    }
}
