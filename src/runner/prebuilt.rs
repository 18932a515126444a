//! The parts of a harness that have been compiled once, for every later program.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::platform::process::ScratchFolder;
use crate::sim::Result;

/// Each file has its name in a scratch folder.
type Files = Arc<[(String, Vec<u8>)]>;

static PARTS: Mutex<BTreeMap<String, Files>> = Mutex::new(BTreeMap::new());

/// Writes the part's files, if it has been kept. Tells whether it has.
pub(super) fn restore(part: &str, scratch: &ScratchFolder) -> Result<bool> {
    let files = PARTS
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .get(part)
        .cloned();
    for (name, bytes) in files.iter().flat_map(|files| files.iter()) {
        scratch.write(name, bytes)?;
    }
    Ok(files.is_some())
}

pub(super) fn keep(part: &str, scratch: &ScratchFolder, names: Vec<String>) -> Result {
    let files = names
        .into_iter()
        .map(|name| scratch.read(&name).map(|bytes| (name, bytes)));
    let files = files.collect::<Result<_>>()?;
    PARTS
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .insert(part.to_owned(), files);
    Ok(())
}
