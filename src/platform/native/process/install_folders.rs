//! Where installers put compilers and interpreters. Many of them leave the PATH as it was.

use std::cmp::Reverse;
use std::path::PathBuf;

use itertools::Itertools;

/// Each starts with an environment variable, or else is a whole path.
const PATTERNS: &[&str] = if cfg!(windows) {
    &[
        "$JAVA_HOME/bin",
        "$ProgramFiles/*/jdk*/bin",
        "$ProgramFiles/Zulu/*/bin",
        "$ProgramFiles/BellSoft/*/bin",
        "$LOCALAPPDATA/Programs/Eclipse Adoptium/*/bin",
        "$USERPROFILE/.jdks/*/bin",
        "$LOCALAPPDATA/Programs/Python/Python3*",
        "$LOCALAPPDATA/Python/pythoncore-*",
        "$ProgramFiles/Python3*",
        "$USERPROFILE/*conda3",
        "$USERPROFILE/miniforge3",
        "$LOCALAPPDATA/Programs/Thonny",
        "$SystemDrive/msys64/ucrt64/bin",
        "$SystemDrive/msys64/mingw64/bin",
        "$SystemDrive/mingw64/bin",
        "$SystemDrive/w64devkit/bin",
        "$SystemDrive/TDM-GCC-64/bin",
        "$LOCALAPPDATA/Microsoft/WinGet/Packages/*WinLibs*/mingw64/bin",
        "$ProgramFiles/CodeBlocks/MinGW/bin",
        "$ProgramFiles/JetBrains/CLion*/bin/mingw/bin",
        "$ProgramFiles(x86)/Embarcadero/Dev-Cpp/TDM-GCC-64/bin",
    ]
} else if cfg!(target_os = "macos") {
    &[
        "$JAVA_HOME/bin",
        "/Library/Java/JavaVirtualMachines/*/Contents/Home/bin",
        "$HOME/Library/Java/JavaVirtualMachines/*/Contents/Home/bin",
        "/Library/Frameworks/Python.framework/Versions/3*/bin",
        "/opt/homebrew/bin",
        "/opt/homebrew/opt/openjdk*/bin",
        "/usr/local/bin",
        "/usr/local/opt/openjdk*/bin",
        "/Library/Developer/CommandLineTools/usr/bin",
        "/Applications/Xcode.app/Contents/Developer/usr/bin",
        "/Applications/Xcode.app/Contents/Developer/Toolchains/XcodeDefault.xctoolchain/usr/bin",
    ]
} else {
    &[
        "$JAVA_HOME/bin",
        "$HOME/.sdkman/candidates/java/current/bin",
        "$HOME/.jdks/*/bin",
        "$HOME/*conda3/bin",
        "$HOME/miniforge3/bin",
    ]
};

/// The folders on the PATH, and then those of installers.
pub(super) fn search_path() -> impl Iterator<Item = PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    // On macOS that folder has only launchers, which open a dialog if the tool is not installed.
    let is_useful = |it: &PathBuf| {
        it.is_absolute() && !(cfg!(target_os = "macos") && it.as_os_str() == "/usr/bin")
    };
    let on_path = std::env::split_paths(&path).filter(is_useful).collect_vec();
    let installed = PATTERNS.iter().filter_map(|it| expanded(it));
    on_path
        .into_iter()
        .chain(installed.flat_map(|it| newest_first(&it)))
}

/// `None` if its variable is not set.
fn expanded(pattern: &str) -> Option<String> {
    let Some((name, rest)) = pattern.strip_prefix('$').and_then(|it| it.split_once('/')) else {
        return Some(pattern.to_owned());
    };
    let folder = std::env::var(name).ok().filter(|it| !it.is_empty())?;
    let pattern = format!("{}/{rest}", glob::Pattern::escape(&folder));
    Some(pattern.replace('/', std::path::MAIN_SEPARATOR_STR))
}

fn newest_first(pattern: &str) -> Vec<PathBuf> {
    let numbers_in = |folder: &PathBuf| -> Vec<u64> {
        let text = folder.to_string_lossy();
        let pieces = text.split(|it: char| !it.is_ascii_digit());
        pieces.flat_map(str::parse).collect()
    };
    let folders = glob::glob(pattern).into_iter().flatten().flatten();
    folders
        .sorted_by_key(|it| Reverse(numbers_in(it)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_as_numbers() {
        let top = tempfile::tempdir().expect("a folder");
        let names = ["jdk-21.0.10", "jdk-21.0.9", "jdk-9"];
        for name in names {
            std::fs::create_dir(top.path().join(name)).expect(name);
        }
        let pattern = glob::Pattern::escape(&top.path().to_string_lossy()) + "/jdk*";
        assert_eq!(newest_first(&pattern), names.map(|it| top.path().join(it)));
    }
}
