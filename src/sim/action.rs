//! What a player does to a lab.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use itertools::Itertools;

/// The limit on a workbench's steps, counted over all its labs and branches.
pub(crate) const MAX_STEPS: usize = 10_000_000;

/// One lab's actions, as an enum. `Display` gives the text that files and `--do` use.
pub(crate) trait Action: Any + Clone + PartialEq + Debug + Display + Send + Sync {
    /// True for a move in the game, which resumes the clock. False for a change of setting.
    fn is_move(&self) -> bool;

    /// Whether the action can be written with a repeat count, as in `term 5`.
    fn takes_count(&self) -> bool {
        false
    }
}

/// An action of any lab, with its type erased. [`AnyAction::downcast`] recovers the type.
#[derive(Clone, Debug)]
pub(crate) struct AnyAction(Arc<dyn ErasedAction>);

trait ErasedAction: Any + Debug + Display + Send + Sync {
    fn is_move(&self) -> bool;
    fn takes_count(&self) -> bool;
    fn equals(&self, other: &AnyAction) -> bool;
}

impl<A: Action> ErasedAction for A {
    fn is_move(&self) -> bool {
        Action::is_move(self)
    }

    fn takes_count(&self) -> bool {
        Action::takes_count(self)
    }

    fn equals(&self, other: &AnyAction) -> bool {
        other.downcast() == Some(self)
    }
}

impl AnyAction {
    pub(crate) fn new(action: impl Action) -> Self {
        Self(Arc::new(action))
    }

    pub(super) fn is_move(&self) -> bool {
        self.0.is_move()
    }

    pub(super) fn takes_count(&self) -> bool {
        self.0.takes_count()
    }

    /// Compares by identity. This is stricter than `==`, which treats `x 0` and `x -0` as equal.
    pub(super) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn downcast<A: Action>(&self) -> Option<&A> {
        let action: &dyn Any = &*self.0;
        action.downcast_ref()
    }
}

impl PartialEq for AnyAction {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

impl Display for AnyAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

/// One or more identical steps in a row, such as `wait 40`, `term 3` or `fire`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Steps {
    /// Waits for this many ticks, or until the lab needs no more ticks.
    Wait {
        ticks: usize,
    },
    Act {
        action: AnyAction,
        times: usize,
    },
}

impl Steps {
    pub(crate) fn once(action: impl Action) -> Self {
        Self::repeat(action, 1)
    }

    pub(crate) fn repeat(action: impl Action, times: usize) -> Self {
        let action = AnyAction::new(action);
        Self::Act { action, times }
    }

    pub(crate) fn is_move(&self) -> bool {
        match self {
            Self::Wait { .. } => false,
            Self::Act { action, .. } => action.is_move(),
        }
    }
}

/// Steps that a background job has computed, to be recorded after the step `at`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StepBatch {
    pub at: usize,
    pub steps: Vec<Steps>,
    /// The step to pause at. With `None`, the clock keeps running after the last step.
    pub pause_at: Option<usize>,
}

/// The text that `--do` takes for these steps, as in `wait 5; fire`.
pub(crate) fn text_of(steps: &[Steps]) -> String {
    steps.iter().join("; ")
}

impl From<AnyAction> for Steps {
    fn from(action: AnyAction) -> Self {
        Self::Act { action, times: 1 }
    }
}

impl Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wait { ticks } => write!(f, "wait {ticks}"),
            Self::Act { action, times: 1 } => write!(f, "{action}"),
            Self::Act { action, times } => write!(f, "{action} {times}"),
        }
    }
}
