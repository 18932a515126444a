//! The files in which a gradebook is stored. `docs/gradebook.md` describes them.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::grading::exercise::Rubric;
use crate::grading::marks::{ClassInfo, Marks};
use crate::platform::{ContentHash, File, Folder};
use crate::sim::{Context, Result, refuse};

/// The folder of steplab's own data. The files outside it are generated for people to read.
pub(super) const DATA: &str = ".steplab";
pub(super) const HEADER: &str = ".steplab/gradebook.json";
pub(super) const STUDENTS: &str = ".steplab/students";
const VERSION: u64 = 1;
const MAX_BYTES: usize = 64 << 20;

/// The content hash of each file in one folder, as steplab last wrote it.
pub(super) type WrittenHashes = BTreeMap<String, ContentHash>;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Header {
    pub exercise: String,
    /// The points of each rule, if they are not the exercise's defaults.
    pub rubric: Option<Rubric>,
    /// The class that was marked last.
    pub class: ClassInfo,
    pub written: WrittenHashes,
}

/// One student's record. Marking again overwrites it, so do not store a marker's decisions here.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The path of the class that they were marked with. `None` if they were marked alone.
    pub class: Option<String>,
    /// The name of their feedback folder and of this record's file. It never changes.
    pub folder: String,
    pub marks: Marks,
    /// The lines under the checklist in their feedback, which name the replays.
    pub replay_lines: Vec<String>,
    pub written: WrittenHashes,
}

pub(crate) fn holds_gradebook(folder: &Folder) -> bool {
    folder.file(HEADER).exists()
}

/// Relative to the gradebook's root.
pub(super) fn record_path(folder: &str) -> String {
    format!("{STUDENTS}/{folder}.json")
}

pub(super) fn encode(contents: &impl Serialize) -> Result<Vec<u8>> {
    let mut json = serde_json::to_value(contents).at(|| "the gradebook")?;
    json["version"] = VERSION.into();
    serde_json::to_vec(&json).at(|| "the gradebook")
}

pub(super) fn read<T: DeserializeOwned>(file: &File) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        version: u64,
    }
    let text = file.read_text(MAX_BYTES)?;
    let damaged = || format!("{file} is damaged");
    let Version { version } = serde_json::from_str(&text).at(damaged)?;
    if version > VERSION {
        refuse!("{file} is from a newer steplab: update this one");
    }
    serde_json::from_str(&text).at(damaged)
}
