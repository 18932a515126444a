//! The user's own compilers and interpreters.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Clone, Debug)]
pub(crate) struct Tool {
    pub(super) path: PathBuf,
    /// Where it is installed. A sandbox must show these.
    pub(super) homes: Vec<PathBuf>,
}

impl Tool {
    pub(crate) fn find(name: &str) -> Option<Self> {
        which::which(name).ok().map(Self::at)
    }

    fn at(found: PathBuf) -> Self {
        let real = found.canonicalize().unwrap_or_else(|_| found.clone());
        let home_of = |path: &Path| Some(path.parent()?.parent()?.to_owned());
        // The name as it was found must stay, because clang++ goes by it.
        let homes = [home_of(&found), home_of(&real)]
            .into_iter()
            .flatten()
            .collect();
        Self { path: found, homes }
    }

    /// Another tool of the same installation, as `java` is of `javac`'s.
    pub(crate) fn sibling(&self, name: &str) -> Option<Self> {
        let real = self.path.canonicalize().ok()?;
        which::which_in(name, real.parent(), ".").ok().map(Self::at)
    }

    /// The tool that this one only starts. Run with these arguments, it must print that tool's
    /// path, and then its folders, one a line.
    pub(crate) fn behind(&self, arguments: &[&str]) -> Option<Self> {
        let mut command = quiet_command(&self.path);
        let output = command.args(arguments).stdin(Stdio::null()).output().ok()?;
        let text = String::from_utf8(output.stdout)
            .ok()
            .filter(|_| output.status.success())?;
        let mut paths = text.lines().map(PathBuf::from);
        let mut tool = Self::at(paths.next()?);
        tool.homes.extend(paths);
        Some(tool)
    }
}

/// One that opens no console window.
pub(super) fn quiet_command(program: &Path) -> Command {
    #[cfg_attr(
        not(windows),
        expect(unused_mut, reason = "only Windows would open one")
    )]
    let mut command = Command::new(program);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}
