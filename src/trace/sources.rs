//! The files of a student's program.

use serde::{Deserialize, Serialize};

use super::language::Language;
use crate::sim::number::{byte_size, excerpt};
use crate::sim::{Result, refuse};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sources {
    /// C counts as C++.
    pub language: Language,
    /// The one to start with comes first.
    pub files: Vec<SourceFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SourceFile {
    /// From the folder that holds them all, with `/` between folders.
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

    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.files.iter().any(|file| file.text.contains(word))
    }

    /// Whether it is recorded frame by frame, and not line by line.
    pub(crate) fn draws(&self) -> bool {
        self.language == Language::Cpp && self.mentions("FsOpenWindow")
    }

    /// They may come from a replay, and will be written into a scratch folder.
    pub(crate) fn check(&self) -> Result {
        let bytes: usize = self.files.iter().map(|file| file.text.len()).sum();
        if !(1..=Self::MAX_FILES).contains(&self.files.len()) || bytes > Self::MAX_BYTES {
            refuse!(
                "a program may have from 1 to {} files, of {} together: name only those that it \
                 needs",
                Self::MAX_FILES,
                byte_size(Self::MAX_BYTES)
            );
        }
        let is_odd = |letter: char| letter.is_control() || matches!(letter, '\\' | ':');
        let is_plain =
            |part: &str| !part.trim_matches(['.', ' ']).is_empty() && !part.contains(is_odd);
        for file in &self.files {
            if file.name.len() > 200 || !file.name.split('/').all(is_plain) {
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
    /// Counted from 1.
    pub(crate) fn line(&self, line: usize) -> Option<&str> {
        self.text.lines().nth(line.checked_sub(1)?)
    }
}
