//! A folder or a zip, as one list of files. Nothing is unpacked until it is asked for.

use std::io::{Cursor, Read, Seek};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;

use crate::platform::{File, Folder};
use crate::programs::FOLDERS_OF_TOOLS;
use crate::sim::number::{byte_size, grouped};
use crate::sim::{Context, Result, refuse};

const MOST_FILES: usize = 200_000;
const DEEPEST: usize = 20;
const LONGEST_PART: usize = 200;

trait Bytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> Bytes for T {}

pub(super) struct Bundle {
    /// With `/` between folders, and after one that is listed itself, so that an empty one is seen.
    /// No part of a path can lead upwards.
    pub paths: Vec<String>,
    contents: Contents,
}

enum Contents {
    Files(Vec<File>),
    /// With the index in it of each path.
    Zip(Mutex<ZipArchive<Box<dyn Bytes>>>, Vec<usize>),
}

/// `None` for what is hidden, or was left by a tool.
fn plain_path(name: &str) -> Option<String> {
    let parts = name
        .split(['/', '\\'])
        .filter(|part| !part.trim_matches(['.', ' ']).is_empty());
    let parts: Vec<_> = parts
        .map(|part| part.replace(|letter: char| letter.is_control() || letter == ':', "_"))
        .collect();
    let is_left_out = |part: &String| {
        part.starts_with('.')
            || part.len() > LONGEST_PART
            || FOLDERS_OF_TOOLS.contains(&part.as_str())
    };
    ((1..=DEEPEST).contains(&parts.len()) && !parts.iter().any(is_left_out))
        .then(|| parts.join("/"))
}

fn check_count(count: usize) -> Result {
    if count > MOST_FILES {
        refuse!(
            "it holds more than {} files: give only the submissions",
            grouped(MOST_FILES)
        );
    }
    Ok(())
}

impl Bundle {
    pub(super) fn open(name: &File) -> Result<Self> {
        match Folder::at(name) {
            Some(folder) => Self::of_folder(&folder),
            None => Self::of_zip(Box::new(name.seekable()?)),
        }
        .at(|| name)
    }

    pub(super) fn of_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::of_zip(Box::new(Cursor::new(bytes)))
    }

    /// A link inside it is not followed, since a student may have made it.
    fn of_folder(top: &Folder) -> Result<Self> {
        let (mut paths, mut files) = (Vec::new(), Vec::new());
        let mut folders = vec![(String::new(), top.clone())];
        let mut seen = 0;
        while let Some((within, folder)) = folders.pop() {
            for entry in folder.entries() {
                let file = folder.file(entry.trim_end_matches(['/', '\\']));
                seen += 1;
                check_count(seen)?;
                let Some(path) =
                    plain_path(&format!("{within}/{entry}")).filter(|_| !file.is_link())
                else {
                    continue;
                };
                if let Some(inner) = Folder::at(&file) {
                    paths.push(format!("{path}/"));
                    files.push(file);
                    folders.push((path, inner));
                } else if file.is_ordinary() {
                    paths.push(path);
                    files.push(file);
                }
            }
        }
        Ok(Self {
            paths,
            contents: Contents::Files(files),
        })
    }

    fn of_zip(bytes: Box<dyn Bytes>) -> Result<Self> {
        let Ok(zip) = ZipArchive::new(bytes) else {
            refuse!("this is not a whole zip: get it again, or unpack it and name the folder");
        };
        check_count(zip.len())?;
        let (mut paths, mut indexes) = (Vec::new(), Vec::new());
        for index in 0..zip.len() {
            if let Some(Ok(name)) = zip.name_for_index(index)
                && let Some(path) = plain_path(&name)
            {
                let is_folder = name.ends_with(['/', '\\']);
                paths.push(if is_folder { format!("{path}/") } else { path });
                indexes.push(index);
            }
        }
        Ok(Self {
            paths,
            contents: Contents::Zip(Mutex::new(zip), indexes),
        })
    }

    /// A zip's own word on a file's size is not taken.
    pub(super) fn read(&self, index: usize, limit: usize) -> Result<Vec<u8>> {
        let (zip, indexes) = match &self.contents {
            Contents::Files(files) => return files[index].read_bytes(limit),
            Contents::Zip(zip, indexes) => (zip, indexes),
        };
        let place = || format!("{} cannot be unpacked", self.paths[index]);
        let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        zip.by_index(indexes[index])
            .at(place)?
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)
            .at(place)?;
        if bytes.len() > limit {
            refuse!(
                "{} is larger than the limit of {}",
                self.paths[index],
                byte_size(limit)
            );
        }
        Ok(bytes)
    }
}
