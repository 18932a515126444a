//! Source code on a timeline: what a lab adds if it steps through a program.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AnyAction, Result, UserScript, Watchdog};

/// The operations that all the runs of users' code in one lab may take. It bounds their memory.
pub(crate) const MAX_COST: u64 = 50_000_000;

/// A lab with this trait gets breakpoints on lines, users' own listings, and a budget for them.
pub(crate) trait RunsCode {
    fn program_name(&self) -> &str;

    /// The line that runs next, from 1.
    fn next_line(&self) -> Option<usize>;

    /// Where the program goes wrong, now or later.
    fn mistake(&self) -> Option<Mistake>;

    /// The action that starts a user's listing.
    fn load_action(&self, listing: Arc<UserScript>) -> AnyAction;

    /// Whether the action runs a user's code, which may take a while.
    fn runs_users_code(&self, action: &AnyAction) -> bool;

    /// Runs the code that such an action has left in a [`Relay`](super::Relay), and packs the outcome.
    fn answer_relay(&self, question: &[u8], watchdog: &Watchdog) -> Result<Vec<u8>>;

    /// The operations that the last such action took.
    fn operations(&self) -> u64;
}

/// What is wrong with a program, and on which line.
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
