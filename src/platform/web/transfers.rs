//! File input by drag and drop or the chooser, and file output as downloads.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;

use super::file::File;
use crate::platform::chooser::ChooserRequest;
use crate::platform::folder::Folder;
use crate::sim::Error;

#[wasm_bindgen(js_namespace = transfers)]
extern "C" {
    pub(super) fn download(name: &str, bytes: &[u8]);
    /// Resolves to an array of [`UserFile`].
    fn choose(allows_several: bool) -> Promise;
}

#[wasm_bindgen]
extern "C" {
    type UserFile;
    #[wasm_bindgen(method, getter)]
    fn name(this: &UserFile) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &UserFile) -> Vec<u8>;
    /// Why the file could not be read.
    #[wasm_bindgen(method, getter)]
    fn failure(this: &UserFile) -> Option<String>;
}

pub(super) fn files_in(user_files: &Array) -> Vec<File> {
    let mut files = Vec::new();
    for file in user_files.iter().map(JsCast::unchecked_into::<UserFile>) {
        let bytes = match file.failure() {
            Some(failure) => Err(Error::new(failure)),
            None => Ok(file.bytes().into()),
        };
        files.push(File::from_user(&file.name(), bytes));
    }
    files
}

impl ChooserRequest {
    /// A browser's chooser can only pick files to read.
    pub(in crate::platform) async fn show_dialog(&self, _start: &Folder) -> Vec<File> {
        match choose(matches!(self, Self::FilesToRead)).await {
            Ok(user_files) => files_in(user_files.unchecked_ref()),
            Err(_) => Vec::new(),
        }
    }
}
