//! Reads marks that an earlier release stored. Only this file knows their formats.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Gradebook;
use super::format::Header;
use crate::grading::exercise::Exercise;
use crate::grading::marks::{ClassInfo, Marks, Submission};
use crate::platform::File;
use crate::sim::{Context, Result};

/// A placeholder for the class's path, which version 1 did not store.
pub(super) const VERSION_1_PATH: &str = "version 1";
const MAX_BYTES: usize = 8 << 20;

/// Version 1 kept only the latest class, in a file for each student.
#[derive(Deserialize)]
struct Version1 {
    class: String,
    size: usize,
    marks: Marks,
}

/// The first gradebooks held only the name of their exercise.
pub(super) fn add_rules(header: &mut Header) {
    if header.rules.is_empty() {
        header.title.clone_from(&header.exercise);
        if let Ok(classic) = Exercise::classic(&header.exercise) {
            header.describe(&classic);
        }
    }
}

/// A file that cannot be read becomes a row that says so. The old files are left as they are.
pub(super) fn copy_version_1(files: &[File], gradebook: &mut Gradebook) -> Result {
    // If an earlier copy was interrupted, it is made again.
    if gradebook.student_count() >= files.len() {
        return Ok(());
    }
    let mut class = ClassInfo {
        path: VERSION_1_PATH.to_owned(),
        ..ClassInfo::default()
    };
    let mut students = Vec::new();
    for file in files {
        let mut marks = match read_version_1(file) {
            Ok(stored) => {
                (class.name, class.size) = (stored.class, stored.size);
                stored.marks
            }
            Err(error) => Marks::from_error(file.name(), &error),
        };
        marks.submission.key = file.name();
        students.push(marks);
    }
    let names = students
        .iter()
        .map(|it| (it.student.as_str(), &it.submission));
    for (row, marks) in gradebook.rows_for(&class, names)?.iter().zip(students) {
        gradebook.put(row, marks.into())?;
    }
    gradebook.commit()
}

fn read_version_1(file: &File) -> Result<Version1> {
    let damaged = || format!("{file} is damaged");
    let mut stored: Value = serde_json::from_str(&file.read_text(MAX_BYTES)?).at(damaged)?;
    if let Some(Value::Object(marks)) = stored.get_mut("marks") {
        marks.insert("submission".to_owned(), json!(Submission::default()));
        let rules = marks.get_mut("rules").and_then(Value::as_array_mut);
        for rule in rules.into_iter().flatten().filter(|rule| rule.is_object()) {
            (rule["verdict"], rule["earned"]) = match rule["outcome"].as_str() {
                Some("kept") => (json!("pass"), json!(true)),
                Some("no-bonus") => (json!("pass"), json!(false)),
                Some("broken") => (json!("fault"), json!(false)),
                other => (json!(other), json!(false)),
            };
        }
    }
    serde_json::from_value(stored).at(damaged)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::Rubric;
    use crate::grading::gradebook::GradebookStore;
    use crate::grading::verdict::Verdict;
    use crate::platform::{Folder, Progress};

    const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/marks-1/pig");

    fn pig() -> Exercise {
        Exercise::named("pig").expect("an exercise")
    }

    fn store_of_version_1(home: &tempfile::TempDir) -> GradebookStore {
        std::fs::create_dir(home.path().join("pig")).expect("a folder");
        for file in Folder::new(VERSION_1).files() {
            let copy = home.path().join("pig").join(file.name());
            std::fs::copy(file.to_string(), copy).expect("it is copied");
        }
        GradebookStore(Folder::new(home.path()))
    }

    fn only_class(store: &GradebookStore) -> Gradebook {
        let progress = Progress::default();
        let classes = store.list(&progress).expect("they are listed");
        assert_eq!(classes.len(), 1);
        Gradebook::open_existing(&classes[0].root, &progress).expect("it opens")
    }

    #[test]
    fn version_1_marks_load_completely() {
        let home = tempfile::tempdir().expect("a folder");
        let class = only_class(&store_of_version_1(&home)).review();
        assert_eq!((class.class.name.as_str(), class.class.size), ("class", 2));
        for (marks, file) in class
            .students
            .iter()
            .map(|it| &it.marks)
            .zip(Folder::new(VERSION_1).files())
        {
            let mut stored = read_version_1(&file).expect("it is read").marks;
            stored.submission = marks.submission.clone();
            assert_eq!(*marks, stored);
        }
        let marks = &class.students[0].marks;
        assert_eq!((class.students.len(), marks.score()), (2, 26.0));
        let rule = marks.rules_that_are(Verdict::Fault).next();
        let task = marks.replay_of(rule.expect("a broken rule"));
        assert!(task.is_ok_and(|task| task.input.rigged.is_some()));
    }

    #[test]
    fn a_damaged_file_does_not_stop_other_students_being_rescored() {
        let home = tempfile::tempdir().expect("a folder");
        let store = store_of_version_1(&home);
        std::fs::write(home.path().join("pig/00002.json"), "{").expect("it is damaged");
        let rubric = Rubric::parse(&pig(), "keys 7");
        let result = only_class(&store).set_rubric(&rubric.expect("a rubric"));
        result.expect("it is scored");

        let class = only_class(&store).review();
        let scores: Vec<_> = class.students.iter().map(|it| it.marks.score()).collect();
        assert_eq!(scores, [0.0, 7.0, 7.0]);
        assert!(class.students[0].marks.note.contains("is damaged"));
    }
}
