//! A file in a browser: a file from the user, an entry in local storage, or a download.

use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::storage;
use crate::sim::{Result, refuse};

#[wasm_bindgen(js_namespace = loading)]
extern "C" {
    #[wasm_bindgen(js_name = pageAsOneFile)]
    fn page_as_one_file() -> Vec<u8>;
}

/// A file that may or may not exist. `Display` gives its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct File {
    pub(in crate::platform) path: PathBuf,
    #[serde(skip)]
    source: Source,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Source {
    /// A path under [`storage::ROOT`] is in local storage. Any other path names a download.
    #[default]
    Name,
    /// A file that the user dropped or chose. It has already been read.
    User(Result<Arc<[u8]>>),
    ThisPage,
}

impl File {
    pub(crate) fn new(path: impl Into<PathBuf>) -> Self {
        Self::from_source(path, Source::Name)
    }

    pub(super) fn from_user(name: &str, bytes: Result<Arc<[u8]>>) -> Self {
        Self::from_source(name, Source::User(bytes))
    }

    pub(super) fn this_page() -> Self {
        Self::from_source("steplab.html", Source::ThisPage)
    }

    fn from_source(path: impl Into<PathBuf>, source: Source) -> Self {
        let path = path.into();
        Self { path, source }
    }

    /// The file's key, if its path is in local storage.
    pub(super) fn key(&self) -> Option<&str> {
        let is_stored = self.path.parent()?.starts_with(storage::ROOT);
        self.path.to_str().filter(|_| is_stored)
    }

    fn stored(&self) -> Option<storage::Entry> {
        storage::read(self.key()?)
    }

    pub(crate) fn exists(&self) -> bool {
        self.source != Source::Name || self.stored().is_some()
    }

    pub(in crate::platform) fn is_regular_file(&self) -> bool {
        self.exists()
    }

    pub(crate) fn resolved(&self) -> Self {
        self.clone()
    }

    /// The time since the file was last modified.
    pub(crate) fn age(&self) -> Option<Duration> {
        Some(self.stored()?.age)
    }

    /// Returns a reader and the file's length.
    pub(in crate::platform) fn stream(&self) -> Result<(impl Read + use<>, u64)> {
        let bytes: Arc<[u8]> = match &self.source {
            Source::User(bytes) => bytes.clone()?,
            Source::ThisPage => page_as_one_file().into(),
            Source::Name => match self.stored() {
                Some(entry) => entry.text.into_bytes().into(),
                None => refuse!("it is no longer in the browser's storage"),
            },
        };
        let length = bytes.len() as u64;
        Ok((Cursor::new(bytes), length))
    }
}
