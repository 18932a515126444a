//! Folder paths. `native` and `web` list the contents.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use super::machine::File;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Folder {
    pub(super) path: PathBuf,
}

impl Folder {
    pub(crate) fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// Resolves a path that the user typed, relative to this folder.
    pub(crate) fn typed_folder(&self, text: &str) -> Self {
        Self::new(self.typed_file(text).path)
    }

    /// Treats a path as a folder. The folder does not have to exist.
    pub(crate) fn named(name: File) -> Self {
        Self::new(name.path)
    }

    /// The folder that holds a file.
    pub(crate) fn of(file: &File) -> Self {
        match file.path.parent() {
            Some(parent) if parent != Path::new("") => Self::new(parent),
            _ => Self::new("."),
        }
    }

    /// The files in the folder `name`. If it has none or is not a folder, returns `name` itself.
    pub(crate) fn files_at(name: File) -> Vec<File> {
        let files = Self::new(&name.path).files();
        if files.is_empty() { vec![name] } else { files }
    }

    pub(crate) fn file(&self, name: &str) -> File {
        File::new(self.path.join(name))
    }

    pub(crate) fn inner(&self, name: &str) -> Self {
        Self::new(self.path.join(name))
    }

    /// A file name in this folder that is not yet taken.
    pub(crate) fn unused_file(&self, stem: &str, extension: &str) -> File {
        let mut file = self.file(&format!("{stem}.{extension}"));
        let mut copy = 1;
        while file.exists() {
            copy += 1;
            file = self.file(&format!("{stem}-{copy}.{extension}"));
        }
        file
    }

    /// Whether a stored name stays inside the folder that it is joined to.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn is_safe_name(name: &str) -> bool {
        !name.trim_matches(['.', ' ']).is_empty() && !name.contains(['/', '\\', ':'])
    }

    pub(crate) fn holds(&self, file: &File) -> bool {
        file.path.starts_with(&self.path)
    }
}

impl Display for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}
