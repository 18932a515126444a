//! An in-memory cache of compiled harness parts, so that each part is compiled only once.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::platform::process::ScratchFolder;
use crate::sim::Result;

/// Each file's path within the scratch folder, and its contents.
type Files = Arc<[(String, Vec<u8>)]>;

fn cache() -> MutexGuard<'static, BTreeMap<String, Files>> {
    static PARTS: Mutex<BTreeMap<String, Files>> = Mutex::new(BTreeMap::new());
    PARTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Copies a cached part into `scratch`. Returns false if the part is not in the cache.
pub(super) fn restore(part: &str, scratch: &ScratchFolder) -> Result<bool> {
    let files = cache().get(part).cloned();
    for (name, bytes) in files.iter().flat_map(|files| files.iter()) {
        scratch.write(name, bytes)?;
    }
    Ok(files.is_some())
}

pub(super) fn store(part: &str, scratch: &ScratchFolder, names: Vec<String>) -> Result {
    let files = names
        .into_iter()
        .map(|name| scratch.read(&name).map(|bytes| (name, bytes)));
    let files = files.collect::<Result<_>>()?;
    cache().insert(part.to_owned(), files);
    Ok(())
}
