//! Finds the program for a lab among a student's files, by the words in its name and its text.

use std::sync::Arc;

use crate::labs::LabId;
use crate::labs::program::Sources;
use crate::platform::{File, Folder};
use crate::programs::{gather_within, starts_a_program};
use crate::referee::telling_words;
use crate::sim::{Named, Result, refuse};

/// A word in a file's name counts for so many in its text.
const WEIGHT_OF_NAME: usize = 3;
/// A program with so many words of another lab, and fewer of this one, is that lab's.
const CONVINCING: usize = 4;

pub(super) struct Choice {
    /// The file that starts it, and those that this is seen to need.
    pub sources: Arc<Sources>,
    /// With the rest in its language too, in case it needs one that it does not name.
    pub with_all_files: Option<Arc<Sources>>,
    /// They say which was taken, if there were several, and what was left out.
    pub notes: Vec<String>,
}

fn likeness(sources: &Sources, lab: LabId) -> usize {
    let name = sources.title().to_lowercase();
    let texts: Vec<_> = sources
        .files
        .iter()
        .map(|file| file.text.to_lowercase())
        .collect();
    let weight_of = |word: &&str| {
        WEIGHT_OF_NAME * usize::from(name.contains(word))
            + usize::from(texts.iter().any(|text| text.contains(word)))
    };
    telling_words(lab).iter().map(weight_of).sum()
}

fn is_for_another_lab(sources: &Sources, lab: LabId) -> bool {
    let own = likeness(sources, lab);
    LabId::ALL
        .iter()
        .any(|&other| likeness(sources, other) >= CONVINCING.max(2 * own + 1))
}

impl Choice {
    pub(super) fn of(sources: Arc<Sources>) -> Self {
        Self {
            sources,
            with_all_files: None,
            notes: Vec::new(),
        }
    }

    /// Nothing outside `top` is read, whatever a source includes.
    pub(super) fn among(files: &[File], top: &Folder, lab: LabId) -> Result<Self> {
        let (mains, parts): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| starts_a_program(file, files));
        // One with no main is left for the compiler to complain of.
        let starts = if mains.is_empty() { &parts } else { &mains };
        let mut programs = Vec::new();
        let mut first_error = None;
        for &start in starts {
            match gather_within(std::slice::from_ref(start), top) {
                Ok(sources) => programs.push((start, sources)),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        let titles: Vec<_> = programs.iter().map(|(start, _)| start.name()).collect();
        programs.retain(|(_, sources)| !is_for_another_lab(sources, lab));
        let best = programs
            .into_iter()
            .rev()
            .max_by_key(|(_, sources)| likeness(sources, lab));
        let Some((start, sources)) = best else {
            return match first_error {
                Some(error) => Err(error),
                None => refuse!(
                    "there is no program for {}: {} looks like another exercise",
                    lab.name(),
                    titles.join(", ")
                ),
            };
        };
        let is_alike = |file: &&&File| {
            file.extension().and_then(Sources::language_of) == Some(sources.language)
        };
        let all: Vec<_> = [&start]
            .into_iter()
            .chain(parts.iter().filter(is_alike))
            .map(|&file| file.clone())
            .collect();
        let mut notes = Vec::new();
        if titles.len() > 1 {
            notes.push(format!(
                "Of {} programs, {} was taken for {}.",
                titles.len(),
                start.name(),
                lab.name()
            ));
        }
        Ok(Self {
            with_all_files: gather_within(&all, top)
                .ok()
                .filter(|all| all.files.len() > sources.files.len()),
            sources,
            notes,
        })
    }
}
