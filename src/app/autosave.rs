//! Keeps each workbench in a file of its own, so that nothing is lost to Esc, a crash or a second window.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use crate::labs::LabId;
use crate::sim::number::counted;
use crate::sim::{Context, Error};
use crate::views::Recent;
use crate::workbench::background::Job;
use crate::workbench::{Replay, Workbench, files, fresh_seed};

const INTERVAL: Duration = Duration::from_secs(1);
const RECENT_SHOWN: usize = 10;

/// Changes whenever the file would.
type Fingerprint = (u64, LabId, usize, usize);

fn fingerprint(workbench: &Workbench) -> Fingerprint {
    (
        workbench.revision(),
        workbench.lab,
        workbench.history().tree().current(),
        workbench.history().step(),
    )
}

pub(crate) struct Autosave {
    folder: PathBuf,
    pub path: PathBuf,
    /// The revision of a workbench as it was opened. Until that changes, its own file has it all.
    untouched: Option<u64>,
    kept: Option<(Fingerprint, Instant)>,
    writing: Option<Job<()>>,
    failure: Option<Error>,
    has_complained: bool,
}

impl Autosave {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let now = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_millis();
        let path = folder.join(format!("{now}-{}.steplab", fresh_seed()));
        Self {
            folder,
            path,
            untouched: None,
            kept: None,
            writing: None,
            failure: None,
            has_complained: false,
        }
    }

    fn is_behind(&self, workbench: &Workbench) -> bool {
        (self.kept.is_some() || workbench.holds_work())
            && self.untouched != Some(workbench.revision())
            && self
                .kept
                .is_none_or(|kept| kept.0 != fingerprint(workbench))
    }

    /// Whether the last write has ended.
    fn settle(&mut self, patience: Duration) -> bool {
        if let Some(result) = self.writing.as_ref().and_then(|job| job.wait(patience)) {
            self.writing = None;
            self.failure = result.err();
        }
        self.writing.is_none()
    }

    fn write(&mut self, workbench: &Workbench) {
        let (replay, folder, path) = (
            Replay::of(workbench),
            self.folder.clone(),
            self.path.clone(),
        );
        self.kept = Some((fingerprint(workbench), Instant::now()));
        self.writing = Some(Job::start(Arc::new(|| {}), move |_| {
            std::fs::create_dir_all(&folder).at(|| folder.display())?;
            replay.save(&path)
        }));
    }

    /// Saves in the background, at most once a second. Tells when to ask again, if there is need to.
    pub(crate) fn keep_when_due(&mut self, workbench: &Workbench) -> Option<Duration> {
        let is_free = self.settle(Duration::ZERO);
        let wait = self.kept.map_or(Duration::ZERO, |kept| {
            INTERVAL.saturating_sub(kept.1.elapsed())
        });
        if self.is_behind(workbench) && is_free && wait.is_zero() {
            self.write(workbench);
        }
        if self.is_behind(workbench) {
            Some(wait)
        } else {
            self.writing.as_ref().map(|_| INTERVAL / 4)
        }
    }

    /// Saves now, and waits for it.
    pub(crate) fn keep(&mut self, workbench: &Workbench) {
        const PATIENCE: Duration = Duration::from_secs(10);
        if self.settle(PATIENCE) && self.is_behind(workbench) {
            self.write(workbench);
            self.settle(PATIENCE);
        }
    }

    /// Finishes the old workbench's file, and gives the new one its own.
    pub(crate) fn start_another(&mut self, old: &Workbench, new: &Workbench) {
        self.keep(old);
        *self = Self {
            untouched: Some(new.revision()),
            failure: self.failure.take(),
            ..Self::new(self.folder.clone())
        };
    }

    pub(crate) fn first_failure(&mut self) -> Option<Error> {
        self.failure
            .take()
            .filter(|_| !std::mem::replace(&mut self.has_complained, true))
    }
}

fn age(modified: SystemTime) -> String {
    match modified.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => "Just now".to_owned(),
        minutes @ 1..60 => format!("{} ago", counted(minutes, "minute")),
        minutes @ 60..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}

/// The latest autosaves but `own`, newest first.
pub(crate) fn recent(folder: &Path, own: &Path) -> Vec<Recent> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let dated =
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())));
    let mut saves: Vec<_> = dated
        .filter(|(_, path)| path != own && files::has_extension(path, "steplab"))
        .collect();
    saves.sort_by(|a, b| b.cmp(a));
    let described = saves.into_iter().filter_map(|(modified, path)| {
        let replay = Replay::read(&path).ok()?;
        let labs = replay.lab_names().collect::<Vec<_>>().join(", ");
        Some(Recent {
            label: format!(
                "{}: seed {}, {}",
                age(modified),
                replay.seed,
                if labs.is_empty() { "a script" } else { &labs }
            ),
            path,
        })
    });
    described.take(RECENT_SHOWN).collect()
}
