//! A folder to build and run in. Only its owner can read it, and it is deleted when it is dropped.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;

use tempfile::TempDir;

use crate::platform::folder::Folder;
use crate::sim::{Context, Result};

/// Every file counts as at least this size, so that creating many empty files also hits the limit.
const MIN_FILE_BYTES: u64 = 64 << 10;
/// More than the build of a student's program takes.
const ROOM_NEEDED: usize = 8 << 20;
const PREFIX: &str = "steplab-scratch-";
/// This file is locked for as long as its folder is in use.
const LOCK: &str = ".in-use";

/// Methods take paths relative to this folder, with `/` as the separator.
#[derive(Debug)]
pub(crate) struct ScratchFolder {
    /// This field is dropped first, because Windows cannot delete an open file.
    _lock: fs::File,
    folder: TempDir,
    /// Counts the folders that this process has made.
    #[cfg(target_os = "linux")]
    pub(super) number: u32,
}

/// With symlinks resolved, if it exists.
pub(super) fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Deletes scratch folders left behind by a steplab process that was killed.
fn delete_abandoned_folders() {
    let entries = std::env::temp_dir().read_dir().into_iter().flatten();
    for entry in entries.flatten() {
        let lock = entry.path().join(LOCK);
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && lock.is_file()
            && fs::File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok())
        {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}

impl ScratchFolder {
    pub(crate) fn new() -> Result<Self> {
        static CLEAN_UP: Once = Once::new();
        CLEAN_UP.call_once(delete_abandoned_folders);
        Self::create().at(|| "a scratch folder cannot be made")
    }

    fn create() -> std::io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).tempdir()?;
        // Lock the file before naming it, or another steplab could think the folder is abandoned.
        let lock = tempfile::NamedTempFile::new_in(&folder)?;
        // Ignore failure: without lock support `try_lock` fails too, so the folder is not deleted.
        _ = lock.as_file().lock();
        Ok(Self {
            _lock: lock.persist(folder.path().join(LOCK))?,
            folder,
            #[cfg(target_os = "linux")]
            number: {
                static COUNT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
                COUNT.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
            },
        })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// This is needed because a sandboxed linker is not allowed to change a file's permissions.
    #[cfg(unix)]
    pub(crate) fn make_executable(&self, name: &str) -> Result {
        let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        fs::set_permissions(self.path().join(name), permissions)
            .at(|| format!("{name} cannot be made executable"))
    }

    /// The folder's canonical path, with symlinks resolved.
    pub(crate) fn folder(&self) -> Folder {
        Folder::new(real_path(self.path()))
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result {
        let path = self.path().join(name);
        let folder = path.parent().unwrap_or(self.path());
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes));
        written.at(|| format!("{name} cannot be written to the scratch folder"))
    }

    /// For a folder that a program may write to. It follows no link that the program has left there,
    /// and the program may change the file, whichever user it runs as.
    pub(crate) fn add_data_file(&self, name: &str, text: &str) -> Result {
        let path = self.path().join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(self.path()))?;
            let mut file = fs::File::create_new(&path)?;
            #[cfg(unix)]
            file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666))?;
            file.write_all(text.as_bytes())
        };
        write().at(|| format!("{name} cannot be written to the scratch folder"))
    }

    /// Removes the file if there is no text, which is quicker than writing an empty one.
    pub(crate) fn write_or_remove(&self, name: &str, text: &str) -> Result {
        if text.is_empty() {
            _ = fs::remove_file(self.path().join(name));
            return Ok(());
        }
        self.write(name, text)
    }

    pub(crate) fn read(&self, name: &str) -> Result<Vec<u8>> {
        fs::read(self.path().join(name))
            .at(|| format!("{name} cannot be read from the scratch folder"))
    }

    /// The names and the first bytes of the files directly in a folder that a program may still be
    /// writing to. It follows no link, and opens no pipe.
    pub(crate) fn read_untrusted(
        &self,
        folder: &str,
        limit: usize,
    ) -> impl Iterator<Item = (String, Vec<u8>)> {
        let entries = self
            .path()
            .join(folder)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        paths.into_iter().filter_map(move |path| {
            let mut options = fs::File::options();
            #[cfg(unix)]
            {
                use rustix::fs::OFlags;
                let flags = (OFlags::NOFOLLOW | OFlags::NONBLOCK).bits().cast_signed();
                std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, flags);
            }
            let file = options.read(true).open(&path).ok()?;
            let mut bytes = Vec::new();
            file.metadata().ok().filter(fs::Metadata::is_file)?;
            file.take(limit as u64).read_to_end(&mut bytes).ok()?;
            Some((path.file_name()?.to_string_lossy().into_owned(), bytes))
        })
    }

    /// Fails if the disk is nearly full, which could make a sound program fail to build or run.
    pub(crate) fn check_room(&self) -> Result {
        let trial = tempfile::tempfile_in(self.path());
        (trial.and_then(|mut file| file.write_all(&vec![1; ROOM_NEEDED])))
            .at(|| "the temporary folder has too little room. Free some space, and try again")
    }

    /// Deletes the folder's contents, or creates the folder if it does not exist.
    pub(crate) fn empty(&self, folder: &str) -> Result {
        let path = self.path().join(folder);
        // The folder itself stays, because a running sandbox may have it mounted.
        let Ok(entries) = path.read_dir() else {
            return fs::create_dir_all(&path).at(|| "the scratch folder cannot be written to");
        };
        for entry in entries.flatten() {
            _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
        }
        Ok(())
    }

    /// The sorted paths of all files in the folder and its subfolders.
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

    pub(super) fn is_larger_than(&self, folder: &str, max_bytes: u64) -> bool {
        let mut bytes = 0;
        self.visit(folder, &mut |_, entry| {
            bytes += entry.len().max(MIN_FILE_BYTES);
            bytes <= max_bytes
        });
        bytes > max_bytes
    }

    /// Walks the folder recursively until `visitor` returns false. Symlinks are not followed.
    fn visit(&self, folder: &str, visitor: &mut dyn FnMut(&Path, &fs::Metadata) -> bool) {
        let mut folders: Vec<PathBuf> = vec![self.path().join(folder)];
        while let Some(folder) = folders.pop() {
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                let Ok(metadata) = entry.metadata() else {
                    continue;
                };
                if !visitor(&entry.path(), &metadata) {
                    return;
                }
                if metadata.is_dir() {
                    folders.push(entry.path());
                }
            }
        }
    }
}
