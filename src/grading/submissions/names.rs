//! What the name of a file or a folder suggests about it.

use std::collections::HashSet;

use super::download::{Entry, Kind};
use crate::grading::exercise::Exercise;
use crate::runner::Outline;
use crate::trace::{Language, Sources};

const OTHER_ARCHIVES: [&str; 7] = ["rar", "7z", "gz", "tgz", "tar", "xz", "jar"];
const HEADERS: [&str; 3] = ["h", "hpp", "hh"];
/// A file with one of these words in its name is a course document, unless it holds a program.
const DOCUMENT_WORDS: &str = "readme index license metadata marks grades roster rubric";
/// Words that students use in program names, besides the exercises' keywords.
const PROGRAM_WORDS: &str = "main src source code lib include test tests app program project \
    solution answer lab hw homework ex exercise task part question q version v old new final copy \
    draft backup my game work build bin out target venv";
/// Words that teachers use in the name of a whole class's folder.
const CLASS_WORDS: &str = "class course submissions students week section late download downloads";
/// At most this many files of a folder are read to find out which of them belong together.
const MAX_SOURCES_READ: usize = 100;

fn extension_of(name: &str) -> String {
    let (_, extension) = name.rsplit_once('.').unwrap_or_default();
    extension.to_ascii_lowercase()
}

/// The words of a name, in lower case. A capital letter after a small one starts a new word.
fn split_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

impl Entry {
    pub(super) fn is_file(&self) -> bool {
        matches!(self.kind, Kind::File(_))
    }

    /// The file's name, if it is source code. Strips the `.txt` that Notepad adds in `exp.py.txt`.
    pub(super) fn source_name(&self) -> Option<&str> {
        let name = match extension_of(&self.name).as_str() {
            "txt" => self.name.rsplit_once('.')?.0,
            _ => &self.name,
        };
        let is_source = self.is_file() && Sources::language_of(&extension_of(name)).is_some();
        is_source.then_some(name)
    }

    fn language(&self) -> Option<Language> {
        Sources::language_of(&extension_of(self.source_name()?))
    }

    pub(super) fn is_zip(&self) -> bool {
        self.is_file() && extension_of(&self.name) == "zip"
    }

    pub(super) fn is_other_archive(&self) -> bool {
        self.is_file() && OTHER_ARCHIVES.contains(&extension_of(&self.name).as_str())
    }

    /// Whether it is, or may hold, a source file other than a header.
    pub(super) fn may_hold_program(&self) -> bool {
        match (&self.kind, self.source_name()) {
            (Kind::Folder(entries), _) => entries.iter().any(Self::may_hold_program),
            (_, Some(name)) => !HEADERS.contains(&extension_of(name).as_str()),
            (_, None) => self.is_zip() || self.is_other_archive(),
        }
    }

    pub(super) fn is_course_document(&self) -> bool {
        self.is_file() && !self.may_hold_program() && self.has_word_of(DOCUMENT_WORDS)
    }

    pub(super) fn stem(&self) -> &str {
        let name = self.source_name().unwrap_or(&self.name);
        match name.rsplit_once('.').filter(|_| self.is_file()) {
            Some((stem, _)) => stem.strip_suffix(".tar").unwrap_or(stem),
            None => name,
        }
    }

    pub(super) fn is_named_like_a_program(&self) -> bool {
        let words = split_words(self.stem());
        words.iter().any(|it| is_program_word(it))
    }

    /// `exp_ada.py` is named like both a program and a person.
    fn is_named_like_a_person(&self) -> bool {
        let words = split_words(self.stem());
        words.is_empty() || !words.iter().all(|it| is_program_word(it))
    }

    pub(super) fn is_named_like_a_class(&self) -> bool {
        self.has_word_of(CLASS_WORDS)
    }

    fn has_word_of(&self, list: &str) -> bool {
        let words = split_words(self.stem());
        list.split(' ')
            .any(|known| words.iter().any(|it| it == known))
    }
}

fn is_program_word(word: &str) -> bool {
    let mut keywords = Exercise::classics().iter().flat_map(|it| &it.keywords);
    PROGRAM_WORDS.split_whitespace().any(|known| known == word)
        || keywords.any(|keyword| word.starts_with(keyword))
}

/// The entries of a folder that could each belong to a different student. Leaves out ignored
/// entries, course documents, and files that another source file in the folder uses.
pub(super) fn independent_entries(entries: &[Entry]) -> Vec<&Entry> {
    let mut used = HashSet::new();
    let sources = entries.iter().filter_map(|it| Some((it, it.language()?)));
    for (source, language) in sources.take(MAX_SOURCES_READ) {
        let bytes = source.read(Sources::MAX_BYTES).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let outline = Outline::of_file(&text, language);
        let names = outline.dependencies(language).into_iter();
        used.extend(
            names
                .filter(|&name| name != source.stem())
                .map(str::to_owned),
        );
    }
    let is_independent = |entry: &&Entry| {
        !matches!(entry.kind, Kind::Ignored { .. })
            && !entry.is_course_document()
            && !used.contains(entry.stem())
    };
    entries.iter().filter(is_independent).collect()
}

/// The names of the programs in one folder that are named like people.
pub(super) fn people_among(entries: &[&Entry]) -> HashSet<String> {
    let people = entries
        .iter()
        .filter(|entry| entry.may_hold_program() && entry.is_named_like_a_person());
    people.map(|entry| entry.stem().to_lowercase()).collect()
}
