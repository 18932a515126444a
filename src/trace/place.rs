//! Where a value is stored: in a variable or an object, or in a part of one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) type Name = Arc<str>;

/// An index into the call stack (0 is the outermost call), or `None` for globals and statics.
pub(crate) type Scope = Option<usize>;

/// Objects are numbered from 0, in the order in which the run first shows them.
pub(crate) type ObjectId = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Root {
    Variable(Scope, Name),
    Object(ObjectId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Place {
    pub root: Root,
    /// The index of an item or a field at each level.
    pub path: Vec<usize>,
}

impl From<Root> for Place {
    fn from(root: Root) -> Self {
        Self {
            root,
            path: Vec::new(),
        }
    }
}

impl Place {
    pub(crate) fn variable(scope: Scope, name: &Name) -> Self {
        Root::Variable(scope, Arc::clone(name)).into()
    }

    pub(crate) fn object(id: ObjectId) -> Self {
        Root::Object(id).into()
    }

    pub(crate) fn child(&self, index: usize) -> Self {
        Self {
            root: self.root.clone(),
            path: [&self.path[..], &[index]].concat(),
        }
    }

    /// Whether the two places are the same, or one contains the other.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.root == other.root && self.path.iter().zip(&other.path).all(|(a, b)| a == b)
    }
}
