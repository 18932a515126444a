//! Reads the files that the user names, and those beside them that they need.

use std::sync::Arc;

use super::dependencies::{java_class_names, python_imports};
use crate::platform::{File, Folder};
use crate::sim::{Result, refuse};
use crate::trace::syntax::code_tokens;
use crate::trace::{Language, SourceFile, Sources};

/// The harness stands in for these libraries.
const LIBRARIES: [&str; 2] = ["fssimplewindow", "ysglfontdata"];
pub(crate) const FOLDERS_OF_TOOLS: [&str; 7] = [
    "__MACOSX",
    "__pycache__",
    "build",
    "CMakeFiles",
    "node_modules",
    "target",
    "venv",
];
const MAX_FOLDERS: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct LoadedProgram {
    pub sources: Arc<Sources>,
    /// As they were given.
    pub names: Vec<File>,
}

struct Found {
    file: File,
    text: String,
}

fn language_of(file: &File) -> Option<Language> {
    Sources::language_of(file.extension()?)
}

fn is_library(file: &File) -> bool {
    let stem = file.stem().to_lowercase();
    LIBRARIES.iter().any(|library| stem.starts_with(library))
}

/// Each name is a source file, or a folder of them.
pub(crate) fn gather(names: &[File]) -> Result<LoadedProgram> {
    let mut files = Vec::new();
    for name in names {
        match Folder::at(name) {
            Some(folder) => files.extend(sources_in(folder)?),
            None => files.push(name.clone()),
        }
    }
    let sources = with_their_needs(files, None)?;
    Ok(LoadedProgram {
        sources,
        names: names.to_vec(),
    })
}

/// For files that are not the user's own: nothing outside `top` is read, whatever they include.
pub(crate) fn gather_within(files: &[File], top: &Folder) -> Result<Arc<Sources>> {
    with_their_needs(files.to_vec(), Some(top))
}

/// Whether a program begins in this file. In Python it may in any that none of the others imports.
pub(crate) fn starts_a_program(file: &File, others: &[File]) -> bool {
    let (Some(language), Ok(text)) = (language_of(file).filter(|_| !is_library(file)), read(file))
    else {
        return false;
    };
    let imports_it = |other: &File| {
        language_of(other) == Some(Language::Python)
            && read(other).is_ok_and(|text| {
                text.contains(&file.stem()) && python_imports(&text).contains(&file.stem().as_str())
            })
    };
    has_main(&text, language) || (language == Language::Python && !others.iter().any(imports_it))
}

fn with_their_needs(mut files: Vec<File>, top: Option<&Folder>) -> Result<Arc<Sources>> {
    files.retain(|file| !is_library(file));
    let language = language_of_all(&files)?;
    let mut found = Vec::new();
    for file in &files {
        add(file, &mut found)?;
    }
    let mut next = 0;
    while let Some(needing) = found
        .get(next)
        .filter(|_| found.len() <= Sources::MAX_FILES)
    {
        for file in needs_of(needing, &found, language) {
            if top.is_none_or(|top| top.holds(&file.resolved())) {
                add(&file, &mut found)?;
            }
        }
        next += 1;
    }
    let first = (0..found.len()).max_by_key(|&index| {
        (
            claim_to_start(&found[index], &found, language),
            usize::MAX - index,
        )
    });
    found[..=first.unwrap_or(0)].rotate_right(1);

    let paths: Vec<_> = found.iter().map(|found| found.file.clone()).collect();
    let pairs = Folder::shortest_names(&paths).into_iter().zip(found);
    let files = pairs
        .map(|(name, found)| SourceFile {
            name,
            text: found.text,
        })
        .collect();
    let sources = Sources { language, files };
    sources.check()?;
    Ok(Arc::new(sources))
}

