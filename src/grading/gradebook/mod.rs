//! A gradebook is a folder with a mark sheet, a feedback folder for each student, and the records
//! from which these are generated. Students can be added or marked again later.

mod causes;
mod decided;
mod decisions;
mod edit;
mod format;
mod groups;
mod identity;
mod log;
mod marking;
mod migrations;
mod outputs;
mod replays;
mod review;
mod store;
mod summary;
#[cfg(test)]
mod tests;
mod transaction;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

pub(crate) use self::causes::find_causes;
pub(crate) use self::decisions::Substitute;
pub(crate) use self::edit::{Award, Edit, Edited};
pub(crate) use self::format::holds_gradebook;
use self::format::{DATA, HEADER, Header, Record, STUDENTS, record_path};
use self::identity::{Records, UniqueNames};
use self::log::DecisionLog;
pub(crate) use self::log::Kind as EditKind;
pub(crate) use self::marking::{Marked, WithReplays};
use self::outputs::Outputs;
use self::replays::Replays;
pub(crate) use self::review::{Remark, Review, Student};
pub(crate) use self::store::{GradebookStore, Listing};
pub(crate) use self::summary::Summary;
use self::transaction::Transaction;
use super::exercise::{Exercise, Rubric};
use super::feedback::Feedback;
use super::marks::{ClassInfo, Marks, Submission};
use super::sheets::{for_excel, sheet_of_marks};
use crate::platform::{ContentHash, File, FileKind, FileLock, Folder, Instant, Progress};
use crate::sim::number::first_few;
use crate::sim::{Error, Result, refuse};
use crate::trace::Sources;

pub(crate) const MARK_SHEET: &str = "marks.csv";
/// Each commit rewrites the whole sheet, which is slow for a large class. So the next commit waits
/// this many times as long as the last one took.
const PAUSE_PER_COMMIT: u32 = 10;

/// An open gradebook is locked, so no other steplab process can open it.
pub(crate) struct Gradebook {
    root: Folder,
    header: Header,
    /// The header's rules, with the points of its rubric if it has one.
    exercise: Exercise,
    /// Their marks include the decisions, and leave out source code to save memory in a large class.
    records: Records,
    log: DecisionLog,
    /// The rows whose records cannot be read. Their files are left as they are.
    damaged: Vec<Marks>,
    pending: Transaction,
    next_commit: Instant,
    /// Once a commit has failed, `records` is ahead of the disk, and nothing more may be written.
    failure: Option<Error>,
    /// Notices for the user, keyed by the name of the folder that they are about.
    notices: BTreeMap<String, Vec<String>>,
    _lock: FileLock,
}

/// The place in a gradebook that is kept for one student's marks.
pub(crate) struct Row {
    student: String,
    folder: String,
    class: Option<String>,
    /// Set if a student from a class is marked again alone, so that they keep their ids.
    submission: Option<Submission>,
    /// The programs that a marker has tried in place of the student's. They are marked again too.
    substitutes: Vec<Arc<Sources>>,
}

impl Gradebook {
    /// Creates the gradebook if it does not exist.
    pub(crate) fn open(root: &Folder, exercise: &Exercise, progress: &Progress) -> Result<Self> {
        root.inner(STUDENTS).create()?;
        Self::load(root, Some(exercise), progress)
    }

    /// Needs no exercise. It brings the sheet and the feedback up to date with the decisions.
    pub(crate) fn open_existing(root: &Folder, progress: &Progress) -> Result<Self> {
        if !holds_gradebook(root) {
            refuse!("{root} is not a gradebook: name the folder that `steplab mark --out` wrote");
        }
        Self::load(root, None, progress)
    }

