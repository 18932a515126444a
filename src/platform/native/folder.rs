//! Lists and creates folders on disk.

use std::path::{MAIN_SEPARATOR, Path};

use super::file::File;
use crate::platform::folder::Folder;
use crate::sim::{Context, Result};

impl Folder {
    /// Resolves a path that the user typed, relative to this folder. `~` means the home folder.
    pub(crate) fn typed_file(&self, text: &str) -> File {
        match (Path::new(text).strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => File::new(home.join(rest)),
            _ => self.file(text),
        }
    }

    pub(crate) fn create(&self) -> Result {
        std::fs::create_dir_all(&self.path).at(|| format!("{self}: the folder cannot be made"))
    }

    /// The names that are not hidden. Folders come first, and end with a path separator.
    pub(crate) fn entries(&self) -> Vec<String> {
        let mut folders = Vec::new();
        let mut others = Vec::new();
        for child in self.visible() {
            if child.path.is_dir() {
                folders.push(format!("{}{MAIN_SEPARATOR}", child.name()));
            } else {
                others.push(child.name());
            }
        }
        [folders, others].concat()
    }

    /// The regular files that are not hidden, sorted by name.
    pub(crate) fn files(&self) -> Vec<File> {
        self.visible().filter(File::is_regular_file).collect()
    }

    /// All entries, including hidden ones, sorted by name.
    pub(crate) fn children(&self) -> Result<Vec<File>> {
        let children = || -> std::io::Result<Vec<_>> {
            let entries = self.path.read_dir()?;
            entries.map(|entry| Ok(File::new(entry?.path()))).collect()
        };
        let mut children = children().at(|| format!("{self}: cannot be read"))?;
        children.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(children)
    }

    /// Returns the folder at this path, or `None` if the path is not a folder.
    pub(crate) fn at(name: &File) -> Option<Self> {
        name.path.is_dir().then(|| Self::new(&name.path))
    }

    pub(crate) fn folders(&self) -> Vec<Self> {
        self.visible()
            .filter_map(|child| Self::at(&child))
            .collect()
    }

    /// Each file's path relative to the files' deepest common folder, with `/` as the separator.
    pub(crate) fn relative_names(files: &[File]) -> Vec<String> {
        let mut folders = files
            .first()
            .into_iter()
            .flat_map(|file| file.path.ancestors().skip(1));
        let top = folders.find(|folder| files.iter().all(|file| file.path.starts_with(folder)));
        let name_of = |file: &File| {
            let within = top.and_then(|top| file.path.strip_prefix(top).ok());
            let parts: Vec<_> = within
                .unwrap_or(&file.path)
                .iter()
                .map(|part| part.to_string_lossy())
                .collect();
            parts.join("/")
        };
        files.iter().map(name_of).collect()
    }

    /// The entries that are not hidden, sorted by name. An unreadable folder counts as empty.
    fn visible(&self) -> impl Iterator<Item = File> {
        let children = self.children().unwrap_or_default().into_iter();
        children.filter(|child| !child.name().starts_with('.'))
    }
}
