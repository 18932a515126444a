//! The public face of the workbench.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::labs::LabId;
use crate::platform::{ContentHash, File, KnownFile, Progress, run_now, watch};
use crate::sim::{Error, Named, split_actions};
use crate::workbench::{Replay, Workbench};

/// The labs under one seed, each with its own timeline. One of them is on show.
#[derive(Debug)]
pub struct Session {
    workbench: Workbench,
    warning: Option<String>,
    /// The replays that this session was opened from or saved as. It holds all that they do.
    sources: Mutex<Vec<ContentHash>>,
}

impl Clone for Session {
    fn clone(&self) -> Self {
        let sources = self.sources.lock().unwrap_or_else(PoisonError::into_inner);
        Self {
            workbench: self.workbench.clone(),
            warning: self.warning.clone(),
            sources: Mutex::new(sources.clone()),
        }
    }
}

impl Session {
    /// Starts afresh with a lab on show: `exp`, `pig`, `memory`, `shuffle`, `cannon` or `program`.
    ///
    /// # Errors
    /// If there is no such lab.
    pub fn new(lab: &str, seed: u64) -> Result<Self, Error> {
        Ok(Self {
            workbench: Workbench::new(seed, LabId::from_name(lab)?),
            warning: None,
            sources: Mutex::default(),
        })
    }

    /// Opens a `.steplab` file, at the position where it was saved.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or holds an action that is refused.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = File::new(path.as_ref());
        let source = KnownFile::as_it_is(&file).map(|known| known.stamp);
        let replay = Replay::read(&file)?;
        let opened = run_now(replay.open(&file.to_string(), &Progress::default()))?;
        Ok(Self {
            workbench: opened.workbench,
            warning: opened.warning,
            sources: Mutex::new(source.into_iter().collect()),
        })
    }

    /// Says so if the file that was opened came out differently than when it was saved.
    #[must_use]
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Writes a `.steplab` file.
    ///
    /// # Errors
    /// If it cannot be written, or would replace a file that `steplab run --save` would not. Any
    /// older file of that name is then left whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let file = File::new(path.as_ref());
        let mut sources = self.sources.lock().unwrap_or_else(PoisonError::into_inner);
        let existing = KnownFile::as_it_is(&file).map(|known| known.stamp);
        let source = existing.filter(|stamp| sources.contains(stamp));
        let saved = Replay::of(&self.workbench).save_unasked(&file, source)?;
        sources.push(saved.stamp);
        Ok(())
    }

    /// Puts another lab on show.
    ///
    /// # Errors
    /// If there is no such lab.
    pub fn show(&mut self, lab: &str) -> Result<(), Error> {
        self.workbench.show(LabId::from_name(lab)?);
        Ok(())
    }

    /// Applies actions such as `aim 45; fire; wait 40` at the current step. In the past, that
    /// starts a branch.
    ///
    /// # Errors
    /// At the first action that is unknown or refused. That one changes nothing; those before it
    /// stand.
    pub fn act(&mut self, actions: &str) -> Result<(), Error> {
        let watchdog = watch(&Progress::default());
        for action in split_actions(actions) {
            self.workbench.record_text(action, &watchdog)?;
        }
        Ok(())
    }

    /// Goes to a step, or to the last if there are not so many.
    pub fn seek(&mut self, step: usize) {
        self.workbench.pause_at(step);
    }

    /// The current step. Step 0 is the start.
    #[must_use]
    pub fn step(&self) -> usize {
        self.workbench.history().step()
    }

    /// The last step of the current branch.
    #[must_use]
    pub fn steps(&self) -> usize {
        self.workbench.history().last_step()
    }

    /// The current state, as `steplab run --json` prints it.
    #[must_use]
    pub fn json(&self) -> String {
        self.workbench.json().to_string()
    }
}
