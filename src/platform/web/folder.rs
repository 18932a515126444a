//! Folders in a browser. Only the folders in local storage can be listed.

use super::file::File;
use super::storage;
use crate::platform::folder::Folder;
use crate::sim::Result;

impl Folder {
    /// Replaces path separators, because the browser chooses the folder of a download.
    pub(crate) fn typed_file(&self, text: &str) -> File {
        self.file(&text.replace(['/', '\\'], "-"))
    }

    /// A folder in local storage is only a key prefix, so there is nothing to create.
    #[expect(
        clippy::unnecessary_wraps,
        clippy::unused_self,
        reason = "matches the desktop API"
    )]
    pub(crate) fn create(&self) -> Result {
        Ok(())
    }

    pub(crate) fn entries(&self) -> Vec<String> {
        self.files().iter().map(File::name).collect()
    }

    /// The files in this folder, sorted by name.
    pub(crate) fn files(&self) -> Vec<File> {
        if !self.path.starts_with(storage::ROOT) {
            return Vec::new();
        }
        let mut keys = storage::keys();
        keys.sort();
        let files = keys.into_iter().map(File::new);
        files.filter(|file| Self::of(file) == *self).collect()
    }
}
