//! Keeps each lab's latest class for the window, so that closing it loses no marks.
//!
//! A student's marks are one file, written as soon as they are known.

use serde::{Deserialize, Serialize};

use super::rubric::Rubric;
use crate::labs::LabId;
use crate::platform::{Destination, File, Folder, MayReplace, write_file};
use crate::sim::{Context, Named, Result, refuse};
use crate::workbench::marks::{ClassMarks, Marks};

const FORMAT: &str = "steplab-marks";
const VERSION: u64 = 1;
const MOST_BYTES: usize = 8 << 20;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u64,
    /// The name of the folder or the zip, and the number of its students.
    class: String,
    size: usize,
    marks: Marks,
}

#[derive(Clone)]
pub(crate) struct Shelf(Folder);

impl Shelf {
    pub(crate) fn new(top: &Folder, lab: LabId) -> Self {
        Self(top.inner(lab.name()))
    }

    fn files(&self) -> impl Iterator<Item = File> {
        self.0
            .files()
            .into_iter()
            .filter(|file| file.has_extension("json"))
    }

    pub(crate) fn clear(&self) -> Result {
        for file in self.files() {
            Destination::claim(&file, MayReplace::Anything)?.remove()?;
        }
        Ok(())
    }

    /// `index` is the student's place in a class of `size`.
    pub(crate) fn put(&self, class: &str, index: usize, size: usize, marks: &Marks) -> Result {
        self.0.create()?;
        let file = self.0.file(&format!("{index:05}.json"));
        let stored = Stored {
            format: FORMAT.to_owned(),
            version: VERSION,
            class: class.to_owned(),
            size,
            marks: marks.clone(),
        };
        write(&file, &stored)
    }

    pub(crate) fn rescore(&self, rubric: &Rubric) -> Result {
        for file in self.files() {
            let mut stored = read(&file)?;
            rubric.score(&mut stored.marks);
            write(&file, &stored)?;
        }
        Ok(())
    }

    /// A file that cannot be read becomes a row that says so.
    pub(crate) fn load(&self) -> Option<ClassMarks> {
        let mut class = ClassMarks::default();
        for file in self.files() {
            match read(&file) {
                Ok(stored) => {
                    class.name = stored.class;
                    class.size = stored.size;
                    class.students.push(stored.marks);
                }
                Err(error) => class.students.push(Marks::of_error(file.name(), &error)),
            }
        }
        (!class.students.is_empty()).then_some(class)
    }
}

fn write(file: &File, stored: &Stored) -> Result {
    let json = serde_json::to_vec(stored).at(|| file)?;
    Ok(write_file(file, &json, MayReplace::Anything)?)
}

fn read(file: &File) -> Result<Stored> {
    let stored: Stored =
        serde_json::from_str(&file.read_text(MOST_BYTES)?).at(|| format!("{file} is damaged"))?;
    if stored.format != FORMAT || stored.version > VERSION {
        refuse!("{file} is from a newer steplab: update this one, or mark the class again");
    }
    Ok(stored)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workbench::marks::Outcome;

    #[test]
    fn marks_of_version_1_open_whole_and_are_stored_the_same_again() {
        let stored = Shelf::new(
            &Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/marks-1")),
            LabId::Pig,
        );
        let class = stored.load().expect("a class");
        let marks = &class.students[0];
        assert_eq!(
            (class.name.as_str(), class.size, marks.score()),
            ("class", 2, 26.0)
        );
        let rule = marks
            .rules_that_are(Outcome::Broken)
            .next()
            .expect("a broken rule");
        assert!(
            marks
                .replay_of(rule)
                .is_ok_and(|task| task.input.rigged.is_some())
        );

        let home = tempfile::tempdir().expect("a folder");
        let shelf = Shelf::new(&Folder::new(home.path()), LabId::Pig);
        shelf.put("class", 0, 2, marks).expect("it is written");
        assert_eq!(
            shelf.load().expect("a class").students,
            std::slice::from_ref(marks)
        );
        shelf.clear().expect("it is cleared");
        assert!(shelf.load().is_none());
    }
}
