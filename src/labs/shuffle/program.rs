//! What the lab runs: a built-in algorithm, a user's script, or a shuffle's printed output.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::algorithm::Algorithm;
use crate::sim::{Named, ScriptKind, UserScript};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Shuffler {
    BuiltIn(Algorithm),
    User(Arc<UserScript>),
}

impl Shuffler {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::BuiltIn(algorithm) => algorithm.name(),
            Self::User(script) => &script.name,
        }
    }

    /// Like `name`, except that the script in the editor is "Your script" instead of "mine".
    pub(crate) fn display_name(&self) -> String {
        match self {
            Self::BuiltIn(algorithm) => algorithm.label(),
            Self::User(script) => script.display_name(),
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
