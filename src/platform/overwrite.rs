//! Rules for which existing files a write may replace. The checks use the resolved path, so they
//! cannot be avoided by spelling a name differently.

use std::fmt::{self, Display};
use std::io::{BufRead, BufReader};

use serde::{Deserialize, Serialize};

use super::file_kind::FileKind;
use super::machine::File;
use crate::sim::{Checksum, Error};

/// This matches the size limit of a replay.
const MAX_KNOWN_FILE_BYTES: usize = 16 << 20;

/// Which existing file may be overwritten. A read-only file is never overwritten.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum MayReplace {
    Nothing,
    /// Only a file that has not changed since we last read or wrote it.
    Unchanged(ContentHash),
    /// Only an empty file, or a file of this kind that a steplab command wrote and nobody has
    /// changed. The command line uses this, because it cannot ask the user.
    OwnOutput(FileKind),
    /// The user has agreed, or the file is steplab's own.
    Anything,
}

impl MayReplace {
    /// Why the existing file must be kept. For `OwnOutput`, the writer also checks who wrote it.
    pub(super) fn reason_to_keep(self, existing: &File) -> Option<String> {
        match self {
            Self::Nothing => Some("is already there".to_owned()),
            Self::Unchanged(hash) if ContentHash::of(existing) != Some(hash) => {
                Some("has changed on disk since steplab last opened or saved it".to_owned())
            }
            Self::OwnOutput(kind) if !kind.could_be(existing) => {
                Some(format!("is already there, and is not {kind}"))
            }
            Self::Unchanged(_) | Self::OwnOutput(_) | Self::Anything => None,
        }
    }
}

/// A hash of a file's contents. Modification times are not reliable: some file systems round them
/// to two seconds, and sync tools change them. Hashes are stored, so the algorithm must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ContentHash(u64);

impl ContentHash {
    /// Returns `None` unless the file is a readable regular file.
    pub(crate) fn of(file: &File) -> Option<Self> {
        let (stream, _) = file.is_regular_file().then(|| file.stream().ok())??;
        let mut stream = BufReader::new(stream);
        let mut checksum = Checksum::default();
        loop {
            let bytes = stream.fill_buf().ok()?;
            let length = bytes.len();
            if length == 0 {
                return Some(Self(checksum.value()));
            }
            checksum.bytes(bytes);
            stream.consume(length);
        }
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        let mut checksum = Checksum::default();
        checksum.bytes(bytes);
        Self(checksum.value())
    }
}

impl Display for ContentHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A file, and the hash of its contents when we last read or wrote it.
#[derive(Clone, Debug)]
pub(crate) struct KnownFile {
    pub file: File,
    pub content_hash: ContentHash,
}

impl KnownFile {
    /// Call this before reading the file, so that a change between the two is detected later.
    pub(crate) fn from_current_contents(file: &File) -> Option<Self> {
        if !file.is_regular_file() || file.open(MAX_KNOWN_FILE_BYTES).is_err() {
            return None;
        }
        Some(Self {
            file: file.clone(),
            content_hash: ContentHash::of(file)?,
        })
    }

    pub(crate) fn has_changed(&self) -> bool {
        ContentHash::of(&self.file).is_some_and(|hash| hash != self.content_hash)
    }
}

#[derive(Debug)]
pub(crate) enum WriteError {
    /// A file exists that the user could agree to overwrite. The text describes it.
    InTheWay(String),
    Failed(Error),
}

pub(crate) type WriteResult<T = ()> = Result<T, WriteError>;

impl Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InTheWay(what) => write!(f, "{what}, so it was kept: choose another name"),
            Self::Failed(error) => error.fmt(f),
        }
    }
}

impl From<Error> for WriteError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// For callers that cannot ask the user whether to overwrite.
impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::InTheWay(_) => Self::new(error),
            WriteError::Failed(error) => error,
        }
    }
}
