//! Adds the mark sheet, feedback and replays to a transaction. People may edit these files, so a
//! file that a person wrote or changed is never replaced: the new file is saved next to it.

use super::format::WrittenHashes;
use super::transaction::Transaction;
use crate::platform::{ContentHash, Destination, File, Folder, MayReplace};

/// The files of one folder in a gradebook.
pub(super) struct Outputs<'a> {
    root: &'a Folder,
    /// Relative to `root`. It is empty, or ends with `/`.
    prefix: String,
    written: &'a mut WrittenHashes,
    transaction: &'a mut Transaction,
    /// The files that `finish` must not treat as outdated.
    current: Vec<String>,
    /// Sentences that tell the user which files were kept.
    notices: Vec<String>,
}

impl<'a> Outputs<'a> {
    pub(super) fn new(
        root: &'a Folder,
        prefix: String,
        written: &'a mut WrittenHashes,
        transaction: &'a mut Transaction,
    ) -> Self {
        Self {
            root,
            prefix,
            written,
            transaction,
            current: Vec::new(),
            notices: Vec::new(),
        }
    }

    fn path_of(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    fn file(&self, name: &str) -> File {
        self.root.file(&self.path_of(name))
    }

    /// The file's content hash, if it is still as steplab wrote it and is not read-only.
    fn unchanged(&self, name: &str) -> Option<ContentHash> {
        let (file, content_hash) = (self.file(name), *self.written.get(name)?);
        let is_ours = Destination::claim(&file, MayReplace::Unchanged(content_hash)).is_ok();
        (file.exists() && !file.is_symlink() && is_ours).then_some(content_hash)
    }

    /// Plans to write the bytes, and returns the file's name: `stem.extension` or, if a person has
    /// edited that file, `stem-2.extension` and so on.
    pub(super) fn put(&mut self, stem: &str, extension: &str, bytes: Vec<u8>) -> String {
        let content_hash = ContentHash::of_bytes(&bytes);
        let mut in_the_way = Vec::new();
        let mut name = format!("{stem}.{extension}");
        loop {
            let file = self.file(&name);
            // If steplab last wrote these same bytes, the file is up to date even if it was edited.
            let is_up_to_date = ContentHash::of(&file).is_some_and(|on_disk| {
                on_disk == content_hash || self.written.get(&name) == Some(&content_hash)
            });
            if is_up_to_date {
                break;
            }
            let old = self.unchanged(&name);
            if old.is_some() || !file.exists() {
                self.transaction.write(self.path_of(&name), bytes, old);
                break;
            }
            in_the_way.push(name);
            name = format!("{stem}-{}.{extension}", in_the_way.len() + 1);
        }
        for kept in in_the_way {
            self.notices.push(format!(
                "{} was written or changed by a person, so it was kept and may be stale. The \
                 current one is {name}.",
                self.file(&kept)
            ));
            self.current.push(kept);
        }
        self.written.insert(name.clone(), content_hash);
        self.current.push(name.clone());
        name
    }

    /// Removes the earlier files with these extensions that were not passed to `put` this time.
    /// Returns the notices.
    pub(super) fn finish(mut self, extensions: &[&str]) -> Vec<String> {
        let is_outdated = |name: &&String| {
            !self.current.contains(name)
                && extensions
                    .iter()
                    .any(|it| File::new(name).has_extension(it))
        };
        let outdated: Vec<_> = self.written.keys().filter(is_outdated).cloned().collect();
        for name in outdated {
            if let Some(content_hash) = self.unchanged(&name) {
                self.transaction.remove(self.path_of(&name), content_hash);
            } else if self.file(&name).exists() {
                let file = self.file(&name);
                (self.notices).push(format!(
                    "{file} is stale, but was kept because a person changed it."
                ));
                continue;
            }
            self.written.remove(&name);
        }
        self.notices
    }
}
