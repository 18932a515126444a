//! A page can look into no folder but those of its storage.

use super::file::File;
use super::storage;
use crate::platform::folder::Folder;
use crate::sim::Result;

impl Folder {
    /// A download has a name, and the browser chooses its folder.
    pub(crate) fn typed_file(&self, text: &str) -> File {
        self.file(&text.replace(['/', '\\'], "-"))
    }

    /// A folder of the storage is only the start of some keys, so there is nothing to make.
    #[expect(
        clippy::unnecessary_wraps,
        clippy::unused_self,
        reason = "as on a disk"
    )]
    pub(crate) fn create(&self) -> Result {
        Ok(())
    }

    pub(crate) fn entries(&self) -> Vec<String> {
        self.files().iter().map(File::name).collect()
    }

    /// The files here, by name.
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
