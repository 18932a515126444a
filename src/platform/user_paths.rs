//! The files and folders where the app stores the user's data.

use super::folder::Folder;
use super::machine::File;

#[derive(Clone, Debug)]
pub(crate) struct UserPaths {
    pub autosaves: Folder,
    /// The gradebooks of the classes that were marked in the window.
    pub marks: Folder,
    pub settings: File,
    pub screenshots: Folder,
    /// Where the first file dialog starts.
    pub start: Folder,
    /// steplab as a single HTML file. "Save as page" inserts a replay into a copy of it.
    pub blank_page: File,
}
