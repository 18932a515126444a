//! The file of markers' decisions. Lines are only ever added to it, so a decision is saved at once
//! and with no lock, and the window and the command line can work on one gradebook together.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::decisions::{Change, Decisions};
use super::format::{self, DECISIONS};
use crate::platform::{File, Folder};
use crate::sim::{Result, refuse};

const MAX_BYTES: usize = 256 << 20;

/// One action of a marker, which is one line of the file.
#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    kind: Kind,
    /// As in `2 of 2 for style`. It names no student, because names may be hidden.
    title: String,
    changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Do,
    Undo,
    Redo,
}

#[derive(Clone)]
pub(super) struct DecisionLog {
    file: File,
    pub bytes_read: usize,
    lines_read: usize,
    /// Set if the file ends in a line that was cut short, by a full disk for instance.
    has_open_line: bool,
    pub decisions: Decisions,
    /// The entries that would undo and redo, the next one last.
    undoable: Vec<Entry>,
    redoable: Vec<Entry>,
}

impl DecisionLog {
    /// Reads nothing yet.
    pub(super) fn new(root: &Folder) -> Self {
        Self {
            file: root.file(DECISIONS),
            bytes_read: 0,
            lines_read: 0,
            has_open_line: false,
            decisions: Decisions::default(),
            undoable: Vec::new(),
            redoable: Vec::new(),
        }
    }

    /// Reads the lines that have been added. Returns the students whom they affect, apart from the
    /// lines in the file's first `known_bytes`.
    pub(super) fn read_new(&mut self, known_bytes: usize) -> Result<BTreeSet<String>> {
        let mut affected = BTreeSet::new();
        if !self.file.exists() {
            return Ok(affected);
        }
        let bytes = self.file.read_from(self.bytes_read, MAX_BYTES)?;
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.has_open_line = !line.ends_with(b"\n");
            if self.has_open_line {
                break;
            }
            // A line that was cut short was never reported as saved.
            let json = serde_json::from_slice::<serde::de::IgnoredAny>(line.trim_ascii_end());
            if !json.is_err_and(|error| error.is_eof()) {
                let place = format!("line {} of {}", self.lines_read + 1, self.file);
                let entry: Entry = format::decode(line, &place)?;
                if self.bytes_read >= known_bytes {
                    let changes = entry.changes.iter();
                    affected.extend(changes.flat_map(|it| self.decisions.students_affected_by(it)));
                }
                self.apply(entry);
            }
            self.bytes_read += line.len();
            self.lines_read += 1;
        }
        Ok(affected)
    }

    fn apply(&mut self, mut entry: Entry) {
        let changes = entry.changes.into_iter();
        entry.changes = changes.map(|it| self.decisions.apply(it)).collect();
        entry.changes.reverse();
        match entry.kind {
            Kind::Do => self.redoable.clear(),
            Kind::Undo => drop(self.undoable.pop()),
            Kind::Redo => drop(self.redoable.pop()),
        }
        match entry.kind {
            Kind::Undo => self.redoable.push(entry),
            Kind::Do | Kind::Redo => self.undoable.push(entry),
        }
    }

    /// The title and the changes with which the next undo or redo would be written.
    pub(super) fn next(&self, kind: Kind) -> Option<(&str, &[Change])> {
        let entries = if kind == Kind::Undo {
            &self.undoable
        } else {
            &self.redoable
        };
        entries
            .last()
            .map(|it| (it.title.as_str(), it.changes.as_slice()))
    }

    /// The changes take effect when they are read back.
    pub(super) fn add(&self, kind: Kind, title: &str, changes: Vec<Change>) -> Result {
        let title = title.to_owned();
        let line = format::encode(&Entry {
            kind,
            title,
            changes,
        })?;
        if self.bytes_read + line.len() > MAX_BYTES {
            refuse!("{} is full: mark the class into a new folder", self.file);
        }
        let start = if self.has_open_line { "\n" } else { "" };
        self.file.append(&[start.as_bytes(), &line, b"\n"].concat())
    }

    /// Makes the lines survive a power cut too.
    pub(super) fn flush(&self) {
        self.file.flush_to_disk();
    }
}