    fn load(root: &Folder, exercise: Option<&Exercise>, progress: &Progress) -> Result<Self> {
        let lock = FileLock::take(&root.inner(DATA).file("lock"), progress)?;
        Transaction::recover(root)?;
        let mut header = match exercise {
            Some(exercise) if !holds_gradebook(root) => Header {
                exercise: exercise.name.clone(),
                ..Header::default()
            },
            _ => format::read(&root.file(HEADER))?,
        };
        match exercise {
            Some(exercise) if header.exercise != exercise.name => refuse!(
                "{root} holds the marks for {}: choose another folder for {}",
                header.exercise,
                exercise.name
            ),
            Some(exercise) => header.describe(exercise),
            None => migrations::add_rules(&mut header),
        }
        let mut log = DecisionLog::new(root);
        let decided = log.read_new(header.decisions_written)?;
        header.decisions_written = log.bytes_read;
        let mut gradebook = Self {
            root: root.clone(),
            exercise: header.outline(),
            header,
            records: Records::new(),
            log,
            damaged: Vec::new(),
            pending: Transaction::default(),
            next_commit: Instant::now(),
            failure: None,
            notices: BTreeMap::new(),
            _lock: lock,
        };
        for file in root.inner(STUDENTS).files() {
            match gradebook.read_record(&file.stem()) {
                Ok(record) if decided.contains(&record.folder) => {
                    _ = gradebook.write_record(record, None)?;
                }
                Ok(record) => {
                    let marks = record.decided(&gradebook.exercise, &gradebook.log.decisions);
                    gradebook.remember(record, marks);
                }
                Err(error) => gradebook
                    .damaged
                    .push(Marks::from_error(file.stem(), &error)),
            }
        }
        if !decided.is_empty() {
            gradebook.log.flush();
            gradebook.commit()?;
        }
        Ok(gradebook)
    }

    pub(crate) fn student_count(&self) -> usize {
        self.records.len()
    }

    /// `None` if the exercise's default points are used.
    pub(crate) fn rubric(&self) -> Option<&Rubric> {
        self.header.rubric.as_ref()
    }

    /// Rescores every student with the rubric, so that all the rows are out of the same total.
    pub(crate) fn set_rubric(&mut self, rubric: &Rubric) -> Result {
        if self.rubric() == Some(rubric) {
            return Ok(());
        }
        self.header.rubric = Some(rubric.clone());
        let exercise = self.header.outline();
        self.exercise.clone_from(&exercise);
        let folders: Vec<_> = self.records.keys().cloned().collect();
        self.change_records(&folders, |marks| exercise.score(marks))
    }

    /// Finds or makes a row for a program that is marked alone.
    pub(crate) fn row_for(&self, student: &str, submission: &Submission) -> Row {
        if let Some(record) = identity::find_single(&self.records, submission) {
            return Row {
                student: record.marks.student.clone(),
                folder: record.folder.clone(),
                class: record.class.clone(),
                submission: record
                    .class
                    .as_ref()
                    .map(|_| record.marks.submission.clone()),
                substitutes: self.substitutes_in(&record.folder),
            };
        }
        let mut names = UniqueNames::new(&self.root, &self.records, &HashSet::new());
        let parent = Folder::of(&File::new(&submission.key)).file("").name();
        let student = names.for_row(student, submission.id.as_ref().unwrap_or(&parent));
        Row {
            folder: names.for_folder(&student),
            student,
            class: None,
            submission: None,
            substitutes: Vec::new(),
        }
    }

