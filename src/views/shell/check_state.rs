//! The state of one lab's Check panel.

use std::cmp::Ordering;

use strum::{IntoStaticStr, VariantArray};

use crate::grading::marks::{ClassInfo, ClassMarks, Marks};
use crate::grading::verdict::Verdict;

#[derive(Default)]
pub(crate) struct CheckState {
    pub(super) pasted: String,
    /// The results for the pasted output, or for the output files that were checked.
    pub(super) outputs: Option<ClassTable>,
    /// The checker's settings when `outputs` was first shown.
    checked_with: Option<String>,
    /// The marks for the user's own program.
    pub own: Option<Marks>,
    /// Set until the first broken rule has been scrolled into view.
    pub(super) has_new_marks: bool,
    pub(super) class: Option<ClassTable>,
    /// The classes that have been marked, the latest first.
    pub(super) stored_classes: Vec<ClassInfo>,
    /// Whether the list of stored classes has been requested.
    pub(super) has_listed_classes: bool,
    pub(super) shown: Shown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Shown {
    #[default]
    Nothing,
    Outputs,
    Own,
    Class,
}

pub(super) struct ClassTable {
    pub class: ClassMarks,
    /// Indexes of the students, from the top row down.
    pub rows: Vec<usize>,
    pub sorted_by: Column,
    pub is_reversed: bool,
    pub selected: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub(super) enum Column {
    Student,
    Verdict,
    Score,
    #[strum(serialize = "To decide")]
    Undecided,
    #[strum(serialize = "Broken rules")]
    Broken,
}

impl CheckState {
    /// Whether the central panel shows a checklist or a table instead of the lab.
    pub(super) fn shows_marking(&self) -> bool {
        self.shown == Shown::Own || self.current_table().is_some()
    }

    fn current_list(&self) -> Option<&ClassTable> {
        match self.shown {
            Shown::Class => self.class.as_ref(),
            Shown::Outputs => self.outputs.as_ref(),
            Shown::Nothing | Shown::Own => None,
        }
    }

    /// A single output needs no table.
    pub(super) fn current_table(&self) -> Option<&ClassTable> {
        let table = self.current_list()?;
        (self.shown == Shown::Class || table.rows.len() > 1).then_some(table)
    }

    pub(super) fn current_table_mut(&mut self) -> Option<&mut ClassTable> {
        self.current_table()?;
        if self.shown == Shown::Class {
            self.class.as_mut()
        } else {
            self.outputs.as_mut()
        }
    }

    pub(crate) fn current_rows(&self) -> &[Marks] {
        self.current_list().map_or(&[], |it| &it.class.students)
    }

    /// The student or the output whose checklist is in the side panel.
    pub(super) fn selected(&self) -> Option<&Marks> {
        self.current_rows().get(self.current_list()?.selected)
    }

    pub(super) fn current_own(&self) -> Option<&Marks> {
        self.own.as_ref().filter(|_| self.shown == Shown::Own)
    }

    /// The class's marks, if the panel is showing them.
    pub(crate) fn class(&self) -> Option<&ClassMarks> {
        let table = self.class.as_ref().filter(|_| self.shown == Shown::Class)?;
        Some(&table.class)
    }

    pub(crate) fn show_outputs(&mut self, students: Vec<Marks>) {
        let info = ClassInfo::default();
        self.outputs = Some(ClassTable::new(ClassMarks { info, students }));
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

    pub(crate) fn show_class(&mut self, class: ClassMarks) {
        self.stored_classes.retain(|it| it.path != class.info.path);
        self.stored_classes.insert(0, class.info.clone());
        self.class = Some(ClassTable::new(class));
        self.shown = Shown::Class;
    }

    pub(crate) fn offer_classes(&mut self, mut classes: Vec<ClassInfo>) {
        classes.retain(|class| self.stored_classes.iter().all(|it| it.path != class.path));
        self.stored_classes.extend(classes);
    }

    /// Shows the class or the user's own checklist again, after the replay of a broken rule.
    pub(crate) fn return_to_marks(&mut self, is_class: bool) {
        if is_class && self.class.is_some() {
            self.shown = Shown::Class;
        } else if self.own.is_some() {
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

impl ClassTable {
    fn new(class: ClassMarks) -> Self {
        Self {
            rows: (0..class.students.len()).collect(),
            class,
            sorted_by: Column::Student,
            is_reversed: false,
            selected: 0,
        }
    }

    /// Sorting by the same column again reverses the order.
    pub(super) fn sort_by(&mut self, column: Column) {
        self.is_reversed = self.sorted_by == column && !self.is_reversed;
        self.sorted_by = column;
        let students = &self.class.students;
        self.rows.sort_by(|&a, &b| {
            let order = column.compare(&students[a], &students[b]);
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
            [Verdict::Error, Verdict::Unsure, Verdict::Fault]
                .iter()
                .position(|&verdict| verdict == marks.verdict())
                .unwrap_or(usize::MAX)
        };
        let broken = |marks: &Marks| {
            let ids = marks.ids_that_are(Verdict::Fault);
            (ids.is_empty(), ids)
        };
        match self {
            Self::Student => a.student.to_lowercase().cmp(&b.student.to_lowercase()),
            Self::Verdict => urgency(a).cmp(&urgency(b)),
            Self::Score => a.score().total_cmp(&b.score()),
            Self::Undecided => b.undecided().total_cmp(&a.undecided()),
            Self::Broken => broken(a).cmp(&broken(b)),
        }
    }
}
