//! Writes a file whose bytes are all at hand.

use super::folder::Folder;
use super::guard::{MayReplace, WriteError, WriteResult};
use super::machine::{File, FileWriter};
use crate::sim::Result;

pub(crate) fn write_file(file: &File, bytes: &[u8], may_replace: MayReplace) -> WriteResult {
    let mut writer = FileWriter::new(file, may_replace)?;
    writer.write_bytes(bytes)?;
    writer.commit()
}

/// Writes under the first name like `stem` that is free.
pub(crate) fn write_new_file(
    folder: &Folder,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<File> {
    loop {
        let file = folder.unused_file(stem, extension);
        match write_file(&file, bytes, MayReplace::Nothing) {
            Ok(()) => return Ok(file),
            // Someone else was quicker.
            Err(WriteError::InTheWay(_)) => {}
            Err(WriteError::Failed(error)) => return Err(error),
        }
    }
}
