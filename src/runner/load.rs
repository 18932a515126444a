//! Loads the source files that the user names, and the nearby files that those depend on.

use std::sync::Arc;

use super::dependencies::{java_class_names, names_after, python_imports};
use crate::platform::{File, Folder};
use crate::sim::{Result, refuse};
use crate::trace::{Language, SourceFile, Sources};

/// The harness replaces these libraries, so a student's copies of them are not loaded.
const LIBRARIES: [&str; 2] = ["fssimplewindow", "ysglfontdata"];
pub(crate) const TOOL_FOLDERS: [&str; 7] = [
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
    /// The files and folders that the user named.
    pub names: Vec<File>,
}

struct LoadedFile {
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

/// Loads a program. Each name is a source file or a folder of source files.
pub(crate) fn load_program(names: &[File]) -> Result<LoadedProgram> {
    let mut files = Vec::new();
    for name in names {
        match Folder::at(name) {
            Some(folder) => files.extend(sources_in(folder)?),
            None => files.push(name.clone()),
        }
    }
    let sources = load_with_dependencies(files, None)?;
    Ok(LoadedProgram {
        sources,
        names: names.to_vec(),
    })
}

/// Loads untrusted files. Their includes and imports are followed only inside `top`.
pub(crate) fn load_within(files: &[File], top: &Folder) -> Result<Arc<Sources>> {
    load_with_dependencies(files.to_vec(), Some(top))
}

/// Whether this file has a `main`, or is a Python file that none of `others` imports.
pub(crate) fn is_entry_point(file: &File, others: &[File]) -> bool {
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

fn load_with_dependencies(mut files: Vec<File>, top: Option<&Folder>) -> Result<Arc<Sources>> {
    files.retain(|file| !is_library(file));
    let language = language_of_all(&files)?;
    let mut found = Vec::new();
    for file in &files {
        add(file, &mut found)?;
    }
    let mut next = 0;
    while let Some(source) = found
        .get(next)
        .filter(|_| found.len() <= Sources::MAX_FILES)
    {
        for file in dependencies_of(source, &found, language) {
            if top.is_none_or(|top| top.holds(&file.resolved())) {
                add(&file, &mut found)?;
            }
        }
        next += 1;
    }
    let first = (0..found.len()).max_by_key(|&index| {
        (
            entry_rank(&found[index], &found, language),
            usize::MAX - index,
        )
    });
    found[..=first.unwrap_or(0)].rotate_right(1);

    let paths: Vec<_> = found.iter().map(|found| found.file.clone()).collect();
    let pairs = Folder::relative_names(&paths).into_iter().zip(found);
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
        let is_own = |inner: &Folder| !TOOL_FOLDERS.contains(&inner.file("").name().as_str());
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
            refuse!("that is only the library, which steplab supplies: name your own source")
        }
    }
}

fn read(file: &File) -> Result<String> {
    let text = file.read_text_lossily(Sources::MAX_BYTES)?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn add(file: &File, found: &mut Vec<LoadedFile>) -> Result {
    let resolved = file.resolved();
    if !found.iter().any(|known| known.file == resolved) {
        found.push(LoadedFile {
            text: read(file)?,
            file: resolved,
        });
    }
    Ok(())
}

fn has_main(text: &str, language: Language) -> bool {
    match language {
        Language::Python => text.contains("__main__"),
        _ => names_after(&["int", "void", "auto"], text, language).contains(&"main"),
    }
}

/// Finds the nearby files that `source` includes, imports or uses a class from.
fn dependencies_of(source: &LoadedFile, found: &[LoadedFile], language: Language) -> Vec<File> {
    let folder = Folder::of(&source.file);
    let mut files = Vec::new();
    match language {
        Language::Cpp => {
            for name in names_after(&["include"], &source.text, language) {
                let header = folder.file(name.trim_matches('"'));
                let beside = Folder::of(&header);
                let bodies = ["cpp", "cc", "c"]
                    .map(|ending| beside.file(&format!("{}.{ending}", header.stem())));
                let lacks_main =
                    |body: &File| read(body).is_ok_and(|text| !has_main(&text, language));
                files.extend(
                    bodies
                        .into_iter()
                        .filter(|_| header.exists())
                        .filter(lacks_main),
                );
                files.push(header);
            }
        }
        Language::Python => {
            let modules = python_imports(&source.text);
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
            let used = java_class_names(&source.text);
            files = folder.files();
            files.retain(|file| {
                used.contains(file.stem().as_str()) && !declared.contains(&file.stem().as_str())
            });
        }
    }
    files.retain(|file| file.exists() && language_of(file) == Some(language) && !is_library(file));
    files
}

/// The file with the highest rank becomes the program's entry point.
fn entry_rank(source: &LoadedFile, all: &[LoadedFile], language: Language) -> (bool, bool) {
    let has_main = has_main(&source.text, language);
    if language != Language::Python {
        return (has_main, false);
    }
    let stem = source.file.stem();
    let imports_it = |other: &LoadedFile| python_imports(&other.text).contains(&stem.as_str());
    (!all.iter().any(imports_it), has_main)
}
