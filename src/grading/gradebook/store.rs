//! Keeps a gradebook for each class that is marked in the app, so that the marks survive a restart.

use itertools::Itertools;

use super::Gradebook;
use super::migrations::{VERSION_1_PATH, copy_version_1};
use crate::grading::exercise::Exercise;
use crate::grading::marks::ClassInfo;
use crate::platform::{ContentHash, File, Folder, Progress};
use crate::sim::Result;

/// The classes of one exercise.
pub(crate) struct ClassStore {
    folder: Folder,
    pub exercise: Exercise,
}

impl ClassStore {
    pub(crate) fn new(root: &Folder, exercise: Exercise) -> Self {
        let folder = root.inner(&exercise.name);
        Self { folder, exercise }
    }

    /// For an exercise that is not built in. Its name alone could also be another exercise's.
    pub(crate) fn of_file(root: &Folder, exercise: Exercise, path: &File) -> Self {
        let key = ContentHash::of_bytes(format!("{path}\n{}", exercise.name).as_bytes());
        let folder = root.inner("exercises").inner(&key.to_string());
        Self { folder, exercise }
    }

    pub(crate) fn open(&self, class_path: &str, progress: &Progress) -> Result<Gradebook> {
        let name = ContentHash::of_bytes(class_path.as_bytes()).to_string();
        Gradebook::open(&self.folder.inner(&name), &self.exercise, progress)
    }

    /// The latest class comes first.
    pub(crate) fn classes(&self, progress: &Progress) -> Result<Vec<ClassInfo>> {
        let mut old_files = self.folder.files();
        old_files.retain(|file| file.has_extension("json"));
        if !old_files.is_empty() {
            copy_version_1(&old_files, &mut self.open(VERSION_1_PATH, progress)?)?;
        }
        let folders = self.folder.folders();
        let classes = folders.iter().filter_map(Gradebook::peek);
        let sorted = classes.sorted_by_key(|(age, class)| (class.path == VERSION_1_PATH, *age));
        Ok(sorted.map(|(_, class)| class).collect())
    }
}
