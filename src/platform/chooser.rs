//! The system's file chooser. If the system has none, it acts as if the user had cancelled.

use super::file_kind::FileKind;
use super::folder::Folder;
use super::machine::File;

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
    /// Answers in place of the user in tests.
    #[cfg(test)]
    Answering(fn(&Folder, &ChooserRequest) -> Option<File>),
}

impl Chooser {
    pub(crate) async fn choose(&self, start: &Folder, request: &ChooserRequest) -> Vec<File> {
        match self {
            Self::System => request.show_dialog(start).await,
            #[cfg(test)]
            Self::Answering(answer) => Vec::from_iter(answer(start, request)),
        }
    }
}