fn sources_in(top: Folder) -> Result<Vec<File>> {
    let mut files = Vec::new();
    let mut folders = vec![top];
    let mut next = 0;
    while let Some(folder) = folders.get(next).filter(|_| next < MAX_FOLDERS) {
        files.extend(
            folder
                .files()
                .into_iter()
                .filter(|file| language_of(file).is_some()),
        );
        let is_own = |inner: &Folder| !FOLDERS_OF_TOOLS.contains(&inner.file("").name().as_str());
        let inner: Vec<_> = folder.folders().into_iter().filter(is_own).collect();
        folders.extend(inner);
        next += 1;
    }
    if files.is_empty() {
        refuse!(
            "{} holds no Java, C++, C or Python source: name the files",
            folders[0]
        );
    }
    Ok(files)
}

fn language_of_all(files: &[File]) -> Result<Language> {
    let mut first = None;
    for file in files {
        let Some(language) = language_of(file) else {
            refuse!("{file} is not source that steplab runs: name .java, .cpp, .c or .py files");
        };
        let (first_file, first_language) = *first.get_or_insert((file, language));
        if language != first_language {
            refuse!("{first_file} and {file} are in different languages: name one program's files");
        }
    }
    match first {
        Some((_, language)) if files.len() <= Sources::MAX_FILES => Ok(language),
        Some(_) => refuse!(
            "a program may have {} files at most: name only one program's",
            Sources::MAX_FILES
        ),
        None => {
            refuse!("that is only the library, which steplab has its own of: name your own source")
        }
    }
}

fn read(file: &File) -> Result<String> {
    let text = file.read_text_lossily(Sources::MAX_BYTES)?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn add(file: &File, found: &mut Vec<Found>) -> Result {
    let resolved = file.resolved();
    if !found.iter().any(|known| known.file == resolved) {
        found.push(Found {
            text: read(file)?,
            file: resolved,
        });
    }
    Ok(())
}

/// Each token that follows one of these words.
fn names_after<'a>(words: &[&str], text: &'a str, language: Language) -> Vec<&'a str> {
    let tokens = code_tokens(text, language);
    let pairs = tokens
        .windows(2)
        .filter(|pair| words.contains(&pair[0].text));
    pairs.map(|pair| pair[1].text).collect()
}

fn has_main(text: &str, language: Language) -> bool {
    match language {
        Language::Python => text.contains("__main__"),
        _ => names_after(&["int", "void", "auto"], text, language).contains(&"main"),
    }
}

/// The files beside this one that it includes, imports or uses a class of.
fn needs_of(needing: &Found, found: &[Found], language: Language) -> Vec<File> {
    let folder = Folder::of(&needing.file);
    let mut files = Vec::new();
    match language {
        Language::Cpp => {
            for name in names_after(&["include"], &needing.text, language) {
                let header = folder.file(name.trim_matches('"'));
                let beside = Folder::of(&header);
                let bodies = ["cpp", "cc", "c"]
                    .map(|ending| beside.file(&format!("{}.{ending}", header.stem())));
                let is_a_part =
                    |body: &File| read(body).is_ok_and(|text| !has_main(&text, language));
                files.extend(
                    bodies
                        .into_iter()
                        .filter(|_| header.exists())
                        .filter(is_a_part),
                );
                files.push(header);
            }
        }
        Language::Python => {
            let modules = python_imports(&needing.text);
            files.extend(
                modules
                    .iter()
                    .map(|module| folder.file(&format!("{module}.py"))),
            );
        }
        Language::Java => {
            let kinds = ["class", "interface", "enum", "record"];
            let declared: Vec<_> = found
                .iter()
                .flat_map(|it| names_after(&kinds, &it.text, language))
                .collect();
            let used = java_class_names(&needing.text);
            files = folder.files();
            files.retain(|file| {
                used.contains(file.stem().as_str()) && !declared.contains(&file.stem().as_str())
            });
        }
    }
    files.retain(|file| file.exists() && language_of(file) == Some(language) && !is_library(file));
    files
}

/// The file with the strongest claim is the one to start with.
fn claim_to_start(one: &Found, all: &[Found], language: Language) -> (bool, bool) {
    let has_main = has_main(&one.text, language);
    if language != Language::Python {
        return (has_main, false);
    }
    let stem = one.file.stem();
    let imports_it = |other: &Found| python_imports(&other.text).contains(&stem.as_str());
    (!all.iter().any(imports_it), has_main)
}
