//! The files of a student's program.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::language::Language;
use super::syntax::tokens;
use crate::sim::number::{byte_size, excerpt};
use crate::sim::{Result, refuse};

/// Stands for a byte that is not UTF-8. Our fonts lack U+FFFD, and no program means this one.
pub(crate) const LOST_LETTER: &str = "⸮";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sources {
    pub language: Language,
    /// The main file comes first.
    pub files: Vec<SourceFile>,
    #[serde(default, skip_serializing_if = "Environment::is_empty")]
    pub environment: Environment,
}

/// What a run is given, besides its input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Environment {
    /// The command line, without the program's name.
    pub arguments: Vec<String>,
    /// Text files, which are put in the folder where the program starts.
    pub files: Arc<[SourceFile]>,
    /// Whether a C or C++ variable with no value is 0, as it often is by luck in an ordinary build.
    /// Otherwise it holds a pattern that makes the mistake show.
    pub zeroes_unset: bool,
}

impl Environment {
    pub(crate) fn is_empty(&self) -> bool {
        self.arguments.is_empty() && self.files.is_empty() && !self.zeroes_unset
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct SourceFile {
    /// The path relative to the folder that contains all the files, with `/` as the separator.
    pub name: String,
    pub text: String,
}

impl Sources {
    pub(crate) const MAX_FILES: usize = 50;
    pub(crate) const MAX_BYTES: usize = 1 << 20;

    #[cfg(test)]
    pub(crate) fn of_file(language: Language, name: &str, text: &str) -> Self {
        let (name, text) = (name.to_owned(), text.to_owned());
        Self {
            language,
            files: vec![SourceFile { name, text }],
            environment: Environment::default(),
        }
    }

    pub(crate) fn language_of(extension: &str) -> Option<Language> {
        match extension.to_ascii_lowercase().as_str() {
            "java" => Some(Language::Java),
            "cpp" | "cc" | "cxx" | "c++" | "c" | "h" | "hpp" | "hh" => Some(Language::Cpp),
            "py" => Some(Language::Python),
            _ => None,
        }
    }

    pub(crate) fn title(&self) -> &str {
        self.name_of(0)
    }

    pub(crate) fn name_of(&self, file: usize) -> &str {
        self.files.get(file).map_or("", |file| &file.name)
    }

    pub(crate) fn file_named<'a>(&'a self, name: &str) -> Option<&'a SourceFile> {
        self.files.iter().find(|file| file.name == name)
    }

    /// Whether this is a graphical program. Those are recorded frame by frame, not line by line.
    pub(crate) fn draws(&self) -> bool {
        let opens_window = |file: &SourceFile| {
            tokens(&file.text, self.language).any(|token| token.text == "FsOpenWindow")
        };
        self.language == Language::Cpp && self.files.iter().any(opens_window)
    }

    /// Checks sizes and names: the files may come from a replay, and will be written to disk.
    pub(crate) fn check(&self) -> Result {
        let bytes: usize = self.files.iter().map(|file| file.text.len()).sum();
        if !(1..=Self::MAX_FILES).contains(&self.files.len()) || bytes > Self::MAX_BYTES {
            refuse!(
                "a program must have 1 to {} files, with a total size of at most {}: name only \
                 the files that it needs",
                Self::MAX_FILES,
                byte_size(Self::MAX_BYTES)
            );
        }
        (self.files.iter().chain(&*self.environment.files)).try_for_each(SourceFile::check_name)
    }
}

impl SourceFile {
    /// Fails unless the name stays inside the folder that it is written to.
    pub(crate) fn check_name(&self) -> Result {
        let is_forbidden = |letter: char| letter.is_control() || matches!(letter, '\\' | ':');
        let is_safe =
            |part: &str| !part.trim_matches(['.', ' ']).is_empty() && !part.contains(is_forbidden);
        if self.name.len() > 200 || !self.name.split('/').all(is_safe) {
            refuse!(
                "`{}` cannot be the name of a source file: rename it",
                excerpt(&self.name)
            );
        }
        Ok(())
    }

    pub(crate) fn is_c(&self) -> bool {
        self.name.rsplit('.').next() == Some("c")
    }

    /// Line numbers start at 1.
    pub(crate) fn line(&self, line: usize) -> Option<&str> {
        self.text.lines().nth(line.checked_sub(1)?)
    }
}
