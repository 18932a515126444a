//! A history for each lab, and the one clock that they share.

use std::time::Duration;

use super::lecture::Lecture;
use super::program_draft::ProgramDraft;
use crate::labs::{LabId, Listed};
use crate::platform::with_deep_stack;
use crate::sim::{
    AnyAction, AnyLab, AtBreakpoint, History, Named, Playback, Result, ScriptLibrary, Steps,
    Watchdog,
};

#[derive(Clone, Debug)]
pub(crate) struct Workbench {
    pub seed: u64,
    /// The current lab. Time does not pass in the others.
    pub lab: LabId,
    pub playback: Playback,
    pub scripts: ScriptLibrary,
    pub lecture: Lecture,
    pub(super) program_draft: Option<ProgramDraft>,
    /// Increases whenever that draft's text changes.
    pub program_draft_revision: u64,
    /// In the order of [`LabId`].
    histories: Vec<History>,
    /// The action that a slider will record when it is released.
    pub(super) preview: Option<AnyAction>,
    /// The estimated time to open the replay: the original file's time, plus later script runs.
    pub(super) time_to_open: Duration,
    pub(super) time_of_last_run: Duration,
}

impl Workbench {
    pub(crate) fn new(seed: u64, lab: LabId) -> Self {
        Self {
            seed,
            lab,
            playback: Playback::default(),
            scripts: ScriptLibrary::default(),
            lecture: Lecture::default(),
            program_draft: None,
            program_draft_revision: 0,
            histories: LabId::ALL.iter().map(|lab| lab.new_history(seed)).collect(),
            preview: None,
            time_to_open: Duration::ZERO,
            time_of_last_run: Duration::ZERO,
        }
    }

    pub(crate) fn history(&self) -> &History {
        self.history_of(self.lab)
    }

    pub(crate) fn history_of(&self, lab: LabId) -> &History {
        &self.histories[lab as usize]
    }

    #[cfg(test)]
    pub(crate) fn histories(&self) -> &[History] {
        &self.histories
    }

    /// The state of one lab at its cursor, as its concrete type.
    pub(crate) fn state<L: Listed>(&self) -> &L {
        let lab = self.history_of(L::ID).lab();
        lab.downcast()
            .expect("the list of labs made both the history and the ID")
    }

    /// The current lab's history, ready to be changed, and the playback that drives it.
    pub(super) fn history_and_playback(&mut self) -> (&mut History, &mut Playback) {
        let steps_of = |history: &History| history.tree().total_steps();
        let all_steps: usize = self.histories.iter().map(steps_of).sum();
        let history = &mut self.histories[self.lab as usize];
        history.steps_elsewhere = all_steps - steps_of(history);
        (history, &mut self.playback)
    }

    pub(super) fn lecture_and_histories(&mut self) -> (&mut Lecture, &[History]) {
        (&mut self.lecture, &self.histories)
    }

    pub(super) fn history_mut(&mut self) -> &mut History {
        self.history_and_playback().0
    }

    pub(super) fn history_of_mut(&mut self, lab: LabId) -> &mut History {
        &mut self.histories[lab as usize]
    }

    pub(super) fn reset_history(&mut self, lab: LabId) {
        self.histories[lab as usize] = lab.new_history(self.seed);
    }

    /// Parses an action for the current lab.
    pub(super) fn read_steps(&self, action: &str) -> Result<Steps> {
        self.history().lab().read_steps(action, &self.scripts)
    }

    /// Parses an action and records it, synchronously.
    pub(crate) fn record_text(&mut self, action: &str, watchdog: &Watchdog) -> Result {
        watchdog.check()?;
        self.record(&self.read_steps(action)?, watchdog)
    }

    /// Records all the steps without stopping at breakpoints, as a file or the console needs.
    pub(crate) fn record(&mut self, steps: &Steps, watchdog: &Watchdog) -> Result {
        let is_costly = self.runs_users_code(steps);
        self.playback.motion = None;
        let history = self.history_mut();
        if is_costly {
            with_deep_stack(|| history.record(steps, AtBreakpoint::Continue, watchdog))?
        } else {
            history.record(steps, AtBreakpoint::Continue, watchdog)
        }
    }

    pub(super) fn runs_users_code(&self, steps: &Steps) -> bool {
        match steps {
            Steps::Act { action, .. } => self.history().lab().is_costly(action),
            Steps::Wait { .. } => false,
        }
    }

    pub(crate) fn pause_at(&mut self, step: usize) {
        self.history_mut().seek(step);
        self.playback.pause();
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.playback.is_moving(self.history())
    }

    pub(crate) fn needs_time(&self) -> bool {
        self.playback.needs_time(self.history())
    }

    pub(crate) fn pass_time(&mut self, elapsed: Duration) -> Result {
        let (history, playback) = self.history_and_playback();
        playback.pass_time(history, elapsed)
    }

    /// While a slider is being dragged, the state that the lab would have if it were released now.
    pub(crate) fn previewed_lab(&self) -> Option<Box<dyn AnyLab>> {
        let action = self.preview.as_ref()?;
        let mut lab = self.history().lab().clone_lab();
        if lab.is_costly(action) {
            return None;
        }
        // Any error is reported later, when the slider is released.
        lab.take_step(Some(action)).ok()?;
        Some(lab)
    }

    /// The lab that runs users' scripts and traces: the current lab, or else the first that can.
    pub(super) fn lab_for_scripts(&self) -> Option<LabId> {
        let mut labs = [self.lab].into_iter().chain(LabId::ALL.iter().copied());
        labs.find(|&lab| self.history_of(lab).lab().code().is_some())
    }

    /// Increases with every change, except for cursor movements.
    pub(crate) fn revision(&self) -> u64 {
        let of_labs: u64 = self.histories.iter().map(History::revision).sum();
        of_labs + self.scripts.revision() + self.program_draft_revision + self.lecture.revision()
    }

    /// What `steplab run --json` prints.
    pub(crate) fn json(&self) -> serde_json::Value {
        let history = self.history();
        serde_json::json!({
            "lab": self.lab.name(),
            "seed": self.seed,
            "step": history.step(),
            "steps": history.last_step(),
            "state": history.lab().json(),
        })
    }
}
