//! Remembers which files steplab's commands have written, so that a command can replace its earlier
//! output and nothing else.
//!
//! The log is a file in the user's data folder. It holds checksums of the files' contents, and no
//! names. If it is lost, commands refuse to replace those files, so nothing else is lost with it.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::system::data_and_config_folders;
use crate::platform::guard::ContentHash;

/// When the log has more lines than this, the older half is forgotten.
const MAX_LINES: usize = 100_000;

pub(crate) struct OutputLog {
    /// The checksum of each file that was written.
    contents: HashSet<String>,
    /// The same, for the files that an earlier run of the current command line wrote.
    from_same_command: HashSet<String>,
}

static LOG: LazyLock<Mutex<OutputLog>> = LazyLock::new(|| Mutex::new(OutputLog::load()));

impl OutputLog {
    /// Whether a command wrote a file with exactly these contents.
    pub(super) fn has(stamp: ContentHash) -> bool {
        let log = LOG.lock().unwrap_or_else(PoisonError::into_inner);
        log.contents.contains(&stamp.to_string())
    }

    /// Whether an earlier run with the same arguments wrote a file with exactly these contents.
    pub(crate) fn is_from_same_command(stamp: ContentHash) -> bool {
        let log = LOG.lock().unwrap_or_else(PoisonError::into_inner);
        log.from_same_command.contains(&stamp.to_string())
    }

    pub(crate) fn add(stamp: ContentHash) {
        let mut log = LOG.lock().unwrap_or_else(PoisonError::into_inner);
        log.contents.insert(stamp.to_string());
        if log.from_same_command.contains(&stamp.to_string()) {
            return;
        }
        let path = path_of_log();
        _ = path.parent().map(fs::create_dir_all);
        if let Ok(mut file) = fs::File::options().append(true).create(true).open(path) {
            // One write, so that the lines of two commands cannot be mixed.
            _ = file.write_all(format!("{stamp} {}\n", command_line_stamp()).as_bytes());
        }
    }

    fn load() -> Self {
        let text = fs::read_to_string(path_of_log()).unwrap_or_default();
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        if lines.len() > MAX_LINES {
            lines.drain(..lines.len() - MAX_LINES / 2);
            _ = fs::write(path_of_log(), lines.concat());
        }
        let this_command = command_line_stamp().to_string();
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

fn command_line_stamp() -> ContentHash {
    let arguments = std::env::args_os().skip(1);
    let arguments: Vec<_> = arguments.map(OsString::into_encoded_bytes).collect();
    ContentHash::of_bytes(&arguments.join(&0))
}
