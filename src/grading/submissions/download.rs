//! Presents a folder or a zip as a tree of files. A file's contents are read only on demand.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Seek};
use std::sync::{Arc, Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use crate::grading::gradebook::holds_gradebook;
use crate::platform::{File, Folder};
use crate::sim::number::{byte_size, grouped};
use crate::sim::{Context, Result, refuse};

const MAX_FILES: usize = 200_000;
const MAX_DEPTH: usize = 20;
/// A zip inside another zip has to be read into memory.
pub(super) const MAX_INNER_ZIP_BYTES: usize = 100 << 20;
/// Tools and operating systems make these. No student has such a name.
const MADE_BY_TOOLS: [&str; 7] = [
    "__MACOSX",
    "__pycache__",
    "CMakeFiles",
    "node_modules",
    "site-packages",
    "Thumbs.db",
    "desktop.ini",
];

pub(super) trait ZipStream: Read + Seek + Send {}
impl<T: Read + Seek + Send> ZipStream for T {}
type SharedZip = Arc<Mutex<ZipArchive<Box<dyn ZipStream>>>>;

/// A file or a folder in a download.
#[derive(Clone)]
pub(super) struct Entry {
    /// The file name. Removing a course system's label leaves the name that the student gave it.
    pub name: String,
    /// Relative to the root of the download, with `/` between folders.
    pub path: String,
    pub kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    File(Contents),
    Folder(Vec<Entry>),
    /// An entry that is never read. Its files are still counted.
    Ignored {
        files: usize,
        reason: &'static str,
    },
}

#[derive(Clone)]
pub(super) enum Contents {
    OnDisk(File),
    /// The zip, and the file's index in it.
    InZip(SharedZip, usize),
}

/// The entries at the top of a folder or a zip.
pub(super) fn open(name: &File) -> Result<Vec<Entry>> {
    match Folder::at(name) {
        Some(folder) => read_folder(&folder, "", &mut 0),
        None => read_zip(Box::new(name.seekable()?), "").at(|| name),
    }
}

impl Entry {
    pub(super) fn file_count(&self) -> usize {
        match &self.kind {
            Kind::File(_) => 1,
            Kind::Folder(entries) => entries.iter().map(Self::file_count).sum(),
            Kind::Ignored { files, .. } => *files,
        }
    }

    /// The path of each file in this entry. An ignored folder is listed as a single path.
    pub(super) fn file_paths(&self) -> Vec<String> {
        match &self.kind {
            Kind::Folder(entries) => entries.iter().flat_map(Self::file_paths).collect(),
            Kind::File(_) | Kind::Ignored { .. } => vec![self.path.clone()],
        }
    }

    /// Applies `limit` to the bytes really read, since the size that a zip declares may be false.
    pub(super) fn read(&self, limit: usize) -> Result<Vec<u8>> {
        let (zip, index) = match &self.kind {
            Kind::File(Contents::OnDisk(file)) => return file.read_bytes(limit),
            Kind::File(Contents::InZip(zip, index)) => (zip, *index),
            Kind::Folder(_) | Kind::Ignored { .. } => refuse!("{} is not a file", self.path),
        };
        let place = || format!("{} cannot be unpacked", self.path);
        let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        let mut stream = zip.by_index(index).at(place)?.take(limit as u64 + 1);
        stream.read_to_end(&mut bytes).at(place)?;
        if bytes.len() > limit {
            refuse!(
                "{} is larger than the limit of {}",
                self.path,
                byte_size(limit)
            );
        }
        Ok(bytes)
    }

    /// Opens this file as a zip. Returns its entries, and how many bytes were loaded into memory.
    pub(super) fn unzip(&self) -> Result<(Vec<Self>, usize)> {
        let (stream, size): (Box<dyn ZipStream>, _) =
            if let Kind::File(Contents::OnDisk(file)) = &self.kind {
                (Box::new(file.seekable()?), 0)
            } else {
                let bytes = self.read(MAX_INNER_ZIP_BYTES)?;
                let size = bytes.len();
                (Box::new(Cursor::new(bytes)), size)
            };
        let entries = read_zip(stream, &format!("{}/", self.path)).at(|| &self.name)?;
        Ok((entries, size))
    }
}

/// Makes a name safe to use in a path. Also normalises it, as macOS stores `é` as two characters.
fn sanitise_name(name: &str) -> String {
    let is_unsafe = |letter: char| letter.is_control() || matches!(letter, ':' | '\\');
    name.nfc().collect::<String>().replace(is_unsafe, "_")
}

fn reason_to_ignore(name: &str, path: &str) -> Option<&'static str> {
    if name.starts_with('.') {
        Some("hidden")
    } else if MADE_BY_TOOLS.contains(&name) {
        Some("made by a tool")
    } else if path.matches('/').count() >= MAX_DEPTH {
        Some("too many folders deep")
    } else {
        None
    }
}

