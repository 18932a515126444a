//! Keeps each workbench in a file of its own, so that nothing is lost to Esc, a crash or a second
//! window.

use std::collections::VecDeque;
use std::time::Duration;

use crate::labs::LabId;
use crate::platform::{File, Folder, Instant, Job, JobRunner, fresh_seed, milliseconds_since_1970};
use crate::sim::Result;
use crate::workbench::{Replay, Workbench};

const INTERVAL: Duration = Duration::from_secs(1);
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(10);

/// Changes whenever the file would.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fingerprint {
    revision: u64,
    lab: LabId,
    branch: usize,
    step: usize,
}

impl Fingerprint {
    fn of(workbench: &Workbench) -> Self {
        Self {
            revision: workbench.revision(),
            lab: workbench.lab,
            branch: workbench.history().tree().current(),
            step: workbench.history().step(),
        }
    }
}

/// The workbench as it was when it was last handed over to be written.
struct Saved {
    fingerprint: Fingerprint,
    time: Instant,
}

struct PendingWrite {
    replay: Replay,
    file: File,
}

impl PendingWrite {
    fn write(&self) -> Result {
        Folder::of(&self.file).create()?;
        self.replay.save(&self.file)
    }
}

pub(super) struct Autosave {
    folder: Folder,
    file: File,
    /// The revision of a workbench as it was opened. Until that changes, its own file has it all.
    untouched: Option<u64>,
    saved: Option<Saved>,
    /// They are written one at a time, so that an older one never lands on a newer.
    pending: VecDeque<PendingWrite>,
    writing: Option<Job<()>>,
    has_complained: bool,
}

fn new_file_in(folder: &Folder) -> File {
    folder.file(&format!(
        "{}-{}.steplab",
        milliseconds_since_1970(),
        fresh_seed()
    ))
}

impl Autosave {
    pub(super) fn new(folder: Folder) -> Self {
        Self {
            file: new_file_in(&folder),
            folder,
            untouched: None,
            saved: None,
            pending: VecDeque::new(),
            writing: None,
            has_complained: false,
        }
    }

    pub(super) fn folder(&self) -> &Folder {
        &self.folder
    }

    pub(super) fn file(&self) -> &File {
        &self.file
    }

    /// How long until the workbench should be saved again. `None` if there is no need.
    pub(super) fn until_due(&self, workbench: &Workbench) -> Option<Duration> {
        if self.untouched == Some(workbench.revision()) {
            return None;
        }
        match &self.saved {
            None => workbench.holds_work().then_some(Duration::ZERO),
            Some(saved) if saved.fingerprint == Fingerprint::of(workbench) => None,
            Some(saved) => Some(INTERVAL.saturating_sub(saved.time.elapsed())),
        }
    }

    /// Saves in the background, at most once a second. Gives the first failure, and no later one.
    pub(super) fn update(&mut self, workbench: &Workbench, runner: &JobRunner) -> Result {
        let mut outcome = Ok(());
        if let Some(job) = &self.writing {
            let Some(result) = job.poll() else {
                return Ok(());
            };
            self.writing = None;
            if result.is_err() && !self.has_complained {
                self.has_complained = true;
                outcome = result;
            }
        }
        if self.until_due(workbench) == Some(Duration::ZERO) {
            self.add_pending(workbench);
        }
        if let Some(pending) = self.pending.pop_front() {
            self.writing = Some(runner.start(async move |_| pending.write()));
        }
        outcome
    }

    /// Finishes the old workbench's file, and gives the new one its own.
    pub(super) fn start_another(&mut self, old: &Workbench, new: &Workbench) {
        if self.until_due(old).is_some() {
            self.add_pending(old);
        }
        self.file = new_file_in(&self.folder);
        self.untouched = Some(new.revision());
        self.saved = None;
        self.has_complained = false;
    }

    pub(super) fn finish_before_exit(&mut self, workbench: &Workbench) {
        if let Some(job) = self.writing.take() {
            job.finish_before_exit(PATIENCE_AT_EXIT);
        }
        if self.until_due(workbench).is_some() {
            self.add_pending(workbench);
        }
        for pending in self.pending.drain(..) {
            // There is no window left to tell.
            _ = pending.write();
        }
    }

    fn add_pending(&mut self, workbench: &Workbench) {
        self.saved = Some(Saved {
            fingerprint: Fingerprint::of(workbench),
            time: Instant::now(),
        });
        self.pending.push_back(PendingWrite {
            replay: Replay::of(workbench),
            file: self.file.clone(),
        });
    }
}
