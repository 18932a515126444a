//! Keeps each workbench in a file of its own, so that nothing is lost to Esc, a crash or a second
//! window.

use std::time::Duration;

use super::recent::AutosaveName;
use crate::labs::LabId;
use crate::platform::{Destination, File, Folder, Instant, Job, JobRunner, KnownFile, MayReplace};
use crate::sim::{Error, Result};
use crate::workbench::{Replay, Workbench};

const INTERVAL: Duration = Duration::from_secs(1);
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(10);

/// Changes whenever the autosave would.
#[derive(Clone, PartialEq, Eq)]
struct Fingerprint {
    title: Option<String>,
    revision: u64,
    lab: LabId,
    branch: usize,
    step: usize,
    slide_on_show: Option<usize>,
}

struct Attempt {
    fingerprint: Fingerprint,
    job: Job<KnownFile>,
}

pub(super) struct Autosave {
    folder: Folder,
    pub name: AutosaveName,
    /// The file that was last written. Its name may be an earlier one.
    last_file: Option<KnownFile>,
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

    /// Goes on in a file that an earlier window or tab has left.
    pub(super) fn continuing(folder: Folder, file: KnownFile) -> Self {
        let mut autosave = Self::new(folder, AutosaveName::of(&file.file));
        autosave.last_file = Some(file);
        autosave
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
            && let Some(attempt) = self.attempt.take()
        {
            self.take_in(attempt.fingerprint, result);
        }
    }

    fn take_in(&mut self, fingerprint: Fingerprint, result: Result<KnownFile>) {
        match result {
            Ok(written) => {
                self.name.unique = AutosaveName::of(&written.file).unique;
                self.last_file = Some(written);
                self.written = Some(fingerprint);
                self.failure = None;
            }
            Err(error) => self.failure = Some(error),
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
        self.wait_for_attempt();
        if !self.holds(workbench) {
            self.attempt = Some(self.start(workbench, runner));
            self.wait_for_attempt();
        }
    }

    fn wait_for_attempt(&mut self) {
        if let Some(Attempt { fingerprint, job }) = self.attempt.take()
            && let Some(result) = job.finish_before_exit(PATIENCE_AT_EXIT)
        {
            self.take_in(fingerprint, result);
        }
    }

    fn start(&mut self, workbench: &Workbench, runner: &JobRunner) -> Attempt {
        self.next_attempt = Instant::now() + INTERVAL;
        // The copy shares its branches, so even making the replay is left to the job.
        let copy = workbench.clone();
        let folder = self.folder.clone();
        let name = self.name.clone();
        let last = self.last_file.clone();
        Attempt {
            fingerprint: self.fingerprint_of(workbench),
            job: runner.start(async move |_| write(&copy, &folder, name, last)),
        }
    }

    fn fingerprint_of(&self, workbench: &Workbench) -> Fingerprint {
        let lecture = &workbench.lecture;
        Fingerprint {
            title: self.name.title.clone(),
            revision: workbench.revision(),
            lab: workbench.lab,
            branch: workbench.history().tree().current(),
            step: workbench.history().step(),
            slide_on_show: lecture.is_on_show().then(|| lecture.index()),
        }
    }
}

fn write(
    workbench: &Workbench,
    folder: &Folder,
    mut name: AutosaveName,
    mut last: Option<KnownFile>,
) -> Result<KnownFile> {
    // A duplicated tab goes on in the same file as its original. Whichever writes second moves out.
    if last.take_if(|last| last.has_changed()).is_some() {
        name = AutosaveName::new(name.title);
    }
    folder.create()?;
    let written = Replay::of(workbench).save(&name.file_in(folder), MayReplace::Anything)?;
    if let Some(last) = last
        && last.file != written.file
    {
        // It is the same autosave under an earlier title. If it stays, that costs a line of Recent.
        _ = Destination::claim(&last.file, MayReplace::Anything).and_then(Destination::remove);
    }
    Ok(written)
}
