//! Works out which files of a download belong to which student.
//!
//! In each folder:
//!
//! 1. An entry with a course system's label belongs to the student named in the label.
//! 2. A folder or a zip that holds several students is searched recursively.
//! 3. Any other folder, zip or file belongs to one student, and gives the student's name.
//!
//! Everything else is listed as passed over.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use strum::{IntoStaticStr, VariantArray};

use super::download::{Entry, Kind};
use super::names::{independent_entries, people_among};
use super::student::Student;
use super::systems;
use crate::grading::marks::{PassedOver, Submission};
use crate::sim::Named;
use crate::sim::number::first_few;

/// How many levels of nested zips are opened in the search for students.
const MAX_ZIP_DEPTH: usize = 3;

/// Whether a folder that holds several programs is one student or a section of the class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Folders {
    Students,
    Sections,
}

impl Named for Folders {
    const KIND: &'static str = "kind of folder";
}

#[derive(Default)]
pub(super) struct Layout {
    /// Sorted by name. The names are unique.
    pub students: Vec<Student>,
    /// The number of files that belong to a student.
    pub students_files: usize,
    pub passed_over: Vec<PassedOver>,
    pub notes: Vec<String>,
    /// Set if the user must say whether the folders are students or sections. Explains why.
    pub question: Option<String>,
}

/// What the contents of a folder or a zip suggest about it.
#[derive(Default)]
struct FolderSummary {
    /// A course system's labels are somewhere inside it.
    holds_download: bool,
    is_like_a_class: bool,
    /// The programs in it that are named like people.
    people: HashSet<String>,
}

/// The entries inside a folder or a zip, and the number of zips that they are nested in.
fn list_contents(entry: &Entry, zip_depth: usize) -> Option<(Vec<Entry>, usize)> {
    match &entry.kind {
        Kind::Folder(entries) => Some((entries.clone(), zip_depth)),
        _ if entry.is_zip() && zip_depth < MAX_ZIP_DEPTH => {
            Some((entry.unzip().ok()?.0, zip_depth + 1))
        }
        _ => None,
    }
}

fn holds_download(entries: &[Entry]) -> bool {
    systems::is_download(entries)
        || entries
            .iter()
            .any(|entry| matches!(&entry.kind, Kind::Folder(inner) if holds_download(inner)))
}

/// `None` for an ordinary file.
fn summarise(entry: &Entry, zip_depth: usize) -> Option<FolderSummary> {
    let (entries, zip_depth) = list_contents(entry, zip_depth)?;
    let items = independent_entries(&entries);
    let mut summary = if let [only] = items[..] {
        summarise(only, zip_depth).unwrap_or_default()
    } else {
        let programs: Vec<_> = items.iter().filter(|it| it.may_hold_program()).collect();
        let is_single_program = matches!(programs[..], [only] if only.is_named_like_a_program());
        FolderSummary {
            is_like_a_class: items.len() > 1 && !is_single_program,
            people: people_among(&items),
            holds_download: false,
        }
    };
    if summary.people.is_empty() && entry.is_named_like_a_class() {
        summary.people = people_among(&items);
    }
    summary.holds_download |= holds_download(&entries);
    summary.is_like_a_class |= entry.is_named_like_a_class() && !summary.people.is_empty();
    Some(summary)
}

impl Layout {
    pub(super) fn of(entries: Vec<Entry>, folders: Option<Folders>) -> Self {
        let mut layout = Self::default();
        layout.read_folder(entries, folders, 0);
        layout.make_names_unique();
        layout
    }

    fn read_folder(&mut self, mut entries: Vec<Entry>, folders: Option<Folders>, zip_depth: usize) {
        let students_before = self.students.len();
        entries.retain(|entry| match entry.kind {
            Kind::Ignored { reason, .. } => self.pass_over(entry, reason),
            _ => true,
        });
        let files_in = |entries: &[Entry]| entries.iter().map(Entry::file_count).sum::<usize>();
        self.students_files += files_in(&entries);
        self.students.extend(systems::take_students(&mut entries));
        self.students_files -= files_in(&entries);
        entries.retain(|it| !it.is_course_document() || self.pass_over(it, "not a submission"));

        let summaries: Vec<_> = entries.iter().map(|it| summarise(it, zip_depth)).collect();
        let has_labels = self.students.len() > students_before;
        let candidates = entries
            .iter()
            .filter(|it| !it.is_file() || it.may_hold_program());
        let is_alone = !has_labels && candidates.count() == 1;
        if folders.is_none() && !is_alone && self.question.is_none() {
            self.question = question_about(&entries, &summaries);
        }

        let mut student_entries = Vec::new();
        for (entry, summary) in entries.into_iter().zip(summaries) {
            let summary = summary.unwrap_or_default();
            let is_whole_class = summary.is_like_a_class
                && (is_alone
                    || (entry.is_named_like_a_class()
                        && !summary.people.is_empty()
                        && folders.is_none()));
            let inner_folders = if summary.holds_download || is_whole_class {
                Some(folders)
            } else if folders == Some(Folders::Sections) && is_section(&entry, &summary, zip_depth)
            {
                Some(Some(Folders::Students))
            } else {
                None
            };
            match inner_folders.and_then(|it| Some((it, list_contents(&entry, zip_depth)?))) {
                Some((folders, (inner, depth))) => {
                    self.notes
                        .push(format!("The students are read from inside {}.", entry.path));
                    self.read_folder(inner, folders, depth);
                }
                None => student_entries.push(entry),
            }
        }

        // A PDF next to a whole class is the lecturer's. One among programs is a student's.
        if self.students.len() > students_before
            && student_entries
                .iter()
                .all(|it| it.is_file() && !it.may_hold_program())
        {
            student_entries.retain(|entry| self.pass_over(entry, "not a submission"));
        }
        self.students_files += files_in(&student_entries);
        self.add_unlabelled(student_entries);
    }

