//! The files in which a gradebook is stored. `docs/gradebook.md` describes them.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::grading::exercise::{Exercise, Rubric, RuleInfo};
use crate::grading::marks::{ClassInfo, Marks};
use crate::platform::{ContentHash, File, Folder};
use crate::sim::{Context, Result, refuse};

/// The folder of steplab's own data. The files outside it are generated for people to read.
pub(super) const DATA: &str = ".steplab";
pub(super) const HEADER: &str = ".steplab/gradebook.json";
pub(super) const STUDENTS: &str = ".steplab/students";
pub(super) const DECISIONS: &str = ".steplab/decisions.jsonl";
const VERSION: u64 = 1;
const MAX_BYTES: usize = 64 << 20;

/// The content hash of each file in one folder, as steplab last wrote it.
pub(super) type WrittenHashes = BTreeMap<String, ContentHash>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Header {
    pub exercise: String,
    /// These describe the exercise, so that the gradebook can be read without it.
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub rules: Vec<RuleInfo>,
    #[serde(default)]
    pub exercise_path: Option<String>,
    /// The points of each rule, if they are not the exercise's defaults.
    pub rubric: Option<Rubric>,
    /// The class that was marked last.
    pub class: ClassInfo,
    pub written: WrittenHashes,
    /// How many bytes of the decisions the sheet and the feedback take into account.
    #[serde(default)]
    pub decisions_written: usize,
}

/// One student's record. Marking again overwrites it, so it holds none of a marker's decisions.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The path of the class that they were marked with. `None` if they were marked alone.
    pub class: Option<String>,
    /// The name of their feedback folder and of this record's file. It never changes.
    pub folder: String,
    pub marks: Marks,
    /// The marks of the programs that a marker has tried in its place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub substitutes: Vec<Marks>,
    /// The lines under the checklist in their feedback, which name the replays.
    pub replay_lines: Vec<String>,
    pub written: WrittenHashes,
}

impl Header {
    pub(super) fn describe(&mut self, exercise: &Exercise) {
        self.title.clone_from(&exercise.title);
        self.rules.clone_from(&exercise.rules);
        self.exercise_path = exercise.path.as_ref().map(File::to_string);
    }

    /// The rules and their points. It cannot mark a program.
    pub(super) fn outline(&self) -> Exercise {
        Exercise::of_rules(&self.exercise, &self.title, &self.rules)
            .with_rubric(self.rubric.as_ref())
    }
}

impl Record {
    pub(super) fn all_marks(&mut self) -> impl Iterator<Item = &mut Marks> {
        [&mut self.marks].into_iter().chain(&mut self.substitutes)
    }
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
    decode(&file.read_bytes(MAX_BYTES)?, &file.to_string())
}

pub(super) fn decode<T: DeserializeOwned>(json: &[u8], place: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        version: u64,
    }
    let damaged = || format!("{place} is damaged");
    let Version { version } = serde_json::from_slice(json).at(damaged)?;
    if version > VERSION {
        refuse!("{place} is from a newer steplab: update this one");
    }
    serde_json::from_slice(json).at(damaged)
}
