//! Asks Linux what a program's threads are doing. Other systems do not tell.

use std::fs;
use std::io::Write;
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::process::Child;

/// The pipes to a child's standard input and from its standard error.
pub(super) struct Pipes {
    input_inode: Option<u64>,
    errors: Option<OwnedFd>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    Waiting,
    /// A thread is running, or would be if a processor were free.
    Running,
    /// A thread is blocked until it gets standard input.
    ReadingInput,
}

fn own_path(descriptor: RawFd) -> String {
    format!("/proc/self/fd/{descriptor}")
}

fn inode_of(path: &str) -> Option<u64> {
    fs::metadata(path).ok().map(|metadata| metadata.ino())
}

impl Pipes {
    pub(super) fn of(child: &Child) -> Self {
        let (input, errors) = (child.stdin.as_ref(), child.stderr.as_ref());
        Self {
            input_inode: input.and_then(|pipe| inode_of(&own_path(pipe.as_raw_fd()))),
            errors: errors.and_then(|pipe| pipe.as_fd().try_clone_to_owned().ok()),
        }
    }

    pub(super) fn activity(&self, processes: impl Iterator<Item = u32>) -> Activity {
        let threads = processes.flat_map(|process| {
            let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter();
            threads.flatten().flatten().map(move |it| (process, it))
        });
        let activities = threads.filter_map(|(process, thread)| {
            let call = fs::read_to_string(thread.path().join("syscall")).ok()?;
            Some(self.activity_in(&call, process))
        });
        activities.max().unwrap_or(Activity::Waiting)
    }

    /// `call` is `running`, or the number of a system call followed by its arguments in hex.
    fn activity_in(&self, call: &str, process: u32) -> Activity {
        let mut words = call.split_whitespace();
        let Some(Ok(number)) = words.next().map(str::parse) else {
            return Activity::Running;
        };
        let mut inode_read = || {
            let descriptor = u32::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok()?;
            inode_of(&format!("/proc/{process}/fd/{descriptor}"))
        };
        let is_read = [libc::SYS_read, libc::SYS_readv].contains(&number);
        if is_read && inode_read().is_some_and(|inode| Some(inode) == self.input_inode) {
            Activity::ReadingInput
        } else {
            Activity::Waiting
        }
    }

    /// Adds a line to the child's standard error, so that it arrives after all that the child wrote.
    pub(super) fn add_error_line(&self, line: &str) -> bool {
        let mut options = fs::File::options();
        options.write(true).custom_flags(libc::O_NONBLOCK);
        self.errors.as_ref().is_some_and(|pipe| {
            let writer = options.open(own_path(pipe.as_raw_fd()));
            writer
                .and_then(|mut it| it.write_all(line.as_bytes()))
                .is_ok()
        })
    }
}
