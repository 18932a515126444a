//! The extra interface of a lab that steps through source code.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AnyAction, Result, UserScript, Watchdog};

/// The limit on the total operations of all user scripts in one lab. This bounds their memory use.
pub(crate) const MAX_COST: u64 = 50_000_000;

/// A lab with this trait supports line breakpoints and user scripts, limited by [`MAX_COST`].
pub(crate) trait RunsCode {
    fn program_name(&self) -> &str;

    fn source(&self) -> &str;

    /// The line that runs next, from 1.
    fn next_line(&self) -> Option<usize>;

    /// The program's error, if it has one, even if the current step has not reached it yet.
    fn mistake(&self) -> Option<Mistake>;

    /// The action that loads and starts a user's script.
    fn load_action(&self, script: Arc<UserScript>) -> AnyAction;

    /// Whether the action runs a user's code, which may take a while.
    fn runs_users_code(&self, action: &AnyAction) -> bool;

    /// Runs the code that an action left in a [`Relay`](super::Relay), and serialises the result.
    fn run_relayed(&self, request: &[u8], watchdog: &Watchdog) -> Result<Vec<u8>>;

    /// The number of operations that the last run of a user's code took.
    fn operations(&self) -> u64;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mistake {
    pub line: usize,
    pub message: String,
}

impl Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
