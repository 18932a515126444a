//! Which compilers and interpreters this computer has, and the step that adds one that it lacks.

use serde::Serialize;

use super::{cpp, java, python};
use crate::platform::process::{Tool, Version, sandbox_name};
use crate::sim::{Error, Result};
use crate::trace::Language;

/// One thing that recording and marking rely on.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Requirement {
    pub name: &'static str,
    pub found: bool,
    /// What was found and where, or else what is wrong.
    pub detail: String,
    /// The command that installs it, if it is missing and there is one.
    pub command: Option<String>,
}

/// Linux's package managers, with their packages for Java, C++, Python and the sandbox.
const PACKAGES: [(&str, &str, [&str; 4]); 4] = [
    (
        "apt-get",
        "install",
        ["default-jdk-headless", "g++", "python3", "bubblewrap"],
    ),
    (
        "dnf",
        "install",
        [
            "java-latest-openjdk-devel",
            "gcc-c++ libasan",
            "python3",
            "bubblewrap",
        ],
    ),
    (
        "pacman",
        "-S",
        ["jdk-openjdk", "gcc", "python", "bubblewrap"],
    ),
    (
        "zypper",
        "install",
        ["java-devel", "gcc-c++", "python3", "bubblewrap"],
    ),
];
const ON_WINDOWS: [&str; 3] = [
    "winget install EclipseAdoptium.Temurin.21.JDK",
    "winget install BrechtSanders.WinLibs.POSIX.UCRT",
    "winget install Python.Python.3.13",
];
const ON_MACOS: [&str; 3] = [
    "brew install --cask temurin",
    "xcode-select --install",
    "xcode-select --install",
];
/// In the order of the lists above, which have the sandbox after these.
const LANGUAGES: [(Language, &str, &str); 3] = [
    (Language::Java, "Java", "a JDK, of version 11 or later"),
    (
        Language::Cpp,
        "C and C++",
        if cfg!(windows) {
            "g++ 9 or later, from MinGW-w64"
        } else {
            "g++ or clang++"
        },
    ),
    (Language::Python, "Python", "Python 3.9 or later"),
];

fn install_command(index: usize) -> Option<String> {
    if cfg!(target_os = "linux") {
        let mut managers = PACKAGES.iter();
        let (manager, verb, packages) = managers.find(|it| Tool::find(it.0).is_some())?;
        Some(format!("sudo {manager} {verb} {}", packages[index]))
    } else {
        let commands = if cfg!(windows) { ON_WINDOWS } else { ON_MACOS };
        commands.get(index).map(|&it| it.to_owned())
    }
}

/// The compiler or interpreter for a language.
pub(super) fn find(language: Language) -> Result<Tool> {
    let found = match language {
        Language::Java => java::find(),
        Language::Cpp => cpp::find_compiler(),
        Language::Python => python::find(),
    };
    found.ok_or_else(|| {
        let index = LANGUAGES.iter().take_while(|it| it.0 != language).count();
        let (_, name, wanted) = LANGUAGES[index];
        let command = install_command(index).map(|it| format!(", with `{it}`"));
        Error::new(format!(
            "nothing here can run {name}: install {wanted}{}",
            command.unwrap_or_default()
        ))
    })
}

pub(super) fn version(language: Language) -> Option<Version> {
    find(language).ok()?.version(match language {
        Language::Java => java::VERSION_FLAG,
        Language::Cpp => "-dumpversion",
        Language::Python => "--version",
    })
}

/// Runs each tool to learn its version, so this can take a second.
pub(crate) fn requirements() -> Vec<Requirement> {
    let tools = LANGUAGES.map(|(language, name, wanted)| {
        let found = find(language).ok().zip(version(language));
        let found = found.map(|(tool, version)| format!("Version {version}, at {tool}"));
        (name, found.ok_or_else(|| format!("This needs {wanted}.")))
    });
    let sandbox = sandbox_name()
        .map(|name| format!("Programs are confined by {name}, and a trial showed that it works."))
        .map_err(|reason| {
            format!("There was none when steplab started ({reason}), so programs run with your own rights.")
        });
    let all = tools.into_iter().chain([("Sandbox", sandbox)]).enumerate();
    all.map(|(index, (name, outcome))| Requirement {
        name,
        found: outcome.is_ok(),
        command: outcome.as_ref().err().and_then(|_| install_command(index)),
        detail: outcome.unwrap_or_else(|reason| reason),
    })
    .collect()
}
