//! The files of a student's program.

use serde::{Deserialize, Serialize};

use super::language::Language;
use super::syntax::tokens;
use crate::sim::number::{byte_size, excerpt};
use crate::sim::{Result, refuse};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sources {
    pub language: Language,
    /// The main file comes first.
    pub files: Vec<SourceFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SourceFile {
    /// The path relative to the folder that contains all the files, with `/` as the separator.
    pub name: String,
    pub text: String,
}

impl Sources {
    pub(crate) const MAX_FILES: usize = 50;
    pub(crate) const MAX_BYTES: usize = 1 << 20;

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
        let is_forbidden = |letter: char| letter.is_control() || matches!(letter, '\\' | ':');
        let is_safe =
            |part: &str| !part.trim_matches(['.', ' ']).is_empty() && !part.contains(is_forbidden);
        for file in &self.files {
            if file.name.len() > 200 || !file.name.split('/').all(is_safe) {
                refuse!(
                    "`{}` cannot be the name of a source file: rename it",
                    excerpt(&file.name)
                );
            }
        }
        Ok(())
    }
}

impl SourceFile {
    /// Line numbers start at 1.
    pub(crate) fn line(&self, line: usize) -> Option<&str> {
        self.text.lines().nth(line.checked_sub(1)?)
    }
}
