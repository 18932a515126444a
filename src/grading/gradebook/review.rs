//! A gradebook in memory, as a marker reads it. It holds no lock.

use std::borrow::Cow;

use itertools::Itertools;

use super::decisions::Substitute;
use super::format::{Header, Record};
use super::groups::{self, Group};
use super::log::DecisionLog;
use crate::grading::comment::RemarkId;
use crate::grading::exercise::Exercise;
use crate::grading::marks::{ClassInfo, Marks, NamedProgram, RuleMark};
use crate::platform::{ContentHash, File, FileKind, Folder};
use crate::sim::number::{excerpt, first_few};
use crate::sim::{Result, refuse};

#[derive(Clone)]
pub(crate) struct Review {
    pub root: Folder,
    pub class: ClassInfo,
    /// Only its rules and their points. See [`Self::open_exercise`].
    pub exercise: Exercise,
    exercise_path: Option<File>,
    /// In the order of their names.
    pub students: Vec<Student>,
    /// The largest comes first.
    pub groups: Vec<Group>,
    pub(super) log: DecisionLog,
}

#[derive(Clone)]
pub(crate) struct Student {
    /// With the marker's decisions.
    pub marks: Marks,
    pub(super) record: Record,
    /// Whether the record cannot be read, so that nothing can be decided.
    pub(super) is_damaged: bool,
    /// Indexes of the groups that they are in.
    pub groups: Vec<usize>,
}

pub(crate) struct Remark {
    pub id: RemarkId,
    pub text: String,
    pub uses: usize,
}

impl Student {
    /// It never changes, and no other student has it.
    pub(crate) fn folder(&self) -> &str {
        &self.record.folder
    }

    pub(crate) fn own_programs(&self) -> Vec<NamedProgram> {
        self.record.own_programs()
    }

    /// The names of the replays in their folder.
    pub(in crate::grading) fn replay_names(&self) -> impl Iterator<Item = &String> {
        let names = self.record.written.keys();
        names.filter(|name| FileKind::by_name(&File::new(name)) == Some(FileKind::Replay))
    }

    /// Whether a person has changed a feedback file in their folder of the gradebook at `root`.
    pub(in crate::grading) fn has_edited_feedback(&self, root: &Folder) -> bool {
        let mut files = self
            .record
            .written
            .iter()
            .filter(|(name, _)| name.starts_with("feedback"));
        files.any(|(name, hash)| {
            ContentHash::of(&root.inner(self.folder()).file(name)).is_some_and(|it| it != *hash)
        })
    }

    /// Whether a marker still has something to do here.
    pub(crate) fn needs_marker(&self) -> bool {
        !self.marks.submission.is_stale && self.marks.why_not_final().is_some()
    }
}

impl Review {
    /// Each record comes with whether it is damaged.
    pub(super) fn new(
        root: &Folder,
        header: &Header,
        records: Vec<(Record, bool)>,
        log: DecisionLog,
    ) -> Self {
        let exercise = header.outline();
        let students = records.into_iter().map(|(record, is_damaged)| Student {
            marks: record.decided(&exercise, &log.decisions),
            record,
            is_damaged,
            groups: Vec::new(),
        });
        let mut review = Self {
            root: root.clone(),
            class: header.class.clone(),
            students: students
                .sorted_by_cached_key(|it| it.marks.student.to_lowercase())
                .collect(),
            exercise,
            exercise_path: header.exercise_path.as_ref().map(File::new),
            groups: Vec::new(),
            log,
        };
        review.regroup();
        review
    }

    /// Whether its exercise is a lecturer's own, and not a classic.
    pub(crate) fn has_exercise_file(&self) -> bool {
        self.exercise_path.is_some()
    }

    /// The exercise as it is now, which can mark a program.
    pub(crate) fn open_exercise(&self) -> Result<Exercise> {
        match &self.exercise_path {
            Some(path) if !path.exists() => {
                refuse!(
                    "the exercise is no longer at {path}: put it back, or mark the class into {} with `steplab mark`",
                    self.root
                )
            }
            Some(path) => Exercise::open(path),
            None => Exercise::classic(&self.exercise.name),
        }
    }

