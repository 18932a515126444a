//! Users' scripts and traces, which actions refer to by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::number::excerpt;
use super::{Result, refuse};

const MAX_NAME_LENGTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ScriptKind {
    /// Source code to run.
    Script,
    /// What a program printed as it ran.
    Trace,
}

impl ScriptKind {
    /// The size limit for a text of this kind, in bytes.
    pub(crate) fn max_bytes(self) -> usize {
        match self {
            Self::Script => 64 << 10,
            Self::Trace => 1 << 20,
        }
    }
}

/// A text that can be stepped through line by line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct UserScript {
    pub name: String,
    pub kind: ScriptKind,
    pub text: String,
}

impl UserScript {
    /// The name of a script typed in the editor. Later versions get a number, as in `mine-2`.
    pub(crate) const FROM_EDITOR: &str = "mine";

    /// The name to show to the user.
    pub(crate) fn display_name(&self) -> String {
        let Some(rest) = self.name.strip_prefix(Self::FROM_EDITOR) else {
            return self.name.clone();
        };
        match rest.strip_prefix('-').map(str::parse::<usize>) {
            Some(Ok(version)) => format!("Your script (version {version})"),
            _ if rest.is_empty() => "Your script".to_owned(),
            _ => self.name.clone(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptLibrary {
    scripts: BTreeMap<String, Arc<UserScript>>,
    /// The script in the editor, which has not been run yet.
    draft: Option<String>,
    /// Increases whenever the draft changes.
    revision: u64,
}

impl ScriptLibrary {
    pub(crate) fn get(&self, name: &str) -> Result<Arc<UserScript>> {
        match self.scripts.get(name) {
            Some(script) => Ok(Arc::clone(script)),
            None => refuse!(
                "this replay has no script or trace called `{}`",
                excerpt(name)
            ),
        }
    }

    pub(crate) fn listings(&self) -> impl Iterator<Item = &Arc<UserScript>> {
        self.scripts.values()
    }

    /// Stores a script under its exact name, which must not be in use.
    pub(crate) fn insert(&mut self, script: UserScript) -> Result<Arc<UserScript>> {
        let max_bytes = script.kind.max_bytes();
        if script.text.len() > max_bytes {
            refuse!(
                "the text is longer than the limit of {} KB",
                max_bytes >> 10
            );
        }
        let name = script.name.clone();
        let is_valid_in_action =
            !name.is_empty() && name.trim() == name && !name.contains([';', '\n']);
        if !is_valid_in_action || self.scripts.contains_key(&name) {
            refuse!("a name must be unique, contain no `;`, and not start or end with a space");
        }
        let script = Arc::new(script);
        self.scripts.insert(name, Arc::clone(&script));
        Ok(script)
    }

    /// Stores a script, and adds a number to its name if the name is taken. A script is never
    /// replaced, because earlier steps still refer to it.
    pub(crate) fn add(&mut self, script: UserScript) -> Result<Arc<UserScript>> {
        let stem = sanitised_name(&script.name);
        let mut name = stem.clone();
        let mut copy = 1;
        while let Some(stored) = self.scripts.get(&name) {
            if stored.kind == script.kind && stored.text == script.text {
                return Ok(Arc::clone(stored));
            }
            copy += 1;
            name = format!("{stem}-{copy}");
        }
        self.insert(UserScript { name, ..script })
    }

    pub(crate) fn draft(&self) -> Option<&str> {
        self.draft.as_deref()
    }

    pub(crate) fn set_draft(&mut self, draft: Option<String>) {
        self.draft = draft;
        self.revision += 1;
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }
}

/// Shortens a name, and replaces everything but letters and digits with dashes.
fn sanitised_name(name: &str) -> String {
    if name.is_empty() {
        return UserScript::FROM_EDITOR.to_owned();
    }
    let shortened: String = name.chars().take(MAX_NAME_LENGTH).collect();
    shortened.replace(|letter: char| !letter.is_alphanumeric(), "-")
}
