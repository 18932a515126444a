//! Copies one student's sources, and no other file, into a scratch folder under their own names.

use super::bundle::Bundle;
use super::names::{is_other_archive, is_source, is_zip};
use crate::labs::LabId;
use crate::labs::program::Sources;
use crate::marking::choice::Choice;
use crate::platform::File;
use crate::platform::process::Scratch;
use crate::sim::number::byte_size;
use crate::sim::{Error, Result, refuse};

const MOST_SOURCES: usize = 300;
const MOST_ZIPS: usize = 20;
/// Of sources and inner zips together, as they come out.
const MOST_BYTES: usize = 100 << 20;
const DEEPEST_ZIP: usize = 2;

struct Unpacking {
    scratch: Scratch,
    sources: Vec<File>,
    zips: usize,
    bytes: usize,
    /// Why the first file that was left out was.
    first_problem: Option<Error>,
}

/// Each file has the student's name for it, and its index in the bundle.
pub(super) fn choose(bundle: &Bundle, files: &[(String, usize)], lab: LabId) -> Result<Choice> {
    let mut unpacking = Unpacking {
        scratch: Scratch::new()?,
        sources: Vec::new(),
        zips: 0,
        bytes: 0,
        first_problem: None,
    };
    unpacking.take_all(bundle, files, 0)?;
    let Unpacking {
        scratch,
        sources,
        first_problem,
        ..
    } = unpacking;
    if sources.is_empty() {
        return Err(first_problem
            .unwrap_or_else(|| Error::new("there is no Java, C++, C or Python source")));
    }
    let mut choice = Choice::among(&sources, &scratch.folder(), lab)?;
    if let Some(problem) = first_problem {
        choice
            .notes
            .push(format!("A file was left out: {problem}."));
    }
    Ok(choice)
}

pub(super) fn all_files_of(bundle: &Bundle, folder: &str) -> Vec<(String, usize)> {
    let paths = bundle.paths.iter().enumerate();
    paths
        .map(|(index, path)| (format!("{folder}{path}"), index))
        .collect()
}

impl Unpacking {
    fn take_all(&mut self, bundle: &Bundle, files: &[(String, usize)], depth: usize) -> Result {
        for (name, index) in files {
            let taken = self.take(bundle, name, *index, depth);
            if self.sources.len() > MOST_SOURCES || self.zips > MOST_ZIPS || self.bytes > MOST_BYTES
            {
                refuse!(
                    "it holds more than {MOST_SOURCES} sources, {MOST_ZIPS} zips or {}: ask for the program alone",
                    byte_size(MOST_BYTES)
                );
            }
            self.first_problem = self.first_problem.take().or(taken.err());
        }
        Ok(())
    }

    fn take(&mut self, bundle: &Bundle, name: &str, index: usize, depth: usize) -> Result {
        if is_source(name) {
            let bytes = self.read(bundle, index, Sources::MOST_BYTES)?;
            let name = plain_name(name);
            self.scratch.write(&name, bytes)?;
            self.sources.push(self.scratch.folder().file(&name));
        } else if is_zip(name) && depth < DEEPEST_ZIP {
            self.zips += 1;
            let bytes = self.read(bundle, index, MOST_BYTES)?;
            let inner = Bundle::of_bytes(bytes)
                .map_err(|_| Error::new(format!("{name} is not a whole zip")))?;
            self.take_all(
                &inner,
                &all_files_of(&inner, &format!("zip {}/", self.zips)),
                depth + 1,
            )?;
        } else if is_zip(name) || is_other_archive(name) {
            refuse!("{name} is an archive that steplab does not open: unpack it first");
        }
        Ok(())
    }

    /// What is refused has been read as far as the limit, and counts as that much.
    fn read(&mut self, bundle: &Bundle, index: usize, limit: usize) -> Result<Vec<u8>> {
        let bytes = bundle.read(index, limit);
        self.bytes += bytes.as_ref().map_or(limit, Vec::len);
        bytes
    }
}

/// Taking a system's label off a name may have left a part such as `..`.
fn plain_name(name: &str) -> String {
    let parts: Vec<_> = name
        .split('/')
        .filter(|part| !part.trim_matches(['.', ' ']).is_empty())
        .collect();
    parts.join("/")
}
