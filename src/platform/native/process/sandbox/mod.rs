//! Confines a program: it gets no network, none of the user's files, and one folder to write to.
//!
//! macOS has Seatbelt. On Windows, programs are not confined. On Linux,
//! bubblewrap is tried first, because it also hides which files exist, and works on kernels that
//! have no Landlock. If it is missing or blocked, Landlock and seccomp enforce the same rules.

mod bubblewrap;
#[cfg(target_os = "linux")]
mod landlock;
mod seatbelt;
#[cfg(target_os = "linux")]
mod syscalls;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use directories::BaseDirs;
use serde::{Deserialize, Serialize};

#[cfg(target_os = "linux")]
pub(crate) use self::landlock::{kill_process_group, run_if_helper};
use super::scratch::ScratchFolder;
use super::tool::Tool;
use crate::sim::{Context, Result, refuse};

const SYSTEM_PATHS: &[&str] = if cfg!(target_os = "macos") {
    &MACOS_PATHS
} else {
    &LINUX_PATHS
};
const MACOS_PATHS: [&str; 12] = [
    "/usr",
    "/bin",
    "/System/Library",
    "/Library/Developer",
    "/Library/Frameworks",
    "/Library/Java",
    "/Applications/Xcode.app",
    "/opt/homebrew/Cellar",
    "/opt/homebrew/opt",
    "/opt/homebrew/lib",
    "/private/var/select",
    // A link to the copy of Xcode whose headers are used, which may have any name.
    "/private/var/db/xcode_select_link",
];
const LINUX_PATHS: [&str; 10] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/crypto-policies",
];
/// Before version 15, macOS has no `C.UTF-8`, and `std::locale("")` would throw.
const LOCALE: &str = if cfg!(target_os = "macos") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};
/// The kernel enforces these two limits, because steplab's own periodic checks can be too slow.
const MAX_PROCESSES: u64 = 4096;
const MAX_FILE_BYTES: u64 = 256 << 20;

/// An autograder sets this, once it has made its own files unreadable to other users.
#[cfg(target_os = "linux")]
const OTHER_USERS_VARIABLE: &str = "STEPLAB_OTHER_USERS";
/// These ids belong to no account, and a container can use them.
#[cfg(target_os = "linux")]
const OTHER_USERS: std::ops::Range<u32> = 20_000..60_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Sandbox {
    Bubblewrap(PathBuf),
    Seatbelt,
    #[cfg(target_os = "linux")]
    Landlock,
    /// Each scratch folder's programs run as a user of their own. They can read what all users can.
    #[cfg(target_os = "linux")]
    OtherUsers,
}

/// What a confined program may use.
#[derive(Serialize, Deserialize)]
pub(super) struct Policy {
    /// The files and folders outside the scratch folder that it may read.
    readable: Vec<PathBuf>,
    scratch: PathBuf,
    /// A folder inside the scratch folder.
    writable: String,
    /// A folder inside the scratch folder.
    start_in: String,
    /// The user and group to run as, in place of Landlock.
    user: Option<u32>,
}

/// The sandbox that works on this computer, or else why none does.
static SANDBOX: LazyLock<Result<Sandbox>> = LazyLock::new(|| {
    if cfg!(target_os = "macos") {
        return Sandbox::Seatbelt.verified().at(|| "sandbox-exec");
    } else if cfg!(windows) {
        refuse!("steplab has none for Windows");
    }
    let bubblewrap = match Tool::find("bwrap") {
        Some(tool) => Sandbox::Bubblewrap(tool.path).verified(),
        None => Err(crate::sim::Error::new("it is not installed")),
    };
    #[cfg(target_os = "linux")]
    return bubblewrap.or_else(|first| {
        let landlock = Sandbox::Landlock.verified();
        let landlock = landlock.at(|| format!("bubblewrap: {first}; Landlock"));
        landlock.or_else(|second| match std::env::var_os(OTHER_USERS_VARIABLE) {
            Some(_) => Sandbox::OtherUsers
                .verified()
                .at(|| format!("{second}; other users")),
            None => Err(second),
        })
    });
    #[cfg(not(target_os = "linux"))]
    bubblewrap
});

pub(crate) fn sandbox_name() -> Result<&'static str> {
    Ok(match SANDBOX.as_ref().map_err(Clone::clone)? {
        Sandbox::Bubblewrap(_) => "bubblewrap",
        Sandbox::Seatbelt => "the sandbox of macOS",
        #[cfg(target_os = "linux")]
        Sandbox::Landlock => "Landlock and seccomp",
        #[cfg(target_os = "linux")]
        Sandbox::OtherUsers => "running them as other users",
    })
}

