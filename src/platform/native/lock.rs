//! Lets only one steplab at a time work in a folder.

use std::fs::{self, TryLockError};
use std::time::Duration;

use super::file::File;
use crate::platform::progress::Progress;
use crate::sim::{Context, Result};

const TIME_BETWEEN_TRIES: Duration = Duration::from_millis(20);

/// The system releases it when it is dropped, or when the process ends in any way.
pub(crate) struct FileLock {
    _file: fs::File,
}

impl FileLock {
    /// Waits until nobody else holds the lock, or until the user cancels.
    pub(crate) fn take(name: &File, progress: &Progress) -> Result<Self> {
        let opened = fs::File::create(&name.path);
        let file = opened.at(|| format!("{name} cannot be written"))?;
        // Some network drives have no locks at all. Their users can still work alone.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            progress.stop_if_cancelled()?;
            std::thread::sleep(TIME_BETWEEN_TRIES);
        }
        Ok(Self { _file: file })
    }
}