    /// Always returns `false`, so that a `retain` callback can use it to drop the entry.
    fn pass_over(&mut self, entry: &Entry, reason: &str) -> bool {
        self.passed_over.push(PassedOver {
            path: entry.path.clone(),
            files: entry.file_count(),
            reason: reason.to_owned(),
        });
        false
    }

    /// Each program or folder is one student. A file such as `ada.pdf` is grouped with `ada.py`.
    fn add_unlabelled(&mut self, mut entries: Vec<Entry>) {
        let is_companion = |entry: &Entry| entry.is_file() && !entry.may_hold_program();
        entries.sort_by_key(is_companion);
        let mut by_stem: BTreeMap<String, Vec<Vec<Entry>>> = BTreeMap::new();
        for entry in entries {
            let namesakes = by_stem.entry(entry.stem().to_owned()).or_default();
            match namesakes.first_mut().filter(|_| is_companion(&entry)) {
                Some(files) => files.push(entry),
                None => namesakes.push(vec![entry]),
            }
        }
        for (name, namesakes) in by_stem {
            self.students
                .extend(namesakes.into_iter().map(|entries| Student {
                    name: name.clone(),
                    submission: Submission {
                        key: entries[0].path.clone(),
                        files: entries.iter().flat_map(Entry::file_paths).collect(),
                        ..Submission::default()
                    },
                    entries,
                    notes: Vec::new(),
                }));
        }
    }

    fn make_names_unique(&mut self) {
        let counts = self.students.iter().counts_by(|it| it.name.to_lowercase());
        let copies: HashSet<_> = (counts.keys().filter_map(|name| strip_copy_number(name)))
            .filter(|&original| counts.contains_key(original))
            .collect();
        let (mut names, mut keys) = (HashSet::new(), HashSet::new());
        for student in &mut self.students {
            let submission = &mut student.submission;
            let name = student.name.to_lowercase();
            if copies.contains(strip_copy_number(&name).unwrap_or(&name)) {
                student
                    .notes
                    .push("Another submission has nearly the same name.".to_owned());
            }
            if counts[&student.name.to_lowercase()] > 1 {
                let difference = submission.id.as_ref().unwrap_or(&submission.key);
                student.name = format!("{} ({difference})", student.name);
                if submission.id.is_none() {
                    student
                        .notes
                        .push("Another submission has the same name.".to_owned());
                }
            }
            student.name = make_unique(&student.name, &mut names);
            submission.key = make_unique(&submission.key, &mut keys);
        }
        self.students
            .sort_by_cached_key(|student| (student.name.to_lowercase(), student.name.clone()));
    }
}

/// A browser names the second download of `ada.py` as `ada (1).py`.
fn strip_copy_number(name: &str) -> Option<&str> {
    let (original, number) = name.strip_suffix(')')?.rsplit_once('(')?;
    number.parse::<u32>().ok().map(|_| original.trim_end())
}

/// Returns `text`, with a number added if it is already in `used`.
fn make_unique(text: &str, used: &mut HashSet<String>) -> String {
    let mut candidate = text.to_owned();
    let mut copy = 1;
    while !used.insert(candidate.clone()) {
        copy += 1;
        candidate = format!("{text} {copy}");
    }
    candidate
}

/// Even if the user says that folders are sections, a folder with only `exp.py` is one student.
fn is_section(entry: &Entry, summary: &FolderSummary, zip_depth: usize) -> bool {
    let holds_a_person =
        |(entries, _): (Vec<_>, _)| !people_among(&independent_entries(&entries)).is_empty();
    summary.is_like_a_class
        || (!entry.is_zip() && list_contents(entry, zip_depth).is_some_and(holds_a_person))
}

/// Returns a question for the user if at least half of the folders hold several programs that are
/// named like people. A name that occurs in two folders is assumed not to be a person's.
fn question_about(entries: &[Entry], summaries: &[Option<FolderSummary>]) -> Option<String> {
    let folders: Vec<_> = (entries.iter().zip(summaries))
        .filter_map(|(entry, summary)| Some((entry, summary.as_ref()?)))
        .filter(|(entry, summary)| entry.may_hold_program() && !summary.holds_download)
        .collect();
    let everyone = folders.iter().flat_map(|(_, summary)| &summary.people);
    let counts = everyone.counts();
    let mut like_sections = Vec::new();
    for (entry, summary) in &folders {
        let only_here = summary.people.iter().filter(|name| counts[name] == 1);
        let people: Vec<_> = only_here.sorted().collect();
        like_sections.extend((people.len() > 1).then_some((entry, people)));
    }
    let (example, people) = like_sections.first()?;
    (2 * like_sections.len() >= folders.len()).then(|| {
        format!(
            "This class can be read in two ways: {} may be one student with several programs, or a \
             section with the students {}.",
            example.path,
            first_few(people)
        )
    })
}
