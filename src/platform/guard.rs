//! What a write may replace. The file system is asked about the final path, so it makes no
//! difference how a name was spelled.

use std::fmt::{self, Display};
use std::io::{BufRead, BufReader};

use serde::{Deserialize, Serialize};

use super::kind::FileKind;
use super::machine::File;
use crate::sim::{Checksum, Error};

/// As long as the longest replay.
const MAX_KNOWN_FILE_BYTES: usize = 16 << 20;

/// What may give way to a new file. A read-only file never does.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum MayReplace {
    Nothing,
    /// The file as it was when we last read or wrote it.
    Unchanged(ContentHash),
    /// An empty file, or one of this kind that a command wrote and nobody has changed since. This is
    /// for the command line, which cannot ask.
    OwnOutput(FileKind),
    /// The user has agreed, or the file is steplab's own.
    Anything,
}

impl MayReplace {
    /// Why the file, which exists, has to stay. The writer also checks who wrote an `OwnOutput`.
    pub(super) fn objection(self, existing: &File) -> Option<String> {
        match self {
            Self::Nothing => Some("is already there".to_owned()),
            Self::Unchanged(stamp) if ContentHash::of(existing) != Some(stamp) => {
                Some("has changed on disk since steplab last opened or saved it".to_owned())
            }
            Self::OwnOutput(kind) if !kind.could_be(existing) => {
                Some(format!("is already there, and is not {kind}"))
            }
            Self::Unchanged(_) | Self::OwnOutput(_) | Self::Anything => None,
        }
    }
}

/// Tells one content of a file from another. The time of the last write would not do: some disks
/// keep it to two seconds only, and a program that syncs folders changes it for nothing. Stamps are
/// stored, so the way they are computed must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ContentHash(u64);

impl ContentHash {
    /// `None` unless it is an ordinary file that can be read.
    pub(crate) fn of(file: &File) -> Option<Self> {
        let (stream, _) = file.is_ordinary().then(|| file.stream().ok())??;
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

/// A file, and what it held when we last read or wrote it.
#[derive(Clone, Debug)]
pub(crate) struct KnownFile {
    pub file: File,
    pub stamp: ContentHash,
}

impl KnownFile {
    /// Call it before reading the file, so that a change in between counts as a change.
    pub(crate) fn as_it_is(file: &File) -> Option<Self> {
        if !file.is_ordinary() || file.open(MAX_KNOWN_FILE_BYTES).is_err() {
            return None;
        }
        Some(Self {
            file: file.clone(),
            stamp: ContentHash::of(file)?,
        })
    }

    /// Whether someone else has written to it since.
    pub(crate) fn has_changed(&self) -> bool {
        ContentHash::of(&self.file).is_some_and(|stamp| stamp != self.stamp)
    }
}

#[derive(Debug)]
pub(crate) enum WriteError {
    /// Something is there that the user could agree to replace. The text says what.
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

/// For callers that have nobody to ask.
impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::InTheWay(_) => Self::new(error),
            WriteError::Failed(error) => error,
        }
    }
}
