//! The gradebooks that the window knows: one that it keeps for each class that is marked there, and
//! those that the user has opened or saved elsewhere.

use std::time::Duration;

use itertools::Itertools;

use super::Gradebook;
use super::format::{self, DECISIONS, HEADER, Header, STUDENTS};
use super::migrations::{VERSION_1_PATH, add_rules, copy_version_1};
use crate::grading::exercise::Exercise;
use crate::platform::{ContentHash, Folder, MayReplace, Progress, write_file};
use crate::sim::Result;

const OWN_EXERCISES: &str = "exercises";
/// Holds a small file with the path of each gradebook that is somewhere else.
const ELSEWHERE: &str = "elsewhere";
const MAX_PATH_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub(crate) struct GradebookStore(pub Folder);

/// What is shown of a gradebook before it is opened. It names no student.
#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub root: Folder,
    pub exercise: String,
    pub class: String,
    pub students: usize,
    /// The time since it was last changed.
    pub age: Duration,
    /// Whether it is outside the window's own store.
    pub is_elsewhere: bool,
}

fn key(text: &str) -> String {
    ContentHash::of_bytes(text.as_bytes()).to_string()
}

impl GradebookStore {
    pub(crate) fn root_for(&self, exercise: &Exercise, class_path: &str) -> Folder {
        let of_exercise = match &exercise.path {
            // Its name alone could also be another exercise's.
            Some(path) => self
                .0
                .inner(OWN_EXERCISES)
                .inner(&key(&format!("{path}\n{}", exercise.name))),
            None => self.0.inner(&exercise.name),
        };
        of_exercise.inner(&key(class_path))
    }

    /// Adds a gradebook to the list, wherever it is.
    pub(crate) fn remember(&self, root: &Folder) -> Result {
        let path = root.file("").resolved();
        if Folder::named(self.0.file("").resolved()).holds(&path) {
            return Ok(());
        }
        let (folder, path) = (self.0.inner(ELSEWHERE), path.to_string());
        folder.create()?;
        Ok(write_file(
            &folder.file(&key(&path)),
            path.as_bytes(),
            MayReplace::Anything,
        )?)
    }

    /// The latest comes first.
    pub(crate) fn list(&self, progress: &Progress) -> Result<Vec<Listing>> {
        let mut of_exercises = self.0.inner(OWN_EXERCISES).folders();
        for classic in Exercise::classics() {
            let folder = self.0.inner(&classic.name);
            let mut old_files = folder.files();
            old_files.retain(|file| file.has_extension("json"));
            if !old_files.is_empty() {
                let root = self.root_for(classic, VERSION_1_PATH);
                copy_version_1(&old_files, &mut Gradebook::open(&root, classic, progress)?)?;
            }
            of_exercises.push(folder);
        }
        let own = of_exercises
            .iter()
            .flat_map(Folder::folders)
            .map(|root| (root, false));
        let paths = self
            .0
            .inner(ELSEWHERE)
            .files()
            .into_iter()
            .filter_map(|it| it.read_text(MAX_PATH_BYTES).ok());
        let roots = own.chain(paths.map(|path| (Folder::new(path), true)));
        let listings = roots.filter_map(|(root, is_elsewhere)| listing_of(root, is_elsewhere));
        Ok(listings.sorted_by_key(|it| it.age).collect())
    }
}

/// `None` if nobody is marked. Takes no lock.
fn listing_of(root: Folder, is_elsewhere: bool) -> Option<Listing> {
    let students = root.inner(STUDENTS).files().len();
    let mut header: Header = format::read(&root.file(HEADER))
        .ok()
        .filter(|_| students > 0)?;
    add_rules(&mut header);
    Some(Listing {
        exercise: header.title,
        class: header.class.name,
        students,
        age: [HEADER, DECISIONS]
            .iter()
            .filter_map(|it| root.file(it).age())
            .min()?,
        is_elsewhere,
        root,
    })
}
