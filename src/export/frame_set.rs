//! Writes an animation as numbered picture files, which replace an earlier set all at once.

use super::embedded_scene;
use crate::platform::{
    Destination, File, Folder, MayReplace, StagedFile, WriteError, WriteResult, commit_together,
};
use crate::sim::Error;
use crate::sim::number::counted;

/// `name-0001.png` and so on.
pub(super) struct FrameSet<'a> {
    pub name: &'a File,
    pub count: usize,
    pub may_replace: MayReplace,
}

impl FrameSet<'_> {
    /// Frame numbers start at 1.
    pub(super) fn file(&self, number: usize) -> File {
        self.name.with_suffix(&format!("-{number:04}"))
    }

    /// Claims each frame's destination. Fails if a file from an earlier set cannot be replaced.
    pub(super) fn claim(&self) -> WriteResult<Vec<Destination>> {
        self.claim_stale_frames()?;
        let numbers = 1..=self.count;
        numbers.map(|number| self.claim_frame(number)).collect()
    }

    /// Changes nothing unless every file can be replaced. Returns a description of the new files.
    pub(super) fn commit(&self, frames: Vec<StagedFile>) -> WriteResult<String> {
        let stale = self.claim_stale_frames()?;
        stale.iter().try_for_each(Destination::check)?;
        frames.iter().try_for_each(StagedFile::check)?;
        commit_together(self.name, frames)?;
        for frame in stale {
            frame.remove()?;
        }
        let written = format!("{}, from {}", counted(self.count, "frame"), self.file(1));
        Ok(match self.first_stray() {
            Some(stray) => format!("{written}; {stray} is not one of them, and was kept"),
            None => written,
        })
    }

    fn claim_frame(&self, number: usize) -> WriteResult<Destination> {
        let file = self.file(number);
        // The user did not name this file, and `photo-0007.png` may be an unrelated picture.
        if file.exists() && !embedded_scene::is_our_picture(&file) {
            return Err(WriteError::Failed(Error::new(format_args!(
                "{file} is in the way, and is no picture that steplab made: choose another name"
            ))));
        }
        Destination::claim(&file, self.may_replace).map_err(|error| match error {
            WriteError::InTheWay(_) => WriteError::InTheWay(format!(
                "A set of frames like {} is already there",
                self.file(1)
            )),
            WriteError::Failed(_) => error,
        })
    }

    /// Claims the leftovers of an earlier, longer set, whose numbers follow ours without a gap.
    fn claim_stale_frames(&self) -> WriteResult<Vec<Destination>> {
        let unbroken = (self.count..).take_while(|&number| self.file(number).exists());
        let stale = unbroken.skip(1);
        stale.map(|number| self.claim_frame(number)).collect()
    }

    /// Finds a file that is named like a later frame but is not one, such as `shot-2024.png`.
    fn first_stray(&self) -> Option<File> {
        let prefix = format!("{}-", self.name.stem());
        let mut neighbours = Folder::of(self.name).files().into_iter();
        neighbours.find_map(|file| {
            let number = file.stem().strip_prefix(&prefix)?.parse().ok()?;
            let frame = self.file(number);
            (number > self.count && frame.name() == file.name()).then_some(frame)
        })
    }
}