fn check_count(count: usize) -> Result {
    if count > MAX_FILES {
        refuse!(
            "it holds more than {} files: give only the submissions",
            grouped(MAX_FILES)
        );
    }
    Ok(())
}

/// `seen` counts the entries of the whole download.
fn read_folder(folder: &Folder, prefix: &str, seen: &mut usize) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for file in folder.children()? {
        *seen += 1;
        check_count(*seen)?;
        let name = sanitise_name(&file.name());
        let path = format!("{prefix}{name}");
        let ignored = |reason| Kind::Ignored {
            files: count_files(&file),
            reason,
        };
        let kind = match (reason_to_ignore(&name, &path), Folder::at(&file)) {
            (Some(reason), _) => ignored(reason),
            // A student could use a symlink to reach the marker's files.
            _ if file.is_symlink() => ignored("a symlink, which is not followed"),
            (None, Some(inner)) if holds_gradebook(&inner) => ignored("steplab's own feedback"),
            (None, Some(inner)) => match read_folder(&inner, &format!("{path}/"), seen) {
                Ok(entries) => Kind::Folder(entries),
                Err(_) => check_count(*seen).map(|()| ignored("cannot be read"))?,
            },
            (None, None) if file.is_regular_file() => Kind::File(Contents::OnDisk(file.clone())),
            (None, None) => ignored("not an ordinary file"),
        };
        entries.push(Entry { name, path, kind });
    }
    Ok(entries)
}

fn count_files(root: &File) -> usize {
    let mut count = 0;
    let mut waiting = vec![root.clone()];
    while let Some(file) = waiting.pop().filter(|_| count < MAX_FILES) {
        let folder = Folder::at(&file).filter(|_| !file.is_symlink());
        match folder.and_then(|folder| folder.children().ok()) {
            Some(children) => waiting.extend(children),
            None => count += 1,
        }
    }
    count
}

/// One entry in a zip's table of contents.
struct ZipMember {
    /// The path components that are not yet in the tree, in reverse order.
    parts: Vec<String>,
    /// `None` for a folder.
    index: Option<usize>,
}

fn read_zip(bytes: Box<dyn ZipStream>, prefix: &str) -> Result<Vec<Entry>> {
    let Ok(zip) = ZipArchive::new(bytes) else {
        refuse!("this is not a whole zip: get it again, or unpack it and name the folder");
    };
    check_count(zip.len())?;
    let mut members = Vec::new();
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).and_then(std::result::Result::ok);
        let name = name.unwrap_or_default();
        // Drop `..`, so that no path can escape from the folder.
        let parts = name.rsplit(['/', '\\']);
        let parts = parts.filter(|part| !part.trim_matches(['.', ' ']).is_empty());
        let mut parts: Vec<_> = parts.map(sanitise_name).collect();
        let index = (!name.ends_with(['/', '\\'])).then_some(index);
        if parts.is_empty() && index.is_some() {
            parts.push("unnamed".to_owned());
        }
        members.push(ZipMember { parts, index });
    }
    Ok(build_tree(members, prefix, &Arc::new(Mutex::new(zip))))
}

fn build_tree(members: Vec<ZipMember>, prefix: &str, zip: &SharedZip) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add = |name: String, files: usize, kind: &mut dyn FnMut(&str) -> Kind| {
        let path = format!("{prefix}{name}");
        let kind = match reason_to_ignore(&name, &path) {
            Some(reason) => Kind::Ignored { files, reason },
            None => kind(&path),
        };
        entries.push(Entry { name, path, kind });
    };
    let mut folders: BTreeMap<String, Vec<ZipMember>> = BTreeMap::new();
    for mut member in members {
        match (member.parts.pop(), member.index) {
            (Some(name), Some(index)) if member.parts.is_empty() => {
                add(name, 1, &mut |_| {
                    Kind::File(Contents::InZip(Arc::clone(zip), index))
                });
            }
            (Some(name), _) => folders.entry(name).or_default().push(member),
            (None, _) => {}
        }
    }
    for (name, mut members) in folders {
        let files = members.iter().filter_map(|member| member.index).count();
        add(name, files, &mut |path| {
            Kind::Folder(build_tree(
                std::mem::take(&mut members),
                &format!("{path}/"),
                zip,
            ))
        });
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries
}
