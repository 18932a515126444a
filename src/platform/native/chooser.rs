//! The system's file chooser. A system that has none answers as if the user had cancelled.

use rfd::AsyncFileDialog;

use super::file::File;
use super::folder::Folder;
use super::kind::FileKind;

/// What is to be chosen.
#[derive(Clone, Debug)]
pub(crate) enum Wanted {
    FileToRead,
    Folder,
    FileToWrite { name: String, kind: FileKind },
}

#[derive(Clone, Debug)]
pub(crate) enum Chooser {
    System,
    /// Stands in for the user, whom a test does not have.
    #[cfg(test)]
    Answering(fn(&Folder, &Wanted) -> Option<File>),
}

impl Chooser {
    pub(crate) async fn choose(&self, start: &Folder, wanted: &Wanted) -> Option<File> {
        match self {
            Self::System => ask_the_system(start, wanted).await,
            #[cfg(test)]
            Self::Answering(answer) => answer(start, wanted),
        }
    }
}

async fn ask_the_system(start: &Folder, wanted: &Wanted) -> Option<File> {
    let chooser = AsyncFileDialog::new().set_directory(&start.path);
    let chosen = match wanted {
        Wanted::FileToRead => chooser.pick_file().await,
        Wanted::Folder => chooser.pick_folder().await,
        Wanted::FileToWrite { name, kind } => {
            let chooser = chooser.add_filter(kind.to_string(), &[kind.extension()]);
            chooser.set_file_name(name).save_file().await
        }
    };
    Some(File::new(chosen?.path()))
}
