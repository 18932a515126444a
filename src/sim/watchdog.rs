//! What lets long work be stopped from outside.

use std::sync::Arc;

use super::Result;

/// Long work asks it every so often whether to go on. The default always says yes.
///
/// It may go by the wall clock, so its answer must never become part of a lab: work that it stops
/// is refused whole, and leaves nothing behind.
#[derive(Clone, Default)]
pub(crate) struct Watchdog(Option<Arc<dyn Fn() -> Result + Send + Sync>>);

impl Watchdog {
    pub(crate) fn new(check: impl Fn() -> Result + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(check)))
    }

    /// Fails if the work must stop.
    pub(crate) fn check(&self) -> Result {
        match &self.0 {
            Some(check) => check(),
            None => Ok(()),
        }
    }
}
