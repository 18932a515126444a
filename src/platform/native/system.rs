//! What the system can tell: the date, a random number, the memory in use, and where the user keeps things.

use std::time::{Duration, SystemTime};

use directories::{ProjectDirs, UserDirs};
use rand::TryRng;
use rand::rngs::SysRng;

use super::file::File;
use super::folder::Folder;

/// Whether shortcuts are written with Cmd.
pub(crate) const IS_MAC: bool = cfg!(target_os = "macos");

pub(in crate::platform) const TIME_LIMIT_VARIABLE: &str = "STEPLAB_TIME_LIMIT";

/// The limit that the user has set in the environment, in seconds.
pub(in crate::platform) fn chosen_time_limit() -> Option<Duration> {
    let text = std::env::var(TIME_LIMIT_VARIABLE).ok()?;
    Duration::try_from_secs_f64(text.trim().parse().ok()?).ok()
}

/// The bytes that the whole program holds, or 0 where the system does not tell.
pub(in crate::platform) fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem)
}

/// A seed short enough to read out to a class.
pub(crate) fn fresh_seed() -> u64 {
    let random = SysRng
        .try_next_u64()
        .unwrap_or_else(|_| std::process::id().into());
    random % 1_000_000
}

pub(crate) fn milliseconds_since_1970() -> u128 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_millis()
}

/// Where the window keeps things.
#[derive(Clone, Debug)]
pub(crate) struct Places {
    pub autosaves: Folder,
    pub settings: File,
    pub screenshots: Folder,
    /// Where the first file dialog starts.
    pub start: Folder,
}

impl Places {
    pub(crate) fn of_user() -> Self {
        let here = std::env::current_dir().unwrap_or_default();
        let (data, config) = match ProjectDirs::from("", "", "steplab") {
            Some(project) => (
                project.data_dir().to_owned(),
                project.config_dir().to_owned(),
            ),
            None => (here.join(".steplab"), here.join(".steplab")),
        };
        let user = UserDirs::new();
        let pictures = user.as_ref().and_then(UserDirs::picture_dir);
        let screenshots = pictures.filter(|folder| folder.is_dir()).unwrap_or(&here);
        Self {
            autosaves: Folder::new(data.join("autosave")),
            settings: File::new(config.join("settings.json")),
            screenshots: Folder::new(screenshots),
            start: Folder::new(&here),
        }
    }
}
