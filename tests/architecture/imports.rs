//! Finds the paths that each source file names, and the file that defines each of them.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;
use std::path::Path;
use std::vec::IntoIter;

/// The paths that each module names, from `crate` or from another crate. Tests are left out.
pub(crate) struct Source {
    paths: BTreeMap<String, Vec<Vec<String>>>,
}

impl Source {
    pub(crate) fn of_steplab() -> Self {
        let mut texts = BTreeMap::new();
        read_modules(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
            "",
            &mut texts,
        );
        assert!(texts.len() > 100, "only {} files were found", texts.len());
        Self::new(&texts)
    }

    /// `texts` holds the text of each module, by a name such as `sim::clock`.
    pub(crate) fn new(texts: &BTreeMap<String, String>) -> Self {
        let mut paths = BTreeMap::new();
        for (module, text) in texts {
            let written = paths_in(text).into_iter();
            paths.insert(
                module.clone(),
                written.map(|path| absolute(module, path, texts)).collect(),
            );
        }
        Self { paths }
    }

    pub(crate) fn has_module(&self, module: &str) -> bool {
        self.paths.contains_key(module)
    }

    /// Each module, with each other module that defines something that it names.
    pub(crate) fn imports(&self) -> BTreeSet<(String, String)> {
        let mut imports = BTreeSet::new();
        for (module, paths) in &self.paths {
            for home in paths.iter().filter_map(|path| self.home_of(path)) {
                if home != *module {
                    imports.insert((module.clone(), home));
                }
            }
        }
        imports
    }

    /// Each module, with each path that it names outside this crate.
    pub(crate) fn outside_paths(&self) -> BTreeSet<(String, String)> {
        let mut named = BTreeSet::new();
        for (module, paths) in &self.paths {
            for path in paths.iter().filter(|path| path[0] != "crate") {
                named.insert((module.clone(), path.join("::")));
            }
        }
        named
    }

    /// The module that defines what a path names, through any re-exports.
    fn home_of(&self, path: &[String]) -> Option<String> {
        let path = path.strip_prefix(&["crate".to_owned()])?;
        let length =
            (1..=path.len()).rfind(|&length| self.has_module(&path[..length].join("::")))?;
        let module = path[..length].join("::");
        let Some(item) = path.get(length) else {
            return Some(module);
        };
        let inside = format!("crate::{module}::");
        let re_export = self.paths[&module].iter().find(|other| {
            let is_deeper = other.len() > length + 2 && other.join("::").starts_with(&inside);
            is_deeper && other.last() == Some(item)
        });
        re_export.map_or(Some(module), |other| self.home_of(other))
    }
}

fn read_modules(folder: &Path, prefix: &str, texts: &mut BTreeMap<String, String>) {
    for entry in folder.read_dir().expect("a folder of source") {
        let path = entry.expect("an entry").path();
        let stem = path.file_stem().expect("a name").to_string_lossy();
        if stem.ends_with("tests") || ["testing", "properties", "lib", "main"].contains(&&*stem) {
            continue;
        }
        if path.is_dir() {
            read_modules(&path, &format!("{prefix}{stem}::"), texts);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let module = format!("{prefix}{stem}");
            let text = std::fs::read_to_string(&path).expect("source");
            texts.insert(module.trim_end_matches("::mod").to_owned(), text);
        }
    }
}

/// Writes a path from `crate`, if it starts at `self`, `super` or a child of the module.
fn absolute(module: &str, path: Vec<String>, texts: &BTreeMap<String, String>) -> Vec<String> {
    let is_child = texts.contains_key(&format!("{module}::{}", path[0]));
    if !is_child && path[0] != "self" && path[0] != "super" {
        return path;
    }
    let mut whole: Vec<_> = format!("crate::{module}")
        .split("::")
        .map(str::to_owned)
        .collect();
    for segment in path {
        match &*segment {
            "self" => {}
            "super" => _ = whole.pop(),
            _ => whole.push(segment),
        }
    }
    whole
}

type Tokens = Peekable<IntoIter<String>>;

/// Every path of two or more segments, with `a::{b, c}` written out.
fn paths_in(text: &str) -> Vec<Vec<String>> {
    let mut tokens = tokens_in(text).into_iter().peekable();
    let mut paths = Vec::new();
    while tokens.peek().is_some() {
        read_path(&mut tokens, Vec::new(), &mut paths);
    }
    paths
}

fn read_path(tokens: &mut Tokens, mut path: Vec<String>, paths: &mut Vec<Vec<String>>) {
    while let Some(token) = tokens.next() {
        if token == "{" && !path.is_empty() {
            while tokens.next_if_eq("}").is_none() && tokens.peek().is_some() {
                if tokens.next_if_eq(",").is_none() {
                    read_path(tokens, path.clone(), paths);
                }
            }
            return;
        }
        path.push(token);
        if tokens.next_if_eq("::").is_none() {
            break;
        }
    }
    if path.len() > 1 {
        paths.push(path);
    }
}

/// Words, `::` and single marks, up to the file's own tests and without comments.
fn tokens_in(text: &str) -> Vec<String> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    for line in text
        .lines()
        .take_while(|line| !line.starts_with("mod tests {"))
    {
        let mut rest = line.split("//").next().unwrap_or_default().trim();
        while let Some(first) = rest.chars().next() {
            let length = if is_word(first) {
                rest.find(|letter| !is_word(letter)).unwrap_or(rest.len())
            } else if rest.starts_with("::") {
                2
            } else {
                first.len_utf8()
            };
            tokens.push(rest[..length].to_owned());
            rest = rest[length..].trim_start();
        }
    }
    tokens
}
