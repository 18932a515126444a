//! What the lab runs: a built-in algorithm, or a user's own script or trace.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::algorithm::Algorithm;
use crate::sim::{Named, ScriptKind, UserScript};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Program {
    BuiltIn(Algorithm),
    User(Arc<UserScript>),
}

impl Program {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::BuiltIn(algorithm) => algorithm.name(),
            Self::User(script) => &script.name,
        }
    }

    /// The name to use for this program in a sentence.
    pub(crate) fn title(&self) -> String {
        match self {
            Self::BuiltIn(algorithm) => algorithm.name().to_owned(),
            Self::User(script) => script.title(),
        }
    }

    pub(crate) fn source(&self) -> &str {
        match self {
            Self::BuiltIn(algorithm) => algorithm.listing(),
            Self::User(script) => &script.text,
        }
    }

    pub(crate) fn is_trace(&self) -> bool {
        matches!(self, Self::User(script) if script.kind == ScriptKind::Trace)
    }
}
