//! The public Rust API of the workbench.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::labs::LabId;
use crate::platform::{ContentHash, File, KnownFile, Progress, run_now, watchdog};
use crate::sim::{Error, Named, split_actions};
use crate::workbench::{Replay, Workbench};

/// All the labs, sharing one seed, each with its own timeline. One lab is the current one.
#[derive(Debug)]
pub struct Session {
    workbench: Workbench,
    warning: Option<String>,
    /// Hashes of the replays that this session was opened from or saved as. Saving may overwrite
    /// those files, because the session contains everything in them.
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
    /// Starts a session in the lab `exp`, `pig`, `memory`, `shuffle`, `cannon` or `program`.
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
        let source = KnownFile::from_current_contents(&file).map(|known| known.content_hash);
        let replay = Replay::read(&file)?;
        let opened = run_now(replay.open(&file.to_string(), &Progress::default()))?;
        Ok(Self {
            workbench: opened.workbench,
            warning: opened.warning,
            sources: Mutex::new(source.into_iter().collect()),
        })
    }

    /// A warning, if replaying the opened file gave a different result than when it was saved.
    #[must_use]
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Writes a `.steplab` file.
    ///
    /// # Errors
    /// If the file cannot be written, or if `steplab run --save` would refuse to overwrite it. An
    /// existing file is then left unchanged.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let file = File::new(path.as_ref());
        let mut sources = self.sources.lock().unwrap_or_else(PoisonError::into_inner);
        let existing = KnownFile::from_current_contents(&file).map(|known| known.content_hash);
        let source = existing.filter(|hash| sources.contains(hash));
        let saved = Replay::of(&self.workbench).save_without_prompt(&file, source)?;
        sources.push(saved.content_hash);
        Ok(())
    }

    /// Switches to another lab.
    ///
    /// # Errors
    /// If there is no such lab.
    pub fn show(&mut self, lab: &str) -> Result<(), Error> {
        self.workbench.show(LabId::from_name(lab)?);
        Ok(())
    }

    /// Applies actions such as `aim 45; fire; wait 40` at the current step. If that is not the last
    /// step, a different action starts a new branch.
    ///
    /// # Errors
    /// At the first action that is unknown or refused. That action changes nothing, but the actions
    /// before it stay applied.
    pub fn act(&mut self, actions: &str) -> Result<(), Error> {
        let watchdog = watchdog(&Progress::default());
        for action in split_actions(actions) {
            self.workbench.record_text(action, &watchdog)?;
        }
        Ok(())
    }

    /// Goes to a step, or to the last step if `step` is past the end.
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
