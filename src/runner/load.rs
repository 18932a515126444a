//! Loads the source files that the user names, and the nearby files that those depend on.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::{Either, Itertools};

use super::syntax::Outline;
use crate::platform::{File, Folder};
use crate::sim::number::byte_size;
use crate::sim::{Result, refuse};
use crate::trace::{Environment, Language, SourceFile, Sources};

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
const MAX_DATA_FILES: usize = 200;
const MAX_DATA_BYTES: usize = 4 << 20;
const MAX_ARGUMENTS: usize = 500;
const MAX_ARGUMENT_BYTES: usize = 32 << 10;

#[derive(Clone, Debug)]
pub(crate) struct LoadedProgram {
    pub sources: Arc<Sources>,
    /// The files and folders that the user named.
    pub names: Vec<File>,
    /// Where each of the source files is.
    pub paths: Vec<File>,
}

impl LoadedProgram {
    /// Whether the files are no longer as they were loaded. One that is being saved may be missing
    /// for a moment, which does not count.
    pub(crate) fn has_changed(&self) -> bool {
        let now = load_with_data(&self.names, &self.sources.environment.arguments);
        now.is_ok_and(|now| now.sources != self.sources)
    }
}

struct LoadedFile {
    file: File,
    text: String,
    outline: Outline,
}

fn language_of(file: &File) -> Option<Language> {
    Sources::language_of(file.extension()?)
}

fn is_library(file: &File) -> bool {
    let stem = file.stem().to_lowercase();
    LIBRARIES.iter().any(|library| stem.starts_with(library))
}

/// Loads a program. Each name is a source file or a folder of source files.
pub(crate) fn load_program(names: &[File]) -> Result<Arc<Sources>> {
    Ok(load_named(names)?.0)
}

fn load_named(names: &[File]) -> Result<(Arc<Sources>, Vec<File>)> {
    let mut files = Vec::new();
    for name in names {
        match Folder::at(name) {
            Some(folder) => files.extend(sources_in(folder)?),
            None => files.push(name.clone()),
        }
    }
    load_with_dependencies(files, None)
}

/// Whether a name stands for source code, and not for a data file.
pub(crate) fn names_code(name: &File) -> bool {
    language_of(name).is_some() || Folder::at(name).is_some()
}

/// Loads a program to record. The names may include data files, and so may their folders.
pub(crate) fn load_with_data(names: &[File], arguments: &[String]) -> Result<LoadedProgram> {
    let (code, named_data): (Vec<_>, Vec<_>) = names.iter().cloned().partition(names_code);
    // With no source at all, this gives the reason why the first file is none.
    let (mut sources, paths) = load_named(if code.is_empty() { names } else { &code })?;
    let in_folders = code.iter().filter_map(Folder::at).flat_map(|it| it.files());
    Arc::make_mut(&mut sources).environment.files =
        in_folders.filter_map(|it| data_in_folder(&it)).collect();
    Ok(LoadedProgram {
        sources: with_environment(&sources, &named_data, arguments)?,
        names: names.to_vec(),
        paths,
    })
}

/// The same program with these arguments and more data files, which replace any of the same name.
pub(crate) fn with_environment(
    sources: &Sources,
    data: &[File],
    arguments: &[String],
) -> Result<Arc<Sources>> {
    let added = data.iter().map(data_file).collect::<Result<Vec<_>>>()?;
    let files = added
        .into_iter()
        .chain(sources.environment.files.iter().cloned());
    let environment = Environment {
        arguments: arguments.to_vec(),
        files: files.unique_by(|it| it.name.clone()).collect(),
        zeroes_unset: false,
    };
    let sources = Sources {
        environment,
        ..sources.clone()
    };
    sources.check()?;
    check_environment(&sources.environment)?;
    Ok(Arc::new(sources))
}

fn data_file(file: &File) -> Result<SourceFile> {
    Ok(SourceFile {
        name: file.name(),
        text: file.read_text(Sources::MAX_BYTES)?,
    })
}

/// A folder holds much that is no data: built programs, pictures, hidden files and replays.
fn data_in_folder(file: &File) -> Option<SourceFile> {
    let is_data = language_of(file).is_none()
        && !file.name().starts_with('.')
        && !file.has_extension("steplab");
    let data = (is_data && file.is_regular_file()).then(|| data_file(file).ok())??;
    (!data.text.contains('\0') && data.check_name().is_ok()).then_some(data)
}

