//! The desktop's file chooser.

use rfd::AsyncFileDialog;

use super::file::File;
use crate::platform::chooser::ChooserRequest;
use crate::platform::folder::Folder;

impl ChooserRequest {
    pub(in crate::platform) async fn show_dialog(&self, start: &Folder) -> Vec<File> {
        let chooser = AsyncFileDialog::new().set_directory(&start.path);
        let chosen = match self {
            Self::FileToRead => Vec::from_iter(chooser.pick_file().await),
            Self::FilesToRead => chooser.pick_files().await.unwrap_or_default(),
            Self::Folder => Vec::from_iter(chooser.pick_folder().await),
            Self::FileToWrite { name, kind } => {
                let chooser = chooser.add_filter(kind.to_string(), &[kind.extension()]);
                Vec::from_iter(chooser.set_file_name(name).save_file().await)
            }
        };
        chosen.iter().map(|file| File::new(file.path())).collect()
    }
}
