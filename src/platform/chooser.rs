//! The system's file chooser. A system that has none answers as if the user had cancelled.

use super::folder::Folder;
use super::kind::FileKind;
use super::machine::File;

/// What is to be chosen.
#[derive(Clone, Debug)]
pub(crate) enum ChooserRequest {
    FileToRead,
    FilesToRead,
    Folder,
    FileToWrite { name: String, kind: FileKind },
}

#[derive(Clone, Debug)]
pub(crate) enum Chooser {
    System,
    /// Stands in for the user, whom a test does not have.
    #[cfg(test)]
    Answering(fn(&Folder, &ChooserRequest) -> Option<File>),
}

impl Chooser {
    pub(crate) async fn choose(&self, start: &Folder, wanted: &ChooserRequest) -> Vec<File> {
        match self {
            Self::System => wanted.ask_the_system(start).await,
            #[cfg(test)]
            Self::Answering(answer) => Vec::from_iter(answer(start, wanted)),
        }
    }
}
