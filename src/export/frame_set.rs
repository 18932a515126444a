//! The files of an animation as numbered pictures, which take an earlier set's place as a whole.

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
    /// They count from 1.
    pub(super) fn file(&self, number: usize) -> File {
        self.name.with_suffix(&format!("-{number:04}"))
    }

    /// The place of each frame. Fails if any file of an earlier set has to stay.
    pub(super) fn claim(&self) -> WriteResult<Vec<Destination>> {
        self.claim_stale_frames()?;
        let numbers = 1..=self.count;
        numbers.map(|number| self.claim_frame(number)).collect()
    }

    /// Changes nothing unless every file can give way. Says what was written.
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
        // The user never named this file, and `photo-0007.png` may be anyone's.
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

    /// The rest of an earlier, longer set: the files that run on from our last without a gap.
    fn claim_stale_frames(&self) -> WriteResult<Vec<Destination>> {
        let unbroken = (self.count..).take_while(|&number| self.file(number).exists());
        let stale = unbroken.skip(1);
        stale.map(|number| self.claim_frame(number)).collect()
    }

    /// A file that only looks like a later frame, such as `shot-2024.png`.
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
