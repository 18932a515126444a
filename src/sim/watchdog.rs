//! What lets long work be stopped from outside.

use std::sync::Arc;

use super::{Relay, Result};

/// Long work asks it every so often whether to go on. The default always says yes.
///
/// It may go by the wall clock, so its answer must never become part of a lab: work that it stops
/// is refused whole, and leaves nothing behind.
#[derive(Clone, Default)]
pub(crate) struct Watchdog {
    check: Option<Arc<dyn Fn() -> Result + Send + Sync>>,
    /// With one, a user's code must not be run here.
    pub relay: Option<Relay>,
}

impl Watchdog {
    pub(crate) fn new(check: impl Fn() -> Result + Send + Sync + 'static) -> Self {
        Self {
            check: Some(Arc::new(check)),
            relay: None,
        }
    }

    /// Fails if the work must stop.
    pub(crate) fn check(&self) -> Result {
        match &self.check {
            Some(check) => check(),
            None => Ok(()),
        }
    }
}
