//! Copies one student's sources, and no other file, into a scratch folder under their own names.

use std::collections::HashSet;

use super::candidates::Candidates;
use super::download::{Entry, Kind, MAX_INNER_ZIP_BYTES};
use crate::grading::exercise::Exercise;
use crate::platform::File;
use crate::platform::process::ScratchFolder;
use crate::runner::TOOL_FOLDERS;
use crate::sim::number::{byte_size, first_few};
use crate::sim::{Error, Result, refuse};
use crate::trace::Sources;

const MAX_SOURCES: usize = 300;
const MAX_ZIPS: usize = 20;
/// The limit on the total unpacked size of a student's sources and inner zips.
const MAX_BYTES: usize = MAX_INNER_ZIP_BYTES;
const MAX_ZIP_DEPTH: usize = 2;

struct Unpacker {
    scratch: ScratchFolder,
    sources: Vec<File>,
    /// The sources' paths in lower case, since some file systems are case-insensitive.
    taken_names: HashSet<String>,
    zips: usize,
    bytes: usize,
    /// Why the first file that could not be unpacked was left out.
    first_problem: Option<Error>,
}

pub(super) fn find_candidates(entries: &[Entry], exercise: &Exercise) -> Result<Candidates> {
    let mut unpacker = Unpacker {
        scratch: ScratchFolder::new()?,
        sources: Vec::new(),
        taken_names: HashSet::new(),
        zips: 0,
        bytes: 0,
        first_problem: None,
    };
    unpacker.unpack_all(entries, "", 0)?;
    if unpacker.sources.is_empty() {
        let sent: Vec<_> = entries.iter().flat_map(Entry::file_paths).collect();
        match unpacker.first_problem {
            Some(problem) => return Err(problem),
            None if sent.is_empty() => refuse!("there is no Java, C++, C or Python source"),
            None => refuse!(
                "there is no Java, C++, C or Python source in {}",
                first_few(&sent)
            ),
        }
    }
    let mut candidates =
        Candidates::among(&unpacker.sources, &unpacker.scratch.folder(), exercise)?;
    let problem = unpacker.first_problem;
    (candidates.notes).extend(problem.map(|problem| format!("A file was left out: {problem}.")));
    Ok(candidates)
}

impl Unpacker {
    /// `folder` is empty, or ends with `/`.
    fn unpack_all(&mut self, entries: &[Entry], folder: &str, zip_depth: usize) -> Result {
        let is_build_output = |entry: &&Entry| TOOL_FOLDERS.contains(&entry.name.as_str());
        let (build_output, own): (Vec<_>, Vec<_>) = entries.iter().partition(is_build_output);
        // Use folders such as `build` as a last resort: a student may work there or have that name.
        let has_own_program = own.iter().any(|entry| entry.may_hold_program());
        for entry in own
            .into_iter()
            .chain(build_output.into_iter().filter(|_| !has_own_program))
        {
            let result = self.unpack(entry, folder, zip_depth);
            if self.sources.len() > MAX_SOURCES || self.zips > MAX_ZIPS || self.bytes > MAX_BYTES {
                refuse!(
                    "it holds more than {MAX_SOURCES} sources, {MAX_ZIPS} zips or {}: ask for the program alone",
                    byte_size(MAX_BYTES)
                );
            }
            self.first_problem = self.first_problem.take().or(result.err());
        }
        Ok(())
    }

    fn unpack(&mut self, entry: &Entry, folder: &str, zip_depth: usize) -> Result {
        // Removing a system's label can leave an empty name, or one such as `..`.
        let inner_folder = match entry.stem().trim_matches(['.', ' ']) {
            "" => folder.to_owned(),
            name => format!("{folder}{name}/"),
        };
        if let Kind::Folder(entries) = &entry.kind {
            self.unpack_all(entries, &inner_folder, zip_depth)?;
        } else if let Some(name) = entry.source_name() {
            // An oversized file was read up to the limit, so a failed read counts as that size.
            let bytes = entry.read(Sources::MAX_BYTES);
            self.bytes += bytes.as_ref().map_or(Sources::MAX_BYTES, Vec::len);
            let mut path = format!("{folder}{name}");
            while !self.taken_names.insert(path.to_lowercase()) {
                path.insert_str(0, "again/");
            }
            self.scratch.write(&path, bytes?)?;
            self.sources.push(self.scratch.folder().file(&path));
        } else if entry.is_zip() && zip_depth < MAX_ZIP_DEPTH {
            self.zips += 1;
            let (entries, bytes) = entry.unzip()?;
            self.bytes += bytes;
            self.unpack_all(&entries, &inner_folder, zip_depth + 1)?;
        } else if entry.is_zip() || entry.is_other_archive() {
            refuse!(
                "{} is an archive that steplab does not open: unpack it first",
                entry.name
            );
        }
        Ok(())
    }
}