    fn regroup(&mut self) {
        let found = self
            .students
            .iter()
            .map(|it| it.record.found(&self.log.decisions));
        let present = found
            .zip(&self.students)
            .map(|(marks, it)| (!it.marks.submission.is_stale).then_some(marks));
        self.groups = groups::of(present, &self.exercise);
        self.students.iter_mut().for_each(|it| it.groups.clear());
        for (index, group) in self.groups.iter().enumerate() {
            for &member in &group.members {
                self.students[member].groups.push(index);
            }
        }
    }

    /// Takes in the decisions that have been saved since, from here or from elsewhere. Returns the
    /// indexes of the students whom they affect.
    pub(crate) fn catch_up(&mut self) -> Result<Vec<usize>> {
        let affected = self.log.read_new(0)?;
        let (mut indexes, mut has_other_program) = (Vec::new(), false);
        for (index, student) in self.students.iter_mut().enumerate() {
            if affected.contains(&student.record.folder) {
                let marks = student.record.decided(&self.exercise, &self.log.decisions);
                has_other_program |= marks.sources != student.marks.sources;
                student.marks = marks;
                indexes.push(index);
            }
        }
        if has_other_program {
            self.regroup();
        }
        Ok(indexes)
    }

    pub(crate) fn all_marks(&self) -> Vec<&Marks> {
        self.students.iter().map(|it| &it.marks).collect()
    }

    /// The rules that can be decided. A submission that could not be marked has them all.
    pub(crate) fn rules_of(&self, student: usize) -> Cow<'_, [RuleMark]> {
        match &self.students[student].marks.rules[..] {
            [] => self.exercise.untested_rules().into(),
            rules => rules.into(),
        }
    }

    /// The group whose mistake this rule is part of, if the student is not alone in it.
    pub(crate) fn group_of(&self, student: usize, rule: &str) -> Option<&Group> {
        let mut groups = self.students[student]
            .groups
            .iter()
            .map(|&it| &self.groups[it]);
        groups.find(|it| it.members.len() > 1 && it.rules.iter().any(|id| id == rule))
    }

    pub(crate) fn substitute_of(&self, student: usize) -> Option<&Substitute> {
        let found = self.students[student]
            .record
            .substitute(&self.log.decisions);
        found.map(|(substitute, _)| substitute)
    }

    /// The sentences that name a student's replays. They are of the program that steplab took.
    pub(in crate::grading) fn replay_lines(&self, student: usize) -> &[String] {
        self.students[student]
            .record
            .current_replay_lines(&self.log.decisions)
    }

    /// The remarks that are in use, the most used first.
    pub(crate) fn remarks(&self) -> Vec<Remark> {
        let decisions = &self.log.decisions;
        let remark = |(id, uses)| {
            let text = decisions.remarks.get(&id)?.clone();
            Some(Remark { id, text, uses })
        };
        let remarks = decisions.uses().into_iter().filter_map(remark);
        remarks
            .sorted_by_key(|it| std::cmp::Reverse(it.uses))
            .collect()
    }

    /// Finds a student by their name, their folder or their id.
    pub(crate) fn student_named(&self, name: &str) -> Result<usize> {
        let matching = |is_match: &dyn Fn(&Student) -> bool| {
            self.students.iter().positions(is_match).collect_vec()
        };
        let mut found = matching(&|it| it.marks.student == name);
        if found.is_empty() {
            let name = name.trim().to_lowercase();
            found = matching(&|it| {
                let names = [&it.marks.student, &it.record.folder].into_iter();
                names
                    .chain(&it.marks.submission.id)
                    .any(|it| it.to_lowercase() == name)
            });
        }
        let names = |indexes: &[usize]| {
            first_few(
                &indexes
                    .iter()
                    .map(|&it| &self.students[it].marks.student)
                    .collect_vec(),
            )
        };
        match found[..] {
            [only] => Ok(only),
            [] => refuse!(
                "there is no student `{}`: choose from {}",
                excerpt(name),
                names(&matching(&|_| true))
            ),
            _ => refuse!(
                "`{}` could be {}: give the name exactly",
                excerpt(name),
                names(&found)
            ),
        }
    }
}
