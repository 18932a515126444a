//! Runs many edited copies of a program with few builds.
//!
//! In a compiled language, a batch of edits shares one build, behind a switch. In Python the file
//! itself is replaced, while the interpreter goes on running.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::driver::with_driver;
use super::games::Games;
use super::recorder::Recorder;
use super::syntax::{Edit, Outline, Site, sites_of, with_counted_loops, with_switch};
use crate::platform::Progress;
use crate::platform::process::why_no_sandbox;
use crate::sim::Result;
use crate::trace::syntax::code_tokens;
use crate::trace::{Language, Sources};

/// The copies in one build add up to this much source. A Java method may not pass 64 KB.
const JAVA_BATCH_BYTES: usize = 24_000;
const C_BATCH_BYTES: usize = 120_000;

/// Through one of these, a program can change files or start other programs.
const NAMES_THAT_REACH_FILES: &str = "remove rename unlink rmdir system popen fopen freopen open fstream \
    ofstream filesystem unistd File Files FileWriter FileOutputStream PrintWriter PrintStream \
    RandomAccessFile ProcessBuilder Runtime os shutil subprocess pathlib eval exec __import__";

/// With no sandbox, an edit could make a careful program delete the wrong file.
pub(crate) fn is_safe_to_edit(sources: &Sources) -> bool {
    why_no_sandbox().is_none() || !reaches_files(sources)
}

/// `list.remove` is a method, and harmless. So a name after a dot counts only if it is a class's.
fn reaches_files(sources: &Sources) -> bool {
    sources.files.iter().any(|file| {
        let tokens = code_tokens(&file.text, sources.language);
        let before = [""].into_iter().chain(tokens.iter().map(|it| it.text));
        before.zip(&tokens).any(|(before, token)| {
            (before != "." || token.text.starts_with(char::is_uppercase))
                && NAMES_THAT_REACH_FILES
                    .split_whitespace()
                    .contains(token.text)
        })
    })
}

pub(crate) struct Variants<'a> {
    sources: &'a Sources,
    calls: Option<&'a [&'a str]>,
    edits: &'a [Edit],
    /// Empty for Python.
    sites: Vec<Option<Site>>,
    /// The indexes of the edits that are known not to compile.
    rejected: FxHashSet<usize>,
    /// How often a compiler has run.
    pub builds: usize,
    /// The Python file that holds an edit just now.
    edited_file: Option<usize>,
    progress: &'a Progress,
}

/// For the index of each edit in one build, the number that switches it on.
pub(crate) type Batch = FxHashMap<usize, usize>;

impl<'a> Variants<'a> {
    /// With `calls`, each copy gets a driver that makes them.
    pub(crate) fn new(
        sources: &'a Sources,
        calls: Option<&'a [&'a str]>,
        edits: &'a [Edit],
        progress: &'a Progress,
    ) -> Self {
        Self {
            sources,
            calls,
            edits,
            sites: match sources.language {
                Language::Python => Vec::new(),
                Language::Java | Language::Cpp => sites_of(sources, edits),
            },
            rejected: FxHashSet::default(),
            builds: 0,
            edited_file: None,
            progress,
        }
    }

    pub(crate) fn needs_own_build(&self, index: usize) -> bool {
        self.sites.get(index).is_some_and(Option::is_none)
    }

    pub(crate) fn is_rejected(&self, index: usize) -> bool {
        self.rejected.contains(&index)
    }

    fn prepared(&self, mut sources: Sources) -> Sources {
        for file in &mut sources.files {
            file.text = with_counted_loops(&file.text, sources.language);
        }
        match self.calls {
            Some(calls) => with_driver(&sources, calls),
            None => sources,
        }
    }

    /// The inner error has the numbers of the edits that do not compile, if that is known.
    fn build(&mut self, sources: Sources) -> Result<Result<Games, Vec<usize>>> {
        self.builds += 1;
        let (sources, mut recorder) = (Arc::new(self.prepared(sources)), Recorder::default());
        match recorder.games(&sources, self.progress) {
            Ok(Ok(mut games)) => {
                games.outline = Outline::of(self.sources);
                Ok(Ok(games))
            }
            Err(error) if error.is_cancellation() => Err(error),
            // Such as a method that has grown too long for its probes.
            Ok(Err(_)) | Err(_) => Ok(Err(recorder.broken_edits().to_vec())),
        }
    }

    /// Builds one edit, with no switch.
    pub(crate) fn build_alone(&mut self, index: usize) -> Result<Option<Games>> {
        Ok(self.build(self.edits[index].applied_to(self.sources))?.ok())
    }

    /// Builds the first of these edits that fit behind one switch, and leaves out those that do not
    /// compile. No edit is switched on yet. `None` if that takes more than `most_builds` in all.
    pub(crate) fn build_batch(
        &mut self,
        wanted: &[usize],
        most_builds: usize,
    ) -> Result<Option<(Games, Batch)>> {
        let mut room = match self.sources.language {
            Language::Java => JAVA_BATCH_BYTES,
            Language::Cpp => C_BATCH_BYTES,
            Language::Python => {
                let games = self.build(self.sources.clone())?.ok();
                return Ok(
                    games.map(|it| (it, wanted.iter().map(|&index| (index, index + 1)).collect()))
                );
            }
        };
        let mut indexes = (wanted.iter().copied())
            .filter(|&it| !self.is_rejected(it))
            .filter_map(|it| Some((it, self.sites[it].as_ref()?.bytes())))
            .map_while(|(index, bytes)| {
                room = room.checked_sub(bytes)?;
                Some(index)
            })
            .collect_vec();
        while self.builds < most_builds {
            let pairs = indexes
                .iter()
                .filter_map(|&it| Some((&self.edits[it], self.sites[it].as_ref()?)));
            let (sources, numbers) = with_switch(self.sources, &pairs.collect_vec());
            let batch = indexes.iter().copied().zip(numbers);
            let broken = match self.build(sources)? {
                Ok(games) => return Ok(Some((games, batch.collect()))),
                Err(broken) => broken,
            };
            let count = indexes.len();
            self.rejected.extend(
                batch
                    .filter(|it| count == 1 || broken.contains(&it.1))
                    .map(|it| it.0),
            );
            indexes.retain(|&it| !self.is_rejected(it));
            match count {
                0 => break,
                _ if indexes.len() == count => indexes.truncate(count / 2),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Makes the games play one edit of their batch.
    pub(crate) fn switch_on(&mut self, games: &mut Games, index: usize, number: usize) -> Result {
        if self.sources.language == Language::Python {
            let edit = &self.edits[index];
            let edited = edit.applied_to(self.sources);
            let files = self
                .edited_file
                .replace(edit.file)
                .into_iter()
                .chain([edit.file]);
            for file in files.dedup().map(|it| &edited.files[it]) {
                let text = with_counted_loops(&file.text, Language::Python);
                games.replace_source(&file.name, &text)?;
            }
        }
        games.switch_to(number);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_can_change_files_is_told_from_one_that_cannot() {
        for (language, code, reaches) in [
            (Language::Python, "items.remove(1) # import os", false),
            (Language::Python, "import os", true),
            (Language::Cpp, "int main() { std::remove(name); }", true),
            (Language::Java, "new java.io.File(name).delete();", true),
            (Language::Java, "System.out.println(\"File\");", false),
        ] {
            let sources = Sources::of_file(language, "a", code);
            assert_eq!(reaches_files(&sources), reaches, "{code}");
        }
    }
}
