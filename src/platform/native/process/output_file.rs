//! The file that receives a program's standard output.
//!
//! Unlike a pipe, a file has a size that both sides can see. A harness sends that size with each of
//! its reports, which puts the reports and the output in order although they travel apart.

use std::fs::File;
use std::io;
use std::ops::Range;

#[derive(Debug)]
pub(super) struct OutputFile(File);

impl OutputFile {
    /// Linux can keep the file in memory, where a full disk cannot cut the output short.
    pub(super) fn new() -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        let file = rustix::fs::memfd_create("output", rustix::fs::MemfdFlags::CLOEXEC)?.into();
        #[cfg(not(target_os = "linux"))]
        let file = tempfile::Builder::new()
            .append(true)
            .tempfile()?
            .into_file();
        Ok(Self(file))
    }

    pub(super) fn writer(&self) -> io::Result<File> {
        self.0.try_clone()
    }

    pub(super) fn size(&self) -> io::Result<u64> {
        Ok(self.0.metadata()?.len())
    }

    /// May return fewer bytes, if the file is shorter.
    pub(super) fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; range.end.saturating_sub(range.start) as usize];
        #[cfg(unix)]
        let length = std::os::unix::fs::FileExt::read_at(&self.0, &mut bytes, range.start)?;
        #[cfg(windows)]
        let length = std::os::windows::fs::FileExt::seek_read(&self.0, &mut bytes, range.start)?;
        bytes.truncate(length);
        Ok(bytes)
    }
}
