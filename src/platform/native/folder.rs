//! Folders, and what is in them.

use std::fmt::{self, Display};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::file::File;
use crate::sim::{Context, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Folder {
    pub(super) path: PathBuf,
}

impl Folder {
    pub(crate) fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// The folder that a typed name leads to from here.
    pub(crate) fn typed_folder(&self, text: &str) -> Self {
        Self::new(self.typed_file(text).path)
    }

    /// The file that a typed name leads to from here. `~` means the home folder, as in a shell.
    pub(crate) fn typed_file(&self, text: &str) -> File {
        match (Path::new(text).strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => File::new(home.join(rest)),
            _ => self.file(text),
        }
    }

    /// The folder that holds a file.
    pub(crate) fn of(file: &File) -> Self {
        match file.path.parent() {
            Some(parent) if parent != Path::new("") => Self::new(parent),
            _ => Self::new("."),
        }
    }

    /// The files in the folder that `name` stands for, or else that file itself.
    pub(crate) fn files_at(name: File) -> Vec<File> {
        let files = Self::new(&name.path).files();
        if files.is_empty() { vec![name] } else { files }
    }

    pub(crate) fn file(&self, name: &str) -> File {
        File::new(self.path.join(name))
    }

    /// A name here that is not yet taken.
    pub(crate) fn unused_file(&self, stem: &str, extension: &str) -> File {
        let mut file = self.file(&format!("{stem}.{extension}"));
        let mut copy = 1;
        while file.exists() {
            copy += 1;
            file = self.file(&format!("{stem}-{copy}.{extension}"));
        }
        file
    }

    pub(crate) fn holds(&self, file: &File) -> bool {
        file.path.starts_with(&self.path)
    }

    /// Makes the folder, unless it is there.
    pub(crate) fn create(&self) -> Result {
        std::fs::create_dir_all(&self.path).at(|| format!("{self}: the folder cannot be made"))
    }

    /// The visible names here: first the folders, each with a separator at its end, then the rest.
    pub(crate) fn entries(&self) -> Vec<String> {
        let mut folders = Vec::new();
        let mut others = Vec::new();
        for name in self.visible_names() {
            if self.path.join(&name).is_dir() {
                folders.push(format!("{name}{MAIN_SEPARATOR}"));
            } else {
                others.push(name);
            }
        }
        [folders, others].concat()
    }

    /// The visible files here, by name.
    pub(crate) fn files(&self) -> Vec<File> {
        let files = self
            .visible_names()
            .into_iter()
            .map(|name| self.file(&name));
        files.filter(|file| file.path.is_file()).collect()
    }

    /// Sorted. A folder that cannot be read has none.
    fn visible_names(&self) -> Vec<String> {
        let Ok(entries) = self.path.read_dir() else {
            return Vec::new();
        };
        let mut names: Vec<_> = entries
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .filter(|name| !name.starts_with('.'))
            .collect();
        names.sort();
        names
    }
}

impl Display for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}
