//! Where the window keeps things, and what is in a folder.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use directories::{ProjectDirs, UserDirs};

use crate::workbench::files;

#[derive(Clone, Debug)]
pub(crate) struct Folders {
    pub autosaves: PathBuf,
    /// The settings file itself.
    pub settings: PathBuf,
    pub screenshots: PathBuf,
    /// Where the file dialog starts.
    pub last_used: PathBuf,
}

impl Folders {
    pub(crate) fn of_user() -> Self {
        let here = std::env::current_dir().unwrap_or_default();
        let project = ProjectDirs::from("", "", "steplab");
        let own = |pick: fn(&ProjectDirs) -> &Path| {
            project
                .as_ref()
                .map_or_else(|| here.join(".steplab"), |dirs| pick(dirs).to_owned())
        };
        let pictures = UserDirs::new().and_then(|dirs| {
            dirs.picture_dir()
                .filter(|folder| folder.is_dir())
                .map(Path::to_owned)
        });
        Self {
            autosaves: own(ProjectDirs::data_dir).join("autosave"),
            settings: own(ProjectDirs::config_dir).join("settings.json"),
            screenshots: pictures.unwrap_or_else(|| here.clone()),
            last_used: here,
        }
    }

    /// Whether Save may write back to a file that was opened: not to a picture, and not to an autosave.
    pub(crate) fn is_users_replay(&self, file: &Path) -> bool {
        !files::has_extension(file, "png")
            && !files::has_extension(file, "svg")
            && !file.starts_with(&self.autosaves)
    }
}

/// A typed `~` means the home folder, as in a shell.
pub(crate) fn expand_home(path: PathBuf) -> PathBuf {
    path.strip_prefix("~")
        .ok()
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
        .unwrap_or(path)
}

/// The visible names in a folder, folders first and with a separator at the end.
pub(crate) fn entries(folder: &str) -> Vec<String> {
    let entries = expand_home(Path::new(if folder.is_empty() { "." } else { folder }).to_owned())
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let mut names: Vec<_> = entries
        .filter_map(|entry| {
            Some((
                !entry.path().is_dir(),
                entry.file_name().into_string().ok()?,
            ))
        })
        .collect();
    names.retain(|(_, name)| !name.starts_with('.'));
    names.sort();
    names
        .into_iter()
        .map(|(is_file, name)| {
            if is_file {
                name
            } else {
                name + MAIN_SEPARATOR_STR
            }
        })
        .collect()
}

/// The files in a folder, or else the path itself.
pub(crate) fn files_at(path: PathBuf) -> Vec<PathBuf> {
    let files: Vec<_> = entries(&path.to_string_lossy())
        .into_iter()
        .map(|name| path.join(name))
        .filter(|file| file.is_file())
        .collect();
    if files.is_empty() { vec![path] } else { files }
}
