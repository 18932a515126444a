//! The system's file chooser. A system that has none answers as if the user had cancelled.

use rfd::AsyncFileDialog;

use super::file::File;
use super::folder::Folder;

pub(crate) async fn choose_file_to_read(start: &Folder) -> Option<File> {
    let chooser = AsyncFileDialog::new().set_directory(&start.path);
    Some(File::new(chooser.pick_file().await?.path()))
}

pub(crate) async fn choose_file_to_write(start: &Folder, name: &str) -> Option<File> {
    let chooser = AsyncFileDialog::new()
        .set_directory(&start.path)
        .set_file_name(name);
    Some(File::new(chooser.save_file().await?.path()))
}
