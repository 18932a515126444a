//! What is open, selected and half typed on the marking screen.

pub(super) mod composer;
pub(super) mod names;
pub(super) mod order;

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use self::composer::Composer;
use self::names::{Names, aliases};
use self::order::{Filter, StudentList};
use crate::grading::gradebook::{EditKind, Edited, Listing, Remark, Review, Student, Summary};
use crate::grading::lms::{FillOptions, SheetQuestion};
use crate::grading::marks::{NamedProgram, RuleMark};
use crate::grading::verdict::Verdict;
use crate::platform::File;
use crate::trace::Sources;
use crate::views::widgets::CodeListing;

#[derive(Default)]
pub(crate) struct MarkingState {
    /// `None` until they have been listed.
    pub gradebooks: Option<Vec<Listing>>,
    /// Whether the list has been asked for since it came into view.
    pub(super) has_asked_for_list: bool,
    /// It is kept while it is hidden, with anything that is half typed.
    pub class: Option<Box<ClassView>>,
    is_class_shown: bool,
    pub question: Option<OpenQuestion>,
}

/// A sheet that cannot be filled in until the user has answered.
pub(crate) struct OpenQuestion {
    pub sheet: File,
    pub options: FillOptions,
    pub question: SheetQuestion,
}

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct ClassView {
    pub review: Review,
    pub(super) list: StudentList,
    pub summary: Summary,
    pub(super) remarks: Vec<Remark>,
    /// Each student's number, for when names are hidden.
    aliases: Vec<usize>,
    pub(super) hides_names: bool,
    is_new: bool,
    pub(super) shows_summary: bool,
    student: Option<usize>,
    /// The index of the selected rule.
    pub(super) rule: usize,
    /// Points for that rule, which count once they are entered.
    pub(super) typed: String,
    /// One of the student's own programs that is shown, although it is not the one that is marked.
    pub(super) viewed: Option<usize>,
    pub(super) composer: Option<Composer>,
    /// The copies that the marker has begun to fix, by the student's folder.
    pub(super) fixes: HashMap<String, Fix>,
    pub(super) is_fixing: bool,
    pub(super) source: Option<ShownSource>,
    /// What was saved last.
    pub(super) last_edit: Option<String>,
    /// What the next frame must bring into view or give the keyboard to.
    pub(super) pending: Pending,
}

/// A program made ready to draw.
pub(super) struct ShownSource {
    pub student: usize,
    pub sources: Arc<Sources>,
    pub listings: Vec<CodeListing>,
}

pub(super) struct Fix {
    pub original: NamedProgram,
    pub sources: Sources,
    pub file: usize,
}

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is for another panel")]
pub(super) struct Pending {
    pub student: bool,
    pub rule: bool,
    pub search: bool,
    pub editor: bool,
    /// Pages of source to scroll down by.
    pub pages: f32,
}

impl MarkingState {
    pub(crate) fn shown_class(&self) -> Option<&ClassView> {
        self.class.as_deref().filter(|_| self.is_class_shown)
    }

    pub(super) fn shown_class_mut(&mut self) -> Option<&mut ClassView> {
        self.class.as_deref_mut().filter(|_| self.is_class_shown)
    }

    /// Goes back to the list, so that students' names and marks do not reach a projector by accident.
    pub(crate) fn hide_class(&mut self) {
        (self.is_class_shown, self.has_asked_for_list, self.question) = (false, false, None);
    }

    pub(crate) fn show_class_again(&mut self) {
        self.is_class_shown = true;
    }

    /// If that gradebook is already open, the marker keeps their place in it.
    pub(crate) fn show_class(&mut self, review: Review) {
        match &mut self.class {
            Some(class) if class.review.root == review.root => class.replace(review),
            _ => self.class = Some(Box::new(ClassView::new(review))),
        }
        self.is_class_shown = true;
    }
}

/// Whether the marker has still to look at this rule.
pub(super) fn is_open(rule: &RuleMark) -> bool {
    rule.is_undecided() || rule.ruling.is_some_and(|it| it.is_outdated)
}

impl ClassView {
    fn new(review: Review) -> Self {
        let mut class = Self {
            list: StudentList::default(),
            summary: review.summary(),
            remarks: review.remarks(),
            aliases: aliases(&review),
            hides_names: false,
            is_new: true,
            shows_summary: false,
            student: None,
            rule: 0,
            typed: String::new(),
            viewed: None,
            composer: None,
            fixes: HashMap::new(),
            is_fixing: false,
            source: None,
            last_edit: None,
            pending: Pending::default(),
            review,
        };
        class.rebuild_list();
        class
    }

    fn start_at_first_open(&mut self) {
        let mut rows = self.list.rows.iter().copied();
        if let Some(first) = rows
            .find(|&it| self.review.students[it].needs_marker())
            .or(self.list.rows.first().copied())
        {
            self.select(first);
        }
    }

    /// Takes the same gradebook as it is now, in which the students may have other indexes.
    pub(crate) fn replace(&mut self, review: Review) {
        let folder = self.selected().map(|(_, it)| it.folder().to_owned());
        let is_same = review.all_marks() == self.review.all_marks();
        self.review = review;
        if is_same {
            return;
        }
        self.aliases = aliases(&self.review);
        self.student = self
            .review
            .students
            .iter()
            .position(|it| Some(it.folder()) == folder.as_deref());
        (self.viewed, self.source) = (None, None);
        self.refresh();
        if matches!(self.list.filter, Filter::Group(_)) {
            self.list.filter = Filter::All;
        }
        self.rebuild_list();
    }