fn check_environment(environment: &Environment) -> Result {
    let bytes: usize = environment.files.iter().map(|it| it.text.len()).sum();
    if environment.files.len() > MAX_DATA_FILES || bytes > MAX_DATA_BYTES {
        refuse!(
            "a program can have {MAX_DATA_FILES} data files, of {} in all: name only the files that it needs",
            byte_size(MAX_DATA_BYTES)
        );
    }
    let bytes: usize = environment.arguments.iter().map(|it| it.len() + 1).sum();
    if environment.arguments.len() > MAX_ARGUMENTS || bytes > MAX_ARGUMENT_BYTES {
        refuse!(
            "a program can have {MAX_ARGUMENTS} arguments, of {} in all",
            byte_size(MAX_ARGUMENT_BYTES)
        );
    }
    Ok(())
}

/// Loads untrusted files. Their includes and imports are followed only inside `top`.
pub(crate) fn load_within(files: &[File], top: &Folder) -> Result<Arc<Sources>> {
    Ok(load_with_paths(files, top)?.0)
}

/// The same, with the path of every file that was loaded.
pub(crate) fn load_with_paths(files: &[File], top: &Folder) -> Result<(Arc<Sources>, Vec<File>)> {
    load_with_dependencies(files.to_vec(), Some(top))
}

/// Splits the files into entry points and the rest. An entry point has a `main`, or is a Python
/// file that is imported by no file for which `is_importer` is true.
pub(crate) fn split_entry_points(
    files: &[File],
    is_importer: impl Fn(&File) -> bool,
) -> (Vec<File>, Vec<File>) {
    let outline_of = |file| load(file).ok().map(|loaded| loaded.outline);
    let outlines: Vec<_> = files.iter().map(|file| (file, outline_of(file))).collect();
    let imported: HashSet<_> = (outlines.iter())
        .filter(|(file, _)| language_of(file) == Some(Language::Python) && is_importer(file))
        .flat_map(|(_, outline)| outline.iter().flat_map(|it| &it.imports))
        .collect();
    let is_entry_point = |file: &File, outline: &Outline| {
        language_of(file).is_some_and(|language| {
            outline.has_main(language)
                || (language == Language::Python && !imported.contains(&file.stem()))
        })
    };
    outlines
        .iter()
        .partition_map(|&(file, ref outline)| match outline {
            Some(outline) if !is_library(file) && is_entry_point(file, outline) => {
                Either::Left(file.clone())
            }
            _ => Either::Right(file.clone()),
        })
}

fn load_with_dependencies(
    mut files: Vec<File>,
    top: Option<&Folder>,
) -> Result<(Arc<Sources>, Vec<File>)> {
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
    let sources = Sources {
        language,
        files,
        environment: Environment::default(),
    };
    sources.check()?;
    Ok((Arc::new(sources), paths))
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

fn load(file: &File) -> Result<LoadedFile> {
    let text = file.read_source()?;
    let outline = language_of(file).map(|language| Outline::of_file(&text, language));
    Ok(LoadedFile {
        file: file.resolved(),
        outline: outline.unwrap_or_default(),
        text,
    })
}

fn add(file: &File, found: &mut Vec<LoadedFile>) -> Result {
    let resolved = file.resolved();
    if !found.iter().any(|known| known.file == resolved) {
        found.push(load(file)?);
    }
    Ok(())
}

/// Finds the nearby files that `source` includes, imports or uses a class from.
fn dependencies_of(source: &LoadedFile, found: &[LoadedFile], language: Language) -> Vec<File> {
    let folder = Folder::of(&source.file);
    let mut files = Vec::new();
    match language {
        Language::Cpp => {
            for name in &source.outline.imports {
                let header = folder.file(name);
                let beside = Folder::of(&header);
                let bodies = ["cpp", "cc", "c"]
                    .map(|ending| beside.file(&format!("{}.{ending}", header.stem())));
                let lacks_main =
                    |body: &File| load(body).is_ok_and(|it| !it.outline.has_main(language));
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
            let modules = source.outline.imports.iter();
            files.extend(modules.map(|module| folder.file(&format!("{module}.py"))));
        }
        Language::Java => {
            let is_declared = |name| found.iter().any(|it| it.outline.classes.contains(&name));
            let used = source.outline.dependencies(language);
            files = folder.files();
            files.retain(|file| used.contains(&file.stem().as_str()) && !is_declared(file.stem()));
        }
    }
    files.retain(|file| file.exists() && language_of(file) == Some(language) && !is_library(file));
    files
}

/// The file with the highest rank becomes the program's entry point.
fn entry_rank(source: &LoadedFile, all: &[LoadedFile], language: Language) -> (bool, bool) {
    let has_main = source.outline.has_main(language);
    if language != Language::Python {
        return (has_main, false);
    }
    let stem = source.file.stem();
    let imports_it = |other: &LoadedFile| other.outline.imports.contains(&stem);
    (!all.iter().any(imports_it), has_main)
}