/// Why programs cannot be confined on this computer, or `None` if they can.
pub(crate) fn why_no_sandbox() -> Option<String> {
    SANDBOX.as_ref().err().map(ToString::to_string)
}

impl Sandbox {
    pub(super) fn available() -> Option<&'static Self> {
        SANDBOX.as_ref().ok()
    }

    /// Runs a harmless program in the sandbox, because a sandbox can be installed but blocked.
    fn verified(self) -> Result<Self> {
        const WORD: &str = "confined";
        let scratch = ScratchFolder::new()?;
        scratch.empty("work")?;
        let policy = self.policy(&[], &scratch, "work", "work");
        let mut trial = self.command(&policy, "echo".into());
        let output = trial.arg(WORD).stdin(Stdio::null()).output();
        let output = output.at(|| "it cannot be started")?;
        if !output.status.success() || output.stdout.trim_ascii() != WORD.as_bytes() {
            let errors = String::from_utf8_lossy(&output.stderr);
            refuse!("{}", errors.lines().next().unwrap_or("it gave no reason"));
        }
        Ok(self)
    }

    /// Whether the sandbox uses namespaces. If so, all its processes end when the first one does.
    pub(super) fn has_namespaces(&self) -> bool {
        matches!(self, Self::Bubblewrap(_))
    }

    /// The path of the scratch folder, as a confined program sees it.
    pub(super) fn scratch_inside<'a>(&self, scratch: &'a Path) -> &'a Path {
        if self.has_namespaces() {
            Path::new(bubblewrap::SCRATCH)
        } else {
            scratch
        }
    }

    /// A command that runs `program` confined. The caller adds the program's arguments.
    pub(super) fn command(&self, policy: &Policy, program: OsString) -> Command {
        let mut command = match self {
            Self::Bubblewrap(path) => bubblewrap::command(path, policy),
            Self::Seatbelt => seatbelt::command(policy),
            #[cfg(target_os = "linux")]
            Self::Landlock | Self::OtherUsers => landlock::command(policy),
        };
        let home = self.scratch_inside(&policy.scratch).join(&policy.writable);
        command.env_clear();
        command.envs([("PATH", "/usr/local/bin:/usr/bin:/bin"), ("LANG", LOCALE)]);
        command.envs([("HOME", &home), ("TMPDIR", &home)]);
        command.arg(program);
        command
    }

    pub(super) fn policy(
        &self,
        tools: &[&Tool],
        scratch: &ScratchFolder,
        start_in: &str,
        writable: &str,
    ) -> Policy {
        let mut readable: Vec<_> = SYSTEM_PATHS.iter().map(PathBuf::from).collect();
        readable.extend(java_settings());
        for tool in tools {
            let folders = tool.install_folders.iter().cloned();
            readable.extend(folders.filter(|folder| is_tool_only_folder(folder)));
            let home = tool.path.parent().and_then(Path::parent);
            if !home.is_some_and(|home| is_system(home) || is_tool_only_folder(home)) {
                readable.push(tool.path.clone());
            }
        }
        Policy {
            user: match self {
                #[cfg(target_os = "linux")]
                Self::OtherUsers => {
                    Some(OTHER_USERS.start + scratch.number % OTHER_USERS.len() as u32)
                }
                _ => None,
            },
            readable,
            scratch: scratch.path().to_owned(),
            writable: writable.to_owned(),
            start_in: start_in.to_owned(),
        }
    }
}

/// Linux distributions keep a part of the JDK in `/etc`.
fn java_settings() -> impl Iterator<Item = PathBuf> {
    let entries = Path::new("/etc").read_dir().into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("java"))
        .map(|entry| entry.path())
}

fn is_system(folder: &Path) -> bool {
    folder.parent().is_none() || SYSTEM_PATHS.iter().any(|system| folder.starts_with(system))
}

/// False for a folder such as the parent of `~/bin`, which also contains the user's own files.
fn is_tool_only_folder(home: &Path) -> bool {
    let has_user_files = BaseDirs::new().is_some_and(|user| {
        [user.home_dir(), user.data_dir()]
            .iter()
            .any(|folder| folder.starts_with(home))
    });
    !is_system(home) && !has_user_files && home.join("lib").is_dir()
}
