//! A folder to build and run in. It is deleted when it is dropped.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::platform::folder::Folder;
use crate::sim::{Context, Result};

/// Each counts as a block on the disk, so that a heap of empty files counts too.
const LEAST_FILE_BYTES: u64 = 64 << 10;

/// Names are from the folder's top, with `/` between folders.
#[derive(Debug)]
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new() -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("steplab-").tempdir();
        Ok(Self(folder.at(|| "a scratch folder cannot be made")?))
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    /// With any links on the way to it resolved.
    pub(crate) fn folder(&self) -> Folder {
        Folder::new(
            self.path()
                .canonicalize()
                .unwrap_or_else(|_| self.path().to_owned()),
        )
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result {
        let path = self.path().join(name);
        let folder = path.parent().unwrap_or(self.path());
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes));
        written.at(|| format!("{name} cannot be written to the scratch folder"))
    }

    pub(crate) fn read(&self, name: &str) -> Result<Vec<u8>> {
        fs::read(self.path().join(name))
            .at(|| format!("{name} cannot be read from the scratch folder"))
    }

    /// Makes the folder if it is not there.
    pub(crate) fn empty(&self, folder: &str) -> Result {
        let path = self.path().join(folder);
        _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).at(|| "the scratch folder cannot be written to")
    }

    /// Sorted, with those in its folders.
    pub(crate) fn files_in(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::new();
        self.visit(folder, &mut |path, entry| {
            if entry.is_file()
                && let Ok(name) = path.strip_prefix(self.path())
            {
                names.push(name.to_string_lossy().replace('\\', "/"));
            }
            true
        });
        names.sort();
        names
    }

    pub(super) fn holds_more_than(&self, folder: &str, most_bytes: u64) -> bool {
        let mut bytes = 0;
        self.visit(folder, &mut |_, entry| {
            bytes += entry.len().max(LEAST_FILE_BYTES);
            bytes <= most_bytes
        });
        bytes > most_bytes
    }

    /// Goes on until `look` says no. Links are not followed.
    fn visit(&self, folder: &str, look: &mut dyn FnMut(&Path, &fs::Metadata) -> bool) {
        let mut folders: Vec<PathBuf> = vec![self.path().join(folder)];
        while let Some(folder) = folders.pop() {
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                let Ok(metadata) = entry.metadata() else {
                    continue;
                };
                if !look(&entry.path(), &metadata) {
                    return;
                }
                if metadata.is_dir() {
                    folders.push(entry.path());
                }
            }
        }
    }
}
