//! Writes a file whose contents are already in memory.

use super::folder::Folder;
use super::machine::{File, FileWriter};
use super::overwrite::{MayReplace, WriteError, WriteResult};
use crate::sim::Result;

pub(crate) fn write_file(file: &File, bytes: &[u8], may_replace: MayReplace) -> WriteResult {
    let mut writer = FileWriter::new(file, may_replace)?;
    writer.write_bytes(bytes)?;
    writer.commit()
}

/// Writes to the first free name among `stem`, `stem-2`, `stem-3` and so on.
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
            // Another process took the name first, so try the next one.
            Err(WriteError::InTheWay(_)) => {}
            Err(WriteError::Failed(error)) => return Err(error),
        }
    }
}
