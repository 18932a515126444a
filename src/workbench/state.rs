//! The workbench itself. A new lab is registered here.

use std::borrow::Cow;
use std::time::Duration;

use rand::TryRng;
use rand::rngs::SysRng;
use strum::{IntoStaticStr, VariantArray};

use crate::labs::cannon::Cannon;
use crate::labs::exp::Exp;
use crate::labs::memory::Memory;
use crate::labs::pig::Pig;
use crate::labs::shuffle::Shuffle;
use crate::sim::{Lab, Named, Order, Playback, Result, ScriptLibrary, Timeline, Track, Words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum LabId {
    #[default]
    Exp,
    Pig,
    Memory,
    Shuffle,
    Cannon,
}

impl Named for LabId {
    const KIND: &'static str = "lab";
}

/// A seed short enough to read out to a class.
pub(crate) fn fresh_seed() -> u64 {
    SysRng
        .try_next_u64()
        .unwrap_or_else(|_| std::process::id().into())
        % 1_000_000
}

#[derive(Clone, Debug)]
pub(crate) struct Workbench {
    pub seed: u64,
    /// The lab on show. The others stand still.
    pub lab: LabId,
    pub playback: Playback,
    pub scripts: ScriptLibrary,
    /// A script that is being edited.
    pub draft: Option<String>,
    /// The action that a slider will record when it is let go.
    pub(super) preview: Option<String>,
    pub(super) draft_revision: u64,
    pub exp: Timeline<Exp>,
    pub pig: Timeline<Pig>,
    pub memory: Timeline<Memory>,
    pub shuffle: Timeline<Shuffle>,
    pub cannon: Timeline<Cannon>,
}

impl Workbench {
    pub(crate) fn new(seed: u64, lab: LabId) -> Self {
        Self {
            seed,
            lab,
            playback: Playback::default(),
            scripts: ScriptLibrary::default(),
            draft: None,
            preview: None,
            draft_revision: 0,
            exp: Timeline::new(seed),
            pig: Timeline::new(seed),
            memory: Timeline::new(seed),
            shuffle: Timeline::new(seed),
            cannon: Timeline::new(seed),
        }
    }

    pub(crate) fn track_of(&self, lab: LabId) -> &dyn Track {
        match lab {
            LabId::Exp => &self.exp,
            LabId::Pig => &self.pig,
            LabId::Memory => &self.memory,
            LabId::Shuffle => &self.shuffle,
            LabId::Cannon => &self.cannon,
        }
    }

    /// The track on show, with the two things that act on it.
    pub(super) fn parts(&mut self) -> (&mut dyn Track, &mut Playback, &ScriptLibrary) {
        let elsewhere =
            self.tracks().map(Track::total_steps).sum::<usize>() - self.track().total_steps();
        let track: &mut dyn Track = match self.lab {
            LabId::Exp => &mut self.exp,
            LabId::Pig => &mut self.pig,
            LabId::Memory => &mut self.memory,
            LabId::Shuffle => &mut self.shuffle,
            LabId::Cannon => &mut self.cannon,
        };
        track.set_steps_elsewhere(elsewhere);
        (track, &mut self.playback, &self.scripts)
    }

    /// The track on show.
    pub(crate) fn track(&self) -> &dyn Track {
        self.track_of(self.lab)
    }

    pub(crate) fn tracks(&self) -> impl Iterator<Item = &dyn Track> {
        LabId::ALL.iter().map(|&lab| self.track_of(lab))
    }

    /// Carries out an action whole, as a file or a console does: no breakpoint cuts it short.
    pub(crate) fn perform(&mut self, action: &str) -> Result {
        let (track, _, scripts) = self.parts();
        track.perform(action, scripts, false).map(drop)
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.playback.is_moving(self.track())
    }

    pub(crate) fn pass_time(&mut self, elapsed: Duration) -> Result {
        let (track, playback, _) = self.parts();
        playback.pass_time(track, elapsed)
    }

    /// The state to draw: the one at the cursor, as a slider that is being dragged would leave it.
    pub(crate) fn shown<'a, L: Lab>(&self, timeline: &'a Timeline<L>) -> Cow<'a, L> {
        let mut state = Cow::Borrowed(timeline.state());
        if let Some(Ok(Order::Steps(action, 1))) = self
            .preview
            .as_ref()
            .map(|it| L::parse(&Words::new(it), &self.scripts))
            && !state.is_costly(&action)
        {
            // A refused preview changes nothing, and is reported when the slider is let go.
            _ = state.to_mut().act(&action, &mut Vec::new());
        }
        state
    }

    /// Whether there is anything that the user would miss.
    pub(crate) fn holds_work(&self) -> bool {
        self.draft.is_some() || self.tracks().any(Track::holds_work)
    }

    /// Goes up with every change but a move of the cursor.
    pub(crate) fn revision(&self) -> u64 {
        self.draft_revision + self.tracks().map(Track::revision).sum::<u64>()
    }

    /// What `steplab run --json` prints.
    pub(crate) fn report(&self) -> serde_json::Value {
        let track = self.track();
        serde_json::json!({
            "lab": self.lab.name(),
            "seed": self.seed,
            "step": track.step(),
            "steps": track.steps(),
            "state": track.report(),
        })
    }
}