    /// Finds or creates a row for each student of a class. Anyone who has left the class keeps
    /// their row, which is flagged as stale.
    pub(crate) fn rows_for<'a>(
        &mut self,
        class: &ClassInfo,
        students: impl Iterator<Item = (&'a str, &'a Submission)>,
    ) -> Result<Vec<Row>> {
        let students: Vec<_> = students.collect();
        let copies = identity::earlier_copies(&self.records, &class.path, &students);
        let found = identity::find_class(&self.records, &class.path, &copies, &students);
        let returning: HashSet<_> = found.iter().flatten().collect();
        let mut names = UniqueNames::new(&self.root, &self.records, &returning);
        let mut rows = Vec::new();
        for (folder, (name, submission)) in found.iter().zip(students) {
            let student = names.for_row(name, submission.id.as_ref().unwrap_or(&class.name));
            rows.push(Row {
                folder: folder.clone().unwrap_or_else(|| names.for_folder(&student)),
                student,
                class: Some(class.path.clone()),
                submission: None,
                substitutes: folder
                    .iter()
                    .flat_map(|it| self.substitutes_in(it))
                    .collect(),
            });
        }
        let has_left = |record: &&Record| {
            !returning.contains(&record.folder)
                && record.class.as_ref().is_some_and(|it| copies.contains(it))
        };
        let left = self.records.values().filter(has_left);
        let left: Vec<_> = left.map(|record| record.folder.clone()).collect();
        self.header.class = class.clone();
        self.change_records(&left, |marks| marks.submission.is_stale = true)?;
        Ok(rows)
    }

    fn substitutes_in(&self, folder: &str) -> Vec<Arc<Sources>> {
        let marks = self
            .records
            .get(folder)
            .into_iter()
            .flat_map(|it| &it.substitutes);
        marks.filter_map(|it| it.sources.clone()).collect()
    }

    /// Stores a student's marks. Returns them with the row's name, the rubric and the decisions.
    /// They are written to disk soon, and at the latest by the next [`Self::commit`].
    pub(crate) fn put(&mut self, row: &Row, marked: Marked) -> Result<Marks> {
        let Marked {
            mut marks,
            substitutes,
            replays,
        } = marked;
        let mut record = self.records.get(&row.folder).cloned().unwrap_or_default();
        record.folder.clone_from(&row.folder);
        let mut student = row.student.clone();
        if let Some(same) = self.same_work_from_elsewhere(row, &marks) {
            student.clone_from(&same.marks.student);
            record = same;
        }
        marks.student = student;
        match (&row.class, &row.submission) {
            (_, Some(submission)) => marks.submission = submission.clone(),
            (None, None) if record.class.is_some() => marks.submission = record.marks.submission,
            _ => record.class.clone_from(&row.class),
        }
        record.marks = marks;
        record
            .substitutes
            .retain(|old| substitutes.iter().all(|new| new.sources != old.sources));
        record.substitutes.extend(substitutes);
        if self.rubric().is_some() {
            record.all_marks().for_each(|it| self.exercise.score(it));
        }
        let marks = self.write_record(record, Some(replays))?;
        self.commit_if_due()?;
        Ok(marks)
    }

    fn commit_if_due(&mut self) -> Result {
        if Instant::now() >= self.next_commit {
            self.commit()?;
        }
        Ok(())
    }

    /// Finds a record with the same student name and program but a different path. A late student
    /// is often marked alone, and then again as part of the class.
    fn same_work_from_elsewhere(&self, row: &Row, marks: &Marks) -> Option<Record> {
        if marks.student == row.student || self.records.contains_key(&row.folder) {
            return None;
        }
        let mut records = self.records.values();
        let namesake = records.find(|record| record.marks.student == marks.student)?;
        let record = self.read_record(&namesake.folder).ok()?;
        let is_same = record.class.is_some() != row.class.is_some()
            && record.marks.sources.is_some()
            && record.marks.sources == marks.sources;
        is_same.then_some(record)
    }

    /// Writes the pending changes and the updated mark sheet.
    pub(crate) fn commit(&mut self) -> Result {
        self.failure.clone().map_or(Ok(()), Err)?;
        let began = Instant::now();
        let committed = self.write_sheet_and_commit();
        self.next_commit = Instant::now() + began.elapsed() * PAUSE_PER_COMMIT;
        self.failure = committed.clone().err();
        committed
    }

    fn damaged_without_record(&self) -> impl Iterator<Item = &Marks> {
        let damaged = self.damaged.iter();
        damaged.filter(|it| !self.records.contains_key(&it.student))
    }

    fn write_sheet_and_commit(&mut self) -> Result {
        let mut students: Vec<_> = self.records.values().map(|it| &it.marks).collect();
        students.extend(self.damaged_without_record());
        students.sort_by_cached_key(|marks| marks.student.to_lowercase());
        if !students.is_empty() {
            let sheet = for_excel(&sheet_of_marks(students.into_iter())?);
            let written = &mut self.header.written;
            let mut outputs = Outputs::new(&self.root, String::new(), written, &mut self.pending);
            outputs.put(&File::new(MARK_SHEET).stem(), "csv", sheet);
            self.notices.insert(String::new(), outputs.finish(&["csv"]));
        }
        self.write_own_file(HEADER.to_owned(), format::encode(&self.header)?);
        std::mem::take(&mut self.pending).commit(&self.root)
    }

    /// Sentences that name the files which were not replaced, because a person had edited them.
    pub(crate) fn kept_files(&self) -> impl Iterator<Item = &String> {
        self.notices.values().flatten()
    }

    /// Sentences that tell the user what is stale, and which edited files were not replaced.
    pub(crate) fn notices(&self) -> Vec<String> {
        let students = self.records.values().map(|record| &record.marks);
        let stale = students.filter(|marks| marks.submission.is_stale);
        let stale: Vec<_> = stale.map(|marks| &marks.student).collect();
        let mut notices: Vec<_> = self.kept_files().cloned().collect();
        if !stale.is_empty() {
            notices.push(format!(
                "No longer in the class: {}. Their rows and feedback are kept, and are stale.",
                first_few(&stale)
            ));
        }
        let students = self.records.values().map(|record| &record.marks);
        let changed: Vec<_> = students
            .filter(|it| it.has_outdated_decision)
            .map(|it| &it.student)
            .collect();
        if !changed.is_empty() {
            notices.push(format!("Changed since a marker decided on them: {}. They get no grade until those decisions are made again or kept.", first_few(&changed)));
        }
        notices
    }

    /// Every student, with their sources.
    pub(crate) fn review(&self) -> Review {
        let damaged = |marks: Marks| {
            let folder = marks.student.clone();
            (
                Record {
                    folder,
                    marks,
                    ..Record::default()
                },
                true,
            )
        };
        let read = |folder: &String| match self.read_record(folder) {
            Ok(record) => (record, false),
            Err(error) => damaged(Marks::from_error(folder.clone(), &error)),
        };
        let mut records: Vec<_> = self.records.keys().map(read).collect();
        records.extend(self.damaged_without_record().cloned().map(damaged));
        Review::new(&self.root, &self.header, records, self.log.clone())
    }

    fn read_record(&self, folder: &str) -> Result<Record> {
        let file = self.root.file(&record_path(folder));
        let record: Record = format::read(&file)?;
        if !record
            .written
            .keys()
            .chain([&record.folder])
            .all(|it| Folder::is_safe_name(it))
        {
            refuse!("{file} is damaged");
        }
        Ok(record)
    }

    fn remember(&mut self, mut record: Record, decided: Marks) {
        record.marks = decided.without_replays();
        self.records.insert(record.folder.clone(), record);
    }

    fn change_records(&mut self, folders: &[String], change: impl Fn(&mut Marks)) -> Result {
        for folder in folders {
            let mut record = self.read_record(folder)?;
            record.all_marks().for_each(&change);
            self.write_record(record, None)?;
        }
        self.commit()
    }

    /// If `replays` is `None`, the student's existing replays are kept. Returns the marks as they count.
    fn write_record(&mut self, mut record: Record, replays: Option<Replays>) -> Result<Marks> {
        let marks = record.decided(&self.exercise, &self.log.decisions);
        let mut written = std::mem::take(&mut record.written);
        let replay = FileKind::Replay.extension();
        let prefix = format!("{}/", record.folder);
        let mut outputs = Outputs::new(&self.root, prefix, &mut written, &mut self.pending);
        let mut renewed = vec!["txt", "html"];
        if let Some(Replays(replays)) = replays {
            renewed.push(replay);
            let line_for = |(rule, text): (String, Result<String>)| match text {
                Ok(text) => {
                    let name = outputs.put(&rule, replay, text.into_bytes());
                    format!("To see {rule} break, open {name} in steplab.")
                }
                Err(error) => format!("There is no replay for {rule}: {error}."),
            };
            record.replay_lines = replays.into_iter().map(line_for).collect();
        }
        let feedback = Feedback {
            exercise: &self.exercise,
            marks: &marks,
            replay_lines: record.current_replay_lines(&self.log.decisions),
        };
        outputs.put("feedback", "txt", feedback.text().into_bytes());
        outputs.put("feedback", "html", feedback.page().into_bytes());
        self.notices
            .insert(record.folder.clone(), outputs.finish(&renewed));

        record.written = written;
        self.write_own_file(record_path(&record.folder), format::encode(&record)?);
        self.remember(record, marks.clone());
        Ok(marks)
    }

    fn write_own_file(&mut self, path: String, bytes: Vec<u8>) {
        let old = ContentHash::of(&self.root.file(&path));
        self.pending.write(path, bytes, old);
    }
}
