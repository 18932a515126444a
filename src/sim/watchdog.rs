//! Lets long-running work be stopped from outside.

use std::sync::Arc;

use super::{Relay, Result};

/// Long-running work calls [`Watchdog::check`] regularly. The default watchdog never stops it.
///
/// The check may depend on the wall clock, so its result must never affect a lab's state. An action
/// that the watchdog stops is rejected completely and changes nothing.
#[derive(Clone, Default)]
pub(crate) struct Watchdog {
    check: Option<Arc<dyn Fn() -> Result + Send + Sync>>,
    /// If set, a user's code must be sent through this relay instead of being run here.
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
