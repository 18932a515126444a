//! Where the window keeps things.

use super::folder::Folder;
use super::machine::File;

#[derive(Clone, Debug)]
pub(crate) struct UserPaths {
    pub autosaves: Folder,
    /// The classes that were marked in the window.
    pub marks: Folder,
    pub settings: File,
    pub screenshots: Folder,
    /// Where the first file dialog starts.
    pub start: Folder,
    /// All of steplab as one HTML file, for Save as page to put a replay into.
    pub blank_page: File,
}
