//! The autosaves that the File menu offers.

use std::time::Duration;

use crate::platform::{File, Folder};
use crate::sim::number::counted;
use crate::views::shell::Recent;
use crate::workbench::Replay;

const SHOWN: usize = 10;

/// The latest autosaves but `own`, newest first.
pub(super) fn list(folder: &Folder, own: &File) -> Vec<Recent> {
    let mut saves = Vec::new();
    for file in folder.files() {
        if file != *own
            && file.has_extension("steplab")
            && let Some(age) = file.age()
        {
            saves.push((age, file));
        }
    }
    saves.sort_by_key(|&(age, _)| age);
    saves
        .into_iter()
        .filter_map(|(age, file)| describe(age, file))
        .take(SHOWN)
        .collect()
}

/// `None` if the file cannot be read.
fn describe(age: Duration, file: File) -> Option<Recent> {
    let replay = Replay::read(&file).ok()?;
    let labs: Vec<_> = replay.lab_names().collect();
    let contents = if labs.is_empty() {
        "a script".to_owned()
    } else {
        labs.join(", ")
    };
    let label = format!("{}: seed {}, {contents}", in_words(age), replay.seed);
    Some(Recent { file, label })
}

fn in_words(age: Duration) -> String {
    match age.as_secs() as usize / 60 {
        0 => "Just now".to_owned(),
        minutes @ 1..60 => format!("{} ago", counted(minutes, "minute")),
        minutes @ 60..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}