    /// Call when decisions have changed. The list keeps its rows, so that none moves under the marker.
    pub(crate) fn refresh(&mut self) {
        (self.summary, self.remarks) = (self.review.summary(), self.review.remarks());
        let rules = self.student.map_or(0, |it| self.review.rules_of(it).len());
        self.rule = self.rule.min(rules.saturating_sub(1));
    }

    pub(crate) fn follow_edit(&mut self, edited: &Edited, goes_on: bool) {
        self.refresh();
        let only = edited.students.iter().copied().exactly_one().ok();
        let whom = only
            .map(|it| format!(" ({})", self.name_of(it)))
            .unwrap_or_default();
        let verb = match edited.kind {
            EditKind::Do => "Saved",
            EditKind::Undo => "Undone",
            EditKind::Redo => "Redone",
        };
        self.last_edit = Some(format!("{verb}: {}{whom}", edited.title));
        if goes_on {
            self.go_to_next_open();
        } else if let Some(student) =
            only.filter(|_| edited.kind != EditKind::Do && only != self.student)
        {
            self.select(student);
        }
    }

    /// Call when the selected student's marks are for another program.
    pub(crate) fn follow_substitute(&mut self) {
        if let Some(student) = self.student {
            self.fixes.remove(self.review.students[student].folder());
            self.select(student);
        }
    }

    /// Call in every frame. The first call also selects the first student who needs the marker.
    pub(super) fn follow_preference(&mut self, hides_names: bool) {
        let is_new = std::mem::take(&mut self.is_new);
        if std::mem::replace(&mut self.hides_names, hides_names) != hides_names {
            (self.source, self.last_edit) = (None, None);
            self.list.search.clear();
            self.rebuild_list();
        }
        if is_new {
            self.start_at_first_open();
        }
    }

    /// Selects the first row if the selected student is no longer in the list.
    pub(super) fn rebuild_list(&mut self) {
        let aliases = self.hides_names.then_some(&self.aliases[..]);
        self.list.rebuild(&self.review, aliases);
        match self.list.rows.first() {
            _ if self.student.is_some_and(|it| self.list.rows.contains(&it)) => {
                self.pending.student = true;
            }
            Some(&first) => self.select(first),
            None => self.student = None,
        }
    }

    pub(crate) fn selected(&self) -> Option<(usize, &Student)> {
        self.student
            .map(|index| (index, &self.review.students[index]))
    }

    pub(super) fn selected_rule(&self) -> Option<RuleMark> {
        self.review.rules_of(self.student?).get(self.rule).cloned()
    }

    pub(super) fn names(&self, student: usize) -> Names<'_> {
        Names {
            marks: &self.review.students[student].marks,
            alias: self.hides_names.then(|| self.aliases[student]),
        }
    }

    pub(super) fn name_of(&self, student: usize) -> String {
        self.names(student).name()
    }

    /// The program that is on screen.
    pub(super) fn shown_program(&self) -> Option<Arc<Sources>> {
        let (_, student) = self.selected()?;
        match self.viewed {
            Some(index) => student
                .own_programs()
                .get(index)
                .map(|it| Arc::clone(&it.sources)),
            None => student.marks.sources.clone(),
        }
    }

    /// Also selects the rule that most needs a look.
    pub(super) fn select(&mut self, student: usize) {
        let rules = self.review.rules_of(student);
        let urgency = |it: &RuleMark| {
            (
                !is_open(it),
                it.ruling.is_none(),
                it.verdict != Verdict::Fault,
                it.points == 0.0,
            )
        };
        self.rule = rules
            .iter()
            .position_min_by_key(|it| urgency(it))
            .unwrap_or(0);
        let marks = &self.review.students[student].marks;
        self.viewed = (marks.sources.is_none() && !marks.programs.is_empty()).then_some(0);
        (self.student, self.composer, self.is_fixing) = (Some(student), None, false);
        (self.pending.student, self.pending.rule) = (true, true);
        self.typed.clear();
    }

    /// Moves by `offset` rows, and stops at the ends.
    pub(super) fn step_student(&mut self, offset: isize) {
        let rows = &self.list.rows;
        let row = rows.iter().position(|&it| Some(it) == self.student);
        let row = row.map_or(0, |it| it.saturating_add_signed(offset));
        if let Some(&student) = rows.get(row).or(rows.last()) {
            self.select(student);
        }
    }

    /// The student's next open rule, or else the next student in the list who has one.
    pub(super) fn go_to_next_open(&mut self) {
        let Some(student) = self.student else { return };
        match self
            .review
            .rules_of(student)
            .iter()
            .skip(self.rule + 1)
            .position(is_open)
        {
            Some(offset) => (self.rule, self.pending.rule) = (self.rule + 1 + offset, true),
            None => self.go_to_next_open_student(),
        }
    }

    pub(super) fn go_to_next_open_student(&mut self) {
        let rows = &self.list.rows;
        let row = rows.iter().position(|&it| Some(it) == self.student);
        let (before, after) = rows.split_at(row.map_or(0, |it| it + 1));
        if let Some(&next) = after
            .iter()
            .chain(before)
            .find(|&&it| self.review.students[it].needs_marker())
        {
            self.select(next);
        }
    }
}
