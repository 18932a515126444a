//! Matches students to existing records, and chooses names for new rows and folders.
//!
//! When in doubt, a new row is added, because replacing the wrong row would lose someone's marks.

use std::collections::{BTreeMap, HashMap, HashSet};

use unicode_normalization::char::is_combining_mark;

use super::format::Record;
use crate::grading::marks::Submission;
use crate::platform::{File, Folder};

const MAX_FOLDER_NAME_BYTES: usize = 80;
/// Windows reserves these names for devices, with or without a digit.
const RESERVED_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// A gradebook's records, keyed by folder name.
pub(super) type Records = BTreeMap<String, Record>;

/// Whether a program that was marked alone, at `path`, is one of these files of a class.
fn is_in_class_files(path: &str, class: &str, files: &[String]) -> bool {
    let path = path.replace('\\', "/");
    let within = path.strip_prefix(&format!("{}/", class.replace('\\', "/")));
    within.is_some_and(|within| {
        let folder = format!("{within}/");
        files
            .iter()
            .any(|file| file == within || file.starts_with(&folder))
    })
}

/// The record of a program that is marked alone, if it has one.
pub(super) fn find_single<'a>(records: &'a Records, submission: &Submission) -> Option<&'a Record> {
    let mut found = records.values().filter(|record| {
        let recorded = &record.marks.submission;
        recorded.key == submission.key
            || (record.class.as_ref())
                .is_some_and(|class| is_in_class_files(&submission.key, class, &recorded.files))
    });
    found.next().filter(|_| found.next().is_none())
}

/// The paths of the earlier classes that this class is a new copy of. Two classes count as the same
/// if they have the same path, or if at least half of the students of each are in the other.
pub(super) fn earlier_copies(
    records: &Records,
    class: &str,
    students: &[(&str, &Submission)],
) -> HashSet<String> {
    let identity_of = |name: &'_ str, it: &'_ Submission| match it.system {
        Some(_) => it.key.clone(),
        None => name.to_owned(),
    };
    let new: HashSet<_> = students
        .iter()
        .map(|(name, it)| identity_of(name, it))
        .collect();
    // For each earlier class, its size and how many of its students are in the new one.
    let mut counts: HashMap<&String, (usize, usize)> = HashMap::new();
    for Record { class, marks, .. } in records.values() {
        if let Some(class) = class {
            let (size, shared) = counts.entry(class).or_default();
            *size += 1;
            *shared += usize::from(new.contains(&identity_of(&marks.student, &marks.submission)));
        }
    }
    let is_copy = |&(_, (size, shared)): &(_, (usize, usize))| 2 * shared >= size.max(new.len());
    let copies = counts
        .into_iter()
        .filter(is_copy)
        .map(|(path, _)| path.clone());
    copies.chain([class.to_owned()]).collect()
}

/// For each student of a class, the folder of their record if they have one.
pub(super) fn find_class(
    records: &Records,
    class: &str,
    copies: &HashSet<String>,
    students: &[(&str, &Submission)],
) -> Vec<Option<String>> {
    let (mut by_key, mut by_name, mut singles) = (HashMap::new(), HashMap::new(), Vec::new());
    for record in records.values() {
        let marks = &record.marks;
        let is_in_copy = record.class.as_ref().is_some_and(|it| copies.contains(it));
        if is_in_copy || marks.submission.id.is_some() {
            by_key.insert(marks.submission.key.as_str(), &record.folder);
        }
        if is_in_copy && marks.submission.system.is_none() {
            by_name.insert(marks.student.as_str(), &record.folder);
        } else if record.class.is_none() {
            singles.push(record);
        }
    }
    let mut found: Vec<_> = (students.iter())
        .map(|(_, submission)| by_key.remove(submission.key.as_str()))
        .collect();
    let mut claimed: HashSet<_> = found.iter().flatten().copied().collect();
    for (folder, (name, submission)) in found.iter_mut().zip(students) {
        let marked_alone = || {
            let mut singles = singles.iter();
            singles.find(|it| is_in_class_files(&it.marks.submission.key, class, &submission.files))
        };
        if folder.is_none() {
            let other = by_name
                .remove(name)
                .or_else(|| Some(&marked_alone()?.folder));
            *folder = other.filter(|&other| claimed.insert(other));
        }
    }
    found.into_iter().map(Option::<&String>::cloned).collect()
}

pub(super) struct UniqueNames<'a> {
    root: &'a Folder,
    students: HashSet<String>,
    /// In lower case, since some file systems are case-insensitive.
    folders: HashSet<String>,
}

impl<'a> UniqueNames<'a> {
    /// `renamed` lists the folders of the rows that will be renamed. Their names can be reused.
    pub(super) fn new(root: &'a Folder, records: &Records, renamed: &HashSet<&String>) -> Self {
        let staying = records.values().filter(|it| !renamed.contains(&it.folder));
        Self {
            root,
            students: staying.map(|it| it.marks.student.clone()).collect(),
            folders: records.keys().map(|folder| folder.to_lowercase()).collect(),
        }
    }

    /// If the name is taken, `origin` is added to it.
    pub(super) fn for_row(&mut self, name: &str, origin: &str) -> String {
        let numbered = (2..usize::MAX).map(|copy| format!("{name} ({origin} {copy})"));
        let mut names = [name.to_owned(), format!("{name} ({origin})")]
            .into_iter()
            .chain(numbered);
        names
            .find(|it| self.students.insert(it.clone()))
            .unwrap_or_default()
    }

    /// A name as close to the student's as possible that is valid on every operating system.
    pub(super) fn for_folder(&mut self, student: &str) -> String {
        let is_unsafe = |letter: char| {
            !letter.is_alphanumeric() && !is_combining_mark(letter) && !" -_(),".contains(letter)
        };
        let plain = student.replace(is_unsafe, "_");
        let mut stem = plain[..plain.floor_char_boundary(MAX_FOLDER_NAME_BYTES)]
            .trim()
            .to_owned();
        if stem.is_empty()
            || RESERVED_NAMES.contains(&stem.to_lowercase().trim_end_matches(char::is_numeric))
        {
            stem.push('_');
        }
        let is_a_file = |file: File| file.exists() && Folder::at(&file).is_none();
        let numbered = (2..usize::MAX).map(|copy| format!("{stem}-{copy}"));
        let mut names = [stem.clone()].into_iter().chain(numbered);
        let is_free = |name: &String| {
            !is_a_file(self.root.file(name)) && self.folders.insert(name.to_lowercase())
        };
        names.find(is_free).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folder_names_are_safe_and_unique() {
        let root = Folder::new("no such folder");
        let mut names = UniqueNames::new(&root, &Records::new(), &HashSet::new());
        let students = [
            "../up",
            "Zoë Ng",
            "zoë ng",
            "a/b",
            "a\\b",
            "COM1",
            "",
            "=1+1",
            "लक्ष्मी",
        ];
        let folders = [
            "___up",
            "Zoë Ng",
            "zoë ng-2",
            "a_b",
            "a_b-2",
            "COM1_",
            "_",
            "_1_1",
            "लक्ष्मी",
        ];
        assert_eq!(students.map(|student| names.for_folder(student)), folders);
    }
}
