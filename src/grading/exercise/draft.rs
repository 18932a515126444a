//! Drafts an exercise's file from a solution, and writes an exercise into a folder.

use std::sync::Arc;

use itertools::Itertools;

use super::FILE_NAME;
use super::probe::{Interface, interface_of};
use crate::platform::{File, Folder, MayReplace, Progress, write_file};
use crate::sim::{Result, label_for, refuse};
use crate::trace::{SourceFile, Sources};

/// An exercise that has not been saved yet.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub title: String,
    pub statement: String,
    pub solution: Arc<Sources>,
    /// `pattern`, `call` or `args`.
    pub key: &'static str,
    pub pattern: String,
    /// The pattern of the command line, for a solution that reads input too. Otherwise empty.
    pub arguments: String,
}

/// A JSON string is also a TOML string.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Draft {
    /// Runs the solution.
    pub(crate) fn of(solution: Arc<Sources>, progress: &Progress) -> Result<Self> {
        let (key, pattern, arguments) = match interface_of(&solution, progress)? {
            Interface::Function { call } => ("call", call, String::new()),
            Interface::Program { arguments, input }
                if input.is_empty() && !arguments.is_empty() =>
            {
                ("args", arguments, input)
            }
            Interface::Program { arguments, input } => ("pattern", input, arguments),
        };
        let title = label_for(&File::new(solution.title()).stem().replace('_', "-"));
        Ok(Self {
            title,
            statement: String::new(),
            solution,
            key,
            pattern,
            arguments,
        })
    }

    /// The exercise's file first, and then the solution's.
    pub(crate) fn files(&self) -> Vec<SourceFile> {
        let names = self
            .solution
            .files
            .iter()
            .map(|file| quoted(&file.name))
            .collect_vec();
        let solution = if let [only] = &names[..] {
            only.clone()
        } else {
            format!("[{}]", names.join(", "))
        };
        let arguments = match self.arguments.as_str() {
            "" => String::new(),
            pattern => format!("args = {}\n", quoted(pattern)),
        };
        // The line break keeps a statement that ends in `.txt` from being read as a file's name.
        let statement = toml::Value::from(match self.statement.trim() {
            "" => String::new(),
            text => format!("{text}\n"),
        });
        let text = format!(
            "title = {}\nstatement = {statement}\nsolution = {solution}\n\n[[rule]]\nid = \"answers\"\n\
             title = \"It gives the right answers\"\npoints = 10\n\
             # This is a guess from what the solution reads. Make the ranges fit your statement.\n\
             {arguments}{} = {}\n",
            quoted(&self.title),
            self.key,
            quoted(&self.pattern)
        );
        let file = SourceFile {
            name: FILE_NAME.to_owned(),
            text,
        };
        [file]
            .into_iter()
            .chain(self.solution.files.iter().cloned())
            .collect()
    }
}

/// Replaces nothing. A file that is already there with the same text, such as the solution, stays.
pub(crate) fn write_exercise(folder: &Folder, files: &[SourceFile]) -> Result {
    let is_there = |it: &SourceFile| {
        let text = folder.file(&it.name).read_text_lossily(Sources::MAX_BYTES);
        text.is_ok_and(|text| text.lines().eq(it.text.lines()))
    };
    let new = files
        .iter()
        .filter(|it| !is_there(it))
        .map(|it| (folder.file(&it.name), &it.text))
        .collect_vec();
    if let Some((file, _)) = new.iter().find(|(file, _)| file.exists()) {
        refuse!("{file} already exists: choose another folder");
    }
    for (file, text) in new {
        Folder::of(&file).create()?;
        write_file(&file, text.as_bytes(), MayReplace::Nothing)?;
    }
    Ok(())
}
