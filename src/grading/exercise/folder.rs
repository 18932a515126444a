//! Reads the files that an exercise names. It may come from anyone, so they must be in its folder.

use std::cell::RefCell;
use std::sync::Arc;

use itertools::Itertools;

use crate::platform::{File, Folder};
use crate::runner::load_with_paths;
use crate::sim::number::{byte_size, excerpt, grouped};
use crate::sim::{Context, Result, refuse};
use crate::trace::{Input, SourceFile, Sources};

pub(super) const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_CASES: usize = 2_000;
const MAX_FOLDER_BYTES: usize = 8 << 20;

/// A `.in` file, and its `.out` or `.ans` file if it has one.
pub(super) struct GivenCase {
    pub name: String,
    pub input: String,
    pub output: Option<String>,
}

pub(super) struct ExerciseFolder {
    folder: Folder,
    /// The files that have been read, by the paths under which the exercise finds them.
    used: RefCell<Vec<File>>,
}

impl ExerciseFolder {
    pub(super) fn new(folder: &Folder) -> Self {
        Self {
            folder: Folder::named(folder.file("").resolved()),
            used: RefCell::default(),
        }
    }

    /// Each file that has been read, with its path in the folder.
    pub(super) fn used_files(&self) -> Vec<(String, File)> {
        let mut files = self.used.borrow().clone();
        files.retain(File::is_regular_file);
        let names =
            Folder::relative_names(&[&[self.folder.file("exercise.toml")], &files[..]].concat());
        names
            .into_iter()
            .skip(1)
            .zip(files)
            .unique_by(|it| it.0.clone())
            .collect()
    }

    fn inside(&self, file: &File) -> Result<File> {
        if !file.exists() {
            refuse!(
                "there is no `{}`: put it in {}, or correct its name",
                excerpt(file.name()),
                self.folder
            );
        }
        let resolved = file.resolved();
        if !self.folder.holds(&resolved) {
            refuse!(
                "`{}` is outside the exercise's folder: copy it into {}",
                excerpt(file.name()),
                self.folder
            );
        }
        self.used.borrow_mut().push(file.clone());
        Ok(resolved)
    }

    fn file(&self, name: &str) -> Result<File> {
        self.inside(&self.folder.file(&name.replace('\\', "/")))
    }

    pub(super) fn text(&self, name: &str) -> Result<String> {
        self.file(name)?.read_text(MAX_FILE_BYTES)
    }

    /// Each name is a source file, or a folder of them.
    pub(super) fn program(&self, names: &[String]) -> Result<Arc<Sources>> {
        let mut files = Vec::new();
        for name in names {
            let path = self.file(name)?;
            let is_source = |file: &File| {
                *file == path || file.extension().and_then(Sources::language_of).is_some()
            };
            for file in Folder::files_at(path.clone()).into_iter().filter(is_source) {
                files.push(self.inside(&file)?);
            }
        }
        if files.is_empty() {
            refuse!("it names no source file: give a .java, .cpp, .c or .py file");
        }
        let (sources, paths) = load_with_paths(&files, &self.folder)?;
        self.used.borrow_mut().extend(paths);
        Ok(sources)
    }

    /// The program finds each file under its own name, without its folder.
    pub(super) fn data_files(&self, names: &[String]) -> Result<Arc<[SourceFile]>> {
        let read = |name: &String| {
            let file = SourceFile {
                name: self.folder.file(&name.replace('\\', "/")).name(),
                text: self.text(name)?,
            };
            file.check_name().map(|()| file)
        };
        let files: Vec<_> = names.iter().map(read).try_collect()?;
        if files.iter().map(|it| it.text.len()).sum::<usize>() > MAX_FILE_BYTES {
            refuse!(
                "the data files can hold {} at most: use smaller ones",
                byte_size(MAX_FILE_BYTES)
            );
        }
        Ok(files.into())
    }

    /// In the order of their names, with `2` before `10`.
    pub(super) fn cases(&self, folder: &str) -> Result<Vec<GivenCase>> {
        let files = Folder::named(self.file(folder)?).files();
        let inputs = files.iter().filter(|file| file.has_extension("in"));
        let inputs = inputs
            .sorted_by_key(|file| (file.stem().len(), file.stem()))
            .collect_vec();
        if !(1..=MAX_CASES).contains(&inputs.len()) {
            refuse!(
                "`{folder}` must hold 1 to {} files such as 1.in, each with its 1.out",
                grouped(MAX_CASES)
            );
        }
        let outputs = files
            .iter()
            .filter(|file| file.has_extension("out") || file.has_extension("ans"));
        let outputs = outputs.into_group_map_by(|file| file.stem());
        let mut bytes = 0;
        let mut read = |file: &File| {
            let text = self.inside(file)?.read_text(MAX_FILE_BYTES)?;
            bytes += text.len();
            if bytes > MAX_FOLDER_BYTES {
                refuse!(
                    "the cases can hold {} at most: use fewer",
                    byte_size(MAX_FOLDER_BYTES)
                );
            }
            Ok(text)
        };
        let mut cases = Vec::new();
        for file in inputs {
            let input = read(file)?;
            Input::of_exact_text(&input).at(|| file)?;
            let of_case = outputs.get(&file.stem()).into_iter().flatten();
            let mut texts: Vec<_> = of_case.map(|file| read(file)).try_collect()?;
            if !texts.iter().all_equal() {
                refuse!(
                    "{0}.out and {0}.ans differ: remove the wrong one",
                    file.stem()
                );
            }
            let output = texts.pop();
            cases.push(GivenCase {
                name: file.stem(),
                input,
                output,
            });
        }
        Ok(cases)
    }
}
