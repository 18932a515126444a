//! Users' scripts and traces, which actions refer to by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::number::excerpt;
use super::{Result, refuse};

const LONGEST_NAME: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ScriptKind {
    /// Source code to run.
    Script,
    /// What a program printed as it ran.
    Trace,
}

impl ScriptKind {
    /// The longest text of this kind, in bytes.
    pub(crate) fn longest(self) -> usize {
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
    /// The name of a script that was typed in. Later ones get a number after it.
    pub(crate) const FROM_EDITOR: &str = "mine";

    /// What to call it in a sentence.
    pub(crate) fn title(&self) -> String {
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
    listings: BTreeMap<String, Arc<UserScript>>,
    /// The script in the editor, which has not been run yet.
    draft: Option<String>,
    /// Goes up whenever the draft changes.
    revision: u64,
}

impl ScriptLibrary {
    pub(crate) fn get(&self, name: &str) -> Result<Arc<UserScript>> {
        match self.listings.get(name) {
            Some(listing) => Ok(Arc::clone(listing)),
            None => refuse!(
                "this replay has no script or trace called `{}`",
                excerpt(name)
            ),
        }
    }

    pub(crate) fn listings(&self) -> impl Iterator<Item = &Arc<UserScript>> {
        self.listings.values()
    }

    /// Stores a listing under exactly its name.
    pub(crate) fn insert(&mut self, listing: UserScript) -> Result<Arc<UserScript>> {
        let longest = listing.kind.longest();
        if listing.text.len() > longest {
            refuse!("the text is longer than the limit of {} KB", longest >> 10);
        }
        let name = listing.name.clone();
        let fits_an_action = !name.is_empty() && name.trim() == name && !name.contains([';', '\n']);
        if !fits_an_action || self.listings.contains_key(&name) {
            refuse!("a name must be used once, hold no `;` and not start or end with a space");
        }
        let listing = Arc::new(listing);
        self.listings.insert(name, Arc::clone(&listing));
        Ok(listing)
    }

    /// Stores a listing under a name like its own. Past steps still refer to the older texts, so
    /// none is ever replaced.
    pub(crate) fn add(&mut self, listing: UserScript) -> Result<Arc<UserScript>> {
        let stem = plain_name(&listing.name);
        let mut name = stem.clone();
        let mut copy = 1;
        while let Some(stored) = self.listings.get(&name) {
            if stored.kind == listing.kind && stored.text == listing.text {
                return Ok(Arc::clone(stored));
            }
            copy += 1;
            name = format!("{stem}-{copy}");
        }
        self.insert(UserScript { name, ..listing })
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

/// A short name of letters, digits and dashes.
fn plain_name(name: &str) -> String {
    if name.is_empty() {
        return UserScript::FROM_EDITOR.to_owned();
    }
    let letters = name.chars().take(LONGEST_NAME);
    letters
        .map(|letter| {
            if letter.is_alphanumeric() {
                letter
            } else {
                '-'
            }
        })
        .collect()
}
