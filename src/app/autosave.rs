//! Autosaves each workbench to its own file, so Esc, a crash or a second window loses nothing.

use std::time::Duration;

use super::recent::AutosaveName;
use crate::labs::LabId;
use crate::platform::{Destination, File, Folder, Instant, Job, JobRunner, KnownFile, MayReplace};
use crate::sim::{Error, Result};
use crate::workbench::{Replay, Workbench};

const INTERVAL: Duration = Duration::from_secs(1);
const EXIT_TIMEOUT: Duration = Duration::from_secs(10);

/// Changes whenever the contents of the autosave would change.
#[derive(Clone, PartialEq, Eq)]
struct Fingerprint {
    title: Option<String>,
    revision: u64,
    lab: LabId,
    branch: usize,
    step: usize,
    shown_slide: Option<usize>,
}

struct Attempt {
    fingerprint: Fingerprint,
    job: Job<KnownFile>,
}

pub(super) struct Autosave {
    folder: Folder,
    pub name: AutosaveName,
    /// The file that was last written. Its name may still contain an earlier title.
    last_file: Option<KnownFile>,
    /// The fingerprint of the workbench in that file.
    written: Option<Fingerprint>,
    /// Only one write runs at a time, so that an older write never overwrites a newer one.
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

    /// Continues to use the autosave file of an earlier window or tab.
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

    pub(super) fn has_begun(&self) -> bool {
        self.last_file.is_some() || self.attempt.is_some()
    }

    pub(super) fn is_up_to_date(&self, workbench: &Workbench) -> bool {
        self.written == Some(self.fingerprint_of(workbench))
    }

    pub(super) fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// Makes a write due now, even if nothing changed: the last file may have been deleted since.
    pub(super) fn force_write(&mut self) {
        self.written = None;
        self.failure = None;
        self.next_attempt = Instant::now();
    }

    pub(super) fn poll(&mut self) {
        if let Some(result) = self.attempt.as_ref().and_then(|attempt| attempt.job.poll())
            && let Some(attempt) = self.attempt.take()
        {
            self.handle_result(attempt.fingerprint, result);
        }
    }

    fn handle_result(&mut self, fingerprint: Fingerprint, result: Result<KnownFile>) {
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

    /// Starts a background write if one is due, or returns the time until the next is due. A failed
    /// write is retried after the usual interval.
    pub(super) fn write_if_due(
        &mut self,
        workbench: &Workbench,
        runner: &JobRunner,
    ) -> Option<Duration> {
        if self.attempt.is_some() || self.is_up_to_date(workbench) {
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
        if !self.is_up_to_date(workbench) {
            self.attempt = Some(self.start(workbench, runner));
            self.wait_for_attempt();
        }
    }

    fn wait_for_attempt(&mut self) {
        if let Some(Attempt { fingerprint, job }) = self.attempt.take()
            && let Some(result) = job.finish_before_exit(EXIT_TIMEOUT)
        {
            self.handle_result(fingerprint, result);
        }
    }

    fn start(&mut self, workbench: &Workbench, runner: &JobRunner) -> Attempt {
        self.next_attempt = Instant::now() + INTERVAL;
        // Cloning is cheap, because branches are shared. The job builds the replay from the clone.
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
            shown_slide: lecture.is_shown().then(|| lecture.index()),
        }
    }
}

fn write(
    workbench: &Workbench,
    folder: &Folder,
    mut name: AutosaveName,
    mut last: Option<KnownFile>,
) -> Result<KnownFile> {
    // A duplicated tab shares its original's file. The second tab to write takes a new file.
    if last.take_if(|last| last.has_changed()).is_some() {
        name = AutosaveName::new(name.title);
    }
    folder.create()?;
    let written = Replay::of(workbench).save(&name.file_in(folder), MayReplace::Anything)?;
    if let Some(last) = last
        && last.file != written.file
    {
        // Remove the copy with the old title. If that fails, Recent only shows an extra entry.
        _ = Destination::claim(&last.file, MayReplace::Anything).and_then(Destination::remove);
    }
    Ok(written)
}
