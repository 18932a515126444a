//! Users' scripts and traces, which actions refer to by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::number::excerpt;
use super::{Result, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListingKind {
    /// Source code to run.
    Script,
    /// What a program printed as it ran.
    Trace,
}

impl ListingKind {
    /// The longest text of this kind, in bytes.
    pub(crate) fn longest(self) -> usize {
        match self {
            Self::Script => 64 << 10,
            Self::Trace => 1 << 20,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Listing {
    pub name: String,
    pub kind: ListingKind,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptLibrary(BTreeMap<String, Arc<Listing>>);

impl ScriptLibrary {
    pub(crate) fn get(&self, name: &str) -> Result<Arc<Listing>> {
        match self.0.get(name) {
            Some(listing) => Ok(Arc::clone(listing)),
            None => refuse!(
                "this replay has no script or trace called `{}`",
                excerpt(name)
            ),
        }
    }

    pub(crate) fn listings(&self) -> impl Iterator<Item = &Arc<Listing>> {
        self.0.values()
    }

    /// Stores `text` under exactly this name.
    pub(crate) fn insert(&mut self, name: &str, kind: ListingKind, text: &str) -> Result {
        if text.len() > kind.longest() {
            refuse!(
                "the text is longer than the limit of {} KB",
                kind.longest() >> 10
            );
        }
        if name.is_empty()
            || name.trim() != name
            || name.contains([';', '\n'])
            || self.0.contains_key(name)
        {
            refuse!("a name must be used once, hold no `;` and not start or end with a space");
        }
        self.0.insert(
            name.to_owned(),
            Arc::new(Listing {
                name: name.to_owned(),
                kind,
                text: text.to_owned(),
            }),
        );
        Ok(())
    }

    /// Stores `text` under a name like `wanted`, and returns the name. Past steps still refer to
    /// the older texts, so none is ever replaced.
    pub(crate) fn add(&mut self, wanted: &str, kind: ListingKind, text: &str) -> Result<String> {
        let tame = |c: char| if c.is_alphanumeric() { c } else { '-' };
        let stem: String = if wanted.is_empty() {
            "mine".into()
        } else {
            wanted.chars().take(32).map(tame).collect()
        };
        let mut name = stem.clone();
        for copy in 2.. {
            match self.0.get(&name) {
                Some(same) if same.kind == kind && same.text == text => return Ok(name),
                Some(_) => name = format!("{stem}-{copy}"),
                None => break,
            }
        }
        self.insert(&name, kind, text)?;
        Ok(name)
    }
}
