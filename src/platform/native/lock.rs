//! Lets only one steplab at a time work in a folder.

use std::fs::{self, TryLockError};
use std::time::Duration;

use super::file::File;
use crate::platform::progress::Progress;
use crate::sim::{Context, Result};

const RETRY_INTERVAL: Duration = Duration::from_millis(20);

/// The lock is released when this value is dropped, or when the process ends for any reason.
pub(crate) struct FileLock {
    _file: fs::File,
}

impl FileLock {
    /// Waits until nobody else holds the lock, or until the user cancels.
    pub(crate) fn take(name: &File, progress: &Progress) -> Result<Self> {
        let opened = fs::File::create(&name.path);
        let file = opened.at(|| format!("{name} cannot be written"))?;
        // Some network drives do not support locks. In that case, continue without one.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            progress.stop_if_cancelled()?;
            std::thread::sleep(RETRY_INTERVAL);
        }
        Ok(Self { _file: file })
    }
}
