//! Runs many edited copies of a program with few builds.
//!
//! In a compiled language, a batch of edits shares one build, behind a switch. In Python the file
//! itself is replaced, while the interpreter goes on running.

use std::collections::VecDeque;
use std::sync::Arc;

use itertools::Itertools;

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
const MAX_BUILDS: usize = 40;
/// Of those, how many may be for a single edit that no switch can make.
const MAX_SINGLE_BUILDS: usize = 12;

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
    sites: Vec<Option<Site>>,
    /// The indexes of the edits that have not been built yet, in the groups that they will be built in.
    waiting: VecDeque<Vec<usize>>,
    builds: usize,
    progress: &'a Progress,
}

/// The edits of one build. Each is an index, with the number that switches that edit on.
type Batch = Vec<(usize, usize)>;

impl<'a> Variants<'a> {
    /// With `calls`, each copy gets a driver that makes them.
    pub(crate) fn new(
        sources: &'a Sources,
        calls: Option<&'a [&'a str]>,
        edits: &'a [Edit],
        progress: &'a Progress,
    ) -> Self {
        let mut variants = Self {
            sources,
            calls,
            edits,
            sites: Vec::new(),
            waiting: VecDeque::new(),
            builds: 0,
            progress,
        };
        let most_bytes = match sources.language {
            Language::Java => JAVA_BATCH_BYTES,
            Language::Cpp => C_BATCH_BYTES,
            Language::Python => {
                variants.waiting.push_back((0..edits.len()).collect());
                return variants;
            }
        };
        variants.sites = sites_of(sources, edits);
        let (mut batch, mut singles, mut bytes, mut single_count) = (Vec::new(), Vec::new(), 0, 0);
        for (index, site) in variants.sites.iter().enumerate() {
            if let Some(site) = site {
                batch.push(index);
                bytes += site.bytes();
            } else if single_count < MAX_SINGLE_BUILDS {
                singles.push(vec![index]);
                single_count += 1;
            }
            if bytes > most_bytes || index + 1 == edits.len() {
                variants.waiting.push_back(std::mem::take(&mut batch));
                variants.waiting.extend(singles.drain(..));
                bytes = 0;
            }
        }
        variants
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

    /// Builds the next edits, and leaves out those that do not compile. No edit is switched on yet,
    /// unless the batch is one edit with no switch. The first batch is never that.
    pub(crate) fn next_batch(&mut self) -> Result<Option<(Games, Batch)>> {
        while self.builds < MAX_BUILDS
            && let Some(mut indexes) = self.waiting.pop_front()
        {
            self.builds += 1;
            let (sources, numbers) = match indexes[..] {
                _ if self.sources.language == Language::Python => {
                    (self.sources.clone(), (1..=indexes.len()).collect())
                }
                [only] if self.sites[only].is_none() => {
                    (self.edits[only].applied_to(self.sources), vec![0])
                }
                _ => {
                    let pairs = indexes
                        .iter()
                        .filter_map(|&it| Some((&self.edits[it], self.sites[it].as_ref()?)));
                    with_switch(self.sources, &pairs.collect_vec())
                }
            };
            let (sources, mut recorder) = (Arc::new(self.prepared(sources)), Recorder::default());
            match recorder.games(&sources, self.progress) {
                Ok(Ok(mut games)) => {
                    games.outline = Outline::of(self.sources);
                    return Ok(Some((games, indexes.into_iter().zip(numbers).collect())));
                }
                Err(error) if error.is_cancellation() => return Err(error),
                // Such as a method that has grown too long for its probes.
                Ok(Err(_)) | Err(_) => {}
            }
            let broken = recorder.broken_edits();
            let count = indexes.len();
            let mut numbers = numbers.into_iter();
            indexes.retain(|_| numbers.next().is_some_and(|it| !broken.contains(&it)));
            if indexes.len() == count && count > 1 {
                self.waiting.push_front(indexes.split_off(count / 2));
            }
            if count > 1 {
                self.waiting.push_front(indexes);
            }
        }
        Ok(None)
    }

    /// Makes the games play one edit of their batch.
    pub(crate) fn switch_on(&self, games: &mut Games, (index, number): (usize, usize)) -> Result {
        if self.sources.language == Language::Python {
            let edited = self.edits[index].applied_to(self.sources);
            for file in &edited.files {
                games.replace_source(
                    &file.name,
                    &with_counted_loops(&file.text, Language::Python),
                )?;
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
