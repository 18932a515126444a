//! The autosaves that the File menu offers.

use std::time::Duration;

use itertools::Itertools;

use crate::labs::LabId;
use crate::platform::{
    Destination, File, Folder, MayReplace, WriteResult, milliseconds_since_1970, random_number,
};
use crate::sim::Named;
use crate::sim::number::{ago, counted, excerpt};
use crate::views::shell::Recent;
use crate::workbench::Replay;

const MAX_SHOWN: usize = 10;
/// Leaves room for the rest of the file name, which is limited to 255 bytes.
const MAX_TITLE_CHARS: usize = 50;

/// `TIME-NUMBER.steplab` or `TIME-NUMBER-TITLE.steplab`. The title is stored in the file name
/// because the replay format has no field for it.
#[derive(Clone)]
pub(super) struct AutosaveName {
    pub unique: String,
    /// The name of the user's own file.
    pub title: Option<String>,
}

impl AutosaveName {
    pub(super) fn new(title: Option<String>) -> Self {
        let unique = format!("{}-{}", milliseconds_since_1970(), random_number());
        Self { unique, title }
    }

    pub(super) fn of(autosave: &File) -> Self {
        let stem = autosave.stem();
        let parts: Vec<_> = stem.splitn(3, '-').collect();
        Self {
            unique: parts[..parts.len().min(2)].join("-"),
            title: parts.get(2).map(|&title| title.to_owned()),
        }
    }

    pub(super) fn file_in(&self, folder: &Folder) -> File {
        let mut stem = self.unique.clone();
        if let Some(title) = &self.title {
            stem.push('-');
            stem.extend(title.chars().take(MAX_TITLE_CHARS));
        }
        folder.file(&format!("{stem}.steplab"))
    }
}

/// The latest autosaves except `own`, newest first.
pub(super) fn list(folder: &Folder, own: &File) -> Vec<Recent> {
    folder
        .files()
        .into_iter()
        .filter(|file| file != own && file.has_extension("steplab"))
        .filter_map(|file| Some((file.age()?, file)))
        .sorted_by_key(|&(age, _)| age)
        .filter_map(|(age, file)| describe(age, file))
        .take(MAX_SHOWN)
        .collect()
}

/// Deletes every autosave except `own`.
pub(super) fn delete_all(folder: &Folder, own: &File) -> WriteResult {
    for file in folder.files().iter().filter(|&file| file != own) {
        Destination::claim(file, MayReplace::Anything)?.remove()?;
    }
    Ok(())
}

/// `None` if the file cannot be read.
fn describe(age: Duration, file: File) -> Option<Recent> {
    let replay = Replay::read(&file).ok()?;
    let labs = replay.lab_names().flat_map(LabId::from_name);
    let mut labs: Vec<_> = labs.map(LabId::label).collect();
    if !replay.slides.is_empty() {
        labs.push(counted(replay.slides.len(), "slide"));
    }
    let contents = if labs.is_empty() {
        "a script".to_owned()
    } else {
        labs.join(", ")
    };
    let age = ago(age);
    let first_title = replay.slides.first().map(|slide| excerpt(&slide.title));
    let title = AutosaveName::of(&file)
        .title
        .or(first_title.filter(|title| !title.is_empty()));
    let label = match title {
        Some(title) => format!("{age}: {title} ({contents})"),
        None => format!("{age}: {contents}"),
    };
    Some(Recent { file, label })
}
