//! Keeps each workbench in a file of its own, so that nothing is lost to Esc, a crash or a second
//! window.

use std::time::Duration;

use super::recent::AutosaveName;
use crate::labs::LabId;
use crate::platform::{Destination, File, Folder, Instant, Job, JobRunner, MayReplace};
use crate::sim::{Error, Result};
use crate::workbench::{Replay, Workbench};

const INTERVAL: Duration = Duration::from_secs(1);
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(10);

/// Changes whenever the autosave would.
#[derive(Clone, PartialEq, Eq)]
struct Fingerprint {
    file: File,
    revision: u64,
    lab: LabId,
    branch: usize,
    step: usize,
}

struct Attempt {
    fingerprint: Fingerprint,
    job: Job<()>,
}

pub(super) struct Autosave {
    folder: Folder,
    pub name: AutosaveName,
    /// The file that was last written. Its name may be an earlier one.
    last_file: Option<File>,
    /// What that file is known to hold.
    written: Option<Fingerprint>,
    /// There is one at a time, so that an older write never lands on a newer.
    attempt: Option<Attempt>,
    next_attempt: Instant,
    failure: Option<Error>,
}

impl Autosave {
    pub(super) fn new(folder: Folder, name: AutosaveName) -> Self {
        Self {
            folder,
            name,
            last_file: None,
            written: None,
            attempt: None,
            next_attempt: Instant::now(),
            failure: None,
        }
    }

    pub(super) fn folder(&self) -> &Folder {
        &self.folder
    }

    pub(super) fn file(&self) -> File {
        self.name.file_in(&self.folder)
    }

    /// Whether there is a file to keep up to date.
    pub(super) fn has_begun(&self) -> bool {
        self.last_file.is_some() || self.attempt.is_some()
    }

    pub(super) fn holds(&self, workbench: &Workbench) -> bool {
        self.written == Some(self.fingerprint_of(workbench))
    }

    /// Why the latest attempt failed, if it did.
    pub(super) fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// Makes a write due at once, and trusts no earlier one: its folder may have gone since.
    pub(super) fn hurry(&mut self) {
        self.written = None;
        self.failure = None;
        self.next_attempt = Instant::now();
    }

    /// Takes note of a write that has ended.
    pub(super) fn poll(&mut self) {
        if let Some(result) = self.attempt.as_ref().and_then(|attempt| attempt.job.poll())
            && let Some(Attempt { fingerprint, .. }) = self.attempt.take()
        {
            if result.is_ok() {
                self.last_file = Some(fingerprint.file.clone());
                self.written = Some(fingerprint);
            }
            self.failure = result.err();
        }
    }

    /// Starts a write in the background if one is due, or else tells how long until one is.
    /// A write that failed is due again like any other.
    pub(super) fn keep_up(
        &mut self,
        workbench: &Workbench,
        runner: &JobRunner,
    ) -> Option<Duration> {
        if self.attempt.is_some() || self.holds(workbench) {
            return None;
        }
        let wait = self.next_attempt.saturating_duration_since(Instant::now());
        if !wait.is_zero() {
            return Some(wait);
        }
        self.attempt = Some(self.start(workbench, runner));
        None
    }

    pub(super) fn finish_before_exit(&mut self, workbench: &Workbench, runner: &JobRunner) {
        if let Some(attempt) = self.attempt.take() {
            attempt.job.finish_before_exit(PATIENCE_AT_EXIT);
            self.last_file.get_or_insert(attempt.fingerprint.file);
            self.written = None;
        }
        if !self.holds(workbench) {
            let attempt = self.start(workbench, runner);
            attempt.job.finish_before_exit(PATIENCE_AT_EXIT);
        }
    }

    fn start(&mut self, workbench: &Workbench, runner: &JobRunner) -> Attempt {
        self.next_attempt = Instant::now() + INTERVAL;
        // The copy shares its branches, so even making the replay is left to the job.
        let copy = workbench.clone();
        let file = self.file();
        let outdated = self.last_file.clone().filter(|last| *last != file);
        Attempt {
            fingerprint: self.fingerprint_of(workbench),
            job: runner.start(async move |_| write(&copy, &file, outdated)),
        }
    }

    fn fingerprint_of(&self, workbench: &Workbench) -> Fingerprint {
        Fingerprint {
            file: self.file(),
            revision: workbench.revision(),
            lab: workbench.lab,
            branch: workbench.history().tree().current(),
            step: workbench.history().step(),
        }
    }
}

/// `outdated` is the same autosave under an earlier name.
fn write(workbench: &Workbench, file: &File, outdated: Option<File>) -> Result {
    Folder::of(file).create()?;
    Replay::of(workbench).save(file, MayReplace::Anything)?;
    if let Some(outdated) = outdated {
        // If it stays, that costs only a line of Recent.
        _ = Destination::claim(&outdated, MayReplace::Anything).and_then(Destination::remove);
    }
    Ok(())
}
