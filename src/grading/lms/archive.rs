//! Makes a zip in memory.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::platform::Progress;
use crate::sim::{Context, Result};

/// Cancel is noticed after each piece of this size.
const PIECE_BYTES: usize = 1 << 20;
pub(super) const PLAIN: u32 = 0o644;
pub(super) const EXECUTABLE: u32 = 0o755;

pub(super) struct Archive<'a> {
    writer: ZipWriter<Cursor<Vec<u8>>>,
    progress: &'a Progress,
}

impl<'a> Archive<'a> {
    pub(super) fn new(progress: &'a Progress) -> Self {
        let writer = ZipWriter::new(Cursor::new(Vec::new()));
        Self { writer, progress }
    }

    pub(super) fn add(&mut self, path: &str, bytes: &[u8], permissions: u32) -> Result {
        let options = SimpleFileOptions::default().unix_permissions(permissions);
        self.writer.start_file(path, options).at(|| path)?;
        for piece in bytes.chunks(PIECE_BYTES) {
            self.progress.stop_if_cancelled()?;
            self.writer.write_all(piece).at(|| path)?;
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Vec<u8>> {
        Ok(self.writer.finish().at(|| "the zip")?.into_inner())
    }
}
