//! Writes a file from the editor, but never over a change that was made elsewhere.

use crate::platform::{ContentHash, File, MayReplace, WriteError, WriteResult, write_file};
use crate::trace::{LOST_LETTER, Sources};

#[derive(Clone)]
#[cfg_attr(
    target_arch = "wasm32",
    allow(dead_code, reason = "only the desktop has an editor")
)]
pub(super) struct SourceToSave {
    /// Its name within its program.
    pub name: String,
    pub text: String,
    /// What the file held when the edit began, if the edit began from that file.
    pub known_text: Option<String>,
}

impl SourceToSave {
    pub(super) fn write(&self, file: &File, mut may_replace: MayReplace) -> WriteResult {
        // The hash comes first, so that a change after it is noticed when the file is replaced.
        let hash = ContentHash::of(file);
        if let (MayReplace::Nothing, Some(hash), Some(known)) =
            (may_replace, hash, &self.known_text)
        {
            if file.read_source()? != *known {
                let obstacle =
                    format!("{file} has been changed elsewhere since you began to edit it");
                return Err(WriteError::InTheWay(obstacle));
            }
            if known.contains(LOST_LETTER) {
                let obstacle = format!(
                    "{file} is not UTF-8, and has letters that steplab shows as {LOST_LETTER}"
                );
                return Err(WriteError::InTheWay(obstacle));
            }
            may_replace = MayReplace::Unchanged(hash);
        }
        let old = hash.and_then(|_| file.read_text_lossily(Sources::MAX_BYTES).ok());
        let line_end = if old.is_some_and(|it| it.contains("\r\n")) {
            "\r\n"
        } else {
            "\n"
        };
        write_file(
            file,
            self.text.replace('\n', line_end).as_bytes(),
            may_replace,
        )
    }
}
