//! Reading within limits, and writing without ever leaving half a file.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use tempfile::NamedTempFile;

use super::background::Progress;
use crate::sim::{Context, ListingKind, Result, refuse};

const LONGEST_LINE: usize = 64 << 10;

fn too_large<T>(limit: usize) -> Result<T> {
    let size = if limit < 1 << 20 {
        format!("{} KB", limit >> 10)
    } else {
        format!("{} MB", limit >> 20)
    };
    refuse!("the file is larger than the limit of {size}")
}

/// Opens a file, unless it is already known to be larger than `limit` bytes. Also gives its length.
pub(crate) fn open(path: &Path, limit: usize) -> Result<(File, usize)> {
    let file = File::open(path).at(|| "cannot be read")?;
    let metadata = file.metadata().at(|| "cannot be read")?;
    if metadata.is_dir() {
        refuse!("this is a folder: name a file in it");
    }
    if metadata.len() > limit as u64 {
        too_large(limit)
    } else {
        Ok((file, metadata.len() as usize))
    }
}

pub(crate) fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = || {
        let mut bytes = Vec::new();
        // A pipe has no length to check in advance.
        open(path, limit)?
            .0
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)
            .at(|| "cannot be read")?;
        if bytes.len() > limit {
            too_large(limit)
        } else {
            Ok(bytes)
        }
    };
    read().at(|| path.display())
}

pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String> {
    let mut text = String::new();
    let decoded = DecodeReaderBytes::new(&*read_bytes(path, limit)?).read_to_string(&mut text);
    decoded.at(|| {
        format!(
            "{}: this is not text that steplab reads; save it as UTF-8",
            path.display()
        )
    })?;
    Ok(text)
}

/// Passes on each line of a stream with its number, holding no more than one line at a time.
pub(crate) fn for_each_line(
    stream: impl Read,
    limit: usize,
    progress: &Progress,
    mut take: impl FnMut(usize, &str) -> Result,
) -> Result {
    let mut reader = BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(stream));
    let mut line = Vec::new();
    let (mut number, mut total, mut after_return) = (1, 0, false);
    loop {
        let buffer = reader.fill_buf().at(|| "cannot be read")?;
        let length = buffer.len();
        if length == 0 {
            return take(number, &String::from_utf8_lossy(&line));
        }
        total += length;
        if total > limit {
            return too_large(limit);
        }
        for piece in buffer.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            // The two halves of CRLF end one line.
            if std::mem::replace(&mut after_return, piece.ends_with(b"\r")) && piece == b"\n" {
                continue;
            }
            line.extend_from_slice(piece);
            if line.len() > LONGEST_LINE {
                refuse!(
                    "line {number} is longer than the limit of {} KB: print one result a line",
                    LONGEST_LINE >> 10
                );
            }
            if after_return || piece.ends_with(b"\n") {
                take(number, &String::from_utf8_lossy(&line))?;
                line.clear();
                number += 1;
            }
        }
        reader.consume(length);
        progress.advance(length)?;
    }
}

/// A temporary file in `folder`, with the permissions that an ordinary new file would get.
pub(crate) fn temporary_in(folder: &Path) -> Result<NamedTempFile> {
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    tempfile::Builder::new()
        .prefix(".steplab-")
        .make_in(folder, create)
        .at(|| "the folder cannot be written to")
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Writes beside `path`, and puts the file in its place only once it is whole.
pub(crate) fn write_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    // Through a link, it is the file behind it that is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&target).ok();
    let attempt = || {
        if existing
            .as_ref()
            .is_some_and(|it| !it.is_file() || it.permissions().readonly())
        {
            refuse!("it is read-only, or not an ordinary file: choose another name");
        }
        let mut temporary = temporary_in(folder_of(&target))?;
        let mut writer = BufWriter::new(&mut temporary);
        write(&mut writer)?;
        writer.flush().at(|| "writing failed")?;
        drop(writer);
        if let Some(existing) = &existing {
            temporary
                .as_file()
                .set_permissions(existing.permissions())
                .at(|| "writing failed")?;
        }
        temporary.as_file().sync_all().at(|| "writing failed")?;
        temporary.persist(&target).map(drop).at(|| "writing failed")
    };
    let old_file = if existing.as_ref().is_some_and(fs::Metadata::is_file) {
        ", and the old file is unchanged"
    } else {
        ""
    };
    attempt().at(|| format!("{} was not written{old_file}", path.display()))
}

/// A name in `folder` that is not yet taken.
pub(crate) fn fresh_name(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    for copy in 2.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        path.set_file_name(format!("{stem}-{copy}.{extension}"));
    }
    path
}

/// Writes under a fresh name, and never over another file, even one that appears meanwhile.
pub(crate) fn write_fresh(
    folder: &Path,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf> {
    let mut temporary = temporary_in(folder).at(|| folder.display())?;
    temporary.write_all(bytes).at(|| folder.display())?;
    let path = fresh_name(folder, stem, extension);
    temporary.persist_noclobber(&path).at(|| path.display())?;
    Ok(path)
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub(crate) fn listing_kind(path: &Path) -> ListingKind {
    if has_extension(path, "rhai") {
        ListingKind::Script
    } else {
        ListingKind::Trace
    }
}

pub(crate) fn write_bytes(path: &Path, bytes: &[u8]) -> Result {
    write_with(path, |file| file.write_all(bytes).at(|| "writing failed"))
}
