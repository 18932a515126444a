//! System information: the time, random numbers, memory use and the user's folders.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use directories::{ProjectDirs, UserDirs};
use rand::TryRng;
use rand::rngs::SysRng;

use super::file::File;
use crate::platform::folder::Folder;
use crate::platform::host::Host;
use crate::platform::user_paths::UserPaths;
use crate::sim::{Context, Result};

const TIME_LIMIT_VARIABLE: &str = "STEPLAB_TIME_LIMIT";
const SEED_VARIABLE: &str = "STEPLAB_SEED";

impl Host {
    pub(crate) fn current() -> Self {
        // winit uses the same test to choose between Wayland and X11.
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let can_be_wayland = cfg!(all(unix, not(target_os = "macos")));
        if can_be_wayland && (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")) {
            Self::Wayland
        } else {
            Self::Desktop
        }
    }
}

/// Whether shortcuts are written with Cmd.
pub(crate) fn is_mac() -> bool {
    cfg!(target_os = "macos")
}

pub(in crate::platform) fn how_to_get_more_time() -> String {
    format!("On a slow computer, set {TIME_LIMIT_VARIABLE} to more seconds")
}

/// The limit that the user has set in the environment, in seconds.
pub(crate) fn chosen_time_limit() -> Option<Duration> {
    let text = std::env::var(TIME_LIMIT_VARIABLE).ok()?;
    Duration::try_from_secs_f64(text.trim().parse().ok()?).ok()
}

/// The physical memory that this process uses, in bytes, or 0 if the system does not report it.
pub(in crate::platform) fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem)
}

/// The seed to use when the user has given none. It is short enough to read out to a class.
///
/// Tests never get a random seed, so they cannot pass or fail by luck. End-to-end tests set
/// `STEPLAB_SEED`.
pub(crate) fn fresh_seed() -> u64 {
    const SEED_IN_UNIT_TESTS: u64 = 2_718;
    if cfg!(test) {
        return SEED_IN_UNIT_TESTS;
    }
    let chosen = std::env::var(SEED_VARIABLE).ok();
    chosen
        .and_then(|text| text.trim().parse().ok())
        .unwrap_or_else(random_number)
}

/// A random number below a million, for example to make a file name unique.
pub(crate) fn random_number() -> u64 {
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

/// The user's folders for steplab's data and for its settings.
pub(super) fn data_and_config_folders() -> (PathBuf, PathBuf) {
    let both = |folder: PathBuf| (folder.clone(), folder);
    if let Some(Ok(chosen)) = std::env::var_os("STEPLAB_HOME").map(std::path::absolute) {
        return both(chosen);
    }
    match ProjectDirs::from("", "", "steplab") {
        Some(project) => (
            project.data_dir().to_owned(),
            project.config_dir().to_owned(),
        ),
        None => both(std::env::current_dir().unwrap_or_default().join(".steplab")),
    }
}

impl UserPaths {
    pub(crate) fn of_user() -> Self {
        let here = std::env::current_dir().unwrap_or_default();
        let (data, config) = data_and_config_folders();
        let user = UserDirs::new();
        let pictures = user.as_ref().and_then(UserDirs::picture_dir);
        let screenshots = pictures.filter(|folder| folder.is_dir()).unwrap_or(&here);
        let program = std::env::current_exe().unwrap_or_default();
        Self {
            autosaves: Folder::new(data.join("autosave")),
            marks: Folder::new(data.join("marks")),
            settings: File::new(config.join("settings.json")),
            screenshots: Folder::new(screenshots),
            start: Folder::new(&here),
            blank_page: File::new(program.with_file_name("steplab.html")),
        }
    }
}

/// The file of the steplab that is running.
pub(crate) fn own_program() -> Result<File> {
    let path = std::env::current_exe().at(|| "steplab's own file cannot be found")?;
    Ok(File::new(path))
}
