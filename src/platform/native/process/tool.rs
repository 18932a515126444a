//! The user's own compilers and interpreters.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use super::install_folders::search_path;
use super::scratch::real_path;

/// The major and the minor number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version(pub u32, pub u32);

impl Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(major, 0) => write!(f, "{major}"),
            Self(major, minor) => write!(f, "{major}.{minor}"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tool {
    pub(super) path: PathBuf,
    /// The folders where the tool is installed. The sandbox must make them readable.
    pub(super) install_folders: Vec<PathBuf>,
    /// What it needs in its environment.
    pub(super) variables: Vec<(&'static str, OsString)>,
}

impl Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

impl Tool {
    pub(crate) fn find(name: &str) -> Option<Self> {
        Self::all(name).next()
    }

    /// Every program of this name, on the PATH or where an installer has put it.
    pub(crate) fn all(name: &str) -> impl Iterator<Item = Self> {
        search_path().filter_map(move |folder| Self::in_folder(&folder, name))
    }

    fn in_folder(folder: &Path, name: &str) -> Option<Self> {
        which::which(folder.join(name)).ok().map(Self::at)
    }

    pub(crate) fn at(found: PathBuf) -> Self {
        let real = real_path(&found);
        let install_folder_of = |path: &Path| Some(path.parent()?.parent()?.to_owned());
        // Keep the unresolved path, because clang++ chooses its behaviour by the name it is run as.
        let folders = [install_folder_of(&found), install_folder_of(&real)];
        // On Windows, the other parts of a compiler look on the PATH for the libraries beside it.
        let path = real.parent().filter(|_| cfg!(windows)).map(|folder| {
            let mut path = folder.as_os_str().to_owned();
            path.extend([";".into(), std::env::var_os("PATH").unwrap_or_default()]);
            ("PATH", path)
        });
        Self {
            path: found,
            install_folders: folders.into_iter().flatten().collect(),
            variables: path.into_iter().collect(),
        }
    }

    pub(crate) fn with_variable(mut self, name: &'static str, value: &str) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    /// Finds another tool from the same installation, such as the `java` next to `javac`.
    pub(crate) fn sibling(&self, name: &str) -> Option<Self> {
        Self::in_folder(real_path(&self.path).parent()?, name)
    }

    /// Finds the real tool behind a launcher or shim. When run with `arguments`, the launcher must
    /// print the real tool's path and then its installation folders, one per line.
    pub(crate) fn behind(&self, arguments: &[&str]) -> Option<Self> {
        let text = self.ask(arguments)?;
        let mut paths = text.lines().map(PathBuf::from);
        let mut tool = Self::at(paths.next()?);
        tool.install_folders.extend(paths);
        Some(tool)
    }

    /// A text that changes whenever the tool does.
    pub(crate) fn identity(&self) -> String {
        let changed = self.path.metadata().and_then(|it| it.modified()).ok();
        format!("{} {changed:?}", self.path.display())
    }

    /// Parses the first number that the tool prints when it is given `flag`.
    pub(crate) fn version(&self, flag: &str) -> Option<Version> {
        let text = self.ask(&[flag])?;
        let mut numbers = text
            .split(|it: char| !it.is_ascii_digit())
            .flat_map(str::parse);
        Some(Version(numbers.next()?, numbers.next().unwrap_or(0)))
    }

    /// Returns what the tool prints, or `None` if it fails. It runs with no sandbox, so never pass it
    /// anything of a student's. The answer is cached, because a class asks once for each student.
    pub(crate) fn ask(&self, arguments: &[&str]) -> Option<String> {
        type Answers = BTreeMap<(PathBuf, String), Option<String>>;
        static ANSWERS: Mutex<Answers> = Mutex::new(BTreeMap::new());
        let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
        let question = (self.path.clone(), arguments.join(" "));
        if let Some(answer) = answers.get(&question) {
            return answer.clone();
        }
        let mut command = quiet_command(&self.path);
        command.envs(self.variables.iter().cloned());
        let output = command.args(arguments).stdin(Stdio::null()).output().ok()?;
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        let answer = output.status.success().then_some(text);
        answers.insert(question, answer.clone());
        answer
    }
}

/// A command that does not open a console window on Windows.
pub(super) fn quiet_command(program: &Path) -> Command {
    #[cfg_attr(
        not(windows),
        expect(unused_mut, reason = "only Windows changes the command")
    )]
    let mut command = Command::new(program);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}
