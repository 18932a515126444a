//! Keeps a gradebook of each class that is marked in the window, so that closing it loses no marks.

use serde::Deserialize;

use super::Gradebook;
use super::replays::Replays;
use crate::grading::marks::{ClassInfo, Marks};
use crate::labs::LabId;
use crate::platform::{ContentHash, File, Folder, Progress};
use crate::sim::{Context, Named, Result};

/// Stands for the path of the class in version 1, which did not keep it.
const VERSION_1_PATH: &str = "version 1";
const MAX_VERSION_1_BYTES: usize = 8 << 20;

/// The classes of one lab.
#[derive(Clone)]
pub(crate) struct ClassStore {
    folder: Folder,
    lab: LabId,
}

/// Version 1 kept only the latest class, in a file for each student.
#[derive(Deserialize)]
struct Version1 {
    class: String,
    size: usize,
    marks: Marks,
}

impl ClassStore {
    pub(crate) fn new(top: &Folder, lab: LabId) -> Self {
        let folder = top.inner(lab.name());
        Self { folder, lab }
    }

    fn folder_of(&self, class_path: &str) -> Folder {
        let stamp = ContentHash::of_bytes(class_path.as_bytes());
        self.folder.inner(&stamp.to_string())
    }

    pub(crate) fn open(&self, class_path: &str, progress: &Progress) -> Result<Gradebook> {
        Gradebook::open(&self.folder_of(class_path), self.lab, progress)
    }

    /// The latest first.
    pub(crate) fn classes(&self, progress: &Progress) -> Result<Vec<ClassInfo>> {
        self.migrate_version_1(progress)?;
        let folders = self.folder.folders();
        let mut classes: Vec<_> = folders.iter().filter_map(Gradebook::peek).collect();
        classes.sort_by_key(|(age, class)| (class.path == VERSION_1_PATH, *age));
        Ok(classes.into_iter().map(|(_, class)| class).collect())
    }

    /// A file that cannot be read becomes a row that says so. The old files are left as they are.
    fn migrate_version_1(&self, progress: &Progress) -> Result {
        let mut files = self.folder.files();
        files.retain(|file| file.has_extension("json"));
        if files.is_empty() {
            return Ok(());
        }
        let mut gradebook = self.open(VERSION_1_PATH, progress)?;
        // A migration that was interrupted is done again.
        if gradebook.student_count() >= files.len() {
            return Ok(());
        }
        let mut class = ClassInfo {
            path: VERSION_1_PATH.to_owned(),
            ..ClassInfo::default()
        };
        let mut students = Vec::new();
        for file in &files {
            let mut marks = match read_version_1(file) {
                Ok(stored) => {
                    (class.name, class.size) = (stored.class, stored.size);
                    stored.marks
                }
                Err(error) => Marks::of_error(file.name(), &error),
            };
            marks.submission.key = file.name();
            students.push(marks);
        }
        let names = students
            .iter()
            .map(|it| (it.student.as_str(), &it.submission));
        for (row, marks) in gradebook.rows_for(&class, names)?.iter().zip(&mut students) {
            gradebook.put(row, marks, Replays::default())?;
        }
        gradebook.commit()
    }
}

fn read_version_1(file: &File) -> Result<Version1> {
    serde_json::from_str(&file.read_text(MAX_VERSION_1_BYTES)?).at(|| format!("{file} is damaged"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::Rubric;
    use crate::grading::marks::Outcome;

    const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/marks-1/pig");

    fn store_of_version_1(home: &tempfile::TempDir) -> ClassStore {
        std::fs::create_dir(home.path().join("pig")).expect("a folder");
        for file in Folder::new(VERSION_1).files() {
            let copy = home.path().join("pig").join(file.name());
            std::fs::copy(file.to_string(), copy).expect("it is copied");
        }
        ClassStore::new(&Folder::new(home.path()), LabId::Pig)
    }

    fn only_class(store: &ClassStore) -> Gradebook {
        let progress = Progress::default();
        let classes = store.classes(&progress).expect("they are listed");
        assert_eq!(classes.len(), 1);
        store.open(&classes[0].path, &progress).expect("it opens")
    }

    #[test]
    fn marks_of_version_1_open_whole() {
        let home = tempfile::tempdir().expect("a folder");
        let class = only_class(&store_of_version_1(&home)).class();
        assert_eq!((class.info.name.as_str(), class.info.size), ("class", 2));
        for (marks, file) in class.students.iter().zip(Folder::new(VERSION_1).files()) {
            let mut stored = read_version_1(&file).expect("it is read").marks;
            stored.submission = marks.submission.clone();
            assert_eq!(*marks, stored);
        }
        let marks = &class.students[0];
        assert_eq!((class.students.len(), marks.score()), (2, 26.0));
        let rule = marks.rules_that_are(Outcome::Broken).next();
        let task = marks.replay_of(rule.expect("a broken rule"));
        assert!(task.is_ok_and(|task| task.input.rigged.is_some()));
    }

    #[test]
    fn a_damaged_file_keeps_nobody_else_from_a_new_rubric() {
        let home = tempfile::tempdir().expect("a folder");
        let store = store_of_version_1(&home);
        std::fs::write(home.path().join("pig/00002.json"), "{").expect("it is damaged");
        let rubric = Rubric::with_points(LabId::Pig, &[("keys".to_owned(), 7.0)].into());
        let result = only_class(&store).set_rubric(&rubric.expect("a rubric"));
        result.expect("it is scored");

        let class = only_class(&store).class();
        let scores: Vec<_> = class.students.iter().map(Marks::score).collect();
        assert_eq!(scores, [0.0, 7.0, 7.0]);
        assert!(class.students[0].note.contains("is damaged"));
    }
}
