//! Remembers which files steplab's commands have written, so that a command can replace its earlier
//! output and nothing else.
//!
//! The log is a file in the user's data folder. It holds hashes of the files' contents, and no
//! names. If the log is lost, the only effect is that commands refuse to replace those files.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::system::data_and_config_folders;
use crate::platform::overwrite::ContentHash;

/// When the log has more lines than this, the older half is forgotten.
const MAX_LINES: usize = 100_000;

pub(crate) struct OutputLog {
    /// The hash of each file that was written.
    contents: HashSet<String>,
    /// The hashes of the files written by earlier runs with the same arguments as this run.
    from_same_command: HashSet<String>,
}

static LOG: LazyLock<Mutex<OutputLog>> = LazyLock::new(|| Mutex::new(OutputLog::load()));

impl OutputLog {
    /// Whether a command wrote a file with exactly these contents.
    pub(super) fn has(hash: ContentHash) -> bool {
        let log = LOG.lock().unwrap_or_else(PoisonError::into_inner);
        log.contents.contains(&hash.to_string())
    }

    /// Whether an earlier run with the same arguments wrote a file with exactly these contents.
    pub(crate) fn is_from_same_command(hash: ContentHash) -> bool {
        let log = LOG.lock().unwrap_or_else(PoisonError::into_inner);
        log.from_same_command.contains(&hash.to_string())
    }

    pub(crate) fn add(hash: ContentHash) {
        let mut log = LOG.lock().unwrap_or_else(PoisonError::into_inner);
        log.contents.insert(hash.to_string());
        if log.from_same_command.contains(&hash.to_string()) {
            return;
        }
        let path = path_of_log();
        _ = path.parent().map(fs::create_dir_all);
        if let Ok(mut file) = fs::File::options().append(true).create(true).open(path) {
            // Use a single write, so that lines from two processes cannot be interleaved.
            _ = file.write_all(format!("{hash} {}\n", command_line_hash()).as_bytes());
        }
    }

    fn load() -> Self {
        let text = fs::read_to_string(path_of_log()).unwrap_or_default();
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        if lines.len() > MAX_LINES {
            lines.drain(..lines.len() - MAX_LINES / 2);
            _ = fs::write(path_of_log(), lines.concat());
        }
        let this_command = command_line_hash().to_string();
        let mut log = Self {
            contents: HashSet::new(),
            from_same_command: HashSet::new(),
        };
        for (contents, command) in lines.iter().filter_map(|line| line.split_once(' ')) {
            log.contents.insert(contents.to_owned());
            if command.trim_end() == this_command {
                log.from_same_command.insert(contents.to_owned());
            }
        }
        log
    }
}

fn path_of_log() -> PathBuf {
    data_and_config_folders().0.join("written.log")
}

fn command_line_hash() -> ContentHash {
    let arguments = std::env::args_os().skip(1);
    let arguments: Vec<_> = arguments.map(OsString::into_encoded_bytes).collect();
    ContentHash::of_bytes(&arguments.join(&0))
}
