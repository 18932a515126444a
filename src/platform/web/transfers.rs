//! Files on their way in, by a drop or the chooser, and out, as downloads.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;

use super::file::File;
use crate::platform::chooser::ChooserRequest;
use crate::platform::folder::Folder;
use crate::sim::Error;

#[wasm_bindgen(js_namespace = transfers)]
extern "C" {
    pub(super) fn download(name: &str, bytes: &[u8]);
    /// Gives an array of [`GivenFile`].
    fn choose(allows_several: bool) -> Promise;
}

#[wasm_bindgen]
extern "C" {
    type GivenFile;
    #[wasm_bindgen(method, getter)]
    fn name(this: &GivenFile) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &GivenFile) -> Vec<u8>;
    /// Why there are no bytes.
    #[wasm_bindgen(method, getter)]
    fn failure(this: &GivenFile) -> Option<String>;
}

pub(super) fn files_in(given: &Array) -> Vec<File> {
    let mut files = Vec::new();
    for file in given.iter().map(JsCast::unchecked_into::<GivenFile>) {
        let bytes = match file.failure() {
            Some(failure) => Err(Error::new(failure)),
            None => Ok(file.bytes().into()),
        };
        files.push(File::from_user(&file.name(), bytes));
    }
    files
}

impl ChooserRequest {
    /// A browser's chooser only ever gives files to read.
    pub(in crate::platform) async fn ask_the_system(&self, _start: &Folder) -> Vec<File> {
        match choose(matches!(self, Self::FilesToRead)).await {
            Ok(given) => files_in(given.unchecked_ref()),
            Err(_) => Vec::new(),
        }
    }
}
