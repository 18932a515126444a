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

    pub(crate) fn load(&self) -> Result<Option<ClassMarks>> {
        self.load_with(|_, _| Ok(()))
    }

    pub(crate) fn rescore(&self, rubric: &Rubric) -> Result<Option<ClassMarks>> {
        self.load_with(|file, stored| {
            rubric.score(&mut stored.marks);
            write(file, stored)
        })
    }

    /// A file that cannot be read becomes a row that says so.
    fn load_with(
        &self,
        amend: impl Fn(&File, &mut Stored) -> Result,
    ) -> Result<Option<ClassMarks>> {
        let mut class = ClassMarks::default();
        for file in self.files() {
            match read(&file) {
                Ok(mut stored) => {
                    amend(&file, &mut stored)?;
                    class.name = stored.class;
                    class.size = stored.size;
                    class.students.push(stored.marks);
                }
                Err(error) => class.students.push(Marks::of_error(file.name(), &error)),
            }
        }
        Ok((!class.students.is_empty()).then_some(class))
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

    fn version_1() -> Shelf {
        let top = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/marks-1");
        Shelf::new(&Folder::new(top), LabId::Pig)
    }

    fn class_on(shelf: &Shelf) -> ClassMarks {
        shelf.load().expect("it is read").expect("a class")
    }

    #[test]
    fn marks_of_version_1_open_whole_and_are_stored_the_same_again() {
        let class = class_on(&version_1());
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
        assert_eq!(class_on(&shelf).students, std::slice::from_ref(marks));
        shelf.clear().expect("it is cleared");
        assert!(shelf.load().expect("it is read").is_none());
    }

    #[test]
    fn a_damaged_file_keeps_nobody_else_from_a_new_rubric() {
        let home = tempfile::tempdir().expect("a folder");
        let top = Folder::new(home.path());
        let shelf = Shelf::new(&top, LabId::Pig);
        let marks = &class_on(&version_1()).students[0];
        for index in 0..3 {
            shelf.put("class", index, 3, marks).expect("it is written");
        }
        std::fs::write(home.path().join("pig/00001.json"), "{").expect("it is damaged");
        std::fs::write(home.path().join("points.txt"), "keys 7").expect("a rubric");
        let rubric = Rubric::read(LabId::Pig, &top.file("points.txt")).expect("a rubric");

        let rescored = shelf
            .rescore(&rubric)
            .expect("it is scored")
            .expect("a class");
        for class in [rescored, class_on(&shelf)] {
            let scores: Vec<_> = class.students.iter().map(Marks::score).collect();
            assert_eq!(scores, [7.0, 0.0, 7.0]);
            assert!(class.students[1].note.contains("is damaged"));
        }
    }
}
